/* The furniture that keeps things: its behaviors and its verbs. */
#pragma once

#include "actors/objects/behavior.h"

extern const behavior_t rentable_behavior;
extern const behavior_t love_lock_behavior;
extern const behavior_t mystery_box_behavior;
extern const behavior_t trophy_behavior;
extern const behavior_t post_it_behavior;
extern const behavior_t sticky_pole_behavior;
extern const behavior_t mannequin_behavior;
extern const behavior_t toner_behavior;

/* It opens the boxes, which may be carried. */
extern const family_t mystery_box_family;

void verb_rent(deed_t *deed);
void verb_buyout(deed_t *deed);
void verb_invite(deed_t *deed);
void verb_cancel(deed_t *deed);
void verb_inscribe(deed_t *deed);
void verb_write(deed_t *deed);
void verb_colour(deed_t *deed);
void verb_dress(deed_t *deed);
void verb_outfit(deed_t *deed);

/* For `cancel`. Each returns false, with nothing done, if there is nothing of its kind to cancel.
 * `name` may be NULL. */
bool mystery_box_cancel(deed_t *deed, const char *name);
bool love_lock_cancel(deed_t *deed, const char *name);

/* For `colour`, once the player may change the object. */
void post_it_colour(deed_t *deed, entity_t *note, const char *name);
void toner_colour(deed_t *deed, entity_t *toner, const char *name);

/* The room's background, in the step's scratch memory; or NULL if no toner is on. */
char *toner_background(const room_t *room, step_t *step);
