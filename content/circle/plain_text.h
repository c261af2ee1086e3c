/* Turns the text of a CircleMUD record into a world's plain text, in an arena. */
#pragma once

#include "messages/arena.h"

#include <stdbool.h>

typedef struct {
    arena_t *arena;
    bool has_colour_codes;
    size_t *markup_count; /* Raised for each code or control character that is dropped. */
} plain_text_t;

/* Keeps the line breaks and indentation. NULL if nothing is left. */
char *plain_text_block(const plain_text_t *plain, const char *text);

/* Joins the words with single spaces. NULL if there are none. */
char *plain_text_line(const plain_text_t *plain, const char *text);

/* Appends to a list made by APPEND the words of `text` that it lacks. */
void plain_text_add_words(const plain_text_t *plain, const char *text, char ***words,
                          size_t *count);

/* Those paragraphs of a zone's comments that say who made it. NULL if none does. */
char *plain_text_credits(const plain_text_t *plain, const char *comments);
