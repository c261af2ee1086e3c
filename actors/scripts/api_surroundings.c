/* The API's questions about who and what is in the room. */
#include "actors/doors/door.h"
#include "actors/room/direction.h"
#include "actors/scripts/handle.h"
#include "actors/scripts/values.h"

#include <string.h>

enum {
    ENTRY_INSTRUCTIONS = 5,
};

static void append_all(lua_State *lua, const GQueue *queue)
{
    sandbox_charge(lua, (uint64_t)ENTRY_INSTRUCTIONS * queue->length);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
    for (GList *link = queue->head; link != NULL; link = link->next) {
        handle_push(lua, link->data);
        lua_rawseti(lua, -2, ++count);
    }
}

static int list_players(lua_State *lua, const owner_t *owner)
{
    lua_newtable(lua);
    append_all(lua, &owner->room->awake);
    append_all(lua, &owner->room->lingering);
    return 1;
}

static int list_creatures(lua_State *lua, const owner_t *owner)
{
    lua_newtable(lua);
    append_all(lua, &owner->room->creatures);
    return 1;
}

static int list_things(lua_State *lua, const owner_t *owner)
{
    lua_newtable(lua);
    append_all(lua, owner->entity != NULL ? &owner->entity->contents : &owner->room->floor);
    return 1;
}

static int list_exits(lua_State *lua, const owner_t *owner)
{
    const Warren__RoomDef *def = owner->room->def;
    lua_newtable(lua);
    for (size_t i = 0; i < def->n_exits; i++) {
        const Warren__ExitDef *exit = def->exits[i];
        sandbox_charge(lua, ENTRY_INSTRUCTIONS);
        lua_newtable(lua);
        lua_pushstring(lua, direction_name(exit->direction));
        lua_setfield(lua, -2, "direction");
        lua_pushstring(lua, exit->to);
        lua_setfield(lua, -2, "to");
        if (exit->door != NULL) {
            values_push_enum(lua, &warren__door_status__descriptor,
                             (int)door_status(owner->room, exit));
            lua_setfield(lua, -2, "door");
        }
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static entity_t *find_in(lua_State *lua, const GQueue *queue, const char *name)
{
    sandbox_charge(lua, queue->length);
    for (GList *link = queue->head; link != NULL; link = link->next) {
        entity_t *entity = link->data;
        const Warren__Entity *record = entity->record;
        const Warren__ObjectState *object = record->state->object;
        const char *common = entity_is_player(entity) ? record->name : record->template_;
        if (g_ascii_strcasecmp(common, name) == 0 ||
            (object != NULL && g_strcmp0(object->tag, name) == 0)) {
            return entity;
        }
    }
    return NULL;
}

/* The name is often what a player typed, so any text will do. Sleepers are not found. */
static int find(lua_State *lua, const owner_t *owner)
{
    const room_t *room = owner->room;
    const char *name = values_text(lua, owner->call, 1);
    entity_t *found = room_entity(room, name);
    const GQueue *const queues[] = {&room->floor, &room->creatures, &room->awake, &room->lingering};
    for (size_t i = 0; found == NULL && i < G_N_ELEMENTS(queues); i++) {
        found = find_in(lua, queues[i], name);
    }
    const entity_t *bearer = found != NULL ? entity_bearer(found) : NULL;
    handle_push(lua, bearer == NULL || entity_is_present(bearer) ? found : NULL);
    return 1;
}

static int has_flag(lua_State *lua, const owner_t *owner)
{
    const char *name = values_name(lua, owner->call, 1);
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value_by_name(
        &warren__room_def__flag__descriptor, step_keep(owner->step, g_ascii_strup(name, -1)));
    const Warren__RoomState *state = owner->room->state;
    bool is_set = known != NULL
                      ? room_has_flag(owner->room, (Warren__RoomDef__Flag)known->value)
                      : record_find_text(state->flags, state->n_flags, name) < state->n_flags;
    lua_pushboolean(lua, is_set);
    return 1;
}

const member_t surroundings_members[] = {
    {"players", ON_ROOM, MEMBER_QUERY, list_players},
    {"creatures", ON_ROOM, MEMBER_QUERY, list_creatures},
    {"things", ON_ROOM | ON_ENTITY, MEMBER_QUERY, list_things},
    {"exits", ON_ROOM, MEMBER_QUERY, list_exits},
    {"find", ON_ROOM, MEMBER_QUERY, find},
    {"has_flag", ON_ROOM, MEMBER_QUERY, has_flag},
    {0},
};
