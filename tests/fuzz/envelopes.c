/* What clients and peers send. An input is a letter from the table below and the bytes to try, or
 * any other letter and a script. */
#include "tests/fuzz/clients.h"
#include "tests/fuzz/playwright.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/target.h"

enum {
    SCRIPT = 's'
};

typedef void (*trial_t)(const uint8_t *bytes, size_t size);

static const trial_t trials[UINT8_MAX + 1] = {
    ['j'] = try_json_request, ['b'] = try_protobuf_request, ['x'] = try_proxy_header,
    ['h'] = try_http_head,    ['w'] = try_web_connection,
};

static void run(const uint8_t *input, size_t size)
{
    if (size > 0 && trials[input[0]] != NULL) {
        trials[input[0]](input + 1, size - 1);
    } else if (size > 0) {
        g_byte_array_unref(script_play(input + 1, size - 1));
    }
}

static bool mutate(GByteArray *input, GRand *random)
{
    if (input->len == 0 || trials[input->data[0]] != NULL) {
        return false;
    }
    g_autoptr(GByteArray) script = playwright_mutate(input->data + 1, input->len - 1, random);
    g_byte_array_append(g_byte_array_set_size(input, 1), script->data, script->len);
    return true;
}

static void add_seeds(GPtrArray *seeds)
{
    playwright_add_seeds(seeds, SCRIPT);
}

const target_t envelopes_target = {
    .name = "envelopes", .run = run, .add_seeds = add_seeds, .mutate = mutate};
