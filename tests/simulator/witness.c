#include "tests/simulator/witness.h"

#include "messages/address.h"
#include "messages/record.h"
#include "tests/simulator/invariants.h"

#include <inttypes.h>
#include <string.h>

enum {
    PURSE_COINS = 100000
};

/* A line of speech. Each is different, so it stands for one event. */
typedef struct {
    uint64_t crashes; /* Before it was first spoken. */
    bool may_repeat;  /* Speech is not stored, so after a crash it can be spoken again. */
    char *next;       /* The line that those who heard this one heard next. */
} speech_t;

struct witness {
    GHashTable *speeches;
};

static void speech_free(void *data)
{
    speech_t *speech = data;
    g_free(speech->next);
    g_free(speech);
}

witness_t *witness_new(void)
{
    witness_t *witness = g_new(witness_t, 1);
    witness->speeches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, speech_free);
    return witness;
}

void witness_free(witness_t *witness)
{
    g_hash_table_unref(witness->speeches);
    g_free(witness);
}

static void overhear_speech(sim_t *sim, const char *text)
{
    uint64_t crashes = sim->result->counts[COUNT_SHARD_CRASHES];
    speech_t *speech = g_hash_table_lookup(sim->witness->speeches, text);
    if (speech == NULL) {
        speech = g_new0(speech_t, 1);
        speech->crashes = crashes;
        g_hash_table_insert(sim->witness->speeches, g_strdup(text), speech);
    }
    speech->may_repeat |= crashes != speech->crashes;
}

void witness_overhear(sim_t *sim, const sim_process_t *sender, const Warren__Envelope *envelope)
{
    if (envelope->body_case != WARREN__ENVELOPE__BODY_DELIVERY) {
        return;
    }
    /* What it held back for a commit leaves with the departure, so its file still stands for it. */
    void *owner = NULL;
    if (g_hash_table_lookup_extended(truth_reality(sim)->owners, envelope->from, NULL, &owner) &&
        GPOINTER_TO_UINT(owner) != sender->index) {
        sim_fail(sim, "shard %u speaks for %s, which shard %u owns", sender->index, envelope->from,
                 GPOINTER_TO_UINT(owner));
    }
    for (size_t i = 0; i < envelope->delivery->n_events; i++) {
        const Warren__Event *event = envelope->delivery->events[i];
        if (event->body_case == WARREN__EVENT__BODY_SAID) {
            overhear_speech(sim, event->said->text);
        }
    }
}

static const sighting_t *character_of(const connection_t *connection)
{
    const bot_t *bot = connection->bot;
    const sighting_t *player = g_hash_table_lookup(truth_reality(bot->sim)->entities, bot->player);
    if (player == NULL) {
        sim_fail(bot->sim, "%s is playing, but is on no disk", bot->player);
    }
    return player;
}

void witness_welcome(connection_t *connection)
{
    const sighting_t *player = character_of(connection);
    if (player != NULL && !connection->is_resume) {
        connection->series = player->entity->state->player->series;
    }
}

static void check_is_on_disk(const connection_t *connection, const pending_t *request)
{
    const bot_t *bot = connection->bot;
    const sighting_t *player = character_of(connection);
    if (player != NULL && player->entity->state->player->series == connection->series &&
        sighting_last_request(player) < request->id) {
        sim_fail(bot->sim, "%s was told that `%s` is done, before it was committed", bot->player,
                 request->line);
    }
    SIM_COUNT(bot->sim, ACKNOWLEDGED);
}

void witness_reply(connection_t *connection, const pending_t *request, const Warren__Reply *reply)
{
    bot_t *bot = connection->bot;
    bool is_done = reply->code == WARREN__CODE__OK;
    if (request->must_not_apply) {
        if (is_done && request->verb->is_durable) {
            sim_fail(bot->sim, "%s's older login has done `%s`", bot->player, request->line);
        }
        return;
    }
    if (is_done && request->verb->is_durable) {
        check_is_on_disk(connection, request);
    }
    if (reply->code == WARREN__CODE__BUSY) {
        SIM_COUNT(bot->sim, BUSY_REFUSALS);
    }
    if (!request->verb->junks_a_coin) {
        return;
    }
    bot->junks_certain += is_done;
    bot->junks_possible -= !is_done && reply->code != WARREN__CODE__ALREADY_HANDLED;
    uint64_t destroyed = truth_destroyed(bot->sim, bot->coin);
    if (destroyed < bot->junks_certain || destroyed > bot->junks_possible) {
        sim_fail(bot->sim,
                 "by its replies %s has junked %" PRIu64 " to %" PRIu64 " coins, not %" PRIu64,
                 bot->player, bot->junks_certain, bot->junks_possible, destroyed);
    }
}

/* A purse only shrinks, so one that is shown smaller than the disk has it gives a change away. */
static void check_purse(const bot_t *viewer, const Warren__Thing *thing)
{
    if (thing->template_ != NULL && g_str_has_prefix(thing->template_, "coin") &&
        thing->quantity < PURSE_COINS - truth_destroyed(viewer->sim, thing->template_)) {
        sim_fail(viewer->sim, "%s was shown %u of %s, before that was committed", viewer->player,
                 thing->quantity, thing->template_);
    }
}

static void remember(connection_t *connection, Warren__Thing *const *things, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        check_purse(connection->bot, things[i]);
        const char *holder = things[i]->holder;
        bool is_in_sight = holder == NULL || strcmp(holder, connection->bot->player) == 0 ||
                           g_hash_table_contains(connection->things, holder);
        g_hash_table_remove(connection->things, things[i]->id);
        if (things[i]->kind == WARREN__KIND__ITEM && is_in_sight) {
            Warren__Thing *copy = record_copy(&things[i]->base);
            g_hash_table_insert(connection->things, copy->id, copy);
        }
    }
}

static void check_capacity(const connection_t *connection, const Warren__RoomView *view)
{
    uint32_t players = 0;
    for (size_t i = 0; i < view->n_things; i++) {
        players += view->things[i]->kind == WARREN__KIND__PLAYER;
    }
    const Warren__RoomDef *def = world_room(connection->bot->sim->world, view->id);
    if (def->has_capacity && players > def->capacity) {
        sim_fail(connection->bot->sim, "%u players are in %s", players, view->id);
    }
}

static void on_snapshot(connection_t *connection, const Warren__Snapshot *snapshot)
{
    const Warren__RoomView *view = snapshot->room;
    check_capacity(connection, view);
    g_free(connection->room);
    connection->room = address_of_room(view->id);
    g_ptr_array_set_size(connection->exits, 0);
    for (size_t i = 0; i < view->n_exits; i++) {
        g_ptr_array_add(connection->exits, g_strdup(view->exits[i]->direction));
    }
    g_hash_table_remove_all(connection->things);
    remember(connection, view->things, view->n_things);
    remember(connection, snapshot->inventory->things, snapshot->inventory->n_things);

    /* What comes together with a snapshot may have had gaps, which the snapshot makes good. */
    g_ptr_array_set_size(connection->new_pairs, 0);
    g_clear_pointer(&connection->last_said, g_free);
}

static void check_pairs(connection_t *connection)
{
    sim_t *sim = connection->bot->sim;
    for (guint i = 0; i < connection->new_pairs->len; i += 2) {
        const char *first = connection->new_pairs->pdata[i];
        const char *second = connection->new_pairs->pdata[i + 1];
        speech_t *speech = g_hash_table_lookup(sim->witness->speeches, first);
        if (speech->next == NULL) {
            speech->next = g_strdup(second);
        } else if (!speech->may_repeat && strcmp(speech->next, second) != 0) {
            sim_fail(sim, "after \"%s\", %s heard \"%s\", but another heard \"%s\"", first,
                     connection->bot->player, second, speech->next);
        }
    }
    g_ptr_array_set_size(connection->new_pairs, 0);
}

static void on_speech(connection_t *connection, const char *text)
{
    bot_t *bot = connection->bot;
    const speech_t *speech = g_hash_table_lookup(bot->sim->witness->speeches, text);
    if (!g_hash_table_add(bot->heard, g_strdup(text)) && !speech->may_repeat) {
        sim_fail(bot->sim, "%s heard \"%s\" twice", bot->player, text);
    }
    if (connection->last_said != NULL) {
        g_ptr_array_add(connection->new_pairs, connection->last_said);
        g_ptr_array_add(connection->new_pairs, g_strdup(text));
    }
    connection->last_said = g_strdup(text);
}

void witness_event(connection_t *connection, const Warren__Event *event)
{
    int64_t now_ms = connection->bot->sim->now_ms;
    if (connection->pairs_at_ms != now_ms) {
        connection->pairs_at_ms = now_ms;
        check_pairs(connection);
    }
    if (event->body_case == WARREN__EVENT__BODY_SNAPSHOT) {
        on_snapshot(connection, event->snapshot);
    } else if (event->body_case == WARREN__EVENT__BODY_SAID) {
        on_speech(connection, event->said->text);
    } else if (event->body_case == WARREN__EVENT__BODY_ITEM) {
        remember(connection, event->item->updated, event->item->n_updated);
        for (size_t i = 0; i < event->item->n_removed; i++) {
            g_hash_table_remove(connection->things, event->item->removed[i]);
        }
    }
}

/* Whether the bot must know of it: it carries it, or it lies on the floor of its room. */
static bool is_in_sight(const connection_t *connection, const sighting_t *thing)
{
    const reality_t *reality = truth_reality(connection->bot->sim);
    const Warren__Entity *outermost = thing->entity;
    while (outermost->holder != NULL) {
        outermost =
            ((sighting_t *)g_hash_table_lookup(reality->entities, outermost->holder))->entity;
    }
    return thing->entity->kind == WARREN__KIND__ITEM &&
           strcmp(thing->room, connection->room) == 0 &&
           (outermost == thing->entity || strcmp(outermost->id, connection->bot->player) == 0);
}

static void check_picture(connection_t *connection)
{
    const bot_t *bot = connection->bot;
    const reality_t *reality = truth_reality(bot->sim);
    const sighting_t *player = character_of(connection);
    if (player != NULL && strcmp(player->room, connection->room) != 0) {
        sim_fail(bot->sim, "%s sees %s, but is in %s", bot->player, connection->room, player->room);
    }
    GHashTableIter all;
    g_hash_table_iter_init(&all, reality->entities);
    for (sighting_t *real; g_hash_table_iter_next(&all, NULL, (void **)&real);) {
        if (is_in_sight(connection, real) &&
            !g_hash_table_contains(connection->things, real->entity->id)) {
            sim_fail(bot->sim, "%s knows nothing of %s", bot->player, real->entity->id);
        }
    }
    g_hash_table_iter_init(&all, connection->things);
    for (Warren__Thing *seen; g_hash_table_iter_next(&all, NULL, (void **)&seen);) {
        const sighting_t *real = g_hash_table_lookup(reality->entities, seen->id);
        /* Nobody is told when a reset adds to what lies inside a container. */
        if (real == NULL || strcmp(real->room, connection->room) != 0 ||
            (is_in_sight(connection, real) && real->entity->quantity != seen->quantity) ||
            g_strcmp0(real->entity->holder, seen->holder) != 0) {
            sim_fail(bot->sim, "%s is mistaken about %s", bot->player, seen->id);
        }
    }
}

void witness_check_at_rest(sim_t *sim)
{
    for (size_t i = 0; i < SIM_BOTS && sim->result->failure[0] == '\0'; i++) {
        check_pairs(sim->bots[i]->connection);
        check_picture(sim->bots[i]->connection);
    }
}
