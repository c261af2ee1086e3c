#include "actors/scripts/call.h"

#include "actors/room/story.h"
#include "actors/scripts/engine.h"
#include "actors/scripts/handle.h"
#include "actors/scripts/values.h"

static const char FAILURE_TEXT[] = "Something here is not working as it should.";
static const char VETO_TEXT[] = "You cannot do that just now.";

const script_file_t *call_script_of(const room_t *room, const entity_t *self)
{
    if (self != NULL) {
        return self->script;
    }
    bool has_one = room->def != NULL && room->def->script != NULL;
    return has_one ? world_script(room->world, room->def->script) : NULL;
}

static guint count_cues(const room_t *room)
{
    return room->cues != NULL ? room->cues->len : 0;
}

void call_begin_changes(call_t *call)
{
    if (!call->has_draft) {
        call->has_draft = true;
        draft_begin(&call->draft, call->room, call->step);
    }
}

chance_t *call_chance(call_t *call)
{
    if (!call->has_chance) {
        call_begin_changes(call);
        call->has_chance = true;
        call->chance = chance_of_room(call->room);
    }
    return &call->chance;
}

void call_check_cues(lua_State *lua, const call_t *call)
{
    guint count = count_cues(call->room);
    uint32_t depth_max = room_rules(call->room)->scripts->depth;
    if (count > call->first_cue && call->cue->lineage.depth + 1 >= depth_max) {
        luaL_error(lua, "hooks set each other off more than %d deep (rules.scripts.depth)",
                   (int)depth_max);
    }
    if (count > call->first_cue && count > CUES_PER_MESSAGE_MAX) {
        luaL_error(lua, "one happening sets off more than %d hooks", CUES_PER_MESSAGE_MAX);
    }
}

int call_refuse(lua_State *lua, call_t *call, const char *reason)
{
    call->refusal = reason;
    return luaL_error(lua, "%s", reason);
}

uint32_t call_unattended(const call_t *call)
{
    return room_is_occupied(call->room) ? 0 : MIN(call->cue->lineage.unattended, UINT16_MAX) + 1;
}

static int push_arguments(lua_State *lua, void *data)
{
    call_t *call = data;
    const cue_t *cue = call->cue;
    int top = lua_gettop(lua);
    switch (cue->hook) {
    case HOOK_ENTER:
    case HOOK_LEAVE:
        handle_push(lua, cue->subject);
        lua_pushstring(lua, cue->text);
        lua_pushstring(lua, cue->other_room);
        break;
    case HOOK_USE:
    case HOOK_SPAWN:
    case HOOK_DEATH:
        handle_push(lua, cue->subject);
        handle_push(lua, cue->other);
        break;
    case HOOK_SIGNAL:
        lua_pushstring(lua, cue->text);
        handle_push(lua, cue->subject);
        handle_push(lua, cue->other);
        break;
    case HOOK_TIMER:
        lua_pushstring(lua, cue->text);
        lua_pushinteger(lua, cue->missed);
        break;
    case HOOK_MAIL:
        lua_pushstring(lua, cue->text);
        values_push_json(lua, call, cue->data);
        lua_pushstring(lua, cue->other_room);
        break;
    default:
        handle_push(lua, cue->subject);
        lua_pushstring(lua, cue->text);
    }
    return lua_gettop(lua) - top;
}

static void read_veto(lua_State *lua, void *data)
{
    call_t *call = data;
    if (!lua_isboolean(lua, -2) || lua_toboolean(lua, -2)) {
        return;
    }
    if (!lua_isnil(lua, -1) && lua_type(lua, -1) != LUA_TSTRING) {
        luaL_error(lua, "what follows false must be a message for the player");
    }
    const char *message = lua_isnil(lua, -1) ? "" : values_text(lua, call, lua_gettop(lua));
    call->veto = message[0] != '\0' ? message : VETO_TEXT;
}

static bool can_veto(const cue_t *cue)
{
    return cue->verb != NULL || cue->hook == HOOK_SAY || cue->hook == HOOK_USE ||
           (cue->hook == HOOK_LEAVE && cue->can_wait);
}

/* The letters and the hooks that a call sets off share what is left of its allowance. */
static void pass_on(const call_t *call)
{
    room_t *room = call->room;
    const lineage_t *own = &call->cue->lineage;
    uint32_t heirs = call->n_letters + (count_cues(room) - call->first_cue);
    uint32_t share = (own->allowance - call->n_letters) / MAX(heirs, 1);
    for (guint i = call->first_cue; i < count_cues(room); i++) {
        g_array_index(room->cues, cue_t, i).lineage =
            (lineage_t){own->depth + 1, share, own->unattended};
    }
    for (uint32_t i = 0; i < call->n_letters; i++) {
        Warren__ScriptMail mail = WARREN__SCRIPT_MAIL__INIT;
        mail.topic = (char *)call->letters[i].topic;
        mail.data = (char *)call->letters[i].data;
        mail.allowance = share;
        RECORD_SET(&mail, unattended, call_unattended(call));
        Warren__Letter letter = WARREN__LETTER__INIT;
        letter.body_case = WARREN__LETTER__BODY_SCRIPT_MAIL;
        letter.script_mail = &mail;
        step_post(call->step, call->letters[i].to, &letter);
    }
}

static void end_changes(call_t *call, bool keeps)
{
    if (call->has_draft && keeps) {
        pass_on(call);
        draft_keep(&call->draft);
    } else if (call->has_draft) {
        draft_drop(&call->draft);
    }
    if (call->json_out != NULL) {
        g_string_free(call->json_out, true);
    }
    json_decref(call->json_in);
}

static bool has_reader(const cue_t *cue)
{
    return cue->subject != NULL && !cue->subject->is_gone && entity_is_awake(cue->subject);
}

static verdict_t judge_failure(const call_t *call, const char *message)
{
    bool is_refusal = call->refusal != NULL && g_str_has_suffix(message, call->refusal);
    if (!is_refusal || !has_reader(call->cue)) {
        engine_log(call->step, call->room->id, message);
    }
    return is_refusal ? (verdict_t){VERDICT_REFUSED, call->refusal}
                      : (verdict_t){VERDICT_FAILED, FAILURE_TEXT};
}

verdict_t call_run(room_t *room, const cue_t *cue, step_t *step)
{
    scripts_t *scripts = step->setting->scripts;
    if (scripts == NULL) {
        return (verdict_t){VERDICT_DONE, NULL};
    }
    call_t call = {.room = room,
                   .step = step,
                   .cue = cue,
                   .serial = ++scripts->calls,
                   .first_cue = count_cues(room)};
    sandbox_call_t request = {
        .script = call_script_of(room, cue->self),
        .function = cue->verb == NULL ? script_hook_name(cue->hook) : NULL,
        .verb = cue->verb,
        .push = push_arguments,
        .read = can_veto(cue) ? read_veto : NULL,
        .data = &call,
    };
    g_autoptr(GError) error = NULL;
    bool has_run = sandbox_call(scripts->sandbox, &request, &error);
    scripts->instructions += sandbox_instructions_spent(scripts->sandbox);
    end_changes(&call, has_run && call.veto == NULL);
    if (!has_run) {
        return judge_failure(&call, error->message);
    }
    return (verdict_t){call.veto != NULL ? VERDICT_REFUSED : VERDICT_DONE, call.veto};
}

void call_tell(const cue_t *cue, const char *message, step_t *step)
{
    if (has_reader(cue)) {
        story_tell_only(cue->subject, &(story_t){.kind = "script_failed", .text = message}, step);
    }
}

void call_run_and_tell(room_t *room, const cue_t *cue, step_t *step)
{
    verdict_t verdict = call_run(room, cue, step);
    if (verdict.kind != VERDICT_DONE) {
        call_tell(cue, verdict.message, step);
    }
}

call_round_t call_round_begin(const step_t *step)
{
    const scripts_t *scripts = step->setting->scripts;
    return (call_round_t){scripts != NULL ? scripts->instructions : 0};
}

bool call_round_is_spent(call_round_t round, const room_t *room, const step_t *step)
{
    uint64_t spent = call_round_begin(step).began_at - round.began_at;
    return spent > ROUND_INSTRUCTIONS_MIN &&
           spent > (uint64_t)ROUND_BUDGETS * room_rules(room)->scripts->instructions;
}

bool call_round_admits(call_round_t round, const room_t *room, const cue_t *cue, const step_t *step)
{
    if (!call_round_is_spent(round, room, step)) {
        return true;
    }
    engine_log(step, room->id,
               arena_printf(step->scratch,
                            "%s: the hooks of one happening have together run too long, so %s "
                            "and those after it are left out",
                            call_script_of(room, cue->self)->name, script_hook_name(cue->hook)));
    return false;
}
