/* The world actor's answers to `build`, `rooms` and `visit`. */
#pragma once

#include "actors/world/registry.h"

/* `from` is the player's room. */
void registrar_serve(registry_t *registry, const char *from, const Warren__Petition *petition,
                     step_t *step);
