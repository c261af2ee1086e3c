#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
};

/* `%s` completes the cat, and `%u` is how many there are. */
static const char TOWN[] =
    "world: {start: square, seed: 5}\n"
    "rules: {players: {hp: 10000}}\n"
    "zones: [{id: town, shard: 0}, {id: wild, shard: 1}]\n"
    "creatures: [{id: cat, name: a cat, hp: 10000, damage: 1, flee_at: 0, %s}]\n"
    "rooms:\n"
    "- id: square\n"
    "  zone: town\n"
    "  spawns: [{creature: cat, max_alive: %u, at_once: %u}]\n"
    "  exits: [{direction: east, to: lane}, {direction: north, to: temple},\n"
    "          {direction: south, to: field}, {direction: west, to: vault, door: {}},\n"
    "          {direction: up, description: Sky.}]\n"
    "- {id: lane, zone: town, exits: [{direction: west, to: square}, {direction: east, to: end}]}\n"
    "- {id: end, zone: town, exits: [{direction: west, to: lane}]}\n"
    "- {id: temple, zone: town, flags: [no_wander], exits: [{direction: south, to: square}]}\n"
    "- {id: vault, zone: town, exits: [{direction: east, to: square}]}\n"
    "- {id: field, zone: wild, exits: [{direction: north, to: square}]}\n";

static stage_t *stage;
static puppet_t *ada;
static GHashTable *posted_to; /* The addresses of the rooms that have had mail. */

static void tear_down(void)
{
    stage_free(stage);
    g_hash_table_unref(posted_to);
}

TestSuite(wandering, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static fate_t note_mail(const Warren__Envelope *envelope, void *context G_GNUC_UNUSED)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_MAIL) {
        g_hash_table_add(posted_to, g_strdup(envelope->to));
    }
    return FATE_DELIVER;
}

static void open_town(const char *traits, unsigned cats)
{
    g_autofree char *world = g_strdup_printf(TOWN, traits, cats, cats);
    posted_to = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    stage = stage_new(world);
    ada = puppet_create(stage, "Ada");
}

static void watch_for(int64_t ms)
{
    stage_filter(stage, note_mail, NULL);
    stage_advance(stage, ms);
}

static bool was_visited(const char *address)
{
    return g_hash_table_contains(posted_to, address);
}

static void station_bob_in_lane(void)
{
    puppet_do(puppet_create(stage, "Bob"), "east");
}

Test(wandering, it_keeps_to_its_zone_and_out_of_no_wander_rooms_and_closed_doors)
{
    open_town("wander: {every: 2s}", 8);
    station_bob_in_lane();
    watch_for(MINUTE_MS);
    assert_contains(puppet_read(ada), "A cat leaves east.");
    cr_assert(was_visited("room:end"));
    cr_assert_not(was_visited("room:field"));
    cr_assert_not(was_visited("room:temple"));
    cr_assert_not(was_visited("room:vault"));
}

Test(wandering, it_keeps_within_its_radius_and_may_leave_its_zone)
{
    open_town("wander: {every: 2s, radius: 1, leaves_zone: true}", 8);
    station_bob_in_lane();
    watch_for(MINUTE_MS);
    cr_assert(was_visited("room:lane"));
    cr_assert(was_visited("room:field"));
    cr_assert_not(was_visited("room:end"));
}

Test(wandering, a_flag_set_at_run_time_keeps_it_out)
{
    open_town("wander: {every: 2s}", 1);
    json_decref(stage_admin(stage, "flag room lane no_wander on"));
    watch_for(MINUTE_MS);
    cr_assert_not(was_visited("room:lane"));
}

Test(wandering, an_aggressive_one_keeps_out_of_safe_rooms)
{
    open_town("wander: {every: 2s}, aggressive: true", 1);
    json_decref(stage_admin(stage, "flag room square safe on"));
    json_decref(stage_admin(stage, "flag room lane safe on"));
    watch_for(MINUTE_MS);
    cr_assert_not(was_visited("room:lane"));
    json_decref(stage_admin(stage, "flag room lane safe off"));
    watch_for(MINUTE_MS);
    cr_assert(was_visited("room:lane"));
}

Test(wandering, it_does_not_leave_a_fight)
{
    open_town("wander: {every: 2s}", 1);
    puppet_do(ada, "attack cat");
    watch_for(MINUTE_MS);
    cr_assert_not(was_visited("room:lane"));
}

Test(wandering, nothing_moves_in_an_empty_world)
{
    open_town("wander: {every: 2s}", 8);
    puppet_do(ada, "quit");
    watch_for(5 * MINUTE_MS);
    cr_assert_eq(g_hash_table_size(posted_to), 0);

    puppet_connect(stage, "Ada");
    stage_advance(stage, SECOND_MS - 1);
    cr_assert_eq(inspect_count(stage, "square", "cat"), 8);
}

Test(wandering, a_period_of_never_keeps_it_still)
{
    open_town("wander: {every: never}", 1);
    watch_for(MINUTE_MS);
    cr_assert_not(was_visited("room:lane"));
}

Test(wandering, creatures_do_not_move_in_step)
{
    open_town("wander: {every: 20s}", 20);
    stage_advance(stage, 20 * SECOND_MS);
    json_int_t left_behind = inspect_count(stage, "square", "cat");
    cr_assert(left_behind > 0 && left_behind < 20);
}

Test(wandering, a_room_where_a_player_stays_gets_its_wanderers_back)
{
    open_town("wander: {every: 10s}", 1);
    stage_advance(stage, 15 * SECOND_MS);
    cr_assert_eq(inspect_count(stage, "lane", "cat"), 1);
    stage_advance(stage, 16 * SECOND_MS);
    assert_contains(puppet_read(ada), "A cat arrives from the east.");
}
