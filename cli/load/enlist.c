#include "cli/load/enlist.h"

#include "messages/errors.h"

/* Bots are numbered from 1, and a request's id is its bot's number. */
static bool ask(admin_client_t *admin, const GPtrArray *seats, uint32_t seat, GError **error)
{
    Warren__BotRequest bot = WARREN__BOT_REQUEST__INIT;
    bot.number = seat + 1;
    bot.room = g_ptr_array_index(seats, seat);
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.id = bot.number;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_BOT;
    request.bot = &bot;
    return admin_client_send(admin, &request, error);
}

static bool take_answer(admin_client_t *admin, const GPtrArray *seats, arena_t *arena,
                        Warren__BotLogin *logins, GError **error)
{
    const Warren__AdminReply *reply = admin_client_receive(admin, arena, error);
    if (reply == NULL) {
        return false;
    }
    uint64_t seat = reply->id - 1;
    if (seat >= seats->len || logins[seat].name != NULL) {
        return FAIL(error, "the server answered a request that was not made");
    }
    if (reply->code != WARREN__CODE__OK || reply->body_case != WARREN__ADMIN_REPLY__BODY_BOT) {
        return FAIL(error, "cannot put bot %u in room %s: %s", (unsigned)reply->id,
                    (const char *)g_ptr_array_index(seats, seat),
                    reply->message != NULL ? reply->message : "the server gave no login");
    }
    logins[seat] = *reply->bot;
    return true;
}

const Warren__BotLogin *enlist_bots(admin_client_t *admin, const GPtrArray *seats, arena_t *arena,
                                    GError **error)
{
    Warren__BotLogin *logins = arena_alloc(arena, seats->len * sizeof(*logins));
    uint32_t asked = 0;
    for (uint32_t answered = 0; answered < seats->len; answered++) {
        for (; asked < seats->len && asked - answered < ADMIN_IN_FLIGHT_MAX; asked++) {
            if (!ask(admin, seats, asked, error)) {
                return NULL;
            }
        }
        if (!take_answer(admin, seats, arena, logins, error)) {
            return NULL;
        }
    }
    return logins;
}
