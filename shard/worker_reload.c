/* A worker takes up the edition's world at the start of a turn. Each of its rooms follows at the
 * start of its own next turn, so a worker with thousands of them is never long away from play. */
#include "actors/scripts/scripts.h"
#include "messages/address.h"
#include "shard/worker_state.h"

static void visit_removed_rooms(worker_t *worker, const world_t *before, const world_t *after)
{
    const Warren__WorldFile *content = world_content(before);
    for (size_t i = 0; i < content->n_rooms; i++) {
        if (world_room(after, content->rooms[i]->id) == NULL) {
            g_autofree char *address = address_of_room(content->rooms[i]->id);
            worker_visit_removed(worker, address);
        }
    }
}

void worker_follow_edition(worker_t *worker)
{
    if (worker->is_closed || edition_has(worker->options.edition, worker->world)) {
        return;
    }
    g_autoptr(world_t) before = worker->world;
    worker->world = edition_take(worker->options.edition);
    worker->setting.world = worker->world;
    scripts_free(worker->setting.scripts);
    worker->setting.scripts = scripts_new();
    worker_run_all_soon(worker);
    visit_removed_rooms(worker, before, worker->world);
}

static bool has_outdated_residents(const worker_t *worker)
{
    for (GTreeNode *node = g_tree_node_first(worker->by_address); node != NULL;
         node = g_tree_node_next(node)) {
        if (resident_is_outdated(g_tree_node_value(node), &worker->setting)) {
            return true;
        }
    }
    return false;
}

Warren__Readings *worker_report_reload(worker_t *worker, step_t *step)
{
    worker_follow_edition(worker);
    Warren__Reading *own = step_new(step, &warren__reading__descriptor);
    own->shard = worker->options.shard;
    own->state = has_outdated_residents(worker) ? WARREN__READING__STATE__WORKING
                                                : WARREN__READING__STATE__DONE;
    Warren__Readings *readings = step_new(step, &warren__readings__descriptor);
    readings->readings = step_list(step, 1);
    readings->readings[readings->n_readings++] = own;
    return readings;
}
