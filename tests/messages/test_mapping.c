#include "messages/mapping.h"

#include "messages/client.pb-c.h"
#include "messages/config.pb-c.h"
#include "messages/content.pb-c.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static arena_t *arena;
static scratch_t *scratch;

static void set_up(void)
{
    arena = arena_new();
    scratch = scratch_new();
}

static void tear_down(void)
{
    arena_free(arena);
    scratch_free(scratch);
}

TestSuite(mapping, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

/* Single quotes in `text` stand for double ones. */
static json_t *parse(const char *text)
{
    json_t *json = json_loads(g_strdelimit(arena_strdup(arena, text), "'", '"'), 0, NULL);
    cr_assert_not_null(json, "%s", text);
    return json;
}

static Warren__Request *read_request(const char *text, GError **error)
{
    g_autoptr(json_t) json = parse(text);
    return mapping_from_json(arena, &warren__request__descriptor, json, error);
}

static void assert_json(const ProtobufCMessage *message, const char *text)
{
    g_autoptr(json_t) actual = mapping_to_json(message);
    g_autoptr(json_t) expected = parse(text);
    g_autofree char *shown = json_dumps(actual, 0);
    cr_assert(json_equal(actual, expected), "%s", shown);
}

Test(mapping, a_request_comes_back_as_it_was_read)
{
    const char *text = "{'id': 7, 'action': {'verb': 'get', 'target': 'caf\u00e9', 'quantity': 0}}";
    Warren__Request *request = read_request(text, NULL);
    cr_assert_eq(request->body_case, WARREN__REQUEST__BODY_ACTION);
    cr_assert(request->action->has_quantity);
    cr_assert_null(request->action->other);
    assert_json(&request->base, text);
}

Test(mapping, null_is_absent_but_an_empty_string_is_not)
{
    Warren__Request *request = read_request("{'id': 1, 'action': null, 'line': ''}", NULL);
    cr_assert_eq(request->body_case, WARREN__REQUEST__BODY_LINE);
    cr_assert_str_eq(request->line, "");
}

Test(mapping, the_largest_numbers_travel_as_digits)
{
    const char *text = "{'id': '18446744073709551615'}";
    Warren__Request *request = read_request(text, NULL);
    cr_assert_eq(request->id, UINT64_MAX);
    assert_json(&request->base, text);
}

Test(mapping, a_bad_request_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"[]", "expected a JSON object"},
        {"{'line': 'look'}", "missing key 'id'"},
        {"{'id': 1, 'connect': {'name': 'a'}}", "missing key 'password'"},
        {"{'id': 1, 'lien': 'look'}", "unknown key 'lien'; did you mean 'line'?"},
        {"{'id': 1, 'line': 'a', 'action': {'verb': 'b'}}", "'line' and 'action' cannot both"},
        {"{'id': -1}", "id: '-1' is not a whole number from 0"},
        {"{'id': 1.5}", "id: '1.5' is not a whole number"},
        {"{'id': 1, 'action': {'verb': 'a', 'quantity': 4294967297}}", "from 0 to 4294967295"},
        {"{'id': 1, 'line': ['look']}", "line: expected text, not a list"},
        {"{'id': 1, 'action': 'look'}", "action: expected a mapping"},
        {"{'id': 1, '\\u001b[2J': 1}", "unknown key '\\x1b[2J'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(read_request(cases[i][0], &error), "%s", cases[i][0]);
        assert_contains(error->message, cases[i][1]);
    }
}

Test(mapping, deep_json_is_refused)
{
    g_autofree char *opening = g_strnfill(1000, '[');
    g_autofree char *closing = g_strnfill(1000, ']');
    g_autoptr(GError) error = NULL;
    cr_assert_null(read_request(arena_printf(arena, "{'id': %s%s}", opening, closing), &error));
    assert_contains(error->message, "nested more than 32 levels");
}

Test(mapping, json_is_made_from_invalid_text_and_unknown_enum_values)
{
    Warren__Reply reply = WARREN__REPLY__INIT;
    reply.code = (Warren__Code)99;
    reply.message = "a\xff!";
    assert_json(&reply.base, "{'id': 0, 'code': 99, 'message': 'a\\ufffd!'}");
}

Test(mapping, json_has_empty_lists_and_no_unset_defaults)
{
    Warren__LootDef loot = WARREN__LOOT_DEF__INIT;
    loot.id = "a";
    loot.has_cooldown_millis = true;
    loot.cooldown_millis = 5400000;
    cr_assert(loot.quantity == 1 && !loot.has_quantity);
    assert_json(&loot.base, "{'id': 'a', 'cooldown': '90m', 'at': []}");
}

Test(mapping, json_spells_enums_in_lower_case)
{
    Warren__ExitDef exit = WARREN__EXIT_DEF__INIT;
    exit.direction = WARREN__DIRECTION__NORTH;
    g_autoptr(json_t) json = mapping_to_json(&exit.base);
    cr_assert_str_eq(json_string_value(json_object_get(json, "direction")), "north");
}

Test(mapping, durations_take_units_fractions_and_compounds)
{
    static const struct {
        const char *text;
        int64_t ms;
    } good[] = {{"500ms", 500},    {"1.5s", 1500}, {"1h30m", 5400000},          {"1h 5 M", 3900000},
                {"2d", 172800000}, {"0s", 0},      {"Never", DURATION_NEVER_MS}};
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        int64_t ms = -1;
        cr_assert(duration_parse(good[i].text, &ms, NULL), "%s", good[i].text);
        cr_assert_eq(ms, good[i].ms, "%s", good[i].text);
    }
    static const char *const bad[][2] = {
        {"30", "needs a unit"},     {"", "not a duration"},     {"-1s", "not a duration"},
        {"1h30", "not a duration"}, {"1e3s", "not a duration"}, {"99999999999999999999d", "longer"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;
        int64_t ms = 0;
        cr_assert_not(duration_parse(bad[i][0], &ms, &error), "%s", bad[i][0]);
        assert_contains(error->message, bad[i][1]);
    }
}

Test(mapping, files_and_settings_merge_into_what_is_there)
{
    Warren__Limits limits = WARREN__LIMITS__INIT;
    Warren__Config config = WARREN__CONFIG__INIT;
    config.limits = &limits;
    const char *path = scratch_write(scratch, "a.yaml",
                                     "limits:\n  connections: 5\n  login_timeout: 2s\nshard:\n");
    cr_assert(mapping_merge_file(arena, &config.base, path, NULL));
    cr_assert(mapping_set(arena, &config.base, "limits.connections", "6", NULL));
    cr_assert(mapping_set(arena, &config.base, "passwords.passes", "3", NULL));
    assert_json(&config.base, "{'limits': {'connections': 6, 'login_timeout': '2s'},"
                              " 'passwords': {'passes': 3}}");
    cr_assert_eq(config.limits, &limits);
    cr_assert_gt(config.passwords->memory_kib, 0);
}

Test(mapping, a_bad_setting_is_refused_with_its_cause)
{
    static const char *const cases[][3] = {
        {"limits.conections", "1", "did you mean 'connections'?"},
        {"limits.connections", "", "is not a whole number"},
        {"limits.connections.x", "1", "expected a single value"},
        {"limits.login_timeout", "5", "needs a unit"},
        {"limits", "1", "expected a mapping"},
        {"", "1", "the key is empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Warren__Config config = WARREN__CONFIG__INIT;
        g_autoptr(GError) error = NULL;
        cr_assert_not(mapping_set(arena, &config.base, cases[i][0], cases[i][1], &error));
        assert_contains(error->message, cases[i][2]);
    }
}

Test(mapping, a_file_has_all_its_problems_reported)
{
    Warren__Config config = WARREN__CONFIG__INIT;
    g_autoptr(GError) error = NULL;
    const char *path = scratch_write(scratch, "a.yaml", "limits:\n  connections: x\nshards: {}\n");
    cr_assert_not(mapping_merge_file(arena, &config.base, path, &error));
    assert_contains(error->message, "a.yaml:2: connections: 'x' is not a whole number");
    assert_contains(error->message, "a.yaml:3: unknown key 'shards'; did you mean 'shard'?");
}

static Warren__WorldFile *read_world_file(const char *yaml)
{
    Warren__WorldFile *file = mapping_new_message(arena, &warren__world_file__descriptor);
    GError *error = NULL;
    bool ok =
        mapping_merge_file(arena, &file->base, scratch_write(scratch, "w.yaml", yaml), &error);
    cr_assert(ok, "%s", ok ? "" : error->message);
    return file;
}

Test(mapping, yaml_has_rows_for_short_records_and_blocks_for_long_text)
{
    const char *yaml = "world: {name: \"no\", start: \"007\"}\n"
                       "\n"
                       "rooms:\n"
                       "  - id: 3001\n"
                       "    description: |2-\n"
                       "         Indented.\n"
                       "      Not indented.\n"
                       "    flags: [safe]\n"
                       "    exits:\n"
                       "      - {direction: north, to: b, description: \"Dark, and cold.\"}\n"
                       "\n"
                       "  - {id: b, reset_every: never}\n";
    g_autofree char *written = mapping_to_yaml(&read_world_file(yaml)->base);
    cr_assert_str_eq(written, yaml);
}

static char *random_text(GRand *random)
{
    static const char *const pieces[] = {
        "a",  "word", " ",    "  ",   "\n",       "\n",       "\t",     "\r",     ": ",
        " #", "- ",   "---",  "...",  "\"",       "'",        "\\",     ",",      "[",
        "}",  "*",    "&",    "!",    "|",        ">",        "%",      "~",      "null",
        "0",  "?",    "\x1b", "\x7f", "\xc2\x85", "\xc2\xa0", "\u2028", "\ufeff", "\U0001f600",
    };
    g_autoptr(GString) text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 0, 7); left > 0; left--) {
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    }
    return arena_strdup(arena, text->str);
}

Test(mapping, any_text_comes_back_from_yaml_unchanged)
{
    enum {
        ITEMS = 10000
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Warren__WorldFile file = WARREN__WORLD_FILE__INIT;
    file.items = arena_alloc(arena, ITEMS * sizeof(*file.items));
    for (; file.n_items < ITEMS; file.n_items++) {
        Warren__ItemDef *item = mapping_new_message(arena, &warren__item_def__descriptor);
        item->id = random_text(random);
        item->description = random_text(random);
        item->keywords = &item->description;
        item->n_keywords = file.n_items % 2;
        file.items[file.n_items] = item;
    }
    g_autofree char *yaml = mapping_to_yaml(&file.base);
    Warren__WorldFile *again = read_world_file(yaml);
    cr_assert_eq(again->n_items, ITEMS);
    for (size_t i = 0; i < ITEMS; i++) {
        g_autoptr(json_t) before = mapping_to_json(&file.items[i]->base);
        g_autoptr(json_t) after = mapping_to_json(&again->items[i]->base);
        if (!json_equal(before, after)) {
            cr_assert_fail("%s became %s", json_dumps(before, 0), json_dumps(after, 0));
        }
    }
}
