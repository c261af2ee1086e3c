/* A sandbox with a small game of its own, and a world whose one script is s.lua.
 *
 * The game is `room.call(name)`, which calls a function of the script within the running call. */
#pragma once

#include "content/lua/sandbox.h"
#include "content/world.h"

typedef struct {
    world_t *world;
    const script_file_t *script;
    sandbox_t *sandbox;
    uint32_t draws; /* Each draw gives this, within its bound, and adds one. */
    GString *result;
} playpen_t;

/* Fails the test if the script has a problem. */
playpen_t *playpen_new(const char *script);
void playpen_free(playpen_t *pen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(playpen_t, playpen_free)

/* Gives the sandbox a new world. `budgets` is what stands between the braces of `rules.scripts`. */
void playpen_load(playpen_t *pen, const char *script, const char *budgets);

/* The function's first result as text, or the error. It lasts until the next call. */
const char *playpen_call(playpen_t *pen, const char *function, const char *argument);

/* Asserts that a function with this body gives a result or an error that holds `expected`. */
void playpen_expect(const char *body, const char *expected);

/* Asserts that loading this script gives one problem, which holds `expected`. */
void playpen_refuse(const char *script, const char *expected);
