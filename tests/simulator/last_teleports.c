#include "tests/simulator/last_teleports.h"

#include "actors/teleports/pad.h"
#include "actors/teleports/snag.h"
#include "messages/address.h"
#include "tests/simulator/bots.h"
#include "tests/simulator/operator.h"
#include "tests/simulator/truth.h"

enum {
    STEP_MS = 100,
    PATIENCE_MS = 20000,
};

static const sim_verb_t use_pad = {.is_durable = true};

static const sighting_t *find(const sim_t *sim, const char *id)
{
    return g_hash_table_lookup(truth_reality(sim)->entities, id);
}

/* NULL unless it is a pad that has been set down, and has a name. */
static const Warren__PadState *standing_pad(const sighting_t *thing)
{
    const Warren__ObjectState *object = thing->entity->state->object;
    bool is_one =
        object != NULL && object->is_placed && object->pad != NULL && object->pad->name != NULL;
    return is_one ? object->pad : NULL;
}

static bool leads_to(const sim_t *sim, const Warren__PadState *near, const Warren__PadState *far)
{
    if (near->partner != NULL) {
        return pad_name_equals(far->name, near->partner) &&
               pad_name_equals(far->partner, near->name) &&
               g_strcmp0(near->name->tag, far->name->tag) < 0;
    }
    const placement_site_t *site = world_placement(sim->world, near->name->tag);
    return site != NULL && g_strcmp0(site->def->pair, far->name->tag) == 0;
}

/* True for one pad of each pair. */
static bool is_first_of_pair(const sim_t *sim, const Warren__PadState *near)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, truth_reality(sim)->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        if (standing_pad(thing) != NULL && leads_to(sim, near, standing_pad(thing))) {
            return true;
        }
    }
    return false;
}

static bool is_idle(const bot_t *bot)
{
    const sighting_t *player = find(bot->sim, bot->player);
    return bot->connection->pending.length == 0 && player->mail == NULL &&
           player->entity->state->player->transit == NULL &&
           g_str_equal(bot->connection->room, player->room);
}

/* Until the bot has nothing under way, and is in `room` unless that is NULL. */
static void await(const bot_t *bot, const char *room)
{
    sim_t *sim = bot->sim;
    int64_t give_up_at_ms = sim->now_ms + PATIENCE_MS;
    do {
        sim_run_for(sim, STEP_MS);
        if (sim->now_ms > give_up_at_ms) {
            sim_fail(sim, "the last teleport of %s never ends", bot->player);
        }
    } while (!sim_has_failed(sim) &&
             !(is_idle(bot) && (room == NULL || g_str_equal(bot->connection->room, room))));
}

/* One who is there already, as the room may be full. */
static bot_t *bring_a_bot(sim_t *sim, const char *room)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        if (g_str_equal(sim->bots[i]->connection->room, room)) {
            return sim->bots[i];
        }
    }
    operator_teleport(sim, sim->bots[0]->player, address_room_id(room));
    await(sim->bots[0], room);
    return sim->bots[0];
}

/* Bots leave furniture and themselves in the way. */
static bool is_excused(const affairs_t *affairs)
{
    return g_strcmp0(affairs->refusal, snag_words(SNAG_NO_PATH)) == 0 ||
           g_strcmp0(affairs->teleport, "no_path") == 0 ||
           g_strcmp0(affairs->teleport, "full") == 0;
}

static void go_through(sim_t *sim, const char *pad)
{
    bot_t *bot = bring_a_bot(sim, g_intern_string(find(sim, pad)->room));
    affairs_t *affairs = &bot->connection->affairs;
    affairs->teleport = NULL;
    affairs->has_come_out = false;
    bot_type(bot, (sim_command_t){&use_pad, g_strconcat("use ", pad, NULL)});
    await(bot, NULL);
    sim_run_for(sim, STEP_MS); /* For the last events to reach it. */
    if (affairs->has_come_out) {
        SIM_COUNT(sim, LAST_TELEPORTS);
    } else if (!is_excused(affairs)) {
        sim_fail(sim, "the last teleport, of %s through %s, fails: %s", bot->player, pad,
                 affairs->teleport != NULL ? affairs->teleport : affairs->refusal);
    }
}

void last_teleports_run(sim_t *sim)
{
    g_autoptr(GPtrArray) pads = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter all;
    g_hash_table_iter_init(&all, truth_reality(sim)->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        if (standing_pad(thing) != NULL && is_first_of_pair(sim, standing_pad(thing))) {
            g_ptr_array_add(pads, g_strdup(thing->entity->id));
        }
    }
    for (guint i = 0; i < pads->len && !sim_has_failed(sim); i++) {
        go_through(sim, pads->pdata[i]);
    }
}

void last_teleports_gather(sim_t *sim, const char *room)
{
    for (size_t i = 0; i < SIM_BOTS && !sim_has_failed(sim); i++) {
        operator_teleport(sim, sim->bots[i]->player, address_room_id(room));
        await(sim->bots[i], room);
    }
}
