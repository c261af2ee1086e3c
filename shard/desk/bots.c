#include "shard/desk/bots.h"

#include "messages/address.h"
#include "shard/desk/errands.h"
#include "shard/desk/lookup.h"

static char *bot_name(const job_t *job)
{
    return arena_printf(job->desk->scratch, BOT_NAME_PREFIX "%u", job->request->bot->number);
}

void bots_start(job_t *job)
{
    if (lookup_room(job, job->request->bot->room) == NULL) {
        return;
    }
    uint8_t random[TOKEN_RANDOM_BYTES];
    job->desk->hooks.fill_random(random, sizeof(random));
    job->token = token_from_random(random);
    uint8_t hash[TOKEN_HASH_BYTES];
    token_hash(job->token, hash);

    Warren__Enlist enlist = WARREN__ENLIST__INIT;
    enlist.ticket = job->ticket;
    enlist.name = bot_name(job);
    enlist.room = job->request->bot->room;
    enlist.token_hash = (ProtobufCBinaryData){.len = sizeof(hash), .data = hash};
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ENLIST;
    envelope.enlist = &enlist;
    g_autofree char *account = address_of_account(enlist.name);
    job_send(job, account, &envelope);
}

/* First the account answers, and then the room that the bot ends up in. */
void bots_on_reply(job_t *job, Warren__AdminReply *reply)
{
    if (reply->code != WARREN__CODE__OK) {
        job_finish(job, reply);
    } else if (job->search.entity == NULL) {
        job->search.is_known_to_exist = true;
        errands_send_player(job, bot_name(job), job->request->bot->room);
    } else {
        Warren__BotLogin login = WARREN__BOT_LOGIN__INIT;
        login.name = bot_name(job);
        login.token = job->token;
        reply->body_case = WARREN__ADMIN_REPLY__BODY_BOT;
        reply->bot = &login;
        job_finish(job, reply);
    }
}
