/* The parts of a stage, for its own files and for tests that tamper with its network. */
#pragma once

#include "cli/test/stage.h"
#include "shard/data_folder.h"
#include "shard/desk/desk.h"
#include "shard/shard.h"

#define STAGE_DESK "desk:0"
#define STAGE_OPERATOR "client:00"

typedef struct {
    station_t station;
    int64_t turn_at_ms;
} seat_t;

typedef struct {
    seat_t *seat;
    GBytes *envelope;
} flight_t;

typedef struct {
    switchboard_t *board;
    uint64_t ticket;
    char *hash; /* NULL for a wrong password. */
} hashed_t;

typedef struct {
    stage_t *stage;
    switchboard_t *board;
} front_t;

struct stage {
    stage_plan_t plan;
    arena_t *arena;
    const char *root;
    const char *data;
    Warren__Config *config;
    int64_t now_ms;
    unsigned starts;
    GPtrArray *puppets;

    const char *world_path; /* What a reload reads. If it is NULL, a reload finds no world. */
    edition_t *edition;
    data_folder_t *folder; /* NULL while it is stopped. */
    shard_t *shards[STAGE_SHARDS];
    front_t fronts[STAGE_GATEWAYS];
    desk_t *desk;
    GPtrArray *seats; /* The gateways' come first. */
    postbag_t *operator_bag;
    Warren__AdminReply *admin_reply;

    GQueue flights;
    GQueue hashed;
    bool is_spinning;
    bool allows_strays; /* What is sent to the operator or to no mailbox is dropped. */

    /* If set, it takes each flight as it is sent, in place of `flights`. */
    void (*intercept)(stage_t *stage, flight_t *flight);
    void *extension;
    GDestroyNotify free_extension;
};

flight_t *stage_flight_new(seat_t *seat, GBytes *envelope);
void stage_flight_free(void *flight);
void stage_hashed_free(void *hashed);

/* NULL if nobody has the mailbox. */
seat_t *stage_seat_of(const stage_t *stage, const char *mailbox);

/* Sends an envelope from outside the cluster. */
void stage_post(stage_t *stage, const char *mailbox, const Warren__Envelope *envelope);

/* The operator's station, which keeps the desk's reply. */
station_t stage_operator(stage_t *stage);

/* Makes a gateway's switchboard, with `hooks` for its links. */
station_t stage_open_front(stage_t *stage, size_t index, const char *address,
                           switchboard_hooks_t hooks);
