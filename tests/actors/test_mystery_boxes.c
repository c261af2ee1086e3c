#include "tests/actors/counter.h"
#include "tests/support/inspect.h"
#include "tests/support/suite.h"

enum {
    BOX_MS = 3000,
    BOXES = 40,
};

static const char ATTIC[] = "world: {start: attic, seed: 7}\n"
                            "rules: {players: {carries: [{item: box, quantity: 1}]}}\n"
                            "items: [{id: pin, name: a pin}]\n"
                            "objects:\n"
                            "- {id: box, name: a box, behavior: mystery_box, prizes: prizes}\n"
                            "- {id: urn, name: an urn, behavior: mystery_box, prizes: prizes}\n"
                            "- {id: lamp, name: a lamp}\n"
                            "loot_tables: [{id: prizes, entries: [{item: lamp}]}]\n"
                            "rooms:\n"
                            "- id: attic\n"
                            "  flags: [sandbox]\n"
                            "  floor: \"000\\n000\\n000\"\n"
                            "  entry: [1, 1]\n"
                            "  objects: [{id: urn, template: urn, at: [1, 0]}]\n"
                            "  exits: [{direction: down, to: hall}]\n"
                            "- {id: hall}\n";

TestSuite(mystery_boxes, .timeout = TEST_TIMEOUT_S);

static const char *wait_out(puppet_t *player)
{
    stage_advance(player->stage, BOX_MS);
    return puppet_read(player);
}

static void assert_has_box(puppet_t *player, bool has_box)
{
    counter_works(player, "inventory", has_box ? "a box" : "a lamp\n");
    assert_lacks(player->read, has_box ? "lamp" : "box");
}

Test(mystery_boxes, become_their_prize_after_the_wait)
{
    g_autoptr(stage_t) stage = stage_new(ATTIC);
    puppet_t *ada = puppet_create(stage, "Ada");
    counter_repeat(ada, "open box");
    counter_refuses(ada, "use urn", "opening a box already");
    stage_advance(stage, BOX_MS / 2);
    assert_has_box(ada, true);
    assert_contains(wait_out(ada), "You open a box, and find a lamp.\n");
    assert_has_box(ada, false);
}

Test(mystery_boxes, that_are_placed_open_for_their_owner_and_leave_the_prize_standing)
{
    g_autoptr(stage_t) stage = stage_new(ATTIC);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    counter_works(bob, "junk box", "");
    counter_works(ada, "place box 2 1", "");
    counter_refuses(bob, "use box", "Only its owner");
    counter_works(ada, "use box", "");
    wait_out(ada);
    counter_works(ada, "look lamp", "(at 2,1)");
    cr_assert_eq(inspect_count(stage, "attic", "box"), 0);
    counter_works(ada, "pickup lamp", "");
}

Test(mystery_boxes, of_the_world_open_for_whoever_is_first)
{
    g_autoptr(stage_t) stage = stage_new(ATTIC);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    counter_works(ada, "use urn", "");
    counter_refuses(bob, "use urn", "Somebody else");
    wait_out(ada);
    counter_works(ada, "inventory", "a lamp");
    counter_refuses(bob, "use urn", "You do not see");
}

Test(mystery_boxes, stay_shut_if_cancelled_moved_or_carried_off)
{
    g_autoptr(stage_t) stage = stage_new(ATTIC);
    puppet_t *ada = puppet_create(stage, "Ada");
    counter_works(ada, "use box", "");
    counter_works(ada, "cancel", "You leave the box shut.");
    cr_assert_str_empty(wait_out(ada));
    counter_works(ada, "place box 2 1", "");
    counter_works(ada, "use box", "");
    counter_works(ada, "pickup box", "");
    assert_contains(wait_out(ada), "it has been moved");
    counter_works(ada, "drop box", "");
    counter_refuses(ada, "use box", "Pick it up first.");
    counter_works(ada, "get box", "");
    counter_works(ada, "use box", "");
    counter_works(ada, "down", "");
    wait_out(ada);
    assert_has_box(ada, true);
    counter_refuses(ada, "cancel", "no such box");
}

Test(mystery_boxes, are_a_box_or_a_prize_after_a_crash)
{
    for (int commits = 0; commits <= 1; commits++) {
        g_autoptr(stage_t) stage = stage_new(ATTIC);
        counter_crash(puppet_create(stage, "Ada"), "use box", 0, commits);
        puppet_t *ada = puppet_connect(stage, "Ada");
        wait_out(ada);
        assert_has_box(ada, true);
        counter_works(ada, "use box", "");
        counter_crash(ada, NULL, BOX_MS, commits);
        assert_has_box(puppet_connect(stage, "Ada"), !commits);
    }
}

static char *open_many(bool dithers)
{
    g_autoptr(GString) world = g_string_new(ATTIC);
    g_string_replace(world, "quantity: 1", "quantity: 40", 1);
    g_autoptr(stage_t) stage =
        counter_stage(world->str, "{item: lamp}", "{item: lamp}, {item: pin, weight: 4}");
    puppet_t *ada = puppet_create(stage, "Ada");
    GString *log = g_string_new(NULL);
    for (int i = 0; i < BOXES; i++) {
        if (dithers) {
            counter_works(ada, "use box", "");
            counter_works(ada, "cancel box", "");
        }
        counter_works(ada, "use box", "");
        g_string_append_c(log, strstr(wait_out(ada), "a lamp") != NULL ? 'L' : 'p');
    }
    return g_string_free(log, false);
}

Test(mystery_boxes, roll_by_weight_and_give_no_second_roll)
{
    g_autofree char *straight = open_many(false);
    g_autofree char *dithered = open_many(true);
    cr_assert_str_eq(straight, dithered);
    int lamps = 0;
    for (int i = 0; i < BOXES; i++) {
        lamps += straight[i] == 'L';
    }
    cr_assert(lamps > 0 && lamps < BOXES / 2, "%s", straight);
}

Test(mystery_boxes, stay_whole_if_the_prize_cannot_be_carried)
{
    g_autoptr(stage_t) stage = counter_stage(ATTIC, "{item: lamp}", "{item: lamp, min: 500}");
    puppet_t *ada = puppet_create(stage, "Ada");
    counter_works(ada, "use urn", "");
    assert_contains(wait_out(ada), "cannot carry");
    counter_works(ada, "look urn", "at 1,0");
    assert_has_box(ada, true);
    audit_report_free(stage_audit(stage));
}
