#include "actors/world/commons.h"
#include "messages/address.h"
#include "messages/codec.h"
#include "shard/subscription.h"
#include "tests/storage/draft.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    WORKERS = 4,
    MINUTE_MS = 60000,
};

static stage_t *stage;
static arena_t *arena;
static const Warren__AdminReply *reply; /* The world's last. */
static GHashTable *copies;              /* By worker, the newest bulletin sent to it. */
static unsigned seen[WARREN__ENVELOPE__BODY_BULLETIN + 1];
static fate_t fates[G_N_ELEMENTS(seen)];
static unsigned room_loads;
static uint64_t letters;

static void note_bulletin(const char *worker, const Warren__Commons *bulletin)
{
    const Warren__Commons *copy = g_hash_table_lookup(copies, worker);
    if (copy == NULL || copy->version < bulletin->version) {
        g_hash_table_insert(copies, arena_strdup(arena, worker),
                            codec_copy(arena, &bulletin->base));
    }
}

static fate_t watch(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    size_t kind = envelope->body_case < G_N_ELEMENTS(seen) ? envelope->body_case : 0;
    seen[kind]++;
    if (kind == WARREN__ENVELOPE__BODY_BULLETIN && fates[kind] != FATE_DROP) {
        note_bulletin(envelope->to, envelope->bulletin);
    } else if (kind == WARREN__ENVELOPE__BODY_LOAD) {
        room_loads += address_room_id(envelope->load) != NULL;
    } else if (kind == WARREN__ENVELOPE__BODY_ADMIN_REPLY &&
               strcmp(envelope->from, ADDRESS_WORLD) == 0) {
        reply = codec_copy(arena, &envelope->admin_reply->base);
    }
    return fates[kind];
}

static void restart(void)
{
    stage_crash(stage, NULL);
    g_hash_table_remove_all(copies);
    stage_filter(stage, watch, NULL);
}

static void set_up(void)
{
    arena = arena_new();
    copies = g_hash_table_new(g_str_hash, g_str_equal);
    stage = stage_new(ISLE);
    stage_filter(stage, watch, NULL);
    stage_settle(stage);
}

static void tear_down(void)
{
    stage_free(stage);
    g_hash_table_unref(copies);
    arena_free(arena);
}

TestSuite(world_actor, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

/* As a desk would ask. NULL if there is no reply yet. */
static const Warren__AdminReply *ask(Warren__AdminRequest request, uint64_t order)
{
    request.has_order = true;
    request.order = order;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = ADDRESS_WORLD;
    envelope.from = "desk:0";
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = &request;
    reply = NULL;
    stage_inject_envelope(stage, &envelope);
    return reply;
}

static const Warren__WorldReport *report(void)
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_STATE_WORLD;
    request.state_world = &nothing;
    return ask(request, 0)->world;
}

/* Unset if `text` is NULL. */
static Warren__Variable variable_of(const char *key, const char *text)
{
    Warren__Variable variable = WARREN__VARIABLE__INIT;
    variable.key = (char *)key;
    variable.value_case = text != NULL ? WARREN__VARIABLE__VALUE_TEXT : 0;
    variable.text = (char *)text;
    return variable;
}

static const Warren__AdminReply *set(const char *key, const char *text, uint64_t order)
{
    Warren__Variable variable = variable_of(key, text);
    Warren__Assignment assignment = WARREN__ASSIGNMENT__INIT;
    assignment.scope = WARREN__VARIABLE__SCOPE__WORLD;
    assignment.variable = &variable;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_SET_VARIABLE;
    request.set_variable = &assignment;
    return ask(request, order);
}

static const Warren__AdminReply *set_time(const char *time, uint64_t order)
{
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_SET_TIME;
    request.set_time = (char *)time;
    return ask(request, order);
}

static uint64_t minutes_of(const Warren__WorldTime *time)
{
    return (time->day * 24 + time->hour) * 60 + time->minute;
}

/* Sends the cave's next letter, as that room would. */
static void post(Warren__Letter letter)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &letter.base);
    Warren__Mail mail = WARREN__MAIL__INIT;
    mail.number = ++letters;
    mail.letter = (ProtobufCBinaryData){.len = packed->len, .data = packed->data};
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = ADDRESS_WORLD;
    envelope.from = "room:cave";
    envelope.body_case = WARREN__ENVELOPE__BODY_MAIL;
    envelope.mail = &mail;
    stage_inject_envelope(stage, &envelope);
}

static void post_threat(const char *zone, uint32_t level)
{
    Warren__Threat rise = WARREN__THREAT__INIT;
    rise.zone = (char *)zone;
    rise.level = level;
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_THREAT;
    letter.threat = &rise;
    post(letter);
}

static void post_variable(const char *key, const char *text)
{
    Warren__Variable variable = variable_of(key, text);
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_VARIABLE;
    letter.variable = &variable;
    post(letter);
}

static void post_advance(int64_t seconds)
{
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_CLOCK_ADVANCE_S;
    letter.clock_advance_s = seconds;
    post(letter);
}

static void post_tally(bool is_creature)
{
    Warren__Tally tally = WARREN__TALLY__INIT;
    tally.template_ = "rat";
    tally.created = 3;
    tally.destroyed = 2;
    tally.has_is_creature = tally.is_creature = is_creature;
    Warren__Tallies tallies = WARREN__TALLIES__INIT;
    tallies.tallies = (Warren__Tally *[]){&tally};
    tallies.n_tallies = 1;
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_TALLIES;
    letter.tallies = &tallies;
    post(letter);
}

static const Warren__WorldState *stored_state(void)
{
    g_autofree char *path = store_path(stage_data_folder(stage), 0);
    g_autofree char *hex =
        operator_query(path, "SELECT hex(state) FROM actors WHERE address = 'world:'");
    size_t size = strlen(hex) / 2;
    uint8_t *bytes = arena_alloc(arena, size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] =
            (uint8_t)(g_ascii_xdigit_value(hex[2 * i]) * 16 + g_ascii_xdigit_value(hex[2 * i + 1]));
    }
    return codec_unpack(arena, &warren__world_state__descriptor, bytes, size);
}

/* How many workers have been told that the only variable has this text. */
static unsigned workers_told(const char *text)
{
    unsigned told = 0;
    GHashTableIter all;
    g_hash_table_iter_init(&all, copies);
    for (Warren__Commons *copy; g_hash_table_iter_next(&all, NULL, (void **)&copy);) {
        told += copy->n_variables == 1 && strcmp(copy->variables[0]->text, text) == 0;
    }
    return told;
}

Test(world_actor, tells_of_a_change_only_once_it_is_committed)
{
    fates[WARREN__ENVELOPE__BODY_WRITE] = FATE_HOLD;
    cr_assert_null(set("gate", "open", 1));
    stage_advance(stage, 2 * MINUTE_MS);
    cr_assert(reply == NULL && workers_told("open") == 0);

    fates[WARREN__ENVELOPE__BODY_WRITE] = FATE_DELIVER;
    restart();
    cr_assert_eq(report()->n_variables, 0);
    cr_assert_eq(set("gate", "open", 1)->code, WARREN__CODE__OK);
    cr_assert_eq(workers_told("open"), WORKERS);
    restart();
    stage_settle(stage);
    cr_assert_eq(workers_told("open"), WORKERS);
}

Test(world_actor, obeys_an_order_once_across_a_crash)
{
    set("gate", "open", 1);
    set("gate", "shut", 2);
    uint64_t noon = minutes_of(set_time("12:00", 3)->world->time);
    stage_advance(stage, MINUTE_MS);
    restart();
    cr_assert_eq(set("gate", "open", 1)->code, WARREN__CODE__OK);
    cr_assert_eq(minutes_of(set_time("12:00", 3)->world->time), noon + 3);
    cr_assert_str_eq(report()->variables[0]->text, "shut");
    set("gate", NULL, 4);
    cr_assert_eq(report()->n_variables, 0);
}

Test(world_actor, runs_the_clock_only_forward)
{
    uint64_t noon = minutes_of(set_time("12:00", 1)->world->time);
    cr_assert_eq(noon % (24 * 60), 12 * 60);
    stage_advance(stage, 5000);
    cr_assert_eq(minutes_of(set_time("12:00", 2)->world->time), noon);
    cr_assert_eq(minutes_of(set_time("11:00", 3)->world->time), noon + 23 * 60);
    assert_contains(set_time("25:00", 4)->message, "reads like 08:00");
    post_advance(-3600);
    post_advance(120);
    cr_assert_eq(minutes_of(report()->time), noon + 23 * 60 + 2);
    post_advance(INT64_MAX);
    post_advance(INT64_MAX);
    cr_assert_eq(stored_state()->commons->clock_offset_s, COMMONS_CLOCK_OFFSET_MAX_S);
}

Test(world_actor, raises_threat_to_its_maximum_and_forgets_it_once_faded)
{
    fates[WARREN__ENVELOPE__BODY_MAIL] = FATE_DOUBLE;
    post_threat("nowhere", 10);
    for (int i = 0; i < 4; i++) {
        post_threat("below", 10);
        stage_advance(stage, MINUTE_MS / 2);
    }
    restart();
    cr_assert_eq(report()->n_threats, 1);
    cr_assert_eq(report()->threats[0]->threat, 38, "a rise must not put off the fading");
    post_threat("below", UINT32_MAX);
    cr_assert_eq(report()->threats[0]->threat, 100);

    stage_skip(stage, 100 * MINUTE_MS);
    post_threat("house", 1);
    cr_assert_eq(stored_state()->commons->n_threats, 1);
    cr_assert_str_eq(report()->threats[0]->zone, "house");
}

Test(world_actor, adds_up_tallies_of_items_and_creatures_apart)
{
    fates[WARREN__ENVELOPE__BODY_MAIL] = FATE_DOUBLE;
    post_tally(true);
    post_tally(false);
    restart();
    post_tally(true);
    const Warren__WorldState *state = stored_state();
    cr_assert_eq(state->n_tallies, 2);
    cr_assert(state->tallies[0]->created == 3 && !state->tallies[0]->is_creature);
    cr_assert(state->tallies[1]->created == 6 && state->tallies[1]->destroyed == 4);
    cr_assert_eq(state->commons->version, 1, "tallies are no news to workers");
}

Test(world_actor, drops_a_variable_past_the_limits_and_takes_the_next_letter)
{
    g_autofree char *long_text = g_strnfill(COMMONS_TEXT_BYTES_MAX + 1, 'x');
    assert_contains(set(long_text, "a", 1)->message, "name must be 1 to 128 bytes");
    assert_contains(set("gate", long_text, 2)->message, "at most 1024 bytes");
    post_variable("gate", long_text);
    post_variable("gate", "\xff");
    cr_assert_eq(report()->n_variables, 0);

    fates[WARREN__ENVELOPE__BODY_MAIL] = FATE_HOLD; /* So that they share their commits. */
    for (int i = 0; i < COMMONS_VARIABLES_MAX; i++) {
        post_variable(arena_printf(arena, "%d", i), "");
    }
    fates[WARREN__ENVELOPE__BODY_MAIL] = FATE_DELIVER;
    stage_let_go(stage);
    stage_settle(stage);
    assert_contains(set("gate", "open", 3)->message, "4096 variables already");
    post_variable("gate", "open");
    post_variable("0", "changed");
    post_variable("1", NULL);
    cr_assert_eq(report()->n_variables, COMMONS_VARIABLES_MAX - 1);
    cr_assert_str_eq(report()->variables[0]->text, "changed");
}

Test(world_actor, sends_a_burst_of_changes_as_two_bulletins)
{
    unsigned before = seen[WARREN__ENVELOPE__BODY_BULLETIN];
    for (int i = 1; i <= 20; i++) {
        post_variable("count", arena_printf(arena, "%d", i));
    }
    stage_advance(stage, 100);
    cr_assert_eq(workers_told("20"), WORKERS);
    cr_assert_eq(seen[WARREN__ENVELOPE__BODY_BULLETIN] - before, 2 * WORKERS);
}

Test(world_actor, a_lost_bulletin_is_made_good_sooner_where_there_are_players)
{
    puppet_create(stage, "Ada");
    const char *busy = directory_route(stage_directory(stage), "room:hall");
    fates[WARREN__ENVELOPE__BODY_BULLETIN] = FATE_DROP;
    set("gate", "open", 1);
    fates[WARREN__ENVELOPE__BODY_BULLETIN] = FATE_DOUBLE;
    stage_advance(stage, SUBSCRIPTION_RENEW_MS);
    cr_assert_eq(((Warren__Commons *)g_hash_table_lookup(copies, busy))->n_variables, 1);
    stage_advance(stage, SUBSCRIPTION_RENEW_IDLE_MS);
    cr_assert_eq(workers_told("open"), WORKERS);
}

static puppet_t *start_login_without_bulletins(void)
{
    puppet_create(stage, "Ada");
    fates[WARREN__ENVELOPE__BODY_BULLETIN] = FATE_DROP;
    restart();
    room_loads = 0;
    puppet_t *ada = puppet_open(stage, 0);
    puppet_type(ada, "connect Ada pw");
    stage_advance(stage, SUBSCRIPTION_PATIENCE_MS / 4);
    cr_assert_eq(room_loads, 0);
    return ada;
}

Test(world_actor, rooms_wait_for_the_first_bulletin)
{
    puppet_t *ada = start_login_without_bulletins();
    fates[WARREN__ENVELOPE__BODY_BULLETIN] = FATE_DELIVER;
    stage_advance(stage, SUBSCRIPTION_PATIENCE_MS / 2);
    assert_contains(puppet_read(ada), "The Hall\n");
}

Test(world_actor, the_first_room_after_a_restart_reads_the_variables_and_the_time)
{
    set("gate", "open", 1);
    set_time("23:00", 2);
    stage_crash(stage, "world: {start: cave}\n"
                       "zones: [{id: below}]\n"
                       "items: [{id: ruby, name: a ruby}]\n"
                       "loot_tables:\n"
                       "- id: hoard\n"
                       "  entries:\n"
                       "  - {item: ruby, when: {variable: gate, equals: open, during: night}}\n"
                       "rooms: [{id: cave, zone: below, loot: [{table: hoard}]}]\n");
    stage_doom(stage, WARREN__ENVELOPE__BODY_BULLETIN, FATE_HOLD);
    puppet_t *ada = puppet_open(stage, 0);
    puppet_type(ada, "create Ada pw");
    stage_advance(stage, SUBSCRIPTION_PATIENCE_MS / 2);
    stage_release(stage);
    assert_contains(puppet_read(ada), "a ruby");
}

Test(world_actor, rooms_do_not_wait_long_for_a_world_that_is_silent)
{
    puppet_t *ada = start_login_without_bulletins();
    stage_advance(stage, SUBSCRIPTION_PATIENCE_MS * 3 / 4);
    assert_contains(puppet_read(ada), "The Hall\n");
}

Test(world_actor, leaves_a_drained_shard_with_its_state_and_its_subscribers)
{
    set("gate", "open", 1);
    set("gate", "ajar", 2);
    g_autoptr(json_t) drained = stage_admin(stage, "drain 0");
    cr_assert_eq(json_count(json_object_get(drained, "moves"), "account_buckets"), 128);
    cr_assert_not(directory_has_placements_on(stage_directory(stage), 0));
    set("gate", "open", 1);
    cr_assert_eq(report()->shard, 1);
    cr_assert_str_eq(report()->variables[0]->text, "ajar");

    fates[WARREN__ENVELOPE__BODY_SUBSCRIBE] = FATE_DROP;
    set("gate", "shut", 3);
    cr_assert_eq(workers_told("shut"), WORKERS);
    g_autoptr(json_t) status = stage_admin(stage, "status");
    const json_t *shards = json_object_get(json_object_get(status, "status"), "shards");
    cr_assert_eq(json_count(json_array_get(shards, 1), "buckets"), ACCOUNT_BUCKETS);
    cr_assert_eq(json_count(json_array_get(shards, 1), "rooms"), 5);
    audit_report_free(stage_audit(stage));
}

Test(world_actor, survives_a_crash_at_any_step_of_its_move)
{
    set("gate", "open", 1);
    bool is_cut_short = true;
    for (int steps = 0; is_cut_short; steps++) {
        placement_t now = {0};
        directory_placement(stage_directory(stage), ADDRESS_WORLD, &now);
        Warren__Placement there = WARREN__PLACEMENT__INIT;
        there.address = ADDRESS_WORLD;
        there.shard = 1 - now.shard;
        there.has_generation = true;
        there.generation = now.generation + 1;
        Warren__AdminRequest order = WARREN__ADMIN_REQUEST__INIT;
        order.body_case = WARREN__ADMIN_REQUEST__BODY_RELOCATE;
        order.relocate = &there;
        fates[WARREN__ENVELOPE__BODY_ADMIN_REQUEST] = FATE_HOLD;
        ask(order, 0);
        fates[WARREN__ENVELOPE__BODY_ADMIN_REQUEST] = FATE_DELIVER;
        stage_let_go(stage);
        for (int step = 0; step < steps && is_cut_short; step++) {
            is_cut_short = stage_step(stage);
        }
        restart();
        stage_advance(stage, SUBSCRIPTION_PATIENCE_MS - 1);
        cr_assert_eq(workers_told("open"), WORKERS, "after %d steps", steps);
    }
    audit_report_free(stage_audit(stage));
}

Test(world_actor, an_idle_server_writes_nothing_and_counts_no_room_as_loaded)
{
    post_threat("below", 10);
    stage_advance(stage, 2 * MINUTE_MS);
    memset(seen, 0, sizeof(seen));
    stage_advance(stage, 60 * MINUTE_MS);
    cr_assert_eq(seen[WARREN__ENVELOPE__BODY_WRITE] + seen[WARREN__ENVELOPE__BODY_LOAD], 0);
    cr_assert_eq(seen[WARREN__ENVELOPE__BODY_SUBSCRIBE], 60 * WORKERS);
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 0);
}
