/* How long a room's chat pauses while the room is moved to another shard. */
#include "bench/move.h"

#include "bench/workload.h"

#include <stdio.h>

static bool run_round(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                      GError **error)
{
    venue_t venue;
    if (!bench_open_venue(bench, MOVE_PLAYERS, MOVE_PLAYERS, &venue, error)) {
        return false;
    }
    const chat_plan_t plan = {.lines_per_second = MOVE_LINES_PER_SECOND,
                              .warm_up_s = CHAT_WARM_UP_S,
                              .measured_s = (uint32_t)bench->seconds,
                              .interrupted = bench->interrupted};
    uint32_t moves = move_run(&venue, &plan, figures, error);
    bench_close_venue(&venue, moves == 0);
    return moves > 0;
}

static void describe(const bench_t *bench)
{
    printf("Move: %d players in one room of a cluster, %d lines a second each, for %d s.\n",
           MOVE_PLAYERS, MOVE_LINES_PER_SECOND, bench->seconds);
}

const workload_t workload_move = {.name = "move", .run_round = run_round, .describe = describe};
