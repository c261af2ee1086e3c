#include "actors/estates/siting.h"
#include "tests/support/inspect.h"
#include "tests/support/play.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    A_WEEK_MS = 7 * 24 * 60 * 60 * 1000
};

/* Ada owns both rooms, which are on different shards. */
static const char HOUSE[] =
    "world: {start: hall}\n"
    "rules: {players: {carries: [{item: chair}, {item: table}, {item: vase}, {item: chest},\n"
    "  {item: note}, {item: pebble}, {item: tile, quantity: 20}]}}\n"
    "zones: [{id: a, shard: 0}, {id: b, shard: 1}]\n"
    "items: [{id: pebble, name: a pebble}]\n"
    "objects:\n"
    "- {id: chair, name: a chair, surface: sit}\n"
    "- {id: table, name: a table, size: [2, 1], blocks_movement: true}\n"
    "- {id: vase, name: a vase, blocks_movement: true, supports: false}\n"
    "- {id: chest, name: a chest, blocks_movement: true, capacity: 5}\n"
    "- {id: tile, name: a tile}\n"
    "- {id: tower, name: a tower, blocks_movement: true, height: 25}\n"
    "- {id: note, name: a note, on_wall: true, behavior: post_it}\n"
    "- {id: pole, name: a pole, behavior: sticky_pole}\n"
    "- {id: statue, name: a statue, blocks_movement: true}\n"
    "rooms:\n"
    "- id: hall\n"
    "  zone: a\n"
    "  owner: Ada\n"
    "  floor: \"00000\\n00000\\n00001\\n0000x\\n\"\n"
    "  objects: [{template: statue, at: [0, 3]}]\n"
    "  exits: [{direction: east, to: shed}]\n"
    "- {id: shed, zone: b, owner: Ada, exits: [{direction: west, to: hall}]}\n";

TestSuite(placing, .timeout = TEST_TIMEOUT_S);

static json_int_t height_of(stage_t *stage, const char *template)
{
    g_autoptr(json_t) room = inspect_room(stage, "hall");
    const json_t *lines = json_object_get(room, "entities");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        if (g_strcmp0(json_string_value(json_object_get(line, "template")), template) == 0) {
            return json_count(line, "z");
        }
    }
    cr_assert_fail("no %s", template);
    return 0;
}

Test(placing, furniture_goes_from_the_pack_to_a_tile_and_back)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(puppet_do(ada, "place chair at 2 1 facing east"),
                    "You place a chair at 2,1, facing east.");
    assert_lacks(puppet_do(ada, "i"), "chair");
    assert_contains(puppet_do(ada, "rotate chair"), "at 2,1, facing south");
    assert_contains(puppet_do(ada, "move 2 1 to 3 1"), "at 3,1, facing south");
    assert_contains(puppet_do(ada, "rotate 3 1 facing w"), "at 3,1, facing west");
    stage_crash(stage, NULL);
    ada = puppet_connect(stage, "Ada");
    play_refused(ada, "pickup 2 1", "No such furniture");
    assert_contains(puppet_do(ada, "pickup 3 1"), "You pick up a chair.");
    assert_contains(puppet_do(ada, "i"), "a chair");
}

Test(placing, with_no_tile_it_goes_nearby_or_is_just_set_up)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(puppet_do(ada, "place table"), "a table at 1,0");
    assert_contains(puppet_do(ada, "place note"), "a note on the wall");
    play_refused(ada, "rotate note", "no tile");
    play_ok(ada, "east");
    assert_contains(puppet_do(ada, "place chair"), "You place a chair here.");
    play_refused(ada, "move chair 1 1", "no tile");
    play_ok(ada, "pickup chair");
}

Test(placing, a_bad_site_is_refused_with_its_reason)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_refused(ada, "place chair 0 0", "entry");
    play_refused(ada, "place chair 4 3", "no floor");
    play_refused(ada, "place chair -99999999999 99999999999", "no floor");
    play_refused(ada, "place table 4 0", "off the floor");
    play_refused(ada, "place table 3 2", "not level");
    play_refused(ada, "place table 1 1 facing up", "can face");
    play_refused(ada, "place table 1 1 facing ne", "can face");
    play_refused(ada, "place pebble 1 1", "not furniture");
    play_refused(ada, "place all", "one piece");
    play_ok(ada, "place vase 2 2");
    play_refused(ada, "place table 1 2", "Nothing can stand on a vase.");
    play_ok(ada, "walk 1 1");
    stage_advance(stage, 2000);
    play_refused(ada, "place table 0 1", "Somebody is in the way.");
    play_ok(ada, "place chair 1 1");
    assert_contains(puppet_do(ada, "i"), "a table");
}

Test(placing, stacks_have_limits)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    for (int i = 0; i < SITING_TILE_PIECES_MAX; i++) {
        play_ok(ada, "place tile 1 1");
    }
    play_refused(ada, "place tile 1 1", "A tile holds at most");
    cr_assert_eq(inspect_count(stage, "hall", "tile"), SITING_TILE_PIECES_MAX);
    json_decref(stage_admin(stage, "give ada tower 2"));
    play_ok(ada, "place tower 2 2");
    play_refused(ada, "place tower 2 2", "A stack is at most");
    audit_report_free(stage_audit(stage));
}

Test(placing, what_stood_on_a_piece_settles_when_it_goes)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "place table 1 1");
    play_ok(ada, "place chest 2 1");
    play_ok(ada, "place vase 2 1");
    play_ok(ada, "rotate chest");
    cr_assert_eq(height_of(stage, "vase"), 2 * FLOOR_STEPS_PER_UNIT);
    play_refused(ada, "move table 2 1", "Take a vase off it first.");
    play_ok(ada, "rotate table");
    cr_assert_eq(height_of(stage, "chest"), 0);
    cr_assert_eq(height_of(stage, "vase"), FLOOR_STEPS_PER_UNIT);
    play_ok(ada, "pickup chest");
    stage_crash(stage, NULL);
    cr_assert_eq(height_of(stage, "vase"), 0);
}

Test(placing, get_and_junk_leave_furniture_alone)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "place chair 1 1");
    play_refused(ada, "get chair", "pickup");
    play_refused(ada, "get all", "pickup");
    play_refused(ada, "junk chair", "pickup");
    cr_assert_eq(inspect_count(stage, "hall", "chair"), 1);
    cr_assert_eq(inspect_count(stage, "hall", "statue"), 1);
}

Test(placing, only_the_owner_and_the_operator_give_rights)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    play_refused(bo, "place chair 1 1", "no rights");
    play_refused(bo, "move statue 1 1", "no rights");
    play_refused(bo, "pickup statue", "no rights");
    play_refused(ada, "rights add %s", "No player can have that name.");
    play_refused(ada, "rights remove ada", "keep theirs");
    play_ok(ada, "rights add Bo");
    play_refused(bo, "rights add Cy", "Only the room's owner");
    stage_crash(stage, NULL);
    bo = puppet_connect(stage, "Bo");
    cr_assert_str_eq(puppet_do(bo, "rights"), "Rights here:\n  Ada (owner)\n  Bo\n");
    play_ok(bo, "place chair 1 1");
    play_ok(bo, "pickup statue");
    json_decref(stage_admin(stage, "rights hall remove BO"));
    play_refused(bo, "move chair 2 2", "no rights");
    play_ok(bo, "pickup chair");
    json_decref(stage_admin(stage, "rights hall add bo"));
    play_ok(bo, "place chair 1 1");
}

Test(placing, rights_are_bounded)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    for (int i = 0; ada->code == WARREN__CODE__OK; i++) {
        cr_assert_lt(i, 1000);
        puppet_do(ada, "rights add friend%d", i);
    }
    assert_contains(ada->read, "At most 200 players");
}

Test(placing, a_sticky_pole_invites_notes_and_nothing_else)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    play_refused(bo, "place note", "no rights");
    json_decref(stage_admin(stage, "give ada pole"));
    play_ok(ada, "place pole 3 3");
    play_ok(bo, "place note");
    play_refused(bo, "place chair 1 1", "no rights");
}

Test(placing, what_is_kept_in_furniture_lasts_and_is_its_owners)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create(stage, "Bo");
    play_ok(ada, "place chest 1 1");
    play_ok(ada, "put pebble in chest");
    play_refused(bo, "get pebble from 2.chest", "Only its owner");
    play_refused(bo, "put pebble in 2.chest", "Only its owner");
    puppet_drop(ada);
    puppet_drop(bo);
    stage_advance(stage, 1000);
    stage_skip(stage, A_WEEK_MS);
    stage_advance(stage, 5000);
    play_ok(puppet_connect(stage, "Ada"), "get pebble from chest");
}

/* Bo has left a chest, with a pebble in it, in the hall. */
static puppet_t *lodge_bo(stage_t *stage, puppet_t *ada)
{
    puppet_t *bo = puppet_create(stage, "Bo");
    play_ok(ada, "junk chest");
    play_ok(ada, "rights add bo");
    play_ok(bo, "put pebble in chest");
    play_ok(bo, "place chest 1 1");
    return bo;
}

Test(placing, a_guests_piece_goes_back_to_the_guest)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = lodge_bo(stage, ada);
    assert_contains(puppet_do(ada, "pickup chest"), "You hand a chest back to Bo.");
    play_ok(bo, "place chest 1 1");
    play_ok(bo, "east");
    assert_contains(puppet_do(ada, "pickup chest"), "for bo to reclaim");
    assert_lacks(puppet_do(ada, "i"), "chest");
    cr_assert_eq(inspect_count(stage, "hall", "chest"), 0);
    play_refused(ada, "reclaim", "Nothing of yours");

    stage_skip(stage, A_WEEK_MS);
    stage_crash(stage, NULL);
    bo = puppet_connect(stage, "Bo");
    play_ok(bo, "reclaim");
    stage_settle(stage);
    play_ok(bo, "get pebble from chest");
    play_refused(bo, "reclaim", "Nothing of yours");
    audit_report_free(stage_audit(stage));
}

Test(placing, a_parcel_that_misses_its_owner_waits_again)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = lodge_bo(stage, ada);
    play_ok(bo, "east");
    play_ok(ada, "pickup chest");
    stage_settle(stage);
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_HOLD);
    play_ok(bo, "reclaim");
    play_ok(bo, "quit");
    stage_release(stage);
    cr_assert_eq(inspect_count(stage, "shed", "chest"), 0);
    bo = puppet_connect(stage, "Bo");
    assert_lacks(puppet_do(bo, "i"), "chest");
    play_ok(bo, "reclaim");
    stage_settle(stage);
    assert_contains(puppet_do(bo, "i"), "chest");
}

/* Types the line, crashes after so many steps, and audits. Returns whether it was answered. */
static bool crash_during(puppet_t *player, const char *line, int steps)
{
    unsigned replies = player->replies;
    puppet_type(player, "%s", line);
    for (int i = 0; i < steps; i++) {
        stage_step(player->stage);
    }
    bool is_answered = player->replies > replies;
    audit_report_free(stage_audit(player->stage));
    return is_answered;
}

Test(placing, a_crash_at_any_step_leaves_a_piece_carried_or_placed)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    bool is_answered = false;
    for (int steps = 0; !is_answered; steps++) {
        is_answered = crash_during(ada, "place table 1 1", steps);
        ada = puppet_connect(stage, "Ada");
        bool is_carried = strstr(puppet_do(ada, "i"), "table") != NULL;
        cr_assert(!(is_answered && is_carried));
        puppet_do(ada, "pickup 2 1");
        cr_assert_eq(ada->code == WARREN__CODE__OK, !is_carried);
    }
}

Test(placing, a_crash_at_any_step_of_putting_a_piece_out_loses_nothing)
{
    g_autoptr(stage_t) stage = stage_new(HOUSE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = lodge_bo(stage, ada);
    bool is_answered = false;
    for (int steps = 0; !is_answered; steps++) {
        play_ok(bo, "quit");
        is_answered = crash_during(puppet_connect(stage, "Ada"), "pickup chest", steps);
        bo = puppet_connect(stage, "Bo");
        stage_advance(stage, 2000);
        puppet_do(bo, "pickup chest");
        puppet_do(bo, "reclaim");
        stage_settle(stage);
        assert_contains(puppet_do(bo, "look in chest"), "a pebble");
        play_ok(bo, "place chest 1 1");
    }
}

Test(placing, what_stood_on_a_piece_settles_when_a_script_destroys_it)
{
    g_autoptr(stage_t) stage = stage_new_stopped(NULL);
    stage_write(stage, "crate.lua", "function on_use() self.destroy() end");
    stage_crash(stage,
                "objects: [{id: crate, blocks_movement: true, script: crate.lua}, {id: vase}]\n"
                "rooms:\n"
                "- id: hall\n"
                "  floor: \"00\"\n"
                "  objects: [{template: crate, at: [1, 0]}, {template: vase, at: [1, 0]}]\n");
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_eq(height_of(stage, "vase"), FLOOR_STEPS_PER_UNIT);
    puppet_do(ada, "use crate");
    cr_assert_eq(inspect_count(stage, "hall", "crate"), 0);
    cr_assert_eq(height_of(stage, "vase"), 0);
}
