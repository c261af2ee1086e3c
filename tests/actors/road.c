#include "tests/actors/road.h"

#include "tests/support/suite.h"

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

road_t road;

void road_close(void)
{
    g_clear_pointer(&road.stage, stage_free);
    g_clear_pointer(&road.wolf, g_free);
}

void road_meet(const char *traits)
{
    g_autofree char *world = g_strdup_printf(ROAD, traits);
    road.stage = stage_new(world);
    road.ada = puppet_create(road.stage, "Ada");
    g_auto(GStrv) ids = inspect_ids(road.stage, "den", "wolf");
    road.wolf = g_strdup(ids[0]);
}

const char *road_text(const char *id, const char *key)
{
    g_autoptr(json_t) report = inspect_entity(road.stage, id);
    return g_intern_string(json_string_value(json_object_get(report, key)));
}

json_int_t road_number(const char *id, const char *key)
{
    g_autoptr(json_t) report = inspect_entity(road.stage, id);
    return json_count(report, key);
}

json_int_t road_wolves_counted(void)
{
    g_autoptr(json_t) den = inspect_room(road.stage, "den");
    json_t *group = json_array_get(json_object_get(den, "spawns"), 0);
    return json_integer_value(json_object_get(group, "alive_count"));
}

json_int_t road_wolves_about(void)
{
    return inspect_count(road.stage, "den", "wolf") + inspect_count(road.stage, "r1", "wolf") +
           inspect_count(road.stage, "r2", "wolf");
}

void road_command(const char *line)
{
    g_autoptr(json_t) reply = stage_admin(road.stage, "%s", line);
    cr_assert_str_eq(json_string_value(json_object_get(reply, "code")), "ok", "%s", line);
}

void road_insist(puppet_t *player, const char *line)
{
    puppet_do(player, "%s", line);
    for (int i = 0; player->code != WARREN__CODE__OK && i < TRIES_MAX; i++) {
        stage_advance(road.stage, SECOND_MS / 2);
        puppet_do(player, "disengage");
        puppet_do(player, "%s", line);
    }
    cr_assert_eq(player->code, WARREN__CODE__OK, "%s", player->read);
}

void road_fight_and_run(const char *traits, const char *direction)
{
    road_meet(traits);
    puppet_do(road.ada, "attack wolf");
    stage_advance(road.stage, 4 * SECOND_MS);
    road_insist(road.ada, direction);
}

void road_await_wolf(const char *room)
{
    for (int i = 0; inspect_count(road.stage, room, "wolf") == 0 && i < 2 * TRIES_MAX; i++) {
        stage_advance(road.stage, SECOND_MS / 2);
    }
    cr_assert_str_eq(road_text(road.wolf, "room"), room);
}

void road_assert_wolf_is_home(void)
{
    cr_assert_str_eq(road_text(road.wolf, "room"), "den");
    cr_assert_null(road_text(road.wolf, "leash_room"));
}
