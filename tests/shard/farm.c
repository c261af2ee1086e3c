#include "tests/shard/farm.h"

#include "tests/support/suite.h"

const char FARM[] =
    "world: {start: yard, seed: 7}\n"
    "zones: [{id: farm, shard: 0, reset_every: 1h}, {id: wild, shard: 1, reset_every: never}]\n"
    "items:\n"
    "  - {id: penny, name: a penny, currency: true}\n"
    "  - {id: rake, name: a rake, weapon: {damage: 2}, durability: 30}\n"
    "  - {id: egg, name: an egg}\n"
    "  - {id: trough, name: a trough, fixed: true}\n"
    "loot_tables:\n"
    "  - {id: nest, entries: [{table: clutch}]}\n"
    "  - {id: clutch, entries: [{item: egg}]}\n"
    "  - {id: fittings, entries: [{item: trough}]}\n"
    "creatures:\n"
    "  - {id: rat, name: a rat, hp: 9, tier: 2, accuracy: 55, attack_interval: 3s,\n"
    "     aggressive: false, pursuit: {mode: none}, carries: [{item: rake, equipped: true}]}\n"
    "  - {id: fox, name: a fox, aggressive: false, pursuit: {mode: long}}\n"
    "  - {id: farmer, name: the farmer, npc: true, protected: true}\n"
    "rooms:\n"
    "  - id: yard\n"
    "    zone: farm\n"
    "    flags: [no_wander]\n"
    "    exits: [{direction: north, to: barn}, {direction: east, to: wood}]\n"
    "  - id: barn\n"
    "    zone: farm\n"
    "    exits: [{direction: south, to: yard}, {direction: up, to: wood, door: {}}]\n"
    "    loot:\n"
    "      - {id: eggs, table: nest, quantity: 2, cooldown: 5m}\n"
    "      - {id: water, table: fittings}\n"
    "    spawns:\n"
    "      - {id: rats, creature: rat, max_alive: 3, cooldown: 2m}\n"
    "      - {id: foxes, creature: fox, max_alive: 2, when: {variable: foxes, equals: loose}}\n"
    "      - {id: owner, creature: farmer}\n"
    "  - id: wood\n"
    "    zone: wild\n"
    "    exits: [{direction: west, to: yard}]\n"
    "    loot: [{id: stray, item: egg}]\n"
    "    spawns: [{id: den, creature: fox, max_alive: 2, cooldown: never}]\n";

const char *farm_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    cr_assert_not_null(text, "no text at \"%s\" in %s", key, json_dumps(object, 0));
    return text;
}

json_t *farm_ask(stage_t *stage, const char *body, const char *command)
{
    g_autoptr(json_t) reply = stage_admin(stage, "%s", command);
    cr_assert_not_null(json_object_get(reply, body), "%s: %s", command, json_dumps(reply, 0));
    return json_incref(json_object_get(reply, body));
}

void farm_expect(stage_t *stage, const char *command, const char *code, const char *message)
{
    g_autoptr(json_t) reply = stage_admin(stage, "%s", command);
    cr_assert_str_eq(farm_text(reply, "code"), code, "%s: %s", command, json_dumps(reply, 0));
    if (message != NULL) {
        assert_contains(farm_text(reply, "message"), message);
    }
}

const json_t *farm_row(const json_t *object, const char *table, const char *key, const char *value)
{
    const json_t *rows = json_object_get(object, table);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (g_strcmp0(json_string_value(json_object_get(row, key)), value) == 0) {
            return row;
        }
    }
    cr_assert_fail("no %s with %s %s in %s", table, key, value, json_dumps(object, 0));
    return NULL;
}
