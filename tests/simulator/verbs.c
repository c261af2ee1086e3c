#include "tests/simulator/bots.h"
#include "tests/simulator/moderation.h"
#include "tests/simulator/picture.h"

#include <string.h>

enum {
    AIMED_WEIGHT_FACTOR = 5
};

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

static const Warren__ExitView *any_exit(const connection_t *connection)
{
    const GPtrArray *exits = connection->exits;
    return exits->pdata[sim_roll(connection->bot->sim, 0, (int)exits->len - 1)];
}

static const char *template_of(const Warren__Thing *thing)
{
    return thing != NULL ? thing->template_ : NULL;
}

#define ANY_HERE(connection, ...) template_of(PICTURE_ANY(connection, NULL, __VA_ARGS__))
#define ANY_CARRIED(connection, ...) \
    template_of(PICTURE_ANY(connection, (connection)->bot->player, __VA_ARGS__))

/* NULL if `object` is. */
static char *line_of(const char *verb, const char *object)
{
    return object != NULL ? g_strjoin(" ", verb, object, NULL) : NULL;
}

static bool is_fighting(const connection_t *connection)
{
    return connection->stance == WARREN__VITALS__STANCE__FIGHTING;
}

static char *compose_get_purse(connection_t *connection)
{
    return line_of("get", ANY_HERE(connection, connection->bot->coin));
}

static char *compose_go(connection_t *connection)
{
    return g_strdup(any_exit(connection)->direction);
}

static char *compose_flee(connection_t *connection)
{
    bool is_free = connection->stance == WARREN__VITALS__STANCE__DISENGAGING;
    return is_free ? compose_go(connection) : NULL;
}

static char *compose_attack(connection_t *connection)
{
    return line_of("attack", ANY_HERE(connection, "rat", "wasp", "wolf", "ogre", "archer", "shaman",
                                      "spider", "pedlar"));
}

static char *compose_disengage(connection_t *connection)
{
    return is_fighting(connection) ? g_strdup("disengage") : NULL;
}

static char *compose_manoeuvre(connection_t *connection)
{
    static const char *const verbs[] = {"advance", "advance", "retreat"};
    return is_fighting(connection) ? g_strdup(any_of(connection, verbs, G_N_ELEMENTS(verbs)))
                                   : NULL;
}

static char *compose_loot(connection_t *connection)
{
    return line_of("get", ANY_HERE(connection, "gold", "fang", "vest"));
}

static char *compose_equip(connection_t *connection)
{
    const char *gear = ANY_CARRIED(connection, "club", "vest");
    return line_of(g_strcmp0(gear, "club") == 0 ? "wield" : "wear", gear);
}

static char *compose_remove(connection_t *connection)
{
    return line_of("remove", ANY_CARRIED(connection, "club", "vest"));
}

static char *compose_buy(connection_t *connection)
{
    static const char *const gear[] = {"club", "vest"};
    const char *keeper = ANY_HERE(connection, "smith", "teller");
    if (g_strcmp0(keeper, "smith") == 0) {
        return line_of("buy", any_of(connection, gear, G_N_ELEMENTS(gear)));
    }
    return line_of("buy", keeper != NULL ? "token" : NULL);
}

static char *compose_sell(connection_t *connection)
{
    const char *keeper = ANY_HERE(connection, "smith", "teller");
    if (g_strcmp0(keeper, "smith") == 0) {
        return line_of("sell", ANY_CARRIED(connection, "fang", "vest"));
    }
    return line_of("sell", keeper != NULL ? ANY_CARRIED(connection, "token") : NULL);
}

static char *work_door(const connection_t *connection, const char *verb, Warren__DoorStatus status)
{
    const Warren__ExitView *exit = any_exit(connection);
    return line_of(verb, exit->has_door && exit->door == status ? exit->direction : NULL);
}

static char *compose_open(connection_t *connection)
{
    return work_door(connection, "open", WARREN__DOOR_STATUS__CLOSED);
}

static char *compose_close(connection_t *connection)
{
    return work_door(connection, "close", WARREN__DOOR_STATUS__OPEN);
}

static char *compose_lock(connection_t *connection)
{
    return work_door(connection, "lock", WARREN__DOOR_STATUS__CLOSED);
}

static char *compose_unlock(connection_t *connection)
{
    return work_door(connection, "unlock", WARREN__DOOR_STATUS__LOCKED);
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

static char *compose_chat(connection_t *connection)
{
    bot_t *bot = connection->bot;
    return g_strdup_printf("chat %s-%u", bot->player, ++bot->lines_said);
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

/* For all but staff it is an unknown verb. */
static char *compose_staff_mute(connection_t *connection)
{
    g_autofree char *network = moderation_new_network(connection->bot->sim);
    return g_strconcat("admin mute ", network, NULL);
}

static const sim_verb_t look = {.compose = compose_look};
static const sim_verb_t get_purse = {.compose = compose_get_purse, .is_durable = true};

static const sim_verb_t living_rows[] = {
    {.weight = 120, .compose = compose_go, .is_durable = true},
    {.weight = 60, .compose = compose_junk_coin, .is_durable = true, .junks_a_coin = true},
    {.weight = 70, .compose = compose_handle, .is_durable = true},
    {.weight = 20, .compose = compose_put, .is_durable = true},
    {.weight = 15, .compose = compose_unpack, .is_durable = true},
    {.weight = 25, .compose = compose_give, .is_durable = true},
    {.weight = 50, .compose = compose_attack, .count = COUNT_ATTACKS},
    {.weight = 120, .compose = compose_disengage, .count = COUNT_DISENGAGES},
    {.weight = 600, .compose = compose_flee, .is_durable = true},
    {.weight = 20, .compose = compose_manoeuvre},
    {.weight = 80, .compose = compose_loot, .is_durable = true, .count = COUNT_LOOTINGS},
    {.weight = 20, .compose = compose_equip, .is_durable = true, .count = COUNT_EQUIPPINGS},
    {.weight = 4, .compose = compose_remove, .is_durable = true},
    {.weight = 30, .compose = compose_buy, .is_durable = true, .count = COUNT_PURCHASES},
    {.weight = 30, .compose = compose_sell, .is_durable = true, .count = COUNT_SALES},
    {.weight = 200, .compose = compose_open, .is_durable = true},
    {.weight = 40, .compose = compose_close, .is_durable = true},
    {.weight = 100, .compose = compose_lock, .is_durable = true, .count = COUNT_LOCKINGS},
    {.weight = 200, .compose = compose_unlock, .is_durable = true},
    {.weight = 80, .compose = compose_say},
    {.weight = 6, .compose = compose_tell},
    {.weight = 12, .compose = compose_chat, .count = COUNT_CHATS},
    {.weight = 4, .line = "join chat", .is_durable = true},
    {.weight = 2, .line = "leave chat", .is_durable = true},
    {.weight = 3, .compose = compose_who},
    {.weight = 15, .compose = compose_staff_mute, .count = COUNT_STAFF_COMMANDS},
    {.weight = 5, .line = "password pw pw", .count = COUNT_PASSWORD_CHANGES},
    {.weight = 25, .compose = compose_look},
    {.weight = 1, .compose = compose_quit},
};

static const sim_verbs_t living_verbs = {living_rows, G_N_ELEMENTS(living_rows)};

/* What bots in furnished rooms keep of all that. */
static const sim_verb_t plain_rows[] = {
    {.weight = 100, .compose = compose_go, .is_durable = true},
    {.weight = 30, .compose = compose_junk_coin, .is_durable = true, .junks_a_coin = true},
    {.weight = 20, .compose = compose_close, .is_durable = true},
    {.weight = 60, .compose = compose_open, .is_durable = true},
    {.weight = 20, .compose = compose_say},
    {.weight = 80, .compose = compose_look},
    {.weight = 2, .compose = compose_quit},
};

static const sim_verbs_t plain_verbs = {plain_rows, G_N_ELEMENTS(plain_rows)};

static int weight_of(const sim_t *sim, const sim_verb_t *verb)
{
    bool is_wanted = verb->crashes == sim->aim || verb->prepares == sim->aim;
    return verb->weight * (is_wanted ? AIMED_WEIGHT_FACTOR : 1);
}

static const sim_verb_t *any_verb(sim_t *sim)
{
    const sim_verbs_t *table = &living_verbs;
    if (sim->is_furnished) {
        table = sim_chance(sim, 0.07) ? &plain_verbs : &furnished_verbs;
    }
    int total = 0;
    for (size_t i = 0; i < table->count; i++) {
        total += weight_of(sim, &table->verbs[i]);
    }
    const sim_verb_t *verb = table->verbs;
    for (int roll = sim_roll(sim, 0, total - 1); roll >= weight_of(sim, verb); verb++) {
        roll -= weight_of(sim, verb);
    }
    return verb;
}

sim_command_t sim_verb_choose(connection_t *connection)
{
    sim_command_t command = {.verb = &get_purse};
    if (connection->pending.length == 0) {
        command.line = compose_get_purse(connection);
    }
    while (command.line == NULL) {
        command.verb = any_verb(connection->bot->sim);
        const char *fixed = command.verb->line;
        command.line = fixed != NULL ? g_strdup(fixed) : command.verb->compose(connection);
    }
    return command;
}

sim_command_t sim_verb_look(void)
{
    return (sim_command_t){&look, compose_look(NULL)};
}
