/* Families of rules, such as combat or doors. A new one is a folder beside this one, and a row in
 * family.c. The room calls each hook on every family that has it, in the order of the rows.
 *
 * No hook and no verb makes a player leave the room, but `wake`: the caller may still owe that
 * player a reply. A hook may end creatures, so check `is_gone` when walking a list. */
#pragma once

#include "actors/room/entity.h"

/* How a being comes or goes. A creature that ends, or a player who falls asleep, goes by SLEEP. */
typedef struct {
    Warren__Passage__Way way;
    const Warren__ExitDef *exit; /* This room's, towards the other room. NULL if there is none. */
    const char *other_room;      /* An id. NULL if there is none. */
} passage_t;

/* What a player has just done that may draw attention. */
typedef enum {
    STIR_NONE,
    STIR_MOVEMENT,
    STIR_NOISE,
} stir_t;

/* Any hook may be NULL. */
typedef struct {
    /* If false, no hook is called in a room that has left the world, so `room->def` is set. */
    bool outlives_template;

    /* A new window has begun. `refresh` follows. */
    void (*on_reset)(room_t *room, step_t *step);
    /* Brings the room up to date before a player sees it: on entry, on `look`, and every
     * `recheck_every` while it is occupied. A player who enters is not yet present. */
    void (*refresh)(room_t *room, step_t *step);

    /* Why a being cannot take an exit, as a sentence for a player; or NULL. It is asked before
     * the knock and again after it, and changes nothing. */
    const char *(*bars_exit)(const room_t *room, const entity_t *being, const Warren__ExitDef *exit,
                             step_t *step);
    /* Whether the traveller who knocks is not to come in. */
    bool (*bars_entry)(const room_t *room, const Warren__Knock *knock);
    /* Whether a player who knocks is to wait for the answer. If so, the family must call
     * arrival_release within a second. */
    bool (*delays_entry)(room_t *room, step_t *step);
    /* A creature's journey, or a player's by a teleport pad, has failed, and it is still here. */
    void (*on_turned_away)(room_t *room, entity_t *being, Warren__Code code, step_t *step);

    /* Why a being cannot walk on the floor, as a sentence for a player; or NULL. */
    const char *(*bars_walking)(const room_t *room, const entity_t *being, step_t *step);

    /* A being is about to become present. Nobody has been told, and this tells nobody. */
    void (*on_arriving)(room_t *room, entity_t *being, const passage_t *passage, step_t *step);
    /* A being has become present, and all have been told. A new creature comes by SLEEP. */
    void (*on_entered)(room_t *room, entity_t *being, const passage_t *passage, step_t *step);
    /* A being is about to stop being present. Changes to its record go with it. */
    void (*on_leaving)(room_t *room, entity_t *being, const passage_t *passage, step_t *step);
    /* The victim is still here. `killer` may be NULL. */
    void (*on_death)(room_t *room, entity_t *victim, entity_t *killer, step_t *step);
    /* It follows the reply to the player. */
    void (*on_stir)(room_t *room, entity_t *player, stir_t stir, step_t *step);

    /* Does all that is due. It may be called when nothing is, and is after every load. */
    void (*wake)(room_t *room, step_t *step);
    /* When `wake` is next needed, or STEP_NEVER. These two are asked again only after a wake or a
     * change to the room. A deadline is forgotten if the room unloads. An alarm is stored, and
     * loads the room again. */
    int64_t (*deadline_ms)(const room_t *room);
    int64_t (*alarm_ms)(const room_t *room);

    /* Each returns false, with nothing changed, for what is not the family's. */
    bool (*receive)(room_t *room, const Warren__Envelope *envelope, step_t *step);
    bool (*open_letter)(room_t *room, const char *from, const Warren__Letter *letter, step_t *step);
} family_t;

void families_on_reset(room_t *room, step_t *step);
void families_refresh(room_t *room, step_t *step);
const char *families_bar_exit(const room_t *room, const entity_t *being,
                              const Warren__ExitDef *exit, step_t *step);
bool families_bar_entry(const room_t *room, const Warren__Knock *knock);
bool families_delay_entry(room_t *room, step_t *step);
void families_on_turned_away(room_t *room, entity_t *being, Warren__Code code, step_t *step);
const char *families_bar_walking(const room_t *room, const entity_t *being, step_t *step);
void families_on_arriving(room_t *room, entity_t *being, const passage_t *passage, step_t *step);
void families_on_entered(room_t *room, entity_t *being, const passage_t *passage, step_t *step);
void families_on_leaving(room_t *room, entity_t *being, const passage_t *passage, step_t *step);
void families_on_death(room_t *room, entity_t *victim, entity_t *killer, step_t *step);
void families_on_stir(room_t *room, entity_t *player, stir_t stir, step_t *step);
void families_wake(room_t *room, step_t *step);
int64_t families_deadline_ms(const room_t *room);
int64_t families_alarm_ms(const room_t *room);
void families_receive(room_t *room, const Warren__Envelope *envelope, step_t *step);
bool families_open_letter(room_t *room, const char *from, const Warren__Letter *letter,
                          step_t *step);
