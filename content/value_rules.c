#include "content/value_rules.h"

#include "content/catalogs.h"
#include "content/world.h"
#include "messages/duration.h"

#include <math.h>
#include <string.h>

enum {
    PERCENT_MAX = 100,
    RATE_MAX = 100000,       /* A percentage that may pass the whole. */
    FIGURE_MAX = 1000000,    /* What gets multiplied, or added up many times. */
    AMOUNT_MAX = 1000000000, /* What does not. */
    SKILL_BONUS_MAX = 1000,
    HASTE_MIN = -90,
    TIER_MAX = 100,
    LEVELS_MAX = 1000,
    RADIUS_MAX = 1000,
    CLOCK_SPEED_MAX = 86400, /* A day each second. */
    BEAT_MIN_MS = 10,        /* What repeats any faster keeps a worker busy. */
    BEAT_MAX_MS = 3600000,
    MODES_MAX = 1000,
    ROLLER_SPEED_MAX = 20,
    RECHARGE_MIN_MS = 1000,
    RECHARGE_MAX_MS = 300000,
    DAY_MS = 86400000,
    ROOMS_PER_PLAYER_MAX = 100,
    POINTS_MAX = 1000,
    FREEZE_COUNT_MAX = 100,
    INSTRUCTIONS_MIN = 1000,
    INSTRUCTIONS_MAX = 20000000, /* A worker serves no other room while a script runs. */
    MEMORY_MIN_KIB = 64,
    MEMORY_MAX_KIB = 262144,
    HOOK_DEPTH_MAX = 32,
};

#define SPEED_MIN 0.1
#define SPEED_MAX 100
#define HEADROOM_MIN 0.25
#define YEAR_MS (365.0 * DAY_MS)

#define ANY NULL
#define IN(name) (&warren__##name##__descriptor)
#define RANGE(low, high) .kind = VALUE_NUMBER, .least = (low), .most = (high)
#define AT_LEAST(low) RANGE(low, INFINITY)
#define AROUND_ZERO(high) RANGE(-(high), high)
#define PERCENTAGE RANGE(0, PERCENT_MAX)
#define NAMES(list) .kind = VALUE_REFERENCE, .catalog = offsetof(catalogs_t, list)
#define DICE(low) .kind = VALUE_DICE, .least = (low)

/* The first row that fits counts. */
static const value_rule_t value_rules[] = {
    {IN(world_def), "start", NAMES(rooms)},
    {IN(player_rules), "return_to", NAMES(rooms)},
    {IN(exit_def), "to", NAMES(rooms)},
    {IN(schedule_block_def), "room", NAMES(rooms)},
    {ANY, "item", NAMES(items)},
    {ANY, "currency", NAMES(items)},
    {IN(condition_def), "carries", NAMES(items)},
    {IN(door_def), "key", NAMES(items)},
    {IN(shop_def), "sells", NAMES(items)},
    {ANY, "modifier", NAMES(modifiers)},
    {IN(status_chance), "status", NAMES(statuses)},
    {IN(encounter_entry_def), "status", NAMES(statuses)},
    {ANY, "creature", NAMES(creatures)},
    {IN(encounters_def), "table", NAMES(encounter_tables)},
    {ANY, "table", NAMES(loot_tables)},
    {ANY, "loot_table", NAMES(loot_tables)},
    {ANY, "dialogue", NAMES(dialogues)},
    {IN(dialogue_def__choice), "next", NAMES(dialogues)},
    {IN(item_def), "key", NAMES(items)},
    {IN(item_def), "prizes", NAMES(loot_tables)},
    {IN(placement_def), "template", NAMES(items)},
    {IN(placement_def), "pair", NAMES(placements)},
    {IN(effect_def), "grant_loot", NAMES(loot_tables)},
    {IN(effect_def), "teleport", NAMES(rooms)},
    {IN(effect_def__set_door), "room", NAMES(rooms)},

    {IN(item_def), "size", RANGE(1, OBJECT_SIDE_MAX)},
    {IN(item_def), "height", RANGE(0, OBJECT_HEIGHT_MAX)},
    {IN(item_def), "heights", RANGE(0, OBJECT_HEIGHT_MAX)},
    {IN(item_def), "modes", RANGE(1, MODES_MAX)},
    {IN(effect_def), "heal", DICE(0)},
    {IN(effect_def), "advance_clock_millis", RANGE(MS_PER_SECOND, YEAR_MS)},
    {IN(effect_def__spawn), "count", RANGE(1, ROOM_CREATURES_MAX)},
    {IN(rent_def), "price", RANGE(0, STACK_QUANTITY_MAX)},
    {IN(rent_def), "buyout", RANGE(0, STACK_QUANTITY_MAX)},
    {IN(rent_def), "term_millis", AT_LEAST(MS_PER_SECOND)},
    {ANY, "recharge_millis", RANGE(RECHARGE_MIN_MS, RECHARGE_MAX_MS)},
    {ANY, "roller_speed", RANGE(-1, ROLLER_SPEED_MAX), .hint = "-1 stops the rollers"},

    {IN(room_rules), "sleepers_kept", RANGE(0, FIGURE_MAX)},
    /* A login that is slower than this would chase its character to the dormitory and back. */
    {IN(room_rules), "sleepers_grace_millis", RANGE(MS_PER_SECOND, BEAT_MAX_MS)},
    {IN(grid_rules), "tick_millis", RANGE(BEAT_MIN_MS, BEAT_MAX_MS)},
    {IN(grid_rules), "headroom", RANGE(HEADROOM_MIN, OBJECT_HEIGHT_MAX)},
    {IN(grid_rules), "step_max", RANGE(0, OBJECT_HEIGHT_MAX)},
    {IN(grid_rules), "path_nodes_max", RANGE(1, FIGURE_MAX)},
    {IN(furniture_rules), "roller_step_millis", RANGE(0, BEAT_MAX_MS)},
    {IN(furniture_rules), "dice_millis", RANGE(0, BEAT_MAX_MS)},
    {IN(furniture_rules), "plate_millis", RANGE(0, BEAT_MAX_MS)},
    {IN(furniture_rules), "box_millis", RANGE(0, BEAT_MAX_MS)},
    {IN(furniture_rules), "teleport_phase_millis", RANGE(BEAT_MIN_MS, BEAT_MAX_MS)},
    {IN(furniture_rules), "teleport_patience_millis", RANGE(MS_PER_SECOND, BEAT_MAX_MS)},
    {IN(estate_rules), "rooms_per_player", RANGE(0, ROOMS_PER_PLAYER_MAX)},
    {IN(estate_rules), "trade_patience_millis", RANGE(MS_PER_SECOND, DAY_MS)},
    {IN(estate_rules), "trade_pause_millis", RANGE(0, BEAT_MAX_MS)},
    {IN(game_rules), "lengths_millis", RANGE(MS_PER_SECOND, DAY_MS)},
    {IN(banzai_rules), "lock_points", AROUND_ZERO(POINTS_MAX)},
    {IN(banzai_rules), "steal_points", AROUND_ZERO(POINTS_MAX)},
    {IN(banzai_rules), "fill_points", AROUND_ZERO(POINTS_MAX)},
    {IN(freeze_rules), "lives", RANGE(1, FREEZE_COUNT_MAX)},
    {IN(freeze_rules), "snowballs", RANGE(1, FREEZE_COUNT_MAX)},
    {IN(freeze_rules), "snowballs_max", RANGE(1, FREEZE_COUNT_MAX)},
    {IN(freeze_rules), "snowballs_lost", RANGE(0, FREEZE_COUNT_MAX)},
    {IN(freeze_rules), "radius", RANGE(0, FLOOR_SIDE_MAX)},
    {IN(freeze_rules), "radius_lost", RANGE(0, FLOOR_SIDE_MAX)},
    {IN(freeze_rules), "fuse_millis", RANGE(BEAT_MIN_MS, BEAT_MAX_MS)},
    {IN(freeze_rules), "frozen_millis", RANGE(0, BEAT_MAX_MS)},
    {IN(freeze_rules), "shield_millis", RANGE(0, BEAT_MAX_MS)},
    {IN(freeze_rules), "power_up_chance", PERCENTAGE},
    {IN(freeze_rules), "enemy_points", AROUND_ZERO(POINTS_MAX)},
    {IN(freeze_rules), "teammate_points", AROUND_ZERO(POINTS_MAX)},
    {IN(freeze_rules), "power_up_points", AROUND_ZERO(POINTS_MAX)},
    {IN(freeze_rules), "block_points", AROUND_ZERO(POINTS_MAX)},
    {IN(football_rules), "kick_tiles", RANGE(1, FLOOR_SIDE_MAX)},
    {IN(football_rules), "kickoff_millis", RANGE(0, BEAT_MAX_MS)},

    {IN(bonus_def), "accuracy", AROUND_ZERO(SKILL_BONUS_MAX)},
    {IN(bonus_def), "dodge", AROUND_ZERO(SKILL_BONUS_MAX)},
    {IN(bonus_def), "critical", AROUND_ZERO(SKILL_BONUS_MAX)},
    {IN(bonus_def), "damage", AROUND_ZERO(FIGURE_MAX)},
    {IN(bonus_def), "armour", AROUND_ZERO(FIGURE_MAX)},
    {IN(bonus_def), "haste", RANGE(HASTE_MIN, SKILL_BONUS_MAX)},
    {IN(modifier_def), "durability", RANGE(1, RATE_MAX)},
    {IN(modifier_def), "value", RANGE(0, RATE_MAX)},
    {IN(status_def), "turns", RANGE(1, FIGURE_MAX)},
    {IN(status_def), "hp_per_turn", AROUND_ZERO(FIGURE_MAX)},
    {IN(weapon_def), "speed", RANGE(SPEED_MIN, SPEED_MAX)},
    {IN(armour_def), "absorbs", RANGE(0, FIGURE_MAX)},
    {IN(item_def), "capacity", AT_LEAST(1), .hint = "leave it out for an item that holds nothing"},
    {IN(item_def), "value", RANGE(0, AMOUNT_MAX)},
    {IN(item_def), "durability", RANGE(1, AMOUNT_MAX), .hint = "leave it out for no wear"},
    {IN(room_def), "capacity", AT_LEAST(1), .hint = "leave it out for no limit"},
    {IN(kit_def), "quantity", DICE(0)},
    {IN(loot_entry_def), "min", RANGE(0, STACK_QUANTITY_MAX)},
    {IN(loot_entry_def), "max", RANGE(0, STACK_QUANTITY_MAX)},
    {IN(encounter_creature_def), "min", RANGE(0, ROOM_CREATURES_MAX)},
    {IN(encounter_creature_def), "max", RANGE(0, ROOM_CREATURES_MAX)},
    {IN(spawn_def), "max_alive", RANGE(1, ROOM_CREATURES_MAX)},
    {IN(spawn_def), "at_once", RANGE(1, ROOM_CREATURES_MAX)},
    {IN(creature_def), "tier", RANGE(1, TIER_MAX)},
    {IN(creature_def), "experience", RANGE(0, AMOUNT_MAX)},
    {IN(wander_def), "radius", RANGE(1, RADIUS_MAX), .hint = "leave it out for no limit"},
    {IN(pursuit_def), "leash_radius", RANGE(1, RADIUS_MAX), .hint = "mode: none never follows"},
    {IN(pursuit_rules), "long_radius", RANGE(1, RADIUS_MAX)},
    {IN(schedule_block_def), "from", .kind = VALUE_TIME_OF_DAY},

    {IN(player_rules), "hp", RANGE(1, FIGURE_MAX)},
    {IN(player_rules), "hp_per_level", RANGE(0, FIGURE_MAX)},
    {IN(player_rules), "accuracy_per_level", PERCENTAGE},
    {IN(player_rules), "level_experience", RANGE(1, FIGURE_MAX)},
    {IN(player_rules), "level_max", RANGE(1, LEVELS_MAX)},
    {IN(player_rules), "money", RANGE(0, STACK_QUANTITY_MAX)},
    {IN(player_rules), "return_health", RANGE(1, PERCENT_MAX)},
    {IN(player_rules), "death_toll", PERCENTAGE},
    {IN(combat_rules), "unarmed_damage", DICE(0)},
    {IN(combat_rules), "unarmed_critical", PERCENTAGE},
    {IN(combat_rules), "unarmed_speed", RANGE(SPEED_MIN, SPEED_MAX)},
    {IN(combat_rules), "critical_damage", RANGE(PERCENT_MAX, RATE_MAX)},
    {IN(combat_rules), "glancing_damage", PERCENTAGE},
    {IN(combat_rules), "glancing_from", PERCENTAGE},
    {IN(combat_rules), "disengage_chance", PERCENTAGE},
    {IN(combat_rules), "heal_rate", PERCENTAGE},
    {IN(combat_rules), "experience_per_tier", RANGE(0, FIGURE_MAX)},
    {IN(encounter_chances), "entry", PERCENTAGE},
    {IN(encounter_chances), "movement", PERCENTAGE},
    {IN(encounter_chances), "time", PERCENTAGE},
    {IN(encounter_chances), "noise", PERCENTAGE},
    {IN(encounter_rules), "cap", RANGE(0, FIGURE_MAX)},
    {IN(encounter_rules), "threat_per_kill", RANGE(0, FIGURE_MAX)},
    {IN(encounter_rules), "threat_high", RANGE(0, FIGURE_MAX)},
    {IN(encounter_rules), "threat_max", RANGE(0, FIGURE_MAX)},
    {IN(clock_rules), "speed", RANGE(1, CLOCK_SPEED_MAX)},
    {IN(clock_rules), "dawn", .kind = VALUE_TIME_OF_DAY},
    {IN(clock_rules), "morning", .kind = VALUE_TIME_OF_DAY},
    {IN(clock_rules), "afternoon", .kind = VALUE_TIME_OF_DAY},
    {IN(clock_rules), "dusk", .kind = VALUE_TIME_OF_DAY},
    {IN(clock_rules), "night", .kind = VALUE_TIME_OF_DAY},
    {IN(script_rules), "instructions", RANGE(INSTRUCTIONS_MIN, INSTRUCTIONS_MAX)},
    {IN(script_rules), "memory_kib", RANGE(MEMORY_MIN_KIB, MEMORY_MAX_KIB)},
    {IN(script_rules), "depth", RANGE(1, HOOK_DEPTH_MAX)},

    {ANY, "hp", DICE(1)},
    {ANY, "damage", DICE(0)},
    {ANY, "heals", DICE(0)},
    {ANY, "hours", .kind = VALUE_HOURS},
    {ANY, "chance", PERCENTAGE},
    {ANY, "accuracy", PERCENTAGE},
    {ANY, "dodge", PERCENTAGE},
    {ANY, "critical", PERCENTAGE},
    {ANY, "flee_at", PERCENTAGE},
    {ANY, "initiative", AROUND_ZERO(SKILL_BONUS_MAX)},
    {ANY, "weight", RANGE(0, FIGURE_MAX)},
    {ANY, "sell_rate", RANGE(0, RATE_MAX)},
    {ANY, "buy_rate", RANGE(0, RATE_MAX)},

    /* Durations without a row may be anything from 0s to never. */
    {ANY, "reset_every_millis", AT_LEAST(RESET_EVERY_MIN_MS), .hint = "write never for no resets"},
    {ANY, "swing_millis", RANGE(BEAT_MIN_MS, BEAT_MAX_MS)},
    {ANY, "turn_millis", RANGE(BEAT_MIN_MS, BEAT_MAX_MS)},
    {ANY, "attack_interval_millis", RANGE(BEAT_MIN_MS, BEAT_MAX_MS)},
    {ANY, "delay_millis", RANGE(0, BEAT_MAX_MS)},
    {ANY, "link_grace_millis", RANGE(0, BEAT_MAX_MS)},
    {ANY, "disengage_window_millis", RANGE(BEAT_MIN_MS, BEAT_MAX_MS)},
    {ANY, "every_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "recheck_every_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "wander_every_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "heal_every_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "time_every_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "threat_fades_every_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "cleanup_after_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "drops_last_millis", AT_LEAST(BEAT_MIN_MS), .hint = "write never to keep them"},
    {ANY, "creatures_last_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "cap_window_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "leash_time_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "short_time_millis", AT_LEAST(BEAT_MIN_MS)},
    {ANY, "long_time_millis", AT_LEAST(BEAT_MIN_MS)},
};

static bool fits_type(const value_rule_t *rule, const ProtobufCFieldDescriptor *field)
{
    if (rule->kind != VALUE_NUMBER) {
        return field->type == PROTOBUF_C_TYPE_STRING;
    }
    return field->type == PROTOBUF_C_TYPE_INT32 || field->type == PROTOBUF_C_TYPE_SINT32 ||
           field->type == PROTOBUF_C_TYPE_UINT32 || field->type == PROTOBUF_C_TYPE_INT64 ||
           field->type == PROTOBUF_C_TYPE_DOUBLE;
}

const value_rule_t *value_rule_find(const ProtobufCMessageDescriptor *message,
                                    const ProtobufCFieldDescriptor *field)
{
    for (size_t i = 0; i < G_N_ELEMENTS(value_rules); i++) {
        const value_rule_t *rule = &value_rules[i];
        if ((rule->message == ANY || rule->message == message) &&
            strcmp(rule->field, field->name) == 0 && fits_type(rule, field)) {
            return rule;
        }
    }
    return NULL;
}
