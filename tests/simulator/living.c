#include "tests/simulator/living.h"

#include "messages/address.h"
#include "messages/record.h"
#include "tests/simulator/bots.h"
#include "tests/simulator/worlds.h"

#include <inttypes.h>
#include <string.h>

static const Warren__SpawnState *find_group(const sim_t *sim, const spawn_site_t *site)
{
    const char *home = arena_printf(sim->arena, ADDRESS_ROOM "%s", site->home->id);
    const Warren__RoomState *state = g_hash_table_lookup(truth_reality(sim)->states, home);
    for (size_t i = 0; state != NULL && i < state->n_spawns; i++) {
        if (strcmp(state->spawns[i]->id, site->def->id) == 0) {
            return state->spawns[i];
        }
    }
    return NULL;
}

static void account_for(sim_t *sim, GHashTable *accounted, const char *spawn, char *creature)
{
    const Warren__SpawnState *group = find_group(sim, world_spawn(sim->world, spawn));
    if (group == NULL ||
        record_find_text(group->alive, group->n_alive, creature) == group->n_alive) {
        sim_fail(sim, "%s has freed the place of %s too soon", spawn, creature);
    }
    if (!g_hash_table_add(accounted, creature)) {
        sim_fail(sim, "the place of %s in %s is being freed once too often", creature, spawn);
    }
}

static void check_places(sim_t *sim, GHashTable *accounted, const Warren__SpawnState *group)
{
    if (group->n_alive > world_spawn(sim->world, group->id)->def->max_alive) {
        sim_fail(sim, "%s is over its cap, with %zu", group->id, group->n_alive);
    }
    for (size_t i = 0; i < group->n_alive; i++) {
        if (!g_hash_table_remove(accounted, group->alive[i])) {
            sim_fail(sim, "%s will never free the place of %s", group->id, group->alive[i]);
        }
    }
}

void living_check_spawn_groups(sim_t *sim, const reality_t *reality)
{
    g_autoptr(GHashTable) accounted = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter all;
    g_hash_table_iter_init(&all, reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        const Warren__CreatureState *creature = thing->entity->state->creature;
        if (creature != NULL && creature->spawn != NULL) {
            account_for(sim, accounted, creature->spawn, thing->entity->id);
        }
    }
    for (guint i = 0; i < reality->vacancies->len; i++) {
        const Warren__Vacancy *vacancy = reality->vacancies->pdata[i];
        account_for(sim, accounted, vacancy->spawn, vacancy->creature);
    }
    g_hash_table_iter_init(&all, reality->states);
    for (Warren__RoomState *state; g_hash_table_iter_next(&all, NULL, (void **)&state);) {
        for (size_t i = 0; i < state->n_spawns; i++) {
            check_places(sim, accounted, state->spawns[i]);
        }
    }
}

static void add_savings(const sim_t *sim, uint64_t *savings, const Warren__Entity *item)
{
    bool is_token = g_strcmp0(item->template_, "token") == 0;
    if (!is_token && g_strcmp0(item->template_, "scrip") != 0) {
        return;
    }
    for (size_t i = 0; i < SIM_BOTS; i++) {
        if (g_strcmp0(item->holder, sim->bots[i]->player) == 0) {
            savings[i] += is_token ? SIM_TOKEN_PRICE : item->quantity;
        }
    }
}

/* Only a death's toll changes what a player's scrip and tokens are worth together. */
void living_check_trades(sim_t *sim, const reality_t *reality)
{
    uint64_t savings[SIM_BOTS] = {0};
    GHashTableIter all;
    g_hash_table_iter_init(&all, reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        add_savings(sim, savings, thing->entity);
    }
    for (size_t i = 0; i < SIM_BOTS; i++) {
        bot_t *bot = sim->bots[i];
        const sighting_t *player = g_hash_table_lookup(reality->entities, bot->player);
        uint64_t deaths = player != NULL ? player->entity->state->player->deaths : 0;
        bool may_differ = bot->savings == 0 || (deaths > bot->deaths && savings[i] < bot->savings);
        if (savings[i] != bot->savings && !may_differ) {
            sim_fail(sim, "the scrip and tokens of %s were worth %" PRIu64 ", and are now %" PRIu64,
                     bot->player, bot->savings, savings[i]);
        }
        sim->result->counts[COUNT_PLAYER_DEATHS] += deaths > bot->deaths;
        bot->savings = savings[i];
        bot->deaths = deaths;
    }
}

/* The cap's window outlasts a run, so a player's list has every encounter. */
void living_check_encounters(sim_t *sim, const reality_t *reality)
{
    const Warren__EncounterRules *rules = world_content(sim->world)->rules->encounters;
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const char *id = sim->bots[i]->player;
        const sighting_t *player = g_hash_table_lookup(reality->entities, id);
        const Warren__PlayerState *state = player != NULL ? player->entity->state->player : NULL;
        size_t count = state != NULL ? state->n_encounters_at_ms : 0;
        if (count > rules->cap) {
            sim_fail(sim, "%s has had %zu encounters, which is over the cap", id, count);
        }
        for (size_t j = 1; j < count; j++) {
            int64_t gap_ms = state->encounters_at_ms[j] - state->encounters_at_ms[j - 1];
            if (gap_ms < rules->player_cooldown_millis) {
                sim_fail(sim, "%s has had two encounters %" PRId64 " ms apart", id, gap_ms);
            }
        }
    }
}

const char *living_find_unrest(sim_t *sim)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, truth_reality(sim)->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        const Warren__EntityState *state = thing->entity->state;
        if (state->player != NULL && state->player->has_lingers_until_ms) {
            return arena_printf(sim->arena, "%s still lingers", thing->entity->id);
        }
        if (state->creature != NULL && state->creature->chase != NULL &&
            sim->weather.skew_ms_max <= SIM_TIMERS_END_UP_TO_SKEW_MS) {
            return arena_printf(sim->arena, "%s is still on a chase, in %s", thing->entity->id,
                                thing->room);
        }
    }
    return NULL;
}

Warren__DoorStatus living_door_status(const sim_t *sim, const char *room,
                                      const Warren__ExitDef *exit)
{
    const Warren__RoomState *state = g_hash_table_lookup(truth_reality(sim)->states, room);
    for (size_t i = 0; state != NULL && i < state->n_doors; i++) {
        if (state->doors[i]->direction == exit->direction) {
            return state->doors[i]->status;
        }
    }
    return exit->door->starts;
}

static Warren__DoorStatus status_in(const sim_t *sim, const char *id, const Warren__ExitDef *exit)
{
    return living_door_status(sim, arena_printf(sim->arena, ADDRESS_ROOM "%s", id), exit);
}

static void check_door(sim_t *sim, const Warren__RoomDef *room, const Warren__ExitDef *exit)
{
    const Warren__RoomDef *other = world_room(sim->world, exit->to);
    for (size_t i = 0; i < other->n_exits; i++) {
        const Warren__ExitDef *back = other->exits[i];
        if (strcmp(back->to, room->id) == 0 &&
            status_in(sim, room->id, exit) != status_in(sim, other->id, back)) {
            sim_fail(sim, "%s and %s disagree about their door", room->id, other->id);
        }
    }
}

void living_check_doors_agree(sim_t *sim)
{
    const Warren__WorldFile *content = world_content(sim->world);
    for (size_t i = 0; i < content->n_rooms; i++) {
        const Warren__RoomDef *room = content->rooms[i];
        for (size_t j = 0; j < room->n_exits; j++) {
            if (room->exits[j]->door != NULL) {
                check_door(sim, room, room->exits[j]);
            }
        }
    }
}
