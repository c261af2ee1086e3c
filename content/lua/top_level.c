#include "content/lua/top_level.h"

#include "content/lua/freeze.h"
#include "messages/nearest.h"

#include <string.h>

#define HOOK_PREFIX "on_"

enum {
    RECORD_GLOBALS = 0
};

/* What builders will look for, and not find. */
static const struct {
    const char *names[8];
    const char *reason;
} absences[] = {
    {{"io", "os", "debug", "package"}, "scripts have no files, processes, network or clock"},
    {{"require", "dofile", "load", "loadfile"}, "a script cannot load other code"},
    {{"print", "warn"}, "use room.emit to show a text"},
    {{"coroutine"}, "use a timer to go on later"},
    {{"xpcall"}, "use pcall"},
    {{"unpack"}, "use table.unpack"},
    {{"setmetatable", "getmetatable", "rawget", "rawset", "rawlen", "rawequal"},
     "scripts have no metatables"},
    {{"collectgarbage"}, "garbage is collected between calls"},
    {{"_G"}, USE_VARIABLES},
};

static int refuse_undefined(lua_State *lua)
{
    const char *name = sandbox_push_text(lua, 2, NULL);
    if (sandbox_of(lua)->frame->call == NULL && script_is_game_global(name)) {
        return luaL_error(lua,
                          "'%s' cannot be used at the top level, which runs before there is a "
                          "game; use it inside a hook or a verb",
                          name);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(absences); i++) {
        if (g_strv_contains(absences[i].names, name)) {
            return luaL_error(lua, "'%s' is not available: %s", name, absences[i].reason);
        }
    }
    bool is_in_call = sandbox_of(lua)->frame->call != NULL;
    return luaL_error(lua, "'%s' is not defined%s%s", name, freeze_push_suggestion(lua, 1, name),
                      is_in_call ? " (a global cannot hold state; " USE_VARIABLES ")" : "");
}

static int refuse_assignment(lua_State *lua)
{
    const char *name = sandbox_push_text(lua, 2, NULL);
    return luaL_error(
        lua, "cannot set the global '%s'; write 'local %s' for this call alone, or " USE_VARIABLES,
        name, name);
}

/* Copies the registry's table `source` into `globals`, but replaces nothing. */
static void add_globals(lua_State *lua, int globals, int source)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, source);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 2)) {
        lua_pushvalue(lua, -2);
        if (lua_rawget(lua, globals) == LUA_TNIL) {
            lua_pushvalue(lua, -3);
            lua_pushvalue(lua, -3);
            lua_rawset(lua, globals);
        }
    }
    lua_pop(lua, 1);
}

static void push_record(lua_State *lua, const script_file_t *script)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, sandbox_of(lua)->records);
    lua_rawgeti(lua, -1, script->index);
    lua_remove(lua, -2);
}

/* Pops a value, to be the script's record. */
static void set_record(lua_State *lua, const script_file_t *script)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, sandbox_of(lua)->records);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, script->index);
    lua_pop(lua, 1);
}

static void push_new_globals(lua_State *lua)
{
    lua_newtable(lua);
    add_globals(lua, lua_gettop(lua), sandbox_of(lua)->library);
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_undefined);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

static void report_unknown_hook(survey_t *survey, place_t place, const char *name)
{
    nearest_t nearest = {.typed = name};
    g_autoptr(GString) all = g_string_new(NULL);
    for (hook_t hook = 0; hook < HOOK_COUNT; hook++) {
        nearest_offer(&nearest, script_hook_name(hook));
        g_string_append_printf(all, "%s%s", hook > 0 ? ", " : "", script_hook_name(hook));
    }
    if (nearest.best != NULL) {
        problems_add(survey->problems, place, "'%s' is not a hook; did you mean '%s'?", name,
                     nearest.best);
    } else {
        problems_add(survey->problems, place,
                     "'%s' is not a hook; make it local, or choose from %s", name, all->str);
    }
}

/* `onEnter` and `On_enter` were meant as hooks too. */
static bool looks_like_hook(const char *name)
{
    const size_t on = strlen("on");
    return g_ascii_strncasecmp(name, HOOK_PREFIX, on) == 0 &&
           (name[on] == '_' || (g_ascii_islower(name[1]) && g_ascii_isupper(name[on])));
}

/* The global's value is at the top of the stack. */
static void survey_global(lua_State *lua, survey_t *survey, const char *name)
{
    hook_t hook = 0;
    while (hook < HOOK_COUNT && strcmp(name, script_hook_name(hook)) != 0) {
        hook++;
    }
    if (hook < HOOK_COUNT && lua_isfunction(lua, -1)) {
        survey->hooks |= 1U << hook;
    } else if (hook < HOOK_COUNT) {
        problems_add(survey->problems, (place_t){survey->path, 1},
                     "'%s' must be a function, not a %s", name, luaL_typename(lua, -1));
    } else if (lua_isfunction(lua, -1) && looks_like_hook(name)) {
        lua_Debug function;
        lua_pushvalue(lua, -1);
        lua_getinfo(lua, ">S", &function);
        place_t place = {survey->path, (uint32_t)MAX(function.linedefined, 1)};
        report_unknown_hook(survey, place, name);
    }
}

static void survey_globals(lua_State *lua, survey_t *survey, int globals)
{
    for (lua_pushnil(lua); lua_next(lua, globals); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            survey_global(lua, survey, lua_tostring(lua, -2));
        }
    }
}

static void seal_globals(lua_State *lua, int globals)
{
    add_globals(lua, globals, sandbox_of(lua)->game);
    lua_getmetatable(lua, globals);
    lua_pushcfunction(lua, refuse_assignment);
    lua_setfield(lua, -2, "__newindex");
    lua_pop(lua, 1);
}

/* Lua shows a byte that it cannot print as a number, which tells a builder nothing. */
static int refuse_syntax(lua_State *lua)
{
    if (strstr(lua_tostring(lua, -1), "near '<\\") != NULL) {
        lua_pushliteral(lua, "; only plain ASCII can stand outside strings and comments, so look "
                             "for a curly quote, a no-break space or an accent");
        lua_concat(lua, 2);
    }
    return lua_error(lua);
}

int top_level_run(lua_State *lua)
{
    const frame_t *frame = sandbox_of(lua)->frame;
    const script_file_t *script = frame->script;
    budget_t *budget = &sandbox_of(lua)->heap.budget;
    budget->is_memory_free = true;
    push_new_globals(lua);
    int globals = lua_gettop(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, globals);
    lua_rawseti(lua, -2, RECORD_GLOBALS);
    set_record(lua, script);
    if (luaL_loadbufferx(lua, script->text, strlen(script->text), "=" CHUNK_NAME, "t") != LUA_OK) {
        return refuse_syntax(lua);
    }
    lua_pushvalue(lua, globals);
    lua_setupvalue(lua, -2, 1);

    budget->is_memory_free = false;
    lua_call(lua, 0, 0);
    budget_enforce(lua);
    budget->is_memory_free = true;

    if (frame->survey != NULL) {
        survey_globals(lua, frame->survey, globals);
    }
    seal_globals(lua, globals);
    push_record(lua, script);
    freeze_script(lua);
    return 0;
}

void top_level_forget(lua_State *lua, const script_file_t *script)
{
    lua_pushnil(lua);
    set_record(lua, script);
}

void top_level_keep_verb(lua_State *lua)
{
    push_record(lua, sandbox_of(lua)->frame->script);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}

void top_level_push_function(lua_State *lua, const sandbox_call_t *call)
{
    push_record(lua, call->script);
    if (call->verb != NULL) {
        lua_geti(lua, -1, call->verb - call->script->verbs + 1);
    } else {
        lua_geti(lua, -1, RECORD_GLOBALS);
        if (lua_getfield(lua, -1, call->function) != LUA_TFUNCTION) {
            luaL_error(lua, "'%s' is not a function", call->function);
        }
        lua_remove(lua, -2);
    }
    lua_remove(lua, -2);
}
