/* A room's state, and the only functions that change what is stored of it.
 *
 * Everything in a room is an entity, and entities nest: players and containers hold items. */
#pragma once

#include "actors/step.h"

typedef struct entity entity_t;

/* A player's line to a gateway. It is never stored: after a load, everyone is asleep. */
typedef struct {
    const char *gateway; /* Interned. NULL while asleep. */
    uint64_t session;
    uint64_t serial; /* Of the last delivery. */
} presence_t;

struct entity {
    Warren__Entity *record;
    const Warren__ItemDef *def; /* NULL for a player, and once the template has left the world. */
    entity_t *holder;
    GQueue contents; /* Oldest first. */
    GList link;      /* In the holder's contents, or in one of the room's queues. */
    uint32_t nested; /* Entities inside, at any depth. */
    bool is_changed;
    presence_t presence;
};

typedef struct {
    char *id;
    const world_t *world;
    const Warren__RoomDef *def; /* NULL once the room has left the world. */
    Warren__RoomState *state;

    GHashTable *entities; /* By id. */
    GQueue floor;
    GQueue awake;
    GQueue asleep;
    uint32_t floor_items; /* Nested ones too. */
    uint64_t placed;

    GPtrArray *changed_ids; /* To write, or to delete if they are no longer here. */
    bool is_state_changed;

    GQueue journeys;     /* Players who wait for the answer to a knock. */
    GQueue reservations; /* Places promised to travellers. */
    uint64_t knocks;
    int64_t probe_at_ms;
} room_t;

/* Why an item changes, for the ledger. */
typedef struct {
    Warren__LedgerEntry__Cause kind;
    const entity_t *player; /* Who did it, or NULL. */
} cause_t;

/* NULL if the rows make no sense. */
room_t *room_load(const world_t *world, const char *id, const Warren__Rows *rows);
void room_free(room_t *room);
void room_save(room_t *room, step_t *step);
bool room_has_unsaved(const room_t *room);

bool room_is_start(const room_t *room);
char *room_start_address(const room_t *room, step_t *step);

entity_t *room_entity(const room_t *room, const char *id);

/* NULL unless `id` is a player's. */
entity_t *room_player(const room_t *room, const char *id);

/* Whether `record` has all that its kind needs. */
bool entity_record_is_sound(const Warren__Entity *record);

/* Marks a change to the entity's record. It is saved lazily unless the step is durable. */
void room_touch(room_t *room, entity_t *entity);

/* Moves a player between `awake` and `asleep`, as the gateway of `presence` says. */
void room_set_presence(room_t *room, entity_t *player, presence_t presence);

/* The functions below make the step durable. A NULL `holder` is the floor. */

/* Takes in a copy of an entity from elsewhere, under the holder that it names. */
entity_t *room_adopt(room_t *room, const Warren__Entity *record, step_t *step);

/* Forgets an entity, with all that it holds, which has left for elsewhere. */
void room_release(room_t *room, entity_t *entity, step_t *step);

/* The next five write the ledger. A `player` is who did it, or NULL. */

void room_move(room_t *room, entity_t *item, entity_t *holder, cause_t cause, step_t *step);

/* Makes an item from nothing, or ends one with all that it holds. The room's tallies count both. */
entity_t *room_create(room_t *room, const Warren__ItemDef *def, uint32_t quantity, entity_t *holder,
                      cause_t cause, step_t *step);
void room_destroy(room_t *room, entity_t *item, cause_t cause, step_t *step);

/* Parts `quantity`, which is less than all, from a stack. Returns the new stack beside it. */
entity_t *room_split(room_t *room, entity_t *stack, uint32_t quantity, const entity_t *player,
                     step_t *step);

/* Adds `item` to `stack` and frees it. */
void room_join(room_t *room, entity_t *stack, entity_t *item, const entity_t *player, step_t *step);

/* Starts the next reset window, with a new seed. */
void room_renew(room_t *room, step_t *step);
