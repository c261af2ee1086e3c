/* Compiles a script, runs its top level, and keeps what that defines as constants. */
#pragma once

#include "content/lua/state.h"
#include "messages/arena.h"
#include "messages/problems.h"

/* What checking a script finds out. */
struct survey {
    arena_t *arena; /* For the verbs' texts. */
    problems_t *problems;
    const char *path; /* The file of every problem. */
    uint32_t hooks;
    script_verb_t verbs[SCRIPT_VERBS_MAX];
    size_t n_verbs;
};

/* The body of a frame without a call. */
int top_level_run(lua_State *lua);

void top_level_forget(lua_State *lua, const script_file_t *script);

/* Pushes the function to call, of a script whose top level has run, or raises an error. */
void top_level_push_function(lua_State *lua, const sandbox_call_t *call);

/* Pops the function of the next verb that the running top level declares. */
void top_level_keep_verb(lua_State *lua);
