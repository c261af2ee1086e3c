#include "tests/support/inspect.h"
#include "tests/support/play.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    MANY_ROLLS = 200,
};

#define ON_ENTRY "chances: {entry: 100, movement: 0, time: 0, noise: 0}"
#define ON_NOISE "chances: {entry: 0, movement: 0, time: 0, noise: 100}"
#define NO_RESPITE "room_cooldown: 0s, player_cooldown: 0s, cap: 1000"
#define OWL "entries: [{kind: social, text: An owl hoots.}]"

/* The wood and the moor are on different shards. The rest is the rules and the table. */
#define WILDS                                                                        \
    "world: {start: inn, seed: 1}\n"                                                 \
    "rules: {players: {hp: 1000, accuracy: 100}, encounters: {%s}}\n"                \
    "encounter_tables: [{id: wilds, %s}]\n"                                          \
    "zones:\n"                                                                       \
    "- {id: west, shard: 0, encounters: {table: wilds}}\n"                           \
    "- {id: east, shard: 1, encounters: {table: wilds}}\n"                           \
    "items: [{id: ring, name: a ring}]\n"                                            \
    "loot_tables: [{id: cache, entries: [{item: ring}]}]\n"                          \
    "statuses: [{id: wet, name: soaked}]\n"                                          \
    "creatures:\n"                                                                   \
    "- {id: wolf, name: a wolf, hp: 100000, damage: 1, pursuit: {mode: none}}\n"     \
    "- {id: pedlar, name: a pedlar, protected: true}\n"                              \
    "- {id: hare, name: a hare, hp: 1, dodge: 0, damage: 0}\n"                       \
    "rooms:\n"                                                                       \
    "- {id: inn, zone: west, flags: [safe], exits: [{direction: east, to: wood}]}\n" \
    "- id: wood\n"                                                                   \
    "  zone: west\n"                                                                 \
    "  exits:\n"                                                                     \
    "  - {direction: west, to: inn}\n"                                               \
    "  - {direction: east, to: moor}\n"                                              \
    "  - {direction: north, to: glade}\n"                                            \
    "- {id: moor, zone: east, exits: [{direction: west, to: wood}]}\n"               \
    "- id: glade\n"                                                                  \
    "  zone: west\n"                                                                 \
    "  flags: [no_encounters]\n"                                                     \
    "  spawns: [{creature: hare, max_alive: 3, at_once: 3}]\n"                       \
    "  exits: [{direction: south, to: wood}]\n"

TestSuite(encounters, .timeout = TEST_TIMEOUT_S);

static stage_t *stage_of_wilds(const char *rules, const char *table)
{
    g_autofree char *world = g_strdup_printf(WILDS, rules, table);
    return stage_new(world);
}

/* All that a command brings, after its reply too. */
static const char *act(puppet_t *puppet, const char *command)
{
    puppet_type(puppet, "%s", command);
    stage_settle(puppet->stage);
    return puppet_read(puppet);
}

static puppet_t *create_in_the_wood(stage_t *stage, const char *name)
{
    puppet_t *puppet = puppet_create(stage, name);
    act(puppet, "east");
    return puppet;
}

static size_t count_hearings(puppet_t *puppet, size_t shouts, const char *text)
{
    size_t hearings = 0;
    for (size_t i = 0; i < shouts; i++) {
        hearings += strstr(act(puppet, "say Hello?"), text) != NULL;
    }
    return hearings;
}

static json_int_t threat_in(stage_t *stage, const char *room)
{
    stage_advance(stage, SECOND_MS);
    g_autoptr(json_t) state = inspect_room(stage, room);
    return json_count(state, "threat");
}

static void kill_a_hare(puppet_t *puppet)
{
    act(puppet, "attack hare");
    assert_contains(play_wait(puppet, 20 * SECOND_MS), "You kill a hare");
}

Test(encounters, come_on_entry_and_not_on_login)
{
    g_autoptr(stage_t) stage = stage_of_wilds(ON_ENTRY ", " NO_RESPITE, OWL);
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(act(ada, "east"), "wood\nExits: west, east, north\nAn owl hoots.\n");
    assert_lacks(act(ada, "say Hello?"), "owl");
    assert_lacks(act(ada, "advance"), "owl");
    assert_lacks(play_wait(ada, 2 * MINUTE_MS), "owl");
    act(ada, "quit");
    ada = puppet_connect(stage, "Ada");
    assert_lacks(ada->read, "owl");
    assert_lacks(play_wait(ada, SECOND_MS), "owl");
}

Test(encounters, come_of_movement_within_a_room)
{
    g_autoptr(stage_t) stage =
        stage_of_wilds("chances: {entry: 0, movement: 100, time: 0, noise: 0}", OWL);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_lacks(act(ada, "east"), "owl");
    assert_lacks(act(ada, "east"), "owl");
    assert_lacks(act(ada, "say Hello?"), "owl");
    assert_contains(act(ada, "advance"), "An owl hoots.");
}

Test(encounters, come_of_time_spent_once_a_period_whatever_the_crowd_and_the_restarts)
{
    g_autoptr(stage_t) stage =
        stage_of_wilds("chances: {entry: 0, movement: 0, time: 100, noise: 0}, " NO_RESPITE, OWL);
    create_in_the_wood(stage, "Bob");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    cr_assert_str_eq(play_wait(ada, MINUTE_MS - SECOND_MS), "");
    cr_assert_str_eq(play_wait(ada, SECOND_MS), "An owl hoots.\n");

    json_decref(stage_admin(stage, "move room wood 1"));
    cr_assert_str_eq(play_wait(ada, MINUTE_MS + MINUTE_MS / 2), "An owl hoots.\n");
    stage_crash(stage, NULL);
    stage_advance(stage, 10 * MINUTE_MS);
    ada = puppet_connect(stage, "Ada");
    cr_assert_str_eq(play_wait(ada, 2 * MINUTE_MS), "An owl hoots.\nAn owl hoots.\n");
}

Test(encounters, come_of_speech_and_of_attacks)
{
    g_autoptr(stage_t) stage = stage_of_wilds(
        ON_NOISE ", " NO_RESPITE, "entries: [{kind: social, creatures: [{creature: wolf}]}]");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    assert_lacks(act(ada, "emote tiptoes"), "wolf");
    assert_lacks(act(ada, "attack wolf"), "A wolf arrives.");
    cr_assert_str_eq(act(ada, "say Hello?"), "You say, \"Hello?\"\nA wolf arrives.\n");
    assert_contains(act(ada, "attack wolf"), "A wolf arrives.");
}

Test(encounters, come_as_often_as_their_chance_says)
{
    g_autoptr(stage_t) stage = stage_of_wilds("chances: {entry: 0, noise: 25}, " NO_RESPITE, OWL);
    size_t owls = count_hearings(create_in_the_wood(stage, "Ada"), MANY_ROLLS, "owl");
    cr_assert(owls > MANY_ROLLS * 15 / 100 && owls < MANY_ROLLS * 35 / 100, "%zu", owls);
}

static fate_t count_writes(const Warren__Envelope *envelope, void *writes)
{
    *(size_t *)writes += envelope->body_case == WARREN__ENVELOPE__BODY_WRITE;
    return FATE_DELIVER;
}

Test(encounters, write_nothing_for_rolls_that_yield_nothing)
{
    g_autoptr(stage_t) stage =
        stage_of_wilds("chances: {entry: 0, noise: 50}, " NO_RESPITE, "entries: [{kind: social}]");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    stage_advance(stage, MINUTE_MS);
    size_t writes = 0;
    stage_filter(stage, count_writes, &writes);
    cr_assert_eq(count_hearings(ada, 20, "You say"), 20);
    stage_advance(stage, MINUTE_MS);
    cr_assert_eq(writes, 0);
    stage_release(stage);
}

Test(encounters, tag_all_that_they_bring_with_one_id_of_their_own)
{
    g_autoptr(stage_t) stage = stage_of_wilds(
        ON_ENTRY ", " NO_RESPITE,
        "mode: roll_each, entries: [{kind: social, creatures: [{creature: pedlar, min: 2}]},"
        " {kind: exploration, loot_table: cache}, {chance: 0, creatures: [{creature: wolf}]}]");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    act(ada, "east");
    stage_crash(stage, NULL);
    act(puppet_connect(stage, "Ada"), "west");

    g_autoptr(GHashTable) sizes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *const rooms[] = {"wood", "moor"};
    for (size_t i = 0; i < G_N_ELEMENTS(rooms); i++) {
        g_autoptr(json_t) state = inspect_room(stage, rooms[i]);
        const json_t *entities = json_object_get(state, "entities");
        for (size_t j = 0; j < json_array_size(entities); j++) {
            const json_t *id = json_object_get(json_array_get(entities, j), "encounter_id");
            char *key = g_strdup(id != NULL ? json_string_value(id) : "none");
            size_t size = GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, key));
            g_hash_table_insert(sizes, key, GSIZE_TO_POINTER(size + 1));
        }
    }
    cr_assert(g_hash_table_remove(sizes, "none"));
    cr_assert_eq(g_hash_table_size(sizes), 3);
    g_autoptr(GList) all = g_hash_table_get_values(sizes);
    for (GList *link = all; link != NULL; link = link->next) {
        cr_assert_eq(GPOINTER_TO_SIZE(link->data), 3);
    }
}

Test(encounters, set_their_creatures_on_the_player_who_set_them_off)
{
    g_autoptr(stage_t) stage = stage_of_wilds(
        ON_NOISE, "entries: [{text: Howls!, creatures: [{creature: wolf, min: 2}]}]");
    puppet_t *bob = create_in_the_wood(stage, "Bob");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    assert_contains(act(ada, "say Hello?"), "Howls!\nA wolf arrives.\nA wolf attacks you!\n"
                                            "A wolf arrives.\nA wolf attacks you!\n");
    assert_contains(puppet_read(bob), "A wolf attacks Ada!");
}

Test(encounters, bring_damage_a_status_and_loot_under_a_claim)
{
    g_autoptr(stage_t) stage = stage_of_wilds(
        ON_NOISE, "entries: [{kind: environmental, text: A flood of 100%s $A!, damage: 7,"
                  " status: wet, loot_table: cache}]");
    puppet_t *bob = create_in_the_wood(stage, "Bob");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    const char *told = act(ada, "say Hello?");
    assert_contains(told,
                    "A flood of 100%s $A!\nYou spot a ring on the ground.\nYou take 7 damage");
    assert_contains(told, "You are soaked!");
    assert_contains(act(bob, "get ring"), "Another player has the claim");
    assert_contains(act(ada, "get ring"), "You get a ring.");
    g_autoptr(audit_report_t) audit = stage_audit(stage);
}

Test(encounters, may_kill_a_player_who_has_just_arrived)
{
    g_autoptr(stage_t) stage =
        stage_of_wilds(ON_ENTRY, "entries: [{kind: environmental, damage: 5000}]");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    stage_advance(stage, SECOND_MS);
    assert_contains(act(ada, "look"), "inn\nExits: east\n");
}

Test(encounters, cool_a_room_down_after_a_peaceful_one_too)
{
    g_autoptr(stage_t) stage = stage_of_wilds(ON_NOISE, OWL);
    cr_assert_eq(count_hearings(create_in_the_wood(stage, "Ada"), 2, "owl"), 1);
    stage_crash(stage, NULL);
    puppet_t *bob = create_in_the_wood(stage, "Bob");
    stage_advance(stage, 2 * MINUTE_MS - 5 * SECOND_MS);
    cr_assert_eq(count_hearings(bob, 1, "owl"), 0);
    stage_advance(stage, 5 * SECOND_MS);
    cr_assert_eq(count_hearings(bob, 1, "owl"), 1);
}

/* Makes noise after a restart, on another shard and after a new login, and meets nothing. */
static puppet_t *try_to_shake_off_the_respite(stage_t *stage)
{
    stage_crash(stage, NULL);
    puppet_t *ada = puppet_connect(stage, "Ada");
    cr_assert_eq(count_hearings(ada, 1, "owl"), 0);
    assert_contains(act(ada, "east"), "moor");
    cr_assert_eq(count_hearings(ada, 1, "owl"), 0);
    act(ada, "quit");
    ada = puppet_connect(stage, "Ada");
    cr_assert_eq(count_hearings(ada, 1, "owl"), 0);
    return ada;
}

Test(encounters, keep_a_players_cooldown_through_a_restart_a_shard_change_and_a_login)
{
    g_autoptr(stage_t) stage = stage_of_wilds(ON_NOISE ", room_cooldown: 0s", OWL);
    cr_assert_eq(count_hearings(create_in_the_wood(stage, "Bob"), 2, "owl"), 1);
    cr_assert_eq(count_hearings(create_in_the_wood(stage, "Ada"), 2, "owl"), 1);
    puppet_t *ada = try_to_shake_off_the_respite(stage);
    stage_advance(stage, MINUTE_MS);
    cr_assert_eq(count_hearings(ada, 2, "owl"), 1);
}

Test(encounters, keep_a_players_cap_through_a_restart_a_shard_change_and_a_login)
{
    g_autoptr(stage_t) stage =
        stage_of_wilds(ON_NOISE ", room_cooldown: 0s, player_cooldown: 0s", OWL);
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    cr_assert_eq(count_hearings(ada, 2, "owl"), 2);
    stage_advance(stage, 5 * MINUTE_MS);
    cr_assert_eq(count_hearings(ada, 10, "owl"), 3);
    ada = try_to_shake_off_the_respite(stage);
    stage_advance(stage, 5 * MINUTE_MS);
    cr_assert_eq(count_hearings(ada, 10, "owl"), 2);
}

Test(encounters, raise_a_zones_threat_with_each_kill_and_keep_it_through_all_changes)
{
    g_autoptr(stage_t) stage = stage_of_wilds(
        ON_NOISE ", threat_per_kill: 40, threat_fades_every: 1h",
        "entries: [{kind: social, text: Crows gather., when: {threat_at_least: 80}}]");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    act(ada, "north");
    kill_a_hare(ada);
    cr_assert_eq(threat_in(stage, "wood"), 40);
    cr_assert_eq(count_hearings(create_in_the_wood(stage, "Bob"), 1, "Crows"), 0);
    kill_a_hare(ada);
    kill_a_hare(ada);
    cr_assert_eq(threat_in(stage, "wood"), 100);
    cr_assert_eq(threat_in(stage, "moor"), 0);

    json_decref(stage_admin(stage, "move zone west 1"));
    stage_crash(stage, NULL);
    cr_assert_eq(count_hearings(puppet_connect(stage, "Bob"), 1, "Crows"), 1);
    cr_assert_eq(threat_in(stage, "wood"), 100);
}

Test(encounters, roll_a_benign_result_once_more_under_high_threat)
{
    g_autoptr(stage_t) stage =
        stage_of_wilds(ON_NOISE ", " NO_RESPITE ", threat_per_kill: 80",
                       "entries: [{kind: social, text: An owl hoots.}, {damage: 1}]");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    size_t in_peace = count_hearings(ada, MANY_ROLLS, "owl");
    act(ada, "north");
    kill_a_hare(ada);
    act(ada, "south");
    size_t under_threat = count_hearings(ada, MANY_ROLLS, "owl");
    cr_assert(in_peace > MANY_ROLLS * 40 / 100 && in_peace < MANY_ROLLS * 60 / 100);
    cr_assert(under_threat > MANY_ROLLS * 16 / 100 && under_threat < MANY_ROLLS * 34 / 100);
}

Test(encounters, take_their_creatures_away_unless_they_are_fighting)
{
    g_autoptr(stage_t) stage =
        stage_of_wilds(ON_NOISE ", creatures_last: 10s",
                       "mode: roll_each, entries: [{creatures: [{creature: wolf}]},"
                       " {kind: social, creatures: [{creature: pedlar}]}]");
    puppet_t *ada = create_in_the_wood(stage, "Ada");
    act(ada, "say Hello?");
    assert_lacks(play_wait(ada, 9 * SECOND_MS), "slips away");
    const char *told = play_wait(ada, 30 * SECOND_MS);
    assert_contains(told, "A pedlar slips away.");
    assert_lacks(told, "A wolf slips away.");
    assert_contains(act(ada, "look"), "wolf");

    json_decref(stage_admin(stage, "teleport Ada inn"));
    stage_advance(stage, 11 * SECOND_MS);
    assert_lacks(act(ada, "east"), "wolf");
    g_autoptr(audit_report_t) audit = stage_audit(stage);
}

Test(encounters, keep_out_of_rooms_flagged_in_the_world_or_at_run_time)
{
    g_autoptr(stage_t) stage = stage_of_wilds(ON_NOISE ", " NO_RESPITE, OWL);
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_eq(count_hearings(ada, 1, "owl"), 0);
    act(ada, "east");
    const char *const flags[] = {"safe", "no_encounters"};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        json_decref(stage_admin(stage, "flag room wood %s on", flags[i]));
        cr_assert_eq(count_hearings(ada, 1, "owl"), 0);
        json_decref(stage_admin(stage, "flag room wood %s off", flags[i]));
        cr_assert_eq(count_hearings(ada, 1, "owl"), 1);
    }
    act(ada, "north");
    cr_assert_eq(count_hearings(ada, 1, "owl"), 0);
}
