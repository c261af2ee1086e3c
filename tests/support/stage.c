#include "tests/support/stage.h"

#include "cli/admin/requests.h"
#include "cli/settings.h"
#include "messages/codec.h"
#include "messages/mapping.h"
#include "shard/data_folder.h"
#include "shard/desk/desk.h"
#include "shard/shard.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define OPERATOR "client:00"
#define START_MS INT64_C(1800000000000)

enum {
    SHARDS = 2,
    WORKERS = 2,
    STEPS_TO_SETTLE_MAX = 10000000,
    ADMIN_WAIT_MS = 30000,
};

typedef struct {
    station_t station;
    int64_t turn_at_ms;
} seat_t;

typedef struct {
    size_t seat;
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
    scratch_t *scratch;
    const char *data;
    arena_t *arena;
    Warren__Config *config;
    int64_t now_ms;
    unsigned starts;
    GPtrArray *puppets;

    world_t *world;
    data_folder_t *folder;
    shard_t *shards[SHARDS];
    front_t fronts[STAGE_GATEWAYS];
    desk_t *desk;
    GArray *seats;
    postbag_t *operator_bag;
    json_t *admin_reply;

    GQueue flights;
    GQueue held;
    GQueue hashed;
    stage_filter_t filter;
    void *filter_context;
    Warren__Envelope__BodyCase doomed_kind;
    fate_t doom;
    bool allows_strays;
};

static void flight_free(void *data)
{
    flight_t *flight = data;
    g_bytes_unref(flight->envelope);
    g_free(flight);
}

static void hashed_free(void *data)
{
    hashed_t *hashed = data;
    g_free(hashed->hash);
    g_free(hashed);
}

/* Stands in for Argon2id, which has tests of its own. */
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

static void take_admin_reply(void *self, const parcel_t *parcel, G_GNUC_UNUSED int64_t now_ms)
{
    stage_t *stage = self;
    if (stage->allows_strays) {
        return;
    }
    cr_assert_null(stage->admin_reply, "the desk replied twice");
    stage->admin_reply = mapping_to_json(&parcel->envelope->admin_reply->base);
}

static int64_t rest(G_GNUC_UNUSED void *self, G_GNUC_UNUSED int64_t now_ms)
{
    return STATION_NO_DEADLINE;
}

static void seat_station(stage_t *stage, station_t station)
{
    seat_t seat = {.station = station};
    g_array_append_val(stage->seats, seat);
}

static station_t open_front(stage_t *stage, size_t index, const char *address,
                            switchboard_hooks_t hooks)
{
    front_t *front = &stage->fronts[index];
    hooks.context = front;
    hooks.start_password_job = hash_password;
    hooks.fill_random = fill_random_for_gateway;
    front->stage = stage;
    front->board =
        switchboard_new(address, stage->folder->directory, stage->config->limits, &hooks);
    return switchboard_station(front->board);
}

static void start_front(stage_t *stage, size_t index)
{
    g_autofree char *address = g_strdup_printf("gateway:%u.%zu", stage->starts, index);
    Warren__Node node = WARREN__NODE__INIT;
    node.name = address;
    directory_add_local_node(stage->folder->directory, &node);
    seat_station(stage, open_front(stage, index, address, puppet_hooks()));
}

static void start(stage_t *stage)
{
    g_autoptr(GError) error = NULL;
    stage->starts++;
    stage->world = world_load(scratch_path(stage->scratch, "world.yaml"), &error);
    cr_assert_not_null(stage->world, "%s", error->message);
    stage->folder = data_folder_open(stage->data, stage->world, SHARDS, WORKERS, &error);
    cr_assert_not_null(stage->folder, "%s", error->message);
    directory_t *directory = stage->folder->directory;

    for (size_t i = 0; i < STAGE_GATEWAYS; i++) {
        start_front(stage, i);
    }
    desk_hooks_t hooks = {.fill_random = fill_random};
    stage->desk = desk_new("desk:0", stage->world, directory, &hooks);
    seat_station(stage, desk_station(stage->desk));
    seat_station(stage, (station_t){.self = stage,
                                    .mailbox = OPERATOR,
                                    .outgoing = stage->operator_bag,
                                    .receive = take_admin_reply,
                                    .turn = rest});
    for (uint32_t id = 0; id < SHARDS; id++) {
        worker_options_t options = {stage->world,         directory, stage->config->shard, 1, id,
                                    stage->config->ledger};
        stage->shards[id] = shard_new(&options, WORKERS, stage->folder->stores->pdata[id], &error);
        cr_assert_not_null(stage->shards[id], "%s", error->message);
        for (size_t i = 0; i < shard_station_count(stage->shards[id]); i++) {
            seat_station(stage, shard_station(stage->shards[id], i));
        }
    }
}

static void stop(stage_t *stage)
{
    for (guint i = 0; i < stage->puppets->len; i++) {
        ((puppet_t *)stage->puppets->pdata[i])->session = NULL;
    }
    for (size_t i = 0; i < STAGE_GATEWAYS; i++) {
        switchboard_free(stage->fronts[i].board);
    }
    desk_free(stage->desk);
    for (size_t id = 0; id < SHARDS; id++) {
        shard_close(stage->shards[id]);
    }
    data_folder_close(stage->folder);
    world_free(stage->world);
    g_array_set_size(stage->seats, 0);
    g_queue_clear_full(&stage->flights, flight_free);
    g_queue_clear_full(&stage->held, flight_free);
    g_queue_clear_full(&stage->hashed, hashed_free);
    g_clear_pointer(&stage->admin_reply, json_decref);
    stage->filter = NULL;
}

stage_t *stage_new_with(const char *world, const char *const *settings)
{
    stage_t *stage = g_new0(stage_t, 1);
    stage->scratch = scratch_new();
    stage->data = scratch_path(stage->scratch, "data");
    stage->arena = arena_new();
    stage->now_ms = START_MS;
    stage->operator_bag = postbag_new();
    stage->puppets = g_ptr_array_new_with_free_func((GDestroyNotify)puppet_free);
    stage->seats = g_array_new(false, false, sizeof(seat_t));

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "limits.commands_per_second=0", "limits.logins_per_minute=0",
                            NULL);
    if (settings != NULL) {
        g_strv_builder_addv(builder, (const char **)settings);
    }
    g_auto(GStrv) assignments = g_strv_builder_end(builder);
    stage->config = settings_load(stage->arena, NULL, assignments, NULL);
    cr_assert_not_null(stage->config);
    scratch_write(stage->scratch, "world.yaml", world);
    start(stage);
    return stage;
}

void stage_free(stage_t *stage)
{
    stop(stage);
    g_ptr_array_unref(stage->puppets);
    g_array_unref(stage->seats);
    postbag_free(stage->operator_bag);
    arena_free(stage->arena);
    scratch_free(stage->scratch);
    g_free(stage);
}

static seat_t *seat_at(const stage_t *stage, size_t index)
{
    return &g_array_index(stage->seats, seat_t, index);
}

static void launch(GQueue *queue, size_t seat, const ProtobufCBinaryData *envelope)
{
    flight_t *flight = g_new(flight_t, 1);
    *flight = (flight_t){seat, g_bytes_new(envelope->data, envelope->len)};
    g_queue_push_tail(queue, flight);
}

/* The number of seats if there is none. */
static size_t seat_of(const stage_t *stage, const char *mailbox)
{
    size_t seat = 0;
    while (seat < stage->seats->len &&
           strcmp(seat_at(stage, seat)->station.mailbox, mailbox) != 0) {
        seat++;
    }
    return seat;
}

static void send_batch(void *context, const char *mailbox, const uint8_t *bytes, size_t size)
{
    stage_t *stage = context;
    size_t seat = seat_of(stage, mailbox);
    if (seat == stage->seats->len && stage->allows_strays) {
        return;
    }
    cr_assert_lt(seat, stage->seats->len, "nobody has the mailbox %s", mailbox);

    g_autoptr(arena_t) arena = arena_new();
    const Warren__Batch *batch = codec_unpack(arena, &warren__batch__descriptor, bytes, size);
    cr_assert_not_null(batch, "a batch for %s cannot be read", mailbox);
    for (size_t i = 0; i < batch->n_envelopes; i++) {
        const ProtobufCBinaryData *packed = &batch->envelopes[i];
        const Warren__Envelope *envelope =
            codec_unpack(arena, &warren__envelope__descriptor, packed->data, packed->len);
        cr_assert_not_null(envelope, "an envelope for %s cannot be read", mailbox);
        fate_t fate =
            stage->filter != NULL ? stage->filter(envelope, stage->filter_context) : FATE_DELIVER;
        if (fate != FATE_DROP) {
            launch(fate == FATE_HOLD ? &stage->held : &stage->flights, seat, packed);
        }
        if (fate == FATE_DOUBLE) {
            launch(&stage->flights, seat, packed);
        }
    }
}

static void deliver(stage_t *stage, flight_t *flight)
{
    g_autoptr(arena_t) arena = arena_new();
    parcel_t parcel = {0};
    parcel.bytes = g_bytes_get_data(flight->envelope, &parcel.size);
    parcel.envelope = codec_unpack(arena, &warren__envelope__descriptor, parcel.bytes, parcel.size);
    seat_t *seat = seat_at(stage, flight->seat);
    seat->station.receive(seat->station.self, &parcel, stage->now_ms);
    seat->turn_at_ms = stage->now_ms;
    flight_free(flight);
}

static seat_t *soonest_seat(const stage_t *stage)
{
    seat_t *soonest = seat_at(stage, 0);
    for (size_t i = 1; i < stage->seats->len; i++) {
        if (seat_at(stage, i)->turn_at_ms < soonest->turn_at_ms) {
            soonest = seat_at(stage, i);
        }
    }
    return soonest;
}

bool stage_step(stage_t *stage)
{
    seat_t *seat = soonest_seat(stage);
    if (stage->flights.length > 0) {
        deliver(stage, g_queue_pop_head(&stage->flights));
    } else if (stage->hashed.length > 0) {
        hashed_t *hashed = g_queue_pop_head(&stage->hashed);
        switchboard_password_done(hashed->board, hashed->ticket, hashed->hash, false,
                                  stage->now_ms);
        hashed_free(hashed);
        stage_poke_gateways(stage);
    } else if (seat->turn_at_ms <= stage->now_ms) {
        seat->turn_at_ms = seat->station.turn(seat->station.self, stage->now_ms);
        postbag_flush(seat->station.outgoing, send_batch, stage);
    } else {
        return false;
    }
    return true;
}

void stage_settle(stage_t *stage)
{
    int steps = 0;
    while (steps < STEPS_TO_SETTLE_MAX && stage_step(stage)) {
        steps++;
    }
    if (steps == STEPS_TO_SETTLE_MAX) {
        cr_assert_fail("the cluster spins with no time passing");
    }
}

void stage_advance(stage_t *stage, int64_t ms)
{
    int64_t until_ms = stage->now_ms + ms;
    stage_settle(stage);
    while (stage->now_ms < until_ms) {
        stage->now_ms = MIN(soonest_seat(stage)->turn_at_ms, until_ms);
        stage_settle(stage);
    }
}

void stage_skip(stage_t *stage, int64_t ms)
{
    stage->now_ms += ms;
    stage_settle(stage);
}

int64_t stage_now_ms(const stage_t *stage)
{
    return stage->now_ms;
}

void stage_filter(stage_t *stage, stage_filter_t filter, void *context)
{
    stage->filter = filter;
    stage->filter_context = context;
}

static fate_t doom_by_kind(const Warren__Envelope *envelope, void *context)
{
    const stage_t *stage = context;
    return envelope->body_case == stage->doomed_kind ? stage->doom : FATE_DELIVER;
}

void stage_doom(stage_t *stage, Warren__Envelope__BodyCase kind, fate_t fate)
{
    stage->doomed_kind = kind;
    stage->doom = fate;
    stage_filter(stage, doom_by_kind, stage);
}

void stage_let_go(stage_t *stage)
{
    while (stage->held.length > 0) {
        g_queue_push_tail(&stage->flights, g_queue_pop_head(&stage->held));
    }
}

void stage_release(stage_t *stage)
{
    stage->filter = NULL;
    stage_let_go(stage);
    stage_settle(stage);
}

void stage_allow_strays(stage_t *stage)
{
    stage->allows_strays = true;
}

void stage_inject(stage_t *stage, const char *mailbox, const uint8_t *batch, size_t size)
{
    size_t index = seat_of(stage, mailbox);
    cr_assert_lt(index, stage->seats->len, "nobody has the mailbox %s", mailbox);
    seat_t *seat = seat_at(stage, index);
    g_autoptr(arena_t) scratch = arena_new();
    station_feed(&seat->station, scratch, batch, size, stage->now_ms);
    seat->turn_at_ms = stage->now_ms;
}

void stage_inject_envelope(stage_t *stage, const Warren__Envelope *envelope)
{
    postbag_add(stage->operator_bag, directory_route(stage_directory(stage), envelope->to),
                envelope);
    postbag_flush(stage->operator_bag, send_batch, stage);
    stage_settle(stage);
}

void stage_crash(stage_t *stage, const char *world)
{
    stop(stage);
    if (world != NULL) {
        scratch_write(stage->scratch, "world.yaml", world);
    }
    start(stage);
}

audit_report_t *stage_audit(stage_t *stage)
{
    stop(stage);
    g_autoptr(GError) error = NULL;
    audit_report_t *report = audit_folders((const char *const[]){stage->data, NULL}, &error);
    cr_assert_not_null(report, "%s", error->message);
    cr_assert_eq(report->problem_count, 0, "%s", (char *)report->problems->pdata[0]);
    start(stage);
    return report;
}

static void send_admin(stage_t *stage, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

static void send_admin(stage_t *stage, const char *format, va_list arguments)
{
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    Warren__AdminRequest *request = request_from_words(words, stage->arena, NULL);
    cr_assert_not_null(request, "not a command: %s", line);
    stage_begin_request(stage, request);
}

void stage_begin_request(stage_t *stage, Warren__AdminRequest *request)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = "desk:0";
    envelope.from = OPERATOR;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = request;
    postbag_add(stage->operator_bag, envelope.to, &envelope);
    postbag_flush(stage->operator_bag, send_batch, stage);
}

void stage_begin_admin(stage_t *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_admin(stage, format, arguments);
    va_end(arguments);
}

json_t *stage_await_admin(stage_t *stage)
{
    stage_settle(stage);
    for (int waited_ms = 0; stage->admin_reply == NULL && waited_ms < ADMIN_WAIT_MS; waited_ms++) {
        stage_advance(stage, 1);
    }
    cr_assert_not_null(stage->admin_reply, "the desk did not reply");
    return g_steal_pointer(&stage->admin_reply);
}

json_t *stage_admin(stage_t *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_admin(stage, format, arguments);
    va_end(arguments);
    return stage_await_admin(stage);
}

json_int_t stage_stat(stage_t *stage, const char *table, const char *field)
{
    g_autoptr(json_t) reply = stage_admin(stage, "stats");
    const json_t *rows = json_object_get(json_object_get(reply, "stats"), table);
    cr_assert_gt(json_array_size(rows), 0);
    json_int_t sum = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        sum += json_count(json_array_get(rows, i), field);
    }
    return sum;
}

const char *stage_data_folder(const stage_t *stage)
{
    return stage->data;
}

switchboard_t *stage_switchboard(stage_t *stage, size_t gateway)
{
    return stage->fronts[gateway].board;
}

switchboard_t *stage_take_gateway(stage_t *stage, size_t gateway, switchboard_hooks_t hooks)
{
    seat_t *seat = seat_at(stage, gateway);
    g_autofree char *address = g_strdup(seat->station.mailbox);
    switchboard_free(stage->fronts[gateway].board);
    seat->station = open_front(stage, gateway, address, hooks);
    return stage->fronts[gateway].board;
}

const world_t *stage_world(const stage_t *stage)
{
    return stage->world;
}

const directory_t *stage_directory(const stage_t *stage)
{
    return stage->folder->directory;
}

void stage_adopt_puppet(stage_t *stage, void *puppet)
{
    g_ptr_array_add(stage->puppets, puppet);
}

void stage_poke_gateways(stage_t *stage)
{
    for (size_t i = 0; i < STAGE_GATEWAYS; i++) {
        seat_at(stage, i)->turn_at_ms = stage->now_ms;
    }
}
