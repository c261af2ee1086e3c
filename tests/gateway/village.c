#include "tests/gateway/village.h"

#include "tests/support/stream.h"
#include "tests/support/suite.h"

static const char world[] =
    "world: {name: Littlemere, start: green}\n"
    "zones: [{id: south, shard: 0}, {id: north, shard: 1}]\n"
    "rooms:\n"
    "  - id: green\n"
    "    zone: south\n"
    "    name: The Green\n"
    "    description: Geese patrol it.\n"
    "    exits: [{direction: north, to: mill}, {direction: east, to: hoard}]\n"
    "  - id: mill\n"
    "    zone: north\n"
    "    name: The Mill\n"
    "    description: Flour hangs in the air.\n"
    "    exits: [{direction: south, to: green}]\n";

static void write_hoard(scratch_t *scratch, int things)
{
    g_autoptr(GString) text = g_string_new("rooms: [{id: hoard, name: The Hoard, loot: [\n");
    for (int i = 0; i < things; i++) {
        g_string_append_printf(text, "  {item: relic%d},\n", i);
    }
    g_string_append(text, "  ]}]\nitems: [\n");
    for (int i = 0; i < things; i++) {
        g_string_append_printf(text, "  {id: relic%d, name: dusty old relic number %d},\n", i, i);
    }
    scratch_write(scratch, "world/hoard.yaml", g_string_append(text, "  ]\n")->str);
}

static village_t *start(int hoard_things, const char *const *settings)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "--set", "limits.commands_per_second=0", NULL);
    for (size_t i = 0; settings[i] != NULL; i++) {
        g_strv_builder_add_many(builder, "--set", settings[i], NULL);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    scratch_t *scratch = scratch_new();
    scratch_write(scratch, "world/village.yaml", world);
    write_hoard(scratch, hoard_things);
    village_t *village = g_new0(village_t, 1);
    village->scratch = scratch;
    village->server = server_start_with(scratch_path(scratch, "world"),
                                        scratch_path(scratch, "data"), (const char **)arguments);
    village->telnet = village->server->telnet_port;
    village->web = village->server->web_port;
    return village;
}

village_t *village_start_with(const char *const *settings)
{
    return start(0, settings);
}

village_t *village_start_with_hoard(void)
{
    return start(HOARD_THINGS, (const char *const[]){"limits.unsent_bytes=4096", NULL});
}

void village_free(village_t *village)
{
    server_free(village->server);
    scratch_free(village->scratch);
    g_free(village);
}

void village_await_log(const village_t *village, const char *text)
{
    process_await_log(village->server->process, text);
}
