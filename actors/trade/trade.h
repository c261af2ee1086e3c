/* A trade between two players of one room. Each has a side of it in their own record, and keeps
 * their things until the exchange, so a trade can end at any moment with nothing to undo. */
#pragma once

#include "actors/room/family.h"
#include "actors/room/story.h"

extern const family_t trade_family;

/* NULL if the player neither trades nor has asked to. */
const Warren__Trade *trade_of(const entity_t *player);

/* The player must have a side. It makes the step durable, and renews the player's patience. */
Warren__Trade *trade_edit(room_t *room, entity_t *player, step_t *step);

/* The other player of a trade that both have agreed to; or NULL. */
entity_t *trade_partner(const room_t *room, const entity_t *player);

/* Whether `asker` waits for `player` to agree. */
bool trade_is_asked(const entity_t *asker, const entity_t *player);

/* Each replaces whatever the players had asked for. */
void trade_ask(room_t *room, entity_t *player, const entity_t *other, step_t *step);
void trade_open(room_t *room, entity_t *player, entity_t *other, step_t *step);

/* Forgets both sides, and tells nobody. */
void trade_close(room_t *room, entity_t *player, step_t *step);

/* Closes it, and tells both. In `pattern`, $A is `player`. */
void trade_cancel(room_t *room, entity_t *player, const char *pattern, step_t *step);

/* Catches up with time, with a lost link, and with what has become of the offered things. */
void trade_review(room_t *room, entity_t *player, step_t *step);

/* Tells a story, whose actor is `player`, to both sides alone. Its amount is the round. */
void trade_tell(room_t *room, entity_t *player, story_t story, step_t *step);
