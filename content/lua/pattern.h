/* Lua's patterns, matched a step at a time so that every step is charged to the budget.
 *
 * Unlike Lua's own matcher, this reads the whole pattern first, so a malformed one is an error
 * whatever the subject. Classes such as %a are those of ASCII. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    PATTERN_ITEMS_MAX = 512,
    PATTERN_CAPTURES_MAX = 32,
};

typedef struct {
    uint8_t kind;
    char repeat;    /* One of `*+-?`, or NUL. */
    uint16_t value; /* A character, a class's letter, a capture's number, or a set's length. */
    uint32_t start; /* Of a set's members or a pair of brackets, in the pattern's text. */
} pattern_item_t;

typedef struct {
    const char *start;
    const char *end; /* NULL if only the position is captured. */
} pattern_capture_t;

typedef struct {
    lua_State *lua;
    const char *text;
    bool is_anchored;
    size_t n_items;
    int n_captures;
    pattern_item_t items[PATTERN_ITEMS_MAX];

    /* Of the last match. */
    const char *subject;
    const char *subject_end;
    pattern_capture_t captures[PATTERN_CAPTURES_MAX];
} pattern_t;

/* Takes the strings at stack indices `subject` and `text`. Raises an error if the pattern is
 * malformed. Unless it `may_anchor`, a `^` at its start is an ordinary character. */
void pattern_prepare(pattern_t *pattern, lua_State *lua, int subject, int text, bool may_anchor);

/* The end of the match that starts exactly `at`, or NULL. */
const char *pattern_match_at(pattern_t *pattern, const char *at);
