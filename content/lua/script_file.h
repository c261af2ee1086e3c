/* A script as a loaded world holds it: its text, and what it defines. No Lua state is needed.
 *
 * Threads: immutable once loaded. */
#pragma once

#include "messages/rules.pb-c.h"

#include <stdbool.h>

enum {
    SCRIPT_KIB_MAX = 256,
    SCRIPT_VERBS_MAX = 64,
};

/* A new hook is a name here and a row in script_file.c. */
typedef enum {
    HOOK_ENTER,
    HOOK_LEAVE,
    HOOK_SAY,
    HOOK_USE,
    HOOK_SIGNAL,
    HOOK_SPAWN,
    HOOK_DEATH,
    HOOK_TIMER,
    HOOK_MAIL,
    HOOK_COUNT,
} hook_t;

/* What `verb{...}` declared. All the texts are set, and are single lines. */
typedef struct {
    const char *name; /* One word in lower case. */
    const char *usage;
    const char *help;
    uint32_t line;
} script_verb_t;

typedef struct {
    const char *name; /* Its path from the world's folder. */
    const char *path; /* As problems spell it. */
    const char *text;
    const Warren__ScriptRules *budgets;
    uint32_t index;  /* Among its world's scripts. */
    uint64_t serial; /* No other script in this process has it, even of another world. */
    uint32_t hooks;  /* A bit for each hook_t that it defines. */
    const script_verb_t *verbs;
    size_t n_verbs;
} script_file_t;

/* Such as "on_enter". */
const char *script_hook_name(hook_t hook);

/* Whether this global belongs to the game's API, which a script's top level cannot use. */
bool script_is_game_global(const char *name);

/* `script` may be NULL. */
static inline bool script_has_hook(const script_file_t *script, hook_t hook)
{
    return script != NULL && (script->hooks >> hook & 1U) != 0;
}

/* In any letter case. NULL if there is none, or `script` is NULL. */
const script_verb_t *script_find_verb(const script_file_t *script, const char *name);
