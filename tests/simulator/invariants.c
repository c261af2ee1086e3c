#include "tests/simulator/invariants.h"

#include "messages/address.h"
#include "tests/simulator/bots.h"

#include <inttypes.h>
#include <string.h>

enum {
    SERIES_SHIFT = 32
};

struct invariants {
    GHashTable *high_marks; /* The highest value so far of each number that may only rise. */
};

typedef struct {
    invariants_t *memory;
    sim_t *sim;
    const reality_t *reality;
} check_t;

invariants_t *invariants_new(void)
{
    invariants_t *invariants = g_new(invariants_t, 1);
    invariants->high_marks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return invariants;
}

void invariants_free(invariants_t *invariants)
{
    g_hash_table_unref(invariants->high_marks);
    g_free(invariants);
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
    g_hash_table_iter_init(&all, check->reality->tallies);
    for (Warren__Tally *tally; g_hash_table_iter_next(&all, NULL, (void **)&tally);) {
        check_rises(check, tally->template_, "the count made", tally->created);
        check_rises(check, tally->template_, "the count destroyed", tally->destroyed);
    }
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const char *id = check->sim->bots[i]->player;
        const sighting_t *player = g_hash_table_lookup(check->reality->entities, id);
        check_rises(check, id, "the existence", player != NULL);
        if (player != NULL) {
            const Warren__PlayerState *state = player->entity->state->player;
            check_rises(check, id, "the hops", state->hops);
            check_rises(check, id, "the login", state->login);
            check_rises(check, id, "the last request",
                        (state->series << SERIES_SHIFT) + sighting_last_request(player));
        }
    }
}

static void items_add_up(const check_t *check)
{
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter all;
    g_hash_table_iter_init(&all, check->reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        char *template = thing->entity->template_;
        if (template != NULL) {
            size_t units = GPOINTER_TO_SIZE(g_hash_table_lookup(present, template));
            g_hash_table_insert(present, template,
                                GSIZE_TO_POINTER(units + thing->entity->quantity));
        }
    }
    const Warren__WorldFile *content = world_content(check->sim->world);
    for (size_t i = 0; i < content->n_items; i++) {
        const char *template = content->items[i]->id;
        const Warren__Tally *tally = g_hash_table_lookup(check->reality->tallies, template);
        uint64_t expected = tally != NULL ? tally->created - tally->destroyed : 0;
        size_t units = GPOINTER_TO_SIZE(g_hash_table_lookup(present, template));
        if (units != expected) {
            sim_fail(check->sim, "there are %zu of %s, and should be %" PRIu64, units, template,
                     expected);
        }
    }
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
    nothing_durable_is_undone,     items_add_up,
    things_are_with_their_holders, accounts_have_characters,
    no_request_is_applied_twice,
};

void invariants_check(invariants_t *invariants, sim_t *sim, const reality_t *reality)
{
    const check_t check = {invariants, sim, reality};
    for (size_t i = 0; i < G_N_ELEMENTS(invariants_table); i++) {
        invariants_table[i](&check);
    }
}
