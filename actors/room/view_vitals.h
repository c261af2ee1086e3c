/* A being's health and place in a fight, as players see them. */
#pragma once

#include "actors/room/entity.h"

Warren__Vitals *view_vitals(const entity_t *being, step_t *step);
