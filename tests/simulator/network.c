#include "tests/simulator/network.h"

#include "cluster/bridge/admission.h"
#include "messages/codec.h"
#include "messages/mapping.h"
#include "tests/simulator/operator.h"
#include "tests/simulator/registry.h"
#include "tests/simulator/truth.h"
#include "tests/simulator/witness.h"

#include <string.h>

enum {
    LATENCY_MS_MAX = 2,
    DELAY_MS_MAX = 6000,
    TRACED_BYTES_MAX = 400,
};

typedef struct {
    occasion_t arrival;
    sim_process_t *from;
    sim_process_t *to;
    Warren__BridgeHeader header;
    const char *mailbox;
    GBytes *envelope;
} flight_t;

bool network_is_cut(const sim_t *sim, const sim_process_t *from, const sim_process_t *to)
{
    return sim->cut_until_ms[from->index][to->index] > sim->now_ms;
}

/* Health checks would drown the rest, and their answers hold real timings. */
static bool is_routine(const Warren__Envelope *envelope)
{
    return (envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST &&
            envelope->admin_request->body_case == WARREN__ADMIN_REQUEST__BODY_STATS) ||
           (envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REPLY &&
            envelope->admin_reply->body_case == WARREN__ADMIN_REPLY__BODY_STATS);
}

static void trace(sim_t *sim, const char *fate, const Warren__Envelope *envelope)
{
    if (sim->trace == NULL || is_routine(envelope)) {
        return;
    }
    json_t *json = mapping_to_json(&envelope->base);
    json_object_del(json, "to");
    json_object_del(json, "from");
    g_autofree char *body = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    sim_note(sim, "    %s%s -> %s %.*s", fate, envelope->from, envelope->to, TRACED_BYTES_MAX,
             body);
}

static void receive(seat_t *seat, const parcel_t *parcel)
{
    sim_t *sim = seat->process->sim;
    trace(sim, "", parcel->envelope);
    if (parcel->envelope->body_case == WARREN__ENVELOPE__BODY_WRITE) {
        truth_expect_changes(sim, seat->process, parcel->envelope->write);
    }
    station_hand(&seat->station, parcel, sim_process_now_ms(seat->process));
    sim_process_stir_seat(seat);
}

void network_hand_over(seat_t *seat, const Warren__Envelope *envelope)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &envelope->base);
    receive(seat, &(parcel_t){envelope, packed->data, packed->len});
}

static void flight_free(void *data)
{
    flight_t *flight = data;
    g_bytes_unref(flight->envelope);
    g_free(flight);
}

static node_identity_t identity_of(const sim_process_t *process)
{
    return (node_identity_t){REGISTRY_CLUSTER, g_intern_string(process->node->name),
                             process->node->epoch};
}

/* What was meant for a dead process can reach the one that took its port. */
static bool is_admitted(const flight_t *flight)
{
    node_identity_t self = identity_of(flight->to);
    uint64_t listed_epoch = flight->to->listed_epochs[flight->from->index];
    return admission_judge(&self, &flight->header, listed_epoch) == ADMISSION_GRANTED;
}

static void land(sim_t *sim, void *owner)
{
    flight_t *flight = owner;
    sim_process_t *to = flight->to;
    bool is_connected = to->is_up && !network_is_cut(sim, flight->from, to) && is_admitted(flight);
    if (is_connected && !sim_process_is_running(to)) {
        sim_schedule(sim, &flight->arrival, to->paused_until_ms - sim->now_ms);
        return;
    }
    parcel_t parcel = {0};
    parcel.bytes = g_bytes_get_data(flight->envelope, &parcel.size);
    parcel.envelope =
        codec_unpack(sim->arena, &warren__envelope__descriptor, parcel.bytes, parcel.size);
    seat_t *seat = is_connected ? sim_process_seat(to, flight->mailbox) : NULL;
    if (seat != NULL) {
        receive(seat, &parcel);
    } else {
        trace(sim, "UNDELIVERABLE ", parcel.envelope);
    }
    flight_free(flight);
}

static void launch(sim_process_t *from, sim_process_t *to, const char *mailbox,
                   const parcel_t *parcel, int delay_ms)
{
    node_identity_t self = identity_of(from);
    flight_t *flight = g_new(flight_t, 1);
    *flight =
        (flight_t){.from = from,
                   .to = to,
                   .header = admission_header(&self, WARREN__BRIDGE_HEADER__KIND__PIECE,
                                              identity_of(to).node, from->listed_epochs[to->index]),
                   .mailbox = g_intern_string(mailbox),
                   .envelope = g_bytes_new(parcel->bytes, parcel->size)};
    occasion_init(&flight->arrival, flight, land);
    flight->arrival.discard = flight_free;
    sim_schedule(from->sim, &flight->arrival, delay_ms);
}

/* Mostly short, and now and then longer than any timeout. */
static int roll_delay(sim_t *sim)
{
    return sim_roll(sim, 1, DELAY_MS_MAX >> sim_roll(sim, 0, 9));
}

static void send_afar(sim_process_t *from, sim_process_t *to, const char *mailbox,
                      const parcel_t *parcel, int latency_ms)
{
    sim_t *sim = from->sim;
    const weather_t *weather = sim->is_calm ? &(weather_t){0} : &sim->weather;
    if (sim_chance(sim, weather->repeat)) {
        SIM_COUNT(sim, REPEATED);
        launch(from, to, mailbox, parcel, roll_delay(sim));
    }
    if (sim_chance(sim, weather->drop)) {
        SIM_COUNT(sim, DROPPED);
        trace(sim, "DROPPED ", parcel->envelope);
    } else if (sim_chance(sim, weather->delay)) {
        SIM_COUNT(sim, DELAYED);
        trace(sim, "DELAYED ", parcel->envelope);
        launch(from, to, mailbox, parcel, roll_delay(sim));
    } else {
        launch(from, to, mailbox, parcel, latency_ms);
    }
}

/* NULL if the node that the sender believes in is gone. */
static sim_process_t *process_behind(const sim_process_t *sender, const char *mailbox)
{
    const char *node = directory_remote_node_of(sender->directory, mailbox);
    for (size_t i = 0; node != NULL && i < SIM_PROCESSES; i++) {
        sim_process_t *process = sender->sim->processes[i];
        if (process->is_up && strcmp(process->node->name, node) == 0) {
            return process;
        }
    }
    return NULL;
}

static void send_batch(void *context, const char *mailbox, const uint8_t *bytes, size_t size)
{
    sim_process_t *from = context;
    sim_t *sim = from->sim;
    seat_t *local = sim_process_seat(from, mailbox);
    sim_process_t *to = local != NULL ? from : process_behind(from, mailbox);
    /* The same for each pair of processes, so that order is kept unless a fault breaks it. */
    int latency_ms = to != NULL ? (int)((from->index + to->index) % LATENCY_MS_MAX) + 1 : 0;

    const Warren__Batch *batch = codec_unpack(sim->arena, &warren__batch__descriptor, bytes, size);
    for (size_t i = 0; i < batch->n_envelopes; i++) {
        parcel_t parcel = {.bytes = batch->envelopes[i].data, .size = batch->envelopes[i].len};
        parcel.envelope =
            codec_unpack(sim->arena, &warren__envelope__descriptor, parcel.bytes, parcel.size);
        witness_overhear(sim, from, parcel.envelope);
        if (strcmp(mailbox, OPERATOR_ADDRESS) == 0) {
            operator_on_reply(sim, parcel.envelope->admin_reply);
        } else if (local != NULL && strcmp(mailbox, parcel.envelope->from) == 0) {
            /* It could not answer into the postbag that is being emptied. */
            launch(from, from, mailbox, &parcel, 0);
        } else if (local != NULL) {
            receive(local, &parcel);
        } else if (to != NULL) {
            send_afar(from, to, mailbox, &parcel, latency_ms);
        }
    }
}

void network_send_all(seat_t *sender)
{
    postbag_flush(sender->station.outgoing, send_batch, sender->process);
}
