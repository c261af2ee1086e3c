/* When each hook runs. */
#include "actors/room/direction.h"
#include "actors/scripts/call.h"
#include "actors/scripts/listeners.h"
#include "actors/scripts/scripts.h"
#include "actors/scripts/timers.h"
#include "messages/address.h"

bool scripts_may_be_in(const room_t *room)
{
    return room->def != NULL && (room->def->script != NULL || room->has_scripted_things);
}

/* Of those that are gone, only the dead hear anything, and only of their own death. */
static bool hears(const room_t *room, const cue_t *cue)
{
    bool is_own_death = cue->hook == HOOK_DEATH && cue->self == cue->subject;
    return (cue->self == NULL || !cue->self->is_gone || is_own_death) &&
           script_has_hook(call_script_of(room, cue->self), cue->hook);
}

static void cue_all(room_t *room, cue_t cue, step_t *step)
{
    entity_list_t listeners = listeners_around(room, cue.subject, step);
    cue.lineage = FRESH_LINEAGE;
    for (size_t i = 0; i < listeners.count; i++) {
        cue.self = listeners.entities[i];
        if (!hears(room, &cue)) {
            continue;
        }
        if (room->cues == NULL) {
            room->cues = g_array_new(false, false, sizeof(cue_t));
        }
        g_array_append_val(room->cues, cue);
    }
}

/* Returns whether the round goes on. */
static bool run_in_round(call_round_t round, room_t *room, const cue_t *cue, step_t *step)
{
    if (!hears(room, cue)) {
        return true;
    }
    if (!call_round_admits(round, room, cue, step)) {
        return false;
    }
    call_run_and_tell(room, cue, step);
    return true;
}

void scripts_settle(room_t *room, step_t *step)
{
    if (room->cues == NULL) {
        return;
    }
    call_round_t round = call_round_begin(step);
    for (guint i = 0; i < room->cues->len; i++) {
        cue_t cue = g_array_index(room->cues, cue_t, i);
        bool is_moot = (cue.hook == HOOK_ENTER || cue.hook == HOOK_SPAWN) && cue.subject->is_gone;
        if (!is_moot && !run_in_round(round, room, &cue, step)) {
            break;
        }
    }
    g_clear_pointer(&room->cues, g_array_unref);
}

static void run_all(room_t *room, cue_t cue, step_t *step)
{
    entity_list_t listeners = listeners_around(room, cue.subject, step);
    cue.lineage = FRESH_LINEAGE;
    call_round_t round = call_round_begin(step);
    for (size_t i = 0; i < listeners.count; i++) {
        cue.self = listeners.entities[i];
        if (!run_in_round(round, room, &cue, step)) {
            break;
        }
    }
}

/* The first refusal, or NULL. A broken script must not silence or trap a player, so a failure
 * refuses only a use. */
static const char *ask(room_t *room, entity_list_t listeners, cue_t cue, step_t *step)
{
    cue.lineage = FRESH_LINEAGE;
    cue.can_wait = true;
    call_round_t round = call_round_begin(step);
    for (size_t i = 0; i < listeners.count; i++) {
        cue.self = listeners.entities[i];
        if (!hears(room, &cue)) {
            continue;
        }
        if (!call_round_admits(round, room, &cue, step)) {
            break;
        }
        verdict_t verdict = call_run(room, &cue, step);
        if (verdict.kind == VERDICT_FAILED && cue.hook != HOOK_USE) {
            call_tell(&cue, verdict.message, step);
        } else if (verdict.kind != VERDICT_DONE) {
            return verdict.message;
        }
    }
    return NULL;
}

static bool allow(deed_t *deed, entity_list_t listeners, cue_t cue)
{
    cue.subject = deed->player;
    return deed_check(deed, ask(deed->room, listeners, cue, deed->step));
}

bool scripts_allow_say(deed_t *deed)
{
    entity_list_t listeners = listeners_around(deed->room, deed->player, deed->step);
    return allow(deed, listeners, (cue_t){.hook = HOOK_SAY, .text = deed->action.text});
}

bool scripts_hear_use(const room_t *room, const entity_t *thing)
{
    return room->def != NULL && (script_has_hook(thing->script, HOOK_USE) ||
                                 script_has_hook(call_script_of(room, NULL), HOOK_USE));
}

bool scripts_allow_use(deed_t *deed, entity_t *thing)
{
    entity_t *listeners[] = {NULL, thing};
    return !scripts_hear_use(deed->room, thing) ||
           allow(deed, (entity_list_t){listeners, G_N_ELEMENTS(listeners)},
                 (cue_t){.hook = HOOK_USE, .other = thing});
}

static cue_t cue_of_passage(hook_t hook, entity_t *player, const passage_t *passage, step_t *step)
{
    cue_t cue = {.hook = hook, .subject = player};
    if (passage->exit != NULL) {
        cue.text = direction_name(passage->exit->direction);
    }
    if (passage->other_room != NULL) {
        cue.other_room = arena_strdup(step->scratch, passage->other_room);
    }
    return cue;
}

const char *scripts_bar_leaving(room_t *room, entity_t *player, const passage_t *passage,
                                step_t *step)
{
    if (!scripts_may_be_in(room) || !entity_is_player(player) || !entity_is_present(player)) {
        return NULL;
    }
    draft_t draft;
    draft_begin(&draft, room, step);
    const char *refusal = ask(room, listeners_around(room, player, step),
                              cue_of_passage(HOOK_LEAVE, player, passage, step), step);
    if (refusal != NULL) {
        draft_drop(&draft);
    } else {
        draft_keep(&draft);
        room->leaver = player;
    }
    return refusal;
}

void scripts_cue_signal(room_t *room, const char *key, entity_t *source, entity_t *player,
                        step_t *step)
{
    if (scripts_may_be_in(room)) {
        cue_t cue = {.hook = HOOK_SIGNAL, .subject = player, .other = source};
        cue.text = arena_strdup(step->scratch, key);
        cue_all(room, cue, step);
    }
}

static void on_entered(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    if (!scripts_may_be_in(room)) {
        return;
    }
    if (entity_is_player(being)) {
        timers_on_entry(room, being, step);
        cue_all(room, cue_of_passage(HOOK_ENTER, being, passage, step), step);
    } else if (passage->way == WARREN__PASSAGE__WAY__SLEEP) {
        cue_all(room, (cue_t){.hook = HOOK_SPAWN, .subject = being}, step);
    }
}

static void on_leaving(room_t *room, entity_t *being, const passage_t *passage, step_t *step)
{
    if (room->leaver == being) {
        room->leaver = NULL;
    } else if (scripts_may_be_in(room) && entity_is_player(being)) {
        run_all(room, cue_of_passage(HOOK_LEAVE, being, passage, step), step);
    }
}

/* A player dies only in a wake, and may leave in it. A creature may die in the middle of anything.
 */
static void on_death(room_t *room, entity_t *victim, entity_t *killer, step_t *step)
{
    cue_t cue = {.hook = HOOK_DEATH, .subject = victim, .other = killer};
    if (entity_is_player(victim)) {
        run_all(room, cue, step);
    } else {
        cue_all(room, cue, step);
    }
}

/* A letter counts as opened whatever its hook does, so that the next one can follow. */
static bool open_letter(room_t *room, const char *from, const Warren__Letter *letter, step_t *step)
{
    if (letter->body_case != WARREN__LETTER__BODY_SCRIPT_MAIL) {
        return false;
    }
    const Warren__ScriptMail *mail = letter->script_mail;
    cue_t cue = {.hook = HOOK_MAIL, .text = mail->topic, .data = mail->data};
    cue.other_room = address_room_id(from);
    cue.lineage = (lineage_t){0, MIN(mail->allowance, MAIL_ALLOWANCE), mail->unattended};
    if (hears(room, &cue)) {
        call_run(room, &cue, step);
    }
    return true;
}

const family_t scripts_family = {
    .on_entered = on_entered,
    .on_leaving = on_leaving,
    .on_death = on_death,
    .wake = timers_wake,
    .alarm_ms = timers_alarm_ms,
    .open_letter = open_letter,
};
