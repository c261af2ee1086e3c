/* Players. Each types at random, loses its link now and then, resumes and resends as the protocol
 * says, and sometimes logs in a second time while its first connection goes on typing. */
#pragma once

#include "tests/simulator/affairs.h"
#include "tests/simulator/process.h"
#include "tests/simulator/verbs.h"

typedef struct bot bot_t;

typedef struct {
    uint64_t id;
    const sim_verb_t *verb;
    char *line;
    bool must_not_apply; /* It was first sent after a newer login had been welcomed. */
} pending_t;

typedef struct connection {
    bot_t *bot;
    sim_process_t *gateway;
    session_t *session; /* NULL once it has ended. */
    bool is_resume;
    bool is_refused;
    bool is_welcomed;
    bool must_resend;
    bool is_superseded;
    uint64_t series;
    uint64_t last_id;
    GQueue pending; /* Of pending_t, oldest first. */

    char *room;         /* As its snapshots and events have it. */
    GHashTable *things; /* Warren__Thing by id: what it carries, the floor and the beings. */
    GPtrArray *exits;   /* Of Warren__ExitView. */
    Warren__Vitals__Stance stance;
    affairs_t affairs;
    char *doubt; /* How its last `look` differed from all that, or NULL. */
    int64_t doubted_at_ms;
    char *last_said;      /* The last line of speech that it heard, since the last snapshot. */
    GPtrArray *new_pairs; /* Lines heard one after the other, at `pairs_at_ms`. */
    int64_t pairs_at_ms;
    GHashTable *chats; /* The lines that it has heard on a channel. */
} connection_t;

struct bot {
    sim_t *sim;
    char *player;
    char *bucket;
    char *coin;
    occasion_t next;
    int64_t away_until_ms;
    bool is_created;
    bool has_changed_password; /* Or tried to. That refuses a login that is under way. */
    bool must_look;            /* It sends one more command, which must bring it up to date. */
    char *token;
    connection_t *connection; /* Its latest; never NULL once it has tried to connect. */
    connection_t *older;      /* May be NULL. */
    unsigned lines_said;
    GHashTable *heard; /* Lines of speech. */

    uint64_t junks_certain;
    uint64_t junks_possible;
    uint64_t deaths_heard;
    uint64_t results_heard; /* Of matches. */
    /* These two are as the disks last had them. */
    uint64_t deaths;
    uint64_t savings; /* What its scrip and tokens are worth. */
};

bot_t *sim_bot_new(sim_t *sim, unsigned index);
void sim_bot_free(bot_t *bot);

/* The bot must be playing. */
void bot_type(bot_t *bot, sim_command_t command);

void bots_order_a_look(sim_t *sim);

/* Whether any bot sees that room. All must have connected. */
bool bots_are_in(const sim_t *sim, const char *room);

switchboard_hooks_t bots_hooks(sim_process_t *gateway);

/* The process, which may be a shard, is gone, and its sessions with it. */
void bots_lose_gateway(sim_t *sim, const sim_process_t *gateway);

/* A bot that is not playing, or still waits for a reply; or NULL. */
const char *bots_find_unrest(sim_t *sim);
