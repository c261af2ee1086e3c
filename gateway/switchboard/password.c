/* A player's change of password: it fetches the account's hash, has the pool check the old password
 * and hash the new, and has the account replace both the hash and the resume token. */
#include "gateway/switchboard/internal.h"
#include "messages/record.h"
#include "messages/token.h"

#include <string.h>

enum {
    ASK_AGAIN_MS = 1000,
    STAGE_PATIENCE_MS = 10000,
    CHANGES_PER_MINUTE = 5, /* Tried, for one account. */
};

typedef enum {
    STAGE_ASKING_OLD,
    STAGE_ASKING_NEW,
    STAGE_ASKING_AGAIN,
    STAGE_LOOKING_UP,
    STAGE_CHECKING,
    STAGE_HASHING,
    STAGE_SAVING,
} stage_t;

struct password_change {
    stage_t stage;
    char *old_password;
    char *new_password;
    char *old_hash;
    char *new_hash;
    char *token;
    int64_t ask_again_at_ms;
    int64_t give_up_at_ms;
};

void password_change_free(password_change_t *change)
{
    g_free(change->old_password);
    g_free(change->new_password);
    g_free(change->old_hash);
    g_free(change->new_hash);
    g_free(change->token);
    g_free(change);
}

static void refuse(session_t *session, Warren__Code code, const char *message)
{
    session_reply_text(session, code, message);
    g_clear_pointer(&session->password_change, password_change_free);
}

static void refuse_as_busy(session_t *session)
{
    refuse(session, WARREN__CODE__BUSY, "The server is too busy for that. Try again shortly.");
}

static void ask_account(session_t *session)
{
    password_change_t *change = session->password_change;
    uint8_t hash[TOKEN_HASH_BYTES];
    Warren__Login question = WARREN__LOGIN__INIT;
    question.step = WARREN__LOGIN__STEP__LOOK_UP;
    question.session = session->id;
    question.attempt = session->current->id;
    question.name = session->name;
    if (change->stage == STAGE_SAVING) {
        token_hash(change->token, hash);
        question.step = WARREN__LOGIN__STEP__CHANGE_PASSWORD;
        question.password_hash = change->old_hash;
        question.new_password_hash = change->new_hash;
        RECORD_SET(&question, token_hash, ((ProtobufCBinaryData){sizeof(hash), hash}));
        RECORD_SET(&question, follows, session->line.login);
    }
    login_send(session->board, &question);
    change->ask_again_at_ms = session->board->now_ms + ASK_AGAIN_MS;
}

static void begin_asking_account(session_t *session, stage_t stage)
{
    session->password_change->stage = stage;
    session->password_change->give_up_at_ms = session->board->now_ms + STAGE_PATIENCE_MS;
    ask_account(session);
}

static void try_change(session_t *session)
{
    switchboard_t *board = session->board;
    uint32_t per_address = board->limits->logins_per_minute;
    if (session->password_change->new_password[0] == '\0') {
        refuse(session, WARREN__CODE__BAD_REQUEST, "A password cannot be empty.");
    } else if (!login_throttle_admit(board->throttle, session->player, CHANGES_PER_MINUTE,
                                     board->now_ms) ||
               !login_throttle_admit(board->throttle, session->peer, per_address, board->now_ms)) {
        refuse(session, WARREN__CODE__RATE_LIMITED,
               "There have been too many tries. Try again in a minute.");
    } else {
        session->is_served_here = true;
        begin_asking_account(session, STAGE_LOOKING_UP);
    }
}

static void prompt(session_t *session, stage_t stage, const char *text)
{
    session->password_change->stage = stage;
    session_reply_text(session, WARREN__CODE__PASSWORD_NEEDED, text);
}

void password_begin(session_t *session, const char *operands)
{
    password_change_t *change = g_new0(password_change_t, 1);
    session->password_change = change;
    const Warren__Request *request = session->current;
    if (request->body_case == WARREN__REQUEST__BODY_ACTION && request->action->target != NULL &&
        request->action->text != NULL) {
        change->old_password = g_strdup(request->action->target);
        change->new_password = g_strdup(request->action->text);
        try_change(session);
        return;
    }
    g_auto(GStrv) words = g_regex_split_simple(" +", operands, G_REGEX_RAW, 0);
    if (operands[0] == '\0') {
        prompt(session, STAGE_ASKING_OLD, "Old password: ");
    } else if (g_strv_length(words) == 1) {
        change->old_password = g_strdup(words[0]);
        prompt(session, STAGE_ASKING_NEW, "New password: ");
    } else if (g_strv_length(words) == 2) {
        change->old_password = g_strdup(words[0]);
        change->new_password = g_strdup(words[1]);
        try_change(session);
    } else {
        refuse(session, WARREN__CODE__BAD_REQUEST,
               "Try: password OLD NEW. If either has spaces, type password alone.");
    }
}

bool password_take_answer(session_t *session)
{
    password_change_t *change = session->password_change;
    if (session->current->body_case != WARREN__REQUEST__BODY_LINE) {
        g_clear_pointer(&session->password_change, password_change_free);
        return false;
    }
    const char *line = session->current->line;
    if (line[0] == '\0') {
        refuse(session, WARREN__CODE__BAD_REQUEST, "Your password stays as it was.");
    } else if (change->stage == STAGE_ASKING_OLD) {
        change->old_password = g_strdup(line);
        prompt(session, STAGE_ASKING_NEW, "New password: ");
    } else if (change->stage == STAGE_ASKING_NEW) {
        change->new_password = g_strdup(line);
        prompt(session, STAGE_ASKING_AGAIN, "New password again: ");
    } else if (strcmp(line, change->new_password) != 0) {
        refuse(session, WARREN__CODE__BAD_REQUEST, "Those differ. Your password stays as it was.");
    } else {
        try_change(session);
    }
    return true;
}

static void start_job(session_t *session, stage_t stage, const char *password, const char *hash)
{
    session->password_change->stage = stage;
    if (!login_start_password_job(session, password, hash)) {
        refuse_as_busy(session);
    }
}

void password_on_hashed(session_t *session, const char *hash, bool failed)
{
    password_change_t *change = session->password_change;
    if (change->stage != STAGE_CHECKING && change->stage != STAGE_HASHING) {
        return;
    }
    if (failed) {
        refuse_as_busy(session);
    } else if (hash == NULL) {
        refuse(session, WARREN__CODE__BAD_CREDENTIALS, "The old password is wrong.");
    } else if (change->stage == STAGE_CHECKING) {
        start_job(session, STAGE_HASHING, change->new_password, NULL);
    } else {
        change->new_hash = g_strdup(hash);
        change->token = login_new_token(session->board);
        begin_asking_account(session, STAGE_SAVING);
    }
}

static void on_looked_up(session_t *session, const Warren__Account *account)
{
    password_change_t *change = session->password_change;
    if (account == NULL) {
        refuse_as_busy(session);
    } else if (account->state->password_hash == NULL) {
        refuse(session, WARREN__CODE__NOT_ALLOWED, "A bot has no password.");
    } else {
        change->old_hash = g_strdup(account->state->password_hash);
        start_job(session, STAGE_CHECKING, change->old_password, change->old_hash);
    }
}

static void on_saved(session_t *session, Warren__Code code)
{
    if (code != WARREN__CODE__OK) {
        refuse(session, code, "Your login or your password has changed meanwhile.");
        return;
    }
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.message = "Your password is changed.";
    reply.token = session->password_change->token;
    session_reply(session, &reply);
    g_clear_pointer(&session->password_change, password_change_free);
}

void password_on_account(session_t *session, const Warren__LoginAnswer *answer)
{
    stage_t stage = session->password_change->stage;
    if (session->current == NULL || answer->attempt != session->current->id) {
        return;
    }
    if (stage == STAGE_LOOKING_UP && answer->step == WARREN__LOGIN__STEP__LOOK_UP) {
        on_looked_up(session, answer->account);
    } else if (stage == STAGE_SAVING && answer->step == WARREN__LOGIN__STEP__CHANGE_PASSWORD) {
        on_saved(session, answer->code);
    }
}

int64_t password_wake(session_t *session)
{
    const password_change_t *change = session->password_change;
    if (change->stage != STAGE_LOOKING_UP && change->stage != STAGE_SAVING) {
        return STATION_NO_DEADLINE;
    }
    if (session->board->now_ms >= change->give_up_at_ms) {
        refuse(session, WARREN__CODE__UNAVAILABLE,
               change->stage == STAGE_SAVING
                   ? "Your account does not answer. Either password may be the one that holds."
                   : "Your account cannot be reached, so your password stays as it was.");
        return STATION_NO_DEADLINE;
    }
    if (session->board->now_ms >= change->ask_again_at_ms) {
        ask_account(session);
    }
    return MIN(change->give_up_at_ms, change->ask_again_at_ms);
}
