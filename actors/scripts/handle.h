/* The values that stand for the world, the room and its entities in Lua, and their members.
 *
 * A new member is a row in one of the tables below, an entry in content/lua/warren.d.lua, and a
 * row in docs/scripting.md. */
#pragma once

#include "actors/scripts/call.h"

typedef enum {
    ON_WORLD = 1,
    ON_ROOM = 2,
    ON_PLAYER = 4,
    ON_CREATURE = 8,
    ON_ITEM = 16,
    ON_BEING = ON_PLAYER | ON_CREATURE,
    ON_THING = ON_CREATURE | ON_ITEM,
    ON_ENTITY = ON_PLAYER | ON_THING,
} owner_kind_t;

/* Whose member is asked for. */
typedef struct {
    call_t *call;
    room_t *room;
    step_t *step;
    owner_kind_t kind;
    entity_t *entity; /* NULL for the room and the world. */
} owner_t;

typedef enum {
    MEMBER_FIELD,
    MEMBER_QUERY,  /* A function that only reads. */
    MEMBER_WORDS,  /* One that only tells players. */
    MEMBER_CHANGE, /* Its owner is not gone. */
} member_kind_t;

typedef struct {
    const char *name; /* NULL ends a table. */
    unsigned owners;
    member_kind_t kind;
    /* Finds its arguments from 1 on, and returns how many results it has pushed. */
    int (*run)(lua_State *lua, const owner_t *owner);
} member_t;

extern const member_t facts_members[];
extern const member_t surroundings_members[];
extern const member_t words_members[];
extern const member_t goods_members[];
extern const member_t deeds_members[];
extern const member_t memory_members[];

/* Those tables, and then NULL. */
extern const member_t *const handle_tables[];

/* Makes the globals `room`, `world` and `self`. */
void handle_install(lua_State *lua);

/* Pushes nil for NULL. */
void handle_push(lua_State *lua, entity_t *entity);

/* An argument that may be nil, or else must be an entity of those kinds that is not gone. */
entity_t *handle_optional(lua_State *lua, int index, unsigned kinds);

/* Such as "player". */
const char *handle_kind_name(owner_kind_t kind);
