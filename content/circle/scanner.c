#include "content/circle/scanner.h"

#include "content/circle/append.h"
#include "content/world.h"

#include <string.h>

#define BLANKS " \t"

void scanner_fail(scanner_t *scanner, const char *format, ...)
{
    if (scanner->failed) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    place_t place = {scanner->place.file, MAX(scanner->place.line, 1)};
    problems_add(scanner->problems, place, "%s", message);
    scanner->failed = true;
    scanner->rest += strlen(scanner->rest);
}

static char *cut_line(scanner_t *scanner)
{
    char *line = scanner->rest;
    scanner->rest += strcspn(line, "\n");
    if (*scanner->rest != '\0') {
        *scanner->rest++ = '\0';
    }
    scanner->place.line++;
    return g_strchomp(line);
}

const char *scanner_peek(scanner_t *scanner)
{
    while (*scanner->rest != '\0') {
        const char *start = scanner->rest + strspn(scanner->rest, BLANKS);
        if (*start != '*' && *start != '\n' && *start != '\0') {
            return start;
        }
        char *skipped = cut_line(scanner);
        if (scanner->comments != NULL) {
            g_string_append_printf(scanner->comments, "%s\n",
                                   skipped + strspn(skipped, "*" BLANKS));
        }
    }
    return scanner->rest;
}

char *scanner_line(scanner_t *scanner, const char *what)
{
    if (*scanner_peek(scanner) == '\0') {
        scanner_fail(scanner, "the file ends where %s should be", what);
        return scanner->rest;
    }
    return g_strchug(cut_line(scanner));
}

static const char *read_string(scanner_t *scanner, const char *what, size_t bytes_max)
{
    uint32_t first_line = scanner->place.line + 1;
    g_autoptr(GString) text = g_string_new(NULL);
    while (*scanner->rest != '\0' && text->len <= bytes_max) {
        g_string_append(text, cut_line(scanner));
        if (text->len > 0 && text->str[text->len - 1] == '~' && text->len - 1 <= bytes_max) {
            return arena_strdup(scanner->arena, g_string_truncate(text, text->len - 1)->str);
        }
        g_string_append_c(text, '\n');
    }
    scanner->place.line = first_line;
    if (text->len > bytes_max) {
        scanner_fail(scanner, "%s is longer than %zu bytes; is its closing ~ missing?", what,
                     bytes_max);
    } else {
        scanner_fail(scanner, "the file ends before the ~ that closes %s", what);
    }
    return "";
}

const char *scanner_string(scanner_t *scanner, const char *what)
{
    return read_string(scanner, what, CONTENT_TEXT_BYTES_MAX);
}

const char *scanner_name(scanner_t *scanner, const char *what)
{
    return read_string(scanner, what, CONTENT_LINE_BYTES_MAX);
}

void scanner_split(scanner_t *scanner, char *line, const char *what, size_t min, size_t max)
{
    size_t count = 0;
    for (char *field = NULL; (field = strtok_r(line, BLANKS, &line)) != NULL; count++) {
        if (count < SCANNER_FIELDS_MAX) {
            scanner->fields[count] = field;
        }
    }
    scanner->field_count = MIN(count, SCANNER_FIELDS_MAX);
    if (count < min || count > max) {
        const char *bound = count < min ? "at least " : "at most ";
        scanner_fail(scanner, "expected %s: %s%zu field%s, not %zu", what, min == max ? "" : bound,
                     count < min ? min : max, (count < min ? min : max) == 1 ? "" : "s", count);
    }
}

void scanner_fields(scanner_t *scanner, const char *what, size_t min, size_t max)
{
    scanner_split(scanner, scanner_line(scanner, what), what, min, max);
}

static const char *field_at(const scanner_t *scanner, size_t field)
{
    return field < scanner->field_count ? scanner->fields[field] : "0";
}

static int parse_number(scanner_t *scanner, const char *text)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, INT32_MIN, UINT32_MAX, &number, NULL)) {
        scanner_fail(scanner, "expected a 32-bit number, not '%.40s'", text);
    }
    return (int)number; /* Some editors write -1 unsigned. */
}

int scanner_number(scanner_t *scanner, size_t field)
{
    return parse_number(scanner, field_at(scanner, field));
}

circle_dice_t scanner_dice(scanner_t *scanner, size_t field)
{
    g_autofree char *count = g_strdup(field_at(scanner, field));
    char *sides = strpbrk(count, "dD");
    if (sides == NULL) {
        scanner_fail(scanner, "expected dice such as 2d8+4, not '%.40s'", count);
        return (circle_dice_t){0};
    }
    *sides++ = '\0';
    char *bonus = sides + strcspn(sides, "+-");
    circle_dice_t dice = {.count = parse_number(scanner, count)};
    if (*bonus != '\0') {
        dice.bonus = parse_number(scanner, *bonus == '+' ? bonus + 1 : bonus);
        *bonus = '\0';
    }
    dice.sides = parse_number(scanner, sides);
    return dice;
}

static uint64_t parse_flag_word(scanner_t *scanner, const char *text)
{
    gint64 number = 0;
    if (g_ascii_string_to_signed(text, 10, INT32_MIN, INT64_MAX, &number, NULL)) {
        return number < 0 ? (uint32_t)number : (uint64_t)number;
    }
    static const char letters[] = G_CSET_a_2_z G_CSET_A_2_Z;
    uint64_t bits = 0;
    for (const char *letter = text; *letter != '\0'; letter++) {
        const char *found = strchr(letters, *letter);
        if (found == NULL) {
            scanner_fail(scanner, "expected flags, as a number or as letters, not '%.40s'", text);
            return 0;
        }
        bits |= UINT64_C(1) << (found - letters);
    }
    return bits;
}

circle_flags_t scanner_flags(scanner_t *scanner, size_t first_field, size_t words)
{
    circle_flags_t flags = {0};
    for (size_t i = 0; i < words; i++) {
        flags.words[i] = parse_flag_word(scanner, field_at(scanner, first_field + i));
    }
    return flags;
}

int scanner_lone_number(scanner_t *scanner, const char *what)
{
    scanner_fields(scanner, what, 1, SIZE_MAX);
    return scanner_number(scanner, 0);
}

void scanner_triggers(scanner_t *scanner, circle_record_t *record)
{
    while (strncmp(scanner_peek(scanner), "T ", 2) == 0) {
        scanner_fields(scanner, "T and a trigger's number", 2, SIZE_MAX);
        *APPEND(scanner->arena, record->triggers.numbers, record->triggers.count) =
            scanner_number(scanner, 1);
    }
}

circle_extra_t scanner_extra(scanner_t *scanner)
{
    const char *keywords = scanner_name(scanner, "an extra description's keywords");
    return (circle_extra_t){keywords, scanner_string(scanner, "an extra description")};
}
