#include "tests/simulator/bots.h"

#include "gateway/render.h"
#include "messages/address.h"
#include "messages/record.h"
#include "tests/simulator/aims.h"
#include "tests/simulator/moderation.h"
#include "tests/simulator/witness.h"

#include <inttypes.h>
#include <string.h>

enum {
    PIPELINE_MAX = 3,
    HASHING_MS_MAX = 30,
    CALM_THINK_MS_MAX = 1000,
    ABSENCE_MS_MAX = 3000, /* Twice a lost link's grace. */
    NAP_MS_MAX = 4000,
};

typedef struct {
    occasion_t done;
    sim_process_t *gateway;
    unsigned start;
    uint64_t ticket;
    char *hash;
} hashing_t;

static void pending_free(void *data)
{
    pending_t *pending = data;
    g_free(pending->line);
    g_free(pending);
}

static void hang_up(connection_t *connection)
{
    if (connection->session != NULL) {
        g_clear_pointer(&connection->session, session_close);
        sim_process_stir(connection->gateway);
    }
}

static void connection_free(connection_t *connection)
{
    hang_up(connection);
    g_queue_clear_full(&connection->pending, pending_free);
    g_hash_table_unref(connection->things);
    g_ptr_array_unref(connection->exits);
    g_ptr_array_unref(connection->new_pairs);
    g_hash_table_unref(connection->chats);
    g_free(connection->room);
    g_free(connection->doubt);
    g_free(connection->last_said);
    g_free(connection);
}

static void send_request(connection_t *connection, const Warren__Request *request)
{
    session_request(connection->session, request);
    sim_process_stir(connection->gateway);
}

static void send_line(connection_t *connection, uint64_t id, const char *line)
{
    sim_note(connection->bot->sim, "%s%s types %" PRIu64 ": %s", connection->bot->player,
             connection->is_superseded ? "'s older login" : "", id, line);
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = id;
    request.body_case = WARREN__REQUEST__BODY_LINE;
    request.line = (char *)line;
    send_request(connection, &request);
}

static void type(connection_t *connection, sim_command_t command)
{
    const sim_verb_t *verb = command.verb;
    pending_t *pending = g_new(pending_t, 1);
    *pending = (pending_t){.id = ++connection->last_id,
                           .verb = verb,
                           .line = command.line,
                           .must_not_apply = connection->is_superseded};
    connection->bot->junks_possible += verb->junks_a_coin && !pending->must_not_apply;
    connection->bot->has_changed_password |= verb->count == COUNT_PASSWORD_CHANGES;
    g_queue_push_tail(&connection->pending, pending);
    send_line(connection, pending->id, pending->line);
    aims_note_typing(connection, verb);
}

void bot_type(bot_t *bot, sim_command_t command)
{
    type(bot->connection, command);
}

void bots_order_a_look(sim_t *sim)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        sim->bots[i]->must_look = true;
    }
}

bool bots_are_in(const sim_t *sim, const char *room)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        if (g_strcmp0(sim->bots[i]->connection->room, room) == 0) {
            return true;
        }
    }
    return false;
}

/* Takes over the unanswered requests of the connection before. */
static void resume(connection_t *connection, connection_t *before)
{
    bot_t *bot = connection->bot;
    sim_note(bot->sim, "%s resumes on %s", bot->player, connection->gateway->node->name);
    connection->is_resume = true;
    connection->must_resend = true;
    connection->series = before->series;
    connection->last_id = before->last_id;
    connection->pending = before->pending;
    g_queue_init(&before->pending);

    Warren__Resume token = WARREN__RESUME__INIT;
    token.name = (char *)player_name_in(bot->player);
    token.token = bot->token;
    Warren__Request request = WARREN__REQUEST__INIT;
    request.body_case = WARREN__REQUEST__BODY_RESUME;
    request.resume = &token;
    send_request(connection, &request);
}

static void connect_anew(bot_t *bot)
{
    sim_t *sim = bot->sim;
    sim_process_t *gateway = sim->processes[SIM_SHARDS + sim_roll(sim, 0, SIM_GATEWAYS - 1)];
    if (!sim_process_is_running(gateway)) {
        return;
    }
    connection_t *connection = g_new0(connection_t, 1);
    connection->bot = bot;
    connection->gateway = gateway;
    connection->things = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, record_free);
    connection->exits = g_ptr_array_new_with_free_func(record_free);
    connection->new_pairs = g_ptr_array_new_with_free_func(g_free);
    connection->chats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    connection->session =
        switchboard_open(gateway->board, connection, "127.0.0.1", sim_process_now_ms(gateway));

    bot->must_look |= sim->is_calm;
    connection_t *before = bot->connection;
    bot->connection = connection;
    bool is_second = before != NULL && before->session != NULL;
    if (!is_second && before != NULL && bot->token != NULL && sim_chance(sim, 0.9)) {
        resume(connection, before);
    } else {
        g_clear_pointer(&bot->token, g_free);
        send_line(connection, 0,
                  arena_printf(sim->arena, "%s %s pw", bot->is_created ? "connect" : "create",
                               player_name_in(bot->player)));
    }
    if (is_second) {
        SIM_COUNT(sim, DOUBLE_LOGINS);
        g_clear_pointer(&bot->older, connection_free);
        bot->older = before;
    } else if (before != NULL) {
        connection_free(before);
    }
}

static bool can_type(const connection_t *connection)
{
    return connection != NULL && connection->session != NULL && connection->is_welcomed &&
           connection->pending.length < PIPELINE_MAX && sim_process_is_running(connection->gateway);
}

static void resend(connection_t *connection)
{
    connection->must_resend = false;
    for (GList *link = connection->pending.head; link != NULL; link = link->next) {
        const pending_t *pending = link->data;
        send_line(connection, pending->id, pending->line);
    }
}

/* Returns whether it had anything to see to. */
static bool keep_connected(bot_t *bot)
{
    connection_t *connection = bot->connection;
    if (connection == NULL || connection->session == NULL) {
        connect_anew(bot);
    } else if (!sim_process_is_running(connection->gateway)) {
        return true;
    } else if (connection->is_refused) {
        hang_up(connection);
    } else if (connection->is_welcomed && connection->must_resend) {
        resend(connection);
    } else if (bot->must_look && can_type(connection)) {
        bot->must_look = false;
        type(connection, sim_verb_look());
    } else {
        return false;
    }
    return true;
}

/* For a teleport or a ride to end, or for the next step of a trade. */
static bool is_waiting(const connection_t *connection)
{
    const bargain_t *trade = &connection->affairs.trade;
    bool has_done_its_part = trade->has_accepted || (trade->has_offered && !trade->has_offer);
    return connection->affairs.is_carried ||
           (trade->is_open && (has_done_its_part || connection->pending.length > 0));
}

static void act(sim_t *sim, void *owner)
{
    bot_t *bot = owner;
    int think_ms_max = sim->is_calm ? CALM_THINK_MS_MAX : sim->weather.think_ms_max;
    sim_schedule(sim, &bot->next, sim_roll(sim, 1, think_ms_max));
    if (sim->now_ms < bot->away_until_ms || keep_connected(bot) || sim->is_calm) {
        return;
    }
    connection_t *connection = bot->connection;
    if (can_type(bot->older)) {
        type(bot->older, sim_verb_choose(bot->older));
    }
    bool is_fighting = connection->stance == WARREN__VITALS__STANCE__FIGHTING;
    if (sim_chance(sim, is_fighting ? 0.03 : 0.01)) {
        sim_note(sim, "%s loses its link", bot->player);
        hang_up(connection);
        bot->away_until_ms = sim->now_ms + (is_fighting ? sim_roll(sim, 0, ABSENCE_MS_MAX) : 0);
    } else if (sim->has_naps && connection->is_welcomed && sim_chance(sim, 0.02)) {
        sim_note(sim, "%s takes a nap", bot->player);
        hang_up(connection);
        bot->away_until_ms = sim->now_ms + sim_roll(sim, 0, NAP_MS_MAX);
    } else if (sim_chance(sim, 0.005) && connection->is_welcomed) {
        connect_anew(bot);
    } else if (can_type(connection) && !(is_waiting(connection) && sim_chance(sim, 0.9))) {
        type(connection, sim_verb_choose(connection));
    }
}

bot_t *sim_bot_new(sim_t *sim, unsigned index)
{
    bot_t *bot = g_new0(bot_t, 1);
    bot->sim = sim;
    bot->player = g_strdup_printf("@p%u", index);
    bot->bucket = address_of_account(bot->player);
    bot->coin = g_strdup_printf("coin%u", index);
    bot->heard = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    occasion_init(&bot->next, bot, act);
    sim_schedule(sim, &bot->next, sim_roll(sim, 1, sim->weather.think_ms_max));
    return bot;
}

void sim_bot_free(bot_t *bot)
{
    g_clear_pointer(&bot->connection, connection_free);
    g_clear_pointer(&bot->older, connection_free);
    g_hash_table_unref(bot->heard);
    g_free(bot->player);
    g_free(bot->bucket);
    g_free(bot->coin);
    g_free(bot->token);
    g_free(bot);
}

static void on_welcome(connection_t *connection, const Warren__Welcome *welcome)
{
    bot_t *bot = connection->bot;
    connection->is_welcomed = true;
    bot->is_created = true;
    bot->sim->result->counts[connection->is_resume ? COUNT_RESUMES : COUNT_LOGINS]++;
    witness_welcome(connection);
    if (connection == bot->connection) {
        g_free(bot->token);
        bot->token = g_strdup(welcome->token);
        if (bot->older != NULL) {
            bot->older->is_superseded = true;
        }
    }
}

static void on_login_refused(connection_t *connection, Warren__Code code)
{
    bot_t *bot = connection->bot;
    connection->is_refused = true;
    if (code == WARREN__CODE__NAME_TAKEN) {
        bot->is_created = true;
    } else if (code == WARREN__CODE__BAD_CREDENTIALS && connection->is_resume) {
        g_clear_pointer(&bot->token, g_free);
    } else if (code == WARREN__CODE__BAD_CREDENTIALS && !bot->has_changed_password) {
        sim_fail(bot->sim, "%s, whose account was made, cannot log in", bot->player);
    }
}

static void on_reply(connection_t *connection, const Warren__Reply *reply)
{
    if (reply->body_case == WARREN__REPLY__BODY_WELCOME) {
        on_welcome(connection, reply->welcome);
        return;
    }
    if (!connection->is_welcomed) {
        on_login_refused(connection, reply->code);
        return;
    }
    pending_t *pending = g_queue_pop_head(&connection->pending);
    if (pending == NULL || pending->id != reply->id) {
        sim_fail(connection->bot->sim, "%s has a reply to %" PRIu64 " out of turn",
                 connection->bot->player, reply->id);
    } else {
        witness_reply(connection, pending, reply);
        moderation_note_reply(connection, pending, reply);
    }
    g_clear_pointer(&pending, pending_free);
}

static void hear(connection_t *connection, const Warren__ServerMessage *message)
{
    bot_t *bot = connection->bot;
    sim_t *sim = bot->sim;
    g_autoptr(GString) text = g_string_new(NULL);
    render_message(text, message, bot->player);
    sim->result->fingerprint =
        sim->result->fingerprint * 31 + address_hash(text->str) + (uint64_t)sim->now_ms;
    g_strdelimit(text->str, "\n", '|');
    if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY) {
        sim_note(sim, "%s has reply %" PRIu64 ", code %d: %s", bot->player, message->reply->id,
                 message->reply->code, text->str);
        on_reply(connection, message->reply);
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_EVENT) {
        sim_note(sim, "%s sees: %s", bot->player, text->str);
        witness_event(connection, message->event);
    }
}

static void send_to_bots(G_GNUC_UNUSED void *context, void *const *links, size_t count,
                         G_GNUC_UNUSED size_t audience, const Warren__ServerMessage *message)
{
    for (size_t i = 0; i < count; i++) {
        hear(links[i], message);
    }
}

static void on_hung_up(G_GNUC_UNUSED void *context, void *link)
{
    ((connection_t *)link)->session = NULL;
}

static void ignore_room(G_GNUC_UNUSED void *context, G_GNUC_UNUSED void *link)
{
}

static void hashing_free(void *hashing)
{
    g_free(((hashing_t *)hashing)->hash);
    g_free(hashing);
}

static void finish_hashing(sim_t *sim, void *owner)
{
    hashing_t *hashing = owner;
    sim_process_t *gateway = hashing->gateway;
    bool is_alive = gateway->is_up && gateway->starts == hashing->start;
    if (is_alive && !sim_process_is_running(gateway)) {
        sim_schedule(sim, &hashing->done, gateway->paused_until_ms - sim->now_ms);
        return;
    }
    if (is_alive) {
        switchboard_password_done(gateway->board, hashing->ticket, hashing->hash, false,
                                  sim_process_now_ms(gateway));
        sim_process_stir(gateway);
    }
    hashing_free(hashing);
}

static bool start_hashing(void *context, const password_job_t *job)
{
    sim_process_t *gateway = context;
    hashing_t *hashing = g_new(hashing_t, 1);
    *hashing = (hashing_t){.gateway = gateway, .start = gateway->starts, .ticket = job->ticket};
    hashing->hash = job->hash != NULL ? g_strdup(job->hash) : moderation_new_hash(gateway->sim);
    occasion_init(&hashing->done, hashing, finish_hashing);
    hashing->done.discard = hashing_free;
    sim_schedule(gateway->sim, &hashing->done, sim_roll(gateway->sim, 1, HASHING_MS_MAX));
    return true;
}

static void fill_random(void *context, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)sim_roll(((sim_process_t *)context)->sim, 0, UINT8_MAX);
    }
}

switchboard_hooks_t bots_hooks(sim_process_t *gateway)
{
    return (switchboard_hooks_t){.context = gateway,
                                 .send = send_to_bots,
                                 .hang_up = on_hung_up,
                                 .has_room = ignore_room,
                                 .start_password_job = start_hashing,
                                 .fill_random = fill_random};
}

void bots_lose_gateway(sim_t *sim, const sim_process_t *gateway)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        connection_t *both[] = {sim->bots[i]->connection, sim->bots[i]->older};
        for (size_t j = 0; j < G_N_ELEMENTS(both); j++) {
            if (both[j] != NULL && both[j]->gateway == gateway) {
                both[j]->session = NULL;
            }
        }
    }
}

const char *bots_find_unrest(sim_t *sim)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const bot_t *bot = sim->bots[i];
        const connection_t *connection = bot->connection;
        const char *unrest = NULL;
        if (connection == NULL || connection->session == NULL || !connection->is_welcomed) {
            unrest = "is not logged in";
        } else if (connection->pending.length > 0 || bot->must_look) {
            unrest = "still waits for a reply";
        } else if (bot->older != NULL && bot->older->session != NULL) {
            unrest = "is logged in twice";
        }
        if (unrest != NULL) {
            return arena_printf(sim->arena, "%s %s", bot->player, unrest);
        }
    }
    return NULL;
}
