#include "shard/desk/clearance.h"

#include "messages/address.h"
#include "messages/admin/requests.h"
#include "messages/sanction.h"
#include "shard/desk/errands.h"
#include "shard/desk/job.h"

#define BODY(name) WARREN__ADMIN_REQUEST__BODY_##name

/* NULL for an operator. */
static Warren__Staff *staff_of(const job_t *job)
{
    const Warren__Caller *caller = job->request->caller;
    return caller != NULL && g_str_has_prefix(job->client, ADDRESS_GATEWAY) ? caller->staff : NULL;
}

const char *clearance_who(const job_t *job)
{
    const Warren__Staff *staff = staff_of(job);
    if (staff != NULL) {
        return staff->name;
    }
    const Warren__Caller *caller = job->request->caller;
    return caller != NULL && caller->user != NULL ? caller->user : "unknown";
}

const char *clearance_tool(const job_t *job)
{
    if (staff_of(job) != NULL) {
        return "game";
    }
    const Warren__Caller *caller = job->request->caller;
    return caller != NULL && caller->tool != NULL ? caller->tool : "bus";
}

static void start_order(job_t *job)
{
    job_keep_alive(job);
    job->order = order_for(job->request);
    job->clearance.proceed(job);
}

static void pass(job_t *job)
{
    job->clearance.is_logged = request_terms(job->request).is_change;
    if (job->clearance.is_logged) {
        scribe_note_start(job, start_order);
    } else {
        start_order(job);
    }
}

static void refuse(job_t *job, const char *reason)
{
    job->clearance.is_logged = true;
    job_fail(job, WARREN__CODE__NOT_ALLOWED, "%s", reason);
}

/* The player whom a request helps or moves, and who may be the caller; or NULL. */
static char *beneficiary_of(const Warren__AdminRequest *request)
{
    switch (request->body_case) {
    case BODY(TELEPORT):
        return request->teleport->player;
    case BODY(GIVE):
        return request->give->player;
    case BODY(RIGHTS):
        return request->rights->player;
    case BODY(SET_VARIABLE):
        return request->set_variable->scope == WARREN__VARIABLE__SCOPE__PLAYER
                   ? request->set_variable->owner
                   : NULL;
    default:
        return NULL;
    }
}

static char *unless_network(char *target)
{
    return sanction_names_network(target) ? NULL : target;
}

/* The player who must be below the caller; or NULL. */
static char *subject_of(const job_t *job)
{
    const Warren__AdminRequest *request = job->request;
    switch (request->body_case) {
    case BODY(KICK):
        return request->kick;
    case BODY(ROLE):
        return request->role->player;
    case BODY(RESET_PASSWORD):
        return request->reset_password->player;
    case BODY(MUTE):
        return unless_network(request->mute->target);
    case BODY(BAN):
        return unless_network(request->ban->target);
    case BODY(UNMUTE):
        return unless_network(request->unmute);
    case BODY(UNBAN):
        return unless_network(request->unban);
    default: {
        char *name = beneficiary_of(request);
        bool is_self =
            name != NULL && g_ascii_strcasecmp(player_name_in(name), staff_of(job)->name) == 0;
        return is_self ? NULL : name;
    }
    }
}

static void on_subject(job_t *job, Warren__AdminReply *reply)
{
    if (reply->body_case != WARREN__ADMIN_REPLY__BODY_ACCOUNT) {
        job_finish(job, reply);
    } else if (reply->account->role >= job->clearance.rank) {
        refuse(job, "You can do that only to those below you.");
    } else {
        pass(job);
    }
}

static void weigh_subject(job_t *job)
{
    static const order_t weighing = {.on_reply = on_subject};
    char *subject = subject_of(job);
    if (subject == NULL) {
        pass(job);
    } else {
        job->order = &weighing;
        errands_look_up_account(job, subject);
    }
}

static void on_vouched(job_t *job, Warren__AdminReply *reply)
{
    if (reply->body_case != WARREN__ADMIN_REPLY__BODY_ACCOUNT) {
        job->clearance.is_logged &= reply->code != WARREN__CODE__ALREADY_HANDLED;
        job_finish(job, reply);
        return;
    }
    Warren__Staff__Rank rank = MIN(reply->account->role, WARREN__STAFF__RANK__ADMIN);
    Warren__Staff__Rank least = request_terms(job->request).least_rank;
    job->clearance.rank = rank;
    if (least == WARREN__STAFF__RANK__OPERATOR) {
        refuse(job, REQUEST_NOT_IN_GAME);
    } else if (rank < least) {
        refuse(job, least == WARREN__STAFF__RANK__ADMIN ? "Only an admin can do that."
                                                        : "Only staff can do that.");
    } else if (job->request->body_case == BODY(ROLE) && job->request->role->role >= rank) {
        refuse(job, "You can give only a role below your own.");
    } else {
        weigh_subject(job);
    }
}

static void ask_for_vouch(job_t *job, Warren__Staff *staff)
{
    static const order_t vouching = {.on_reply = on_vouched};
    Warren__Vouch vouch = WARREN__VOUCH__INIT;
    vouch.staff = staff;
    vouch.is_change = job->clearance.is_logged;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = BODY(VOUCH);
    request.vouch = &vouch;
    job->order = &vouching;
    errands_ask_account(job, staff->name, &request);
}

void clearance_begin(job_t *job, void (*proceed)(job_t *job))
{
    bool is_from_game = g_str_has_prefix(job->client, ADDRESS_GATEWAY);
    job->clearance = (clearance_t){
        .rank = is_from_game ? WARREN__STAFF__RANK__PLAYER : WARREN__STAFF__RANK__OPERATOR,
        .is_logged = request_terms(job->request).is_change,
        .log_key = job->ticket + job->desk->salt, /* It rises, and differs between runs. */
        .given_at_ms = job->desk->now_ms,
        .proceed = proceed,
    };
    if (!is_from_game) {
        pass(job);
    } else if (staff_of(job) != NULL) {
        ask_for_vouch(job, staff_of(job));
    } else {
        refuse(job, "A gateway must say whom it speaks for.");
    }
}
