/* The API's ways to tell players, clients and other scripts. */
#include "actors/effects/signals.h"
#include "actors/room/story.h"
#include "actors/scripts/handle.h"
#include "actors/scripts/values.h"
#include "messages/address.h"

static void tell(const owner_t *owner, const story_t *story)
{
    if (owner->entity == NULL) {
        story_tell(owner->room, story, owner->step);
    } else if (!owner->entity->is_gone) {
        story_tell_only(owner->entity, story, owner->step);
    }
}

static int emit_text(lua_State *lua, const owner_t *owner)
{
    tell(owner, &(story_t){.kind = "text", .text = values_text(lua, owner->call, 1)});
    return 0;
}

static int emit_event(lua_State *lua, const owner_t *owner)
{
    story_t story = {.kind = "custom", .key = values_name(lua, owner->call, 1)};
    story.data = values_json(lua, owner->call, 2);
    tell(owner, &story);
    return 0;
}

static int emit_signal(lua_State *lua, const owner_t *owner)
{
    const char *key = values_name(lua, owner->call, 1);
    entity_t *player = handle_optional(lua, 2, ON_PLAYER);
    sandbox_charge(lua, owner->room->floor.length + owner->room->creatures.length);
    signals_emit(owner->room, key, owner->call->cue->self, player, owner->step);
    call_check_cues(lua, owner->call);
    return 0;
}

/* Only its own shard knows of a room that a player has built, so mail to one is taken on trust. */
static void check_addressee(lua_State *lua, const world_t *world, const char *id)
{
    const Warren__RoomDef *to = world_room(world, id);
    if (to == NULL && !estate_id_is_built(id)) {
        luaL_error(lua, "mail: unknown room '%s'", id);
    }
    if (to != NULL && !script_has_hook(world_script(world, to->script), HOOK_MAIL)) {
        luaL_error(lua, "mail: room '%s' has no script with on_mail", id);
    }
}

static int send_mail(lua_State *lua, const owner_t *owner)
{
    call_t *call = owner->call;
    const char *to = values_name(lua, call, 1);
    outgoing_t letter = {.topic = values_name(lua, call, 2)};
    letter.data = values_json(lua, call, 3);
    check_addressee(lua, owner->room->world, to);
    if (call->n_letters == LETTERS_PER_CALL_MAX) {
        return luaL_error(lua, "mail: one hook sends at most %d letters", LETTERS_PER_CALL_MAX);
    }
    if (call->n_letters == call->cue->lineage.allowance) {
        return luaL_error(lua, "mail: too many letters have followed from one happening; do two "
                               "scripts answer each other for ever?");
    }
    if (owner->step->is_congested && call->cue->can_wait) {
        return call_refuse(lua, call, "That cannot be done just now. Try again in a moment.");
    }
    if (call->letters == NULL) {
        call->letters = arena_alloc_raw(owner->step->scratch, LETTERS_PER_CALL_MAX * sizeof letter);
    }
    letter.to = step_keep(owner->step, address_of_room(to));
    call->letters[call->n_letters++] = letter;
    return 0;
}

const member_t words_members[] = {
    {"emit", ON_ROOM | ON_PLAYER, MEMBER_WORDS, emit_text},
    {"event", ON_ROOM | ON_PLAYER, MEMBER_WORDS, emit_event},
    {"signal", ON_ROOM, MEMBER_WORDS, emit_signal},
    {"mail", ON_ROOM, MEMBER_CHANGE, send_mail},
    {0},
};
