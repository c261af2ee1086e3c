/* Runs scripts so that they keep no state, repeat exactly and stay within their budgets.
 * docs/sandbox.md is the manual. It knows nothing of the game: a host supplies that.
 *
 * Lua raises errors with longjmp, and anything that makes a Lua value can raise one. So a function
 * that is given a lua_State must hold no g_autofree or half-made change while it calls Lua.
 *
 * Threads: a sandbox belongs to one thread at a time. */
#pragma once

#include "content/lua/script_file.h"

#include <glib.h>
#include <lauxlib.h>
#include <lua.h>

typedef struct sandbox sandbox_t;

typedef struct {
    /* Runs once, when the Lua state is made, to call sandbox_set_global and to make metatables.
     * What is made later, on first use, would be charged to whichever call came first. */
    void (*install)(lua_State *lua);

    /* For math.random: a number from 0 to `bound` - 1. `bound` is from 1 to UINT32_MAX. */
    uint32_t (*draw)(void *data, uint32_t bound);
} sandbox_host_t;

/* Cheap: the first call makes the Lua state. `host` must outlast the sandbox. A sandbox may outlast
 * a world, and serve the next. */
sandbox_t *sandbox_new(const sandbox_host_t *host);
void sandbox_free(sandbox_t *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sandbox_t, sandbox_free)

typedef struct {
    const script_file_t *script;
    const char *function;      /* A global of the script, such as script_hook_name gives; */
    const script_verb_t *verb; /* or else one of its verbs. */

    /* Both may be NULL, and may raise errors. `push` returns how many arguments it has pushed.
     * `read` finds the function's first two results at -2 and -1. */
    int (*push)(lua_State *lua, void *data);
    void (*read)(lua_State *lua, void *data);
    void *data;
} sandbox_call_t;

/* Never raises a Lua error. On failure the error reads `file:line: message`.
 *
 * The host's functions may call this again. Such calls share the outermost one's budgets, and if
 * one fails then so do all around it, with the same error, whatever the scripts do to catch it. */
bool sandbox_call(sandbox_t *sandbox, const sandbox_call_t *call, GError **error);

/* What the last outermost call has spent of its budget. */
uint64_t sandbox_instructions_spent(const sandbox_t *sandbox);

/* Bytes that the Lua state holds; 0 until there is one. */
size_t sandbox_heap_size(const sandbox_t *sandbox);

/* For the host's functions. */

/* The `data` of the innermost call. */
void *sandbox_data(lua_State *lua);

/* Counts work as that many instructions, and raises an error if the budget is spent. */
void sandbox_charge(lua_State *lua, uint64_t instructions);

/* For `install`: pops a value and makes it a global of every script. A table becomes read-only, and
 * reading a field that it lacks is an error, unless it has a metatable with an `__index` of its
 * own. Add the name to script_file.c, so that `warren check` knows of it. */
void sandbox_set_global(lua_State *lua, const char *name);

/* Pushes a value as `tostring` spells it, which is never with an address. */
const char *sandbox_push_text(lua_State *lua, int index, size_t *size);

/* Pushes a list of a table's keys, in the order of `pairs`, and returns how many there are.
 *
 * A script's constant tables look empty to lua_next, lua_rawget and lua_rawlen. Read scripts'
 * tables with this, lua_gettable, lua_getfield, lua_geti and luaL_len. */
lua_Integer sandbox_push_keys(lua_State *lua, int index);
