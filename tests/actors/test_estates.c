#include "messages/address.h"
#include "tests/actors/booths.h"
#include "tests/support/inspect.h"
#include "tests/support/pit.h"
#include "tests/support/play.h"
#include "tests/support/suite.h"

#define TOWN_WITH(estates, templates)                                                 \
    "world: {start: square}\n"                                                        \
    "rules: {estates: {rooms_per_player: 3" estates "},\n"                            \
    "  players: {hp: 1000, carries: [{item: chair}]}}\n"                              \
    "objects: [{id: chair, name: a chair, surface: sit}, {id: lamp, name: a lamp}]\n" \
    "creatures: [{id: rat, name: a rat, hp: 1000}]\n"                                 \
    "rooms:\n"                                                                        \
    "- id: square\n"                                                                  \
    "  name: The Square\n"                                                            \
    "  spawns: [{creature: rat}]\n"                                                   \
    "  exits: [{direction: north, to: inn}, {direction: down, to: crypt},\n"          \
    "    {direction: east, to: cell, door: {starts: open}}]\n"                        \
    "- {id: inn, name: The Inn, exits: [{direction: south, to: square}]}\n"           \
    "- {id: crypt, exits: [{direction: up, to: square}]}\n"                           \
    "- {id: cell, flags: [safe], exits: [{direction: west, to: square}]}\n" templates

#define HUT "- {id: hut}\n"
#define ATTIC                                                                       \
    "- {id: attic, name: An Attic, description: Dusty., floor: \"000\\n000\\n\",\n" \
    "   exits: [{direction: down, to: inn}], objects: [{template: lamp, at: [2, 1]}]}\n"

static const char TOWN[] = TOWN_WITH("", "room_templates:\n" ATTIC HUT);

TestSuite(estates, .timeout = TEST_TIMEOUT_S);

static void order(stage_t *stage, const char *command)
{
    g_autoptr(json_t) reply = stage_admin(stage, "%s", command);
    cr_assert_str_eq(json_string_value(json_object_get(reply, "code")), "ok", "%s", command);
}

static json_int_t shard_of(stage_t *stage, const char *id)
{
    g_autoptr(json_t) room = inspect_room(stage, id);
    return json_count(room, "shard");
}

static size_t count_placements(const stage_t *stage)
{
    g_autoptr(arena_t) arena = arena_new();
    return directory_export(stage_directory(stage), arena)->n_placements;
}

Test(estates, a_built_room_is_furnished_visited_and_kept)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(play_ok(ada, "build"), "attic: An Attic (3 by 2)\n  hut: hut\n");
    play_refused(ada, "home", "no room yet");
    play_refused(ada, "build castle", "no such template");
    assert_contains(play_ok(ada, "build attic Crow's Nest"), "visit ada~1");
    assert_contains(play_ok(ada, "home"), "Crow's Nest\nDusty.");
    play_ok(ada, "place chair 1 1");
    audit_report_free(stage_audit(stage));

    puppet_t *bo = puppet_create(stage, "Bo");
    cr_assert_str_eq(play_ok(bo, "rooms ADA"), "Ada's rooms:\n  ada~1: Crow's Nest\n");
    static const char *const ways[] = {"visit Ada", "visit ada~1", "visit nest"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        assert_contains(play_ok(bo, ways[i]), "a chair");
        play_refused(bo, "pickup lamp", "no rights");
        assert_contains(play_ok(bo, "down"), "The Inn\n");
    }
    assert_contains(puppet_connect(stage, "Ada")->read, "Crow's Nest\n");
}

Test(estates, a_template_with_no_exit_leads_out_to_the_start)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "build attic");
    play_ok(ada, "build hut");
    assert_contains(play_ok(ada, "home 2"), "Ada's hut\n");
    assert_contains(play_ok(ada, "home"), "Ada's attic\n");
    play_ok(ada, "home 2");
    assert_contains(play_ok(ada, "out"), "The Square\n");
}

Test(estates, a_templates_objects_come_once_and_rooms_are_limited)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_t *ada = puppet_create(stage, "Ada");
    for (int i = 0; i < 3; i++) {
        play_ok(ada, "build attic");
    }
    play_refused(ada, "build hut", "as many rooms as a player may: 3");
    play_ok(ada, "home");
    play_ok(ada, "rights add bo");
    puppet_t *bo = puppet_create(stage, "Bo");
    play_ok(bo, "visit ada");
    assert_contains(play_ok(bo, "pickup lamp"), "back to Ada");
    order(stage, "reset room ada~1");
    stage_crash(stage, NULL);
    order(stage, "reset room ada~1");
    cr_assert_eq(inspect_count(stage, "ada~1", "lamp"), 0);
}

Test(estates, only_the_owner_renames_and_describes)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    play_refused(ada, "rename Mine", "only in a room you built");
    play_ok(ada, "build attic");
    play_ok(ada, "home");
    play_ok(ada, "rights add bo");
    play_ok(bo, "visit ada");
    play_refused(bo, "rename Mine", "only in a room you built");
    play_refused(bo, "describe Mine", "only in a room you built");
    g_autofree char *sprawl = g_strnfill(61, 'x');
    assert_contains(puppet_do(ada, "rename %s", sprawl), "too long");
    play_ok(ada, "rename $A {a|b} %s Café\x1b");
    play_ok(ada, "describe $W %n");
    stage_settle(stage);
    stage_crash(stage, NULL);
    bo = puppet_connect(stage, "Bo");
    assert_contains(bo->read, "$A {a|b} %s Café\n$W %n\n");
    assert_contains(play_ok(bo, "rooms CAFÉ"), "ada~1: $A {a|b} %s Café\n");
    ada = puppet_connect(stage, "Ada");
    play_ok(ada, "describe");
    assert_contains(play_ok(ada, "look"), "Dusty.");
}

Test(estates, rooms_spread_over_the_shards_and_lists_are_bounded)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_t *builder = NULL;
    json_int_t on_second_shard = 0;
    for (int i = 0; i < 18; i++) {
        g_autofree char *name = g_strdup_printf("mason%d", i);
        builder = puppet_create(stage, name);
        for (int j = 0; j < 3; j++) {
            play_ok(builder, "build hut Snug");
        }
        g_autofree char *id = estate_id_of(name, 1);
        on_second_shard += shard_of(stage, id);
    }
    cr_assert(on_second_shard >= 4 && on_second_shard <= 14);
    stage_crash(stage, NULL);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(play_ok(ada, "rooms all"), "newest first:\n  mason17~3: Snug\n");
    assert_contains(ada->read, "and 4 more");
    play_refused(ada, "visit snug", "Several rooms");
    play_ok(ada, "build hut Snug");
    play_ok(ada, "visit snug");
    assert_contains(play_ok(ada, "rights"), "Ada (owner)");
}

Test(estates, names_that_mean_nothing_leave_nothing_behind)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_create(stage, "Ada");
    g_autoptr(audit_report_t) before = stage_audit(stage);
    size_t placements = count_placements(stage);
    puppet_t *ada = puppet_connect(stage, "Ada");
    static const char *const lines[] = {"visit bo",  "visit bo~1", "visit ada~0",
                                        "visit inn", "visit ~",    "home 9"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        play_refused(ada, lines[i], "no such room");
    }
    g_autoptr(json_t) reply = stage_admin(stage, "teleport ada bo~1");
    assert_contains(json_string_value(json_object_get(reply, "message")), "no room bo~1");
    cr_assert_eq(count_placements(stage), placements);
    g_autoptr(audit_report_t) after = stage_audit(stage);
    cr_assert_eq(after->rooms, before->rooms);
}

Test(estates, going_home_is_no_escape)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "build hut");
    play_ok(ada, "down");
    play_refused(ada, "home", "Try from: The Inn");
    play_ok(ada, "up");
    play_ok(ada, "east");
    play_refused(ada, "home", "Try from: The Inn");
    play_ok(ada, "west");
    play_ok(ada, "attack rat");
    play_refused(ada, "home", "You are in a fight.");

    stage_crash(stage, TOWN_WITH(", visit_from: safe_rooms", "room_templates:\n" HUT));
    puppet_t *bo = puppet_create(stage, "Bo");
    play_ok(bo, "east");
    play_ok(bo, "close west");
    play_refused(bo, "visit ada", "shut");
    play_ok(bo, "open west");
    assert_contains(play_ok(bo, "visit ada"), "Ada's hut\n");
}

Test(estates, a_world_with_no_templates_has_none_of_it)
{
    g_autoptr(stage_t) stage = stage_new(TOWN_WITH("", ""));
    puppet_t *ada = puppet_create(stage, "Ada");
    static const char *const lines[] = {"build", "build hut", "rooms", "home", "visit ada"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        play_refused(ada, lines[i], "no rooms of their own");
    }
}

Test(estates, a_room_whose_template_is_gone_is_closed_and_gives_its_furniture_back)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "build attic");
    play_ok(ada, "home");
    play_ok(ada, "place chair 1 1");
    stage_crash(stage, TOWN_WITH("", "room_templates:\n" HUT));
    ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "The Square\n");
    play_refused(ada, "home", "closed");
    assert_contains(play_ok(ada, "rooms"), "ada~1 (closed)");
    play_ok(ada, "build hut");
    assert_contains(play_ok(ada, "home"), "Ada's hut\n");
    audit_report_free(stage_audit(stage));
    stage_crash(stage, TOWN);
    ada = puppet_connect(stage, "Ada");
    assert_contains(play_ok(ada, "home"), "Ada's attic\n");
    play_ok(ada, "reclaim");
    play_ok(ada, "place chair 1 1");
}

Test(estates, the_operator_treats_it_as_any_room)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "build attic");
    g_autoptr(json_t) rooms = stage_admin(stage, "rooms");
    g_autofree char *listed = json_dumps(rooms, 0);
    assert_contains(listed, "\"ada~1\"");
    order(stage, "teleport ada ada~1");
    play_ok(ada, "place chair 1 1");
    order(stage, "move room ada~1 0");
    order(stage, "drain 0");
    cr_assert_eq(shard_of(stage, "ada~1"), 1);
    g_autoptr(json_t) room = inspect_room(stage, "ada~1");
    cr_assert_str_eq(json_string_value(json_object_get(room, "owner")), "Ada");
    play_ok(ada, "move chair 2 0");
    play_ok(ada, "build hut");
    cr_assert_eq(shard_of(stage, "ada~2"), 1);
    audit_report_free(stage_audit(stage));
    cr_assert_str_eq(play_ok(puppet_connect(stage, "Ada"), "rooms"),
                     "Ada's rooms:\n  ada~1: Ada's attic\n  ada~2: Ada's hut\n");
}

Test(estates, messages_that_are_doubled_or_lost_build_one_room_and_make_one_visit)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_ANSWER, FATE_DROP);
    puppet_type(ada, "build hut");
    stage_advance(stage, 5000);
    stage_doom(stage, WARREN__ENVELOPE__BODY_PETITION, FATE_DOUBLE);
    assert_contains(puppet_await(ada, ada->replies + 1), "visit ada~1");
    play_ok(ada, "build hut");
    cr_assert_eq(pit_count(play_ok(ada, "rooms"), "hut"), 2);

    stage_doom(stage, WARREN__ENVELOPE__BODY_REFERRAL, FATE_HOLD);
    puppet_type(ada, "home");
    stage_advance(stage, 5000);
    stage_filter(stage, NULL, NULL);
    assert_contains(puppet_await(ada, ada->replies + 1), "Ada's hut\n");
    play_ok(ada, "out");
    stage_release(stage);
    assert_contains(play_ok(ada, "look"), "The Square\n");
}

Test(estates, a_crash_at_any_step_of_building_leaves_a_whole_room_or_none)
{
    g_autoptr(stage_t) stage = stage_new(TOWN);
    bool was_ever_in_flight = false;
    bool is_answered = false;
    for (int steps = 0; !is_answered; steps++) {
        g_autofree char *name = g_strdup_printf("mason%d", steps);
        puppet_t *mason = puppet_create(stage, name);
        stage_settle(stage);
        unsigned replies = mason->replies;
        puppet_type(mason, "build attic");
        for (int i = 0; i < steps; i++) {
            stage_step(stage);
        }
        is_answered = mason->replies > replies;
        g_autoptr(audit_report_t) audit = stage_audit(stage);
        was_ever_in_flight |= audit->in_flight > 0;

        mason = puppet_connect(stage, name);
        stage_advance(stage, 2000);
        bool is_listed = strstr(play_ok(mason, "rooms"), "no room yet") == NULL;
        cr_assert(is_listed || !is_answered);
        puppet_do(mason, "home");
        cr_assert_eq(mason->code == WARREN__CODE__OK, is_listed, "%s", mason->read);
    }
    cr_assert(was_ever_in_flight);
}

Test(estates, pads_link_two_players_rooms_across_shards_and_restarts)
{
    g_autoptr(stage_t) stage =
        stage_new("world: {start: square}\n"
                  "rules: {players: {carries: [{item: red}, {item: blue}]}}\n"
                  "objects:\n"
                  "- {id: red, name: a red pad, behavior: teleport}\n"
                  "- {id: blue, name: a blue pad, behavior: teleport}\n"
                  "rooms: [{id: square}]\n"
                  "room_templates: [{id: hut, floor: \"000\\n000\\n\"}]\n");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    play_ok(bo, "build hut");
    play_ok(bo, "home");
    play_ok(bo, "rights add ada");
    play_ok(ada, "build hut");
    order(stage, "move room ada~1 0");
    order(stage, "move room bo~1 1");
    play_ok(ada, "home");
    play_ok(ada, "pair red with blue");
    play_ok(ada, "place red 2 0 facing south");
    play_ok(ada, "visit bo");
    play_ok(ada, "place blue 2 0 facing south");
    booths_ride(ada, "blue", "ada~1");
    audit_report_free(stage_audit(stage));

    ada = puppet_connect(stage, "Ada");
    booths_ride(ada, "red", "bo~1");
    play_ok(ada, "out");
    assert_contains(play_ok(puppet_connect(stage, "Bo"), "pickup 2 0"), "for ada to reclaim");
    play_ok(ada, "reclaim");
    play_ok(ada, "home");
    play_ok(ada, "place blue 1 0 facing south");
    booths_ride(ada, "red", "ada~1");
}
