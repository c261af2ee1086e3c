#include "tests/simulator/picture.h"

#include "actors/room/direction.h"
#include "messages/address.h"
#include "messages/codec.h"
#include "messages/mapping.h"
#include "messages/record.h"
#include "tests/simulator/furnished.h"
#include "tests/simulator/living.h"

#include <string.h>

enum {
    PURSE_COINS = 100000
};

/* A purse only shrinks by junking, so one that is shown smaller than the disk allows gives a change
 * away. */
static void check_purse(const bot_t *viewer, const Warren__Thing *thing)
{
    if (thing->template_ != NULL && g_str_has_prefix(thing->template_, "coin") &&
        thing->quantity < PURSE_COINS - truth_destroyed(viewer->sim, thing->template_)) {
        sim_fail(viewer->sim, "%s was shown %u of %s, before that was committed", viewer->player,
                 thing->quantity, thing->template_);
    }
}

/* What other beings carry is left out of the picture. */
static bool shows_contents(const connection_t *connection, const char *holder)
{
    if (holder == NULL || strcmp(holder, connection->bot->player) == 0) {
        return true;
    }
    const Warren__Thing *container = g_hash_table_lookup(connection->things, holder);
    return container != NULL && container->kind == WARREN__KIND__ITEM;
}

static void remember(connection_t *connection, Warren__Thing *const *things, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        check_purse(connection->bot, things[i]);
        g_hash_table_remove(connection->things, things[i]->id);
        if (shows_contents(connection, things[i]->holder)) {
            Warren__Thing *copy = record_copy(&things[i]->base);
            g_hash_table_insert(connection->things, copy->id, copy);
        }
        if (strcmp(things[i]->id, connection->bot->player) == 0) {
            connection->stance = things[i]->vitals->stance;
        }
    }
}

static gboolean has_lost_holder(G_GNUC_UNUSED void *id, void *thing, void *connection)
{
    return !shows_contents(connection, ((const Warren__Thing *)thing)->holder);
}

static void forget(connection_t *connection, char *const *ids, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_hash_table_remove(connection->things, ids[i]);
    }
    while (count > 0) {
        count = g_hash_table_foreach_remove(connection->things, has_lost_holder, connection);
    }
}

static void update_exit(connection_t *connection, const Warren__ExitView *exit)
{
    for (guint i = 0; i < connection->exits->len; i++) {
        Warren__ExitView *known = connection->exits->pdata[i];
        if (strcmp(known->direction, exit->direction) == 0) {
            known->door = exit->door;
        }
    }
}

static void take_motion(connection_t *connection, const Warren__Motion *motion)
{
    for (size_t i = 0; i < motion->n_moves; i++) {
        Warren__Thing *known = g_hash_table_lookup(connection->things, motion->moves[i]->id);
        if (known != NULL) {
            record_free(known->at);
            known->at = record_copy(&motion->moves[i]->to->base);
        }
    }
}

static void take_snapshot(connection_t *connection, const Warren__Snapshot *snapshot)
{
    const Warren__RoomView *view = snapshot->room;
    g_clear_pointer(&connection->doubt, g_free);
    g_free(connection->room);
    connection->room = address_of_room(view->id);
    g_ptr_array_set_size(connection->exits, 0);
    for (size_t i = 0; i < view->n_exits; i++) {
        g_ptr_array_add(connection->exits, record_copy(&view->exits[i]->base));
    }
    g_hash_table_remove_all(connection->things);
    remember(connection, view->things, view->n_things);
    remember(connection, snapshot->inventory->things, snapshot->inventory->n_things);
}

/* What comes together with a snapshot may have had gaps, so a doubt is given that long. */
static void settle_doubt(const connection_t *connection)
{
    const bot_t *bot = connection->bot;
    if (connection->doubt != NULL && connection->doubted_at_ms < bot->sim->now_ms) {
        sim_fail(bot->sim, "%s %s", bot->player, connection->doubt);
    }
}

static char *describe(const Warren__Thing *thing)
{
    json_t *json = thing != NULL ? mapping_to_json(&thing->base) : json_null();
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(json);
    return text;
}

static bool is_passing(Warren__Vitals__Stance stance)
{
    return stance == WARREN__VITALS__STANCE__DISENGAGING ||
           stance == WARREN__VITALS__STANCE__EXPOSED;
}

/* Nobody is told when a claim, or a stance that has a time, lapses; or returns, on a shard whose
 * clock is behind. */
static bool is_same(const Warren__Thing *known, const Warren__Thing *shown)
{
    if (known == NULL) {
        return false;
    }
    g_autoptr(GByteArray) left = g_byte_array_new();
    g_autoptr(GByteArray) right = g_byte_array_new();
    Warren__Thing expected = *known;
    expected.claimant = shown->claimant;
    if (g_strcmp0(known->template_, "locker") == 0 || g_strcmp0(known->template_, "cubby") == 0) {
        expected.object = shown->object; /* It says how long the rental has left. */
    }
    Warren__Vitals vitals;
    if (known->vitals != NULL &&
        (is_passing(known->vitals->stance) || is_passing(shown->vitals->stance))) {
        vitals = *known->vitals;
        vitals.has_stance = shown->vitals->has_stance;
        vitals.stance = shown->vitals->stance;
        expected.vitals = &vitals;
    }
    codec_pack(left, &expected.base);
    codec_pack(right, &shown->base);
    return left->len == right->len && memcmp(left->data, right->data, left->len) == 0;
}

static size_t count_unheld(const connection_t *connection)
{
    size_t count = 0;
    GHashTableIter all;
    g_hash_table_iter_init(&all, connection->things);
    for (Warren__Thing *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        count += thing->holder == NULL;
    }
    return count;
}

static char *find_difference(const connection_t *connection, const Warren__RoomView *view)
{
    for (size_t i = 0; i < view->n_things; i++) {
        const Warren__Thing *known = g_hash_table_lookup(connection->things, view->things[i]->id);
        if (!is_same(known, view->things[i])) {
            g_autofree char *before = describe(known);
            g_autofree char *after = describe(view->things[i]);
            return g_strdup_printf("knew of %s, but `look` shows %s", before, after);
        }
    }
    bool knows_more = count_unheld(connection) > view->n_things;
    return knows_more ? g_strdup("knew of more things than `look` shows") : NULL;
}

void picture_compare(connection_t *connection, const Warren__RoomView *view)
{
    settle_doubt(connection);
    g_free(connection->doubt);
    connection->doubt = find_difference(connection, view);
    connection->doubted_at_ms = connection->bot->sim->now_ms;
}

void picture_take_event(connection_t *connection, const Warren__Event *event)
{
    settle_doubt(connection);
    if (event->body_case == WARREN__EVENT__BODY_SNAPSHOT) {
        take_snapshot(connection, event->snapshot);
    } else if (event->body_case == WARREN__EVENT__BODY_ARRIVED) {
        remember(connection, &event->arrived->thing, 1);
    } else if (event->body_case == WARREN__EVENT__BODY_LEFT) {
        forget(connection, &event->left->player, 1);
    } else if (event->body_case == WARREN__EVENT__BODY_ITEM) {
        remember(connection, event->item->updated, event->item->n_updated);
        forget(connection, event->item->removed, event->item->n_removed);
    } else if (event->body_case == WARREN__EVENT__BODY_MOTION) {
        take_motion(connection, event->motion);
    } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE) {
        const Warren__Occurrence *occurrence = event->occurrence;
        remember(connection, occurrence->updated, occurrence->n_updated);
        forget(connection, occurrence->removed, occurrence->n_removed);
        for (size_t i = 0; i < occurrence->n_exits; i++) {
            update_exit(connection, occurrence->exits[i]);
        }
    }
}

const Warren__Thing *picture_any(const connection_t *connection, const char *holder,
                                 const char *const *templates)
{
    const Warren__Thing *chosen = NULL;
    int count = 0;
    GHashTableIter all;
    g_hash_table_iter_init(&all, connection->things);
    for (Warren__Thing *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        if (thing->template_ != NULL && g_strcmp0(thing->holder, holder) == 0 &&
            g_strv_contains(templates, thing->template_) &&
            sim_roll(connection->bot->sim, 0, count++) == 0) {
            chosen = thing;
        }
    }
    return chosen;
}

/* Whether the bot must know of it: it carries it, or it lies or stands in its room. */
static bool is_in_sight(const connection_t *connection, const sighting_t *thing)
{
    const reality_t *reality = truth_reality(connection->bot->sim);
    const Warren__Entity *outermost = thing->entity;
    while (outermost->holder != NULL) {
        outermost =
            ((sighting_t *)g_hash_table_lookup(reality->entities, outermost->holder))->entity;
    }
    return thing->entity->kind != WARREN__KIND__PLAYER &&
           strcmp(thing->room, connection->room) == 0 &&
           (outermost == thing->entity || strcmp(outermost->id, connection->bot->player) == 0);
}

static bool is_right_about(const connection_t *connection, const Warren__Thing *seen)
{
    const sighting_t *real =
        g_hash_table_lookup(truth_reality(connection->bot->sim)->entities, seen->id);
    /* Nobody is told when a reset adds to what lies inside a container. */
    return real != NULL && strcmp(real->room, connection->room) == 0 &&
           (!is_in_sight(connection, real) || real->entity->quantity == seen->quantity) &&
           g_strcmp0(real->entity->holder, seen->holder) == 0;
}

static void check_things(const connection_t *connection)
{
    const bot_t *bot = connection->bot;
    GHashTableIter all;
    g_hash_table_iter_init(&all, truth_reality(bot->sim)->entities);
    for (sighting_t *real; g_hash_table_iter_next(&all, NULL, (void **)&real);) {
        if (is_in_sight(connection, real) &&
            !g_hash_table_contains(connection->things, real->entity->id)) {
            sim_fail(bot->sim, "%s knows nothing of %s", bot->player, real->entity->id);
        }
    }
    g_hash_table_iter_init(&all, connection->things);
    for (Warren__Thing *seen; g_hash_table_iter_next(&all, NULL, (void **)&seen);) {
        if (!is_right_about(connection, seen)) {
            sim_fail(bot->sim, "%s is mistaken about %s", bot->player, seen->id);
        }
    }
}

static void check_doors(const connection_t *connection)
{
    sim_t *sim = connection->bot->sim;
    const Warren__RoomDef *room = furnished_room_def(sim, address_room_id(connection->room));
    for (guint i = 0; i < connection->exits->len; i++) {
        const Warren__ExitView *seen = connection->exits->pdata[i];
        const Warren__ExitDef *exit = direction_exit(room, seen->direction);
        if (exit->door != NULL && seen->door != living_door_status(sim, connection->room, exit)) {
            sim_fail(sim, "%s is mistaken about the door %s of %s", connection->bot->player,
                     seen->direction, room->id);
        }
    }
}

void picture_check(const connection_t *connection)
{
    const bot_t *bot = connection->bot;
    const sighting_t *player = g_hash_table_lookup(truth_reality(bot->sim)->entities, bot->player);
    if (strcmp(player->room, connection->room) != 0) {
        sim_fail(bot->sim, "%s sees %s, but is in %s", bot->player, connection->room, player->room);
    }
    settle_doubt(connection);
    check_things(connection);
    check_doors(connection);
}
