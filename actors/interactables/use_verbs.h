/* The verbs that work objects. docs/interactables.md is the manual. */
#pragma once

#include "actors/verbs/verb.h"

void verb_use(deed_t *deed);

/* The object that `open` and its kin may mean, or NULL. */
entity_t *use_find_lockable(const deed_t *deed);

/* What those verbs do to it. */
void use_open(deed_t *deed, entity_t *object);
void use_close(deed_t *deed, entity_t *object);
void use_lock(deed_t *deed, entity_t *object);
void use_unlock(deed_t *deed, entity_t *object);
