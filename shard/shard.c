#include "shard/shard.h"

#include "messages/address.h"
#include "messages/station_thread.h"
#include "storage/write_queue.h"

struct shard {
    int64_t watchdog_after_ms;
    write_queue_t *queue;
    GPtrArray *workers;
    GPtrArray *mailboxes; /* Theirs. */

    station_thread_t *writer_thread;
    GPtrArray *worker_threads;
    watchdog_t *watchdog;
};

static GPtrArray *list_removed_rooms(const worker_options_t *options)
{
    GPtrArray *addresses = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(arena_t) arena = arena_new();
    g_autoptr(world_t) world = edition_take(options->edition);
    const Warren__Placements *all = directory_export(options->directory, arena);
    for (size_t i = 0; i < all->n_placements; i++) {
        const Warren__Placement *placement = all->placements[i];
        const char *id = address_room_id(placement->address);
        if (placement->shard == options->shard && id != NULL && !estate_id_parse(id, NULL) &&
            world_room(world, id) == NULL) {
            g_ptr_array_add(addresses, g_strdup(placement->address));
        }
    }
    return addresses;
}

shard_t *shard_new(const worker_options_t *options, uint32_t workers, store_t *store,
                   GError **error)
{
    g_autoptr(GPtrArray) senders = store_list_senders(store, error);
    if (senders == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) removed = list_removed_rooms(options);
    shard_t *shard = g_new0(shard_t, 1);
    shard->watchdog_after_ms = options->config->watchdog_after_millis;
    shard->queue = write_queue_new(store, options->shard);
    write_queue_limit_ledger(shard->queue, options->ledger);
    shard->workers = g_ptr_array_new_with_free_func((GDestroyNotify)worker_free);
    shard->mailboxes = g_ptr_array_new();
    shard->worker_threads = g_ptr_array_new();
    for (uint32_t index = 0; index < workers; index++) {
        worker_t *worker = worker_new(options, index);
        g_ptr_array_add(shard->workers, worker);
        g_ptr_array_add(shard->mailboxes, (char *)worker_station(worker).mailbox);
        for (guint i = 0; i < senders->len; i++) {
            worker_rouse(worker, senders->pdata[i]);
        }
        for (guint i = 0; i < removed->len; i++) {
            worker_visit_removed(worker, removed->pdata[i]);
        }
    }
    write_queue_ring_alarms(shard->queue, shard->mailboxes);
    return shard;
}

size_t shard_station_count(const shard_t *shard)
{
    return 1 + shard->workers->len;
}

station_t shard_station(const shard_t *shard, size_t index)
{
    return index == 0 ? write_queue_station(shard->queue)
                      : worker_station(shard->workers->pdata[index - 1]);
}

bool shard_start(shard_t *shard, GError **error)
{
    guint count = shard->workers->len;
    g_autofree const char **mailboxes = g_new0(const char *, count + 1);
    g_autofree const pulse_t **pulses = g_new(const pulse_t *, count);
    for (guint i = 0; i < count; i++) {
        mailboxes[i] = shard->mailboxes->pdata[i];
        pulses[i] = worker_pulse(shard->workers->pdata[i]);
    }

    station_t writer = write_queue_station(shard->queue);
    shard->writer_thread = station_thread_start(&writer, mailboxes, error);
    if (shard->writer_thread == NULL) {
        return false;
    }
    for (guint i = 0; i < count; i++) {
        station_t worker = worker_station(shard->workers->pdata[i]);
        const char *const partners[] = {writer.mailbox, NULL};
        station_thread_t *thread = station_thread_start(&worker, partners, error);
        if (thread == NULL) {
            return false;
        }
        g_ptr_array_add(shard->worker_threads, thread);
    }
    shard->watchdog = watchdog_start(pulses, count, shard->watchdog_after_ms, error);
    return shard->watchdog != NULL;
}

void shard_ask_to_stop(shard_t *shard)
{
    for (guint i = 0; i < shard->worker_threads->len; i++) {
        station_thread_ask_to_stop(shard->worker_threads->pdata[i]);
    }
}

bool shard_close(shard_t *shard)
{
    shard_ask_to_stop(shard);
    bool is_saved = true;
    for (guint i = 0; i < shard->worker_threads->len; i++) {
        is_saved &= station_thread_stop(shard->worker_threads->pdata[i]);
    }
    is_saved &= station_thread_stop(shard->writer_thread);
    watchdog_stop(shard->watchdog);

    g_ptr_array_unref(shard->worker_threads);
    g_ptr_array_unref(shard->workers);
    write_queue_free(shard->queue);
    g_ptr_array_unref(shard->mailboxes);
    g_free(shard);
    return is_saved;
}
