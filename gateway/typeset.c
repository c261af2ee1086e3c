#include "gateway/typeset.h"

#include <string.h>

#define SGR(code) "\033[" code "m"

enum {
    TAB_COLUMNS = 8,
    ASCII_END = 0x80,
    ZERO_WIDTH_JOINER = 0x200d,
    REPLACEMENT_CHARACTER = 0xfffd,
    NARROW_TABLE_INDENT = 4,
    FULL_LINE_BYTES_MIN = 40, /* A shorter line of prose was ended on purpose. */
};

/* Only the eight basic colours, which a terminal's theme keeps readable on its background. */
static const char *const tint_codes[TINT_COUNT] = {
    [TINT_TITLE] = SGR("1;36"),  [TINT_EXITS] = SGR("32"),   [TINT_SPEECH] = SGR("36"),
    [TINT_TELL] = SGR("1;35"),   [TINT_CHANNEL] = SGR("35"), [TINT_FIGHT] = SGR("33"),
    [TINT_DANGER] = SGR("1;31"), [TINT_REFUSAL] = SGR("31"), [TINT_NOTICE] = SGR("1;33"),
};

typedef struct {
    const char *start;
    const char *end;
} slice_t;

typedef struct {
    GString *out;
    const char *tint_code; /* May be NULL. */
    size_t width;
    size_t column;
    size_t indent; /* Of the lines that wrapping makes. */
    bool has_ink;  /* The line in hand has more than spaces. */
} setter_t;

/* `text` is not empty. */
static gunichar take_character(slice_t *text)
{
    if ((uint8_t)*text->start < ASCII_END) {
        return (uint8_t)*text->start++;
    }
    gunichar character = g_utf8_get_char_validated(text->start, text->end - text->start);
    if (!g_unichar_validate(character)) {
        text->start++;
        return REPLACEMENT_CHARACTER;
    }
    text->start = g_utf8_next_char(text->start);
    return character;
}

static bool is_blank(gunichar character)
{
    return character == ' ' || character == '\t';
}

static size_t columns_of(gunichar character, size_t column)
{
    if (character == '\t') {
        return TAB_COLUMNS - column % TAB_COLUMNS;
    }
    if (g_unichar_iscntrl(character) || g_unichar_iszerowidth(character)) {
        return 0;
    }
    return g_unichar_iswide(character) ? 2 : 1;
}

/* How wide `text` is if it starts at `column`. */
static size_t measure(slice_t text, size_t column)
{
    size_t end = column;
    while (text.start < text.end) {
        end += columns_of(take_character(&text), end);
    }
    return end - column;
}

static slice_t take_gap(slice_t *text)
{
    const char *start = text->start;
    while (text->start < text->end && is_blank((uint8_t)*text->start)) {
        text->start++;
    }
    return (slice_t){start, text->start};
}

/* Scripts of wide characters have no spaces, so a line may break before any of those. */
static slice_t take_word(slice_t *text)
{
    const char *start = text->start;
    for (gunichar before = ZERO_WIDTH_JOINER; text->start < text->end;) {
        slice_t rest = *text;
        gunichar character = take_character(&rest);
        bool starts_word = before != ZERO_WIDTH_JOINER && g_unichar_iswide(character) &&
                           !g_unichar_ispunct(character) && !g_unichar_iszerowidth(character);
        if (is_blank(character) || starts_word) {
            break;
        }
        before = character;
        *text = rest;
    }
    return (slice_t){start, text->start};
}

static void put_character(setter_t *setter, gunichar character)
{
    if (character != '\t' && g_unichar_iscntrl(character)) {
        return;
    }
    if (!setter->has_ink && setter->tint_code != NULL) {
        g_string_append(setter->out, setter->tint_code);
    }
    setter->has_ink = true;
    if (character < ASCII_END) {
        g_string_append_c(setter->out, (char)character);
    } else {
        g_string_append_unichar(setter->out, character);
    }
}

static void put_spaces(setter_t *setter, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_string_append_c(setter->out, ' ');
    }
    setter->column += count;
}

static void end_line(setter_t *setter)
{
    if (setter->has_ink && setter->tint_code != NULL) {
        g_string_append(setter->out, SGR("0"));
    }
    g_string_append(setter->out, "\r\n");
    setter->has_ink = false;
    setter->column = 0;
}

static void break_line(setter_t *setter)
{
    end_line(setter);
    put_spaces(setter, setter->indent);
}

/* A word that no line can hold is cut. */
static void put_word(setter_t *setter, slice_t word)
{
    while (word.start < word.end) {
        gunichar character = take_character(&word);
        size_t columns = columns_of(character, setter->column);
        if (setter->column + columns > setter->width) {
            break_line(setter);
        }
        put_character(setter, character);
        setter->column += columns;
    }
}

/* `gap` is the space before the first word. */
static void put_words(setter_t *setter, slice_t text, size_t gap)
{
    while (text.start < text.end) {
        slice_t word = take_word(&text);
        if (setter->has_ink && setter->column + gap + measure(word, 0) > setter->width) {
            break_line(setter);
        } else {
            put_spaces(setter, MIN(gap, setter->width - setter->column));
        }
        put_word(setter, word);
        gap = measure(take_gap(&text), setter->column);
    }
}

static const char *find(slice_t text, const char *sought)
{
    return memmem(text.start, (size_t)(text.end - text.start), sought, strlen(sought));
}

/* A line that is spaced out, or mostly signs, is taken for part of a drawing or a table. */
static bool is_drawing(slice_t line)
{
    take_gap(&line);
    if (find(line, "    ") != NULL || find(line, "\t") != NULL) {
        return true;
    }
    ptrdiff_t letters_over_signs = 0;
    while (line.start < line.end) {
        gunichar character = take_character(&line);
        letters_over_signs += g_unichar_isalnum(character) - g_unichar_ispunct(character);
    }
    return letters_over_signs < 0;
}

static bool runs_on(slice_t line, slice_t next)
{
    if (line.end - line.start < FULL_LINE_BYTES_MIN || line.end[-1] == ':' ||
        next.start == next.end) {
        return false;
    }
    return strchr(" \t-*", *next.start) == NULL && !is_drawing(next);
}

/* `words` is a line of a table, less its margin. */
static size_t second_column(slice_t words, size_t margin, size_t width)
{
    slice_t rest = {find(words, "  "), words.end};
    if (rest.start == NULL) {
        return margin;
    }
    take_gap(&rest);
    size_t column = margin + measure((slice_t){words.start, rest.start}, margin);
    return column <= width / 2 ? column : NARROW_TABLE_INDENT;
}

static slice_t take_line(slice_t *text)
{
    const char *end = memchr(text->start, '\n', (size_t)(text->end - text->start));
    slice_t line = {text->start, end != NULL ? end : text->end};
    text->start = end != NULL ? end + 1 : text->end;
    return line;
}

static void put_rest_of_paragraph(setter_t *setter, slice_t line, slice_t *text)
{
    while (true) {
        slice_t rest = *text;
        slice_t next = take_line(&rest);
        if (!runs_on(line, next)) {
            return;
        }
        put_words(setter, next, 1);
        line = next;
        *text = rest;
    }
}

/* `text` is what follows `line`. */
static void wrap(setter_t *setter, slice_t line, wrapping_t wrapping, slice_t *text)
{
    slice_t words = line;
    size_t margin = measure(take_gap(&words), 0);
    margin = MIN(margin, setter->width / 2);
    setter->indent = wrapping == WRAP_PROSE ? 0 : margin;
    if (wrapping == WRAP_TABLE) {
        setter->indent = second_column(words, margin, setter->width);
    }
    put_words(setter, words, margin);
    if (wrapping == WRAP_PROSE) {
        put_rest_of_paragraph(setter, line, text);
    }
}

static bool needs_wrapping(const setter_t *setter, slice_t line, wrapping_t wrapping)
{
    return setter->width > 0 && wrapping != WRAP_NEVER && measure(line, 0) > setter->width &&
           !(wrapping == WRAP_PROSE && is_drawing(line));
}

static void set_stretch(setter_t *setter, slice_t text, wrapping_t wrapping)
{
    while (text.start < text.end) {
        slice_t line = take_line(&text);
        if (needs_wrapping(setter, line, wrapping)) {
            wrap(setter, line, wrapping, &text);
        } else {
            while (line.start < line.end) {
                put_character(setter, take_character(&line));
            }
        }
        end_line(setter);
    }
}

void typeset(GString *out, const galley_t *galley, screen_t screen)
{
    const GString *text = galley->text;
    for (size_t i = 0; i < galley->count; i++) {
        const mark_t *mark = &galley->marks[i];
        size_t end = i + 1 < galley->count ? galley->marks[i + 1].start : text->len;
        setter_t setter = {.out = out,
                           .tint_code = screen.has_colour ? tint_codes[mark->tint] : NULL,
                           .width = screen.width};
        set_stretch(&setter, (slice_t){text->str + mark->start, text->str + end}, mark->wrapping);
    }
}
