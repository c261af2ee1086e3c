/* A player's request that another actor answers. The gateway repeats a request until it has a
 * reply, and the verb then runs again, so whoever answers must do no harm by hearing it twice. */
#pragma once

#include "actors/verbs/verb.h"

enum {
    PETITION_NAME_CHARACTERS_MAX = 60, /* Of a room's name, and of what is searched for. */
};

/* It borrows from the deed. */
Warren__Petition petition_of(const deed_t *deed, Warren__Petition__Kind kind);

/* Hands the deed on. If `to` cannot be reached, it refuses it instead, and returns false. */
bool petition_send(deed_t *deed, const char *to, Warren__Petition *petition);

/* `reply` needs no id. */
void petition_reply(const Warren__Petition *petition, Warren__Reply *reply, step_t *step);
void petition_answer(const Warren__Petition *petition, Warren__Code code, const char *message,
                     step_t *step);

/* What a player is told once a room has been built. */
void petition_announce(const Warren__Petition *petition, const Warren__Estate *estate,
                       step_t *step);
