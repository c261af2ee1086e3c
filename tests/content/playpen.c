#include "tests/content/playpen.h"

#include "tests/support/scratch.h"
#include "tests/support/suite.h"

typedef struct {
    playpen_t *pen;
    const char *argument;
} errand_t;

static int call_within(lua_State *lua)
{
    errand_t *errand = sandbox_data(lua);
    sandbox_call_t call = {errand->pen->script, luaL_checkstring(lua, 1), .data = errand};
    sandbox_call(errand->pen->sandbox, &call, NULL);
    return 0;
}

static void install(lua_State *lua)
{
    lua_newtable(lua);
    lua_pushcfunction(lua, call_within);
    lua_setfield(lua, -2, "call");
    sandbox_set_global(lua, "room");
}

static uint32_t draw(void *data, uint32_t bound)
{
    return ((errand_t *)data)->pen->draws++ % bound;
}

static world_t *load(const char *script, const char *budgets, GError **error)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autofree char *text =
        g_strdup_printf("rules: {scripts: {%s}}\nrooms: [{id: a, script: s.lua}]\n", budgets);
    scratch_write(scratch, "s.lua", script);
    return world_load(scratch_write(scratch, "w.yaml", text), error);
}

void playpen_load(playpen_t *pen, const char *script, const char *budgets)
{
    g_autoptr(GError) error = NULL;
    world_free(pen->world);
    pen->world = load(script, budgets, &error);
    cr_assert_not_null(pen->world, "%s", error != NULL ? error->message : "");
    pen->script = world_script(pen->world, "s.lua");
}

playpen_t *playpen_new(const char *script)
{
    static const sandbox_host_t host = {.install = install, .draw = draw};
    playpen_t *pen = g_new0(playpen_t, 1);
    pen->sandbox = sandbox_new(&host);
    pen->result = g_string_new(NULL);
    playpen_load(pen, script, "");
    return pen;
}

void playpen_free(playpen_t *pen)
{
    sandbox_free(pen->sandbox);
    world_free(pen->world);
    g_string_free(pen->result, true);
    g_free(pen);
}

static int push_argument(lua_State *lua, void *data)
{
    lua_pushstring(lua, ((errand_t *)data)->argument);
    return 1;
}

static void read_result(lua_State *lua, void *data)
{
    g_string_assign(((errand_t *)data)->pen->result, sandbox_push_text(lua, -2, NULL));
}

const char *playpen_call(playpen_t *pen, const char *function, const char *argument)
{
    errand_t errand = {pen, argument};
    const sandbox_call_t call = {
        pen->script,   function,    script_find_verb(pen->script, function),
        push_argument, read_result, &errand,
    };
    g_autoptr(GError) error = NULL;
    if (!sandbox_call(pen->sandbox, &call, &error)) {
        g_string_assign(pen->result, error->message);
    }
    return pen->result->str;
}

void playpen_expect(const char *body, const char *expected)
{
    g_autofree char *script = g_strdup_printf("function fine() return 'fine' end\n"
                                              "function f() %s end",
                                              body);
    g_autoptr(playpen_t) pen = playpen_new(script);
    assert_contains(playpen_call(pen, "f", NULL), expected);
    cr_assert_str_eq(playpen_call(pen, "fine", NULL), "fine");
}

void playpen_refuse(const char *script, const char *expected)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(load(script, "", &error), "no problem in\n%.2000s", script);
    assert_contains(error->message, expected);
    assert_lacks(error->message, "\n");
}
