/* The inside of a sandbox, for the files of this folder. */
#pragma once

#include "content/lua/budget.h"
#include "content/lua/sandbox.h"

/* What Lua calls every script in its messages. A failure has the file's name in its place. */
#define CHUNK_NAME "script"

/* How every complaint about state in Lua ends. */
#define USE_VARIABLES "keep what must last in a saved variable, with room.set or player.set"

typedef struct survey survey_t;

/* One call of a script's function, or one run of its top level. */
typedef struct frame {
    struct frame *outer;
    uint32_t depth; /* The calls around it. */
    const script_file_t *script;
    const sandbox_call_t *call; /* NULL at the top level. */
    survey_t *survey;           /* Set while a world is being checked. */
    lua_State *thread;
    int line; /* To blame for an error that no line of the script raised. */
} frame_t;

typedef struct {
    const script_file_t *script;
    int line;
    char *message; /* NULL while nothing has failed. */
} failure_t;

struct sandbox {
    const sandbox_host_t *host;
    lua_State *lua;
    heap_t heap;
    frame_t *frame; /* The innermost. */
    failure_t failure;
    GArray *compiled; /* By a script's index. */

    /* References to tables in Lua's registry. */
    int library; /* The globals that a top level sees. */
    int game;    /* The host's globals. */
    int records; /* By a script's index: its globals at 0, and then its verbs' functions. */
};

static inline sandbox_t *sandbox_of(lua_State *lua)
{
    return *(sandbox_t **)lua_getextraspace(lua);
}

/* The line that the script is at, or 0. */
int sandbox_current_line(lua_State *lua);

/* Runs a script's top level, to fill `survey`. If that fails, the caller frees the message. */
bool sandbox_survey(sandbox_t *sandbox, const script_file_t *script, survey_t *survey,
                    failure_t *failure);
