/* Where the room's rules meet Lua scripts. docs/scripting.md is the manual.
 *
 * A hook that can veto runs at once, as does one about a player who may be gone afterwards. The
 * others are cued, and run in scripts_settle, so that none runs in the middle of another's work. */
#pragma once

#include "actors/verbs/verb.h"

extern const family_t scripts_family;

/* One for each worker. It makes no Lua state until a script first runs. */
scripts_t *scripts_new(void);
void scripts_free(scripts_t *scripts);

/* Runs the hooks that are cued, and those that they set off. No draft may be open. */
void scripts_settle(room_t *room, step_t *step);

/* Whether any script can be in the room. */
bool scripts_may_be_in(const room_t *room);

/* These two run inside a draft. False if they have refused the deed: the caller then drops it. */
bool scripts_allow_say(deed_t *deed);
bool scripts_allow_use(deed_t *deed, entity_t *thing);

bool scripts_hear_use(const room_t *room, const entity_t *thing);

/* Why a player may not go, with nothing changed. If NULL, the player must leave at once. */
const char *scripts_bar_leaving(room_t *room, entity_t *player, const passage_t *passage,
                                step_t *step);

/* `source` and `player` may be NULL. */
void scripts_cue_signal(room_t *room, const char *key, entity_t *source, entity_t *player,
                        step_t *step);

/* The verb that a script gives the player under that name, or NULL. */
const verb_t *scripts_find_verb(const deed_t *deed, const char *name);

/* All such verbs, each name once. The list is in the step's scratch memory. */
const script_verb_t **scripts_list_verbs(const deed_t *deed, size_t *count);
