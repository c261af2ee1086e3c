#include "cli/test/rehearsal.h"

#include "cli/interruption.h"
#include "cli/test/phrase.h"
#include "cli/test/troupe.h"
#include "messages/duration.h"

#include <unistd.h>

/* 2030-01-01 00:00 UTC. At a real midnight it is midnight at every speed of the world's clock. */
#define START_MS INT64_C(1893456000000)
#define START_COMMAND ACT_ADMIN " set time 12:00"
#define MEMORY_FOLDER "/dev/shm"

enum {
    REPEAT_EVERY_MS = 1000,
    STEPS_TO_SETTLE_MAX = 1000000,
};

/* The first line from `from` on that has the act's text, or the number of lines. */
static guint find_text(const member_t *member, const act_t *act, guint from)
{
    while (from < member->seen->len && !phrase_is_in(act->phrase, member->seen->pdata[from])) {
        from++;
    }
    return from;
}

static bool await_text(troupe_t *troupe, member_t *member, const act_t *act, int64_t until_ms)
{
    guint line = find_text(member, act, member->awaited);
    while (line == member->seen->len && troupe_move_on(troupe, until_ms)) {
        line = find_text(member, act, line);
    }
    member->awaited = MIN(line + 1, member->seen->len);
    return line < member->seen->len;
}

static bool repeat_until_text(troupe_t *troupe, member_t *member, const act_t *act,
                              int64_t until_ms)
{
    do {
        troupe_command(troupe, member, act);
        int64_t again_ms = MIN(stage_now_ms(troupe->stage) + REPEAT_EVERY_MS, until_ms);
        if (await_text(troupe, member, act, again_ms)) {
            return true;
        }
    } while (troupe->failure == NULL && stage_now_ms(troupe->stage) < until_ms);
    return false;
}

static void play_patiently(troupe_t *troupe, member_t *member, const act_t *act)
{
    int64_t until_ms = stage_now_ms(troupe->stage) + act->ms;
    bool has_seen = act->kind == ACT_REPEAT ? repeat_until_text(troupe, member, act, until_ms)
                                            : await_text(troupe, member, act, until_ms);
    char limit[DURATION_TEXT_BYTES];
    if (!has_seen) {
        troupe_fail(troupe, "expected %s to see within %s: %s", member->name,
                    duration_format(act->ms, limit), act->text);
    }
}

static void play_look(troupe_t *troupe, const member_t *member, const act_t *act)
{
    guint line = find_text(member, act, 0);
    if (act->kind == ACT_SEE && line == member->seen->len) {
        troupe_fail(troupe, "expected %s to see: %s", member->name, act->text);
    } else if (act->kind == ACT_NOT_SEE && line < member->seen->len) {
        troupe_fail(troupe, "expected %s not to see: %s\n  but %s saw: %s", member->name, act->text,
                    member->name, (const char *)member->seen->pdata[line]);
    }
}

/* A refusal that the next line does not read is taken for a mistake, where it happens. */
static void play_command(troupe_t *troupe, member_t *member, const act_t *act, const act_t *next)
{
    troupe_command(troupe, member, act);
    bool is_read =
        next != NULL && next->kind == ACT_SEE && troupe_find(troupe, next->who) == member;
    bool is_refused = member->code != WARREN__CODE__OK;
    if (act->kind == ACT_BE_REFUSED && !is_refused) {
        troupe_fail(troupe, "expected a refusal, but %s could: %s", member->name, act->command);
    } else if (act->kind == ACT_BE_REFUSED && !is_read &&
               member->code == WARREN__CODE__UNKNOWN_VERB) {
        troupe_fail(troupe,
                    "there is no such command: %s\n  if that is meant, follow it with "
                    "'%s sees' and the refusal",
                    act->command, member->name);
    } else if (act->kind == ACT_TYPE && is_refused && !is_read) {
        troupe_fail(troupe, "%s was refused: %s\n  if that is meant, write '%s cannot %s'",
                    member->name, member_last_line(member), member->name, act->command);
    }
}

static void play_connection(troupe_t *troupe, member_t *member, const act_t *act)
{
    bool is_connected = member_is_connected(member);
    if (is_connected == (act->kind == ACT_JOIN)) {
        troupe_fail(troupe, "%s is %s connected", member->name, is_connected ? "already" : "not");
    } else if (is_connected) {
        troupe_disconnect(troupe, member);
    } else {
        troupe_log_in(troupe, member);
    }
}

static void play_restart(troupe_t *troupe, const world_t *world)
{
    g_autoptr(GPtrArray) connected = g_ptr_array_new();
    for (guint i = 0; i < troupe->members->len; i++) {
        if (member_is_connected(troupe->members->pdata[i])) {
            g_ptr_array_add(connected, troupe->members->pdata[i]);
        }
    }
    g_autoptr(GError) error = NULL;
    stage_stop(troupe->stage);
    if (!stage_start(troupe->stage, world, &error)) {
        troupe_fail(troupe, "the server cannot start again: %s", error->message);
        return;
    }
    stage_settle(troupe->stage);
    for (guint i = 0; i < connected->len && troupe->failure == NULL; i++) {
        troupe_log_in(troupe, connected->pdata[i]);
    }
}

static void play_wait(troupe_t *troupe, const act_t *act)
{
    int64_t until_ms = stage_now_ms(troupe->stage) + act->ms;
    while (troupe_move_on(troupe, until_ms)) {
    }
}

static void play_part(troupe_t *troupe, member_t *member, const act_t *act, const act_t *next)
{
    switch (act->kind) {
    case ACT_SEE:
    case ACT_NOT_SEE:
        play_look(troupe, member, act);
        break;
    case ACT_AWAIT:
    case ACT_REPEAT:
        play_patiently(troupe, member, act);
        break;
    case ACT_JOIN:
    case ACT_DISCONNECT:
        play_connection(troupe, member, act);
        break;
    default:
        play_command(troupe, member, act, next);
    }
}

static void set_the_clock(troupe_t *troupe, member_t *admin)
{
    g_autoptr(arena_t) arena = arena_new();
    troupe_command(troupe, admin, act_parse(START_COMMAND, arena, NULL));
    g_ptr_array_set_size(admin->seen, 0);
    g_string_truncate(troupe->transcript, 0);
}

/* Everybody is there from the start, but for those whose first line is to join. */
static void gather(troupe_t *troupe, const scenario_t *scenario)
{
    set_the_clock(troupe, troupe_add(troupe, ACT_ADMIN));
    for (guint i = 0; i < scenario->acts->len && troupe->failure == NULL; i++) {
        const act_t *act = scenario->acts->pdata[i];
        if (act->who == NULL || troupe_find(troupe, act->who) != NULL) {
            continue;
        }
        member_t *member = troupe_add(troupe, act->who);
        if (troupe->members->len > SCENARIO_PLAYERS_MAX + 1) {
            troupe_fail(troupe, "a scenario has at most %d players", SCENARIO_PLAYERS_MAX);
        } else if (act->kind != ACT_JOIN) {
            troupe_log_in(troupe, member);
        }
    }
}

static void audit(troupe_t *troupe)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(audit_report_t) report = stage_stop_and_audit(troupe->stage, &error);
    if (report == NULL || report->problem_count > 0) {
        troupe_fail(troupe, "the closing audit failed: %s",
                    report != NULL ? (const char *)report->problems->pdata[0] : error->message);
    }
}

/* Returns the line that it got to. */
static uint32_t play(troupe_t *troupe, const scenario_t *scenario, const world_t *world)
{
    const GPtrArray *acts = scenario->acts;
    uint32_t line = scenario->place.line;
    gather(troupe, scenario);
    for (guint i = 0; i < acts->len && troupe->failure == NULL; i++) {
        const act_t *act = acts->pdata[i];
        line = act->line;
        troupe_note_act(troupe, act);
        if (act->kind == ACT_WAIT) {
            play_wait(troupe, act);
        } else if (act->kind == ACT_RESTART) {
            play_restart(troupe, world);
        } else {
            play_part(troupe, troupe_find(troupe, act->who), act,
                      i + 1 < acts->len ? acts->pdata[i + 1] : NULL);
        }
    }
    audit(troupe);
    return line;
}

static void log_complaint(const char *problem)
{
    g_warning("%s", problem);
}

/* In memory, a commit waits for no disk. */
static const char *choose_parent_folder(void)
{
    bool is_free_to_choose = g_getenv("TMPDIR") == NULL;
    return is_free_to_choose && access(MEMORY_FOLDER, W_OK) == 0 ? MEMORY_FOLDER : g_get_tmp_dir();
}

static rehearsal_t *rehearse(const scenario_t *scenario, const world_t *world, uint64_t seed,
                             GError **error)
{
    stage_plan_t plan = {.parent_folder = choose_parent_folder(),
                         .seed = seed,
                         .start_ms = START_MS,
                         .steps_to_settle_max = STEPS_TO_SETTLE_MAX,
                         .skips_rounds = true,
                         .complain = log_complaint};
    g_random_set_seed((guint32)seed);
    g_autoptr(stage_t) stage = stage_open(&plan, error);
    if (stage == NULL || !stage_start(stage, world, error)) {
        return NULL;
    }
    g_autoptr(troupe_t) troupe = troupe_new(stage);
    rehearsal_t *rehearsal = g_new(rehearsal_t, 1);
    rehearsal->line = play(troupe, scenario, world);
    rehearsal->failure = troupe->failure != NULL ? g_utf8_make_valid(troupe->failure, -1) : NULL;
    rehearsal->transcript = g_strdup(troupe->transcript->str);
    return rehearsal;
}

rehearsal_t *rehearsal_run(const scenario_t *scenario, const world_t *world, uint64_t seed,
                           GError **error)
{
    interruption_hold(INTERRUPTION_FIRST);
    rehearsal_t *rehearsal = rehearse(scenario, world, seed, error);
    interruption_release();
    return rehearsal;
}

void rehearsal_free(rehearsal_t *rehearsal)
{
    g_free(rehearsal->failure);
    g_free(rehearsal->transcript);
    g_free(rehearsal);
}
