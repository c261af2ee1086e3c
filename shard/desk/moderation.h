/* The orders about roles, passwords, mutes and bans. An actor commits the change, and then every
 * gateway acts on it. */
#pragma once

#include "shard/desk/job.h"

void moderation_start_account(job_t *job);

void moderation_start_role(job_t *job);
void moderation_continue_role(job_t *job, Warren__AdminReply *reply);

void moderation_start_staff(job_t *job);
void moderation_finish_staff(job_t *job, Warren__AdminReply *reply);

void moderation_start_reset(job_t *job);
void moderation_continue_reset(job_t *job, Warren__AdminReply *reply);

/* For `mute`, `ban`, `unmute` and `unban`. */
void moderation_start_sanction(job_t *job);
void moderation_continue_sanction(job_t *job, Warren__AdminReply *reply);
