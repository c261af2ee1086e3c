/* Verbs. A new one is a function, here or in its family's folder, and a row in one of the tables
 * that subjects.h lists.
 *
 * A verb checks before it changes anything, so one that refuses leaves no trace. */
#pragma once

#include "actors/room/family.h"

typedef enum {
    ENDING_REPLY,     /* The room sends `reply`. */
    ENDING_QUIT,      /* The player falls asleep, and the gateway replies. */
    ENDING_HANDED_ON, /* Somebody else will reply. */
    ENDING_JOURNEY,   /* The handoff will count the request and reply. */
} ending_t;

/* One player doing one thing. Strings in `action` are NULL rather than empty. */
typedef struct {
    room_t *room;
    entity_t *player;
    step_t *step;
    Warren__Action action;
    Warren__Reply reply;
    ending_t ending;
    const char *mute; /* What to tell a muted player; NULL for any other. */
} deed_t;

/* How the rest of a typed line fills an Action. */
typedef enum {
    GRAMMAR_TEXT,        /* text */
    GRAMMAR_TARGET_TEXT, /* target text */
    GRAMMAR_THINGS,      /* [quantity] target [preposition other] */
    GRAMMAR_SPOT,        /* [to] target [at|to] [x y] [facing direction] */
} grammar_t;

enum {
    NEEDS_TARGET = 1,
    NEEDS_OTHER = 2,
    NEEDS_TEXT = 4,
    VERB_WORDS_MAX = 5, /* In each list below, counting the NULL that ends it. */
};

typedef struct {
    const char *names[VERB_WORDS_MAX];
    grammar_t grammar;
    const char *prepositions[VERB_WORDS_MAX];
    unsigned needs;
    bool is_harmless_twice; /* A repeated request runs again, to give the same reply. */
    bool is_handed_on;      /* To somebody who replies, and who drops repeats. */
    bool shows_text;        /* Others can read the action's text, so the muted may give none. */
    stir_t stir;            /* If it succeeds. */
    const char *usage;
    const char *summary;
    void (*run)(deed_t *deed);
} verb_t;

/* By any of its names, in any letter case. NULL if there is none. */
const verb_t *verb_find(const char *name);

void deed_refuse(deed_t *deed, Warren__Code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether `objection` is NULL. If not, it refuses the deed as NOT_ALLOWED, in those words. */
bool deed_check(deed_t *deed, const char *objection);

/* The container that the action's `other` names. If there is none, refuses and returns NULL. */
entity_t *deed_find_container(deed_t *deed);

void verb_go(deed_t *deed);
void verb_help(deed_t *deed);
void verb_quit(deed_t *deed);
void verb_look(deed_t *deed);
void verb_inventory(deed_t *deed);
void verb_time(deed_t *deed);
void verb_say(deed_t *deed);
void verb_emote(deed_t *deed);
void verb_tell(deed_t *deed);
void verb_who(deed_t *deed);
void verb_get(deed_t *deed);
void verb_drop(deed_t *deed);
void verb_put(deed_t *deed);
void verb_give(deed_t *deed);
void verb_junk(deed_t *deed);
