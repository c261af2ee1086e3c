/* The rules that a world's definitions must keep, alone and among each other.
 *
 * After an earlier problem any field may be unset, required or not. */
#pragma once

#include "content/catalogs.h"
#include "content/floor.h"
#include "content/sources.h"

struct world;

typedef struct {
    const Warren__WorldFile *content;
    const catalogs_t *catalogs;
    const sources_t *sources;
    problems_t *problems;
    GHashTable *yields; /* What checks_count_yield has worked out. */
} checker_t;

void checks_run(const checker_t *checker);

/* Where things are in a room or a room template. `floor` is NULL if it has none. This comes after
 * checks_run, and after the room's rectangles are expanded. */
void checks_run_on_layout(const checker_t *checker, const Warren__RoomDef *room,
                          const floor_t *floor);

/* The parts of checks_run. A value is reported once, so the first to run has the first word. */
void checks_run_on_values(const checker_t *checker);
void checks_run_on_rules(const checker_t *checker);
void checks_run_on_tables(const checker_t *checker);
void checks_run_on_creatures(const checker_t *checker);
void checks_run_on_estates(const checker_t *checker);
void checks_run_on_loot(const checker_t *checker, const Warren__RoomDef *room);
void checks_run_on_object(const checker_t *checker, const Warren__ItemDef *item);
void checks_run_on_use(const checker_t *checker, const Warren__ItemDef *item);
void checks_run_on_dialogues(const checker_t *checker);
void checks_run_on_placements(const checker_t *checker, const Warren__RoomDef *room);
void checks_run_on_pairs(const checker_t *checker);
void checks_run_on_room_template(const checker_t *checker, const Warren__RoomDef *room);

/* Whether the files have the value, even if it could not be read. */
bool checks_is_given(const checker_t *checker, const void *value);

/* `condition` may be NULL. */
void checks_run_on_condition(const checker_t *checker, const Warren__ConditionDef *condition);
void checks_run_on_armour(const checker_t *checker, Warren__ArmourDef *const *armour, size_t count);

/* Reports at `value`, which has the key `key`, if the item `id` cannot serve as money. */
void checks_require_money(const checker_t *checker, const char *id, const void *value,
                          const char *key);

/* The most things that one roll yields. If that is too many, it is reported and counts as 1. */
uint32_t checks_count_yield(const checker_t *checker, const Warren__LootTableDef *table);

/* What someone starts with. */
typedef struct {
    uint64_t things;
    uint32_t slots; /* A bit for each that is taken. */
} kit_total_t;

/* Checks the list `*kit`, and adds it to `total`. */
void checks_run_on_kit(const checker_t *checker, Warren__KitDef **const *kit, size_t count,
                       kit_total_t *total);

/* For an effect that is in no file. The checker needs no sources and no yields. */
void checks_run_on_values_in(const checker_t *checker, const ProtobufCMessage *message);
void checks_run_on_effect(const checker_t *checker, const Warren__EffectDef *effect);

/* A loaded world's, for such a checker. */
const catalogs_t *world_catalogs(const struct world *world);
