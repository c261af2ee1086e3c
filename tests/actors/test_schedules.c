#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    SLOW = 60,   /* An hour of the world takes a minute, */
    FAST = 3600, /* or a second. Either way the stage starts at midnight. */
};

static const char VILLAGE[] =
    "world: {start: green, seed: 9}\n"
    "rules: {clock: {speed: %u}, players: {hp: 10000, money: 10}, shops: {hours: always},\n"
    "        combat: {disengage_chance: 100}}\n"
    "zones: [{id: low, shard: 0}, {id: high, shard: 1}]\n"
    "items: [{id: loaf, value: 1}]\n"
    "creatures:\n"
    "- {id: baker, name: the baker, hp: %u, dodge: 0, damage: 1, flee_at: 0, protected: false,\n"
    "   shop: {sells: loaf}}\n"
    "rooms:\n"
    "- id: green\n"
    "  zone: low\n"
    "  exits: [{direction: north, to: bakery}, {direction: east, to: inn},\n"
    "          {direction: south, to: mill}, {direction: west, to: cottage}]\n"
    "- {id: bakery, zone: low, exits: [{direction: south, to: green}]}\n"
    "- {id: inn, zone: high, exits: [{direction: west, to: green}]}\n"
    "- {id: mill, zone: high, exits: [{direction: north, to: green}]}\n"
    "- id: cottage\n"
    "  zone: high\n"
    "  exits: [{direction: east, to: green}]\n"
    "  spawns:\n"
    "  - creature: baker\n"
    "    cooldown: 100s\n"
    "    schedule: [{from: '02:00', room: inn}, {from: '04:00', room: mill},\n"
    "               {from: '06:00', room: bakery}]\n";

static stage_t *stage;
static puppet_t *ada;
static int64_t midnight_ms;
static unsigned summonses;

static void tear_down(void)
{
    stage_free(stage);
}

TestSuite(schedules, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void open_village(unsigned speed, unsigned hp)
{
    g_autofree char *world = g_strdup_printf(VILLAGE, speed, hp);
    stage = stage_new(world);
    midnight_ms = stage_now_ms(stage);
    ada = puppet_create(stage, "Ada");
}

static void advance_to(int64_t since_midnight_ms)
{
    stage_advance(stage, midnight_ms + since_midnight_ms - stage_now_ms(stage));
}

static puppet_t *newcomer_goes(const char *name, const char *direction)
{
    puppet_t *player = puppet_create(stage, name);
    puppet_do(player, "%s", direction);
    return player;
}

/* In the room's own text, rather than in news of it coming or going. */
static bool shows_baker(const char *text)
{
    return g_regex_match_simple("he baker(?! leaves| arrives)", text, 0, 0);
}

static json_int_t bakers_in(const char *room)
{
    return inspect_count(stage, room, "baker");
}

static json_int_t bakers(void)
{
    return bakers_in("bakery") + bakers_in("inn") + bakers_in("mill") + bakers_in("cottage");
}

static fate_t count_summonses(const Warren__Envelope *envelope, void *context G_GNUC_UNUSED)
{
    summonses += envelope->body_case == WARREN__ENVELOPE__BODY_SUMMONS;
    return FATE_DELIVER;
}

Test(schedules, presence_is_resolved_before_the_view_of_a_player_who_enters)
{
    open_village(SLOW, 1000);
    cr_assert(shows_baker(puppet_do(ada, "north")), "%s", ada->read);
    puppet_do(ada, "south");
    advance_to(2 * MINUTE_MS);
    cr_assert_eq(bakers_in("bakery"), 1);
    cr_assert(shows_baker(puppet_do(ada, "east")), "%s", ada->read);
    cr_assert_eq(stage_now_ms(stage), midnight_ms + 2 * MINUTE_MS);
}

Test(schedules, a_player_never_finds_it_where_it_is_not_due)
{
    open_village(SLOW, 1000);
    assert_lacks(puppet_do(ada, "west"), "baker");
    cr_assert_eq(bakers_in("bakery"), 1);
    puppet_do(ada, "east");
    advance_to(2 * MINUTE_MS);
    assert_lacks(puppet_do(ada, "north"), "he baker");
    cr_assert_eq(bakers_in("inn"), 1);
}

Test(schedules, occupied_rooms_act_at_the_boundary)
{
    open_village(SLOW, 1000);
    puppet_do(ada, "north");
    puppet_t *bob = newcomer_goes("Bob", "east");
    advance_to(2 * MINUTE_MS - 1);
    assert_lacks(puppet_read(ada), "baker");
    stage_advance(stage, 1);
    assert_contains(puppet_read(ada), "The baker leaves.");
    assert_contains(puppet_read(bob), "The baker arrives.");
}

Test(schedules, occupied_rooms_follow_an_operator_who_sets_the_time)
{
    open_village(SLOW, 1000);
    puppet_do(ada, "north");
    puppet_t *bob = newcomer_goes("Bob", "south");
    json_decref(stage_admin(stage, "set time 04:30"));
    stage_advance(stage, SECOND_MS);
    assert_contains(puppet_read(bob), "The baker arrives.");
}

static fate_t garble(const Warren__Envelope *envelope, void *context)
{
    unsigned *count = context;
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_MAIL:
    case WARREN__ENVELOPE__BODY_MAIL_ACK:
    case WARREN__ENVELOPE__BODY_SUMMONS:
    case WARREN__ENVELOPE__BODY_NO_SHOW:
        return (*count)++ % 5 == 0 ? FATE_DROP : FATE_DOUBLE;
    default:
        return FATE_DELIVER;
    }
}

Test(schedules, a_fast_clock_and_a_bad_network_never_show_it_in_two_places)
{
    open_village(FAST, 1000);
    puppet_do(ada, "north");
    puppet_t *watchers[] = {ada, newcomer_goes("Bob", "east"), newcomer_goes("Cy", "south")};
    unsigned sightings[G_N_ELEMENTS(watchers)] = {0};
    unsigned count = 0;
    stage_filter(stage, garble, &count);
    for (int half_hour = 0; half_hour < 4 * 48; half_hour++) {
        int hour = half_hour / 2 % 24;
        size_t due = hour >= 2 && hour < 6 ? (size_t)hour / 2 : 0;
        advance_to(half_hour * SECOND_MS / 2);
        unsigned places = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(watchers); i++) {
            bool is_seen = shows_baker(puppet_do(watchers[i], "look"));
            places += is_seen;
            sightings[i] += is_seen && i == due;
        }
        cr_assert_leq(places, 1);
    }
    cr_assert(sightings[0] > 100 && sightings[1] > 4 && sightings[2] > 4);
    audit_report_free(stage_audit(stage));
}

Test(schedules, it_is_found_again_after_a_restart)
{
    open_village(SLOW, 1000);
    puppet_do(ada, "north");
    g_auto(GStrv) before = inspect_ids(stage, "bakery", "baker");
    puppet_do(ada, "south");
    stage_crash(stage, NULL);
    advance_to(4 * MINUTE_MS);
    cr_assert(shows_baker(puppet_do(puppet_connect(stage, "Ada"), "south")));
    g_auto(GStrv) after = inspect_ids(stage, "mill", "baker");
    cr_assert_str_eq(after[0], before[0]);
    cr_assert_eq(bakers(), 1);
}

Test(schedules, it_stays_put_while_no_player_is_about)
{
    open_village(FAST, 1000);
    puppet_do(ada, "north");
    puppet_do(ada, "quit");
    advance_to(MINUTE_MS);
    g_auto(GStrv) ids = inspect_ids(stage, "bakery", "baker");
    g_autoptr(json_t) baker = inspect_entity(stage, ids[0]);
    cr_assert_eq(json_count(baker, "hops"), 1);
}

Test(schedules, a_move_waits_for_the_end_of_a_fight)
{
    open_village(SLOW, 1000);
    puppet_do(ada, "north");
    puppet_do(ada, "attack baker");
    advance_to(2 * MINUTE_MS + 10 * SECOND_MS);
    cr_assert_eq(bakers_in("bakery"), 1);
    json_decref(stage_admin(stage, "teleport Ada green"));
    stage_advance(stage, SECOND_MS);
    cr_assert_eq(bakers_in("inn"), 1);
}

Test(schedules, a_move_waits_a_little_after_a_trade)
{
    open_village(SLOW, 1000);
    puppet_do(ada, "north");
    advance_to(2 * MINUTE_MS - SECOND_MS);
    puppet_do(ada, "buy loaf");
    stage_advance(stage, 4 * SECOND_MS);
    cr_assert(shows_baker(puppet_do(ada, "look")));
    stage_advance(stage, SECOND_MS);
    cr_assert_eq(bakers_in("inn"), 1);
}

Test(schedules, a_dead_one_makes_entries_neither_slow_nor_chatty_and_comes_back)
{
    open_village(SLOW, 1);
    puppet_do(ada, "north");
    puppet_do(ada, "attack baker");
    advance_to(40 * SECOND_MS);
    cr_assert_eq(bakers(), 0);

    stage_filter(stage, count_summonses, NULL);
    for (int i = 0; i < 20; i++) {
        puppet_do(ada, "south");
        puppet_do(ada, "north");
    }
    cr_assert_eq(stage_now_ms(stage), midnight_ms + 40 * SECOND_MS);
    cr_assert_leq(summonses, 3);

    puppet_do(ada, "south");
    advance_to(2 * MINUTE_MS);
    cr_assert(shows_baker(puppet_do(ada, "east")));
}

Test(schedules, a_lost_summons_delays_one_entry_briefly_and_is_repeated)
{
    open_village(SLOW, 1000);
    stage_doom(stage, WARREN__ENVELOPE__BODY_SUMMONS, FATE_DROP);
    cr_assert_not(shows_baker(puppet_do(ada, "north")));
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    cr_assert_leq(stage_now_ms(stage), midnight_ms + SECOND_MS);
    stage_filter(stage, NULL, NULL);
    stage_advance(stage, 3 * SECOND_MS);
    assert_contains(puppet_read(ada), "The baker arrives.");
}

Test(schedules, time_tells_the_day_the_time_and_the_part_of_the_day)
{
    open_village(SLOW, 1000);
    cr_assert_str_eq(puppet_do(ada, "time"), "It is 00:00 at night, on day 241 of the year.\n");
    advance_to(8 * MINUTE_MS + 15 * SECOND_MS);
    cr_assert_str_eq(puppet_do(ada, "time"),
                     "It is 08:15 in the morning, on day 241 of the year.\n");
}
