/* Joins a target to libFuzzer, which leaves alone the options that start with two dashes:
 *
 *   fuzzer --target=NAME [--seeds=FOLDER] [--cpu-seconds=N] LIBFUZZER_ARGUMENTS... */
#include "tests/fuzz/target.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t size_max, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *input, size_t size, size_t size_max);

enum {
    BLIND_MUTATION_ONE_IN = 4
};

static const target_t *target;
static long cpu_seconds; /* 0 for no limit. */

static const char *option(char *const *arguments, const char *prefix)
{
    while (*arguments != NULL && !g_str_has_prefix(*arguments, prefix)) {
        arguments++;
    }
    return *arguments != NULL ? *arguments + strlen(prefix) : NULL;
}

static void write_seeds(const char *folder)
{
    g_autoptr(GPtrArray) seeds = target_seeds(target);
    for (guint i = 0; i < seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", folder, i);
        gsize size = 0;
        const char *bytes = g_bytes_get_data(seeds->pdata[i], &size);
        g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    }
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *count, char ***arguments)
{
    target = target_named(option(*arguments, "--target="));
    if (target == NULL) {
        fputs("There is no such target. docs/fuzzing.md lists them.\n", stderr);
        exit(2);
    }
    target_set_up();
    const char *seconds = option(*arguments, "--cpu-seconds=");
    cpu_seconds = seconds != NULL ? strtol(seconds, NULL, 10) : 0;
    const char *folder = option(*arguments, "--seeds=");
    if (folder != NULL) {
        write_seeds(folder);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    target->run(input, size);
    /* libFuzzer's own limit goes by the wall clock, which promises nothing on a busy machine. */
    if (cpu_seconds > 0 && clock() / CLOCKS_PER_SEC >= cpu_seconds) {
        raise(SIGUSR1);
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t size_max, unsigned seed)
{
    if (target->mutate != NULL && seed % BLIND_MUTATION_ONE_IN != 0) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GByteArray) copy = g_byte_array_append(g_byte_array_new(), input, (guint)size);
        if (target->mutate(copy, random) && copy->len > 0 && copy->len <= size_max) {
            memcpy(input, copy->data, copy->len);
            return copy->len;
        }
    }
    return LLVMFuzzerMutate(input, size, size_max);
}
