/* What using an item does, and dialogues. */
#include "content/checks.h"

#include "content/doorways.h"

#include <string.h>

enum {
    EFFECTS_MAX = 100, /* In one list. */
    CHOICES_MAX = 100,
    USES_MAX = 1000000000,
};

static void check_target(const checker_t *checker, char *const *target)
{
    catalog_t *placements = checker->catalogs->placements;
    if (*target == NULL || strcmp(*target, "self") == 0 ||
        catalog_find(placements, *target) != NULL) {
        return;
    }
    if (catalog_find(checker->catalogs->items, *target) != NULL) {
        problems_add_at(
            checker->problems, target,
            "'%s' is a template; name the id of an entry in a room's 'objects', or self", *target);
    } else if (!sources_may_hide(checker->sources, *target)) {
        catalog_report_unknown(placements, target, checker->problems);
    }
}

static bool is_other_side(const checker_t *checker, const Warren__ExitDef *exit)
{
    const Warren__RoomDef *next = catalog_find(checker->catalogs->rooms, exit->to);
    for (size_t i = 0; next != NULL && i < next->n_exits; i++) {
        if (doorway_other_side(checker->catalogs->rooms, next, next->exits[i]) == exit) {
            return true;
        }
    }
    return false;
}

static bool has_door(const checker_t *checker, const Warren__RoomDef *room,
                     Warren__Direction direction)
{
    for (size_t i = 0; i < room->n_exits; i++) {
        const Warren__ExitDef *exit = room->exits[i];
        if (exit->direction == direction) {
            return exit->door != NULL || is_other_side(checker, exit);
        }
    }
    return false;
}

static void check_door(const checker_t *checker, const Warren__EffectDef__SetDoor *change)
{
    const Warren__RoomDef *room = catalog_find(checker->catalogs->rooms, change->room);
    if (room != NULL && !has_door(checker, room, change->direction)) {
        problems_add_at(checker->problems, &change->direction,
                        "direction: room '%s' has no door that way", room->id);
    }
}

void checks_run_on_effect(const checker_t *checker, const Warren__EffectDef *effect)
{
    checks_run_on_condition(checker, effect->when);
    switch (effect->effect_case) {
    case WARREN__EFFECT_DEF__EFFECT__NOT_SET:
        /* All the effects share one address, which is unsound if one could not be read. */
        if (problems_is_sound(checker->problems, &effect->text)) {
            problems_add_at(
                checker->problems, effect,
                "the effect does nothing; give it a key such as 'text' or 'grant_loot'");
        }
        break;
    case WARREN__EFFECT_DEF__EFFECT_UNLOCK:
        check_target(checker, &effect->unlock);
        break;
    case WARREN__EFFECT_DEF__EFFECT_LOCK:
        check_target(checker, &effect->lock);
        break;
    case WARREN__EFFECT_DEF__EFFECT_SET_STATUS:
        check_target(checker, &effect->set_status->target);
        break;
    case WARREN__EFFECT_DEF__EFFECT_SET_DOOR:
        check_door(checker, effect->set_door);
        break;
    default:
        break;
    }
}

static void check_effects(const checker_t *checker, Warren__EffectDef **const *effects,
                          size_t count)
{
    if (count > EFFECTS_MAX) {
        problems_add_at(checker->problems, effects, "effects: can be at most %d", EFFECTS_MAX);
    }
    for (size_t i = 0; i < count; i++) {
        checks_run_on_effect(checker, (*effects)[i]);
    }
}

void checks_run_on_use(const checker_t *checker, const Warren__ItemDef *item)
{
    problems_t *problems = checker->problems;
    check_effects(checker, &item->effects, item->n_effects);
    if (item->has_max_uses && item->max_uses != -1 &&
        (item->max_uses < 1 || item->max_uses > USES_MAX)) {
        problems_add_at(problems, &item->max_uses,
                        "max_uses: must be from 1 to %d, or -1 for no limit", USES_MAX);
    }
    if (item->key != NULL && g_strcmp0(item->key, item->id) == 0) {
        problems_add_at(problems, &item->key, "key: an item cannot be its own key");
    }
}

void checks_run_on_dialogues(const checker_t *checker)
{
    for (size_t i = 0; i < checker->content->n_dialogues; i++) {
        const Warren__DialogueDef *dialogue = checker->content->dialogues[i];
        if (dialogue->n_choices > CHOICES_MAX) {
            problems_add_at(checker->problems, &dialogue->choices, "choices: can be at most %d",
                            CHOICES_MAX);
        }
        for (size_t j = 0; j < dialogue->n_choices; j++) {
            const Warren__DialogueDef__Choice *choice = dialogue->choices[j];
            checks_run_on_condition(checker, choice->when);
            check_effects(checker, &choice->effects, choice->n_effects);
        }
    }
}
