/* Finding an entity. The stores know where it was at their last commit. If none has it, it is in
 * the mail or does not exist: an account settles that for a player. Anything else is given up once
 * it has been in no room and no letter for a while. */
#include "messages/address.h"
#include "messages/record.h"
#include "shard/desk/job.h"

enum {
    MISSES_MAX = 12,
    AGAIN_AFTER_MS = 25,
};

static void ask_stores(job_t *job)
{
    job_new_round(job);
    Warren__Find find = WARREN__FIND__INIT;
    find.ticket = job->ticket;
    find.entity = job->search.entity;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_FIND;
    envelope.find = &find;
    g_autoptr(GPtrArray) stores = directory_mailboxes(job->desk->directory, MAILBOXES_STORES);
    for (guint i = 0; i < stores->len; i++) {
        job_send(job, stores->pdata[i], &envelope);
    }
}

void search_begin(job_t *job, const char *entity, const Warren__AdminRequest *errand)
{
    job->search.entity = g_strdup(entity);
    job->search.errand = record_copy(&errand->base);
    ask_stores(job);
}

void search_on_miss(job_t *job)
{
    job->search.is_known_to_exist |= job->search.entity[0] == '@';
    job->search.misses++;
    uint32_t shard = 0;
    if (job->search.misses > MISSES_MAX &&
        directory_find_down_shard(job->desk->directory, &shard)) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "%s may be on shard %u, which is down.",
                 job->search.entity, shard);
    } else if (job->search.misses > job->search.misses_at_sighting + MISSES_MAX &&
               !job->search.is_known_to_exist) {
        job_fail(job, WARREN__CODE__NOT_FOUND, "No room has %s.", job->search.entity);
    } else {
        job_pause(job, AGAIN_AFTER_MS, ask_stores,
                  job->search.entity[0] == '@' ? "That player is between rooms. Try again."
                                               : "It is between rooms. Try again.");
    }
}

static void ask_account(job_t *job)
{
    job_new_round(job);
    Warren__Login login = WARREN__LOGIN__INIT;
    login.step = WARREN__LOGIN__STEP__LOOK_UP;
    login.attempt = job->ticket;
    login.name = job->search.entity + 1;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_LOGIN;
    envelope.login = &login;
    g_autofree char *account = address_of_account(login.name);
    job_send(job, account, &envelope);
}

void search_on_found(job_t *job, const Warren__Found *found)
{
    if (found->is_in_mail) {
        job->search.misses_at_sighting = job->search.misses;
    }
    if (found->actor != NULL) {
        job_ask(job, found->actor, job->search.errand);
    } else if (found->failed) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "A shard cannot read its file; see its log.");
    } else if (job->awaited->len > 0) {
        return;
    } else if (job->search.entity[0] == '@' && !job->search.is_known_to_exist) {
        ask_account(job);
    } else {
        search_on_miss(job);
    }
}

void search_on_account(job_t *job, const Warren__LoginAnswer *answer)
{
    if (answer->code == WARREN__CODE__NOT_FOUND) {
        job_fail(job, WARREN__CODE__NOT_FOUND, "Nobody has the name %s.", job->search.entity + 1);
    } else {
        search_on_miss(job);
    }
}
