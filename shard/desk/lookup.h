/* What the operator names in the world's files. Where there is no such thing, each of these fails
 * the job, suggests the nearest id, and returns NULL. */
#pragma once

#include "shard/desk/job.h"

const Warren__RoomDef *lookup_room(job_t *job, const char *id);
const Warren__ItemDef *lookup_item(job_t *job, const char *id);
const spawn_site_t *lookup_spawn(job_t *job, const char *id);

/* As lookup_room, but a room that a player has built will do too. */
bool lookup_any_room(job_t *job, const char *id);
