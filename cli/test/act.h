/* One line of a scenario. docs/world-tests.md is the manual. */
#pragma once

#include "messages/admin.pb-c.h"
#include "messages/arena.h"

#include <glib.h>
#include <stdbool.h>

/* Takes a player's place in a line, and runs the commands of `warren admin`. */
#define ACT_ADMIN "admin"

typedef enum {
    ACT_TYPE,
    ACT_TRY,
    ACT_BE_REFUSED,
    ACT_REPEAT,
    ACT_SEE,
    ACT_NOT_SEE,
    ACT_AWAIT,
    ACT_JOIN,
    ACT_DISCONNECT,
    ACT_WAIT,
    ACT_RESTART,
    ACT_HEADING,
} act_kind_t;

/* What a kind does not have is NULL. */
typedef struct {
    act_kind_t kind;
    uint32_t line;
    const char *source; /* The whole line. */
    const char *who;
    const char *command;
    Warren__AdminRequest *request; /* The command, if it is the admin's. */
    const char *text;              /* What is looked for, or a heading's name. */
    GRegex *phrase;
    int64_t ms; /* How long to wait, or the most. */
} act_t;

/* Reads `source`, which has single spaces and must last. The parts are in `arena`, but for
 * `phrase`, which act_free releases. */
act_t *act_parse(const char *source, arena_t *arena, GError **error);
void act_free(void *act);

bool act_expects(const act_t *act);

/* The forms of a line, for help. */
const char *act_list_forms(void);
