#include "gateway/encoder.h"
#include "gateway/render.h"
#include "messages/mapping.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#define ADA "{'id': '@ada', 'kind': 'player', 'name': 'Ada'}"
#define BO "{'id': '@bo', 'kind': 'player', 'name': 'Bo'}"
#define ITEM(id, name, rest) "{'id': '" id "', 'kind': 'item', 'name': '" name "'" rest "}"
#define REPLY(body) "{'reply': {'id': 1, 'code': 'ok', " body "}}"
#define CHANGE(cause, rest) "{'event': {'item': {'cause': '" cause "', " rest "}}}"
#define PASSAGE(kind, rest) "{'event': {'" kind "': {'player': '@ada', 'name': 'Ada', " rest "}}}"
#define SPEECH(kind, text) PASSAGE(kind, "'text': '" text "'")

TestSuite(render, .timeout = TEST_TIMEOUT_S);

/* In `text`, ' stands for ". */
static const Warren__ServerMessage *parse(arena_t *arena, const char *text)
{
    g_autoptr(json_t) json = json_loads(g_strdelimit(arena_strdup(arena, text), "'", '"'), 0, NULL);
    cr_assert_not_null(json, "%s", text);
    g_autoptr(GError) error = NULL;
    const Warren__ServerMessage *message =
        mapping_from_json(arena, &warren__server_message__descriptor, json, &error);
    cr_assert_not_null(message, "%s", error->message);
    return message;
}

static void check(const char *text, const char *viewer, const char *expected)
{
    g_autoptr(arena_t) arena = arena_new();
    const Warren__ServerMessage *message = parse(arena, text);
    g_autoptr(GString) out = g_string_new(NULL);
    render_message(out, message, viewer);
    cr_assert_str_eq(out->str, expected, "got:\n%s", out->str);

    if (!render_is_personal(message, viewer)) {
        render_message(g_string_truncate(out, 0), message, "@stranger");
        cr_assert_str_eq(out->str, expected);
    }
}

Test(render, a_room_has_its_name_first_and_folds_things_that_look_alike)
{
    /* clang-format off */
    check(REPLY("'room': {'id': 'q', 'name': 'The Quay', 'description': 'Wet.\\nWindy.\\n\\n',"
                "'exits': [{'direction': 'north', 'to': 'a'}, {'direction': 'up', 'to': 'b'}],"
                "'things': ["
                    ITEM("1", "a mug", "") "," ADA ","
                    ITEM("2", "a bell", ", 'on_floor': 'A bell hangs here.\\n'") "," BO ","
                    ITEM("3", "a penny", ", 'quantity': 250") ","
                    ITEM("4", "a mug", "") "]}"),
          "@ada",
          "The Quay\nWet.\nWindy.\nExits: north, up\nBo is here.\n"
          "You see a mug here. (x2)\nA bell hangs here.\nYou see a penny here. (x250)\n");
    /* clang-format on */
    check(REPLY("'room': {'id': 'q', 'name': 'Void'}"), NULL, "Void\nExits: none\n");
}

Test(render, an_inventory_nests_by_holder)
{
    /* clang-format off */
    check(REPLY("'inventory': {'things': ["
                    ITEM("1", "a bag", ", 'holder': '@ada'") ","
                    ITEM("2", "a bag", ", 'holder': '@ada'") ","
                    ITEM("3", "a tin", ", 'holder': '1'") ","
                    ITEM("4", "a mug", ", 'holder': '@ada'") ","
                    ITEM("5", "a mug", ", 'holder': '3'") ","
                    ITEM("6", "a mug", ", 'holder': '3'") "]}"),
          "@ada", "You are carrying:\n  a bag\n    a tin\n      a mug (x2)\n  a bag\n  a mug\n");
    /* clang-format on */
    check(REPLY("'inventory': {}"), "@ada", "You are carrying nothing.\n");
}

Test(render, a_container_shows_its_contents_or_that_it_is_empty)
{
#define TIN "'thing': " ITEM("1", "a tin", ", 'capacity': 4")
    check(REPLY("'inspection': {" TIN ", 'description': 'Dented.'}"), NULL,
          "You see a tin.\nDented.\nIt is empty.\n");
    check(REPLY("'inspection': {" TIN ", 'contents': [" ITEM("2", "a pearl", "") "]}"), NULL,
          "You see a tin.\nIt holds:\n  a pearl\n");
}

Test(render, a_gift_reads_differently_to_giver_receiver_and_bystander)
{
    const char *gift = CHANGE("give", "'player': " ADA ", 'other': " BO
                                      ", 'thing': " ITEM("1", "a penny", ", 'quantity': 3"));
    check(gift, "@ada", "You give a penny (x3) to Bo.\n");
    check(gift, "@bo", "Ada gives a penny (x3) to you.\n");
    check(gift, "@cy", "Ada gives a penny (x3) to Bo.\n");
}

Test(render, a_thing_is_seen_to_appear_only_on_the_floor)
{
    check(CHANGE("appear", "'thing': " ITEM("1", "épée", "")), "@bo", "Épée appears.\n");
    check(CHANGE("appear", "'thing': " ITEM("1", "a pearl", ", 'holder': '2'")), "@bo", "");
}

Test(render, speech_is_never_a_format)
{
    check(SPEECH("said", "%s%n"), "@ada", "You say, \"%s%n\"\n");
    check(SPEECH("said", "%s%n"), "@bo", "Ada says, \"%s%n\"\n");
    check(SPEECH("told", "%s%n"), "@bo", "Ada tells you, \"%s%n\"\n");
    check(SPEECH("emoted", "%s%n"), "@bo", "Ada %s%n\n");
}

Test(render, comings_and_goings_name_the_way)
{
    check(PASSAGE("left", "'way': 'walk', 'direction': 'north'"), "@bo", "Ada leaves north.\n");
    check(PASSAGE("left", "'way': 'teleport'"), "@bo", "Ada vanishes.\n");
    check(PASSAGE("arrived", "'way': 'walk', 'direction': 'west'"), "@bo",
          "Ada arrives from the west.\n");
    check(PASSAGE("arrived", "'way': 'walk', 'direction': 'up'"), "@bo",
          "Ada arrives from above.\n");
    check(PASSAGE("arrived", "'way': 'walk', 'direction': 'in'"), "@bo", "Ada arrives.\n");
    check(PASSAGE("arrived", "'way': 'sleep'"), "@ada", "");
}

Test(render, lists_say_how_much_is_left_out_and_line_up)
{
    check(REPLY("'who': {'names': ['Ada'], 'total': 3}"), NULL,
          "3 players online:\n  Ada\n  and 2 more\n");
    check(REPLY("'help': {'entries': [{'usage': 'who', 'summary': 'List.'},"
                "{'usage': 'say TEXT', 'summary': 'Talk.'}]}"),
          NULL, "who       List.\nsay TEXT  Talk.\n");
}

Test(render, a_cause_from_a_newer_shard_shows_nothing)
{
    g_autoptr(arena_t) arena = arena_new();
    const Warren__ServerMessage *message =
        parse(arena, CHANGE("get", "'player': " ADA ", 'thing': " ITEM("1", "a mug", "")));
    message->event->item->cause = 1000;
    g_autoptr(GString) out = g_string_new(NULL);
    render_message(out, message, "@bo");
    cr_assert_str_empty(out->str);
}

static void check_lines(encoder_t *encoder, const char *viewer, screen_t screen,
                        const char *expected)
{
    lines_t lines = encoder_lines(encoder, viewer, screen);
    g_autofree char *text = g_strndup(lines.bytes, lines.size);
    cr_assert_str_eq(text, expected);
}

Test(render, each_kind_of_screen_gets_its_own_lines_and_shares_them)
{
    g_autoptr(arena_t) arena = arena_new();
    encoder_t *encoder = encoder_new();
    encoder_begin(encoder, parse(arena, SPEECH("emoted", "waves at all who pass by")));
    check_lines(encoder, "@bo", (screen_t){0}, "Ada waves at all who pass by\r\n");
    check_lines(encoder, "@cy", (screen_t){true, 0},
                "\033[36mAda waves at all who pass by\033[0m\r\n");
    check_lines(encoder, "@di", (screen_t){false, 20}, "Ada waves at all who\r\npass by\r\n");
    const char *first = encoder_lines(encoder, "@bo", (screen_t){0}).bytes;
    encoder_lines(encoder, "@cy", (screen_t){true, 0});
    cr_assert_eq(encoder_lines(encoder, "@ed", (screen_t){0}).bytes, first);
    encoder_begin(encoder, parse(arena, SPEECH("emoted", "nods")));
    check_lines(encoder, "@di", (screen_t){false, 20}, "Ada nods\r\n");
    encoder_begin(encoder, parse(arena, REPLY("'map': {'rows': ['a b c d e f g h i j k l m']}")));
    check_lines(encoder, "@di", (screen_t){false, 20}, "a b c d e f g h i j k l m\r\n");
    encoder_free(encoder);
}

Test(render, a_blow_is_red_only_for_its_victim)
{
    g_autoptr(arena_t) arena = arena_new();
    encoder_t *encoder = encoder_new();
    encoder_begin(encoder, parse(arena, "{'event': {'occurrence': {'kind': 'hit', 'target': '@ada',"
                                        "'text': 'Thud.', 'target_text': 'Ouch.'}}}"));
    check_lines(encoder, "@ada", (screen_t){true, 0}, "\033[1;31mOuch.\033[0m\r\n");
    check_lines(encoder, "@bo", (screen_t){true, 0}, "\033[33mThud.\033[0m\r\n");
    encoder_free(encoder);
}

Test(render, the_encoder_never_shares_a_personal_line)
{
    g_autoptr(arena_t) arena = arena_new();
    encoder_t *encoder = encoder_new();
    encoder_begin(encoder, parse(arena, SPEECH("said", "hi")));
    check_lines(encoder, "@bo", (screen_t){0}, "Ada says, \"hi\"\r\n");
    check_lines(encoder, "@ada", (screen_t){0}, "You say, \"hi\"\r\n");
    check_lines(encoder, "@cy", (screen_t){0}, "Ada says, \"hi\"\r\n");
    encoder_begin(encoder, parse(arena, "{'event': {'notice': 'a\\r\\nb\\nc'}}"));
    check_lines(encoder, "@cy", (screen_t){0}, "a\r\nb\r\nc\r\n");
    encoder_free(encoder);
}
