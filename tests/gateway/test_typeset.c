#include "gateway/typeset.h"
#include "tests/support/suite.h"

#define TEN "0123456789"

TestSuite(typeset, .timeout = TEST_TIMEOUT_S);

/* In `expected`, | stands for CR LF. */
static void check(wrapping_t wrapping, screen_t screen, const char *text, const char *expected)
{
    g_autoptr(GString) copy = g_string_new(NULL);
    galley_t galley = {.text = copy};
    galley_mark(&galley, TINT_EXITS, wrapping);
    g_string_append(copy, text);
    g_autoptr(GString) out = g_string_new(NULL);
    typeset(out, &galley, screen);
    g_string_replace(out, "\r\n", "|", 0);
    cr_assert_str_eq(out->str, expected);
}

static const screen_t NARROW = {.width = 20};

Test(typeset, lines_break_between_words_and_keep_their_indent)
{
    check(WRAP_LINES, NARROW, "exactly twenty chars\n\n", "exactly twenty chars||");
    check(WRAP_LINES, NARROW, "exactly twenty chars  and more\n", "exactly twenty chars|and more|");
    check(WRAP_LINES, NARROW, "  a bag of very many things\n", "  a bag of very many|  things|");
    check(WRAP_LINES, NARROW, "a " TEN TEN TEN "\n", "a|" TEN TEN "|" TEN "|");
    check(WRAP_LINES, (screen_t){0}, "a " TEN TEN TEN "\n", "a " TEN TEN TEN "|");
}

Test(typeset, width_is_counted_in_columns)
{
    check(WRAP_LINES, NARROW, "ééééééééé e\u0301éééééééée x\n", "ééééééééé e\u0301éééééééée|x|");
    check(WRAP_LINES, NARROW, "a 一二三四五六七八九十百\n", "a 一二三四五六七八九|十百|");
    check(WRAP_LINES, NARROW, "一二三四五六七八九十。\n", "一二三四五六七八九|十。|");
}

Test(typeset, colour_takes_no_columns_and_ends_with_each_line)
{
    check(WRAP_LINES, (screen_t){true, 20}, "exactly twenty chars too\n\n",
          "\033[32mexactly twenty chars\033[0m|\033[32mtoo\033[0m||");
}

Test(typeset, no_text_can_steer_the_terminal)
{
    check(WRAP_NEVER, (screen_t){0}, "\033[2J\a\r\302\233\177a\377\371\n", "[2Ja\ufffd\ufffd|");
    check(WRAP_LINES, NARROW, TEN " \033[2J" TEN "\n", TEN "|[2J" TEN "|");
}

Test(typeset, a_paragraph_written_for_a_wider_screen_flows_again)
{
    static const char text[] =
        "The quay is long and wet and smells of tar,\nand of fish.\nA gull.\n";
    check(WRAP_PROSE, (screen_t){.width = 30}, text,
          "The quay is long and wet and|smells of tar, and of fish.|A gull.|");
    check(WRAP_PROSE, (screen_t){.width = 80}, text,
          "The quay is long and wet and smells of tar,|and of fish.|A gull.|");
}

Test(typeset, drawings_and_tables_keep_their_shape)
{
    check(WRAP_PROSE, NARROW, "+--- a ---+ +--- b ---+\nAle          2 pennies\n",
          "+--- a ---+ +--- b ---+|Ale          2 pennies|");
    check(WRAP_TABLE, NARROW, "say   Speak to the whole room.\n",
          "say   Speak to the|      whole room.|");
}
