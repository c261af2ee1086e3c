/* Which things a player means.
 *
 * A phrase names an item or a creature if each of its words is a word of that one's name or
 * keywords, in any letter case, singular or plural. It names a player by the whole name, and
 * anything by its id. "2.key" is the second match; "all" and "all keys" are every match. */
#pragma once

#include "actors/room/entity.h"

typedef struct {
    const char *text;
    char **words;   /* Folded, without leading articles. */
    size_t ordinal; /* From 1; 0 if none was given. */
    bool is_all;
    step_t *step;
} phrase_t;

/* The phrase borrows `text` and the step's scratch memory. */
phrase_t phrase_parse(const char *text, step_t *step);

/* `name` may be NULL. */
bool phrase_matches_words(const phrase_t *phrase, const char *name, char *const *keywords,
                          size_t keyword_count);

/* The candidates that the phrase names, in order. It reuses their list. */
entity_list_t phrase_select(const phrase_t *phrase, entity_list_t candidates);

/* What the player carries, and then what lies on the floor; in unlocked containers too. */
entity_list_t phrase_at_hand(const room_t *room, const entity_t *player, step_t *step);

/* The first of those that the phrase names; or NULL. With `prefer_containers`, those come before
 * other matches. */
entity_t *phrase_find_within_reach(const phrase_t *phrase, const room_t *room,
                                   const entity_t *player, bool prefer_containers, step_t *step);

/* The player, present in the room, that the phrase names; or NULL. */
entity_t *phrase_find_player(const phrase_t *phrase, const room_t *room, step_t *step);

/* The first creature that the phrase names, or else the player; or NULL. */
entity_t *phrase_find_being(const phrase_t *phrase, const room_t *room, step_t *step);
