/* A file of users' own bots, read and checked. docs/load-bots.md is the manual. */
#pragma once

#include "cli/load/bots/cue.h"
#include "cli/load/scenarios.h"

enum {
    PLAYBOOK_KINDS_MAX = 100,
    PLAYBOOK_STEPS_MAX = 1000, /* In one list. */
};

typedef struct {
    cue_t *at;
    size_t count;
} cues_t;

/* One kind of bot. */
typedef struct {
    const Warren__BotKind *kind;
    scenario_t part; /* Says where it starts. */
    think_t think;
    cues_t on_login;
    cues_t actions; /* There is at least one. */
} persona_t;

typedef struct playbook playbook_t;

/* Shares the kinds among up to `players` bots, so that the first N are in proportion for any N.
 * The error gives every problem, one `file:line: message` a line. */
playbook_t *playbook_read(const char *path, uint32_t players, GError **error);
void playbook_free(playbook_t *playbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(playbook_t, playbook_free)

/* Fails, in the same form, if it names a starting room that the world lacks. */
bool playbook_check_rooms(const playbook_t *playbook, const Warren__RoomList *rooms,
                          GError **error);

/* For seating its bots. It is named after the file. */
const scenario_t *playbook_scenario(const playbook_t *playbook);

const persona_t *playbook_persona_of(const playbook_t *playbook, uint32_t player);

/* The labels of all its actions, each once, ended by NULL. */
const char *const *playbook_labels(const playbook_t *playbook);
