/* Remembers what bots were told, and checks all that they are shown afterwards against it. It
 * does no I/O. docs/chaos.md lists the checks.
 *
 * Bots are known by name. Each has at most one request unanswered, which moves at most one unit. */
#pragma once

#include "cli/chaos/findings.h"
#include "cli/load/actions.h"
#include "content/world.h"

typedef struct judge judge_t;

typedef struct {
    uint64_t requests;
    uint64_t unanswered;
    uint64_t acknowledged; /* Durable actions alone. */
    uint64_t item_moves;   /* Of those. */
    uint64_t snapshots;
} judge_counts_t;

/* Borrows `world` and `findings`. */
judge_t *judge_new(const world_t *world, findings_t *findings, int64_t (*now_ms)(void));
void judge_free(judge_t *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(judge_t, judge_free)

/* Before play: a new bot as the desk shows it, with its kit. */
void judge_enrol(judge_t *judge, const Warren__EntityReport *bot);

/* During play. */
void judge_request(judge_t *judge, const char *bot, uint64_t id, const intent_t *intent);
void judge_event(judge_t *judge, const char *bot, const Warren__Event *event);
void judge_welcome(judge_t *judge, const char *bot, uint64_t last_request);
void judge_reply(judge_t *judge, const char *bot, const Warren__Reply *reply);

/* After play: each bot, each visited room and each container on its floor, and then the end. */
void judge_bot(judge_t *judge, const Warren__EntityReport *bot);
void judge_room(judge_t *judge, const Warren__RoomReport *room);
void judge_container(judge_t *judge, const Warren__EntityReport *container);
void judge_vanished(judge_t *judge, const char *container); /* It went before its turn. */
void judge_conclude(judge_t *judge);

/* The ids of the rooms where a bot may have been, ended by NULL. Free the array alone. */
const char **judge_visited_rooms(const judge_t *judge);

judge_counts_t judge_counts(const judge_t *judge);
