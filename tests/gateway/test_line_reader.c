#include "gateway/line_reader.h"
#include "gateway/switchboard.h"
#include "tests/support/suite.h"

TestSuite(line_reader, .timeout = TEST_TIMEOUT_S);

/* `expected` has a bar after each line, and "!" for one that is too long. */
static void check_lines(const char *bytes, size_t size, const char *expected)
{
    line_reader_t reader = {0};
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < size; i++) {
        if (line_reader_add(&reader, bytes[i])) {
            g_autofree char *line = line_reader_take(&reader);
            g_string_append_printf(lines, "%s|", line != NULL ? line : "!");
        }
    }
    line_reader_clear(&reader);
    cr_assert_str_eq(lines->str, expected);
}

#define check_literal(bytes, expected) check_lines(bytes, sizeof(bytes) - 1, expected)

Test(line_reader, takes_every_line_ending_once)
{
    check_literal("a\r\nb\r\0c\nd\re\r\nunfinished", "a|b|c|d|e|");
    check_literal("\r\n\r\n\n\n\r\r\0", "||||||");
}

Test(line_reader, erases_whole_characters)
{
    check_literal("lop\bok\n", "look|");
    check_literal("é€😀\x7F\x7F!\n", "é!|");
    check_literal("\b\ba\b\bb\n", "b|");
}

Test(line_reader, erases_a_stray_byte_alone)
{
    check_literal("ab\xA9\b\n", "ab|");
    check_literal("\xA9\xA9\b\b\n", "|");
}

Test(line_reader, skips_a_byte_order_mark)
{
    check_literal("\xEF\xBB\xBFlook\r\n", "look|");
}

Test(line_reader, refuses_only_the_line_that_is_too_long)
{
    g_autofree char *longest = g_strnfill(REQUEST_TEXT_BYTES_MAX, 'x');
    g_autofree char *input = g_strdup_printf("%s\n%sx\b\nnext\n", longest, longest);
    g_autofree char *expected = g_strdup_printf("%s|!|next|", longest);
    check_lines(input, strlen(input), expected);
}
