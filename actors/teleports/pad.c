#include "actors/teleports/pad.h"

#include "actors/grid/layout.h"
#include "actors/objects/tasks.h"
#include "actors/room/story.h"

#include <string.h>

enum {
    PAD_TASK = 1
};

bool pad_is(const entity_t *entity)
{
    return entity != NULL &&
           (object_is_a(entity, WARREN__OBJECT__BEHAVIOR__TELEPORT) || pad_is_tile(entity));
}

bool pad_is_tile(const entity_t *pad)
{
    return object_is_a(pad, WARREN__OBJECT__BEHAVIOR__TELEPORT_TILE);
}

const Warren__PadState *pad_state(const entity_t *pad)
{
    static const Warren__PadState untouched = WARREN__PAD_STATE__INIT;
    return object_state(pad)->pad != NULL ? object_state(pad)->pad : &untouched;
}

Warren__PadState *pad_edit(room_t *room, entity_t *pad)
{
    Warren__ObjectState *state = object_edit(room, pad);
    if (state->pad == NULL) {
        state->pad = record_copy(&pad_state(pad)->base);
    }
    return state->pad;
}

static Warren__PadName name_of(char *home, char *tag)
{
    Warren__PadName name = WARREN__PAD_NAME__INIT;
    name.home = home;
    name.tag = tag;
    return name;
}

bool pad_name_equals(const Warren__PadName *name, const Warren__PadName *other)
{
    return name != NULL && strcmp(name->tag, other->tag) == 0 &&
           strcmp(name->home, other->home) == 0;
}

static entity_t *find_among(entity_list_t pads, const Warren__PadName *name)
{
    for (size_t i = 0; i < pads.count; i++) {
        if (pad_name_equals(pad_state(pads.entities[i])->name, name)) {
            return pads.entities[i];
        }
    }
    return NULL;
}

entity_t *pad_find(const room_t *room, const Warren__PadName *name)
{
    entity_t *booth =
        find_among(layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__TELEPORT), name);
    if (booth != NULL) {
        return booth;
    }
    return find_among(layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__TELEPORT_TILE), name);
}

void pad_christen(room_t *room, entity_t *pad)
{
    char *tag = object_state(pad)->tag;
    if (tag != NULL && pad_state(pad)->name == NULL && room->def != NULL) {
        Warren__PadName name = name_of(room->id, tag);
        pad_edit(room, pad)->name = record_copy(&name.base);
    }
}

static const placement_site_t *partner_in_world(const world_t *world, const Warren__PadName *name)
{
    const placement_site_t *site = world_placement(world, name->tag);
    bool is_listed = site != NULL && strcmp(site->home->id, name->home) == 0;
    return is_listed ? world_placement(world, site->def->pair) : NULL;
}

bool pad_partner(const room_t *room, const entity_t *pad, Warren__PadName *partner)
{
    const Warren__PadState *state = pad_state(pad);
    if (state->partner != NULL) {
        *partner = *state->partner;
    } else {
        const placement_site_t *site =
            state->name != NULL ? partner_in_world(room->world, state->name) : NULL;
        if (site == NULL) {
            return false;
        }
        *partner = name_of(site->home->id, site->def->id);
    }
    return !pad_name_equals(state->name, partner);
}

const Warren__PadTicket *pad_holder(const entity_t *pad, int64_t now_ms)
{
    return now_ms < pad_state(pad)->held_until_ms ? pad_state(pad)->held_for : NULL;
}

bool pad_is_held_for(const entity_t *pad, const Warren__PadTicket *ticket)
{
    const Warren__PadTicket *held_for = pad_state(pad)->held_for;
    return held_for != NULL && held_for->number == ticket->number &&
           strcmp(held_for->player, ticket->player) == 0;
}

static void show(room_t *room, entity_t *pad, pad_mode_t mode, step_t *step)
{
    object_set_mode(room, pad, (int32_t)mode, step);
    story_tell(room, &(story_t){.kind = "teleport_pad", .thing = pad}, step);
}

void pad_hold(room_t *room, entity_t *pad, const Warren__PadTicket *ticket, step_t *step)
{
    bool is_new = !pad_is_held_for(pad, ticket);
    int64_t patience_ms = room_rules(room)->furniture->teleport_patience_millis;
    Warren__PadState *state = pad_edit(room, pad);
    RECORD_SET(state, held_until_ms, step_time_after(step->now_ms, patience_ms));
    if (is_new) {
        record_free(state->held_for);
        state->held_for = record_copy(&ticket->base);
        pad_wake_at(room, pad, state->held_until_ms);
        show(room, pad, PAD_BUSY, step);
    }
}

void pad_release(room_t *room, entity_t *pad, step_t *step)
{
    if (pad_state(pad)->held_for == NULL) {
        return;
    }
    Warren__PadState *state = pad_edit(room, pad);
    g_clear_pointer(&state->held_for, record_free);
    RECORD_CLEAR(state, held_until_ms);
    tasks_cancel(room, pad, PAD_TASK);
    step->is_durable = true;
    show(room, pad, PAD_IDLE, step);
}

void pad_wake_at(room_t *room, entity_t *pad, int64_t at_ms)
{
    tasks_set(room, pad, PAD_TASK, at_ms, NULL);
}
