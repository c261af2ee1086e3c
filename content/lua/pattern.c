#include "content/lua/pattern.h"

#include "content/lua/budget.h"
#include "content/lua/sandbox.h"

#include <string.h>

typedef enum {
    /* These four match one character, and may repeat. */
    ITEM_CHARACTER,
    ITEM_ANY,
    ITEM_CLASS,
    ITEM_SET,

    ITEM_OPEN,
    ITEM_CLOSE,
    ITEM_POSITION,
    ITEM_REFERENCE,
    ITEM_BALANCED,
    ITEM_FRONTIER,
    ITEM_END,
} item_kind_t;

typedef struct {
    pattern_t *pattern;
    const char *at;
    const char *end;
    uint32_t unclosed; /* A bit for each capture. */
} parser_t;

static void refuse(const parser_t *parser, const char *why)
{
    luaL_error(parser->pattern->lua, "malformed pattern (%s)", why);
}

static bool accept(parser_t *parser, char wanted)
{
    bool is_there = parser->at < parser->end && *parser->at == wanted;
    parser->at += is_there;
    return is_there;
}

/* From after the `[`. The first member may be a `]`. */
static pattern_item_t parse_set(parser_t *parser, item_kind_t kind)
{
    const char *start = parser->at;
    accept(parser, '^');
    do {
        accept(parser, '%');
        if (parser->at == parser->end) {
            refuse(parser, "missing ']'");
        }
        parser->at++;
    } while (!accept(parser, ']'));
    return (pattern_item_t){.kind = (uint8_t)kind,
                            .value = (uint16_t)(parser->at - 1 - start),
                            .start = (uint32_t)(start - parser->pattern->text)};
}

static pattern_item_t parse_reference(const parser_t *parser, int capture)
{
    if (capture < 0 || capture >= parser->pattern->n_captures || parser->unclosed >> capture & 1U) {
        refuse(parser, "a number after '%' must be that of an earlier capture");
    }
    return (pattern_item_t){.kind = ITEM_REFERENCE, .value = (uint16_t)capture};
}

/* From after the `%`. */
static pattern_item_t parse_escape(parser_t *parser)
{
    if (parser->at == parser->end) {
        refuse(parser, "ends with '%'");
    }
    char letter = *parser->at++;
    if (letter == 'b') {
        if (parser->end - parser->at < 2) {
            refuse(parser, "missing arguments to '%b'");
        }
        uint32_t start = (uint32_t)(parser->at - parser->pattern->text);
        parser->at += 2;
        return (pattern_item_t){.kind = ITEM_BALANCED, .start = start};
    }
    if (letter == 'f') {
        if (!accept(parser, '[')) {
            refuse(parser, "missing '[' after '%f'");
        }
        return parse_set(parser, ITEM_FRONTIER);
    }
    if (g_ascii_isdigit(letter)) {
        return parse_reference(parser, letter - '1');
    }
    return (pattern_item_t){.kind = ITEM_CLASS, .value = (uint8_t)letter};
}

static pattern_item_t parse_open(parser_t *parser)
{
    if (parser->pattern->n_captures == PATTERN_CAPTURES_MAX) {
        refuse(parser, "too many captures");
    }
    uint16_t capture = (uint16_t)parser->pattern->n_captures++;
    if (accept(parser, ')')) {
        return (pattern_item_t){.kind = ITEM_POSITION, .value = capture};
    }
    parser->unclosed |= 1U << capture;
    return (pattern_item_t){.kind = ITEM_OPEN, .value = capture};
}

static pattern_item_t parse_close(parser_t *parser)
{
    if (parser->unclosed == 0) {
        refuse(parser, "')' without '('");
    }
    uint16_t innermost = (uint16_t)(g_bit_storage(parser->unclosed) - 1);
    parser->unclosed &= ~(1U << innermost);
    return (pattern_item_t){.kind = ITEM_CLOSE, .value = innermost};
}

static pattern_item_t parse_item(parser_t *parser)
{
    char first = *parser->at++;
    switch (first) {
    case '(':
        return parse_open(parser);
    case ')':
        return parse_close(parser);
    case '[':
        return parse_set(parser, ITEM_SET);
    case '%':
        return parse_escape(parser);
    case '.':
        return (pattern_item_t){.kind = ITEM_ANY};
    default:
        if (first == '$' && parser->at == parser->end) {
            return (pattern_item_t){.kind = ITEM_END};
        }
        return (pattern_item_t){.kind = ITEM_CHARACTER, .value = (uint8_t)first};
    }
}

void pattern_prepare(pattern_t *pattern, lua_State *lua, int subject, int text, bool may_anchor)
{
    size_t size = 0;
    pattern->lua = lua;
    pattern->subject = luaL_checklstring(lua, subject, &size);
    pattern->subject_end = pattern->subject + size;
    pattern->text = luaL_checklstring(lua, text, &size);
    pattern->n_items = 0;
    pattern->n_captures = 0;
    sandbox_charge(lua, size / 2);

    parser_t parser = {pattern, pattern->text, pattern->text + size, 0};
    pattern->is_anchored = may_anchor && accept(&parser, '^');
    while (parser.at < parser.end) {
        if (pattern->n_items == PATTERN_ITEMS_MAX) {
            luaL_error(lua, "a pattern has at most %d items", PATTERN_ITEMS_MAX);
            return;
        }
        pattern_item_t item = parse_item(&parser);
        if (item.kind <= ITEM_SET && *parser.at != '\0' && strchr("*+-?", *parser.at) != NULL) {
            item.repeat = *parser.at++;
        }
        pattern->items[pattern->n_items++] = item;
    }
    if (parser.unclosed != 0) {
        refuse(&parser, "unfinished capture");
    }
}

/* A character that names no class stands for itself. */
static bool is_in_class(uint8_t character, uint8_t letter)
{
    static const uint16_t classes['z' + 1] = {
        ['a'] = G_ASCII_ALPHA, ['c'] = G_ASCII_CNTRL,  ['d'] = G_ASCII_DIGIT, ['g'] = G_ASCII_GRAPH,
        ['l'] = G_ASCII_LOWER, ['p'] = G_ASCII_PUNCT,  ['s'] = G_ASCII_SPACE, ['u'] = G_ASCII_UPPER,
        ['w'] = G_ASCII_ALNUM, ['x'] = G_ASCII_XDIGIT,
    };
    uint8_t name = g_ascii_isalpha(letter) ? (uint8_t)g_ascii_tolower((char)letter) : 0;
    if (classes[name] == 0 && name != 'z') {
        return character == letter;
    }
    /* To GLib, a vertical tab is not a space. %z is Lua's old name for NUL. */
    bool is_member = (g_ascii_table[character] & classes[name]) != 0 ||
                     (name == 's' && character == '\v') || (name == 'z' && character == '\0');
    return is_member == (name == letter);
}

static bool is_in_set(const pattern_t *pattern, const pattern_item_t *set, uint8_t character)
{
    sandbox_charge(pattern->lua, set->value / BYTES_PER_INSTRUCTION);
    const uint8_t *member = (const uint8_t *)pattern->text + set->start;
    const uint8_t *end = member + set->value;
    bool is_negated = *member == '^';
    bool is_found = false;
    for (member += is_negated; member < end && !is_found;) {
        if (member[0] == '%') {
            is_found = is_in_class(character, member[1]);
            member += 2;
        } else if (end - member > 2 && member[1] == '-') {
            is_found = character >= member[0] && character <= member[2];
            member += 3;
        } else {
            is_found = character == *member++;
        }
    }
    return is_found != is_negated;
}

static bool fits(const pattern_t *pattern, const pattern_item_t *item, const char *at)
{
    sandbox_charge(pattern->lua, 1);
    if (at == pattern->subject_end) {
        return false;
    }
    switch (item->kind) {
    case ITEM_CHARACTER:
        return (uint8_t)*at == item->value;
    case ITEM_CLASS:
        return is_in_class((uint8_t)*at, (uint8_t)item->value);
    case ITEM_SET:
        return is_in_set(pattern, item, (uint8_t)*at);
    default:
        return true;
    }
}

static const char *pass_balanced(const pattern_t *pattern, const char *brackets, const char *at)
{
    if (at == pattern->subject_end || *at != brackets[0]) {
        return NULL;
    }
    size_t depth = 1;
    for (at++; at < pattern->subject_end && depth > 0; at++) {
        sandbox_charge(pattern->lua, 1);
        depth = *at == brackets[1] ? depth - 1 : depth + (*at == brackets[0]);
    }
    return depth == 0 ? at : NULL;
}

static const char *pass_reference(const pattern_t *pattern, const pattern_capture_t *capture,
                                  const char *at)
{
    if (capture->end == NULL || capture->end - capture->start > pattern->subject_end - at) {
        return NULL;
    }
    size_t size = (size_t)(capture->end - capture->start);
    sandbox_charge(pattern->lua, size / BYTES_PER_INSTRUCTION);
    return memcmp(at, capture->start, size) == 0 ? at + size : NULL;
}

/* A NUL counts as standing before the subject, and Lua puts one after it. */
static bool is_frontier(const pattern_t *pattern, const pattern_item_t *set, const char *at)
{
    uint8_t before = at > pattern->subject ? (uint8_t)at[-1] : 0;
    return !is_in_set(pattern, set, before) && is_in_set(pattern, set, (uint8_t)*at);
}

/* For an item that does not repeat: where it ends, or NULL. */
static const char *pass(pattern_t *pattern, const pattern_item_t *item, const char *at)
{
    if (item->kind <= ITEM_SET) {
        return fits(pattern, item, at) ? at + 1 : NULL;
    }
    sandbox_charge(pattern->lua, 1);
    switch (item->kind) {
    case ITEM_OPEN:
    case ITEM_POSITION:
        pattern->captures[item->value] = (pattern_capture_t){at, NULL};
        return at;
    case ITEM_CLOSE:
        pattern->captures[item->value].end = at;
        return at;
    case ITEM_REFERENCE:
        return pass_reference(pattern, &pattern->captures[item->value], at);
    case ITEM_BALANCED:
        return pass_balanced(pattern, pattern->text + item->start, at);
    case ITEM_FRONTIER:
        return is_frontier(pattern, item, at) ? at : NULL;
    default:
        return at == pattern->subject_end ? at : NULL;
    }
}

static const char *match_from(pattern_t *pattern, size_t index, const char *at);

static const char *match_fewest(pattern_t *pattern, size_t index, const char *at)
{
    const char *end = match_from(pattern, index + 1, at);
    while (end == NULL && fits(pattern, &pattern->items[index], at)) {
        end = match_from(pattern, index + 1, ++at);
    }
    return end;
}

static const char *match_most(pattern_t *pattern, size_t index, const char *at)
{
    const pattern_item_t *item = &pattern->items[index];
    ptrdiff_t least = item->repeat == '+';
    ptrdiff_t most = item->repeat == '?' ? 1 : PTRDIFF_MAX;
    ptrdiff_t count = 0;
    while (count < most && fits(pattern, item, at + count)) {
        count++;
    }
    const char *end = NULL;
    for (; end == NULL && count >= least; count--) {
        end = match_from(pattern, index + 1, at + count);
    }
    return end;
}

static const char *match_from(pattern_t *pattern, size_t index, const char *at)
{
    for (; at != NULL && index < pattern->n_items; index++) {
        const pattern_item_t *item = &pattern->items[index];
        if (item->repeat != '\0') {
            return item->repeat == '-' ? match_fewest(pattern, index, at)
                                       : match_most(pattern, index, at);
        }
        at = pass(pattern, item, at);
    }
    return at;
}

const char *pattern_match_at(pattern_t *pattern, const char *at)
{
    sandbox_charge(pattern->lua, pattern->n_items == 0);
    return match_from(pattern, 0, at);
}
