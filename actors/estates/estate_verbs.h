/* The verbs for arranging rooms and for having them. */
#pragma once

#include "actors/verbs/verb.h"

void verb_place(deed_t *deed);
void verb_move(deed_t *deed);
void verb_rotate(deed_t *deed);
void verb_pickup(deed_t *deed);
void verb_reclaim(deed_t *deed);

void verb_rights(deed_t *deed);
void verb_rename(deed_t *deed);
void verb_describe(deed_t *deed);

void verb_build(deed_t *deed);
void verb_rooms(deed_t *deed);
void verb_visit(deed_t *deed);
void verb_home(deed_t *deed);
