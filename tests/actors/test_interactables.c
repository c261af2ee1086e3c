#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    WALK_MS = 5000,
    RESET_MS = 60000,
};

/* It has no floor, so all is within reach. */
static const char STORE[] =
    "world: {start: store, seed: 3}\n"
    "rules: {rooms: {reset_every: 1m}}\n"
    "items:\n"
    "- {id: key, name: an iron key}\n"
    "- {id: gem, name: a gem}\n"
    "- {id: box, name: a box, capacity: 3, key: key, consume_key: false, max_uses: -1}\n"
    "- {id: potion, name: a potion, stackable: true, effects: [{text: Glug.}]}\n"
    "- {id: flask, name: a flask, stackable: true, max_uses: 2, effects: [{text: Sip.}]}\n"
    "loot_tables: [{id: gems, entries: [{item: gem}]}]\n"
    "objects:\n"
    "- {id: chest, name: a chest, starts_locked: true, key: key,\n"
    "   effects: [{grant_loot: gems}, {set_int: {key: n, value: 7}}, {signal: chest.opened}]}\n"
    "- {id: safe, name: a safe, starts_locked: true, key: key, consume_key: false, max_uses: 3,\n"
    "   resets: true, effects: [{text: Click.}]}\n"
    "- {id: cupboard, name: a cupboard, capacity: 3}\n"
    "- {id: lamp, name: a lamp, behavior: toggle, starts_locked: true, key: key,\n"
    "   effects: [{grant_loot: gems}]}\n"
    "- {id: bell, name: a bell, max_uses: 2, effects: [{text: Ding.}]}\n"
    "- {id: vase, name: a vase, max_uses: -1,\n"
    "   effects: [{set_status: {target: self, status: broken}}]}\n"
    "- {id: grille, name: a grille, starts_locked: true, max_uses: -1}\n"
    "- {id: wheel, name: a wheel, max_uses: -1, effects: [{unlock: the-grille}]}\n"
    "rooms:\n"
    "- id: store\n"
    "  flags: [sandbox]\n"
    "  objects:\n"
    "  - {id: the-chest, template: chest}\n"
    "  - {id: the-safe, template: safe}\n"
    "  - {id: the-bell, template: bell}\n"
    "  - {id: the-vase, template: vase}\n"
    "  - {id: the-grille, template: grille}\n"
    "  - {id: the-wheel, template: wheel}\n";

static stage_t *stage;
static puppet_t *ada;
static GString *kinds;

static void tear_down(void)
{
    stage_free(stage);
    g_string_free(kinds, true);
}

TestSuite(interactables, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static fate_t note_kinds(const Warren__Envelope *envelope, void *context G_GNUC_UNUSED)
{
    bool is_delivery = envelope->body_case == WARREN__ENVELOPE__BODY_DELIVERY;
    for (size_t i = 0; is_delivery && i < envelope->delivery->n_events; i++) {
        const Warren__Event *event = envelope->delivery->events[i];
        if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE) {
            const char *key = event->occurrence->key;
            g_string_append_printf(kinds, "%s%s%s ", event->occurrence->kind,
                                   key != NULL ? ":" : "", key != NULL ? key : "");
        }
    }
    return FATE_DELIVER;
}

static void open_on(const char *world)
{
    kinds = g_string_new(NULL);
    stage = stage_new(world);
    ada = puppet_create(stage, "Ada");
    stage_filter(stage, note_kinds, NULL);
}

static void give(const char *what)
{
    json_decref(stage_admin(stage, "give ada %s", what));
    puppet_read(ada);
}

static const char *events_of(const char *line)
{
    g_string_truncate(kinds, 0);
    puppet_do(ada, "%s", line);
    return kinds->str;
}

static void assert_object(const char *id, const char *status, bool is_locked)
{
    g_autoptr(json_t) entity = inspect_entity(stage, id);
    cr_assert_str_eq(json_string_value(json_object_get(entity, "status")), status);
    cr_assert_eq(json_is_true(json_object_get(entity, "locked")), is_locked);
}

static void open_on_the_sampler(void)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents("tests/worlds/sampler/world.yaml", &text, NULL, NULL));
    g_autoptr(GString) world = g_string_new(text);
    cr_assert_eq(g_string_replace(world, "    script: greeter.lua\n", "", 1), 1);
    open_on(world->str);
}

Test(interactables, play_the_samplers_vault_and_keep_it_through_a_crash)
{
    open_on_the_sampler();
    puppet_do(ada, "get key");
    json_decref(stage_admin(stage, "teleport ada vault"));
    puppet_read(ada);
    cr_assert_str_eq(puppet_do(ada, "use gate"),
                     "An iron gate is out of reach. Try 'walk to gate'.\n");
    cr_assert_str_eq(puppet_do(ada, "use key on chest"),
                     "You unlock an iron chest with an iron key, which stays in the lock.\n"
                     "You use an iron chest.\nYou receive a ruby.\nAn iron chest is used up.\n");
    puppet_do(ada, "walk 3 1");
    cr_assert_neq(ada->code, WARREN__CODE__OK);
    assert_contains(puppet_do(ada, "pull lever"),
                    "You pull a rusty lever.\nAn iron gate is now open.\n");

    stage_crash(stage, NULL);
    ada = puppet_connect(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "i"), "You are carrying:\n  a ruby\n");
    assert_object("vault-chest", "consumed", false);
    assert_object("vault-gate", "opened", false);
    puppet_do(ada, "walk 3 1");
    stage_advance(stage, WALK_MS);
    assert_contains(puppet_do(ada, "look"), "You are at 3,1");
    cr_assert_str_eq(puppet_do(ada, "close gate"), "Somebody is in the way.\n");
    g_autoptr(json_t) world = stage_admin(stage, "state world");
    g_autofree char *dump = json_dumps(world, 0);
    assert_contains(dump, "\"vault_open\", \"flag\": true");
}

Test(interactables, are_out_of_reach_across_a_corner)
{
    open_on_the_sampler();
    json_decref(stage_admin(stage, "teleport ada vault"));
    puppet_do(ada, "walk 2 1");
    stage_advance(stage, WALK_MS);
    assert_contains(puppet_do(ada, "use chest"), "out of reach");
    cr_assert_eq(ada->code, WARREN__CODE__NOT_ALLOWED);
}

Test(interactables, answer_a_missing_key_with_success_an_event_and_no_change)
{
    open_on(STORE);
    cr_assert_str_eq(events_of("use chest"), "locked:key ");
    cr_assert_str_eq(ada->read, "You try a chest, but it is locked.\n");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    assert_object("the-chest", "default", true);
    assert_contains(puppet_do(ada, "look chest"), "It is locked. It has 1 use left.");
}

Test(interactables, unlock_run_effects_and_tell_in_order)
{
    open_on(STORE);
    give("key");
    cr_assert_str_eq(events_of("use chest"),
                     "updated status_changed using grant variable:n signal:chest.opened "
                     "interacted status_changed consumed ");
    cr_assert_str_eq(puppet_do(ada, "use chest"), "A chest is used up.\n");
    cr_assert_eq(ada->code, WARREN__CODE__NOT_ALLOWED);
    audit_report_free(stage_audit(stage));
}

Test(interactables, go_from_default_to_opened_to_consumed)
{
    open_on(STORE);
    cr_assert_str_eq(events_of("push bell"), "using text interacted status_changed ");
    assert_object("the-bell", "opened", false);
    puppet_do(ada, "use bell");
    assert_object("the-bell", "consumed", false);
    puppet_do(ada, "use vase");
    cr_assert_str_eq(puppet_do(ada, "use vase"), "A vase is broken.\n");
}

Test(interactables, stay_unlocked_until_a_reset_restores_those_that_ask_for_it)
{
    open_on(STORE);
    give("key");
    puppet_do(ada, "use safe");
    cr_assert_str_eq(events_of("use safe"), "using text interacted ");
    assert_object("the-safe", "unlocked", false);
    assert_contains(puppet_do(ada, "i"), "an iron key");
    puppet_do(ada, "use bell");
    stage_advance(stage, RESET_MS);
    assert_contains(puppet_do(ada, "look safe"), "It is locked. It has 3 uses left.");
    assert_object("the-bell", "opened", false);
}

Test(interactables, open_only_by_an_effect_if_they_have_no_key)
{
    open_on(STORE);
    give("key");
    cr_assert_str_eq(puppet_do(ada, "unlock grille"), "You find no keyhole in a grille.\n");
    cr_assert_str_eq(puppet_do(ada, "use key on grille"), "An iron key does not fit a grille.\n");
    puppet_do(ada, "use wheel");
    assert_object("the-grille", "default", false);
    cr_assert_str_eq(puppet_do(ada, "open grille"), "You open a grille.\n");
    cr_assert_str_eq(puppet_do(ada, "open grille"), "A grille is already open.\n");
    cr_assert_str_eq(puppet_do(ada, "close grille"), "You close a grille.\n");
}

Test(interactables, give_up_nothing_while_they_are_locked)
{
    open_on(STORE);
    give("box");
    give("key");
    give("potion");
    puppet_do(ada, "put all in box");
    cr_assert_str_eq(puppet_do(ada, "lock box"), "Take the key out of it first.\n");
    puppet_do(ada, "get key from box");
    cr_assert_str_eq(puppet_do(ada, "lock box"), "You lock a box.\n");
    cr_assert_str_eq(puppet_do(ada, "get potion from box"), "A box is locked.\n");
    cr_assert_str_eq(puppet_do(ada, "look in box"), "A box is locked.\n");
    cr_assert_str_eq(puppet_do(ada, "use potion"), "You do not see that here.\n");
    assert_lacks(puppet_do(ada, "look box"), "potion");
    assert_lacks(ada->read, "empty");
    assert_lacks(puppet_do(ada, "i"), "potion");
    cr_assert_str_eq(puppet_do(ada, "unlock box with key"), "You unlock a box with an iron key.\n");
    assert_contains(puppet_do(ada, "get potion from box"), "You get a potion");
}

Test(interactables, wear_out_a_stack_one_unit_at_a_time)
{
    open_on(STORE);
    give("potion 3");
    cr_assert_str_eq(puppet_do(ada, "use potion"),
                     "You use a potion.\nGlug.\nA potion is used up.\n");
    assert_contains(puppet_do(ada, "i"), "a potion (x2)");

    give("flask 2");
    unsigned sips = 0;
    while (strstr(puppet_do(ada, "use flask"), "Sip.") != NULL) {
        cr_assert_leq(++sips, 4);
        puppet_do(ada, "drop all flasks");
        puppet_do(ada, "get all flasks");
    }
    cr_assert_eq(sips, 4);
    audit_report_free(stage_audit(stage));
}

Test(interactables, are_not_for_others_to_use_in_a_players_furniture)
{
    open_on(STORE);
    give("cupboard");
    give("potion");
    puppet_do(ada, "place cupboard");
    puppet_do(ada, "put potion in cupboard");
    puppet_t *bob = puppet_create(stage, "Bob");
    cr_assert_str_eq(puppet_do(bob, "use potion"), "A potion is another player's.\n");
    assert_contains(puppet_do(ada, "use potion"), "Glug.");
}

Test(interactables, run_both_their_effects_and_their_behavior_once_placed)
{
    open_on(STORE);
    give("lamp");
    assert_contains(puppet_do(ada, "use lamp"), "only once it is placed");
    puppet_do(ada, "place lamp");
    assert_contains(puppet_do(ada, "use lamp"), "it is locked");
    give("key");
    assert_contains(puppet_do(ada, "use lamp"), "You receive a gem.");
    g_auto(GStrv) lamps = inspect_ids(stage, "store", "lamp");
    g_autoptr(json_t) lamp = inspect_entity(stage, lamps[0]);
    cr_assert_eq(json_count(lamp, "mode"), 1);
    cr_assert_str_eq(json_string_value(json_object_get(lamp, "owner")), "@ada");
}
