#include "tests/content/loading.h"
#include "tests/support/suite.h"

TestSuite(room_templates, .timeout = TEST_TIMEOUT_S);

static void refuse(const char *fields, const char *problem)
{
    g_autofree char *text =
        g_strdup_printf("room_templates: [{id: hut, %s}]\n"
                        "items: [{id: gem}]\n"
                        "creatures: [{id: rat}]\n"
                        "loot_tables: [{id: gems, entries: [{item: gem}]}]\n"
                        "objects: [{id: urn, effects: [{grant_loot: gems}]}, {id: rug}]\n"
                        "rooms: [{id: hall, objects: [{id: mat, template: rug}]}]\n",
                        fields);
    loading_refuse(text, problem);
}

Test(room_templates, one_may_have_nothing_that_yields_goods)
{
    refuse("loot: [{item: gem}]", "loot: not for a room template");
    refuse("objects: [{template: urn}]", "'urn' yields loot");
}

Test(room_templates, no_room_of_the_world_has_the_id_of_a_players)
{
    loading_refuse("rooms: [{id: ada~1}]\n", "for players' rooms");
    world_free(loading_accept("rooms: [{id: ada~one}]\n"));
}
