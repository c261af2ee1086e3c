/* What this gateway's players do, for `warren admin watch`. Each thing is noted by the gateway of
 * the player who did it, when that player is told, so it is noted once and after its commit. */
#include "gateway/switchboard/internal.h"

static Warren__Happening happening_to(const session_t *session, Warren__Happening__Event event,
                                      const char *room)
{
    Warren__Happening happening = WARREN__HAPPENING__INIT;
    happening.at_ms = session->board->now_ms;
    happening.event = event;
    happening.player = session->name;
    happening.room = (char *)address_room_id(room);
    happening.has_shard = directory_shard_of(session->board->directory, room, &happening.shard);
    return happening;
}

static void note_presence(const session_t *session, Warren__Happening__Event event)
{
    switchboard_t *board = session->board;
    if (!journal_skip(&board->journal)) {
        Warren__Happening happening = happening_to(session, event, session->noted_room);
        happening.node = board->address;
        journal_add(&board->journal, &happening);
    }
}

void watchers_note_login(session_t *session)
{
    session->noted_room = g_strdup(session->line.room);
    note_presence(session, WARREN__HAPPENING__EVENT__LOGIN);
}

void watchers_note_logout(session_t *session)
{
    note_presence(session, WARREN__HAPPENING__EVENT__LOGOUT);
    g_clear_pointer(&session->noted_room, g_free);
}

static void note_move(session_t *session, const char *room)
{
    switchboard_t *board = session->board;
    g_autofree char *from = session->noted_room;
    session->noted_room = g_strdup(room);
    if (journal_skip(&board->journal)) {
        return;
    }
    Warren__Happening happening = happening_to(session, WARREN__HAPPENING__EVENT__MOVE, room);
    happening.from_room = (char *)address_room_id(from);
    happening.has_from_shard = directory_shard_of(board->directory, from, &happening.from_shard);
    journal_add(&board->journal, &happening);
}

static void note_item(const session_t *session, const char *room, const Warren__ItemChange *change)
{
    if (change->player == NULL || !g_str_equal(change->player->id, session->player) ||
        journal_skip(&session->board->journal)) {
        return;
    }
    Warren__Happening happening = happening_to(session, WARREN__HAPPENING__EVENT__ITEM, room);
    happening.has_cause = true;
    happening.cause = change->cause;
    happening.item = change->thing->id;
    happening.template_ = change->thing->template_;
    happening.has_quantity = true;
    happening.quantity = change->thing->quantity;
    happening.other = change->other != NULL ? change->other->id : NULL;
    journal_add(&session->board->journal, &happening);
}

void watchers_note_delivery(session_t *session, const char *room, const Warren__Delivery *delivery)
{
    for (size_t i = 0; i < delivery->n_events && session->noted_room != NULL; i++) {
        const Warren__Event *event = delivery->events[i];
        if (event->body_case == WARREN__EVENT__BODY_ITEM) {
            note_item(session, room, event->item);
        } else if (event->body_case == WARREN__EVENT__BODY_SNAPSHOT &&
                   !g_str_equal(room, session->noted_room)) {
            note_move(session, room);
        }
    }
}

void watchers_answer(switchboard_t *board, const char *desk, const Warren__AdminRequest *request)
{
    g_autoptr(arena_t) arena = arena_new();
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_HAPPENINGS;
    reply.happenings =
        journal_read(&board->journal, board->address, request->watch, board->now_ms, arena);
    roster_report(board, desk, request->id, &reply);
}
