#include "tests/fuzz/lone_room.h"

#include "actors/actor.h"
#include "actors/room/room.h"
#include "actors/scripts/scripts.h"
#include "gateway/line_reader.h"
#include "gateway/render.h"
#include "messages/codec.h"
#include "messages/text.h"
#include "tests/fuzz/island.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/target.h"
#include "tests/support/suite.h"

#define GATEWAY "gateway:1"
#define NOW_MS INT64_C(1800000000000)

enum {
    LINE_EVERY_MS = 300
};

static char *const players[] = {"@ada", "@bob"};

static const world_t *isle(void)
{
    static world_t *world;
    if (world == NULL) {
        g_autofree char *text = island_scripted_text();
        target_write(ISLAND_SCRIPT_NAME, island_script, strlen(island_script));
        world = world_load(target_write("isle.yaml", text, strlen(text)), NULL);
        target_clear_files();
    }
    return world;
}

static bool is_gateway(G_GNUC_UNUSED const void *routes, const char *address)
{
    return strcmp(address, GATEWAY) == 0;
}

static void admit(room_t *room, size_t index, step_t *step)
{
    Warren__Entity *record = step_new(step, &warren__entity__descriptor);
    record->id = players[index];
    record->name = players[index] + 1;
    record->kind = WARREN__KIND__PLAYER;
    record->quantity = 1;
    record->state = step_new(step, &warren__entity_state__descriptor);
    record->state->player = step_new(step, &warren__player_state__descriptor);
    record->state->spot = step_new(step, &warren__spot__descriptor);
    *record->state->spot = room_entry(room);
    presence_t presence = {.gateway = g_intern_string(GATEWAY), .session = index};
    room_set_presence(room, room_adopt(room, record, step), presence);
}

static void check_delivery(const Warren__Delivery *delivery)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Warren__ServerMessage message = WARREN__SERVER_MESSAGE__INIT;
    message.body_case = WARREN__SERVER_MESSAGE__BODY_EVENT;
    for (size_t i = 0; i < delivery->n_events; i++) {
        message.event = delivery->events[i];
        render_message(text, &message, players[0]);
    }
    if (delivery->reply != NULL) {
        message.body_case = WARREN__SERVER_MESSAGE__BODY_REPLY;
        message.reply = delivery->reply;
        render_message(text, &message, players[0]);
    }
    assert_harmless(text->str, text->len, "\n");
}

/* Returns how many envelopes answer a request, or hand it on to whoever will. */
static size_t check_output(step_t *step)
{
    size_t answers = 0;
    for (guint i = 0; i < step->envelopes->len; i++) {
        const packed_t *packed = &g_array_index(step->envelopes, packed_t, i);
        const Warren__Envelope *envelope =
            codec_unpack(step->scratch, &warren__envelope__descriptor, packed->bytes, packed->size);
        cr_assert_not_null(envelope);
        bool is_delivery = envelope->body_case == WARREN__ENVELOPE__BODY_DELIVERY;
        if (is_delivery) {
            check_delivery(envelope->delivery);
        }
        answers += !is_delivery || envelope->delivery->reply != NULL || envelope->delivery->quit;
    }
    return answers;
}

/* Units of `template` among `things`, at any depth. */
static uint64_t count_units(const GQueue *things, const char *template, size_t depth)
{
    uint64_t units = 0;
    for (const GList *link = things->head; link != NULL; link = link->next) {
        const entity_t *thing = link->data;
        cr_assert(thing->record->quantity > 0 && depth <= CONTAINER_DEPTH_MAX + 1);
        cr_assert(thing->def == NULL || thing->contents.length <= thing->def->capacity);
        units += g_strcmp0(thing->record->template_, template) == 0 ? thing->record->quantity : 0;
        units += count_units(&thing->contents, template, depth + 1);
    }
    return units;
}

static void check_books(const room_t *room)
{
    cr_assert_gt(room->state->n_tallies, 0);
    for (size_t i = 0; i < room->state->n_tallies; i++) {
        const Warren__Tally *tally = room->state->tallies[i];
        uint64_t units = count_units(&room->floor, tally->template_, 0) +
                         count_units(&room->creatures, tally->template_, 0) +
                         count_units(&room->lingering, tally->template_, 0) +
                         count_units(&room->awake, tally->template_, 0) +
                         count_units(&room->asleep, tally->template_, 0);
        cr_assert_eq(units, tally->created - tally->destroyed, "of %s", tally->template_);
    }
}

static void type(room_t *room, uint64_t id, const char *line, step_t *step)
{
    g_autofree char *clean = g_strstrip(text_clean_line(line)); /* As a switchboard does. */
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = id;
    request.body_case = WARREN__REQUEST__BODY_LINE;
    request.line = clean;
    Warren__Command command = WARREN__COMMAND__INIT;
    command.session = id % G_N_ELEMENTS(players);
    command.player = players[command.session];
    command.request = &request;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.from = GATEWAY;
    envelope.body_case = WARREN__ENVELOPE__BODY_COMMAND;
    envelope.command = &command;

    step_clear(step);
    room_kind.receive(room, &envelope, step);
    cr_assert_eq(check_output(step), 1, "answers to: %s", clean);
    check_books(room);
    room_kind.save(room, step);
}

static void let_time_pass(room_t *room, step_t *step)
{
    step_clear(step);
    step->now_ms += LINE_EVERY_MS;
    room_kind.wake(room, step);
    cr_assert_gt(room_kind.deadline_ms(room), step->now_ms, "the room would spin");
    check_output(step);
    check_books(room);
    room_kind.save(room, step);
}

void lone_room_play(const uint8_t *typed, size_t size)
{
    Warren__Commons commons = WARREN__COMMONS__INIT;
    setting_t setting = {
        .world = isle(), .keeps_ledger = true, .commons = &commons, .can_reach = is_gateway};
    setting.scripts = scripts_new();
    step_t step;
    step_init(&step, &setting);
    step.self = "room:hall";
    step.now_ms = NOW_MS;
    room_t *room = room_kind.load(&setting, step.self, &(Warren__Rows)WARREN__ROWS__INIT);
    for (size_t i = 0; i < G_N_ELEMENTS(players); i++) {
        admit(room, i, &step);
    }
    room_kind.wake(room, &step);

    line_reader_t reader = {0};
    for (size_t at = 0, id = 1; at < size; at++) {
        if (line_reader_add(&reader, (char)typed[at])) {
            g_autofree char *line = line_reader_take(&reader);
            type(room, id++, line != NULL ? line : "", &step);
            let_time_pass(room, &step);
        }
    }
    line_reader_clear(&reader);
    room_kind.free(room);
    step_destroy(&step);
    scripts_free(setting.scripts);
}
