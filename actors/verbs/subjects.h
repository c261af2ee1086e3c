/* The table of verbs, in the parts that `help` shows. No subject has the name of a verb. */
#pragma once

#include "actors/verbs/verb.h"

typedef struct {
    const char *name;
    const verb_t *verbs;
    size_t count;
} subject_t;

/* All of those below, in the order in which `help` lists them. */
extern const subject_t *const verb_subjects[];
extern const size_t verb_subject_count;

/* In adventure_verbs.c. */
extern const subject_t subject_basics;
extern const subject_t subject_talking;
extern const subject_t subject_things;
extern const subject_t subject_fighting;
extern const subject_t subject_shopping;
extern const subject_t subject_trading;

/* In furnished_verbs.c. */
extern const subject_t subject_walking;
extern const subject_t subject_furniture;
extern const subject_t subject_homes;
extern const subject_t subject_keepsakes;
extern const subject_t subject_games;

/* In preference_verbs.c. */
extern const subject_t subject_chatting;
extern const subject_t subject_display;
