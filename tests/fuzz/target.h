/* A target takes any bytes, gives them to one of Warren's parsers, and asserts what must hold of
 * the result. libFuzzer and the tests run the same ones. The same input has the same effect. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    void (*run)(const uint8_t *input, size_t size);

    /* These two may be NULL. `add_seeds` adds GBytes to those in tests/fuzz/seeds/NAME. */
    void (*add_seeds)(GPtrArray *seeds);
    /* Changes an input in a way that keeps its structure. False if it has none. */
    bool (*mutate)(GByteArray *input, GRand *random);
} target_t;

extern const target_t commands_target;
extern const target_t mapping_target;
extern const target_t codec_target;
extern const target_t envelopes_target;
extern const target_t world_target;
extern const target_t circle_target;

/* NULL if there is none. */
const target_t *target_named(const char *name);

/* Its seeds, and every input that has ever made it fail, as GBytes. The caller owns them. */
GPtrArray *target_seeds(const target_t *target);

/* Call once before the first run, and target_tear_down after the last. The log is silenced,
 * but a critical line is a failure. */
void target_set_up(void);
void target_tear_down(void);

/* The path of `name` in a folder that is emptied by target_clear_files. */
const char *target_path(const char *name);
const char *target_write(const char *name, const void *bytes, size_t size);
void target_clear_files(void);

/* Writes the input's sections, which form feeds divide, to the files `names`, which end in NULL.
 * The last file takes all that is left. Returns how many files there were sections for. */
size_t target_write_sections(const char *const *names, const uint8_t *input, size_t size);
