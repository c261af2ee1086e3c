/* Who is on which team. Only a player who is present is on one. */
#pragma once

#include "actors/room/entity.h"

enum {
    TEAM_LIMIT = WARREN__TEAM__YELLOW + 1, /* Teams count from 1, so 0 is none. */
    TEAM_PLAYERS_MAX = 100,
};

/* "red", and so on. */
const char *team_name(Warren__Team team);

/* The team of a gate, a goal or a scoreboard; or 0. */
Warren__Team team_of_piece(const entity_t *object);

/* NULL unless `entity`, which may be NULL, is on a team. */
const Warren__Contestant *team_member(const entity_t *entity);

/* NULL unless `entity`, which may be NULL, is on a team in the match that is under way. */
const Warren__Contestant *team_contestant(const entity_t *entity);

/* The player must be on a team. */
Warren__Contestant *team_edit(room_t *room, entity_t *player);

/* All who are on any team. */
entity_list_t team_members(const room_t *room, step_t *step);

/* These two tell nobody. Joining forgets all of a match that the player was in. */
void team_join(room_t *room, entity_t *player, Warren__Team team);
void team_leave(room_t *room, entity_t *player);
