#include "actors/room/view_vitals.h"

Warren__Vitals *view_vitals(const entity_t *being, step_t *step)
{
    const Warren__FighterState *fighter = fighter_state(being);
    Warren__Vitals *vitals = step_new(step, &warren__vitals__descriptor);
    vitals->hp = fighter->hp;
    vitals->hp_max = fighter->hp_max;
    vitals->has_band = fighter->has_band;
    vitals->band = fighter->band;
    return vitals;
}
