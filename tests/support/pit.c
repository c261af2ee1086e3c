#include "tests/support/pit.h"

#include "tests/support/inspect.h"
#include "tests/support/suite.h"

enum {
    GLANCE_MS = 100,
    PATIENCE_MS = 300000,
};

#define PIT_WORLD                                                                                  \
    "world: {start: camp, seed: 7}\n"                                                              \
    "rules:\n"                                                                                     \
    "  players: {money: 100, %s, carries: [{item: sword}, {item: twig}, {item: bow},\n"            \
    "            {item: fang}, {item: vest}, {item: ring}]}\n"                                     \
    "  combat: {%s}\n"                                                                             \
    "zones: [{id: home, shard: 0}, {id: wild, shard: 1}]\n"                                        \
    "statuses:\n"                                                                                  \
    "  - {id: poisoned, turns: 3, hp_per_turn: -2}\n"                                              \
    "  - {id: cursed, turns: 30, hp_per_turn: -1, reapply: ignore}\n"                              \
    "  - {id: netted, turns: 30, pins: true}\n"                                                    \
    "  - {id: dazed, turns: 30, staggers: true}\n"                                                 \
    "modifiers: [{id: keen, bonus: {damage: 3}}]\n"                                                \
    "items:\n"                                                                                     \
    "  - {id: sword, name: a sword, weapon: {damage: 10}}\n"                                       \
    "  - {id: twig, name: a twig, weapon: {damage: 1}, durability: 3}\n"                           \
    "  - {id: bow, name: a bow, weapon: {damage: 4, reach: far, speed: 2}}\n"                      \
    "  - {id: fang, name: a fang, weapon: {damage: 0, speed: 10, on_hit: [{status: poisoned}]}}\n" \
    "  - id: vest\n"                                                                               \
    "    name: a vest\n"                                                                           \
    "    slot: body\n"                                                                             \
    "    durability: 20\n"                                                                         \
    "    armour: [{absorbs: 1}, {absorbs: 4, damage_type: fire}]\n"                                \
    "  - {id: ring, name: a ring, slot: finger, bonus: {haste: 100},\n"                            \
    "     modifiers: [{modifier: keen}]}\n"                                                        \
    "creatures:\n"                                                                                 \
    "  - {id: foe, name: a foe, pursuit: {mode: none}, %s}\n"                                      \
    "  - {id: pal, name: a pal, pursuit: {mode: none}, %s}\n"                                      \
    "rooms:\n"                                                                                     \
    "  - {id: camp, name: The Camp, zone: home, flags: [safe],\n"                                  \
    "     exits: [{direction: east, to: pit}]}\n"                                                  \
    "  - id: pit\n"                                                                                \
    "    name: The Pit\n"                                                                          \
    "    zone: wild\n"                                                                             \
    "    exits: [{direction: west, to: camp}]\n"                                                   \
    "    spawns: [{creature: foe, cooldown: 1h}%s]\n"

char *pit_world(pit_t pit)
{
    return g_strdup_printf(PIT_WORLD, pit.players != NULL ? pit.players : PIT_SURE_PLAYERS,
                           pit.combat != NULL ? pit.combat : "", pit.foe != NULL ? pit.foe : "",
                           pit.pal != NULL ? pit.pal : "",
                           pit.pal != NULL ? ", {creature: pal, cooldown: 1h}" : "");
}

stage_t *pit_new(pit_t pit)
{
    g_autofree char *world = pit_world(pit);
    return stage_new(world);
}

puppet_t *pit_enter(stage_t *stage, const char *name)
{
    puppet_t *player = puppet_create(stage, name);
    assert_contains(puppet_do(player, "east"), "The Pit");
    return player;
}

const char *pit_await(puppet_t *player, const char *text)
{
    for (int64_t waited_ms = 0; waited_ms < PATIENCE_MS && !strstr(player->unread->str, text);
         waited_ms += GLANCE_MS) {
        stage_advance(player->stage, GLANCE_MS);
    }
    assert_contains(player->unread->str, text);
    return puppet_read(player);
}

static json_t *inspect(stage_t *stage, const char *who)
{
    if (who[0] == '@') {
        return inspect_entity(stage, who);
    }
    g_auto(GStrv) ids = inspect_ids(stage, "pit", who);
    cr_assert_not_null(ids[0], "no %s in the pit", who);
    return inspect_entity(stage, ids[0]);
}

json_int_t pit_number(stage_t *stage, const char *who, const char *field)
{
    g_autoptr(json_t) entity = inspect(stage, who);
    return json_count(entity, field);
}

bool pit_is_at(stage_t *stage, const char *who, const char *band)
{
    g_autoptr(json_t) entity = inspect(stage, who);
    const char *actual = json_string_value(json_object_get(entity, "range_band"));
    return actual != NULL && g_ascii_strcasecmp(actual, band) == 0;
}

size_t pit_count(const char *text, const char *part)
{
    size_t count = 0;
    for (text = strstr(text, part); text != NULL; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}
