/* An actor that a worker has in memory, with its inbox and its mail: one actor's turn, and what
 * may be revealed of it when. */
#pragma once

#include "actors/actor.h"
#include "messages/alarms.h"
#include "shard/commit_gate.h"
#include "shard/inbox.h"
#include "shard/post.h"

/* How much the worker has learnt from its store about the actor. */
typedef enum {
    KNOWLEDGE_NONE,
    KNOWLEDGE_ASKED,
    KNOWLEDGE_READ,
} knowledge_t;

typedef struct {
    const char *address; /* Never freed, so that the watchdog can read it at any time. */
    const actor_kind_t *kind;
    void *actor; /* NULL, as is `post`, unless the actor is loaded and lives here. */
    post_t *post;
    world_t *world; /* Held for the actor, if it is of a kind that points into one. */
    inbox_t inbox;

    uint64_t written;  /* Its last write. */
    uint64_t awaited;  /* Its last durable write. All its later output waits for that. */
    size_t held_bytes; /* Of output, since nothing was last awaited. */
    int64_t active_at_ms;
    bool is_only_rung;  /* Nobody but its alarm has wanted it, so it saves and unloads at once. */
    int64_t save_at_ms; /* For lazy changes. */

    uint64_t load;
    int64_t load_halved_at_ms;
    uint64_t gateway_losses; /* Of the household's, those that it has been told of. */

    knowledge_t knowledge;
    Warren__Residence residence;
    bool has_stored_mail;
    bool is_unplaced;
    int64_t retry_at_ms;
    Warren__Rows *parting_rows; /* These two are what it leaves for another shard with. */
    GBytes *parting_live;
    Warren__Relocation *incoming; /* It waits for the store's word on earlier generations. */
    const char *incoming_from;

    alarm_t alarm;
    GList link; /* In the worker's queue of those that have something to do. */
    bool is_queued;
} resident_t;

/* What the residents of a worker share. */
typedef struct {
    step_t step;
    commit_gate_t *gate;
    inbox_spares_t spares;
    const directory_t *directory;
    bool is_store_failing;
    bool is_saving_all;
    uint64_t gateway_losses;
    uint64_t steps;
    uint64_t handoffs;
} household_t;

/* Sends the output of the step once write `awaited` is committed, and clears the step. */
void household_end_step(household_t *house, uint64_t awaited);

resident_t *resident_new(const char *address, const actor_kind_t *kind);
void resident_free(resident_t *resident);

/* False if the rows make no sense. */
bool resident_load(resident_t *resident, const setting_t *setting, const Warren__Rows *rows);

/* Whether its actor has yet to take up the world of `setting`, as it does in its next run. */
bool resident_is_outdated(const resident_t *resident, const setting_t *setting);

void resident_set_residence(resident_t *resident, const Warren__Residence *residence);
void resident_forget_parting(resident_t *resident);

/* Whether it has departed for another shard, which has not yet said that it has the actor. */
bool resident_is_leaving(const resident_t *resident);

/* The messages that it has handled and sent, with older ones counting for less. */
uint64_t resident_recent_load(resident_t *resident, int64_t now_ms);

/* Fires what is due, and handles a fair share of the inbox. If that has an order to move, the
 * departure is written and the actor is unloaded. */
void resident_run(resident_t *resident, household_t *house, int64_t now_ms);

/* Turns down an envelope that did not fit in the inbox. */
void resident_refuse(resident_t *resident, household_t *house, const Warren__Envelope *envelope,
                     int64_t now_ms);

/* Whether so much of its output waits for a commit that it should make no more. */
bool resident_is_backed_up(const resident_t *resident, const household_t *house);

/* When it next needs a turn with an empty inbox. */
int64_t resident_deadline_ms(const resident_t *resident);

/* Whether all of it is in its writes, so that it could be unloaded once they are committed. */
bool resident_is_at_rest(const resident_t *resident);
