/* Items as furniture, and what each behavior asks of them. */
#include "content/checks.h"

#include "content/behaviors.h"
#include "messages/field.h"

typedef struct {
    const char *key;
    const void *value;
    bool is_given;
} setting_t;

static const char *behavior_name(Warren__Object__Behavior behavior, char name[FIELD_NAME_BYTES])
{
    return field_enum_name(
        protobuf_c_enum_descriptor_get_value(&warren__object__behavior__descriptor, (int)behavior),
        name);
}

static void check_plain_item(const checker_t *checker, const Warren__ItemDef *item)
{
    const setting_t settings[] = {
        {"behavior", &item->behavior, item->has_behavior},
        {"size", &item->size, item->n_size > 0},
        {"height", &item->height, item->has_height},
        {"blocks_movement", &item->blocks_movement, item->blocks_movement},
        {"blocks_sight", &item->blocks_sight, item->blocks_sight},
        {"surface", &item->surface, item->has_surface},
        {"on_wall", &item->on_wall, item->on_wall},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (settings[i].is_given) {
            problems_add_at(checker->problems, settings[i].value,
                            "%s: is only for furniture; list the item under 'objects'",
                            settings[i].key);
            return;
        }
    }
}

static void check_shape(const checker_t *checker, const Warren__ItemDef *item)
{
    problems_t *problems = checker->problems;
    if (item->n_size != AXIS_COUNT) {
        problems_add_at(problems, &item->size, "size: must be [width, depth]");
    }
    if (item->blocks_movement != (item->surface == WARREN__OBJECT__SURFACE__BLOCKED)) {
        problems_add_at(problems, &item->blocks_movement,
                        "blocks_movement: contradicts 'surface'; give only one of them");
    }
    if (item->glyph != NULL && (item->glyph[1] != '\0' || !g_ascii_isgraph(item->glyph[0]))) {
        problems_add_at(problems, &item->glyph, "glyph: must be one ASCII letter, digit or sign");
    }
    if (item->stackable) {
        problems_add_at(problems, item->currency ? (const void *)item : &item->stackable,
                        "furniture cannot be %s", item->currency ? "money" : "stackable");
    }
}

static void require(const checker_t *checker, const Warren__ItemDef *item, setting_t setting)
{
    char name[FIELD_NAME_BYTES];
    if (!setting.is_given && problems_is_sound(checker->problems, setting.value)) {
        problems_add_at(checker->problems, &item->behavior, "behavior: %s needs '%s'",
                        behavior_name(item->behavior, name), setting.key);
    }
}

/* For a setting that only the behavior `user` reads. */
static void reserve(const checker_t *checker, const Warren__ItemDef *item, setting_t setting,
                    Warren__Object__Behavior user)
{
    char name[FIELD_NAME_BYTES];
    if (setting.is_given && !item_def_behaves_as(item, user)) {
        problems_add_at(checker->problems, setting.value, "%s: needs 'behavior: %s'", setting.key,
                        behavior_name(user, name));
    }
}

static bool lies_on_the_floor(Warren__Object__Behavior behavior)
{
    switch (behavior) {
    case BEHAVIOR(TOGGLE):
    case BEHAVIOR(DICE):
    case BEHAVIOR(RENTABLE):
    case BEHAVIOR(MYSTERY_BOX):
    case BEHAVIOR(TROPHY):
    case BEHAVIOR(FIREWORK):
    case BEHAVIOR(POST_IT):
    case BEHAVIOR(STICKY_POLE):
    case BEHAVIOR(MANNEQUIN):
    case BEHAVIOR(BACKGROUND_TONER):
    case BEHAVIOR(GAME_TIMER):
    case BEHAVIOR(SCOREBOARD):
        return false;
    default:
        return true;
    }
}

static void check_behavior(const checker_t *checker, const Warren__ItemDef *item)
{
    const setting_t heights = {"heights", &item->heights, item->n_heights > 0};
    const setting_t prizes = {"prizes", &item->prizes, item->prizes != NULL};
    reserve(checker, item, heights, BEHAVIOR(MULTI_HEIGHT));
    reserve(checker, item, prizes, BEHAVIOR(MYSTERY_BOX));
    reserve(checker, item, (setting_t){"rent", &item->rent, item->rent != NULL},
            BEHAVIOR(RENTABLE));
    reserve(checker, item,
            (setting_t){"recharge", &item->recharge_millis, item->has_recharge_millis},
            BEHAVIOR(FIREWORK));
    reserve(checker, item, (setting_t){"open_to_all", &item->open_to_all, item->open_to_all},
            BEHAVIOR(GAME_TIMER));
    if (!item->has_behavior) {
        return;
    }
    if (item->behavior == BEHAVIOR(MULTI_HEIGHT)) {
        require(checker, item, heights);
    } else if (item->behavior == BEHAVIOR(MYSTERY_BOX)) {
        require(checker, item, prizes);
    } else if (item->behavior == BEHAVIOR(GAME_GATE) || item->behavior == BEHAVIOR(SCOREBOARD) ||
               item->behavior == BEHAVIOR(FOOTBALL_GOAL)) {
        require(checker, item, (setting_t){"team", &item->team, item->has_team});
    }
    if (item->n_heights > 0 && item->modes != item->n_heights &&
        problems_is_sound(checker->problems, &item->heights)) {
        problems_add_at(checker->problems, &item->modes,
                        "modes: must be the number of 'heights'; leave it out");
    }
    char name[FIELD_NAME_BYTES];
    if (item->on_wall && lies_on_the_floor(item->behavior)) {
        problems_add_at(checker->problems, &item->on_wall, "on_wall: a %s works only on the floor",
                        behavior_name(item->behavior, name));
    }
}

void checks_run_on_object(const checker_t *checker, const Warren__ItemDef *item)
{
    if (!item->furniture) {
        check_plain_item(checker, item);
        return;
    }
    check_shape(checker, item);
    if (problems_is_sound(checker->problems, &item->behavior)) {
        check_behavior(checker, item);
    }
}
