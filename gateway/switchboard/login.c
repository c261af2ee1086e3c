/* A login asks the account for its password hash, checks or makes the hash off the event loop,
 * has the account admit it, and then attaches to the character. */
#include "gateway/switchboard/internal.h"
#include "messages/address.h"
#include "messages/token.h"

#include <string.h>

enum {
    ASK_AGAIN_MS = 1000,
    STAGE_PATIENCE_MS = 10000,
};

typedef enum {
    STAGE_GREETED,
    STAGE_ASKING_PASSWORD,
    STAGE_LOOKING_UP,
    STAGE_HASHING,
    STAGE_ADMITTING,
    STAGE_ATTACHING,
} stage_t;

struct login {
    stage_t stage;
    Warren__Login__Step goal;
    uint64_t attempt;
    char *name;
    char *password;
    char *password_hash;
    char *token;
    uint64_t follows;
    int64_t ask_again_at_ms;
    int64_t give_up_at_ms;
    int64_t expires_at_ms;
};

static const char HOW_TO_LOG_IN[] =
    "Type 'create NAME PASSWORD' for a new character, or 'connect NAME PASSWORD' to return.";
static const char BAD_TOKEN[] = "That resume token is no longer good. Log in with the password.";

login_t *login_new(const switchboard_t *board)
{
    login_t *login = g_new0(login_t, 1);
    login->expires_at_ms = board->now_ms + board->limits->login_timeout_millis;
    return login;
}

void login_forget_attempt(login_t *login)
{
    login->stage = STAGE_GREETED;
    g_clear_pointer(&login->name, g_free);
    g_clear_pointer(&login->password, g_free);
    g_clear_pointer(&login->password_hash, g_free);
    g_clear_pointer(&login->token, g_free);
}

void login_free(login_t *login)
{
    login_forget_attempt(login);
    g_free(login);
}

static void refuse(session_t *session, Warren__Code code, const char *message)
{
    session_reply_text(session, code, message);
    login_forget_attempt(session->login);
}

void login_send(switchboard_t *board, Warren__Login *question)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_LOGIN;
    envelope.login = question;
    g_autofree char *account = address_of_account(question->name);
    board_send(board, account, &envelope);
}

char *login_new_token(const switchboard_t *board)
{
    uint8_t random[TOKEN_RANDOM_BYTES];
    board->hooks.fill_random(board->hooks.context, random, sizeof(random));
    return token_from_random(random);
}

static void ask_account(session_t *session)
{
    login_t *login = session->login;
    uint8_t hash[TOKEN_HASH_BYTES];
    Warren__Login question = WARREN__LOGIN__INIT;
    question.step = WARREN__LOGIN__STEP__LOOK_UP;
    question.session = session->id;
    question.attempt = login->attempt;
    question.name = login->name;
    if (login->stage == STAGE_ADMITTING) {
        token_hash(login->token, hash);
        question.step = login->goal;
        question.password_hash = login->password_hash;
        question.has_token_hash = true;
        question.token_hash = (ProtobufCBinaryData){.len = sizeof(hash), .data = hash};
        question.has_follows = true;
        question.follows = login->follows;
        question.address = session->peer;
    }
    login_send(session->board, &question);
    login->ask_again_at_ms = session->board->now_ms + ASK_AGAIN_MS;
}

static void enter_stage(session_t *session, stage_t stage)
{
    login_t *login = session->login;
    login->stage = stage;
    login->attempt++;
    login->give_up_at_ms = session->board->now_ms + STAGE_PATIENCE_MS;
    login->ask_again_at_ms = STATION_NO_DEADLINE;
    if (stage == STAGE_LOOKING_UP || stage == STAGE_ADMITTING) {
        ask_account(session);
    }
}

static void try_password(session_t *session, const char *password)
{
    switchboard_t *board = session->board;
    if (password[0] == '\0') {
        refuse(session, WARREN__CODE__BAD_REQUEST, "A password cannot be empty.");
        return;
    }
    if (!login_throttle_admit(board->throttle, session->peer, board->limits->logins_per_minute,
                              board->now_ms)) {
        refuse(session, WARREN__CODE__RATE_LIMITED,
               "Too many logins have come from your address. Try again in a minute.");
        return;
    }
    session->login->token = login_new_token(board);
    session->login->password = g_strdup(password);
    enter_stage(session, STAGE_LOOKING_UP);
}

/* `password` is NULL to have it asked for. */
static void begin(session_t *session, Warren__Login__Step goal, const char *name,
                  const char *password)
{
    login_t *login = session->login;
    if (!player_name_is_valid(name)) {
        g_autofree char *rule =
            g_strdup_printf("A name is a letter from A to Z, then letters, digits, _ or -: at most "
                            "%d in all.",
                            PLAYER_NAME_BYTES_MAX);
        refuse(session, WARREN__CODE__BAD_REQUEST, rule);
        return;
    }
    login->goal = goal;
    login->name = g_strdup(name);
    if (password != NULL) {
        try_password(session, password);
    } else {
        login->stage = STAGE_ASKING_PASSWORD;
        session_reply_text(session, WARREN__CODE__PASSWORD_NEEDED, "Password: ");
    }
}

static void handle_line(session_t *session, const char *line)
{
    g_autofree char *verb = g_strndup(line, strcspn(line, " "));
    const char *rest = line + strlen(verb);
    rest += strspn(rest, " ");
    g_autofree char *name = g_strndup(rest, strcspn(rest, " "));
    rest += strlen(name);
    rest += strspn(rest, " ");
    const char *password = rest[0] != '\0' ? rest : NULL;

    if (g_ascii_strcasecmp(verb, "create") == 0 && name[0] != '\0') {
        begin(session, WARREN__LOGIN__STEP__CREATE, name, password);
    } else if (g_ascii_strcasecmp(verb, "connect") == 0 && name[0] != '\0') {
        begin(session, WARREN__LOGIN__STEP__CONNECT, name, password);
    } else if (g_ascii_strcasecmp(verb, "quit") == 0) {
        session_reply_text(session, WARREN__CODE__OK, "Goodbye.");
        session_say_goodbye(session, WARREN__GOODBYE__REASON__QUIT);
    } else if (g_ascii_strcasecmp(verb, "help") == 0) {
        session_reply_text(session, WARREN__CODE__OK, HOW_TO_LOG_IN);
    } else if (verb[0] == '\0') {
        session_reply_text(session, WARREN__CODE__OK, NULL);
    } else {
        session_reply_text(session, WARREN__CODE__NOT_LOGGED_IN, HOW_TO_LOG_IN);
    }
}

void login_handle_request(session_t *session)
{
    login_t *login = session->login;
    const Warren__Request *request = session->current;
    if (login->stage == STAGE_ASKING_PASSWORD && request->body_case == WARREN__REQUEST__BODY_LINE) {
        try_password(session, request->line);
        return;
    }
    login_forget_attempt(login);
    switch (request->body_case) {
    case WARREN__REQUEST__BODY_LINE:
        handle_line(session, request->line);
        break;
    case WARREN__REQUEST__BODY_CREATE:
        begin(session, WARREN__LOGIN__STEP__CREATE, request->create->name,
              request->create->password);
        break;
    case WARREN__REQUEST__BODY_CONNECT:
        begin(session, WARREN__LOGIN__STEP__CONNECT, request->connect->name,
              request->connect->password);
        break;
    case WARREN__REQUEST__BODY_RESUME:
        login->goal = WARREN__LOGIN__STEP__RESUME;
        login->name = g_strdup(request->resume->name);
        login->token = g_strdup(request->resume->token);
        enter_stage(session, STAGE_LOOKING_UP);
        break;
    default:
        refuse(session, WARREN__CODE__NOT_LOGGED_IN, HOW_TO_LOG_IN);
    }
}

static void refuse_as_busy(session_t *session)
{
    refuse(session, WARREN__CODE__BUSY, "The server is too busy for logins. Try again shortly.");
}

static void refuse_as_taken(session_t *session)
{
    refuse(session, WARREN__CODE__NAME_TAKEN,
           "That name is taken. If it is yours, type 'connect NAME PASSWORD'.");
}

bool login_start_password_job(session_t *session, const char *password, const char *hash)
{
    switchboard_t *board = session->board;
    if (hash != NULL && token_is_password_hash(hash)) {
        g_autofree char *own = token_password_hash(password);
        switchboard_password_done(board, session->id, strcmp(own, hash) == 0 ? own : NULL, false,
                                  board->now_ms);
        return true;
    }
    password_job_t job = {.ticket = session->id, .password = password, .hash = hash};
    return board->hooks.start_password_job(board->hooks.context, &job);
}

static void start_hashing(session_t *session, const char *hash)
{
    enter_stage(session, STAGE_HASHING);
    if (!login_start_password_job(session, session->login->password, hash)) {
        refuse_as_busy(session);
    }
}

/* An account's own ban is told only to whoever has proved to be its owner. Returns whether the
 * login has been refused. */
static bool refuse_if_banned(session_t *session, const Warren__Account *account, bool is_proved)
{
    g_autofree char *player = is_proved ? player_id_of(account->key) : NULL;
    bool has_role = account != NULL && session->login->goal != WARREN__LOGIN__STEP__CREATE;
    g_autofree char *ban = bouncer_explain_ban(
        session, player, has_role ? account->state->role : WARREN__STAFF__RANK__PLAYER);
    if (ban != NULL) {
        refuse(session, WARREN__CODE__NOT_ALLOWED, ban);
        session_dismiss(session, WARREN__GOODBYE__REASON__BANNED, "Goodbye.");
    }
    return ban != NULL;
}

/* `account` is NULL if there is none. */
static void on_looked_up(session_t *session, const Warren__Account *account)
{
    if (!bouncer_is_ready(session->board) || refuse_if_banned(session, account, false)) {
        return;
    }
    login_t *login = session->login;
    login->follows = account != NULL ? account->state->login : 0;
    if (login->goal == WARREN__LOGIN__STEP__RESUME) {
        enter_stage(session, STAGE_ADMITTING);
    } else if (login->goal == WARREN__LOGIN__STEP__CREATE && account != NULL) {
        refuse_as_taken(session);
    } else if (login->goal == WARREN__LOGIN__STEP__CREATE) {
        start_hashing(session, NULL);
    } else if (account != NULL && account->state->password_hash != NULL) {
        start_hashing(session, account->state->password_hash);
    } else {
        refuse(session, WARREN__CODE__BAD_CREDENTIALS,
               "Nobody has that name. To take it, type 'create NAME PASSWORD'.");
    }
}

void switchboard_password_done(switchboard_t *board, uint64_t ticket, const char *hash, bool failed,
                               int64_t now_ms)
{
    board->now_ms = now_ms;
    session_t *session = board_session(board, ticket);
    if (session != NULL && session->password_change != NULL) {
        password_on_hashed(session, hash, failed);
        session_wake_soon(session);
        return;
    }
    if (session == NULL || session->login == NULL || session->login->stage != STAGE_HASHING) {
        return;
    }
    if (failed) {
        refuse_as_busy(session);
    } else if (hash == NULL) {
        refuse(session, WARREN__CODE__BAD_CREDENTIALS, "That password is wrong.");
    } else {
        session->login->password_hash = g_strdup(hash);
        enter_stage(session, STAGE_ADMITTING);
    }
    session_wake_soon(session);
}

/* The account may have admitted this session, which therefore cannot try another login. */
static void give_up(session_t *session)
{
    session_reply_text(session, WARREN__CODE__UNAVAILABLE,
                       "Part of the world cannot be reached just now. Try again shortly.");
    session_say_goodbye(session, WARREN__GOODBYE__REASON__REFUSED);
}

static void on_judged(session_t *session, const Warren__LoginAnswer *answer)
{
    login_t *login = session->login;
    if (answer->code == WARREN__CODE__OK && answer->account != NULL) {
        if (!refuse_if_banned(session, answer->account, true)) {
            enter_stage(session, STAGE_ATTACHING);
            line_connect(session, answer->account);
        }
    } else if (answer->code == WARREN__CODE__BUSY && answer->account != NULL) {
        login->follows = answer->account->state->login;
        enter_stage(session, STAGE_ADMITTING);
    } else if (answer->code == WARREN__CODE__NAME_TAKEN) {
        refuse_as_taken(session);
    } else if (answer->code == WARREN__CODE__BAD_CREDENTIALS) {
        bool is_resume = login->goal == WARREN__LOGIN__STEP__RESUME;
        refuse(session, answer->code, is_resume ? BAD_TOKEN : "That password is wrong.");
    } else {
        give_up(session);
    }
}

void login_on_answer(session_t *session, const Warren__LoginAnswer *answer)
{
    if (session->password_change != NULL) {
        password_on_account(session, answer);
        return;
    }
    const login_t *login = session->login;
    if (login == NULL || answer->attempt != login->attempt) {
        return;
    }
    if (login->stage == STAGE_ADMITTING) {
        on_judged(session, answer);
    } else if (login->stage == STAGE_LOOKING_UP && answer->code == WARREN__CODE__BUSY) {
        refuse_as_busy(session);
    } else if (login->stage == STAGE_LOOKING_UP) {
        on_looked_up(session, answer->account);
    }
}

void login_on_bouncer_ready(session_t *session)
{
    if (session->login->stage == STAGE_LOOKING_UP) {
        ask_account(session);
    }
}

void login_welcome(session_t *session, uint64_t last_request)
{
    Warren__Welcome welcome = WARREN__WELCOME__INIT;
    welcome.player = session->player;
    welcome.name = session->name;
    welcome.token = session->login->token;
    welcome.last_request = last_request;
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.body_case = WARREN__REPLY__BODY_WELCOME;
    reply.welcome = &welcome;
    session_reply(session, &reply);

    g_clear_pointer(&session->login, login_free);
    roster_add(session);
    bouncer_review(session);
}

int64_t login_wake(session_t *session)
{
    login_t *login = session->login;
    int64_t now_ms = session->board->now_ms;
    if (login->stage == STAGE_HASHING) {
        return STATION_NO_DEADLINE; /* The pool's queue is bounded, and it always answers. */
    }
    if (login->stage == STAGE_GREETED || login->stage == STAGE_ASKING_PASSWORD) {
        if (now_ms >= login->expires_at_ms) {
            session_say_goodbye(session, WARREN__GOODBYE__REASON__TIMED_OUT);
        }
        return login->expires_at_ms;
    }
    if (now_ms >= login->give_up_at_ms) {
        give_up(session);
    } else if (now_ms >= login->ask_again_at_ms) {
        ask_account(session);
    }
    return MIN(login->give_up_at_ms, login->ask_again_at_ms);
}
