#include "tests/support/stage.h"

#include "cli/test/backstage.h"
#include "messages/admin/requests.h"
#include "messages/codec.h"
#include "messages/mapping.h"
#include "messages/record.h"
#include "tests/support/suite.h"

#define START_MS INT64_C(1800000000000)

enum {
    STEPS_TO_SETTLE_MAX = 10000000
};

/* What tests add to a stage. */
typedef struct {
    char *world_path;
    GQueue held;
    stage_filter_t filter;
    void *filter_context;
    Warren__Envelope__BodyCase doomed_kind;
    fate_t doom;
} rigging_t;

static rigging_t *rigging_of(const stage_t *stage)
{
    return stage->extension;
}

static void rigging_free(void *data)
{
    rigging_t *rigging = data;
    g_queue_clear_full(&rigging->held, stage_flight_free);
    g_free(rigging->world_path);
    g_free(rigging);
}

static void fail_test(const char *problem)
{
    cr_assert_fail("%s", problem);
}

static void apply_filter(stage_t *stage, flight_t *flight)
{
    rigging_t *rigging = rigging_of(stage);
    g_autoptr(arena_t) arena = arena_new();
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(flight->envelope, &size);
    const Warren__Envelope *envelope =
        codec_unpack(arena, &warren__envelope__descriptor, bytes, size);
    cr_assert_not_null(envelope, "an envelope cannot be read");
    fate_t fate = rigging->filter(envelope, rigging->filter_context);
    if (fate == FATE_DROP) {
        stage_flight_free(flight);
        return;
    }
    g_queue_push_tail(fate == FATE_HOLD ? &rigging->held : &stage->flights, flight);
    if (fate == FATE_DOUBLE) {
        g_queue_push_tail(&stage->flights,
                          stage_flight_new(flight->seat, g_bytes_ref(flight->envelope)));
    }
}

void stage_write(stage_t *stage, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(stage->root, name, NULL);
    cr_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

json_t *stage_reload(stage_t *stage, const char *world)
{
    stage_write(stage, "world.yaml", world);
    return stage_admin(stage, "reload");
}

void stage_crash(stage_t *stage, const char *world)
{
    rigging_t *rigging = rigging_of(stage);
    g_autoptr(GError) error = NULL;
    stage_stop(stage);
    stage_filter(stage, NULL, NULL);
    g_queue_clear_full(&rigging->held, stage_flight_free);
    if (world != NULL) {
        stage_write(stage, "world.yaml", world);
    }
    g_autoptr(world_t) loaded = world_load(rigging->world_path, &error);
    cr_assert_not_null(loaded, "%s", error->message);
    cr_assert(stage_start(stage, loaded, &error), "%s", error->message);
}

stage_t *stage_new_stopped(const char *const *settings)
{
    g_autoptr(GError) error = NULL;
    stage_plan_t plan = {.parent_folder = g_get_tmp_dir(),
                         .settings = settings,
                         .seed = 1,
                         .start_ms = START_MS,
                         .steps_to_settle_max = STEPS_TO_SETTLE_MAX,
                         .complain = fail_test};
    stage_t *stage = stage_open(&plan, &error);
    cr_assert_not_null(stage, "%s", error->message);
    stage->extension = g_new0(rigging_t, 1);
    stage->free_extension = rigging_free;
    rigging_of(stage)->world_path = g_build_filename(stage->root, "world.yaml", NULL);
    stage->world_path = rigging_of(stage)->world_path;
    return stage;
}

stage_t *stage_new_with(const char *world, const char *const *settings)
{
    stage_t *stage = stage_new_stopped(settings);
    stage_crash(stage, world);
    return stage;
}

void stage_skip(stage_t *stage, int64_t ms)
{
    stage->now_ms += ms;
    stage_settle(stage);
}

void stage_filter(stage_t *stage, stage_filter_t filter, void *context)
{
    rigging_of(stage)->filter = filter;
    rigging_of(stage)->filter_context = context;
    stage->intercept = filter != NULL ? apply_filter : NULL;
}

static fate_t doom_by_kind(const Warren__Envelope *envelope, void *context)
{
    const rigging_t *rigging = context;
    return envelope->body_case == rigging->doomed_kind ? rigging->doom : FATE_DELIVER;
}

void stage_doom(stage_t *stage, Warren__Envelope__BodyCase kind, fate_t fate)
{
    rigging_t *rigging = rigging_of(stage);
    rigging->doomed_kind = kind;
    rigging->doom = fate;
    stage_filter(stage, doom_by_kind, rigging);
}

void stage_let_go(stage_t *stage)
{
    GQueue *held = &rigging_of(stage)->held;
    while (held->length > 0) {
        g_queue_push_tail(&stage->flights, g_queue_pop_head(held));
    }
}

void stage_release(stage_t *stage)
{
    stage_filter(stage, NULL, NULL);
    stage_let_go(stage);
    stage_settle(stage);
}

void stage_allow_strays(stage_t *stage)
{
    stage->allows_strays = true;
}

void stage_inject(stage_t *stage, const char *mailbox, const uint8_t *batch, size_t size)
{
    seat_t *seat = stage_seat_of(stage, mailbox);
    cr_assert_not_null(seat, "nobody has the mailbox %s", mailbox);
    g_autoptr(arena_t) scratch = arena_new();
    station_feed(&seat->station, scratch, batch, size, stage->now_ms);
    seat->turn_at_ms = stage->now_ms;
}

void stage_inject_envelope(stage_t *stage, const Warren__Envelope *envelope)
{
    stage_post(stage, directory_route(stage_directory(stage), envelope->to), envelope);
    stage_settle(stage);
}

audit_report_t *stage_audit(stage_t *stage)
{
    g_autoptr(GError) error = NULL;
    audit_report_t *report = stage_stop_and_audit(stage, &error);
    cr_assert_not_null(report, "%s", error->message);
    cr_assert_eq(report->problem_count, 0, "%s", (char *)report->problems->pdata[0]);
    stage_crash(stage, NULL);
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

void stage_begin_admin(stage_t *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_admin(stage, format, arguments);
    va_end(arguments);
}

json_t *stage_await_admin(stage_t *stage)
{
    Warren__AdminReply *reply = stage_await_reply(stage);
    cr_assert_not_null(reply, "the desk did not reply");
    json_t *json = mapping_to_json(&reply->base);
    record_free(reply);
    return json;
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

switchboard_t *stage_take_gateway(stage_t *stage, size_t gateway, switchboard_hooks_t hooks)
{
    seat_t *seat = stage->seats->pdata[gateway];
    g_autofree char *address = g_strdup(seat->station.mailbox);
    switchboard_free(stage->fronts[gateway].board);
    seat->station = stage_open_front(stage, gateway, address, hooks);
    return stage->fronts[gateway].board;
}
