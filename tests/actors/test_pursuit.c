#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    TRIES_MAX = 60,
};

/* A road runs east from the den, and changes shard at each step. `%s` completes the wolf. */
static const char ROAD[] =
    "world: {start: den, seed: 3}\n"
    "rules:\n"
    "  players: {hp: 1000, accuracy: 100, carries: [{item: dart, equipped: true}]}\n"
    "  combat: {disengage_chance: 100, heal_every: 1h}\n"
    "zones: [{id: even, shard: 0}, {id: odd, shard: 1}]\n"
    "statuses: [{id: marked, turns: 1000}]\n"
    "items:\n"
    "- {id: dart, weapon: {damage: 1, reach: far, on_hit: [{status: marked}]}}\n"
    "- {id: collar}\n"
    "creatures:\n"
    "- {id: wolf, name: a wolf, damage: 1, dodge: 0, carries: [{item: collar}], %s}\n"
    "rooms:\n"
    "- id: den\n"
    "  zone: even\n"
    "  spawns: [{id: wolves, creature: wolf, cooldown: 1h}]\n"
    "  exits: [{direction: east, to: r1}, {direction: north, to: chapel},\n"
    "          {direction: south, to: ford}, {direction: down, to: pit},\n"
    "          {direction: west, to: shed, door: {starts: open}}]\n"
    "- {id: r1, zone: odd, exits: [{direction: west, to: den}, {direction: east, to: r2}]}\n"
    "- {id: r2, zone: even, exits: [{direction: west, to: r1}, {direction: east, to: r3}]}\n"
    "- {id: r3, zone: odd, exits: [{direction: west, to: r2}, {direction: east, to: r4}]}\n"
    "- {id: r4, zone: even, exits: [{direction: west, to: r3}]}\n"
    "- {id: chapel, zone: odd, flags: [safe], exits: [{direction: south, to: den}]}\n"
    "- {id: ford, zone: odd, flags: [no_pursuit], exits: [{direction: north, to: den}]}\n"
    "- {id: shed, zone: odd, exits: [{direction: east, to: den}]}\n"
    "- {id: pit, zone: odd}\n";

#define STOUT "hp: 500, flee_at: 0, "
#define SHORT STOUT "pursuit: {mode: short}"
#define LONG STOUT "pursuit: {mode: long}"

static stage_t *stage;
static puppet_t *ada;
static char *wolf;

static void tear_down(void)
{
    g_clear_pointer(&stage, stage_free);
    g_clear_pointer(&wolf, g_free);
}

TestSuite(pursuit, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void meet(const char *traits)
{
    g_autofree char *world = g_strdup_printf(ROAD, traits);
    stage = stage_new(world);
    ada = puppet_create(stage, "Ada");
    g_auto(GStrv) ids = inspect_ids(stage, "den", "wolf");
    wolf = g_strdup(ids[0]);
}

/* It is interned. NULL if the report has none. */
static const char *text_of(const char *id, const char *key)
{
    g_autoptr(json_t) report = inspect_entity(stage, id);
    return g_intern_string(json_string_value(json_object_get(report, key)));
}

static json_int_t number_of(const char *id, const char *key)
{
    g_autoptr(json_t) report = inspect_entity(stage, id);
    return json_count(report, key);
}

static json_int_t wolves_counted(void)
{
    g_autoptr(json_t) den = inspect_room(stage, "den");
    json_t *group = json_array_get(json_object_get(den, "spawns"), 0);
    return json_integer_value(json_object_get(group, "alive_count"));
}

static json_int_t wolves_about(void)
{
    return inspect_count(stage, "den", "wolf") + inspect_count(stage, "r1", "wolf") +
           inspect_count(stage, "r2", "wolf");
}

static void command(const char *line)
{
    g_autoptr(json_t) reply = stage_admin(stage, "%s", line);
    cr_assert_str_eq(json_string_value(json_object_get(reply, "code")), "ok", "%s", line);
}

static void insist(puppet_t *player, const char *line)
{
    puppet_do(player, "%s", line);
    for (int i = 0; player->code != WARREN__CODE__OK && i < TRIES_MAX; i++) {
        stage_advance(stage, SECOND_MS / 2);
        puppet_do(player, "disengage");
        puppet_do(player, "%s", line);
    }
    cr_assert_eq(player->code, WARREN__CODE__OK, "%s", player->read);
}

static void fight_and_run(const char *traits, const char *direction)
{
    meet(traits);
    puppet_do(ada, "attack wolf");
    stage_advance(stage, 4 * SECOND_MS);
    insist(ada, direction);
}

static void await_wolf_in(const char *room)
{
    for (int i = 0; inspect_count(stage, room, "wolf") == 0 && i < 2 * TRIES_MAX; i++) {
        stage_advance(stage, SECOND_MS / 2);
    }
    cr_assert_str_eq(text_of(wolf, "room"), room);
}

static void assert_wolf_rests_at_home(void)
{
    cr_assert_str_eq(text_of(wolf, "room"), "den");
    cr_assert_null(text_of(wolf, "leash_room"));
}

static void assert_wolf_stays_at_home(void)
{
    stage_advance(stage, 10 * SECOND_MS);
    assert_wolf_rests_at_home();
    cr_assert_eq(number_of(wolf, "hops"), 0);
}

Test(pursuit, a_creature_with_mode_none_stays)
{
    fight_and_run(STOUT "pursuit: {mode: none}", "east");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_creature_that_was_not_fighting_stays)
{
    meet(LONG);
    puppet_do(ada, "east");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_pursuer_follows_after_the_delay_and_attacks)
{
    fight_and_run(SHORT, "east");
    stage_advance(stage, SECOND_MS - 1);
    cr_assert_str_eq(text_of(wolf, "room"), "den");
    stage_advance(stage, 1);
    assert_contains(puppet_read(ada), "A wolf arrives from the west.");
    cr_assert_str_eq(text_of(wolf, "target"), "@ada");
    cr_assert_str_eq(text_of(wolf, "quarry"), "@ada");
    cr_assert_str_eq(text_of(wolf, "leash_room"), "den");
}

Test(pursuit, a_short_pursuit_ends_after_one_room)
{
    fight_and_run(SHORT, "east");
    await_wolf_in("r1");
    insist(ada, "east");
    stage_advance(stage, 3 * SECOND_MS);
    assert_wolf_rests_at_home();
    cr_assert_eq(number_of(wolf, "hops"), 2);
}

Test(pursuit, a_long_pursuit_follows_a_trail_as_far_as_its_radius)
{
    fight_and_run(LONG, "east");
    for (int i = 0; i < 3; i++) {
        puppet_do(ada, "east");
    }
    await_wolf_in("r3");
    stage_advance(stage, 5 * SECOND_MS);
    assert_wolf_rests_at_home();
    cr_assert_eq(number_of(wolf, "hops"), 6);
    assert_lacks(puppet_read(ada), "wolf");
}

Test(pursuit, the_leash_time_ends_a_fight_away_from_home)
{
    fight_and_run(STOUT "pursuit: {leash_time: 8s}", "east");
    stage_advance(stage, 8 * SECOND_MS - 1);
    cr_assert_str_eq(text_of(wolf, "room"), "r1");
    assert_lacks(puppet_read(ada), "gives up");
    stage_advance(stage, 1);
    assert_contains(puppet_read(ada), "A wolf gives up the chase.");
    assert_wolf_rests_at_home();
}

Test(pursuit, a_second_flight_extends_neither_the_leash_room_nor_the_time)
{
    fight_and_run(LONG, "east");
    json_int_t ends_at_ms = number_of(wolf, "leash_ends_at_ms");
    await_wolf_in("r1");
    insist(ada, "east");
    await_wolf_in("r2");
    insist(ada, "west");
    await_wolf_in("r1");
    cr_assert_str_eq(text_of(wolf, "leash_room"), "den");
    cr_assert_eq(number_of(wolf, "leash_ends_at_ms"), ends_at_ms);
    stage_advance(stage, ends_at_ms - stage_now_ms(stage));
    assert_wolf_rests_at_home();
}

Test(pursuit, a_quarry_who_comes_straight_back_is_attacked_and_the_chase_ends)
{
    fight_and_run(LONG, "east");
    puppet_do(ada, "west");
    cr_assert_str_eq(text_of(wolf, "target"), "@ada");
    assert_wolf_stays_at_home();
}

Test(pursuit, at_the_end_of_its_radius_it_turns_on_another_who_fights_it)
{
    meet(SHORT);
    puppet_t *bob = puppet_create(stage, "Bob");
    puppet_do(bob, "east");
    puppet_do(ada, "attack wolf");
    stage_advance(stage, 4 * SECOND_MS);
    insist(ada, "east");
    json_int_t ends_at_ms = number_of(wolf, "leash_ends_at_ms");
    await_wolf_in("r1");
    puppet_do(bob, "attack wolf");
    insist(ada, "east");
    stage_advance(stage, 3 * SECOND_MS);
    cr_assert_str_eq(text_of(wolf, "room"), "r1");
    cr_assert_str_eq(text_of(wolf, "quarry"), "@bob");
    stage_advance(stage, ends_at_ms - stage_now_ms(stage));
    assert_wolf_rests_at_home();
}

Test(pursuit, a_safe_room_bars_pursuit)
{
    fight_and_run(LONG, "north");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_no_pursuit_room_bars_pursuit)
{
    fight_and_run(LONG, "south");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_flag_set_at_run_time_bars_pursuit)
{
    fight_and_run(LONG, "east");
    command("flag room r1 no_pursuit on");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_closed_door_bars_pursuit)
{
    fight_and_run(LONG, "west");
    puppet_do(ada, "close east");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_teleport_ends_the_chase)
{
    fight_and_run(LONG, "east");
    command("teleport Ada r2");
    stage_advance(stage, 3 * SECOND_MS);
    assert_wolf_rests_at_home();
    cr_assert_eq(number_of(wolf, "hops"), 2);
}

Test(pursuit, the_death_of_the_quarry_ends_the_chase)
{
    fight_and_run(STOUT "accuracy: 100, attack_interval: 100ms, pursuit: {leash_time: never}",
                  "east");
    await_wolf_in("r1");
    for (int i = 0; strstr(puppet_read(ada), "kills you") == NULL; i++) {
        cr_assert_lt(i, 5 * TRIES_MAX);
        stage_advance(stage, SECOND_MS);
    }
    stage_advance(stage, 3 * SECOND_MS);
    assert_wolf_rests_at_home();
    cr_assert_null(text_of(wolf, "target"));
}

Test(pursuit, a_pursuer_crosses_shards_with_its_id_wounds_effects_and_belongings)
{
    fight_and_run(SHORT, "east");
    g_autoptr(json_t) before = inspect_entity(stage, wolf);
    stage_advance(stage, SECOND_MS);
    g_autoptr(json_t) after = inspect_entity(stage, wolf);
    cr_assert_eq(json_count(before, "shard"), 0);
    cr_assert_eq(json_count(after, "shard"), 1);
    cr_assert_lt(json_count(before, "hp"), json_count(before, "hp_max"));
    cr_assert_eq(json_count(after, "hp"), json_count(before, "hp"));
    json_t *status = json_array_get(json_object_get(after, "statuses"), 0);
    cr_assert_str_eq(json_string_value(json_object_get(status, "id")), "marked");
    cr_assert_eq(json_array_size(json_object_get(after, "contents")), 1);
    cr_assert(json_equal(json_object_get(before, "contents"), json_object_get(after, "contents")));
}

static GBytes *pack_templates(void)
{
    const Warren__WorldFile *content = world_content(stage_world(stage));
    uint8_t *bytes = g_malloc(warren__world_file__get_packed_size(content));
    return g_bytes_new_take(bytes, warren__world_file__pack(content, bytes));
}

Test(pursuit, a_creature_changes_rooms_with_no_edit_to_templates)
{
    meet(SHORT);
    g_autoptr(GBytes) before = pack_templates();
    puppet_do(ada, "attack wolf");
    stage_advance(stage, 4 * SECOND_MS);
    insist(ada, "east");
    await_wolf_in("r1");
    g_autoptr(GBytes) after = pack_templates();
    cr_assert(g_bytes_equal(before, after));
}

/* Of the envelopes between actors, loses every third and doubles the rest. */
static fate_t garble(const Warren__Envelope *envelope, void *context)
{
    unsigned *count = context;
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_MAIL:
    case WARREN__ENVELOPE__BODY_MAIL_ACK:
    case WARREN__ENVELOPE__BODY_KNOCK:
    case WARREN__ENVELOPE__BODY_KNOCK_ANSWER:
        return (*count)++ % 3 == 0 ? FATE_DROP : FATE_DOUBLE;
    default:
        return FATE_DELIVER;
    }
}

Test(pursuit, a_pursuer_killed_far_from_home_frees_its_place_once)
{
    fight_and_run("hp: 20, flee_at: 0, pursuit: {leash_time: 5m}", "east");
    puppet_do(ada, "east");
    unsigned count = 0;
    stage_filter(stage, garble, &count);
    await_wolf_in("r2");
    cr_assert_eq(wolves_counted(), 1);

    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL_ACK, FATE_DROP);
    puppet_do(ada, "attack wolf");
    stage_advance(stage, MINUTE_MS);
    cr_assert_eq(wolves_about(), 0);
    cr_assert_eq(wolves_counted(), 0);

    command("spawn now wolves");
    stage_filter(stage, garble, &count);
    stage_advance(stage, MINUTE_MS);
    cr_assert_eq(wolves_counted(), 1);
    cr_assert_eq(wolves_about(), 1);
    audit_report_free(stage_audit(stage));
}

/* False if the handoff was over in fewer steps. */
static bool crash_in_handoff(unsigned steps)
{
    fight_and_run(LONG, "east");
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK, FATE_HOLD);
    stage_advance(stage, SECOND_MS);
    stage_filter(stage, NULL, NULL);
    stage_let_go(stage);
    bool is_under_way = true;
    for (unsigned i = 0; i < steps && is_under_way; i++) {
        is_under_way = stage_step(stage);
    }
    audit_report_free(stage_audit(stage));
    stage_advance(stage, MINUTE_MS);
    assert_wolf_rests_at_home();
    cr_assert_eq(wolves_about(), 1, "after %u steps", steps);
    cr_assert_eq(wolves_counted(), 1, "after %u steps", steps);
    tear_down();
    return is_under_way;
}

Test(pursuit, a_crash_at_any_step_of_the_handoff_neither_doubles_it_nor_leaks_its_place)
{
    unsigned steps = 0;
    while (crash_in_handoff(steps)) {
        steps++;
    }
    cr_assert_gt(steps, 5);
}

Test(pursuit, a_hundred_resets_with_one_away_never_pass_the_cap)
{
    fight_and_run(LONG, "east");
    await_wolf_in("r1");
    for (int i = 0; i < 100; i++) {
        command("reset room den");
        cr_assert_eq(inspect_count(stage, "den", "wolf"), 0);
    }
    g_autoptr(json_t) den = inspect_room(stage, "den");
    cr_assert_gt(json_count(den, "resets"), 100);
    await_wolf_in("den");
    cr_assert_eq(wolves_about(), 1);
}

static fate_t note_letter_home(const Warren__Envelope *envelope, void *has_come)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_MAIL &&
        strcmp(envelope->to, "room:den") == 0) {
        *(bool *)has_come = true;
    }
    return FATE_DELIVER;
}

/* Asking after it would load its room, so this watches the mail. */
static void assert_wolf_comes_home_unwatched(void)
{
    bool has_come = false;
    stage_filter(stage, note_letter_home, &has_come);
    stage_advance(stage, MINUTE_MS);
    stage_filter(stage, NULL, NULL);
    cr_assert(has_come);
    assert_wolf_rests_at_home();
}

Test(pursuit, it_goes_home_when_its_quarry_has_left_the_game)
{
    fight_and_run(STOUT "pursuit: {leash_time: never}", "east");
    puppet_do(ada, "east");
    puppet_do(ada, "quit");
    assert_wolf_comes_home_unwatched();
}

Test(pursuit, it_goes_home_after_a_restart_with_nobody_about)
{
    fight_and_run(STOUT "pursuit: {leash_time: never}", "east");
    puppet_do(ada, "east");
    await_wolf_in("r2");
    stage_crash(stage, NULL);
    assert_wolf_comes_home_unwatched();
}

Test(pursuit, it_goes_home_after_its_room_has_moved)
{
    fight_and_run(LONG, "east");
    await_wolf_in("r1");
    command("move room r1 0");
    cr_assert_eq(number_of(wolf, "shard"), 0);
    assert_wolf_comes_home_unwatched();
}

Test(pursuit, it_goes_straight_home_where_no_exit_leads_back)
{
    fight_and_run(SHORT, "down");
    await_wolf_in("pit");
    assert_wolf_comes_home_unwatched();
}

Test(pursuit, it_goes_straight_home_in_the_end_if_the_way_is_barred)
{
    fight_and_run(STOUT "pursuit: {leash_time: 5s}", "west");
    await_wolf_in("shed");
    puppet_do(ada, "close east");
    stage_advance(stage, 10 * SECOND_MS);
    cr_assert_str_eq(text_of(wolf, "room"), "shed");
    assert_wolf_comes_home_unwatched();
}

Test(pursuit, one_whose_template_and_leash_room_have_left_the_world_is_cleaned_away)
{
    fight_and_run(LONG, "east");
    await_wolf_in("r1");
    stage_crash(stage, "rooms: [{id: r1}]");
    stage_advance(stage, MINUTE_MS);
    cr_assert_null(text_of(wolf, "leash_room"));
    stage_advance(stage, 10 * MINUTE_MS);
    cr_assert_eq(inspect_count(stage, "r1", "wolf"), 0);
    audit_report_free(stage_audit(stage));
}

Test(pursuit, a_routed_creature_flees_one_room_and_later_comes_back)
{
    meet("hp: 100, flee_at: 98");
    puppet_do(ada, "attack wolf");
    for (int i = 0; inspect_count(stage, "den", "wolf") > 0 && i < TRIES_MAX; i++) {
        stage_advance(stage, SECOND_MS);
    }
    const char *refuge = text_of(wolf, "room");
    cr_assert_str_neq(refuge, "den");
    cr_assert_str_neq(refuge, "chapel");
    stage_advance(stage, 20 * SECOND_MS);
    cr_assert_str_eq(text_of(wolf, "room"), refuge);
    assert_wolf_comes_home_unwatched();
}
