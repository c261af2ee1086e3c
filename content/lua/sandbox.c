#include "content/lua/sandbox.h"

#include "content/lua/freeze.h"
#include "content/lua/library.h"
#include "content/lua/state.h"
#include "content/lua/top_level.h"
#include "messages/errors.h"
#include "messages/problems.h"

#include <string.h>

enum {
    CALL_INSTRUCTIONS = 100, /* Covers those after a call's last tick. */
    RESULTS = 2,
    MESSAGE_BYTES_MAX = 512,
    LINE_DIGITS_MAX = 9,
    DECIMAL = 10,
};

typedef struct {
    uint64_t serial; /* 0 if no script is compiled in this place. */
    size_t longest_string;
} compiled_t;

sandbox_t *sandbox_new(const sandbox_host_t *host)
{
    sandbox_t *sandbox = g_new0(sandbox_t, 1);
    sandbox->host = host;
    sandbox->compiled = g_array_new(false, true, sizeof(compiled_t));
    return sandbox;
}

void sandbox_free(sandbox_t *sandbox)
{
    if (sandbox != NULL) {
        g_clear_pointer(&sandbox->lua, lua_close);
        g_array_unref(sandbox->compiled);
        g_free(sandbox);
    }
}

uint64_t sandbox_instructions_spent(const sandbox_t *sandbox)
{
    return sandbox->heap.budget.instructions;
}

size_t sandbox_heap_size(const sandbox_t *sandbox)
{
    return sandbox->heap.size;
}

void *sandbox_data(lua_State *lua)
{
    return sandbox_of(lua)->frame->call->data;
}

void sandbox_set_global(lua_State *lua, const char *name)
{
    if (lua_istable(lua, -1)) {
        freeze_library(lua, name);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, sandbox_of(lua)->game);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

static int keep_new_table(lua_State *lua)
{
    lua_newtable(lua);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void make_state(sandbox_t *sandbox)
{
    lua_State *lua = sandbox->lua = budget_new_state(&sandbox->heap);
    *(sandbox_t **)lua_getextraspace(lua) = sandbox;
    sandbox->game = keep_new_table(lua);
    sandbox->records = keep_new_table(lua);
    library_push(lua);
    sandbox->library = luaL_ref(lua, LUA_REGISTRYINDEX);
    if (sandbox->host->install != NULL) {
        sandbox->host->install(lua);
    }
    lua_settop(lua, 0);
}

int sandbox_current_line(lua_State *lua)
{
    lua_Debug function;
    for (int level = 0; lua_getstack(lua, level, &function); level++) {
        if (lua_getinfo(lua, "l", &function) && function.currentline > 0) {
            return function.currentline;
        }
    }
    return 0;
}

/* Returns what follows the place that Lua puts before a message, and takes the line from it. */
static const char *skip_place(const char *message, int *line)
{
    if (!g_str_has_prefix(message, CHUNK_NAME ":")) {
        return message;
    }
    const char *number = message + strlen(CHUNK_NAME ":");
    size_t digits = strspn(number, "0123456789");
    if (digits == 0 || digits > LINE_DIGITS_MAX || !g_str_has_prefix(number + digits, ": ")) {
        return message;
    }
    *line = (int)g_ascii_strtoll(number, NULL, DECIMAL);
    return number + digits + strlen(": ");
}

/* A thread that has failed still has its stack. */
static void note_failure(sandbox_t *sandbox, const frame_t *frame)
{
    const budget_t *budget = &sandbox->heap.budget;
    failure_t *failure = &sandbox->failure;
    int line = budget->overrun_line ? budget->overrun_line : sandbox_current_line(frame->thread);
    *failure = (failure_t){frame->script, line > 0 ? line : frame->line, NULL};
    if (budget->overrun != OVERRUN_NONE) {
        failure->message = budget_describe(budget);
    } else if (lua_type(frame->thread, -1) == LUA_TSTRING) {
        const char *text = skip_place(lua_tostring(frame->thread, -1), &failure->line);
        g_autofree char *start = g_strndup(text, MESSAGE_BYTES_MAX);
        failure->message = problems_printable(start);
    } else {
        failure->message = g_strdup_printf("error was given a %s value instead of a message",
                                           luaL_typename(frame->thread, -1));
    }
}

/* Runs `body` in a thread of its own, which counts as within `from`, if that is not NULL. */
static bool run(sandbox_t *sandbox, frame_t *frame, lua_CFunction body, lua_State *from)
{
    budget_t *budget = &sandbox->heap.budget;
    budget->is_memory_free = true;
    lua_checkstack(sandbox->lua, LUA_MINSTACK);
    frame->thread = lua_newthread(sandbox->lua);
    budget->is_memory_free = false;

    frame->outer = sandbox->frame;
    frame->line = 1;
    sandbox->frame = frame;
    budget_watch(frame->thread);
    lua_pushcfunction(frame->thread, body);
    int results = 0;
    if (lua_resume(frame->thread, from, 0, &results) != LUA_OK && !sandbox->failure.message) {
        note_failure(sandbox, frame);
    }
    sandbox->frame = frame->outer;
    lua_pop(sandbox->lua, 1);
    return sandbox->failure.message == NULL;
}

/* A top level has budgets of its own, so that no call pays for being the first. */
static const compiled_t *compile(sandbox_t *sandbox, const script_file_t *script, survey_t *survey)
{
    if (script->index >= sandbox->compiled->len) {
        g_array_set_size(sandbox->compiled, script->index + 1);
    }
    compiled_t *compiled = &g_array_index(sandbox->compiled, compiled_t, script->index);
    if (compiled->serial == script->serial) {
        return compiled;
    }
    if (sandbox->lua == NULL) {
        make_state(sandbox);
    }
    budget_t callers = sandbox->heap.budget;
    sandbox->heap.budget = (budget_t){.limits = script->budgets};
    frame_t frame = {.script = script, .survey = survey};
    bool ran = run(sandbox, &frame, top_level_run, NULL);
    *compiled = (compiled_t){ran ? script->serial : 0, sandbox->heap.budget.longest_string};
    sandbox->heap.budget = callers;
    return ran ? compiled : NULL;
}

bool sandbox_survey(sandbox_t *sandbox, const script_file_t *script, survey_t *survey,
                    failure_t *failure)
{
    bool ran = compile(sandbox, script, survey) != NULL;
    *failure = sandbox->failure;
    sandbox->failure.message = NULL;
    top_level_forget(sandbox->lua, script);
    g_array_index(sandbox->compiled, compiled_t, script->index).serial = 0;
    budget_tidy(&sandbox->heap, sandbox->lua);
    return ran;
}

static int call_function(lua_State *lua)
{
    sandbox_t *sandbox = sandbox_of(lua);
    frame_t *frame = sandbox->frame;
    const sandbox_call_t *call = frame->call;
    top_level_push_function(lua, call);
    lua_Debug function;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    frame->line = MAX(function.linedefined, 1);

    uint32_t depth_max = sandbox->heap.budget.limits->depth;
    if (frame->depth >= depth_max) {
        return luaL_error(lua, "hooks set each other off more than %d deep (rules.scripts.depth)",
                          (int)depth_max);
    }
    sandbox_charge(lua, CALL_INSTRUCTIONS);
    lua_call(lua, call->push != NULL ? call->push(lua, call->data) : 0, RESULTS);
    budget_enforce(lua);
    if (call->read != NULL) {
        call->read(lua, call->data);
        budget_enforce(lua);
    }
    return 0;
}

static void compile_and_call(sandbox_t *sandbox, const sandbox_call_t *call)
{
    const frame_t *outer = sandbox->frame;
    const compiled_t *compiled = compile(sandbox, call->script, NULL);
    if (compiled == NULL) {
        return;
    }
    budget_t *budget = &sandbox->heap.budget;
    if (outer == NULL) {
        *budget = (budget_t){.limits = call->script->budgets};
    }
    budget->longest_string = MAX(budget->longest_string, compiled->longest_string);
    frame_t frame = {.depth = outer ? outer->depth + 1 : 0, .script = call->script, .call = call};
    run(sandbox, &frame, call_function, outer != NULL ? outer->thread : NULL);
}

bool sandbox_call(sandbox_t *sandbox, const sandbox_call_t *call, GError **error)
{
    failure_t *failure = &sandbox->failure;
    if (failure->message == NULL) {
        compile_and_call(sandbox, call);
    }
    bool succeeded = failure->message == NULL || FAIL(error, "%s:%d: %s", failure->script->name,
                                                      failure->line, failure->message);
    if (sandbox->frame == NULL) {
        g_clear_pointer(&failure->message, g_free);
        sandbox->heap.budget.limits = NULL;
        budget_tidy(&sandbox->heap, sandbox->lua);
    } else if (!succeeded) {
        budget_interrupt(sandbox->frame->thread);
    }
    return succeeded;
}
