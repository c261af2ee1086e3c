#include "shard/commit_gate.h"

#include "cluster/router.h"

#include <string.h>

typedef struct {
    size_t bytes;
    GPtrArray *held; /* Of held_t. */
} pending_write_t;

/* One allocation: the envelope, then its address. */
typedef struct {
    size_t size;
    uint8_t bytes[];
} held_t;

struct commit_gate {
    const char *worker;
    const char *store;
    const directory_t *directory;
    router_t *router;
    postbag_t *outgoing;

    uint64_t committed;
    GQueue pending; /* Writes `committed` + 1 onward. */
    size_t waiting_bytes;

    arena_t *turn_memory;
    GPtrArray *turn_writes; /* Of Warren__ActorWrite. */
    Warren__Roster *turn_roster;
    bool is_open; /* The last pending write is this turn's. */
};

static void pending_write_free(void *data)
{
    pending_write_t *write = data;
    g_ptr_array_unref(write->held);
    g_free(write);
}

commit_gate_t *commit_gate_new(const char *worker, const char *store, const directory_t *directory,
                               postbag_t *outgoing)
{
    commit_gate_t *gate = g_new(commit_gate_t, 1);
    *gate = (commit_gate_t){.worker = worker,
                            .store = store,
                            .directory = directory,
                            .router = router_new(directory),
                            .outgoing = outgoing,
                            .turn_memory = arena_new(),
                            .turn_writes = g_ptr_array_new()};
    return gate;
}

void commit_gate_free(commit_gate_t *gate)
{
    g_queue_clear_full(&gate->pending, pending_write_free);
    g_ptr_array_unref(gate->turn_writes);
    arena_free(gate->turn_memory);
    router_free(gate->router);
    g_free(gate);
}

static uint64_t last_number(const commit_gate_t *gate)
{
    return gate->committed + gate->pending.length;
}

static void count_bytes(commit_gate_t *gate, pending_write_t *write, size_t bytes)
{
    write->bytes += bytes;
    gate->waiting_bytes += bytes;
}

static pending_write_t *open_write(commit_gate_t *gate)
{
    if (!gate->is_open) {
        gate->is_open = true;
        pending_write_t *write = g_new0(pending_write_t, 1);
        write->held = g_ptr_array_new_with_free_func(g_free);
        g_queue_push_tail(&gate->pending, write);
    }
    return g_queue_peek_tail(&gate->pending);
}

void commit_gate_write_roster(commit_gate_t *gate)
{
    gate->turn_roster = directory_roster(gate->directory, gate->turn_memory);
    count_bytes(gate, open_write(gate), sizeof(Warren__Roster));
}

uint64_t commit_gate_write(commit_gate_t *gate, const char *actor, const GByteArray *rows)
{
    Warren__ActorWrite *part = arena_alloc_raw(gate->turn_memory, sizeof(*part));
    warren__actor_write__init(part);
    part->actor = arena_strdup(gate->turn_memory, actor);
    part->rows.len = rows->len;
    part->rows.data = memcpy(arena_alloc_raw(gate->turn_memory, rows->len), rows->data, rows->len);
    g_ptr_array_add(gate->turn_writes, part);
    count_bytes(gate, open_write(gate), sizeof(*part) + rows->len);
    return last_number(gate);
}

/* An envelope for an address that is gone is dropped, as if lost. */
static void send_now(commit_gate_t *gate, const char *to, const uint8_t *bytes, size_t size)
{
    const char *mailbox = router_route(gate->router, to);
    if (mailbox != NULL) {
        postbag_add_packed(gate->outgoing, mailbox, bytes, size);
    }
}

void commit_gate_send_after(commit_gate_t *gate, uint64_t number, const packed_t *envelope)
{
    if (commit_gate_is_committed(gate, number)) {
        send_now(gate, envelope->to, envelope->bytes, envelope->size);
        return;
    }
    size_t address_size = strlen(envelope->to) + 1;
    held_t *held = g_malloc(sizeof(held_t) + envelope->size + address_size);
    held->size = envelope->size;
    memcpy(held->bytes, envelope->bytes, envelope->size);
    memcpy(held->bytes + envelope->size, envelope->to, address_size);

    pending_write_t *write =
        g_queue_peek_nth(&gate->pending, (guint)(number - gate->committed - 1));
    g_ptr_array_add(write->held, held);
    count_bytes(gate, write, envelope->size);
}

void commit_gate_end_turn(commit_gate_t *gate)
{
    if (!gate->is_open) {
        return;
    }
    gate->is_open = false;
    Warren__Write write = WARREN__WRITE__INIT;
    write.number = last_number(gate);
    write.actors = (Warren__ActorWrite **)gate->turn_writes->pdata;
    write.n_actors = gate->turn_writes->len;
    write.roster = g_steal_pointer(&gate->turn_roster);
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = (char *)gate->store;
    envelope.from = (char *)gate->worker;
    envelope.body_case = WARREN__ENVELOPE__BODY_WRITE;
    envelope.write = &write;
    postbag_add(gate->outgoing, gate->store, &envelope);

    g_ptr_array_set_size(gate->turn_writes, 0);
    arena_reset(gate->turn_memory);
}

void commit_gate_on_committed(commit_gate_t *gate, uint64_t number)
{
    guint unsent = gate->is_open ? 1 : 0;
    while (gate->committed < number && gate->pending.length > unsent) {
        pending_write_t *write = g_queue_pop_head(&gate->pending);
        gate->committed++;
        for (guint i = 0; i < write->held->len; i++) {
            const held_t *held = write->held->pdata[i];
            send_now(gate, (const char *)held->bytes + held->size, held->bytes, held->size);
        }
        gate->waiting_bytes -= write->bytes;
        pending_write_free(write);
    }
}

bool commit_gate_is_committed(const commit_gate_t *gate, uint64_t number)
{
    return number <= gate->committed;
}

size_t commit_gate_waiting_bytes(const commit_gate_t *gate)
{
    return gate->waiting_bytes;
}
