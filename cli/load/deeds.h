/* The things that a bot can do. A new one is a row in `deeds`, and a weight in a scenario. */
#pragma once

#include "cli/load/atlas.h"
#include "cli/load/view.h"

typedef enum {
    DEED_LOOK,
    DEED_SAY,
    DEED_EMOTE,
    DEED_TELL,
    DEED_WHO,
    DEED_INVENTORY,
    DEED_GO,
    DEED_GET,
    DEED_DROP,
    DEED_PUT,
    DEED_UNPACK,
    DEED_GIVE,
    DEED_COUNT,
} deed_kind_t;

/* What a bot chooses from. */
typedef struct {
    const view_t *view;
    const atlas_t *atlas;
    const char *friend; /* The name of some other bot, wherever it is; NULL if there is none. */
    GRand *dice;
} situation_t;

/* A deed, and what it is done to. */
typedef struct {
    deed_kind_t kind;
    const char *target;
    const char *other;
} intent_t;

typedef struct {
    const char *name; /* In reports. */
    const char *verb;
    const char *text;
    /* Picks what to do it to; false if there is nothing. NULL for a deed with no target. */
    bool (*aim)(const situation_t *situation, intent_t *intent);
    /* Whether what was picked is still there. NULL if it cannot go away. */
    bool (*is_possible)(const view_t *view, const intent_t *intent);
    bool needs_space;
} deed_t;

extern const deed_t deeds[DEED_COUNT];

/* False if the deed cannot be done just now. The intent borrows from the situation. */
bool deed_aim(deed_kind_t kind, const situation_t *situation, intent_t *intent);

/* Whether `code` is a fair outcome of the game, not an error. A reply follows all the events
 * before it, so `view`, as of the reply, shows whether the target had really gone. */
bool deed_was_fairly_refused(const intent_t *intent, const view_t *view, Warren__Code code);
