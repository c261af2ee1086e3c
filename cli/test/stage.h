/* A whole cluster on one thread and simulated time: the production shards, stores, admin desk
 * and two gateways' switchboards, with no ports, no rate limits and no real password hashes. */
#pragma once

#include "content/world.h"
#include "gateway/switchboard.h"
#include "storage/audit.h"

typedef struct stage stage_t;

enum {
    STAGE_SHARDS = 2,
    STAGE_WORKERS = 2,
    STAGE_GATEWAYS = 2,
};

typedef struct {
    const char *parent_folder;   /* The stage makes a folder there, and removes it when freed. */
    const char *const *settings; /* KEY=VALUE, ending in NULL. May be NULL. */
    uint64_t seed;
    int64_t start_ms;
    int steps_to_settle_max; /* More at one instant are taken for an endless loop. */
    bool skips_rounds;       /* See switchboard_skip_rounds. */
    /* Told of what no sound cluster does, such as sending to nobody. */
    void (*complain)(const char *problem);
} stage_plan_t;

/* A stage that is stopped. */
stage_t *stage_open(const stage_plan_t *plan, GError **error);
void stage_free(stage_t *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stage_t, stage_free)

/* Starts on the data that it has. It holds `world` until it stops or reloads. */
bool stage_start(stage_t *stage, const world_t *world, GError **error);

/* Loses all that is in memory or on the network, as a crash would. */
void stage_stop(stage_t *stage);

/* Stops, and audits the data. */
audit_report_t *stage_stop_and_audit(stage_t *stage, GError **error);

/* Delivers one envelope, or gives one turn that is due. False if there is neither. */
bool stage_step(stage_t *stage);

/* Steps until nothing more happens at the present time. */
void stage_settle(stage_t *stage);

/* Moves on to the next time at which anything is due, but not past `until_ms`, and settles. */
void stage_move_on(stage_t *stage, int64_t until_ms);
void stage_advance(stage_t *stage, int64_t ms);
int64_t stage_now_ms(const stage_t *stage);

/* Sends a request to the admin desk, and lets nothing happen yet. */
void stage_begin_request(stage_t *stage, Warren__AdminRequest *request);

/* Lets time pass until the desk replies, or gives NULL. The reply is for record_free. */
Warren__AdminReply *stage_await_reply(stage_t *stage);

const char *stage_data_folder(const stage_t *stage);
const world_t *stage_world(const stage_t *stage);
const directory_t *stage_directory(const stage_t *stage);

/* For puppets. The stage frees those that it adopts. */
switchboard_t *stage_switchboard(stage_t *stage, size_t gateway);
void stage_adopt_puppet(stage_t *stage, void *puppet);
void stage_poke_gateways(stage_t *stage);
