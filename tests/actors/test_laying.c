#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

static const char DEN[] = "world: {start: den}\n"
                          "items: [{id: gem, name: a gem}]\n"
                          "objects:\n"
                          "- {id: bell, name: a bell, max_uses: 3, effects: [{text: Ding.}]}\n"
                          "- {id: crate, name: a crate, capacity: 3}\n"
                          "- {id: rug, name: a rug, size: [2, 2]}\n"
                          "rooms:\n"
                          "- id: den\n"
                          "  flags: [sandbox]\n"
                          "%s"
                          "  objects: [%s]\n";

static const char FLOOR[] = "  floor: \"0000\\n0000\\n0000\"\n  entry: [0, 0]\n";

#define BELL "{id: a, template: bell, at: [1, 0]}"
#define CRATE "{id: b, template: crate, at: [0, 1]}"

static stage_t *stage;
static puppet_t *ada;

static void set_up(void)
{
    g_autofree char *world = g_strdup_printf(DEN, FLOOR, BELL "," CRATE);
    stage = stage_new(world);
    ada = puppet_create(stage, "Ada");
}

static void tear_down(void)
{
    audit_report_free(stage_audit(stage));
    stage_free(stage);
}

TestSuite(laying, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static const char *restart_with(const char *floor, const char *objects)
{
    g_autofree char *world = g_strdup_printf(DEN, floor, objects);
    stage_crash(stage, world);
    ada = puppet_connect(stage, "Ada");
    return puppet_do(ada, "look");
}

/* The reply as JSON text, which is interned. */
static const char *order(const char *line)
{
    g_autoptr(json_t) reply = stage_admin(stage, "%s", line);
    g_autofree char *text = json_dumps(reply, 0);
    return g_intern_string(text);
}

Test(laying, moves_and_turns_an_object_with_its_state_and_adds_new_ones)
{
    puppet_do(ada, "use bell");
    restart_with(FLOOR, "{id: a, template: bell, at: [3, 2], facing: east}," CRATE
                        ",{id: c, template: rug, at: [1, 1]}");
    assert_contains(order("state entity a"), "\"id\": \"den#1\"");
    assert_contains(order("state entity a"), "\"x\": 3, \"y\": 2, \"z\": 0, \"facing\": \"east\"");
    assert_contains(order("state entity a"), "\"uses_left\": 2");
    assert_contains(order("objects den"), "\"count\": 3");
}

Test(laying, removes_and_replaces_objects_but_not_what_they_hold)
{
    order("give ada gem");
    puppet_do(ada, "put gem in crate");
    const char *room = restart_with(FLOOR, "{id: a, template: rug, at: [1, 0]}");
    assert_contains(room, "a gem");
    assert_contains(room, "a rug");
    assert_lacks(room, "a bell");
    assert_lacks(room, "a crate");
    assert_contains(restart_with(FLOOR, CRATE), "a crate");
}

Test(laying, leaves_alone_what_a_player_has_taken_or_moved)
{
    puppet_do(ada, "pickup bell");
    puppet_do(ada, "place bell 2 2");
    puppet_do(ada, "move crate 3 0");
    const char *room = restart_with(FLOOR, "{id: b, template: crate, at: [1, 1]}");
    assert_contains(room, "a bell here. (at 2,2)");
    assert_contains(room, "a crate here. (at 3,0)");
    puppet_do(ada, "pickup bell");
    assert_lacks(restart_with(FLOOR, BELL), "a bell");
}

Test(laying, follows_a_room_that_loses_its_floor_and_gets_it_back)
{
    assert_contains(restart_with("", "{id: a, template: bell}"), "a bell here.\n");
    assert_contains(puppet_do(ada, "use bell"), "Ding.");
    assert_contains(restart_with(FLOOR, BELL), "a bell here. (at 1,0");
}

Test(laying, lets_the_operator_place_find_and_remove)
{
    assert_contains(order("place object den rug 2 1 east"), "\"id\": \"den#3\"");
    assert_contains(order("objects den 3 2"), "\"template\": \"rug\"");
    assert_contains(order("objects den 3 0"), "\"count\": 0");
    assert_contains(order("objects den 2000000000 -5"), "\"count\": 0");
    assert_contains(order("place object den rug 3 2"), "Part of it would be off the floor.");
    assert_contains(order("place object den rug 1 1 up"), "It can face north");
    assert_contains(order("place object den bell"), "\"id\": \"den#4\"");
    order("remove object den#3");
    order("remove object b");
    assert_contains(order("remove object b"), "no longer in its room");
    assert_contains(order("remove object nonesuch"), "No object has that id.");
    assert_lacks(restart_with(FLOOR, BELL "," CRATE), "a crate");
    assert_contains(order("objects den"), "\"count\": 2");
}

static fate_t double_orders_to_rooms(const Warren__Envelope *envelope, void *context G_GNUC_UNUSED)
{
    bool is_order = envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST &&
                    g_str_has_prefix(envelope->to, "room:");
    return is_order ? FATE_DOUBLE : FATE_DELIVER;
}

Test(laying, obeys_a_repeated_order_once)
{
    stage_filter(stage, double_orders_to_rooms, NULL);
    order("place object den rug 2 1");
    cr_assert_eq(inspect_count(stage, "den", "rug"), 1);
    assert_contains(order("remove object den#3"), "\"code\": \"ok\"");
    cr_assert_eq(inspect_count(stage, "den", "rug"), 0);
}
