#include "actors/games/freeze.h"
#include "actors/games/match.h"
#include "actors/games/teams.h"
#include "actors/room/chance.h"
#include "actors/room/story.h"

typedef struct {
    const char *key;
    const char *name;
    char glyph;
    void (*apply)(Warren__Contestant *contestant, const Warren__FreezeRules *rules,
                  int64_t clock_ms);
} power_up_t;

static uint32_t one_more(uint32_t value, uint32_t most)
{
    return value < most ? value + 1 : value;
}

static void widen(Warren__Contestant *contestant, const Warren__FreezeRules *rules G_GNUC_UNUSED,
                  int64_t clock_ms G_GNUC_UNUSED)
{
    contestant->blast->radius = one_more(contestant->blast->radius, FLOOR_SIDE_MAX);
}

static void add_snowball(Warren__Contestant *contestant, const Warren__FreezeRules *rules,
                         int64_t clock_ms G_GNUC_UNUSED)
{
    contestant->snowballs = one_more(contestant->snowballs, rules->snowballs_max);
}

static void slant(Warren__Contestant *contestant, const Warren__FreezeRules *rules G_GNUC_UNUSED,
                  int64_t clock_ms G_GNUC_UNUSED)
{
    RECORD_SET(contestant->blast, is_diagonal, true);
}

static void enlarge(Warren__Contestant *contestant, const Warren__FreezeRules *rules G_GNUC_UNUSED,
                    int64_t clock_ms G_GNUC_UNUSED)
{
    RECORD_SET(contestant->blast, is_massive, true);
}

static void add_life(Warren__Contestant *contestant, const Warren__FreezeRules *rules,
                     int64_t clock_ms G_GNUC_UNUSED)
{
    contestant->lives = one_more(contestant->lives, rules->lives);
}

/* Shields add up. */
static void shield(Warren__Contestant *contestant, const Warren__FreezeRules *rules,
                   int64_t clock_ms)
{
    int64_t from_ms = MAX(contestant->unshielded_at_play_ms, clock_ms);
    int64_t lasts_ms = MIN(rules->shield_millis, INT64_MAX - from_ms);
    RECORD_SET(contestant, unshielded_at_play_ms, from_ms + lasts_ms);
}

/* A block's mode counts through these, from FREEZE_FIRST_POWER_UP. */
static const power_up_t power_ups[] = {
    {"radius", "a longer blast", 'r', widen},
    {"snowball", "an extra snowball", 'b', add_snowball},
    {"diagonal", "a diagonal blast", 'd', slant},
    {"massive", "a massive blast", 'm', enlarge},
    {"life", "an extra life", 'l', add_life},
    {"shield", "a shield", 's', shield},
};

static const power_up_t *power_up_in(const entity_t *block)
{
    size_t index = (size_t)object_state(block)->mode - FREEZE_FIRST_POWER_UP;
    return index < G_N_ELEMENTS(power_ups) ? &power_ups[index] : NULL;
}

static bool is_intact(const entity_t *block)
{
    return object_state(block)->mode < FREEZE_BROKEN;
}

bool freeze_is_intact_block(const entity_t *entity)
{
    return object_is_a_placed(entity, WARREN__OBJECT__BEHAVIOR__FREEZE_BLOCK) && is_intact(entity);
}

void freeze_break_block(room_t *room, entity_t *block, entity_t *thrower, step_t *step)
{
    const Warren__FreezeRules *rules = room_rules(room)->games->freeze;
    chance_t chance = chance_of_room(room);
    int32_t mode = FREEZE_BROKEN;
    if (chance_hits(&chance, rules->power_up_chance)) {
        mode = FREEZE_FIRST_POWER_UP + (int32_t)chance_below(&chance, G_N_ELEMENTS(power_ups));
    }
    match_set_piece(room, block, mode, step);
    match_award(room, thrower, rules->block_points);
    const power_up_t *power_up = power_up_in(block);
    if (power_up != NULL) {
        const Warren__Spot *spot = entity_spot(block);
        story_t story = {
            .kind = "power_up_dropped",
            .pattern = "$I breaks, and leaves $W.",
            .thing = block,
            .words = arena_printf(step->scratch, "%s at %d,%d", power_up->name, spot->x, spot->y),
            .key = power_up->key};
        story_tell(room, &story, step);
    }
}

static void on_step_on(room_t *room, entity_t *block, entity_t *being, step_t *step)
{
    const Warren__FreezeRules *rules = room_rules(room)->games->freeze;
    const power_up_t *power_up = power_up_in(block);
    if (power_up == NULL || freeze_survivor(being) == NULL ||
        !match_is_running(room, &freeze_game)) {
        return;
    }
    power_up->apply(team_edit(room, being), rules, match_clock_ms(room, step->now_ms));
    match_award(room, being, rules->power_up_points);
    match_set_piece(room, block, FREEZE_BROKEN, step);
    story_t story = {.kind = "power_up_taken",
                     .pattern = "$A {pick|picks} up $W.",
                     .actor = being,
                     .thing = block,
                     .words = power_up->name,
                     .key = power_up->key};
    story_tell(room, &story, step);
}

static void shape(const entity_t *block, shape_t *shape)
{
    if (is_intact(block)) {
        shape->top = MAX(shape->top, shape->base + FLOOR_STEPS_PER_UNIT);
        shape->surface = WARREN__OBJECT__SURFACE__BLOCKED;
    } else {
        shape->top = shape->base;
        shape->surface = WARREN__OBJECT__SURFACE__WALKABLE;
        shape->blocks_sight = false;
    }
    shape->supports = false;
}

static void describe(const entity_t *block, Warren__Object *view, step_t *step)
{
    if (power_up_in(block) != NULL) {
        view->state = arena_printf(step->scratch, "broken, with %s", power_up_in(block)->name);
    } else if (object_state(block)->mode == FREEZE_TARGETED) {
        view->state = "under a snowball";
    } else {
        view->state = is_intact(block) ? "intact" : "broken";
    }
}

static char glyph(const entity_t *block)
{
    if (power_up_in(block) != NULL) {
        return power_up_in(block)->glyph;
    }
    if (object_state(block)->mode == FREEZE_TARGETED) {
        return '*';
    }
    return is_intact(block) ? '%' : ',';
}

const behavior_t freeze_block_behavior = {
    .use = freeze_throw,
    .reach = REACH_AROUND,
    .shape = shape,
    .describe = describe,
    .glyph = glyph,
    .bars_lifting = game_bars_lifting,
    .on_lifting = game_clear_piece,
    .on_step_on = on_step_on,
};
