/* The things that a bot can do. A new one is a row in `action_table`, and a weight in a scenario.
 */
#pragma once

#include "cli/load/atlas.h"
#include "cli/load/feud.h"
#include "cli/load/outlook.h"
#include "cli/load/scent.h"

typedef enum {
    ACTION_LOOK,
    ACTION_SAY,
    ACTION_EMOTE,
    ACTION_TELL,
    ACTION_WHO,
    ACTION_INVENTORY,
    ACTION_SCORE,
    ACTION_GO,
    ACTION_OPEN,
    ACTION_GET,
    ACTION_LOOT,
    ACTION_DROP,
    ACTION_PUT,
    ACTION_UNPACK,
    ACTION_GIVE,
    ACTION_ATTACK,
    ACTION_DISENGAGE,
    ACTION_WIELD,
    ACTION_WEAR,
    ACTION_MAP,
    ACTION_USE,
    ACTION_WALK,
    ACTION_RIDE,
    ACTION_APPROACH,
    ACTION_SIT,
    ACTION_TELEPORT,
    ACTION_LINE, /* A step of a user's own bot. */
    ACTION_COUNT,
} action_kind_t;

/* What a bot chooses from. */
typedef struct {
    const char *name;
    const outlook_t *outlook;
    const feud_t *feud;
    const atlas_t *atlas;
    scent_t *scent;
    int64_t now_us;
    const char *friend; /* The name of some other bot, wherever it is; NULL if there is none. */
    GRand *dice;
    GHashTable *still_rooms; /* The ids of rooms whose floors are not to be walked, or NULL. */
    bool wants_handoff;      /* The run has seen none yet. */
} situation_t;

typedef struct cue cue_t;

/* An action, and what it is done to. */
typedef struct {
    action_kind_t kind;
    const char *target;
    const char *other;
    uint32_t quantity; /* 0 for a whole stack. */
    tile_t tile;       /* For an action that `takes_tile`. */
    const char *line;  /* These two are for ACTION_LINE. */
    const cue_t *cue;
} intent_t;

typedef struct {
    const char *name; /* In reports. */
    const char *verb;
    const char *text;
    /* Picks what to do it to; false if there is nothing. NULL for an action with no target. */
    bool (*aim)(const situation_t *situation, intent_t *intent);
    /* Whether it can still be done to what was picked. NULL if nothing can stop it. */
    bool (*is_possible)(const outlook_t *outlook, const intent_t *intent);
    bool needs_space;
    bool takes_tile;
    bool walks; /* It sets the bot walking across the floor. */
} action_t;

extern const action_t action_table[ACTION_COUNT];

bool action_moves_an_item(action_kind_t kind);

/* False if the action cannot be done just now. The intent borrows from the situation. A walk may
 * come out as what must be done first, as in action_aim_through. */
bool action_aim(action_kind_t kind, const situation_t *situation, intent_t *intent);

/* Picks by weight among the actions that can be done. False if none can. */
bool action_aim_any(const uint8_t weights[ACTION_COUNT], const situation_t *situation,
                    intent_t *intent);

/* Aims at taking the exit, or else at opening its door or at disengaging. */
void action_aim_through(const outlook_t *outlook, const sight_t *exit, intent_t *intent);

/* Aims through an exit to another shard. False, with `intent` unchanged, if there is none. */
bool action_aim_across(const situation_t *situation, intent_t *intent);

/* Whether `code` is a fair outcome of the game, not an error. A reply follows all the events
 * before it, so `outlook`, as of the reply, shows whether there really was a reason. It is
 * NULL if those events were lost with a link. */
bool action_was_fairly_refused(const intent_t *intent, const outlook_t *outlook, Warren__Code code);
