/* Each fuzz target on its seeds, on every input that has ever made it fail, and on mutations of
 * those. A failure leaves its input in /dev/shm/warren-test-XXXXXX/NAME, for `make fuzz INPUT=`. */
#include "tests/fuzz/target.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

enum {
    SEED = 1,
    EDITS_MAX = 3,
    SPAN_BYTES_MAX = 16,
};

TestSuite(fuzz, .init = target_set_up, .fini = target_tear_down, .timeout = TEST_TIMEOUT_S);

static guint below(GRand *random, guint limit)
{
    return g_rand_int(random) % limit;
}

/* Changes a byte, removes a span, or repeats one elsewhere. */
static void edit_blindly(GByteArray *input, GRand *random)
{
    guint at = below(random, input->len);
    guint span = 1 + below(random, MIN(input->len - at, SPAN_BYTES_MAX));
    guint kind = below(random, 3);
    if (kind == 0) {
        input->data[at] = (uint8_t)g_rand_int(random);
    } else if (kind == 1 && span < input->len) {
        g_byte_array_remove_range(input, at, span);
    } else {
        uint8_t copy[SPAN_BYTES_MAX];
        memcpy(copy, input->data + at, span);
        guint size = input->len;
        guint to = below(random, size);
        g_byte_array_set_size(input, size + span);
        memmove(input->data + to + span, input->data + to, size - to);
        memcpy(input->data + to, copy, span);
    }
}

static void try_target(const target_t *target, guint mutations)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    const char *kept = scratch_path(scratch, target->name);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(GPtrArray) seeds = target_seeds(target);
    for (guint i = 0; i < seeds->len + mutations; i++) {
        GBytes *seed = seeds->pdata[i % seeds->len];
        g_autoptr(GByteArray) input = g_bytes_unref_to_array(g_bytes_ref(seed));
        for (guint edits = i < seeds->len ? 0 : 1 + below(random, EDITS_MAX); edits > 0; edits--) {
            if (target->mutate == NULL || !target->mutate(input, random)) {
                edit_blindly(input, random);
            }
        }
        cr_assert(g_file_set_contents(kept, (const char *)input->data, input->len, NULL));
        target->run(input->data, input->len);
    }
}

Test(fuzz, commands_get_harmless_answers_and_conserve_items)
{
    try_target(&commands_target, 60);
}

Test(fuzz, messages_come_back_from_json_and_yaml_unchanged)
{
    try_target(&mapping_target, 2000);
}

Test(fuzz, the_codec_agrees_with_protobuf_c)
{
    try_target(&codec_target, 1000);
}

Test(fuzz, no_envelope_or_header_brings_a_station_down)
{
    try_target(&envelopes_target, 100);
}

Test(fuzz, a_world_keeps_its_promises_or_has_problems_that_name_a_line)
{
    try_target(&world_target, 1000);
}

Test(fuzz, an_import_passes_the_loader_or_names_a_line_of_its_source)
{
    try_target(&circle_target, 500);
}
