/* What a room game is. A new one is a file, and a row in game.c. Teams, the clock, scores and the
 * end of a match are not its concern: see match.h. */
#pragma once

#include "actors/objects/behavior.h"

enum {
    GAME_PIECES_MAX = 4 /* Counting the empty one that ends them. */
};

typedef struct {
    Warren__Object__Behavior kind;
    const behavior_t *behavior;
} piece_t;

/* Any hook may be NULL. They are called only in a room with a floor, for a match of this game. */
typedef struct {
    const char *id;
    const char *name;
    const char *hint; /* How to play, in a sentence. */
    /* Its furniture. A room that has one of the first can play it. */
    piece_t pieces[GAME_PIECES_MAX];
    /* Only members of teams play it, and each gets a score row. */
    bool has_teams;

    void (*on_start)(room_t *room, step_t *step);
    void (*on_end)(room_t *room, step_t *step); /* With a result or without. */

    /* Does all that is due. It runs after each change to the match, and at `due_at_play_ms`.
     * Returns whether the match is decided. */
    bool (*settle)(room_t *room, step_t *step);
    int64_t (*due_at_play_ms)(const room_t *room);

    /* The team that has won whatever the scores are, or 0. */
    Warren__Team (*survivor)(const room_t *room, step_t *step);

    const char *(*bars_walking)(const entity_t *player);
    /* What `scores` adds for one who plays, as a sentence. */
    const char *(*describe_player)(const room_t *room, const entity_t *player, step_t *step);
} game_t;

/* The game of the match under way, or else the first that the room has the furniture for; or NULL.
 */
const game_t *game_of_room(const room_t *room);

/* The furniture that all games share. */
extern const behavior_t game_gate_behavior;
extern const behavior_t game_timer_behavior;
extern const behavior_t game_scoreboard_behavior;

/* A `bars_lifting` for furniture that stays where it is during a match. */
const char *game_bars_lifting(const room_t *room, const entity_t *object, const entity_t *player,
                              step_t *step);

/* An `on_lifting`, so that no piece takes its state to another place. */
void game_clear_piece(room_t *room, entity_t *object, step_t *step);
