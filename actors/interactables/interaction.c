#include "actors/interactables/interaction.h"

#include "actors/effects/effects.h"
#include "actors/interactables/reach.h"
#include "actors/interactables/status.h"
#include "actors/objects/behavior.h"
#include "actors/room/draft.h"
#include "actors/room/goods.h"
#include "actors/scripts/scripts.h"

#include <string.h>

static bool is_interactable(const entity_t *object)
{
    return object->def != NULL && object->def->has_max_uses;
}

static bool has_a_use(const entity_t *object)
{
    return is_interactable(object) || behavior_of(object)->use != NULL ||
           script_has_hook(object->script, HOOK_USE);
}

static bool is_set_up(const entity_t *object)
{
    const behavior_t *behavior = behavior_of(object);
    bool needs_placing = object->def->furniture || behavior->use != NULL;
    return object_is_placed(object) || behavior->works_carried || !needs_placing;
}

bool interaction_is_possible(const entity_t *object)
{
    return has_a_use(object) && is_set_up(object);
}

static bool refuse(deed_t *deed, const entity_t *object, const char *why)
{
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s %s",
                story_capitalize(entity_name(object), deed->step), why);
    return false;
}

static bool check_reach(deed_t *deed, const entity_t *object)
{
    const behavior_t *behavior = behavior_of(object);
    if (object->def->n_effects > 0 || object_is_locked(object)) {
        return reach_check(deed, object, REACH_BESIDE);
    }
    return behavior->works_from_afar ||
           reach_check(deed, object, MAX(behavior->reach, REACH_BESIDE));
}

/* The player who has the claim to it, or whose furniture it is kept in; or NULL. */
static const char *keeper_of(const entity_t *object, const step_t *step)
{
    const entity_t *outermost = entity_outermost(object);
    if (outermost != object && object_is_placed(outermost)) {
        return object_state(outermost)->owner;
    }
    return entity_claimant(outermost, step->now_ms);
}

bool interaction_check(deed_t *deed, const entity_t *object)
{
    if (!has_a_use(object)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You find no way to use %s.",
                    entity_name(object));
        return false;
    }
    if (!is_set_up(object)) {
        return refuse(deed, object, "works only once it is placed. Try 'place'.");
    }
    if (object_state(object)->status == WARREN__OBJECT__STATUS__BROKEN) {
        return refuse(deed, object, "is broken.");
    }
    if (status_is_spent(object)) {
        return refuse(deed, object, object_is_a_door(object) ? "is open for good." : "is used up.");
    }
    const char *keeper = keeper_of(object, deed->step);
    if (keeper != NULL && strcmp(keeper, deed->player->record->id) != 0) {
        return refuse(deed, object, "is another player's.");
    }
    if (!deed_check(deed, behavior_bar_use(object, deed->player, deed->step))) {
        return false;
    }
    return check_reach(deed, object);
}

static const Warren__ItemDef *key_of(const deed_t *deed, const entity_t *object)
{
    return world_item(deed->room->world, object->def->key);
}

bool interaction_has_key(const deed_t *deed, const entity_t *object)
{
    const Warren__ItemDef *key = key_of(deed, object);
    return key != NULL && goods_count(deed->player, key, deed->step) > 0;
}

bool interaction_unlock(deed_t *deed, entity_t *object)
{
    room_t *room = deed->room;
    step_t *step = deed->step;
    const Warren__ItemDef *key = key_of(deed, object);
    story_t story = {.kind = "status_changed", .actor = deed->player, .thing = object};
    story.pattern = "$A {unlock|unlocks} $I with $W.";
    story.words = key->name;
    if (object->def->consume_key) {
        cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__USE, deed->player};
        entity_list_t spent = goods_spend(room, deed->player, key, 1, cause, step);
        if (spent.count == 0) {
            deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Empty %s first.", key->name);
            return false;
        }
        story_tell(room, &(story_t){.kind = "updated", .others = spent}, step);
        story.pattern = "$A {unlock|unlocks} $I with $W, which stays in the lock.";
    }
    status_set_lock(room, object, false, step);
    status_set(room, object, WARREN__OBJECT__STATUS__UNLOCKED, step);
    status_tell(room, story, step);
    return true;
}

/* The words for the use come before those of its effects, and `interacted` after them. */
static void announce(const deed_t *deed, const entity_t *object)
{
    story_t story = {.kind = "using", .actor = deed->player, .thing = object};
    const char *verb = deed->action.verb;
    if (object_is_a_door(object) && object_is_open(object)) {
        story.pattern = "$A {find|finds} $I open already.";
    } else if (object_is_a_door(object) || g_ascii_strcasecmp(verb, "open") == 0) {
        story.pattern = "$A {open|opens} $I.";
    } else if (g_ascii_strcasecmp(verb, "pull") == 0) {
        story.pattern = "$A {pull|pulls} $I.";
    } else if (g_ascii_strcasecmp(verb, "push") == 0) {
        story.pattern = "$A {push|pushes} $I.";
    } else {
        story.pattern = "$A {use|uses} $I.";
    }
    story_tell(deed->room, &story, deed->step);
}

static void count_use(const deed_t *deed, entity_t *object)
{
    Warren__ObjectState *state = object_edit(deed->room, object);
    RECORD_SET(state, uses, MIN(state->uses, UINT32_MAX - 1) + 1);
    int32_t max_uses = object->def->max_uses;
    if (max_uses >= 0 && state->uses >= (uint32_t)max_uses) {
        status_set(deed->room, object, WARREN__OBJECT__STATUS__CONSUMED, deed->step);
    } else if (state->status == WARREN__OBJECT__STATUS__DEFAULT) {
        status_set(deed->room, object, WARREN__OBJECT__STATUS__OPENED, deed->step);
    }
}

/* A potion, say, but not a chest or a fountain. */
static bool is_consumable(const entity_t *object)
{
    const Warren__ItemDef *def = object->def;
    return def->n_effects > 0 && !def->furniture && !def->fixed && !object_is_placed(object) &&
           !entity_is_container(object);
}

static void conclude(const deed_t *deed, entity_t *object)
{
    room_t *room = deed->room;
    step_t *step = deed->step;
    Warren__Object__Status before = object_state(object)->status;
    count_use(deed, object);
    story_t story = {.kind = "interacted", .actor = deed->player, .thing = object};
    status_tell(room, story, step);
    if (object_state(object)->status != before) {
        story.kind = "status_changed";
        status_tell(room, story, step);
    }
    if (object_state(object)->status != WARREN__OBJECT__STATUS__CONSUMED) {
        return;
    }
    if (is_consumable(object)) {
        item_destroy(room, object, (cause_t){WARREN__LEDGER_ENTRY__CAUSE__USE, deed->player}, step);
    }
    story.kind = "consumed";
    story.pattern = object_is_a_door(object) ? NULL : "$I is used up.";
    story_tell(room, &story, step);
}

/* A use wears out one unit of a stack. */
static entity_t *single_out(const deed_t *deed, entity_t *stack)
{
    if (stack->record->quantity == 1 || !is_interactable(stack) || stack->def->max_uses < 0) {
        return stack;
    }
    entity_t *unit = item_split(deed->room, stack, 1, deed->player, deed->step);
    story_tell(deed->room, &(story_t){.kind = "updated", .thing = stack}, deed->step);
    return unit;
}

/* Inside a draft. False if the deed has been refused. */
static bool resolve(deed_t *deed, entity_t *named)
{
    bool has_space = goods_space(deed->room, named->holder) > 0;
    entity_t *object = single_out(deed, named);
    if (object_is_locked(object) && !interaction_unlock(deed, object)) {
        return false;
    }
    const behavior_t *behavior = behavior_of(object);
    if (behavior->use == NULL) {
        announce(deed, object);
    }
    if (!scripts_allow_use(deed, object)) {
        return false;
    }
    if (object->is_gone) {
        return true;
    }
    if (!deed_check(deed, effects_run(deed->room, object->def->effects, object->def->n_effects,
                                      object, deed->player, deed->step))) {
        return false;
    }
    if (behavior->use != NULL) {
        behavior->use(deed, object);
    }
    if (deed->reply.code != WARREN__CODE__OK) {
        return false;
    }
    if (!object->is_gone && is_interactable(object)) {
        conclude(deed, object);
    }
    if (object != named && !object->is_gone && !has_space) {
        deed_refuse(deed, WARREN__CODE__FULL, "There is no room to keep a part-used one apart.");
        return false;
    }
    return true;
}

void interaction_run(deed_t *deed, entity_t *object)
{
    if (!interaction_check(deed, object)) {
        return;
    }
    if (object_is_locked(object) && !interaction_has_key(deed, object)) {
        story_t story = {.kind = "locked", .actor = deed->player, .thing = object};
        story.pattern = "$A {try|tries} $I, but it is locked.";
        story.key = object->def->key;
        story_tell(deed->room, &story, deed->step);
        return;
    }
    if (!is_interactable(object) && !scripts_hear_use(deed->room, object) &&
        behavior_of(object)->use != NULL) {
        behavior_of(object)->use(deed, object);
        return;
    }
    draft_t draft;
    draft_begin(&draft, deed->room, deed->step);
    if (resolve(deed, object)) {
        draft_keep(&draft);
        deed->step->is_durable = deed->step->is_durable || is_interactable(object);
    } else {
        draft_drop(&draft);
    }
}

void interaction_trigger(room_t *room, entity_t *object, entity_t *player, step_t *step)
{
    const Warren__ItemDef *def = object->def;
    if (def->n_effects == 0 || object_is_locked(object) || status_is_spent(object)) {
        return;
    }
    const char *failure = effects_run(room, def->effects, def->n_effects, object, player, step);
    if (failure != NULL) {
        story_t story = {
            .kind = "effects_failed", .pattern = "$W", .thing = object, .words = failure};
        story_tell_only(player, &story, step);
    } else if (!object->is_gone) {
        conclude(&(deed_t){.room = room, .player = player, .step = step}, object);
        step->is_durable = true;
    }
}
