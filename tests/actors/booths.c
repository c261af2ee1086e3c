#include "tests/actors/booths.h"

#include "tests/support/suite.h"

enum {
    GLANCE_MS = 100
};

#define FLOOR "  floor: \"00000\\n00000\\n00000\\n00000\", entry: [0, 0], flags: [sandbox],\n"

#define SPAWNS(room)                                               \
    "  spawns: [{id: " room "-moth, creature: moth, chance: 0},\n" \
    "    {id: " room "-wasp, creature: wasp, chance: 0},\n"        \
    "    {id: " room "-ogre, creature: ogre, chance: 0}],\n"

#define BOOTHS_WORLD                                                                           \
    "world: {start: hall}\n"                                                                   \
    "rules: {combat: {swing: 20ms},\n"                                                         \
    "  players: {hp: 20, dodge: 0, return_to: den,\n"                                          \
    "   carries: [{item: pad}, {item: pad}]}}\n"                                               \
    "zones: [{id: near, shard: 0}, {id: far, shard: 1}]\n"                                     \
    "objects:\n"                                                                               \
    "- {id: red, name: a red booth, behavior: teleport}\n"                                     \
    "- {id: blue, name: a blue booth, behavior: teleport}\n"                                   \
    "- {id: green, name: a green booth, behavior: teleport}\n"                                 \
    "- {id: pad, name: a spare pad, behavior: teleport}\n"                                     \
    "- {id: tile, name: a bright tile, behavior: teleport_tile}\n"                             \
    "- {id: crate, name: a crate, blocks_movement: true, supports: false}\n"                   \
    "- {id: belt, name: a belt, behavior: roller}\n"                                           \
    "creatures:\n"                                                                             \
    "- {id: moth, name: a moth, hp: 1000, accuracy: 0, pursuit: {mode: none}}\n"               \
    "- {id: wasp, name: a wasp, hp: 1000, damage: 1, aggressive: true, band: engaged}\n"       \
    "- {id: ogre, name: an ogre, hp: 1000, damage: 500, accuracy: 100, aggressive: true,\n"    \
    "   band: engaged, attack_interval: 20ms, initiative: 100, pursuit: {mode: none}}\n"       \
    "rooms:\n"                                                                                 \
    "- {id: hall, name: The Hall, zone: near,\n" FLOOR SPAWNS(                                 \
        "hall") "  exits: [{direction: north, to: tower}, {direction: south, to: den}],\n"     \
                "  objects: [{id: red, template: red, at: [4, 0], facing: west, pair: blue}, " \
                "%s]}\n"                                                                       \
                "- {id: tower, name: The Tower, zone: far,\n" FLOOR SPAWNS(                    \
                    "tower") "  exits: [{direction: south, to: hall}, {direction: up, to: "    \
                             "loft}],\n"                                                       \
                             "  objects: [{id: blue, template: blue, %s}, %s], %s}\n"          \
                             "- {id: den, name: The Den, zone: near,\n" FLOOR                  \
                             "  exits: [{direction: north, to: hall}]}\n"                      \
                             "- {id: loft, name: The Loft, zone: far, flags: [sandbox],\n"     \
                             "  exits: [{direction: down, to: tower}], objects: [%s]}\n"

static const char *or_else(const char *text, const char *usual)
{
    return text != NULL ? text : usual;
}

stage_t *booths_new(booths_t booths)
{
    g_autofree char *world = g_strdup_printf(
        BOOTHS_WORLD, or_else(booths.hall_objects, ""),
        or_else(booths.blue, "at: [4, 0], facing: west"), or_else(booths.tower_objects, ""),
        or_else(booths.tower, ""), or_else(booths.loft_objects, ""));
    return stage_new(world);
}

static char *field_of(stage_t *stage, const char *player_id, const char *field)
{
    g_autoptr(json_t) player = inspect_entity(stage, player_id);
    return g_ascii_strdown(or_else(json_string_value(json_object_get(player, field)), ""), -1);
}

char *booths_phase(stage_t *stage, const char *player_id)
{
    return field_of(stage, player_id, "teleport_phase");
}

void booths_await_phase(stage_t *stage, const char *player_id, const char *phase)
{
    for (int64_t waited_ms = 0; waited_ms < BOOTHS_LEASE_MS; waited_ms += GLANCE_MS) {
        g_autofree char *now = booths_phase(stage, player_id);
        if (strcmp(now, phase) == 0) {
            return;
        }
        stage_advance(stage, GLANCE_MS);
    }
    cr_assert_fail("%s never came to the phase \"%s\"", player_id, phase);
}

bool booths_is_in(stage_t *stage, const char *player_id, const char *room)
{
    g_autofree char *actual = field_of(stage, player_id, "room");
    return strcmp(actual, room) == 0;
}

void booths_send(puppet_t *player, const char *room)
{
    g_autoptr(json_t) reply = stage_admin(player->stage, "teleport %s %s", player->name, room);
    puppet_read(player);
}

const char *booths_ride(puppet_t *player, const char *pad, const char *room)
{
    g_autofree char *key = g_ascii_strdown(player->name, -1);
    g_autofree char *id = g_strconcat("@", key, NULL);
    puppet_read(player);
    puppet_type(player, "use %s", pad);
    stage_advance(player->stage, BOOTHS_TRIP_MS);
    const char *read = puppet_read(player);
    assert_contains(read, "You step out of ");
    g_autofree char *phase = booths_phase(player->stage, id);
    cr_assert_str_empty(phase);
    cr_assert(booths_is_in(player->stage, id, room), "not in %s after:\n%s", room, read);
    return read;
}

void booths_assert_free_to_walk(puppet_t *player)
{
    const char *read = puppet_do(player, "walk 1 3");
    cr_assert_eq(player->code, WARREN__CODE__OK, "%s", read);
    pit_await(player, "You reach 1,3.");
}
