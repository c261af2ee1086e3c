#include "content/lua/declaration.h"

#include "content/lua/top_level.h"
#include "messages/nearest.h"

#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_-"

enum {
    NAME_BYTES_MAX = 32,
    LINE_BYTES_MAX = 512,
};

static const char *const fields[] = {"name", "usage", "help", "run", NULL};

static void refuse_unknown_field(lua_State *lua, const char *key)
{
    nearest_t nearest = {.typed = key};
    for (const char *const *field = fields; *field != NULL; field++) {
        nearest_offer(&nearest, *field);
    }
    if (nearest.best != NULL) {
        luaL_error(lua, "verb: unknown key '%s'; did you mean '%s'?", key, nearest.best);
    }
    luaL_error(lua, "verb: unknown key '%s'; the keys are name, usage, help and run", key);
}

static void check_fields(lua_State *lua)
{
    lua_Integer count = sandbox_push_keys(lua, 1);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        const char *key = sandbox_push_text(lua, -1, NULL);
        if (!g_strv_contains(fields, key)) {
            refuse_unknown_field(lua, key);
        }
        lua_pop(lua, 2);
    }
}

static bool is_line(const char *text, size_t size)
{
    if (size == 0 || size > LINE_BYTES_MAX || !g_utf8_validate_len(text, size, NULL)) {
        return false;
    }
    while (*text != '\0' && !g_unichar_iscntrl(g_utf8_get_char(text))) {
        text = g_utf8_next_char(text);
    }
    return *text == '\0';
}

/* The field is required if `fallback` is NULL. */
static const char *read_line(lua_State *lua, const char *field, const char *fallback)
{
    int type = lua_getfield(lua, 1, field);
    if (type == LUA_TNIL && fallback != NULL) {
        return fallback;
    }
    if (type != LUA_TSTRING || !is_line(lua_tostring(lua, -1), lua_rawlen(lua, -1))) {
        luaL_error(lua, "verb: needs '%s', as one line of text of at most %d bytes", field,
                   LINE_BYTES_MAX);
    }
    return lua_tostring(lua, -1);
}

static void check_name(lua_State *lua, const char *name)
{
    size_t length = strspn(name, NAME_CHARACTERS);
    if (!g_ascii_islower(name[0]) || name[length] != '\0' || length > NAME_BYTES_MAX) {
        luaL_error(lua, "verb: the name '%s' must be one word of at most %d letters from a to z",
                   name, NAME_BYTES_MAX);
    }
}

static void add_to_survey(lua_State *lua, survey_t *survey, const script_verb_t *verb)
{
    for (size_t i = 0; i < survey->n_verbs; i++) {
        if (strcmp(survey->verbs[i].name, verb->name) == 0) {
            luaL_error(lua, "verb: '%s' is declared twice; the first is at line %d", verb->name,
                       (int)survey->verbs[i].line);
        }
    }
    if (survey->n_verbs == SCRIPT_VERBS_MAX) {
        luaL_error(lua, "verb: a script declares at most %d verbs", SCRIPT_VERBS_MAX);
        return;
    }
    survey->verbs[survey->n_verbs++] = (script_verb_t){
        .name = arena_strdup(survey->arena, verb->name),
        .usage = arena_strdup(survey->arena, verb->usage),
        .help = arena_strdup(survey->arena, verb->help),
        .line = verb->line,
    };
}

int declaration_of_verb(lua_State *lua)
{
    const frame_t *frame = sandbox_of(lua)->frame;
    if (frame->call != NULL) {
        return luaL_error(lua, "verb: can only be declared at the top level of a script");
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    check_fields(lua);
    script_verb_t verb = {.line = (uint32_t)sandbox_current_line(lua)};
    verb.name = read_line(lua, "name", NULL);
    check_name(lua, verb.name);
    verb.usage = read_line(lua, "usage", verb.name);
    verb.help = read_line(lua, "help", NULL);
    if (lua_getfield(lua, 1, "run") != LUA_TFUNCTION) {
        return luaL_error(lua, "verb: needs 'run', as a function(player, text)");
    }
    if (frame->survey != NULL) {
        add_to_survey(lua, frame->survey, &verb);
    }
    top_level_keep_verb(lua);
    return 0;
}
