#include "tests/simulator/bots.h"

#include <string.h>

static const char *any_of(const connection_t *connection, const char *const *choices, int count)
{
    return choices[sim_roll(connection->bot->sim, 0, count - 1)];
}

static const char *any_thing(const connection_t *connection)
{
    static const char *const things[] = {"ruby", "bag", "pebble", "2 pebbles", "all rubies"};
    return any_of(connection, things, G_N_ELEMENTS(things));
}

static int any_player(const connection_t *connection)
{
    return sim_roll(connection->bot->sim, 0, SIM_BOTS - 1);
}

static char *compose_look(G_GNUC_UNUSED connection_t *connection)
{
    return g_strdup("look");
}

static char *compose_get_purse(connection_t *connection)
{
    return g_strdup_printf("get %s", connection->bot->coin);
}

static char *compose_go(connection_t *connection)
{
    const GPtrArray *exits = connection->exits;
    return g_strdup(any_of(connection, (const char *const *)exits->pdata, (int)exits->len));
}

static char *compose_junk_coin(connection_t *connection)
{
    return g_strdup_printf("junk 1 %s", connection->bot->coin);
}

static char *compose_handle(connection_t *connection)
{
    static const char *const verbs[] = {"get", "get", "get", "drop", "drop"};
    const char *verb = any_of(connection, verbs, G_N_ELEMENTS(verbs));
    return g_strdup_printf("%s %s", verb, any_thing(connection));
}

static char *compose_put(connection_t *connection)
{
    return g_strdup_printf("put %s in bag", any_thing(connection));
}

static char *compose_unpack(connection_t *connection)
{
    return g_strdup_printf("get %s from bag", any_thing(connection));
}

static char *compose_give(connection_t *connection)
{
    const char *thing = any_thing(connection);
    return g_strdup_printf("give %s to p%d", thing, any_player(connection));
}

static char *compose_say(connection_t *connection)
{
    bot_t *bot = connection->bot;
    return g_strdup_printf("say %s-%u", bot->player, ++bot->lines_said);
}

static char *compose_tell(connection_t *connection)
{
    return g_strdup_printf("tell p%d psst", any_player(connection));
}

static char *compose_who(G_GNUC_UNUSED connection_t *connection)
{
    return g_strdup("who");
}

static char *compose_quit(G_GNUC_UNUSED connection_t *connection)
{
    return g_strdup("quit");
}

static const sim_verb_t look = {.compose = compose_look};
static const sim_verb_t get_purse = {.compose = compose_get_purse, .is_durable = true};

static const sim_verb_t verbs[] = {
    {.weight = 120, .compose = compose_go, .is_durable = true},
    {.weight = 60, .compose = compose_junk_coin, .is_durable = true, .junks_a_coin = true},
    {.weight = 70, .compose = compose_handle, .is_durable = true},
    {.weight = 20, .compose = compose_put, .is_durable = true},
    {.weight = 15, .compose = compose_unpack, .is_durable = true},
    {.weight = 25, .compose = compose_give, .is_durable = true},
    {.weight = 80, .compose = compose_say},
    {.weight = 6, .compose = compose_tell},
    {.weight = 3, .compose = compose_who},
    {.weight = 6, .compose = compose_look},
    {.weight = 1, .compose = compose_quit},
};

static gboolean is_purse_on_floor(G_GNUC_UNUSED void *id, void *data, void *coin)
{
    const Warren__Thing *thing = data;
    return thing->holder == NULL && g_strcmp0(thing->template_, coin) == 0;
}

const sim_verb_t *sim_verb_choose(connection_t *connection)
{
    if (connection->pending.length == 0 &&
        g_hash_table_find(connection->things, is_purse_on_floor, connection->bot->coin) != NULL) {
        return &get_purse;
    }
    int total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        total += verbs[i].weight;
    }
    const sim_verb_t *verb = verbs;
    for (int roll = sim_roll(connection->bot->sim, 0, total - 1); roll >= verb->weight; verb++) {
        roll -= verb->weight;
    }
    return verb;
}

const sim_verb_t *sim_verb_look(void)
{
    return &look;
}
