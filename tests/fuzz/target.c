#include "tests/fuzz/target.h"

#include "messages/chute.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <glob.h>

static const target_t *const targets[] = {
    &commands_target,  &mapping_target, &codec_target,
    &envelopes_target, &world_target,   &circle_target,
};

static scratch_t *files;

const target_t *target_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_strcmp0(targets[i]->name, name) == 0) {
            return targets[i];
        }
    }
    return NULL;
}

GPtrArray *target_seeds(const target_t *target)
{
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autofree char *pattern = g_strdup_printf("tests/fuzz/{seeds,findings}/%s/*", target->name);
    glob_t found;
    cr_assert_eq(glob(pattern, GLOB_BRACE, NULL, &found), 0, "no file is like %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *bytes = NULL;
        gsize size = 0;
        cr_assert(g_file_get_contents(found.gl_pathv[i], &bytes, &size, NULL));
        g_ptr_array_add(seeds, g_bytes_new_take(bytes, size));
    }
    globfree(&found);
    if (target->add_seeds != NULL) {
        target->add_seeds(seeds);
    }
    return seeds;
}

static void check_log_line(G_GNUC_UNUSED const char *domain, GLogLevelFlags level,
                           const char *message, G_GNUC_UNUSED void *unused)
{
    cr_assert((level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL)) == 0, "%s", message);
}

void target_set_up(void)
{
    g_setenv("TMPDIR", "/dev/shm", true); /* A run would otherwise spend its time in fsync. */
    g_log_set_default_handler(check_log_line, NULL);
    bus_start_up();
}

void target_tear_down(void)
{
    target_clear_files();
    bus_shut_down();
}

const char *target_path(const char *name)
{
    if (files == NULL) {
        files = scratch_new_in_memory();
    }
    return scratch_path(files, name);
}

const char *target_write(const char *name, const void *bytes, size_t size)
{
    const char *path = target_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    cr_assert_eq(g_mkdir_with_parents(folder, 0700), 0);
    cr_assert(g_file_set_contents_full(path, size > 0 ? bytes : "", (gssize)size,
                                       G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

void target_clear_files(void)
{
    g_clear_pointer(&files, scratch_free);
}

size_t target_write_sections(const char *const *names, const uint8_t *input, size_t size)
{
    size_t count = 0;
    for (size_t start = 0; start < size; count++) {
        const uint8_t *end =
            names[count + 1] != NULL ? memchr(input + start, '\f', size - start) : NULL;
        size_t length = end != NULL ? (size_t)(end - input) - start : size - start;
        target_write(names[count], input + start, length);
        start += length + 1;
    }
    return count;
}
