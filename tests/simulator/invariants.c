#include "tests/simulator/invariants.h"

#include "messages/address.h"
#include "tests/simulator/bots.h"
#include "tests/simulator/cubby.h"
#include "tests/simulator/dormitories.h"
#include "tests/simulator/furnished.h"
#include "tests/simulator/listings.h"
#include "tests/simulator/living.h"
#include "tests/simulator/matches.h"
#include "tests/simulator/moderation.h"
#include "tests/simulator/scripted.h"

#include <inttypes.h>
#include <string.h>

enum {
    SERIES_SHIFT = 32
};

typedef struct {
    guint check; /* The number of the last one that found it. */
    bool is_item;
} last_seen_t;

struct invariants {
    GHashTable *high_marks; /* The highest value so far of each number that may only rise. */
    GHashTable *last_seen;  /* last_seen_t, by id. */
    guint checks;
};

typedef struct {
    invariants_t *memory;
    sim_t *sim;
    const reality_t *reality;
} check_t;

invariants_t *invariants_new(void)
{
    invariants_t *invariants = g_new0(invariants_t, 1);
    invariants->high_marks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    invariants->last_seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return invariants;
}

void invariants_free(invariants_t *invariants)
{
    g_hash_table_unref(invariants->high_marks);
    g_hash_table_unref(invariants->last_seen);
    g_free(invariants);
}

bool invariants_saw_item(const invariants_t *invariants, const char *id)
{
    const last_seen_t *seen = g_hash_table_lookup(invariants->last_seen, id);
    return seen != NULL && seen->is_item;
}

uint64_t sighting_last_request(const sighting_t *player)
{
    const Warren__Errand *errand = player->mail != NULL ? player->mail->errand : NULL;
    return errand != NULL && errand->has_request ? errand->request
                                                 : player->entity->state->player->last_request;
}

static void check_rises(const check_t *check, const char *subject, const char *what, uint64_t value)
{
    g_autofree char *key = g_strconcat(what, " of ", subject, NULL);
    uint64_t *mark = g_hash_table_lookup(check->memory->high_marks, key);
    if (mark == NULL) {
        g_hash_table_insert(check->memory->high_marks, g_steal_pointer(&key),
                            g_memdup2(&value, sizeof(value)));
    } else if (value < *mark) {
        sim_fail(check->sim, "a durable change was undone: %s fell from %" PRIu64 " to %" PRIu64,
                 key, *mark, value);
    } else {
        *mark = value;
    }
}

static void nothing_durable_is_undone(const check_t *check)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, check->reality->states);
    char *room = NULL;
    for (Warren__RoomState *state; g_hash_table_iter_next(&all, (void **)&room, (void **)&state);) {
        check_rises(check, room, "the ids issued", state->ids_issued);
        check_rises(check, room, "the resets", state->resets);
    }
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const char *id = check->sim->bots[i]->player;
        const sighting_t *player = g_hash_table_lookup(check->reality->entities, id);
        const char *coin = check->sim->bots[i]->coin;
        check_rises(check, coin, "the count destroyed", truth_destroyed(check->sim, coin));
        check_rises(check, id, "the existence", player != NULL);
        if (player != NULL) {
            const Warren__PlayerState *state = player->entity->state->player;
            check_rises(check, id, "the hops", state->hops);
            check_rises(check, id, "the login", state->login);
            check_rises(check, id, "the deaths", state->deaths);
            check_rises(check, id, "the kills", state->kills);
            size_t encounters = state->n_encounters_at_ms;
            check_rises(check, id, "the encounters", encounters);
            check_rises(check, id, "the last encounter",
                        encounters > 0 ? (uint64_t)state->encounters_at_ms[encounters - 1] : 0);
            check_rises(check, id, "the last request",
                        (state->series << SERIES_SHIFT) + sighting_last_request(player));
        }
    }
}

static void nothing_returns_from_its_end(const check_t *check)
{
    invariants_t *memory = check->memory;
    GHashTableIter all;
    g_hash_table_iter_init(&all, check->reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        const char *id = thing->entity->id;
        last_seen_t *seen = g_hash_table_lookup(memory->last_seen, id);
        if (seen == NULL) {
            last_seen_t first = {memory->checks, thing->entity->kind == WARREN__KIND__ITEM};
            g_hash_table_insert(memory->last_seen, g_strdup(id), g_memdup2(&first, sizeof(first)));
        } else if (++seen->check != memory->checks) {
            sim_fail(check->sim, "%s had ended, and is back", id);
        }
    }
}

static void check_books(const check_t *check, GHashTable *tallies, bool are_creatures)
{
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter all;
    g_hash_table_iter_init(&all, check->reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        char *template = thing->entity->template_;
        if (template == NULL || (thing->entity->state->creature != NULL) != are_creatures) {
            continue;
        }
        size_t units = GPOINTER_TO_SIZE(g_hash_table_lookup(present, template));
        g_hash_table_insert(present, template, GSIZE_TO_POINTER(units + thing->entity->quantity));
        if (units == 0 && !g_hash_table_contains(tallies, template)) {
            sim_fail(check->sim, "%s is here, but no %s was made", thing->entity->id, template);
        }
    }
    g_hash_table_iter_init(&all, tallies);
    for (Warren__Tally *tally; g_hash_table_iter_next(&all, NULL, (void **)&tally);) {
        size_t units = GPOINTER_TO_SIZE(g_hash_table_lookup(present, tally->template_));
        if (units != tally->created - tally->destroyed) {
            sim_fail(check->sim, "there are %zu of %s, and should be %" PRId64, units,
                     tally->template_, (int64_t)(tally->created - tally->destroyed));
        }
    }
}

static void items_money_and_creatures_add_up(const check_t *check)
{
    check_books(check, check->reality->item_tallies, false);
    check_books(check, check->reality->creature_tallies, true);
}

static void things_are_with_their_holders(const check_t *check)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, check->reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        const char *id = thing->entity->holder;
        const sighting_t *holder =
            id != NULL ? g_hash_table_lookup(check->reality->entities, id) : thing;
        if (holder == NULL || holder->mail != thing->mail ||
            strcmp(holder->room, thing->room) != 0) {
            sim_fail(check->sim, "%s is apart from its holder %s", thing->entity->id, id);
        }
    }
}

static void accounts_have_characters(const check_t *check)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const bot_t *bot = check->sim->bots[i];
        const Warren__Rows *bucket = g_hash_table_lookup(check->reality->rows, bot->bucket);
        bool has_account = false;
        for (size_t j = 0; bucket != NULL && j < bucket->n_accounts; j++) {
            has_account |= strcmp(bucket->accounts[j]->key, player_name_in(bot->player)) == 0;
        }
        if (has_account != g_hash_table_contains(check->reality->entities, bot->player)) {
            sim_fail(check->sim, "%s has %s", bot->player,
                     has_account ? "an account and no character" : "a character and no account");
        }
    }
}

static void no_request_is_applied_twice(const check_t *check)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const bot_t *bot = check->sim->bots[i];
        uint64_t destroyed = truth_destroyed(check->sim, bot->coin);
        if (destroyed > bot->junks_possible) {
            sim_fail(check->sim,
                     "%" PRIu64 " of %s are gone, but at most %" PRIu64 " junks can have applied",
                     destroyed, bot->coin, bot->junks_possible);
        }
    }
}

static void (*const invariants_table[])(const check_t *check) = {
    nothing_durable_is_undone,     nothing_returns_from_its_end, items_money_and_creatures_add_up,
    things_are_with_their_holders, accounts_have_characters,     no_request_is_applied_twice,
};

void invariants_check(invariants_t *invariants, sim_t *sim, const reality_t *reality)
{
    const check_t check = {invariants, sim, reality};
    invariants->checks++;
    for (size_t i = 0; i < G_N_ELEMENTS(invariants_table); i++) {
        invariants_table[i](&check);
    }
    moderation_check(sim, reality);
    dormitories_check(sim, reality);
    if (sim->is_furnished) {
        furnished_check(sim, reality);
        cubby_check(sim, reality);
        matches_check(sim, reality);
        listings_check(sim, reality);
        scripted_check(sim, reality);
        return;
    }
    living_check_spawn_groups(sim, reality);
    living_check_trades(sim, reality);
    living_check_encounters(sim, reality);
}
