#include "tests/simulator/dormitories.h"

#include "messages/address.h"
#include "tests/simulator/bots.h"

enum {
    USED_EVERY_SEEDS = 3,
    KEEPS_NONE_EVERY_SEEDS = 9,
};

/* What the disks have shown of one player. */
typedef struct {
    const char *home; /* The last room that it was in or mailed to, dormitories aside. Interned. */
    bool is_away;     /* It has a berth. */
    bool has_spot;    /* These three are the berth's. */
    int32_t x;
    int32_t y;
    uint64_t login; /* These three are as they last were while it was away. */
    uint64_t attached_at;
    uint64_t hops;
} sleeper_t;

struct dormitories {
    sleeper_t sleepers[SIM_BOTS];
};

bool dormitories_are_used(uint32_t seed)
{
    return seed % USED_EVERY_SEEDS == 0;
}

const char *dormitories_rules(uint32_t seed)
{
    if (!dormitories_are_used(seed)) {
        return "";
    }
    return seed % KEEPS_NONE_EVERY_SEEDS == 0 ? ", sleepers_kept: 0, sleepers_grace: 1s"
                                              : ", sleepers_kept: 8, sleepers_grace: 1s";
}

struct dormitories *dormitories_new(void)
{
    return g_new0(struct dormitories, 1);
}

static void check_lodger(sim_t *sim, const sighting_t *player, const sleeper_t *sleeper)
{
    const char *id = player->entity->id;
    const Warren__Berth *berth = player->entity->state->player->berth;
    g_autofree char *own = dormitory_id_of(id);
    if (!g_str_equal(address_room_id(player->room), own)) {
        sim_fail(sim, "%s is in %s, which is not its dormitory", id, player->room);
    } else if (berth == NULL || g_strcmp0(berth->room, sleeper->home) != 0) {
        sim_fail(sim, "%s is in a dormitory, with no berth in %s", id, sleeper->home);
    } else if (player->mail != NULL && player->mail->presence != NULL) {
        sim_fail(sim, "%s is sent to a dormitory while awake", id);
    }
}

static void check_leaver(sim_t *sim, const sighting_t *player, const sleeper_t *sleeper,
                         bool is_new)
{
    const char *id = player->entity->id;
    if (player->mail == NULL) {
        sim_fail(sim, "%s is in %s, and still has a berth", id, player->room);
    } else if (player->mail->errand != NULL) {
        sim->result->counts[COUNT_DORMITORY_TELEPORTS] += is_new;
    } else if (g_str_equal(address_room_id(player->room), sleeper->home)) {
        sim->result->counts[COUNT_DORMITORY_LOGINS] += is_new;
    } else {
        sim_fail(sim, "%s lay down in %s, and is sent to %s", id, sleeper->home, player->room);
    }
}

/* Once a login has reached the player, it may have moved. */
static void check_return(sim_t *sim, const sighting_t *player, const sleeper_t *sleeper)
{
    const Warren__PlayerState *state = player->entity->state->player;
    const Warren__Spot *spot = player->entity->state->spot;
    bool is_as_it_came = state->login == sleeper->login &&
                         state->attached_at == sleeper->attached_at && state->hops == sleeper->hops;
    if (is_as_it_came && sleeper->has_spot &&
        g_str_equal(address_room_id(player->room), sleeper->home) &&
        (spot == NULL || spot->x != sleeper->x || spot->y != sleeper->y)) {
        sim_fail(sim, "%s is back in %s, but not at %d,%d", player->entity->id, sleeper->home,
                 sleeper->x, sleeper->y);
    }
}

static void note_absence(sleeper_t *sleeper, const Warren__PlayerState *state)
{
    const Warren__Spot *spot = state->berth->spot;
    sleeper->is_away = true;
    sleeper->has_spot = spot != NULL;
    sleeper->x = spot != NULL ? spot->x : 0;
    sleeper->y = spot != NULL ? spot->y : 0;
    sleeper->login = state->login;
    sleeper->attached_at = state->attached_at;
    sleeper->hops = state->hops;
}

static void check_player(sim_t *sim, const sighting_t *player, sleeper_t *sleeper)
{
    const Warren__PlayerState *state = player->entity->state->player;
    const char *room = address_room_id(player->room);
    if (dormitory_id_is_valid(room)) {
        check_lodger(sim, player, sleeper);
        sim->result->counts[COUNT_DORMITORY_TRIPS] += !sleeper->is_away;
    } else if (state->berth != NULL) {
        check_leaver(sim, player, sleeper, state->hops != sleeper->hops);
    } else {
        if (sleeper->is_away) {
            check_return(sim, player, sleeper);
        }
        *sleeper = (sleeper_t){.home = g_intern_string(room)};
    }
    if (state->berth != NULL) {
        note_absence(sleeper, state);
    }
}

void dormitories_check(sim_t *sim, const reality_t *reality)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const sighting_t *player = g_hash_table_lookup(reality->entities, sim->bots[i]->player);
        if (player != NULL) {
            check_player(sim, player, &sim->dormitories->sleepers[i]);
        }
    }
}

const char *dormitories_find_lodger(const sim_t *sim)
{
    for (size_t i = 0; i < SIM_BOTS; i++) {
        if (sim->dormitories->sleepers[i].is_away) {
            return player_name_in(sim->bots[i]->player);
        }
    }
    return NULL;
}
