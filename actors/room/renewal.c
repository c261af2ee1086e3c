#include "actors/room/renewal.h"

#include "actors/estates/salvage.h"
#include "actors/grid/seating.h"
#include "actors/objects/laying.h"
#include "actors/objects/object.h"
#include "actors/room/arrival.h"
#include "actors/room/audience.h"
#include "actors/room/story.h"
#include "actors/room/travel.h"
#include "actors/room/view.h"
#include "actors/room/window.h"
#include "actors/scripts/scripts.h"
#include "actors/teleports/transit.h"
#include "messages/codec.h"

#include <string.h>

static const char ROOM_GONE[] = "This place is gone from the world, so you are taken to safety.";

/* What players have been shown, packed. */
typedef struct {
    ProtobufCBinaryData room;
    ProtobufCBinaryData *inventories; /* In the order of those who are awake. */
    size_t count;
} sights_t;

static bool has_changed(ProtobufCBinaryData before, const ProtobufCMessage *now, step_t *step)
{
    ProtobufCBinaryData after = codec_pack_in(step->scratch, now);
    return before.len != after.len ||
           (before.len > 0 && memcmp(before.data, after.data, before.len) != 0);
}

static sights_t note_sights(const room_t *room, step_t *step)
{
    sights_t sights = {0};
    if (room->awake.length == 0) {
        return sights;
    }
    sights.room = codec_pack_in(step->scratch, &view_of_room(room, step)->base);
    sights.inventories =
        arena_alloc_raw(step->scratch, room->awake.length * sizeof(*sights.inventories));
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        sights.inventories[sights.count++] =
            codec_pack_in(step->scratch, &view_inventory(link->data, step)->base);
    }
    return sights;
}

static void deliver(entity_t *player, Warren__Event *event, step_t *step)
{
    Warren__Delivery delivery = WARREN__DELIVERY__INIT;
    delivery.events = &event;
    delivery.n_events = 1;
    audience_deliver(player, &delivery, step);
}

/* A snapshot reads as a `look`, so a change of what one carries comes without words instead. */
static void show_changes(room_t *room, const sights_t *sights, step_t *step)
{
    if (sights->count == 0) {
        return;
    }
    Warren__Snapshot snapshot = WARREN__SNAPSHOT__INIT;
    snapshot.room = view_of_room(room, step);
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_SNAPSHOT;
    event.snapshot = &snapshot;
    bool has_room_changed = has_changed(sights->room, &snapshot.room->base, step);

    entity_list_t players = entity_list(&room->awake, step);
    for (size_t i = 0; i < MIN(players.count, sights->count); i++) {
        entity_t *player = players.entities[i];
        snapshot.inventory = view_inventory(player, step);
        if (has_room_changed) {
            deliver(player, &event, step);
        } else if (has_changed(sights->inventories[i], &snapshot.inventory->base, step)) {
            story_t story = {.kind = "updated",
                             .others = object_unsealed(entity_forest(&player->contents, step))};
            story_tell_only(player, &story, step);
        }
    }
}

/* Sleepers stay, and are sent on when they log in. */
static void send_players_away(room_t *room, const char *start, step_t *step)
{
    entity_list_t beings = entity_beings(room, step);
    for (size_t i = 0; i < beings.count; i++) {
        entity_t *player = beings.entities[i];
        if (!entity_is_player(player) || player->is_gone) {
            continue;
        }
        if (entity_is_awake(player)) {
            deliver(player, view_notice(ROOM_GONE, step), step);
        } else {
            Warren__PlayerState *state = player_edit(room, player);
            RECORD_SET(state, displaced, WARREN__PLAYER_STATE__DISPLACED__ROOM_GONE);
        }
        travel_send(room, player, start, step);
    }
}

static bool is_defined_in(const world_t *world, const room_t *room)
{
    const Warren__Estate *estate = room->state->estate;
    return world_room(world, room->id) != NULL ||
           (estate != NULL && world_room_template(world, estate->template_) != NULL);
}

/* The room's last doings follow the old rules, under which its fights, walks and games began. */
static sights_t take_leave(room_t *old, step_t *step)
{
    const setting_t *setting = step->setting;
    setting_t former = *setting;
    former.world = old->world;
    step->setting = &former;
    if (room_is_occupied(old) && !is_defined_in(setting->world, old)) {
        seating_repair(old, step); /* It may have had no step since it was loaded. */
        send_players_away(old, world_content(setting->world)->world->start, step);
        scripts_settle(old, step);
    }
    sights_t sights = note_sights(old, step);
    step->setting = setting;
    return sights;
}

/* It cannot fail, as the records are those of a loaded room. */
static room_t *load_copy(const room_t *old, step_t *step)
{
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.state = codec_pack_in(step->scratch, &old->state->base);
    rows.entities = step_list(step, room_count_entities(old));
    const GQueue *queues[] = {&old->awake, &old->lingering, &old->asleep, &old->creatures,
                              &old->floor};
    for (size_t i = 0; i < G_N_ELEMENTS(queues); i++) {
        entity_list_t entities = entity_forest(queues[i], step);
        for (size_t j = 0; j < entities.count; j++) {
            rows.entities[rows.n_entities++] = entities.entities[j]->record;
        }
    }
    return room_load(step->setting->world, old->id, &rows);
}

static void take_over_entities(room_t *room, const room_t *old)
{
    if (old->entities == NULL) {
        return;
    }
    GHashTableIter entities;
    g_hash_table_iter_init(&entities, old->entities);
    for (const entity_t *former; g_hash_table_iter_next(&entities, NULL, (void **)&former);) {
        entity_t *entity = room_entity(room, former->record->id);
        entity->is_changed = former->is_changed;
        entity->is_load_changed = former->is_load_changed;
        entity->carried_at_ms = former->carried_at_ms;
    }
    for (GList *link = old->awake.head; link != NULL; link = link->next) {
        const entity_t *former = link->data;
        room_set_presence(room, room_entity(room, former->record->id), former->presence);
    }
    for (GList *link = old->lingering.head; link != NULL; link = link->next) {
        entity_t *player = room_entity(room, ((const entity_t *)link->data)->record->id);
        g_queue_unlink(&room->lingering, &player->link);
        g_queue_push_tail_link(&room->lingering, &player->link);
    }
}

static GQueue steal_queue(GQueue *queue)
{
    GQueue stolen = *queue;
    g_queue_init(queue);
    return stolen;
}

static void take_over(room_t *room, room_t *old)
{
    g_ptr_array_unref(room->changed_ids);
    room->changed_ids = g_ptr_array_ref(old->changed_ids);
    room->is_state_changed = old->is_state_changed;
    room->has_changed_entities = old->has_changed_entities;
    room->placed = old->placed;
    take_over_entities(room, old);

    travel_take_over(room, old);
    room->reservations = steal_queue(&old->reservations);
    room->held_knocks = steal_queue(&old->held_knocks);

    room->plan = old->plan;
    room->ticked_at_ms = old->ticked_at_ms;
    room->probe_at_ms = old->probe_at_ms;
    room->recheck_at_ms = old->recheck_at_ms;
    room->encounter_roll_at_ms = old->encounter_roll_at_ms;
}

static void end_teleports_without_pads(room_t *room, step_t *step)
{
    entity_list_t players = entity_list(&room->awake, step);
    for (size_t i = 0; i < players.count; i++) {
        entity_t *player = players.entities[i];
        if (transit_of(player) != NULL && transit_pad(room, player) == NULL) {
            transit_fail(room, player, SNAG_PAD_MOVED, step);
        }
    }
}

room_t *renewal_succeed(room_t *old, step_t *step)
{
    sights_t sights = take_leave(old, step);
    room_t *room = load_copy(old, step);
    take_over(room, old);

    seating_repair(room, step);
    salvage_if_removed(room, step);
    if (room_is_occupied(room)) {
        laying_complete(room, step);
        show_changes(room, &sights, step);
        end_teleports_without_pads(room, step);
        window_refresh(room, step);
    }
    /* They waited for a roll call, which named the old world's spawn groups. */
    arrival_release(room, step);
    return room;
}
