#include "content/circle/convert.h"

#include "content/circle/append.h"
#include "content/circle/figures.h"
#include "content/world.h"
#include "messages/mapping.h"

enum {
    MOB_SPECIAL = 1 << 0,
    MOB_SENTINEL = 1 << 1,
    MOB_IS_NPC = 1 << 3,
    MOB_AGGRESSIVE = 1 << 5,
    MOB_STAY_ZONE = 1 << 6,
    MOB_WIMPY = 1 << 7,
    MOB_AGGRESSIVE_TO_NEUTRAL = 1 << 10, /* Players have no alignment, so all are neutral. */
    MOB_MEMORY = 1 << 11,
    MOB_HELPER = 1 << 12,
    MOB_TBA_NO_KILL = 1 << 18,
    MOB_FLAGS_ACCOUNTED_FOR = MOB_SPECIAL | MOB_SENTINEL | MOB_IS_NPC | MOB_AGGRESSIVE |
                              MOB_STAY_ZONE | MOB_WIMPY | MOB_AGGRESSIVE_TO_NEUTRAL | MOB_MEMORY |
                              MOB_HELPER | MOB_TBA_NO_KILL,
};

enum {
    POSITION_SLEEPING = 4,
    POSITION_STANDING = 8,
    ROUND_MS = 2000,
    WIMPY_FLEES_AT = 25,
    BRUTE_LEVEL = 5,
    BOSS_LEVEL = 25,
    LEVELS_PER_TIER = 2,
    TIER_MAX = 20,
};

static bool has_any(const circle_mob_t *mob, uint64_t flags)
{
    return (mob->action_flags.words[0] & flags) != 0;
}

static Warren__Role role_of(int level)
{
    if (level >= BOSS_LEVEL) {
        return WARREN__ROLE__BOSS;
    }
    return level >= BRUTE_LEVEL ? WARREN__ROLE__BRUTE : WARREN__ROLE__MINION;
}

static void convert_figures(arena_t *arena, const circle_mob_t *mob, Warren__CreatureDef *creature)
{
    creature->has_role = true;
    creature->role = role_of(mob->level);
    creature->has_tier = true;
    creature->tier = (uint32_t)CLAMP(1 + mob->level / LEVELS_PER_TIER, 1, TIER_MAX);
    creature->hp = figures_dice(arena, mob->hit_points);
    creature->has_accuracy = true;
    creature->accuracy = figures_accuracy(mob->thac0);
    creature->has_dodge = true;
    creature->dodge = figures_dodge(mob->armor_class);
    creature->damage = figures_dice(arena, mob->damage);
    creature->has_attack_interval_millis = true;
    creature->attack_interval_millis = ROUND_MS;
}

/* A wimpy mob attacks only sleepers, and players here never sleep. */
static bool attacks_on_sight(const circle_mob_t *mob)
{
    return has_any(mob, MOB_AGGRESSIVE | MOB_AGGRESSIVE_TO_NEUTRAL) && !has_any(mob, MOB_WIMPY) &&
           mob->position > POSITION_SLEEPING &&
           !(mob->record.is_tba && has_any(mob, MOB_TBA_NO_KILL));
}

/* CircleMUD has no pursuit. The nearest thing is memory, with which a mob bears a grudge. */
static Warren__PursuitDef__Mode pursuit_of(const circle_mob_t *mob)
{
    if (has_any(mob, MOB_MEMORY)) {
        return WARREN__PURSUIT_DEF__MODE__LONG;
    }
    return has_any(mob, MOB_SENTINEL | MOB_WIMPY) ? WARREN__PURSUIT_DEF__MODE__NONE
                                                  : WARREN__PURSUIT_DEF__MODE__SHORT;
}

static void convert_temper(const circle_mob_t *mob, Warren__CreatureDef *creature)
{
    creature->protected_ = mob->record.is_tba && has_any(mob, MOB_TBA_NO_KILL);
    creature->has_protected_ = creature->protected_;
    creature->aggressive = attacks_on_sight(mob);
    creature->has_aggressive = true;
    creature->assists = has_any(mob, MOB_HELPER) && !creature->protected_;
    creature->has_assists = creature->assists;
    creature->has_flee_at = true;
    creature->flee_at = has_any(mob, MOB_WIMPY) ? WIMPY_FLEES_AT : 0;
}

static void convert_movement(arena_t *arena, const circle_mob_t *mob, Warren__CreatureDef *creature)
{
    creature->pursuit = mapping_new_message(arena, &warren__pursuit_def__descriptor);
    creature->pursuit->has_mode = true;
    creature->pursuit->mode = pursuit_of(mob);
    if (!has_any(mob, MOB_SENTINEL) && mob->position == POSITION_STANDING) {
        creature->wander = mapping_new_message(arena, &warren__wander_def__descriptor);
        creature->wander->has_leaves_zone = true;
        creature->wander->leaves_zone = !has_any(mob, MOB_STAY_ZONE);
    }
}

Warren__KitDef *conversion_coins_kit(conversion_t *conversion, uint32_t coins)
{
    Warren__KitDef *kit = mapping_new_message(conversion->arena, &warren__kit_def__descriptor);
    kit->item = conversion->currency;
    kit->quantity = arena_printf(conversion->arena, "%u", coins);
    return kit;
}

void conversion_add_creature(conversion_t *conversion, const circle_mob_t *source)
{
    arena_t *arena = conversion->arena;
    plain_text_t plain = conversion_text(conversion, &source->record);
    Warren__CreatureDef *creature = mapping_new_message(arena, &warren__creature_def__descriptor);
    creature->id = conversion_id(conversion, source->record.number);
    creature->name = plain_text_line(&plain, source->short_description);
    plain_text_add_words(&plain, source->keywords, &creature->keywords, &creature->n_keywords);
    creature->description = plain_text_block(&plain, source->description);
    creature->in_room = plain_text_block(&plain, source->long_description);
    convert_figures(arena, source, creature);
    convert_temper(source, creature);
    convert_movement(arena, source, creature);
    if (source->gold > 0) {
        *APPEND(arena, creature->carries, creature->n_carries) =
            conversion_coins_kit(conversion, (uint32_t)MIN(source->gold, STACK_QUANTITY_MAX));
    }
    conversion->omitted[OMITTED_SPECIAL_PROCEDURES] += has_any(source, MOB_SPECIAL);
    conversion->omitted[OMITTED_CREATURE_TRAITS] +=
        has_any(source, ~(uint64_t)MOB_FLAGS_ACCOUNTED_FOR) || source->affect_flags.words[0] != 0 ||
        source->ability_count > 0;

    Warren__WorldFile *file = conversion_file(conversion, source->record.number);
    *APPEND(arena, file->creatures, file->n_creatures) = creature;
    g_hash_table_insert(conversion->creatures, GINT_TO_POINTER(source->record.number), creature);
}
