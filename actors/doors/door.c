#include "actors/doors/door.h"

#include "actors/doors/door_words.h"
#include "actors/room/direction.h"
#include "actors/room/story.h"
#include "actors/room/view.h"
#include "messages/address.h"

#include <string.h>

/* A reset takes the smaller step, so it loses to any change that it had not heard of. */
enum {
    RESET_VERSION_STEP = 1,
    CHANGE_VERSION_STEP = 2,
};

/* NULL if the door has never changed. */
static Warren__DoorState *find_state(const Warren__RoomState *state, Warren__Direction direction)
{
    for (size_t i = 0; i < state->n_doors; i++) {
        if (state->doors[i]->direction == direction) {
            return state->doors[i];
        }
    }
    return NULL;
}

bool door_status_is_known(Warren__DoorStatus status)
{
    return status >= WARREN__DOOR_STATUS__OPEN && status <= WARREN__DOOR_STATUS__LOCKED;
}

Warren__DoorStatus door_status(const room_t *room, const Warren__ExitDef *exit)
{
    const Warren__DoorState *state = find_state(room->state, exit->direction);
    return state != NULL && door_status_is_known(state->status) ? state->status
                                                                : exit->door->starts;
}

static void store(room_t *room, const Warren__DoorState *change, step_t *step)
{
    Warren__RoomState *state = room_edit(room);
    for (size_t i = state->n_doors; i-- > 0;) {
        if (state->doors[i]->direction == change->direction) {
            RECORD_REMOVE(state, doors, i);
        }
    }
    RECORD_APPEND(state, doors, change);
    step->is_durable = true;
}

static void tell(room_t *room, const Warren__ExitDef *exit, story_t story, step_t *step)
{
    story.kind = "door";
    story.exit = exit->to != NULL ? view_exit(room, exit, step) : NULL;
    story_tell(room, &story, step);
}

static void follow_other_side(room_t *room, const Warren__ExitDef *exit,
                              const Warren__DoorState *change, step_t *step)
{
    Warren__DoorStatus before = door_status(room, exit);
    store(room, change, step);
    if (change->status != before) {
        const char *done = door_words_deed(before, change->status)->participle;
        const char *how = arena_printf(step->scratch, "%s from the other side", done);
        story_t story = {.pattern = "$W", .words = door_words_sentence(room, exit, how, step)};
        tell(room, exit, story, step);
    }
}

static void pass_on(room_t *room, const Warren__ExitDef *exit, Warren__DoorState change,
                    step_t *step)
{
    const Warren__ExitDef *other = world_other_side(room->world, room->def, exit);
    if (other == NULL) {
        return;
    }
    change.direction = other->direction;
    if (strcmp(exit->to, room->id) == 0) {
        follow_other_side(room, other, &change, step);
        return;
    }
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_DOOR;
    letter.door = &change;
    step_post(step, step_keep(step, address_of_room(exit->to)), &letter);
}

static void change_both_sides(room_t *room, const Warren__ExitDef *exit, Warren__DoorStatus status,
                              uint64_t version, const entity_t *player, step_t *step)
{
    Warren__DoorStatus before = door_status(room, exit);
    Warren__DoorState change = WARREN__DOOR_STATE__INIT;
    change.direction = exit->direction;
    change.status = status;
    change.version = version;
    change.author = room->id;
    change.changed_at_ms = step->now_ms;
    store(room, &change, step);

    story_t story = {.pattern = "$W", .actor = player};
    if (player != NULL) {
        story.pattern = door_words_deed(before, status)->pattern;
        story.words = door_words_name(room, exit, step);
    } else {
        const char *how = arena_printf(step->scratch, "now %s", door_words_status(status));
        story.words = door_words_sentence(room, exit, how, step);
    }
    tell(room, exit, story, step);
    pass_on(room, exit, change, step);
}

/* Versions keep up with the clock, so the later of two changes wins however long the sides were
 * out of touch, and even if they were not one door in an earlier world. */
void door_set(room_t *room, const Warren__ExitDef *exit, Warren__DoorStatus status,
              const entity_t *player, step_t *step)
{
    if (status == door_status(room, exit)) {
        return;
    }
    const Warren__DoorState *state = find_state(room->state, exit->direction);
    uint64_t next = (state != NULL ? state->version : 0) + CHANGE_VERSION_STEP;
    change_both_sides(room, exit, status, MAX(next, (uint64_t)step->now_ms), player, step);
}

static void on_reset(room_t *room, step_t *step)
{
    int64_t window_ago_ms = step->now_ms - room->def->reset_every_millis;
    for (size_t i = 0; i < room->def->n_exits; i++) {
        const Warren__ExitDef *exit = room->def->exits[i];
        const Warren__DoorState *state = find_state(room->state, exit->direction);
        if (exit->door != NULL && state != NULL && state->changed_at_ms <= window_ago_ms &&
            door_status(room, exit) != exit->door->starts) {
            uint64_t version = state->version + RESET_VERSION_STEP;
            change_both_sides(room, exit, exit->door->starts, version, NULL, step);
        }
    }
}

static const char *bars_exit(const room_t *room, const entity_t *being G_GNUC_UNUSED,
                             const Warren__ExitDef *exit, step_t *step)
{
    if (exit->door == NULL || door_status(room, exit) == WARREN__DOOR_STATUS__OPEN) {
        return NULL;
    }
    return door_words_state(room, exit, step);
}

static bool supersedes(const Warren__DoorState *change, const Warren__DoorState *state)
{
    if (state == NULL) {
        return true;
    }
    if (change->version != state->version) {
        return change->version > state->version;
    }
    return strcmp(change->author, state->author) > 0;
}

/* The world may have changed while the letter was on its way. */
static bool is_other_side_in(const room_t *room, const Warren__ExitDef *exit, const char *address,
                             step_t *step)
{
    return exit != NULL && world_other_side(room->world, room->def, exit) != NULL &&
           strcmp(step_keep(step, address_of_room(exit->to)), address) == 0;
}

static bool open_letter(room_t *room, const char *from, const Warren__Letter *letter, step_t *step)
{
    if (letter->body_case != WARREN__LETTER__BODY_DOOR) {
        return false;
    }
    const Warren__DoorState *change = letter->door;
    const Warren__ExitDef *exit = direction_exit_at(room->def, change->direction);
    if (is_other_side_in(room, exit, from, step) && door_status_is_known(change->status) &&
        supersedes(change, find_state(room->state, change->direction))) {
        follow_other_side(room, exit, change, step);
    }
    return true;
}

const family_t doors_family = {
    .on_reset = on_reset,
    .bars_exit = bars_exit,
    .open_letter = open_letter,
};
