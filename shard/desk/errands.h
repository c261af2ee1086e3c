/* The orders that one actor answers: a room, the room that has an entity, or the world. */
#pragma once

#include "shard/desk/job.h"

void errands_state_room(job_t *job);
void errands_state_entity(job_t *job);
void errands_teleport(job_t *job);
void errands_spawn_now(job_t *job);
void errands_reset_room(job_t *job);
void errands_give(job_t *job);
void errands_flag_room(job_t *job);
void errands_rights(job_t *job);
void errands_set_variable(job_t *job);
void errands_place_object(job_t *job);
void errands_remove_object(job_t *job);
void errands_list_objects(job_t *job);
void errands_ask_world(job_t *job);

/* A teleport as a part of another order. */
void errands_send_player(job_t *job, const char *name, char *room);

/* These start a round of another order, or fail the job if the actor's shard is down. The request
 * is numbered, so that it is obeyed once. */
void errands_ask(job_t *job, const char *address, const Warren__AdminRequest *request);
void errands_ask_account(job_t *job, const char *name, const Warren__AdminRequest *request);
void errands_look_up_account(job_t *job, char *name);
