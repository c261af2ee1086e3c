/* One simulated player: its link, its outlook, and its requests that await a reply. It decides
 * nothing and counts nothing. */
#pragma once

#include "cli/load/actions.h"
#include "cli/load/websocket.h"
#include "messages/arena.h"

enum {
    BOT_UNANSWERED_MAX = 1024
};

typedef struct bot bot_t;

typedef struct {
    intent_t intent;
    int64_t intended_us;
    const Warren__Reply *reply; /* NULL if the bot was retired first. */
    const char *came_from;      /* The room that it walked out of since the last reply, or NULL. */
    bool is_recalled;           /* It was handled before a resume, and its events were not seen. */
    bool has_seen_text;         /* The text that its cue expects. */
} bot_result_t;

typedef enum {
    LOSS_LINK,     /* A resume may mend it. */
    LOSS_LOGIN,    /* The token is no longer good, or someone else has the character. */
    LOSS_PROTOCOL, /* The server broke the protocol. */
} loss_t;

/* Is told all that a bot says and hears, in order, before the bot acts on it. */
typedef struct {
    void *context;
    /* Once for a request, however often it is sent. */
    void (*asked)(void *context, const bot_t *bot, uint64_t id, const intent_t *intent);
    void (*heard)(void *context, const bot_t *bot, const Warren__Event *event);
    void (*welcomed)(void *context, const bot_t *bot, const Warren__Welcome *welcome);
    void (*answered)(void *context, const bot_t *bot, const Warren__Reply *reply);
} bot_witness_t;

/* Hooks may call anything here but bot_free. */
typedef struct {
    void *context;
    arena_t *scratch; /* For the message being read. Bots on one thread can share it. */
    void (*logged_in)(void *context, bot_t *bot);
    /* Once for each bot_act that returned true, in order. */
    void (*finished)(void *context, bot_t *bot, const bot_result_t *result);
    /* It is off line, or could not log in. It keeps its unanswered requests. */
    void (*lost)(void *context, bot_t *bot, loss_t loss, const char *reason);
    void (*heard_news)(void *context, bot_t *bot, news_t news);
    const bot_witness_t *witness; /* May be NULL. */
} bot_hooks_t;

/* Borrows both. */
bot_t *bot_new(const Warren__BotLogin *login, const bot_hooks_t *hooks);

/* Only after bot_retire, or if it never connected. */
void bot_free(bot_t *bot);

/* Starts to log in, which ends in `logged_in` or `lost`. What is unanswered is then sent again. */
bool bot_connect(bot_t *bot, dialer_t *dialer, GError **error);

/* Closes the link, if there is one. `lost` is not called. */
void bot_hang_up(bot_t *bot);

/* Hangs up for good, and finishes what is unanswered. */
void bot_retire(bot_t *bot);

/* Sends at once, whatever is unanswered, or else after the next login. Only between its first
 * login and bot_retire. False if it is at the limit. */
bool bot_act(bot_t *bot, const intent_t *intent, int64_t intended_us);

bool bot_is_playing(const bot_t *bot);
bool bot_awaits_reply(const bot_t *bot);
bool bot_is_retired(const bot_t *bot);

/* The gateway that it dialled last, or NULL. */
const dialer_t *bot_dialer(const bot_t *bot);

const Warren__BotLogin *bot_login(const bot_t *bot);
const char *bot_name(const bot_t *bot);
const outlook_t *bot_outlook(const bot_t *bot);
const feud_t *bot_feud(const bot_t *bot);
