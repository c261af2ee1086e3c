/* A bucket of accounts as an actor: it admits one login at a time, and knows where to reach
 * each player. Gateways check passwords; the bucket only keeps their hashes. */
#include "actors/accounts/bucket.h"
#include "actors/accounts/clerk.h"
#include "actors/actor.h"
#include "messages/address.h"

#include <string.h>

static bool is_on_link(const Warren__Account *account, const Warren__Link *link)
{
    const Warren__Link *current = account->state->link;
    return current != NULL && current->session == link->session &&
           strcmp(current->gateway, link->gateway) == 0;
}

static Warren__Code judge_login(const Warren__Account *account, const Warren__Login *login,
                                step_t *step)
{
    switch (login->step) {
    case WARREN__LOGIN__STEP__LOOK_UP:
        return account != NULL ? WARREN__CODE__OK : WARREN__CODE__NOT_FOUND;
    case WARREN__LOGIN__STEP__CREATE:
        if (!player_name_is_valid(login->name) || login->password_hash == NULL) {
            return WARREN__CODE__BAD_REQUEST;
        }
        if (account != NULL) {
            return WARREN__CODE__NAME_TAKEN;
        }
        return step->is_congested ? WARREN__CODE__UNAVAILABLE : WARREN__CODE__OK;
    case WARREN__LOGIN__STEP__CONNECT:
        return account != NULL && login->password_hash != NULL &&
                       g_strcmp0(login->password_hash, account->state->password_hash) == 0
                   ? WARREN__CODE__OK
                   : WARREN__CODE__BAD_CREDENTIALS;
    case WARREN__LOGIN__STEP__RESUME:
        return account != NULL && account_accepts_token(account, &login->token_hash, step->now_ms)
                   ? WARREN__CODE__OK
                   : WARREN__CODE__BAD_CREDENTIALS;
    default:
        return WARREN__CODE__BAD_REQUEST;
    }
}

static void answer_login(const char *gateway, const Warren__Login *login, Warren__Code code,
                         Warren__Account *account, step_t *step)
{
    Warren__LoginAnswer answer = WARREN__LOGIN_ANSWER__INIT;
    answer.step = login->step;
    answer.session = login->session;
    answer.attempt = login->attempt;
    answer.code = code;
    answer.account = account;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_LOGIN_ANSWER;
    envelope.login_answer = &answer;
    step_send(step, gateway, &envelope);
}

/* The new hash is salted, so only a repeat of this very change finds it in place. */
static Warren__Code change_password(bucket_t *bucket, Warren__Account *account,
                                    const Warren__Login *login, step_t *step)
{
    if (account == NULL || login->password_hash == NULL || login->new_password_hash == NULL ||
        login->follows != account->state->login) {
        return WARREN__CODE__BAD_CREDENTIALS;
    }
    Warren__AccountState *state = account->state;
    if (g_strcmp0(state->password_hash, login->password_hash) == 0) {
        record_set_text(&state->password_hash, login->new_password_hash);
        /* One that a kick has just ended stays so. */
        bucket_set_token(bucket, account, state->has_token_hash ? &login->token_hash : NULL, step);
    }
    return g_strcmp0(state->password_hash, login->new_password_hash) == 0
               ? WARREN__CODE__OK
               : WARREN__CODE__BAD_CREDENTIALS;
}

static void begin_series(Warren__AccountState *state)
{
    state->series = state->login;
    RECORD_CLEAR(state, staff_request);
    RECORD_CLEAR(state, staff_order);
}

static void on_login(bucket_t *bucket, const char *gateway, const Warren__Login *login,
                     step_t *step)
{
    Warren__Link link = WARREN__LINK__INIT;
    link.gateway = (char *)gateway;
    link.session = login->session;
    Warren__Account *account = bucket_find(bucket, login->name);
    if (login->step == WARREN__LOGIN__STEP__CHANGE_PASSWORD) {
        answer_login(gateway, login, change_password(bucket, account, login, step), NULL, step);
        return;
    }
    if (account != NULL && is_on_link(account, &link)) {
        answer_login(gateway, login, WARREN__CODE__OK, account, step);
        return;
    }

    Warren__Code code = judge_login(account, login, step);
    bool is_admitted = code == WARREN__CODE__OK && login->step != WARREN__LOGIN__STEP__LOOK_UP;
    if (is_admitted && account != NULL && login->follows != account->state->login) {
        code = WARREN__CODE__BUSY;
    } else if (is_admitted) {
        if (account == NULL) {
            const char *start = world_content(step->setting->world)->world->start;
            account = bucket_create(bucket, login->name, login->password_hash, start, step);
        }
        bucket_next_login(bucket, account, &link, step);
        bucket_set_token(bucket, account, &login->token_hash, step);
        RECORD_SET(account->state, last_login_at_ms, step->now_ms);
        record_set_text(&account->state->last_address, login->address);
        if (login->step != WARREN__LOGIN__STEP__RESUME) {
            begin_series(account->state);
        }
    }
    answer_login(gateway, login, code, account, step);
}

static void on_logout(bucket_t *bucket, const char *gateway, const Warren__Logout *logout,
                      step_t *step)
{
    Warren__Account *account = bucket_find(bucket, logout->key);
    if (account != NULL && account->state->login == logout->login) {
        bucket_set_token(bucket, account, NULL, step);
    }
    Warren__Link link = WARREN__LINK__INIT;
    link.gateway = (char *)gateway;
    link.session = logout->session;
    step_evict(step, &link, WARREN__GOODBYE__REASON__QUIT);
}

static void on_sighting(bucket_t *bucket, const char *room, const Warren__Sighting *sighting)
{
    Warren__Account *account = bucket_find(bucket, sighting->key);
    if (account != NULL && sighting->hops > account->state->hops) {
        g_free(account->state->room);
        account->state->room = g_strdup(room);
        account->state->hops = sighting->hops;
        bucket_touch(bucket, account);
    }
}

static void on_tell(bucket_t *bucket, const Warren__Tell *tell, step_t *step)
{
    const Warren__Account *account = bucket_find(bucket, tell->listener);
    if (account == NULL) {
        step_answer(step, tell->speaker, tell->request, WARREN__CODE__NOT_FOUND,
                    "Nobody has that name.");
        return;
    }
    /* Only that gateway knows whether the session still lives. */
    const Warren__Link *link = account->state->link;
    if (link == NULL || !step_can_reach(step, link->gateway)) {
        step_answer(step, tell->speaker, tell->request, WARREN__CODE__NOT_FOUND,
                    arena_printf(step->scratch, "%s is not online.", account->name));
        return;
    }
    Warren__Tell onward = *tell;
    onward.listener = account->name;
    onward.has_session = true;
    onward.session = link->session;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_TELL;
    envelope.tell = &onward;
    step_send(step, link->gateway, &envelope);
}

static void on_enlist(bucket_t *bucket, const char *desk, const Warren__Enlist *enlist,
                      step_t *step)
{
    if (!g_str_has_prefix(enlist->name, BOT_NAME_PREFIX)) {
        step_report_text(step, desk, enlist->ticket, WARREN__CODE__BAD_REQUEST,
                         "That is not a bot's name.");
        return;
    }
    Warren__Account *account = bucket_find(bucket, enlist->name);
    if (account == NULL) {
        account = bucket_create(bucket, enlist->name, NULL, enlist->room, step);
    }
    if (!account_accepts_token(account, &enlist->token_hash, step->now_ms)) {
        bucket_next_login(bucket, account, NULL, step);
        bucket_set_token(bucket, account, &enlist->token_hash, step);
        begin_series(account->state);
    }
    step_report_text(step, desk, enlist->ticket, WARREN__CODE__OK, NULL);
}

static void receive(void *bucket, const Warren__Envelope *envelope, step_t *step)
{
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_LOGIN:
        on_login(bucket, envelope->from, envelope->login, step);
        break;
    case WARREN__ENVELOPE__BODY_LOGOUT:
        on_logout(bucket, envelope->from, envelope->logout, step);
        break;
    case WARREN__ENVELOPE__BODY_SIGHTING:
        on_sighting(bucket, envelope->from, envelope->sighting);
        break;
    case WARREN__ENVELOPE__BODY_TELL:
        on_tell(bucket, envelope->tell, step);
        break;
    case WARREN__ENVELOPE__BODY_ENLIST:
        on_enlist(bucket, envelope->from, envelope->enlist, step);
        break;
    case WARREN__ENVELOPE__BODY_ADMIN_REQUEST:
        clerk_serve(bucket, envelope->from, envelope->admin_request, step);
        break;
    case WARREN__ENVELOPE__BODY_LOG_ENTRY:
        clerk_forward_log_entry(envelope->from, envelope->log_entry, step);
        break;
    default:
        break;
    }
}

static void refuse(G_GNUC_UNUSED void *bucket, const Warren__Envelope *envelope, step_t *step)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_TELL) {
        step_answer(step, envelope->tell->speaker, envelope->tell->request, WARREN__CODE__BUSY,
                    "That player cannot be reached just now.");
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_LOGIN &&
               envelope->login->step == WARREN__LOGIN__STEP__LOOK_UP) {
        /* Later steps are never refused, since another copy of one may already have applied. */
        answer_login(envelope->from, envelope->login, WARREN__CODE__BUSY, NULL, step);
    }
}

static void *load(G_GNUC_UNUSED const setting_t *setting, G_GNUC_UNUSED const char *address,
                  const Warren__Rows *rows)
{
    return bucket_load(rows);
}

static void free_bucket(void *bucket)
{
    bucket_free(bucket);
}

static void save(void *bucket, step_t *step)
{
    bucket_save(bucket, step);
}

static bool has_unsaved(const void *bucket)
{
    return g_tree_nnodes(((const bucket_t *)bucket)->changed) > 0;
}

const actor_kind_t bucket_kind = {
    .prefix = ADDRESS_ACCOUNTS,
    .load = load,
    .free = free_bucket,
    .receive = receive,
    .refuse = refuse,
    .save = save,
    .has_unsaved = has_unsaved,
};
