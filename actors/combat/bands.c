#include "actors/combat/bands.h"

#include "actors/combat/fighter.h"
#include "actors/combat/targets.h"
#include "actors/room/story.h"

enum {
    CORNERED_SWINGS = 2
};

void bands_set(room_t *room, entity_t *being, Warren__Band band, const step_t *step)
{
    Warren__EntityState *state = entity_edit(room, being);
    RECORD_SET(state->fighter, band, band);
    RECORD_SET(state, moved_at_ms, step->now_ms);
}

static void shift(room_t *room, entity_t *being, int bands, const step_t *step)
{
    int band = (int)fighter_state(being)->band + bands;
    bands_set(room, being, (Warren__Band)CLAMP(band, WARREN__BAND__ENGAGED, WARREN__BAND__FAR),
              step);
}

static void tell(room_t *room, story_t story, const entity_t *moved, step_t *step)
{
    static const char *const names[] = {[WARREN__BAND__ENGAGED] = "engaged",
                                        [WARREN__BAND__NEAR] = "near",
                                        [WARREN__BAND__FAR] = "far"};
    story.kind = "band";
    story.words = names[fighter_state(moved)->band];
    story_tell(room, &story, step);
}

void bands_advance(room_t *room, entity_t *being, entity_t *target, step_t *step)
{
    shift(room, being, -1, step);
    story_t story = {.pattern = "$A {advance|advances} ($W).", .actor = being, .target = target};
    if (target != NULL) {
        targets_provoke(room, target, being, step);
        story.pattern = "$A {close|closes} in on $T ($W).";
    }
    tell(room, story, being, step);
}

void bands_retreat(room_t *room, entity_t *being, step_t *step)
{
    shift(room, being, 1, step);
    story_t story = {.pattern = fighter_is_fleeing(being, step->now_ms)
                                    ? "$A scrambles away in panic ($W)."
                                    : "$A {back|backs} away ($W).",
                     .actor = being};
    tell(room, story, being, step);
}

/* One that wants its distance is left exposed, and so cannot back away, for long enough to be
 * struck however quick it is. */
static void run_down(room_t *room, entity_t *being, entity_t *target, const figures_t *figures,
                     step_t *step)
{
    shift(room, target, -1, step);
    targets_provoke(room, target, being, step);
    bool wants_distance = entity_is_player(target)
                              ? fighter_keeps_away(target)
                              : fighter_state(target)->band < fighter_template(target)->band;
    if (wants_distance && !fighter_is_off_balance(target, step->now_ms)) {
        int64_t until_ms = step->now_ms + CORNERED_SWINGS * figures->interval_ms +
                           figures_stride_ms(room, figures) / 2;
        Warren__FighterState *fighter = fighter_edit(room, target);
        RECORD_SET(fighter, exposed_until_ms, until_ms);
    }
    story_t story = {
        .pattern = "$A {bear|bears} down on $T ($W).", .actor = being, .target = target};
    tell(room, story, target, step);
}

void bands_close(room_t *room, entity_t *being, entity_t *target, const figures_t *figures,
                 step_t *step)
{
    if (entity_is_player(target) && fighter_is_disengaging(target, step->now_ms)) {
        return;
    }
    if (fighter_state(being)->band > figures->reach) {
        bands_advance(room, being, target, step);
    } else if (!fighter_is_fleeing(target, step->now_ms) ||
               fighter_is_pinned(room->world, target)) {
        run_down(room, being, target, figures, step);
    }
}
