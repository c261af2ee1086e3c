/* Starts and stops a stage. stage_turns.c runs it. */
#include "cli/sandbox.h"
#include "cli/settings.h"
#include "cli/test/backstage.h"
#include "cli/test/puppet.h"
#include "messages/errors.h"
#include "messages/record.h"

#include <errno.h>
#include <string.h>

void stage_hashed_free(void *hashed)
{
    g_free(((hashed_t *)hashed)->hash);
    g_free(hashed);
}

/* Stands in for Argon2id, which is slow by design. */
static bool hash_password(void *context, const password_job_t *job)
{
    front_t *front = context;
    hashed_t *hashed = g_new(hashed_t, 1);
    *hashed = (hashed_t){front->board, job->ticket, g_strconcat("hash of ", job->password, NULL)};
    if (job->hash != NULL && strcmp(job->hash, hashed->hash) != 0) {
        g_clear_pointer(&hashed->hash, g_free);
    }
    g_queue_push_tail(&front->stage->hashed, hashed);
    return true;
}

static void fill_random(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)g_random_int();
    }
}

static void fill_random_for_gateway(G_GNUC_UNUSED void *context, void *bytes, size_t size)
{
    fill_random(bytes, size);
}

static void seat_station(stage_t *stage, station_t station)
{
    seat_t *seat = g_new(seat_t, 1);
    *seat = (seat_t){.station = station};
    g_ptr_array_add(stage->seats, seat);
}

station_t stage_open_front(stage_t *stage, size_t index, const char *address,
                           switchboard_hooks_t hooks)
{
    front_t *front = &stage->fronts[index];
    hooks.context = front;
    hooks.start_password_job = hash_password;
    hooks.fill_random = fill_random_for_gateway;
    front->stage = stage;
    front->board =
        switchboard_new(address, stage->folder->directory, stage->config->limits, &hooks);
    if (stage->plan.skips_rounds) {
        switchboard_skip_rounds(front->board);
    }
    return switchboard_station(front->board);
}

static void start_front(stage_t *stage, size_t index)
{
    g_autofree char *address = g_strdup_printf("gateway:%u.%zu", stage->starts, index);
    Warren__Node node = WARREN__NODE__INIT;
    node.name = address;
    directory_add_local_node(stage->folder->directory, &node);
    seat_station(stage, stage_open_front(stage, index, address, puppet_hooks()));
}

static bool start_shard(stage_t *stage, uint32_t id, GError **error)
{
    worker_options_t options = {.edition = stage->edition,
                                .directory = stage->folder->directory,
                                .config = stage->config->shard,
                                .seed = stage->plan.seed,
                                .shard = id,
                                .ledger = stage->config->ledger};
    shard_t *shard = shard_new(&options, STAGE_WORKERS, stage->folder->stores->pdata[id], error);
    stage->shards[id] = shard;
    for (size_t i = 0; shard != NULL && i < shard_station_count(shard); i++) {
        seat_station(stage, shard_station(shard, i));
    }
    return shard != NULL;
}

bool stage_start(stage_t *stage, const world_t *world, GError **error)
{
    stage->starts++;
    stage->folder = data_folder_open(stage->data, world, STAGE_SHARDS, STAGE_WORKERS, error);
    if (stage->folder == NULL) {
        return false;
    }
    for (size_t i = 0; i < STAGE_GATEWAYS; i++) {
        start_front(stage, i);
    }
    stage->edition =
        edition_new(world, stage->world_path != NULL ? stage->world_path : stage->data);
    desk_hooks_t hooks = {.fill_random = fill_random};
    stage->desk = desk_new(STAGE_DESK, stage->edition, stage->folder->directory, &hooks);
    seat_station(stage, desk_station(stage->desk));
    seat_station(stage, stage_operator(stage));
    for (uint32_t id = 0; id < STAGE_SHARDS; id++) {
        if (!start_shard(stage, id, error)) {
            stage_stop(stage);
            return false;
        }
    }
    return true;
}

void stage_stop(stage_t *stage)
{
    for (guint i = 0; i < stage->puppets->len; i++) {
        ((puppet_t *)stage->puppets->pdata[i])->session = NULL;
    }
    for (size_t i = 0; i < STAGE_GATEWAYS; i++) {
        g_clear_pointer(&stage->fronts[i].board, switchboard_free);
    }
    g_clear_pointer(&stage->desk, desk_free);
    for (size_t id = 0; id < STAGE_SHARDS; id++) {
        if (stage->shards[id] != NULL) {
            shard_close(g_steal_pointer(&stage->shards[id]));
        }
    }
    g_clear_pointer(&stage->folder, data_folder_close);
    g_clear_pointer(&stage->edition, edition_free);
    g_ptr_array_set_size(stage->seats, 0);
    g_queue_clear_full(&stage->flights, stage_flight_free);
    g_queue_clear_full(&stage->hashed, stage_hashed_free);
    g_clear_pointer(&stage->admin_reply, record_free);
    stage->is_spinning = false;
}

audit_report_t *stage_stop_and_audit(stage_t *stage, GError **error)
{
    stage_stop(stage);
    return audit_folders((const char *const[]){stage->data, NULL}, error);
}

static bool load_settings(stage_t *stage, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "limits.commands_per_second=0", "limits.logins_per_minute=0",
                            "limits.chat_per_minute=0", NULL);
    if (stage->plan.settings != NULL) {
        g_strv_builder_addv(builder, (const char **)stage->plan.settings);
    }
    g_auto(GStrv) assignments = g_strv_builder_end(builder);
    stage->config = settings_load(stage->arena, NULL, assignments, error);
    return stage->config != NULL;
}

static bool make_folder(stage_t *stage, GError **error)
{
    g_autofree char *root = g_build_filename(stage->plan.parent_folder, "warren-test-XXXXXX", NULL);
    if (g_mkdtemp(root) == NULL) {
        return FAIL(error, "cannot make a folder in %s: %s", stage->plan.parent_folder,
                    g_strerror(errno));
    }
    g_autofree char *data = g_build_filename(root, "data", NULL);
    stage->root = arena_strdup(stage->arena, root);
    stage->data = arena_strdup(stage->arena, data);
    return true;
}

stage_t *stage_open(const stage_plan_t *plan, GError **error)
{
    stage_t *stage = g_new0(stage_t, 1);
    stage->plan = *plan;
    stage->arena = arena_new();
    stage->now_ms = plan->start_ms;
    stage->operator_bag = postbag_new();
    stage->puppets = g_ptr_array_new_with_free_func((GDestroyNotify)puppet_free);
    stage->seats = g_ptr_array_new_with_free_func(g_free);
    if (!load_settings(stage, error) || !make_folder(stage, error)) {
        g_clear_pointer(&stage, stage_free);
    }
    return stage;
}

void stage_free(stage_t *stage)
{
    stage_stop(stage);
    if (stage->free_extension != NULL) {
        stage->free_extension(stage->extension);
    }
    if (stage->root != NULL) {
        sandbox_remove_folder(stage->root);
    }
    g_ptr_array_unref(stage->puppets);
    g_ptr_array_unref(stage->seats);
    postbag_free(stage->operator_bag);
    arena_free(stage->arena);
    g_free(stage);
}

const char *stage_data_folder(const stage_t *stage)
{
    return stage->data;
}

const world_t *stage_world(const stage_t *stage)
{
    g_autoptr(world_t) world = edition_take(stage->edition);
    return world; /* The edition still holds it. */
}

const directory_t *stage_directory(const stage_t *stage)
{
    return stage->folder->directory;
}

switchboard_t *stage_switchboard(stage_t *stage, size_t gateway)
{
    return stage->fronts[gateway].board;
}

void stage_adopt_puppet(stage_t *stage, void *puppet)
{
    g_ptr_array_add(stage->puppets, puppet);
}
