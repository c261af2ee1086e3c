/* These drive one room by hand, so that they can compare all that it has and sends. */
#include "actors/effects/effects.h"
#include "actors/objects/object.h"
#include "actors/room/draft.h"
#include "actors/room/goods.h"
#include "actors/room/window.h"
#include "actors/verbs/parse.h"
#include "tests/support/stage.h"
#include "tests/support/suite.h"

/* The engine has every kind of effect. Its last fails while the fuse is missing. */
static const char WORKS[] =
    "world: {start: works, seed: 5}\n"
    "items: [{id: key}, {id: bolt, stackable: true}, {id: cog}]\n"
    "creatures: [{id: imp, hp: 1-1000, carries: [{item: cog}]}]\n"
    "loot_tables:\n"
    "- {id: parts, mode: roll_each, entries: [{item: bolt, max: 1000}, {item: cog, max: 3}]}\n"
    "dialogues: [{id: hum, text: Hum., choices: [{text: Quite.}]}]\n"
    "objects:\n"
    "- {id: step, height: 1, max_uses: -1, starts_locked: true}\n"
    "- {id: fuse, max_uses: -1}\n"
    "- {id: bin, max_uses: -1, effects: [{grant_loot: parts}, {spawn: {creature: imp}}]}\n"
    "- id: engine\n"
    "  starts_locked: true\n"
    "  key: key\n"
    "  effects:\n"
    "  - grant_loot: parts\n"
    "  - set_bool: {key: a, scope: room}\n"
    "  - set_int: {key: b, value: 2, scope: player}\n"
    "  - set_text: {key: c, value: d}\n"
    "  - unlock: the-step\n"
    "  - set_status: {target: the-step, status: opened}\n"
    "  - lock: self\n"
    "  - signal: whirr\n"
    "  - set_door: {direction: up}\n"
    "  - set_door: {room: loft, direction: down}\n"
    "  - heal: 1d6\n"
    "  - teleport: loft\n"
    "  - spawn: {creature: imp, count: 2}\n"
    "  - text: Whirr.\n"
    "  - dialogue: hum\n"
    "  - advance_clock: 1h\n"
    "  - lock: the-fuse\n"
    "rooms:\n"
    "- id: works\n"
    "  exits: [{direction: up, to: loft, door: {}}]\n"
    "  floor: \"000\\n000\"\n"
    "  entry: [0, 0]\n"
    "  objects:\n"
    "  - {id: the-step, template: step, at: [0, 0]}\n"
    "  - {id: the-engine, template: engine, at: [1, 0]}\n"
    "  - {id: the-bin, template: bin, at: [0, 1]}\n"
    "  - {id: the-fuse, template: fuse, at: [2, 1]}\n"
    "- {id: loft, exits: [{direction: down, to: works}]}\n";

static const cause_t GRANT = {.kind = WARREN__LEDGER_ENTRY__CAUSE__GRANT};

typedef struct {
    room_t *room;
    entity_t *ada;
    step_t step;
} bench_t;

static stage_t *stage;
static const Warren__Commons commons = WARREN__COMMONS__INIT;
static setting_t setting;
static bench_t tried;
static bench_t untried;

static bool reach_all(const void *routes G_GNUC_UNUSED, const char *address G_GNUC_UNUSED)
{
    return true;
}

static void seat_ada(bench_t *bench)
{
    Warren__PlayerState player = WARREN__PLAYER_STATE__INIT;
    Warren__EntityState state = WARREN__ENTITY_STATE__INIT;
    state.player = &player;
    Warren__Entity record = WARREN__ENTITY__INIT;
    record.id = "@ada";
    record.name = "Ada";
    record.kind = WARREN__KIND__PLAYER;
    record.quantity = 1;
    record.state = &state;
    bench->ada = room_adopt(bench->room, &record, &bench->step);
    room_set_presence(bench->room, bench->ada, (presence_t){.gateway = "gateway:a", .session = 1});
    families_on_arriving(bench->room, bench->ada, &(passage_t){0}, &bench->step);
    fighter_edit(bench->room, bench->ada)->hp = 1;
}

static void save(bench_t *bench)
{
    room_save(bench->room, &bench->step);
    room_bury(bench->room);
    step_clear(&bench->step);
}

static void open_bench(bench_t *bench)
{
    Warren__Rows none = WARREN__ROWS__INIT;
    bench->room = room_load(setting.world, "works", &none);
    step_init(&bench->step, &setting);
    bench->step.self = "room:works";
    bench->step.now_ms = 1;
    window_reset(bench->room, &bench->step);
    seat_ada(bench);
    item_create(bench->room, world_item(setting.world, "key"), 1, bench->ada, GRANT, &bench->step);
    item_create(bench->room, world_item(setting.world, "bolt"), 5, bench->ada, GRANT, &bench->step);
    save(bench);
}

static void set_up(void)
{
    stage = stage_new(WORKS);
    setting = (setting_t){.world = stage_world(stage),
                          .keeps_ledger = true,
                          .commons = &commons,
                          .can_reach = reach_all};
    open_bench(&tried);
    open_bench(&untried);
}

static void tear_down(void)
{
    room_free(tried.room);
    room_free(untried.room);
    step_destroy(&tried.step);
    step_destroy(&untried.step);
    stage_free(stage);
}

TestSuite(drafts, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static Warren__Code type(bench_t *bench, char *line)
{
    deed_t deed = {.room = bench->room,
                   .player = bench->ada,
                   .step = &bench->step,
                   .action = WARREN__ACTION__INIT,
                   .reply = WARREN__REPLY__INIT};
    Warren__Request request = WARREN__REQUEST__INIT;
    request.body_case = WARREN__REQUEST__BODY_LINE;
    request.line = line;
    parse_request(&deed, &request)->run(&deed);
    return deed.reply.code;
}

static void add_record(GByteArray *bytes, const ProtobufCMessage *record)
{
    guint start = bytes->len;
    g_byte_array_set_size(bytes, start + (guint)protobuf_c_message_get_packed_size(record));
    protobuf_c_message_pack(record, bytes->data + start);
}

static void add_forest(GByteArray *bytes, const GQueue *queue, step_t *step)
{
    entity_list_t all = entity_forest(queue, step);
    for (size_t i = 0; i < all.count; i++) {
        add_record(bytes, &all.entities[i]->record->base);
        g_byte_array_append(bytes, (const uint8_t *)&all.entities[i]->nested, sizeof(uint32_t));
    }
}

static void add_packed(GByteArray *bytes, const GArray *outbox)
{
    for (guint i = 0; i < outbox->len; i++) {
        const packed_t *packed = &g_array_index(outbox, packed_t, i);
        g_byte_array_append(bytes, packed->bytes, (guint)packed->size);
    }
}

/* All that the room has, sends and writes. */
static GBytes *portray(bench_t *bench)
{
    room_t *room = bench->room;
    GByteArray *bytes = g_byte_array_new();
    room_save(room, &bench->step);
    add_record(bytes, &room->state->base);
    add_forest(bytes, &room->awake, &bench->step);
    add_forest(bytes, &room->creatures, &bench->step);
    add_forest(bytes, &room->floor, &bench->step);
    add_packed(bytes, bench->step.envelopes);
    add_packed(bytes, bench->step.letters);
    g_byte_array_append(bytes, bench->step.rows->data, bench->step.rows->len);
    return g_byte_array_free_to_bytes(bytes);
}

static bool are_alike(void)
{
    g_autoptr(GBytes) one = portray(&tried);
    g_autoptr(GBytes) other = portray(&untried);
    return g_bytes_equal(one, other) && tried.step.is_durable == untried.step.is_durable &&
           tried.room->floor_items == untried.room->floor_items;
}

static void assert_alike_now_and_at_the_next_rolls(void)
{
    cr_assert(are_alike());
    cr_assert_eq(type(&tried, "use bin"), WARREN__CODE__OK);
    cr_assert_eq(type(&untried, "use bin"), WARREN__CODE__OK);
    cr_assert(are_alike());
}

static void pull_fuse(bench_t *bench)
{
    item_destroy(bench->room, object_with_tag(bench->room, "the-fuse"), GRANT, &bench->step);
    save(bench);
}

Test(drafts, keep_every_kind_of_change_of_a_use_that_succeeds)
{
    cr_assert_gt(entity_spot(tried.ada)->z, 0);
    cr_assert_eq(type(&tried, "use engine"), WARREN__CODE__OK);
    cr_assert(tried.step.is_durable);
    cr_assert_eq(tried.step.letters->len, 4);
    cr_assert_eq(tried.room->creatures.length, 2);
    cr_assert_eq(entity_spot(tried.ada)->z, 0);
    cr_assert_not(are_alike());
}

Test(drafts, leave_no_trace_of_a_use_whose_last_effect_fails)
{
    pull_fuse(&tried);
    pull_fuse(&untried);
    cr_assert_eq(type(&tried, "use engine"), WARREN__CODE__NOT_ALLOWED);
    cr_assert_not(room_has_unsaved(tried.room));
    assert_alike_now_and_at_the_next_rolls();
}

Test(drafts, take_back_an_inner_one_that_was_kept_with_the_outer)
{
    draft_t outer;
    draft_begin(&outer, tried.room, &tried.step);
    cr_assert_eq(type(&tried, "drop 2 bolts"), WARREN__CODE__OK);
    cr_assert_eq(type(&tried, "use engine"), WARREN__CODE__OK);
    cr_assert_eq(type(&tried, "junk all"), WARREN__CODE__OK);
    draft_drop(&outer);
    assert_alike_now_and_at_the_next_rolls();
}

Test(drafts, keep_the_outer_ones_changes_when_an_inner_one_is_dropped)
{
    draft_t outer;
    draft_t inner;
    draft_begin(&outer, tried.room, &tried.step);
    type(&tried, "use bin");
    draft_begin(&inner, tried.room, &tried.step);
    cr_assert_eq(type(&tried, "use engine"), WARREN__CODE__OK);
    cr_assert_eq(type(&tried, "junk all"), WARREN__CODE__OK);
    draft_drop(&inner);
    type(&tried, "drop cog");
    draft_keep(&outer);

    type(&untried, "use bin");
    type(&untried, "drop cog");
    assert_alike_now_and_at_the_next_rolls();
}

Test(drafts, refuse_effects_that_need_a_player_when_there_is_none)
{
    const Warren__ItemDef *bin = world_item(setting.world, "bin");
    cr_assert_not_null(effects_run(tried.room, bin->effects, 1, NULL, NULL, &tried.step));
    cr_assert(are_alike());
    cr_assert_null(effects_run(tried.room, bin->effects + 1, 1, NULL, NULL, &tried.step));
    cr_assert_eq(tried.room->creatures.length, 1);
}
