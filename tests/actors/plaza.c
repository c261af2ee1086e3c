#include "tests/actors/plaza.h"

#include "tests/support/suite.h"

enum {
    WALK_TICKS_MAX = 10000
};

#define PLAZA_WORLD                                                                             \
    "world: {start: plaza, seed: 7}\n"                                                          \
    "rules:\n"                                                                                  \
    "  players: {money: 100, accuracy: 100, dodge: 0, hp: 1000,\n"                              \
    "            carries: [{item: key}, {item: bag}]}\n"                                        \
    "  rooms: {reset_every: 1m}\n"                                                              \
    "  grid: {%s}\n"                                                                            \
    "zones: [{id: town, shard: 0}, {id: fields, shard: 1}]\n"                                   \
    "statuses: [{id: netted, turns: 30, pins: true}, {id: dazed, turns: 30, staggers: true}]\n" \
    "items:\n"                                                                                  \
    "  - {id: key, name: a key}\n"                                                              \
    "  - {id: tail, name: a tail}\n"                                                            \
    "  - {id: bag, name: a bag, capacity: 5}\n"                                                 \
    "  - {id: tub, name: a tub, capacity: 5, fixed: true}\n"                                    \
    "  - {id: nail, name: a nail, stackable: true}\n"                                           \
    "objects:\n"                                                                                \
    "  - {id: crate, name: a crate, blocks_movement: true}\n"                                   \
    "  - {id: screen, name: a screen, blocks_movement: true, blocks_sight: true, glyph: S}\n"   \
    "  - {id: table, name: a table, blocks_movement: true, size: [3, 1]}\n"                     \
    "  - {id: stage, name: a stage, blocks_movement: true, size: [3, 3]}\n"                     \
    "  - {id: slab, name: a slab, height: 1}\n"                                                 \
    "  - {id: plank, name: a plank}\n"                                                          \
    "  - {id: chair, name: a chair, surface: sit}\n"                                            \
    "  - {id: sofa, name: a sofa, surface: sit, size: [2, 1]}\n"                                \
    "  - {id: bed, name: a bed, surface: lay}\n"                                                \
    "  - {id: pillar, name: a pillar, %s}\n"                                                    \
    "loot_tables: [{id: remains, entries: [{item: tail}]}]\n"                                   \
    "creatures:\n"                                                                              \
    "  - {id: rat, name: a rat, hp: 1, dodge: 0, loot_table: remains,\n"                        \
    "     carries: [{item: nail}]}\n"                                                           \
    "  - {id: wolf, name: a wolf, hp: 9999, accuracy: 100, aggressive: true}\n"                 \
    "  - {id: spider, name: a spider, hp: 9999, accuracy: 100, on_hit: [{status: netted}]}\n"   \
    "  - {id: ram, name: a ram, hp: 9999, accuracy: 100, on_hit: [{status: dazed}]}\n"          \
    "rooms:\n"                                                                                  \
    "  - {id: lane, name: The Lane, zone: fields, exits: [{direction: south, to: plaza}]}\n"    \
    "  - id: plaza\n"                                                                           \
    "    name: The Plaza\n"                                                                     \
    "    zone: town\n"                                                                          \
    "    flags: [sandbox]\n"                                                                    \
    "    exits: [{direction: north, to: lane}]\n"                                               \
    "    objects: [%s]\n"                                                                       \
    "    loot: [%s]\n"                                                                          \
    "    spawns: [%s]\n"

static const char *or_else(const char *given, const char *usual)
{
    return given != NULL ? given : usual;
}

char *plaza_world(plaza_t plaza)
{
    GString *world = g_string_new(NULL);
    g_string_printf(world, PLAZA_WORLD, or_else(plaza.grid, ""),
                    or_else(plaza.pillar, "blocks_movement: true, height: 2"),
                    or_else(plaza.objects, ""), or_else(plaza.loot, ""), or_else(plaza.spawns, ""));
    if (plaza.floor != NULL) {
        g_string_append_printf(world, "    entry: [%s]\n    floor: |\n",
                               or_else(plaza.entry, "0, 0"));
        g_auto(GStrv) rows = g_strsplit(plaza.floor, "/", -1);
        for (char **row = rows; *row != NULL; row++) {
            g_string_append_printf(world, "      %s\n", *row);
        }
    }
    return g_string_free(world, false);
}

stage_t *plaza_new(plaza_t plaza)
{
    g_autofree char *world = plaza_world(plaza);
    return stage_new(world);
}

puppet_t *plaza_rebuild(stage_t *stage, plaza_t plaza)
{
    g_autofree char *world = plaza_world(plaza);
    stage_crash(stage, world);
    return puppet_connect(stage, "Ada");
}

unsigned plaza_walk(puppet_t *player, const char *command, const char *ending)
{
    const char *answer = puppet_do(player, "%s", command);
    cr_assert_eq(player->code, WARREN__CODE__OK, "%s: %s", command, answer);
    for (unsigned ticks = 1; ticks <= WALK_TICKS_MAX; ticks++) {
        stage_advance(player->stage, PLAZA_TICK_MS);
        const char *news = puppet_read(player);
        if (strstr(news, "You ") != NULL) {
            assert_contains(news, ending);
            return ticks;
        }
    }
    cr_assert_fail("%s never ends", command);
    return 0;
}

unsigned plaza_go(puppet_t *player, int x, int y)
{
    g_autofree char *command = g_strdup_printf("walk %d %d", x, y);
    g_autofree char *ending = g_strdup_printf("You reach %d,%d.\n", x, y);
    return plaza_walk(player, command, ending);
}

void plaza_assert_at(puppet_t *player, int x, int y)
{
    g_autofree char *line = g_strdup_printf("You are at %d,%d,", x, y);
    assert_contains(puppet_do(player, "look"), line);
}

static void note_motion(plaza_watch_t *watch, const Warren__Motion *motion)
{
    watch->motions++;
    for (size_t i = 0; i < motion->n_moves; i++) {
        const Warren__Spot *to = motion->moves[i]->to;
        watch->moves++;
        watch->last_z = to->z;
        if (watch->trail != NULL) {
            g_string_append_printf(watch->trail, " %d,%d", to->x, to->y);
        }
    }
}

static fate_t note_delivery(const Warren__Envelope *envelope, void *watch)
{
    bool is_delivery = envelope->body_case == WARREN__ENVELOPE__BODY_DELIVERY;
    for (size_t i = 0; is_delivery && i < envelope->delivery->n_events; i++) {
        if (envelope->delivery->events[i]->body_case == WARREN__EVENT__BODY_MOTION) {
            note_motion(watch, envelope->delivery->events[i]->motion);
        }
    }
    return FATE_DELIVER;
}

void plaza_watch(stage_t *stage, plaza_watch_t *watch)
{
    stage_filter(stage, note_delivery, watch);
}
