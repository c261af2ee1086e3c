/* Finds scenario files and reads them. */
#pragma once

#include "cli/test/act.h"
#include "messages/problems.h"

enum {
    SCENARIO_LINE_BYTES_MAX = 4096,
    SCENARIO_PLAYERS_MAX = 200,
};

typedef struct {
    const char *name;
    place_t place;
    GPtrArray *acts; /* The lines above the file's first heading, and then its own. */
} scenario_t;

typedef struct {
    arena_t *arena;
    problems_t *problems;
    GPtrArray *acts;
    GPtrArray *scenarios;
} repertoire_t;

/* Borrows `problems`, and adds to it what is wrong with the files. */
repertoire_t *repertoire_new(problems_t *problems);
void repertoire_free(repertoire_t *repertoire);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(repertoire_t, repertoire_free)

/* Adds the scenarios of a file, or of the files in and below a folder, in the order of paths. */
void repertoire_read(repertoire_t *repertoire, const char *path);
