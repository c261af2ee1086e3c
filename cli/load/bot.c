#include "cli/load/bot.h"

#include "cli/load/bots/cue.h"
#include "cli/load/requests.h"
#include "messages/address.h"
#include "messages/codec.h"

typedef struct {
    uint64_t id;
    int64_t intended_us;
    action_kind_t kind;
    char *target;
    char *other;
    uint32_t quantity;
    tile_t tile;
    char *line;
    const cue_t *cue;
    bool has_seen_text;
} unanswered_t;

struct bot {
    const Warren__BotLogin *login;
    const bot_hooks_t *hooks;
    const dialer_t *dialer;
    websocket_t *socket;
    bool playing;
    bool retired;
    uint64_t last_id;
    uint64_t handled_before_login; /* The highest such id. */
    GQueue unanswered;
    outlook_t *outlook;
    feud_t *feud;
    char *came_from;
};

bot_t *bot_new(const Warren__BotLogin *login, const bot_hooks_t *hooks)
{
    g_autofree char *player = player_id_of(login->name);
    bot_t *bot = g_new(bot_t, 1);
    *bot = (bot_t){
        .login = login, .hooks = hooks, .outlook = outlook_new(player), .feud = feud_new(player)};
    return bot;
}

void bot_free(bot_t *bot)
{
    outlook_free(bot->outlook);
    feud_free(bot->feud);
    g_free(bot->came_from);
    g_free(bot);
}

static void finish_oldest(bot_t *bot, const Warren__Reply *reply)
{
    g_autofree unanswered_t *request = g_queue_pop_head(&bot->unanswered);
    g_autofree char *came_from = g_steal_pointer(&bot->came_from);
    bot_result_t result = {.intent = {request->kind, request->target, request->other,
                                      request->quantity, request->tile, request->line,
                                      request->cue},
                           .intended_us = request->intended_us,
                           .reply = reply,
                           .came_from = came_from,
                           .is_recalled = request->id <= bot->handled_before_login,
                           .has_seen_text = request->has_seen_text};
    bot->hooks->finished(bot->hooks->context, bot, &result);
    g_free(request->target);
    g_free(request->other);
    g_free(request->line);
}

void bot_hang_up(bot_t *bot)
{
    bot->playing = false;
    g_clear_pointer(&bot->socket, websocket_close);
}

void bot_retire(bot_t *bot)
{
    bot_hang_up(bot);
    bot->retired = true;
    while (!g_queue_is_empty(&bot->unanswered)) {
        finish_oldest(bot, NULL);
    }
}

static void lose(bot_t *bot, loss_t loss, const char *reason)
{
    bot_hang_up(bot);
    bot->hooks->lost(bot->hooks->context, bot, loss, reason);
}

static void send_request(const bot_t *bot, const unanswered_t *request)
{
    if (request->line != NULL) {
        request_line(bot->socket, request->id, request->line);
        return;
    }
    Warren__Action action = WARREN__ACTION__INIT;
    action.verb = (char *)action_table[request->kind].verb;
    action.text = (char *)action_table[request->kind].text;
    action.target = request->target;
    action.other = request->other;
    action.has_quantity = request->quantity > 0;
    action.quantity = request->quantity;
    action.has_x = action.has_y = action_table[request->kind].takes_tile;
    action.x = request->tile.x;
    action.y = request->tile.y;
    request_action(bot->socket, request->id, &action);
}

static void start_playing(bot_t *bot, const Warren__Welcome *welcome)
{
    const bot_witness_t *witness = bot->hooks->witness;
    if (witness != NULL) {
        witness->welcomed(witness->context, bot, welcome);
    }
    bot->playing = true;
    bot->handled_before_login = welcome->last_request;
    bot->last_id = MAX(bot->last_id, welcome->last_request);
    for (const GList *each = bot->unanswered.head; each != NULL; each = each->next) {
        send_request(bot, each->data);
    }
    bot->hooks->logged_in(bot->hooks->context, bot);
}

static void take_welcome(bot_t *bot, const Warren__Reply *reply)
{
    if (reply->code != WARREN__CODE__OK) {
        lose(bot, reply->code == WARREN__CODE__BAD_CREDENTIALS ? LOSS_LOGIN : LOSS_LINK,
             reply->message != NULL ? reply->message : "the login was refused");
    } else if (reply->body_case != WARREN__REPLY__BODY_WELCOME ||
               outlook_room(bot->outlook) == NULL) {
        lose(bot, LOSS_PROTOCOL, "the login brought no snapshot or no welcome");
    } else {
        start_playing(bot, reply->welcome);
    }
}

static void look_for_text(bot_t *bot, const ProtobufCMessage *message)
{
    unanswered_t *oldest = g_queue_peek_head(&bot->unanswered);
    if (oldest != NULL && oldest->cue != NULL && !oldest->has_seen_text) {
        oldest->has_seen_text = cue_finds_text(oldest->cue, message);
    }
}

static void take_reply(bot_t *bot, const Warren__Reply *reply)
{
    const unanswered_t *oldest = g_queue_peek_head(&bot->unanswered);
    if (!bot->playing) {
        take_welcome(bot, reply);
    } else if (oldest == NULL || oldest->id != reply->id) {
        lose(bot, LOSS_PROTOCOL, "a reply came out of order, or twice");
    } else {
        const bot_witness_t *witness = bot->hooks->witness;
        if (witness != NULL) {
            witness->answered(witness->context, bot, reply);
        }
        look_for_text(bot, &reply->base);
        finish_oldest(bot, reply);
    }
}

static void pass_on(bot_t *bot, news_t news)
{
    if (news != NEWS_NONE) {
        bot->hooks->heard_news(bot->hooks->context, bot, news);
    }
}

static void take_event(bot_t *bot, const Warren__Event *event)
{
    const bot_witness_t *witness = bot->hooks->witness;
    if (witness != NULL) {
        witness->heard(witness->context, bot, event);
    }
    if (event->body_case == WARREN__EVENT__BODY_GOODBYE) {
        Warren__Goodbye__Reason reason = event->goodbye->reason;
        bool is_final = reason == WARREN__GOODBYE__REASON__KICKED ||
                        reason == WARREN__GOODBYE__REASON__REPLACED;
        lose(bot, is_final ? LOSS_LOGIN : LOSS_LINK, event->goodbye->message);
        return;
    }
    if (event->body_case == WARREN__EVENT__BODY_SNAPSHOT &&
        g_strcmp0(outlook_room(bot->outlook), event->snapshot->room->id) != 0) {
        g_free(bot->came_from);
        bool has_walked = !outlook_is_teleporting(bot->outlook) && !outlook_has_died(bot->outlook);
        bot->came_from = has_walked ? g_strdup(outlook_room(bot->outlook)) : NULL;
    }
    look_for_text(bot, &event->base);
    pass_on(bot, outlook_apply(bot->outlook, event));
    pass_on(bot, feud_hear(bot->feud, event));
}

static void on_message(void *context, const uint8_t *bytes, size_t size)
{
    bot_t *bot = context;
    arena_reset(bot->hooks->scratch);
    const Warren__ServerMessage *message =
        codec_unpack(bot->hooks->scratch, &warren__server_message__descriptor, bytes, size);
    if (message == NULL) {
        lose(bot, LOSS_PROTOCOL, "a message could not be decoded");
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY) {
        take_reply(bot, message->reply);
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_EVENT) {
        take_event(bot, message->event);
    }
}

static void on_opened(void *context)
{
    bot_t *bot = context;
    request_resume(bot->socket, bot->login);
}

static void on_lost(void *context, const char *reason)
{
    lose(context, LOSS_LINK, reason);
}

bool bot_connect(bot_t *bot, dialer_t *dialer, GError **error)
{
    static const websocket_hooks_t hooks = {on_opened, on_message, on_lost};
    bot->dialer = dialer;
    bot->socket = websocket_open(dialer, GATEWAY_PATH, SUBPROTOCOL_PROTOBUF, &hooks, bot, error);
    return bot->socket != NULL;
}

bool bot_act(bot_t *bot, const intent_t *intent, int64_t intended_us)
{
    if (bot->unanswered.length >= BOT_UNANSWERED_MAX) {
        return false;
    }
    unanswered_t *request = g_new(unanswered_t, 1);
    *request = (unanswered_t){.id = ++bot->last_id,
                              .intended_us = intended_us,
                              .kind = intent->kind,
                              .target = g_strdup(intent->target),
                              .other = g_strdup(intent->other),
                              .quantity = intent->quantity,
                              .tile = intent->tile,
                              .line = g_strdup(intent->line),
                              .cue = intent->cue};
    const bot_witness_t *witness = bot->hooks->witness;
    if (witness != NULL) {
        witness->asked(witness->context, bot, request->id, intent);
    }
    g_queue_push_tail(&bot->unanswered, request);
    if (bot->playing) {
        send_request(bot, request);
    }
    return true;
}

bool bot_is_playing(const bot_t *bot)
{
    return bot->playing;
}

bool bot_awaits_reply(const bot_t *bot)
{
    return bot->unanswered.length > 0;
}

bool bot_is_retired(const bot_t *bot)
{
    return bot->retired;
}

const dialer_t *bot_dialer(const bot_t *bot)
{
    return bot->dialer;
}

const Warren__BotLogin *bot_login(const bot_t *bot)
{
    return bot->login;
}

const char *bot_name(const bot_t *bot)
{
    return bot->login->name;
}

const outlook_t *bot_outlook(const bot_t *bot)
{
    return bot->outlook;
}

const feud_t *bot_feud(const bot_t *bot)
{
    return bot->feud;
}
