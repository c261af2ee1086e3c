#include "tests/content/loading.h"
#include "tests/support/suite.h"

TestSuite(world_checks, .timeout = TEST_TIMEOUT_S);

/* What the mistakes refer to. It is a second document, so they keep their lines. */
static const char known[] =
    "\n---\n"
    "items: [{id: bag, capacity: 2}, {id: rock}, {id: dust, stackable: true},\n"
    "        {id: sword, value: 10, tags: arms, weapon: {damage: 1d6}},\n"
    "        {id: axe, weapon: {damage: 1d8}}, {id: anvil, value: 5, fixed: true}]\n"
    "modifiers: [{id: keen}]\n"
    "statuses: [{id: poisoned}]\n"
    "loot_tables: [{id: scraps, entries: [{item: rock, max: 100}]}]\n"
    "encounter_tables: [{id: ambush}]\n"
    "creatures: [{id: rat}, {id: stray, wander: {}},\n"
    "            {id: guard, carries: [{item: sword, equipped: true}]}]\n"
    "rooms: [{id: hall}]\n";

static void accept_with_known(const char *text)
{
    g_autofree char *whole = g_strconcat(text, known, NULL);
    world_free(loading_accept(whole));
}

Test(world_checks, each_kind_of_definition_has_ids_of_its_own)
{
    static const mistake_t mistakes[] = {
        {"creatures: [{id: rat}]", "duplicate creature id 'rat'; the first is at w.yaml:1"},
        {"modifiers: [{id: keen}]", "duplicate modifier id"},
        {"statuses: [{id: poisoned}]", "duplicate status id"},
        {"loot_tables: [{id: scraps}]", "duplicate loot table id"},
        {"encounter_tables: [{id: ambush}]", "duplicate encounter table id"},
        {"rooms:\n- {id: a, spawns: [{id: s, creature: rat}]}\n"
         "- {id: b, spawns: [{id: s, creature: rat}]}",
         ":3: duplicate spawn group id 's'; the first is at w.yaml:2"},
    };
    loading_refuse_each(known, "@", mistakes, G_N_ELEMENTS(mistakes));
    accept_with_known("items: [{id: rat}]\nloot_tables: [{id: rat}]\nrooms: [{id: rat}]");
}

Test(world_checks, rules_stay_within_what_the_game_can_run)
{
    static const mistake_t mistakes[] = {
        {"rooms: {recheck_every: 0s}", "recheck_every: must be at least 10ms"},
        {"rooms: {reset_every: 5ms}", "reset_every: must be at least 1s"},
        {"combat: {swing: never}", "swing: must be from 10ms to 1h"},
        {"combat: {turn: 0s}", "turn: must be from 10ms to 1h"},
        {"combat: {unarmed_speed: 0}", "unarmed_speed: must be from 0.1 to 100"},
        {"combat: {unarmed_damage: lots}", "unarmed_damage: 'lots' is not dice"},
        {"players: {hp: 0}", "hp: must be from 1 to 1000000"},
        {"players: {level_experience: 0}", "level_experience: must be from 1"},
        {"players: {return_to: hal}", "unknown room 'hal'; did you mean 'hall'?"},
        {"players: {money: 1, carries: [{item: rock, quantity: 500}]}", "more than the 500 things"},
        {"roles: {boss: {hp: 0-9}}", "hp: '0-9' can come to 0, and must be at least 1"},
        {"roles: {minion: {dodge: 101}}", "dodge: must be from 0 to 100"},
        {"encounters: {chances: {entry: 350}}", "entry: must be from 0 to 100"},
        {"encounters: {threat_fades_every: 0s}", "threat_fades_every: must be at least"},
        {"encounters: {threat_high: 101}", "is more than threat_max, which is 100"},
        {"clock: {speed: 0}", "speed: must be from 1 to 86400"},
        {"clock: {dawn: 5am}", "dawn: '5am' is not a time of day"},
        {"clock: {dawn: '09:00'}", "dawn (09:00) must come before morning (08:00)"},
        {"clock: {night: '16:00'}", "dusk (17:00) must come before night (16:00)"},
        {"shops: {hours: 8-18}", "hours: '8-18' is not hours"},
        {"loot: {currency: bag}", "item 'bag' cannot be money, as it is a container"},
        {"loot: {currency: ' gold'}", "currency: cannot start or end with a space"},
    };
    loading_refuse_each(known, "rules: {@}", mistakes, G_N_ELEMENTS(mistakes));
}

Test(world_checks, an_item_called_coin_need_be_money_only_if_money_is_used)
{
    static const mistake_t mistakes[] = {
        {"rules: {players: {money: 5}}", ":2: money: item 'coin' cannot be money"},
        {"creatures: [{id: c, shop: {}}]", ":2: shop: item 'coin' cannot be money"},
        {"loot_tables: [{id: t, entries: [{currency: coin}]}]", ":2: currency: item 'coin' cannot"},
    };
    loading_refuse_each(known, "items: [{id: coin, capacity: 1}]\n@", mistakes,
                        G_N_ELEMENTS(mistakes));
    accept_with_known("items: [{id: coin, capacity: 1}]");
    accept_with_known("items: [{id: coin, fixed: true}]");
}

Test(world_checks, items_make_sense)
{
    static const mistake_t mistakes[] = {
        {"weapon: {}", "missing key 'damage'"},
        {"weapon: {damage: 1d0}", "damage: '1d0' is not dice"},
        {"weapon: {damage: 1, speed: -1}", "speed: must be from 0.1 to 100"},
        {"weapon: {damage: 1, on_hit: [{status: poisond}]}", "did you mean 'poisoned'?"},
        {"modifiers: [{modifier: kene}]", "unknown modifier 'kene'; did you mean 'keen'?"},
        {"modifiers: [{modifier: keen, chance: 101}]", "chance: must be from 0 to 100"},
        {"bonus: {haste: -100}", "haste: must be from -90 to 1000"},
        {"durability: 0", "leave it out for no wear"},
        {"stackable: true, durability: 5", "durability: the item is stackable"},
        {"currency: true, modifiers: [{modifier: keen}]", "modifiers: the item is stackable"},
        {"currency: true, capacity: 1", "money cannot be a container"},
        {"currency: true, fixed: true", "money cannot be fixed"},
        {"armour: [{absorbs: 1}, {absorbs: 2}]", "two entries with no damage_type"},
        {"armour: [{absorbs: 1, damage_type: a}, {absorbs: 2, damage_type: a}]",
         "two entries for 'a'"},
        {"tags: \"a\\nb\"", "tags: must be a single line"},
    };
    loading_refuse_each(known, "items: [{id: it, @}]", mistakes, G_N_ELEMENTS(mistakes));
}

Test(world_checks, creatures_and_their_shops_make_sense)
{
    static const mistake_t mistakes[] = {
        {"hp: 1d4-1", "hp: '1d4-1' can come to 0"},
        {"damage: 1001d6", "at most 1000 dice"},
        {"tier: 0", "tier: must be from 1 to 100"},
        {"flee_at: 120", "flee_at: must be from 0 to 100"},
        {"attack_interval: 0s", "attack_interval: must be from 10ms to 1h"},
        {"wander: {every: 1ms}", "every: must be at least 10ms"},
        {"pursuit: {leash_radius: 0}", "mode: none never follows"},
        {"loot_table: scrap", "unknown loot table 'scrap'; did you mean 'scraps'?"},
        {"shop: {sells: swrod}", "did you mean 'sword'?"},
        {"shop: {sells: rock}", "sells: item 'rock' needs a value"},
        {"shop: {sells: anvil}", "sells: item 'anvil' is fixed"},
        {"shop: {sells: coin}", "the shop's own currency"},
        {"shop: {sells: [sword, sword]}", "'sword' is listed twice"},
        {"shop: {currency: dust}", "item 'dust' is not money; give it 'currency: true'"},
        {"shop: {hours: [always, '08:00']}", "hours: '08:00' is not hours"},
        {"shop: {sells: sword, buys: arms, buy_rate: 101}", "buy_rate 101 is above sell_rate 100"},
        {"shop: {sells: sword, buys: anything, sell_rate: 49}", "could buy 'sword' and sell it"},
    };
    loading_refuse_each(known, "creatures: [{id: c, @}]", mistakes, G_N_ELEMENTS(mistakes));
    accept_with_known("creatures: [{id: c, shop: {sells: sword, buys: ore, buy_rate: 150}},\n"
                      "            {id: d, shop: {sells: sword, buys: arms, buy_rate: 100}}]");
}

Test(world_checks, a_kit_must_fit_its_bearer)
{
    static const mistake_t mistakes[] = {
        {"{item: bga}", "unknown item 'bga'"},
        {"{item: rock, quantity: some}", "quantity: 'some' is not dice"},
        {"{item: rock, equipped: true}", "item 'rock' has no slot"},
        {"{item: sword, equipped: true, quantity: 1-2}", "a slot holds one thing"},
        {"{item: sword, equipped: true},\n {item: axe, equipped: true}",
         ":2: equipped: something else is already in the slot 'wielded'"},
        {"{item: rock, contents: [{item: rock}]}", "'rock' is not a container"},
        {"{item: bag, contents: [{item: rock, quantity: 1d3}]}", "can be 3 things"},
        {"{item: bag, contents: [{item: sword, equipped: true}]}", "inside a container cannot"},
        {"{item: bag, quantity: 251, contents: [{item: rock}]}", "more than the 500 things"},
        {"{item: rock, quantity: 1000000000}", "more than the 500 things"},
    };
    loading_refuse_each(known, "creatures: [{id: c, carries: [@]}]", mistakes,
                        G_N_ELEMENTS(mistakes));
    accept_with_known("creatures: [{id: c, carries: [{item: rock, quantity: 499},"
                      " {item: dust, quantity: 1000000000}]}]");
}

/* `innermost` within `count` of `outer`, each in place of the `@` of the one around it. */
static char *nest(const char *frame, const char *outer, int count, const char *innermost)
{
    GString *text = g_string_new(frame);
    for (int i = 0; i < count; i++) {
        g_string_replace(text, "@", outer, 1);
    }
    g_string_replace(text, "@", innermost, 1);
    return g_string_free(g_string_append(text, known), false);
}

Test(world_checks, kits_and_conditions_nest_eight_deep)
{
    const char *creature = "creatures: [{id: c, carries: [@]}]";
    const char *bag = "{item: bag, contents: [@]}";
    g_autofree char *deep_kit = nest(creature, bag, 8, "{item: rock}");
    g_autofree char *deeper_kit = nest(creature, bag, 9, "{item: rock}");
    world_free(loading_accept(deep_kit));
    loading_refuse(deeper_kit, "containers nest at most 8 deep");

    const char *table = "loot_tables: [{id: t, entries: [{when: @}]}]";
    g_autofree char *deep_condition = nest(table, "{none: [@]}", 7, "{during: dawn}");
    g_autofree char *deeper_condition = nest(table, "{none: [@]}", 8, "{during: dawn}");
    world_free(loading_accept(deep_condition));
    loading_refuse(deeper_condition, "conditions nest at most 8 deep");
}

Test(world_checks, a_condition_asks_something_that_can_hold)
{
    static const mistake_t mistakes[] = {
        {"{}", "the condition is empty"},
        {"{any: [{}]}", "the condition is empty"},
        {"{all: [{at_least: 3, below: 9}]}", "at_least: needs a 'variable'"},
        {"{scope: room}", "scope: needs a 'variable'"},
        {"{variable: v, at_least: 3, at_most: 2}", "never holds"},
        {"{variable: v, above: 3, below: 3}", "never holds"},
        {"{quest: q}", "quest: needs a 'status'"},
        {"{status: done}", "status: needs a 'quest'"},
        {"{carries: rokc}", "did you mean 'rock'?"},
        {"{during: noon}", "unknown value 'noon'"},
    };
    loading_refuse_each(known, "rooms: [{id: a, spawns: [{creature: rat, when: @}]}]", mistakes,
                        G_N_ELEMENTS(mistakes));
    loading_refuse_each(known, "loot_tables: [{id: t, entries: [{when: @}]}]", mistakes, 1);
    loading_refuse_each(known, "encounter_tables: [{id: t, entries: [{when: @}]}]", mistakes, 1);
}

Test(world_checks, a_loot_table_yields_something_sensible)
{
    static const mistake_t mistakes[] = {
        {"{item: rock, table: scraps}", "only one of 'item', 'currency' and 'table'"},
        {"{table: scrapz}", "did you mean 'scraps'?"},
        {"{currency: rock}", "item 'rock' is not money"},
        {"{currency: gold}", "unknown item 'gold'"},
        {"{item: rock, min: 3, max: 2}", "max: is less than min, which is 3"},
        {"{item: rock, weight: 0}, {weight: 0}", "every weight is 0"},
        {"{item: rock, chance: 100.5}", "chance: must be from 0 to 100"},
        {"{item: rock, chance: 50}", "for chances, give it 'mode: roll_each'"},
        {"{item: dust, modifier: keen}", "modifier: item 'dust' is stackable"},
        {"{table: scraps, modifier: keen}", "modifier: needs an 'item'"},
        {"{item: dust, max: 1000000001}", "max: must be from 0 to 1000000000"},
        {"{item: rock, max: 5001}", "more than the 5000 things"},
        {"{table: scraps, min: 51}", "more than the 5000 things"},
        {"{table: t, min: 1000000000}", "more than the 5000 things"},
    };
    loading_refuse_each(known,
                        "loot_tables: [{id: outer, entries: [{table: t}]}, {id: t, entries: [@]}]",
                        mistakes, G_N_ELEMENTS(mistakes));
    accept_with_known(
        "loot_tables:\n"
        "- {id: big, entries: [{table: scraps, min: 50}, {currency: coin, min: 1000000000}]}\n"
        "- {id: ping, mode: roll_each, entries: [{item: rock}, {table: pong, min: 9}]}\n"
        "- {id: pong, mode: roll_each, entries: [{table: ping, min: 9}]}");
}

Test(world_checks, a_long_chain_of_tables_loads)
{
    enum {
        TABLES = 5000
    };
    g_autoptr(GString) text = g_string_new("loot_tables:\n");
    for (int i = 0; i < TABLES; i++) {
        g_string_append_printf(text, "- {id: %d, entries: [{table: %d}, {table: %d}]}\n", i,
                               (i + 1) % TABLES, (i + 2) % TABLES);
    }
    accept_with_known(text->str);
}

Test(world_checks, an_encounter_table_brings_what_a_room_can_hold)
{
    static const mistake_t mistakes[] = {
        {"entries: [{creatures: [{creature: rta}]}]", "did you mean 'rat'?"},
        {"entries: [{creatures: [{creature: rat, min: 2, max: 1}]}]", "is less than min"},
        {"mode: roll_each, entries: [{weight: 2}]", "for weights, give it 'mode: pick_one'"},
        {"entries: [{kind: combat}]", "combat needs 'creatures'"},
        {"entries: [{kind: social, weight: 0}]", "every weight is 0"},
        {"entries: [{kind: environmental, damage: d}]", "damage: 'd' is not dice"},
        {"entries: [{kind: environmental, status: wet}]", "unknown status 'wet'"},
        {"entries: [{kind: exploration, loot_table: ambush}]", "unknown loot table 'ambush'"},
        {"mode: roll_each, entries: [&e {creatures: [{creature: rat, max: 251}]}, *e]",
         "more than the 500 creatures"},
    };
    loading_refuse_each(known, "encounter_tables: [{id: t, @}]", mistakes, G_N_ELEMENTS(mistakes));
}

Test(world_checks, what_a_room_places_must_exist_and_fit)
{
    static const mistake_t mistakes[] = {
        {"loot: [{quantity: 2}]", "loot needs an 'item' or a 'table'"},
        {"loot: [{item: rock, table: scraps}]", "not both"},
        {"loot: [{table: scraps, quantity: 0}]", "must be from 1 to 5000 for a table"},
        {"loot: [{id: t, table: scraps}, {item: rock, inside: t}]", "but it rolls a table"},
        {"loot: [{table: scraps, quantity: 51}]", "loot: makes 5100 things"},
        {"spawns: [{creature: rats}]", "unknown creature 'rats'; did you mean 'rat'?"},
        {"spawns: [{creature: rat, max_alive: 501}]", "max_alive: must be from 1 to 500"},
        {"spawns: [{creature: rat, at_once: 0}]", "at_once: must be from 1 to 500"},
        {"spawns: [&s {creature: rat, max_alive: 251}, *s]", "spawns: make 502 creatures"},
        {"spawns: [{creature: guard, carries: [{item: axe, equipped: true}]}]", "already in"},
        {"spawns: [{creature: rat, max_alive: 2, schedule: [{from: '8:00', room: a}]}]",
         "must be 1 for a group with a schedule"},
        {"spawns: [{creature: stray, schedule: [{from: '8:00', room: a}]}]", "'stray' wanders"},
        {"spawns: [{creature: rat, schedule: [{from: '25:00', room: a}]}]", "not a time of day"},
        {"spawns: [{creature: rat, schedule: [{from: '8:00', room: hal}]}]", "unknown room"},
        {"spawns: [{creature: rat, schedule: [{from: '0:00', room: a}, {from: '24:00', room: a}]}]",
         "the schedule has 24:00 twice"},
        {"encounters: {cooldown: 1m}", "need a 'table', as zone 'default' has none"},
        {"encounters: {table: scraps}", "unknown encounter table 'scraps'"},
        {"exits: [{direction: up, to: hall, door: {key: rok}}]", "did you mean 'rock'?"},
    };
    loading_refuse_each(known, "rooms: [{id: a, @}]", mistakes, G_N_ELEMENTS(mistakes));
    accept_with_known("creatures: [{id: wolf, aggressive: true}]\n"
                      "rooms: [{id: a, flags: safe, spawns: [{creature: wolf, cooldown: 0s}]}]");
}

Test(world_checks, the_sides_of_a_door_agree_on_how_it_starts)
{
    loading_refuse("rooms:\n"
                   "- {id: a, exits: [{direction: up, to: b, door: {starts: locked}}]}\n"
                   "- {id: b, exits: [{direction: down, to: a, door: {starts: open}}]}",
                   ":2: starts: the door's other side, at w.yaml:3, starts otherwise");
}

Test(world_checks, a_channel_needs_a_name_of_its_own_that_can_be_typed)
{
    static const mistake_t mistakes[] = {
        {"{name: Big News}", "name: a channel's is one word in lower case"},
        {"{name: '7'}", "starts with a letter"},
        {"{name: news}, {name: news}", "duplicate channel 'news'"},
    };
    loading_refuse_each(known, "world: {channels: [@]}", mistakes, G_N_ELEMENTS(mistakes));
}
