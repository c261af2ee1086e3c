/* One call of a hook or a verb. It changes the room whole or not at all. */
#pragma once

#include "actors/room/chance.h"
#include "actors/room/draft.h"
#include "actors/room/family.h"
#include "content/lua/sandbox.h"

#include <jansson.h>

enum {
    LETTERS_PER_CALL_MAX = 32,
    MAIL_ALLOWANCE = 1024,       /* Letters that may follow from one happening. */
    CUES_PER_MESSAGE_MAX = 8192, /* Beyond this, a hook may set off no other. */
    ROUND_INSTRUCTIONS_MIN = 10000000,
    ROUND_BUDGETS = 4,
};

/* What led to a call. It bounds what the call can set off in its turn. */
typedef struct {
    uint32_t depth;      /* Hooks before it, in this message. */
    uint32_t allowance;  /* Letters. */
    uint32_t unattended; /* Timers and letters in a row, in rooms with no player. */
} lineage_t;

#define FRESH_LINEAGE ((lineage_t){.allowance = MAIL_ALLOWANCE})

/* A call that is to be made. Its texts last for the step. */
typedef struct {
    hook_t hook;               /* HOOK_COUNT for a verb. */
    const script_verb_t *verb; /* NULL for a hook. */
    entity_t *self;            /* NULL for the room. */
    entity_t *subject;         /* Whom it is about; or NULL. */
    entity_t *other;           /* The killer, the thing used, or the signal's source; or NULL. */
    const char *text;          /* What was said, or a direction, a key, a name or a topic. */
    const char *other_room;
    const char *data; /* JSON. */
    int64_t missed;
    bool can_wait; /* It will come again, so it need not add to mail that is piling up. */
    lineage_t lineage;
} cue_t;

typedef struct {
    const char *to; /* An address. */
    const char *topic;
    const char *data;
} outgoing_t;

typedef struct {
    room_t *room;
    step_t *step;
    const cue_t *cue;
    uint64_t serial; /* Of its handles. */

    draft_t draft;
    bool has_draft;
    chance_t chance;
    bool has_chance;
    outgoing_t *letters; /* They are posted once it is known how many share the allowance. */
    uint32_t n_letters;
    guint first_cue;

    const char *refusal; /* Why the game turned down the last thing asked of it, for a player. */
    const char *veto;

    /* What would leak if a function held it while Lua raised an error. */
    GString *json_out;
    json_t *json_in;
} call_t;

typedef enum {
    VERDICT_DONE,
    VERDICT_REFUSED, /* By the script or by the game. Nothing has changed. */
    VERDICT_FAILED,  /* It has been logged, and nothing has changed. */
} verdict_kind_t;

typedef struct {
    verdict_kind_t kind;
    const char *message; /* For the player, unless it is done. */
} verdict_t;

verdict_t call_run(room_t *room, const cue_t *cue, step_t *step);

/* As call_run, where there is no command to refuse: the subject is told what went wrong. */
void call_run_and_tell(room_t *room, const cue_t *cue, step_t *step);
void call_tell(const cue_t *cue, const char *message, step_t *step);

/* A round is the calls that are made in a row for one happening. Each has a budget of its own, so
 * the round needs one too, or thousands of runaways would hold up the worker. */
typedef struct {
    uint64_t began_at; /* In the worker's count of instructions. */
} call_round_t;

call_round_t call_round_begin(const step_t *step);
bool call_round_is_spent(call_round_t round, const room_t *room, const step_t *step);

/* Whether the round may go on to `cue`. If not, that is logged. */
bool call_round_admits(call_round_t round, const room_t *room, const cue_t *cue,
                       const step_t *step);

/* The script of a thing, or with NULL of the room. NULL if it has none. */
const script_file_t *call_script_of(const room_t *room, const entity_t *self);

/* For the API's functions. */

/* Comes before the first change, and before the first word to a player. */
void call_begin_changes(call_t *call);

/* One stream for the call, from the room's dice. */
chance_t *call_chance(call_t *call);

/* Raises an error if what the call has set off so far is too much. */
void call_check_cues(lua_State *lua, const call_t *call);

/* Ends the call with a sentence for the player, such as that their hands are full. */
int call_refuse(lua_State *lua, call_t *call, const char *reason);

/* `unattended` for a timer or a letter that the call makes. */
uint32_t call_unattended(const call_t *call);
