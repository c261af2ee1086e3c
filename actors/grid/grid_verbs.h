/* The verbs of rooms that have a floor. */
#pragma once

#include "actors/grid/path.h"
#include "actors/verbs/verb.h"

void verb_walk(deed_t *deed);
void verb_stop(deed_t *deed);
void verb_map(deed_t *deed);
void verb_sit(deed_t *deed);
void verb_lie(deed_t *deed);
void verb_stand(deed_t *deed);
void verb_face(deed_t *deed);

/* If the room has none, refuses and returns false. */
bool deed_has_floor(deed_t *deed);

/* The things on the floor and the beings that the words name, the nearest first. If there are
 * none, it refuses. */
entity_list_t deed_find_nearest(deed_t *deed, const char *words);

void deed_sort_by_distance(const deed_t *deed, entity_list_t things);

/* For a hint: words by which `walk to` finds this very thing. The player's own, if they do. */
const char *deed_name_to_walk_to(const deed_t *deed, const entity_t *thing);

/* These set the player walking, or refuse with the cause and return false. */
bool deed_walk(deed_t *deed, goal_t goal);
bool deed_walk_onto(deed_t *deed, tile_t tile);
