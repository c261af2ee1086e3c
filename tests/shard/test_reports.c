/* What `state room`, `state entity` and `rooms` show. */
#include "actors/room/report.h"
#include "messages/mapping.h"
#include "tests/shard/farm.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    MINUTE_MS = 60000,
    HOUR_MS = 60 * MINUTE_MS,
};

TestSuite(reports, .timeout = TEST_TIMEOUT_S);

static json_t *ask_entity(stage_t *stage, const json_t *line)
{
    g_autofree char *command = g_strdup_printf("state entity %s", farm_text(line, "id"));
    return farm_ask(stage, "entity", command);
}

Test(reports, looking_into_an_unvisited_room_shows_its_groups_and_stores_nothing)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    g_autoptr(json_t) barn = farm_ask(stage, "room", "state room barn");
    cr_assert_eq(json_array_size(json_object_get(barn, "entities")), 0);
    cr_assert_eq(json_count(barn, "resets"), 0);
    cr_assert_null(json_object_get(barn, "created_at_ms"));
    cr_assert_null(json_object_get(barn, "next_reset_at_ms"));
    const json_t *rats = farm_row(barn, "spawns", "id", "rats");
    cr_assert_eq(json_count(rats, "alive_count"), 0);
    cr_assert_eq(json_count(rats, "max_alive"), 3);
    cr_assert_null(json_object_get(farm_row(barn, "loot", "id", "eggs"), "next_roll_at_ms"));

    stage_advance(stage, MINUTE_MS);
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    cr_assert_eq(audit->rooms, 0);
    puppet_do(puppet_create(stage, "Ada"), "north");
    g_autoptr(json_t) visited = farm_ask(stage, "room", "state room barn");
    cr_assert_eq(json_count(visited, "seed"), json_count(barn, "seed"));
}

Test(reports, a_room_shows_its_timers_counts_and_doors)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    puppet_do(puppet_create(stage, "Ada"), "north");
    g_autoptr(json_t) barn = farm_ask(stage, "room", "state room barn");
    json_int_t reset_ms = json_count(barn, "last_reset_at_ms");
    cr_assert_eq(json_count(barn, "next_reset_at_ms"), reset_ms + HOUR_MS);
    cr_assert_eq(json_count(barn, "threat"), 0);

    const json_t *rats = farm_row(barn, "spawns", "id", "rats");
    const json_t *rat = farm_row(barn, "entities", "template", "rat");
    cr_assert_eq(json_count(rats, "alive_count"), 1);
    cr_assert_eq(json_count(rats, "next_spawn_at_ms"), reset_ms + 2 * MINUTE_MS);
    cr_assert(
        json_equal(json_array_get(json_object_get(rats, "alive"), 0), json_object_get(rat, "id")));
    cr_assert_str_eq(farm_text(rat, "spawn_id"), "rats");
    cr_assert_eq(json_count(rat, "hp"), 9);
    cr_assert_str_eq(farm_text(farm_row(barn, "entities", "id", "@ada"), "range_band"), "far");

    cr_assert_eq(json_count(farm_row(barn, "loot", "id", "eggs"), "next_roll_at_ms"),
                 reset_ms + 5 * MINUTE_MS);
    cr_assert_eq(json_count(farm_row(barn, "loot", "id", "water"), "next_roll_at_ms"),
                 reset_ms + HOUR_MS);
    cr_assert_eq(json_array_size(json_object_get(barn, "doors")), 1);
    cr_assert_str_eq(farm_text(farm_row(barn, "doors", "direction", "up"), "door"), "closed");
}

Test(reports, looking_does_not_bring_on_a_spawn_that_is_due)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    farm_expect(stage, "reset room barn", "ok", NULL);
    g_autoptr(json_t) before = farm_ask(stage, "room", "state room barn");
    stage_skip(stage, 3 * MINUTE_MS);
    json_decref(farm_ask(stage, "room", "state room barn"));
    g_autoptr(json_t) after = farm_ask(stage, "room", "state room barn");
    cr_assert(json_equal(before, after));
}

Test(reports, a_time_that_never_comes_is_left_out)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    farm_expect(stage, "reset room wood", "ok", NULL);
    g_autoptr(json_t) wood = farm_ask(stage, "room", "state room wood");
    const json_t *den = farm_row(wood, "spawns", "id", "den");
    cr_assert_eq(json_count(den, "last_spawn_at_ms"), json_count(wood, "last_reset_at_ms"));
    cr_assert_null(json_object_get(den, "next_spawn_at_ms"));
    cr_assert_null(json_object_get(wood, "next_reset_at_ms"));
    cr_assert_null(json_object_get(farm_row(wood, "loot", "id", "stray"), "next_roll_at_ms"));
}

Test(reports, a_creature_shows_its_figures_and_its_gear)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    g_autoptr(json_t) spawned = farm_ask(stage, "spawned", "spawn now rats");
    g_autoptr(json_t) rat = ask_entity(stage, spawned);
    cr_assert_str_eq(farm_text(rat, "range_band"), "far");
    cr_assert_str_eq(farm_text(rat, "home"), "barn");
    cr_assert_str_eq(farm_text(rat, "spawn_id"), "rats");
    cr_assert_str_eq(farm_text(rat, "attack_interval"), "3s");
    cr_assert_eq(json_count(rat, "hp_max"), 9);
    cr_assert_eq(json_count(rat, "tier"), 2);
    cr_assert_eq(json_count(rat, "accuracy"), 55);

    g_autoptr(json_t) rake = ask_entity(stage, farm_row(rat, "contents", "template", "rake"));
    cr_assert_str_eq(farm_text(rake, "slot"), "wielded");
    cr_assert_eq(json_count(rake, "durability"), 30);
    cr_assert_null(json_object_get(rake, "range_band"));
}

Test(reports, a_group_that_has_left_the_world_is_shown_while_it_has_creatures)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    farm_expect(stage, "spawn now rats", "ok", NULL);
    g_autoptr(GString) changed = g_string_new(FARM);
    g_string_replace(changed, "id: rats", "id: vermin", 1);
    stage_crash(stage, changed->str);
    g_autoptr(json_t) barn = farm_ask(stage, "room", "state room barn");
    const json_t *rats = farm_row(barn, "spawns", "id", "rats");
    cr_assert_eq(json_count(rats, "alive_count"), 1);
    cr_assert_null(json_object_get(rats, "creature"));
}

Test(reports, a_thing_in_the_mail_is_waited_for)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    puppet_t *ada = puppet_create(stage, "Ada");
    farm_expect(stage, "give ada rake", "ok", NULL);
    stage_doom(stage, WARREN__ENVELOPE__BODY_MAIL, FATE_HOLD);
    puppet_type(ada, "east");
    stage_advance(stage, 100);
    farm_expect(stage, "state entity yard#1", "unavailable", "between rooms");
    farm_expect(stage, "state entity yard#", "not_found", "No room has");

    stage_begin_admin(stage, "state entity yard#1");
    stage_advance(stage, 2000);
    stage_release(stage);
    g_autoptr(json_t) reply = stage_await_admin(stage);
    cr_assert_str_eq(farm_text(json_object_get(reply, "entity"), "room"), "wood");
}

static fate_t hold_mail(const Warren__Envelope *envelope, void *has_held)
{
    bool is_mail = envelope->body_case == WARREN__ENVELOPE__BODY_MAIL;
    *(bool *)has_held |= is_mail;
    return is_mail ? FATE_HOLD : FATE_DELIVER;
}

Test(reports, a_creature_is_found_in_the_middle_of_a_handoff)
{
    g_autoptr(GString) world = g_string_new(FARM);
    g_string_replace(world, "name: a fox,", "name: a fox, wander: {every: 5s, leaves_zone: true},",
                     1);
    g_string_replace(world, "[no_wander]", "[]", 1);
    g_autoptr(stage_t) stage = stage_new(world->str);
    puppet_do(puppet_create(stage, "Ada"), "east");
    bool has_held = false;
    stage_filter(stage, hold_mail, &has_held);
    for (int waited_ms = 0; !has_held && waited_ms < HOUR_MS; waited_ms += 1000) {
        stage_advance(stage, 1000);
    }
    cr_assert(has_held);

    stage_begin_admin(stage, "state entity wood#2");
    stage_advance(stage, 2000);
    stage_release(stage);
    g_autoptr(json_t) reply = stage_await_admin(stage);
    const json_t *fox = json_object_get(reply, "entity");
    cr_assert_str_eq(farm_text(fox, "template"), "fox");
    cr_assert_str_eq(farm_text(fox, "room"), "yard");
    cr_assert_eq(json_count(fox, "shard"), 0);
}

Test(reports, rooms_counts_foes_pursuers_and_loot_from_tables)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    g_autoptr(json_t) list = farm_ask(stage, "rooms", "rooms");
    const json_t *barn = farm_row(list, "rooms", "id", "barn");
    cr_assert_eq(json_count(barn, "foes"), 5);
    cr_assert_eq(json_count(barn, "pursuers"), 2);
    cr_assert_eq(json_count(barn, "loot"), 2);
    cr_assert_eq(json_count(farm_row(list, "rooms", "id", "yard"), "foes"), 0);
}

/* Reports a stored entity of the barn, an hour into time. The JSON has ' for its quotes. */
static json_t *report_stored(const char *record)
{
    g_autoptr(stage_t) stage = stage_new(FARM);
    const setting_t setting = {.world = stage_world(stage)};
    step_t step;
    step_init(&step, &setting);
    step.now_ms = HOUR_MS;
    g_autofree char *text = g_strdelimit(g_strdup_printf("{'entities': [%s]}", record), "'", '"');
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    g_autoptr(GError) error = NULL;
    const Warren__Rows *rows =
        mapping_from_json(step.scratch, &warren__rows__descriptor, json, &error);
    cr_assert_not_null(rows, "%s", error->message);
    room_t *room = room_load(setting.world, "barn", rows);
    const entity_t *entity = room_entity(room, rows->entities[0]->id);
    json_t *report = mapping_to_json(&report_entity(room, entity, &step)->base);
    room_free(room);
    step_destroy(&step);
    return report;
}

Test(reports, a_pursuer_shows_its_leash_its_encounter_and_its_statuses)
{
    g_autoptr(json_t) fox = report_stored(
        "{'id': 'wood#1', 'kind': 'creature', 'name': 'a fox', 'template': 'fox', 'quantity': 1,"
        " 'state': {'encounter': 'e1', 'expires_at_ms': 9223372036854775807,"
        "  'fighter': {'hp': 2, 'hp_max': 8, 'band': 'near', 'target': '@ada',"
        "   'statuses': [{'id': 'lame', 'turns_left': 2, 'next_turn_at_ms': 0}]},"
        "  'creature': {'home': 'wood', 'seed': 1, 'tier': 1, 'role': 'brute', 'accuracy': 50,"
        "   'attack_interval_ms': 2000, 'hops': 2,"
        "   'chase': {'quarry': '@ada', 'leash_room': 'wood', 'ends_at_ms': 3600500}}}}");
    cr_assert_str_eq(farm_text(fox, "encounter_id"), "e1");
    cr_assert_str_eq(farm_text(fox, "range_band"), "near");
    cr_assert_str_eq(farm_text(fox, "target"), "@ada");
    cr_assert_str_eq(farm_text(fox, "quarry"), "@ada");
    cr_assert_str_eq(farm_text(fox, "leash_room"), "wood");
    cr_assert_eq(json_count(fox, "leash_ends_at_ms"), 3600500);
    cr_assert_eq(json_count(farm_row(fox, "statuses", "id", "lame"), "turns_left"), 2);
    cr_assert_null(json_object_get(fox, "expires_at_ms"));
}

static json_t *report_claim_until(int at_ms)
{
    g_autofree char *egg = g_strdup_printf(
        "{'id': 'barn#1', 'kind': 'item', 'name': 'an egg', 'template': 'egg', 'quantity': 1,"
        " 'state': {'item': {'claimant': '@ada', 'claim_ends_at_ms': %d}}}",
        at_ms);
    return report_stored(egg);
}

Test(reports, a_claim_is_shown_while_it_lasts)
{
    g_autoptr(json_t) claimed = report_claim_until(HOUR_MS + 1);
    cr_assert_str_eq(farm_text(claimed, "claimant"), "@ada");
    cr_assert_eq(json_count(claimed, "claim_ends_at_ms"), HOUR_MS + 1);
    g_autoptr(json_t) unclaimed = report_claim_until(HOUR_MS - 1);
    cr_assert_null(json_object_get(unclaimed, "claimant"));
}

Test(reports, a_player_at_the_cap_waits_for_the_oldest_encounter_to_leave_the_window)
{
    g_autoptr(json_t) ada = report_stored(
        "{'id': '@ada', 'kind': 'player', 'name': 'Ada', 'quantity': 1,"
        " 'state': {'fighter': {'hp': 5, 'hp_max': 5},"
        "  'player': {'login': 1, 'series': 1, 'hops': 0, 'last_request': 0, 'last_code': 'ok',"
        "   'encounters_at_ms': [1, 3200000, 3300000, 3400000, 3500000, 3590000]}}}");
    cr_assert_eq(json_count(ada, "recent_encounters"), 5);
    cr_assert_eq(json_count(ada, "encounter_ready_at_ms"), 3200000 + 10 * MINUTE_MS);
}
