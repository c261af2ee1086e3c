#include "actors/room/view_vitals.h"

#include "actors/combat/fighter.h"

static void add_statuses(Warren__Vitals *vitals, const Warren__FighterState *fighter, step_t *step)
{
    vitals->statuses = step_list(step, fighter->n_statuses);
    for (size_t i = 0; i < fighter->n_statuses; i++) {
        const Warren__StatusDef *def = world_status(step->setting->world, fighter->statuses[i]->id);
        if (def != NULL) {
            vitals->statuses[vitals->n_statuses++] = def->name;
        }
    }
}

Warren__Vitals *view_vitals(const entity_t *being, step_t *step)
{
    const Warren__FighterState *fighter = fighter_state(being);
    Warren__Vitals *vitals = step_new(step, &warren__vitals__descriptor);
    vitals->hp = fighter->hp;
    vitals->hp_max = fighter->hp_max;
    vitals->has_band = fighter->has_band;
    vitals->band = fighter->band;
    vitals->stance = fighter_stance(being, step);
    vitals->has_stance = vitals->stance != WARREN__VITALS__STANCE__OBSERVING;
    vitals->target = fighter->target != NULL ? arena_strdup(step->scratch, fighter->target) : NULL;
    if (fighter->n_statuses > 0) {
        add_statuses(vitals, fighter, step);
    }
    if (entity_is_creature(being)) {
        RECORD_SET(vitals, role, creature_state(being)->role);
        vitals->has_protected_ = vitals->protected_ = fighter_template(being)->protected_;
    }
    return vitals;
}
