/* The kinds of effect, for effects.c. Each runs inside a draft, and returns NULL or why it failed.
 */
#pragma once

#include "actors/room/entity.h"

/* Where an effect happens, and through whom. */
typedef struct {
    room_t *room;
    entity_t *source; /* May be NULL. */
    entity_t *player; /* Not NULL, if the effect's row says that it needs one. */
    step_t *step;
} occasion_t;

/* On the player. */
const char *effect_grant_loot(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_heal(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_teleport(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_dialogue(const occasion_t *occasion, const Warren__EffectDef *effect);

/* On the room and the world. */
const char *effect_set_bool(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_set_int(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_set_text(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_signal(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_spawn(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_text(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_advance_clock(const occasion_t *occasion, const Warren__EffectDef *effect);

/* On an object or a door, in this room or by mail. The first is set_status, lock and unlock. */
const char *effect_change_object(const occasion_t *occasion, const Warren__EffectDef *effect);
const char *effect_set_door(const occasion_t *occasion, const Warren__EffectDef *effect);

/* Applies what one of those two has mailed. It does nothing if the target is no longer here. */
void effect_receive(room_t *room, const Warren__EffectDef *effect, step_t *step);

/* Sends off those whom effect_teleport has named. */
void effect_send_departures(room_t *room, step_t *step);
