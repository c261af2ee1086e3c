/* What bots type in furnished rooms. They name things by id. */
#include "messages/address.h"
#include "tests/simulator/picture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    COORDINATE_MAX = 5 /* Past the edge of some floors. */
};

#define PIECES "chair", "table", "vase", "box", "pad", "mat"
#define HERE(connection, ...) PICTURE_ANY(connection, NULL, __VA_ARGS__)
#define CARRIED(connection, ...) PICTURE_ANY(connection, (connection)->bot->player, __VA_ARGS__)

static int roll(const connection_t *connection, int most)
{
    return sim_roll(connection->bot->sim, 0, most);
}

static const Warren__Spot *own_spot(const connection_t *connection)
{
    const Warren__Thing *self = g_hash_table_lookup(connection->things, connection->bot->player);
    return self != NULL ? self->at : NULL;
}

/* NULL if `thing` is. */
static char *line_of(const char *verb, const Warren__Thing *thing)
{
    return thing != NULL ? g_strjoin(" ", verb, thing->id, NULL) : NULL;
}

/* NULL if `thing` is, or is out of reach. */
static char *line_if_near(const connection_t *connection, const char *verb,
                          const Warren__Thing *thing)
{
    const Warren__Spot *own = own_spot(connection);
    bool is_far = thing != NULL && thing->at != NULL && own != NULL &&
                  abs(own->x - thing->at->x) + abs(own->y - thing->at->y) > 1;
    return is_far ? NULL : line_of(verb, thing);
}

/* Frees `start`, and is NULL if that is. Without a floor, it adds nothing. */
static char *with_tile(const connection_t *connection, char *start)
{
    if (start == NULL || own_spot(connection) == NULL) {
        return start;
    }
    g_autofree char *words = start;
    int x = roll(connection, COORDINATE_MAX);
    return g_strdup_printf("%s %d %d", words, x, roll(connection, COORDINATE_MAX - 1));
}

static char *compose_walk(connection_t *connection)
{
    return own_spot(connection) != NULL ? with_tile(connection, g_strdup("walk")) : NULL;
}

static char *compose_approach(connection_t *connection)
{
    const Warren__Thing *goal =
        HERE(connection, "roller", "tile", "mat", "chest", "turnstile", "square");
    return goal != NULL && goal->at != NULL
               ? g_strdup_printf("walk %d %d", goal->at->x, goal->at->y)
               : NULL;
}

static char *compose_sit(connection_t *connection)
{
    return line_of("sit on", HERE(connection, "chair"));
}

static char *compose_teleport(connection_t *connection)
{
    return line_of("use", HERE(connection, "booth", "tile", "pad", "mat"));
}

static char *compose_pair(connection_t *connection)
{
    const Warren__Thing *pad = CARRIED(connection, "pad");
    const Warren__Thing *mat = CARRIED(connection, "mat");
    return pad != NULL && mat != NULL ? g_strdup_printf("pair %s with %s", pad->id, mat->id) : NULL;
}

static char *compose_place(connection_t *connection)
{
    return with_tile(connection, line_of("place", CARRIED(connection, PIECES, "relic")));
}

static char *compose_move(connection_t *connection)
{
    return own_spot(connection) != NULL
               ? with_tile(connection, line_of("move", HERE(connection, PIECES)))
               : NULL;
}

static char *compose_rotate(connection_t *connection)
{
    return own_spot(connection) != NULL ? line_of("rotate", HERE(connection, PIECES)) : NULL;
}

static char *compose_pickup(connection_t *connection)
{
    return line_of("pickup", HERE(connection, PIECES, "relic"));
}

static char *compose_chest(connection_t *connection)
{
    return line_if_near(connection, "use", HERE(connection, "chest"));
}

static char *compose_use(connection_t *connection)
{
    return line_if_near(connection, "use", HERE(connection, "idol", "lever0", "lever1", "lever2"));
}

static char *compose_turnstile(connection_t *connection)
{
    return line_if_near(connection, "use", HERE(connection, "turnstile"));
}

/* Only once it has been seen open, so that the disks show each opening. */
static char *compose_close_gate(connection_t *connection)
{
    const Warren__Thing *gate = HERE(connection, "gate");
    bool is_open = gate != NULL && gate->object->status == WARREN__OBJECT__STATUS__OPENED;
    return is_open ? line_if_near(connection, "close", gate) : NULL;
}

static char *compose_open_box(connection_t *connection)
{
    return line_of("open",
                   roll(connection, 1) ? CARRIED(connection, "box") : HERE(connection, "box"));
}

static char *compose_rent(connection_t *connection)
{
    const Warren__Thing *locker = HERE(connection, "locker");
    bool is_own = locker != NULL &&
                  g_str_has_suffix(locker->object->tag, player_name_in(connection->bot->player));
    return is_own ? line_of("rent", locker) : NULL;
}

static char *compose_rent_cubby(connection_t *connection)
{
    return line_of("rent", HERE(connection, "cubby"));
}

static char *compose_stow(connection_t *connection)
{
    const Warren__Thing *cubby = HERE(connection, "cubby");
    const Warren__Thing *sock = CARRIED(connection, "sock");
    bool is_renter = cubby != NULL &&
                     strstr(cubby->object->state, player_name_in(connection->bot->player)) != NULL;
    return is_renter && sock != NULL ? g_strdup_printf("put %s in %s", sock->id, cubby->id) : NULL;
}

/* Whoever's it is. */
static char *compose_take_sock(connection_t *connection)
{
    const Warren__Thing *cubby = HERE(connection, "cubby");
    return cubby != NULL ? g_strconcat("get sock from ", cubby->id, NULL) : NULL;
}

static char *compose_join_team(connection_t *connection)
{
    return line_of("use", HERE(connection, "red", "blue"));
}

static char *compose_start_match(connection_t *connection)
{
    const Warren__Thing *self = g_hash_table_lookup(connection->things, connection->bot->player);
    return self != NULL && self->has_team ? g_strdup("timer start") : NULL;
}

/* The name of another player in the room, or, more often, NULL. */
static const char *any_neighbour(const connection_t *connection)
{
    const char *other = connection->bot->sim->bots[roll(connection, SIM_BOTS - 1)]->player;
    bool is_here =
        other != connection->bot->player && g_hash_table_contains(connection->things, other);
    return is_here ? player_name_in(other) : NULL;
}

static char *compose_love(connection_t *connection)
{
    return line_of("use", HERE(connection, "padlock"));
}

static char *compose_court(connection_t *connection)
{
    affairs_t *affairs = &connection->affairs;
    if (affairs->is_invited) {
        affairs->is_invited = false;
        return compose_love(connection);
    }
    const char *other = any_neighbour(connection);
    if (!affairs->must_invite || other == NULL) {
        return NULL;
    }
    affairs->must_invite = false;
    return g_strconcat("invite ", other, NULL);
}

static char *compose_ask_to_trade(connection_t *connection)
{
    const char *other = any_neighbour(connection);
    return other != NULL && !connection->affairs.trade.is_open ? g_strconcat("trade ", other, NULL)
                                                               : NULL;
}

static char *compose_bargain(connection_t *connection)
{
    bargain_t *trade = &connection->affairs.trade;
    if (trade->asker != NULL) {
        return g_strconcat("trade ", player_name_in(g_steal_pointer(&trade->asker)), NULL);
    }
    bool may_offer = trade->is_open && !trade->has_offered && connection->pending.length == 0;
    return may_offer ? g_strdup("offer stamp") : NULL;
}

static char *compose_accept(connection_t *connection)
{
    const bargain_t *trade = &connection->affairs.trade;
    bool is_fair = trade->is_open && trade->has_offered && trade->has_offer;
    return is_fair && !trade->has_accepted && connection->pending.length == 0
               ? g_strdup_printf("accept %" PRId64, trade->round)
               : NULL;
}

static char *compose_call_off(G_GNUC_UNUSED connection_t *connection)
{
    return g_strdup("trade cancel");
}

static char *compose_build(G_GNUC_UNUSED connection_t *connection)
{
    return g_strdup("build den");
}

static char *compose_visit(connection_t *connection)
{
    return roll(connection, 1) ? g_strdup("home")
                               : g_strdup_printf("visit p%d", roll(connection, SIM_BOTS - 1));
}

static char *compose_reclaim(G_GNUC_UNUSED connection_t *connection)
{
    return g_strdup("reclaim");
}

static const sim_verb_t rows[] = {
    {.weight = 10, .compose = compose_build, .count = COUNT_BUILDINGS},
    {.weight = 25, .compose = compose_visit, .count = COUNT_VISITS},
    {.weight = 40, .compose = compose_reclaim, .count = COUNT_RECLAIMS},
    {.weight = 40, .compose = compose_walk, .count = COUNT_WALKS},
    {.weight = 50, .compose = compose_approach, .count = COUNT_WALKS},
    {.weight = 10, .compose = compose_sit},
    {.weight = 50, .compose = compose_teleport, .is_durable = true},
    {.weight = 30, .compose = compose_pair, .is_durable = true, .count = COUNT_PAIRINGS},
    {.weight = 50,
     .compose = compose_place,
     .is_durable = true,
     .count = COUNT_PLACINGS,
     .crashes = COUNT_CRASHES_IN_PLACINGS},
    {.weight = 20, .compose = compose_move, .is_durable = true, .count = COUNT_REARRANGINGS},
    {.weight = 15, .compose = compose_rotate, .is_durable = true, .count = COUNT_REARRANGINGS},
    {.weight = 40, .compose = compose_pickup, .is_durable = true, .count = COUNT_PICKUPS},
    {.weight = 30, .compose = compose_chest, .is_durable = true, .count = COUNT_CHESTS},
    {.weight = 30, .compose = compose_use, .is_durable = true},
    {.weight = 30, .compose = compose_turnstile},
    {.weight = 60, .compose = compose_close_gate, .is_durable = true},
    {.weight = 25, .compose = compose_open_box, .prepares = COUNT_CRASHES_IN_BOXES},
    {.weight = 130,
     .compose = compose_rent,
     .is_durable = true,
     .count = COUNT_RENTALS,
     .crashes = COUNT_CRASHES_IN_RENTALS},
    {.weight = 60, .compose = compose_rent_cubby, .is_durable = true},
    {.weight = 800, .compose = compose_stow, .is_durable = true},
    {.weight = 8, .compose = compose_take_sock, .is_durable = true},
    {.weight = 50, .compose = compose_join_team},
    {.weight = 400, .compose = compose_start_match},
    {.weight = 20, .compose = compose_love, .is_durable = true},
    {.weight = 1500, .compose = compose_court, .is_durable = true},
    {.weight = 400, .compose = compose_ask_to_trade, .prepares = COUNT_CRASHES_IN_TRADES},
    {.weight = 1500, .compose = compose_bargain},
    {.weight = 1500, .compose = compose_accept, .crashes = COUNT_CRASHES_IN_TRADES},
    {.weight = 3, .compose = compose_call_off},
    {.weight = 20, .line = "mint", .is_durable = true, .count = COUNT_MINTINGS},
    {.weight = 8, .line = "fumble", .failures = COUNT_FAILED_HOOKS},
    {.weight = 5, .line = "spin", .failures = COUNT_RUNAWAYS},
    {.weight = 8, .line = "wind"},
    {.weight = 6, .line = "leap", .is_durable = true, .count = COUNT_LEAPS},
    {.weight = 15, .line = "post"},
    {.weight = 6, .line = "conjure", .is_durable = true},
};

const sim_verbs_t furnished_verbs = {rows, G_N_ELEMENTS(rows)};
