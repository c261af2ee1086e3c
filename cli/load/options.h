/* The command line of `warren load`, read and checked. */
#pragma once

#include "cli/admin_target.h"
#include "cli/load/swarm.h"
#include "cli/load/thresholds.h"

typedef struct {
    admin_target_t target;
    char *command_line;   /* As a shell would take it. */
    playbook_t *playbook; /* NULL for a built-in scenario. */
    swarm_plan_t plan;    /* The part that needs no server. A ramp's `players` is its ceiling. */
    uint32_t per_room;
    thresholds_t thresholds;
    char *report_path; /* May be NULL. */
    gboolean ramps;
    gboolean json;
} load_options_t;

/* `options` starts zeroed. Returns an exit status, having said why if it is not STATUS_OK. */
int load_options_read(load_options_t *options, int argc, char **argv);

void load_options_clear(load_options_t *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(load_options_t, load_options_clear)
