/* A room's state, and the only functions that change what is stored of it.
 *
 * Everything in a room is an entity, and entities nest: players, creatures and containers hold
 * items. Players and creatures are beings. Read a record directly, but change it only through the
 * pointer that an `_edit` function gives, and ask for that pointer before the change. */
#pragma once

#include "actors/step.h"

typedef struct entity entity_t;
typedef struct draft draft_t;
typedef struct layout layout_t;

/* A player's line to a gateway. It is never stored: after a load, nobody is awake. */
typedef struct {
    const char *gateway; /* Interned. NULL unless awake. */
    uint64_t session;
    uint64_t serial; /* Of the last delivery. */
} presence_t;

struct entity {
    Warren__Entity *record;
    /* The template of an item, or of a creature. NULL too once it has left the world. */
    const Warren__ItemDef *def;
    const Warren__CreatureDef *creature;
    const script_file_t *script; /* That template's, or NULL. */
    entity_t *holder;
    GQueue contents; /* Oldest first. */
    GList link;      /* In the holder's contents, or in one of the room's queues. */
    uint32_t nested; /* Entities inside, at any depth. */
    bool is_changed;
    bool is_load_changed; /* Something that it holds has been edited since trade.c last looked. */
    bool is_gone; /* It has left or ended. It can still be read until the message is handled. */
    presence_t presence;
    int64_t carried_at_ms; /* When a roller last moved this player. It is never stored. */
};

/* When a room next has something to do. plan.c keeps it. */
typedef struct {
    int64_t made_at_ms;
    int64_t due_at_ms;
    int64_t alarm_at_ms; /* As it is stored, or is about to be. */
    bool is_alarm_changed;
    bool is_stale; /* Something has changed since it was made. */
} plan_t;

typedef struct {
    char *id;
    const world_t *world;
    const Warren__RoomDef *def; /* NULL once the room has left the world. */
    const floor_t *ground;      /* NULL if it has no floor. */
    Warren__RoomDef *own_def;   /* What `def` is in a room that a player has built; or NULL. */
    Warren__RoomState *state;
    draft_t *draft; /* The innermost that is open, or NULL. */

    GHashTable *entities; /* By id. NULL until there is one. */
    GQueue floor;
    GQueue creatures;
    GQueue awake;
    GPtrArray *audience; /* `awake` again, as an array is far quicker to go through. Or NULL. */
    GQueue lingering;    /* Players with no connection, whom a fight keeps here. */
    GQueue asleep;
    GSList *gone;
    uint32_t floor_items;     /* Nested ones too. */
    uint32_t asleep_entities; /* Sleepers and what they carry. */
    uint64_t placed;

    GPtrArray *changed_ids; /* To write, or to delete if they are no longer here. */
    bool is_state_changed;
    bool has_changed_entities; /* In more than their spots and walks. */

    GQueue journeys;     /* Travellers who wait for the answer to a knock. */
    GQueue reservations; /* Places promised to travellers. */
    GQueue held_knocks;  /* Those of players who wait for the room to be ready. */
    uint64_t knocks;

    GHashTable *roll_calls; /* By spawn group. NULL until there is one. */

    /* The layout's index is good while these stay the same. */
    layout_t *layout;
    uint64_t floor_version;  /* Which things are on the floor. */
    uint64_t things_version; /* That, and where they are. */
    uint64_t beings_version;
    bool has_behaviors; /* Some object that has been here has one. */
    GArray *moves;      /* Those of the tick that is running, or NULL. */
    int64_t ticked_at_ms;
    int64_t first_task_at_ms; /* No object's task is due before this. */

    bool has_scripted_things;  /* Some item or creature that has been here has a script. */
    int64_t first_timer_at_ms; /* No script's timer is due before this. */
    GArray *cues;              /* Hooks to run before this message is done with, or NULL. */
    const entity_t *leaver;    /* A player whom the scripts have just allowed to leave. */

    plan_t plan;
    int64_t probe_at_ms;
    int64_t sweep_at_ms; /* Of sleepers to dormitories. 0 while there are not too many. */
    int64_t recheck_at_ms;
    int64_t schedules_at_ms;
    int64_t encounter_roll_at_ms; /* For time spent here. 0 while no time is counted. */
    int64_t first_expiry_at_ms;   /* Nothing expires before this. */
} room_t;

/* NULL if the rows make no sense. */
room_t *room_load(const world_t *world, const char *id, const Warren__Rows *rows);
void room_free(room_t *room);
void room_save(room_t *room, step_t *step);
bool room_has_unsaved(const room_t *room);

/* Whether all that is unsaved is where things stand on the floor, and where they are walking. */
bool room_has_only_motion_unsaved(const room_t *room);

/* Frees the entities that are gone. */
void room_bury(room_t *room);

bool room_is_start(const room_t *room);

/* Whether any player is awake or lingers. Nothing is simulated in a room that has none. */
bool room_is_occupied(const room_t *room);

/* Whether the template has the flag, or it has been set at run time. */
bool room_has_flag(const room_t *room, Warren__RoomDef__Flag flag);

const Warren__Rules *room_rules(const room_t *room);

/* Where newcomers stand. The room must have a floor. */
Warren__Spot room_entry(const room_t *room);

/* `id` may be NULL. */
entity_t *room_entity(const room_t *room, const char *id);

guint room_count_entities(const room_t *room);

/* NULL unless `id` is a player's. */
entity_t *room_player(const room_t *room, const char *id);

/* Whether `record` has all that its kind needs. */
bool entity_record_is_sound(const Warren__Entity *record);

/* These give a record to change. It is saved lazily, unless the step is durable. */
Warren__RoomState *room_edit(room_t *room);
Warren__EntityState *entity_edit(room_t *room, entity_t *entity);
Warren__PlayerState *player_edit(room_t *room, entity_t *player);
Warren__FighterState *fighter_edit(room_t *room, entity_t *being);
Warren__CreatureState *creature_edit(room_t *room, entity_t *creature);
Warren__ItemState *item_edit(room_t *room, entity_t *item);

/* As entity_edit, to change only `spot` or `walk`. Those are saved less often. */
Warren__EntityState *entity_edit_motion(room_t *room, entity_t *entity);

/* Notes a player's last request. It is saved with the player's next change. */
void player_note_request(entity_t *player, uint64_t request, Warren__Code code);

/* Makes a player awake or asleep, as the gateway of `presence` says, and ends any lingering. */
void room_set_presence(room_t *room, entity_t *player, presence_t presence);

/* Keeps a player in the room, with no connection. */
void room_set_lingering(room_t *room, entity_t *player, int64_t until_ms);

/* Has an item or a creature expire at that time. STEP_NEVER clears it. */
void room_set_expiry(room_t *room, entity_t *entity, int64_t at_ms);

/* Only changes the record. `spot` may be NULL. The rules use grid/motion.h. */
void room_set_spot(room_t *room, entity_t *entity, const Warren__Spot *spot);

/* Notes that a thing has come to the floor or left it, or has been set up or taken down. */
void room_note_floor_change(room_t *room, const entity_t *thing);

/* Notes when a thing's timers are due. */
void room_note_timers(room_t *room, const entity_t *entity);

/* For draft.c. The first takes `record`, and with NULL ends the entity. The second follows it, and
 * puts every item and creature back where its record says. */
void room_restore_entity(room_t *room, entity_t *entity, Warren__Entity *record);
void room_relink(room_t *room);

/* The functions below make the step durable. A NULL `holder` is the floor. They write neither
 * ledger nor tallies, so the rules use those of items.h and population/creature.h. */

/* Takes in a copy of an entity from elsewhere, under the holder that it names. */
entity_t *room_adopt(room_t *room, const Warren__Entity *record, step_t *step);

/* Adds a copy of `model` under an id that nothing anywhere has had. */
entity_t *room_add(room_t *room, const Warren__Entity *model, entity_t *holder, step_t *step);

void room_place(room_t *room, entity_t *entity, entity_t *holder, step_t *step);

/* Forgets an entity, with all that it holds. */
void room_release(room_t *room, entity_t *entity, step_t *step);
