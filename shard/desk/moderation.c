#include "shard/desk/moderation.h"

#include "messages/address.h"
#include "messages/duration.h"
#include "messages/errors.h"
#include "messages/record.h"
#include "messages/sanction.h"
#include "messages/text.h"
#include "shard/desk/errands.h"

#include <stdlib.h>
#include <string.h>

enum {
    REASON_BYTES_MAX = 300,
};

static void tell_gateways(job_t *job, const Warren__AdminRequest *news)
{
    job_keep_alive(job);
    job_gather(job, MAILBOXES_GATEWAYS, news);
}

/* The change is committed, whatever the gateways have said. */
static void finish_after_gateways(job_t *job, Warren__AdminReply *reply)
{
    if (reply->code != WARREN__CODE__OK) {
        reply->message = arena_printf(job->desk->scratch,
                                      "It is saved, but may not have reached everyone online. %s",
                                      reply->message);
    }
    job_finish(job, reply);
}

void moderation_start_account(job_t *job)
{
    errands_look_up_account(job, job->request->account);
}

/* --- Roles. --- */

void moderation_start_role(job_t *job)
{
    if ((unsigned)job->request->role->role > WARREN__STAFF__RANK__ADMIN) {
        job_fail(job, WARREN__CODE__BAD_REQUEST, "A role is player, moderator or admin.");
    } else {
        errands_ask_account(job, job->request->role->player, job->request);
    }
}

void moderation_continue_role(job_t *job, Warren__AdminReply *reply)
{
    if (job->gathered != NULL) {
        finish_after_gateways(job, reply);
    } else if (reply->code == WARREN__CODE__OK) {
        tell_gateways(job, NULL);
    } else {
        job_finish(job, reply);
    }
}

void moderation_start_staff(job_t *job)
{
    g_autoptr(GPtrArray) buckets = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t bucket = 0; bucket < ACCOUNT_BUCKETS; bucket++) {
        g_ptr_array_add(buckets, address_of_bucket(bucket));
    }
    job_gather_from(job, buckets, NULL);
}

static int compare_appointments(const void *left, const void *right)
{
    return g_ascii_strcasecmp((*(Warren__Appointment *const *)left)->player,
                              (*(Warren__Appointment *const *)right)->player);
}

void moderation_finish_staff(job_t *job, Warren__AdminReply *reply)
{
    Warren__StaffList *list = reply->staff;
    if (list->n_staff > 0) {
        qsort(list->staff, list->n_staff, sizeof(*list->staff), compare_appointments);
    }
    job_finish(job, reply);
}

/* --- Passwords. --- */

void moderation_start_reset(job_t *job)
{
    uint8_t random[TOKEN_RANDOM_BYTES];
    job->desk->hooks.fill_random(random, sizeof(random));
    job->token = token_password_from_random(random);
    Warren__PasswordReset *reset = job->request->reset_password;
    g_free(reset->password_hash);
    reset->password_hash = token_password_hash(job->token);
    errands_ask_account(job, reset->player, job->request);
}

void moderation_continue_reset(job_t *job, Warren__AdminReply *reply)
{
    char *player = job->request->reset_password->player;
    if (job->gathered != NULL) {
        Warren__NewPassword made = WARREN__NEW_PASSWORD__INIT;
        made.player = player;
        made.password = job->token;
        reply->body_case = WARREN__ADMIN_REPLY__BODY_NEW_PASSWORD;
        reply->new_password = &made;
        finish_after_gateways(job, reply);
    } else if (reply->code == WARREN__CODE__OK) {
        Warren__AdminRequest kick = WARREN__ADMIN_REQUEST__INIT;
        kick.body_case = WARREN__ADMIN_REQUEST__BODY_KICK;
        kick.kick = player;
        tell_gateways(job, &kick);
    } else {
        job_finish(job, reply);
    }
}

/* --- Mutes and bans. The job's work is the Sanction. --- */

static bool take_terms(Warren__Sanction *sanction, const Warren__Sentence *sentence, GError **error)
{
    int64_t duration_ms = DURATION_NEVER_MS;
    if (sentence->duration != NULL && !duration_parse(sentence->duration, &duration_ms, error)) {
        return false;
    }
    if (duration_ms == 0) {
        return FAIL(error, "the duration must be above 0");
    }
    if (duration_ms < DURATION_NEVER_MS) {
        RECORD_SET(sanction, ends_at_ms, sanction->given_at_ms + duration_ms);
    }
    g_autofree char *reason = text_clean_line(sentence->reason != NULL ? sentence->reason : "");
    if (strlen(g_strstrip(reason)) > REASON_BYTES_MAX) {
        return FAIL(error, "a reason has at most %d bytes", REASON_BYTES_MAX);
    }
    record_set_text(&sanction->reason, reason[0] != '\0' ? reason : NULL);
    sanction->target = sanction_target_of(sentence->target, error);
    return sanction->target != NULL;
}

static bool take_lifting(Warren__Sanction *sanction, const char *target, GError **error)
{
    RECORD_SET(sanction, is_lifted, true);
    sanction->target = sanction_target_of(target, error);
    return sanction->target != NULL;
}

static bool take_request(Warren__Sanction *sanction, const Warren__AdminRequest *request,
                         GError **error)
{
    switch (request->body_case) {
    case WARREN__ADMIN_REQUEST__BODY_MUTE:
        sanction->kind = WARREN__SANCTION__KIND__MUTE;
        return take_terms(sanction, request->mute, error);
    case WARREN__ADMIN_REQUEST__BODY_BAN:
        sanction->kind = WARREN__SANCTION__KIND__BAN;
        return take_terms(sanction, request->ban, error);
    case WARREN__ADMIN_REQUEST__BODY_UNMUTE:
        sanction->kind = WARREN__SANCTION__KIND__MUTE;
        return take_lifting(sanction, request->unmute, error);
    default:
        sanction->kind = WARREN__SANCTION__KIND__BAN;
        return take_lifting(sanction, request->unban, error);
    }
}

static void ask_world(job_t *job)
{
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_SANCTION;
    request.sanction = job->work;
    errands_ask(job, ADDRESS_WORLD, &request);
}

void moderation_start_sanction(job_t *job)
{
    Warren__Sanction *sanction = g_new(Warren__Sanction, 1);
    warren__sanction__init(sanction);
    job->work = sanction;
    job->free_work = record_free;
    RECORD_SET(sanction, given_at_ms, job->desk->now_ms);
    RECORD_SET(sanction, rank, job->clearance.rank);
    sanction->by = text_clean_line(clearance_who(job));

    g_autoptr(GError) error = NULL;
    if (!take_request(sanction, job->request, &error)) {
        job_fail(job, WARREN__CODE__BAD_REQUEST, "%s", error->message);
    } else if (sanction->is_lifted || sanction_names_network(sanction->target)) {
        ask_world(job);
    } else {
        errands_look_up_account(job, sanction->target);
    }
}

/* The account answers, if there is one; then the world; then the gateways. */
void moderation_continue_sanction(job_t *job, Warren__AdminReply *reply)
{
    Warren__Sanction *sanction = job->work;
    if (job->gathered != NULL) {
        reply->body_case = sanction->is_lifted ? WARREN__ADMIN_REPLY__BODY__NOT_SET
                                               : WARREN__ADMIN_REPLY__BODY_SANCTION;
        reply->sanction = sanction;
        finish_after_gateways(job, reply);
    } else if (reply->body_case == WARREN__ADMIN_REPLY__BODY_ACCOUNT) {
        ask_world(job);
    } else if (reply->body_case == WARREN__ADMIN_REPLY__BODY_SANCTION_BULLETIN) {
        Warren__AdminRequest news = WARREN__ADMIN_REQUEST__INIT;
        news.body_case = WARREN__ADMIN_REQUEST__BODY_SANCTION_BULLETIN;
        news.sanction_bulletin = reply->sanction_bulletin;
        tell_gateways(job, &news);
    } else {
        job_finish(job, reply);
    }
}
