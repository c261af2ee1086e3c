/* A scenario's players and its admin on a stage, with what each has seen and a transcript. */
#pragma once

#include "cli/test/act.h"
#include "cli/test/puppet.h"

typedef struct {
    const char *name;
    puppet_t *puppet;  /* NULL for the admin, and until a player first joins. */
    GPtrArray *seen;   /* The lines that came since the last command or login. */
    guint awaited;     /* How many of them a wait has used up. */
    Warren__Code code; /* Of the last command. */
} member_t;

typedef struct {
    stage_t *stage;
    int64_t start_ms;
    GPtrArray *members;
    GString *transcript;
    char *failure; /* The first thing that went wrong. After it, time stands still. */
} troupe_t;

/* Borrows `stage`. While the troupe lasts the log goes to it, and a warning is a failure. */
troupe_t *troupe_new(stage_t *stage);
void troupe_free(troupe_t *troupe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(troupe_t, troupe_free)

void troupe_fail(troupe_t *troupe, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts a line of the scenario in the transcript. */
void troupe_note_act(troupe_t *troupe, const act_t *act);

/* NULL for a name that is not in the troupe, in any case. */
member_t *troupe_find(const troupe_t *troupe, const char *name);

/* Borrows `name`. */
member_t *troupe_add(troupe_t *troupe, const char *name);

bool member_is_connected(const member_t *member);
const char *member_last_line(const member_t *member);

/* Makes the character or logs in again. */
void troupe_log_in(troupe_t *troupe, member_t *member);
void troupe_disconnect(troupe_t *troupe, member_t *member);

/* Runs the act's command, and lets time pass until it is answered. */
void troupe_command(troupe_t *troupe, member_t *member, const act_t *act);

/* Lets time pass until something happens. False if `until_ms` has come, or a failure. */
bool troupe_move_on(troupe_t *troupe, int64_t until_ms);
