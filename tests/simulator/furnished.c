#include "tests/simulator/furnished.h"

#include "actors/objects/object.h"
#include "messages/address.h"
#include "tests/simulator/bots.h"
#include "tests/simulator/worlds.h"

#include <inttypes.h>
#include <string.h>

enum {
    DAY_MS = 24 * 60 * 60 * 1000
};

typedef struct {
    const char *stamp; /* Interned. */
    unsigned stamps;
    uint64_t gold;
    uint64_t days_rented;
} holdings_t;

/* What one reading of the disks shows. */
typedef struct {
    holdings_t holdings[SIM_BOTS];
    uint64_t boxes;
    uint64_t vases;
    uint64_t dust;
    uint64_t dusty_uses;
    unsigned pulls[FURNISHED_LEVERS];
    bool is_open[FURNISHED_LEVERS];
} census_t;

struct furnished {
    census_t before;
    unsigned openings[FURNISHED_LEVERS];
};

struct furnished *furnished_new(void)
{
    return g_new0(struct furnished, 1);
}

const Warren__RoomDef *furnished_room_def(const sim_t *sim, const char *id)
{
    const Warren__RoomDef *def = world_room(sim->world, id);
    return def != NULL ? def : world_room_template(sim->world, "den");
}

/* Of a name that ends with one digit, such as "@p3" or "lever1". */
static size_t number_in(const char *name)
{
    return (size_t)g_ascii_digit_value(name[strlen(name) - 1]);
}

static void count_object(census_t *census, const char *template, const Warren__ObjectState *object)
{
    if (g_str_equal(template, "idol") || g_str_equal(template, "chest")) {
        census->dusty_uses += object->uses;
    } else if (g_str_has_prefix(template, "lever")) {
        census->pulls[number_in(template)] = object->uses;
    } else if (g_str_equal(template, "gate")) {
        census->is_open[number_in(object->tag)] = object->status == WARREN__OBJECT__STATUS__OPENED;
    } else if (g_str_equal(template, "locker") && object->rental != NULL) {
        int64_t days = (object->rental->ends_at_ms - SIM_EPOCH_MS + DAY_MS / 2) / DAY_MS;
        census->holdings[number_in(object->rental->renter)].days_rented += (uint64_t)days;
    }
}

static void count_item(census_t *census, const Warren__Entity *item)
{
    const char *template = item->template_;
    census->boxes += g_str_equal(template, "box");
    census->vases += g_str_equal(template, "vase");
    census->dust += g_str_equal(template, "dust") ? item->quantity : 0;
    if (item->state->object != NULL) {
        count_object(census, template, item->state->object);
    }
    if (item->holder != NULL && g_str_equal(template, "gold")) {
        census->holdings[number_in(item->holder)].gold += item->quantity;
    } else if (item->holder != NULL && g_str_equal(template, "stamp")) {
        census->holdings[number_in(item->holder)].stamps++;
        census->holdings[number_in(item->holder)].stamp = g_intern_string(item->id);
    }
}

static bool is_on_floor(const floor_t *floor, area_t area)
{
    for (int32_t i = 0; i < area_size(area); i++) {
        tile_t tile = area_tile(area, i);
        if (floor_height(floor, tile.x, tile.y) == FLOOR_NO_TILE) {
            return false;
        }
    }
    return true;
}

static void check_place(sim_t *sim, const sighting_t *thing)
{
    const Warren__Entity *item = thing->entity;
    const Warren__Spot *spot = item->state->spot;
    bool is_placed = item->state->object != NULL && item->state->object->is_placed;
    if (item->holder != NULL || thing->mail != NULL) {
        if (is_placed || spot != NULL) {
            sim_fail(sim, "%s is both carried and set down", item->id);
        }
        return;
    }
    const char *room = address_room_id(thing->room);
    if (strchr(room, ESTATE_MARK) != NULL && !estate_id_is_built(room)) {
        return; /* It waits to be reclaimed. */
    }
    const floor_t *floor = world_floor(sim->world, furnished_room_def(sim, room));
    const Warren__ItemDef *def = world_item(sim->world, item->template_);
    bool needs_spot = floor != NULL && !def->on_wall;
    if (def->furniture && (!is_placed || needs_spot != (spot != NULL))) {
        sim_fail(sim, "%s is neither carried nor set down in %s", item->id, thing->room);
    } else if (is_placed && spot != NULL && !is_on_floor(floor, object_footprint_at(def, spot))) {
        sim_fail(sim, "%s is off the floor of %s, at %d,%d", item->id, thing->room, spot->x,
                 spot->y);
    }
}

/* Returns whether the player has been given what all start with. */
static bool check_holdings(sim_t *sim, const char *player, const holdings_t *before,
                           const holdings_t *now)
{
    if (before->stamps == 0 && now->stamps == 0) {
        return false;
    }
    if (now->stamps != 1) {
        sim_fail(sim, "half of a trade has left %s with %u stamps", player, now->stamps);
    }
    if (now->gold + now->days_rented * FURNISHED_RENT != FURNISHED_MONEY) {
        sim_fail(sim, "%s has rented for %" PRIu64 " days, and has %" PRIu64 " gold", player,
                 now->days_rented, now->gold);
    }
    return true;
}

static void check_players(sim_t *sim, const census_t *before, const census_t *now)
{
    uint64_t players = 0;
    uint64_t traders = 0;
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const holdings_t *old = &before->holdings[i];
        players += check_holdings(sim, sim->bots[i]->player, old, &now->holdings[i]);
        traders += old->stamp != NULL && old->stamp != now->holdings[i].stamp;
    }
    if (now->boxes + now->vases != players * FURNISHED_BOXES) {
        sim_fail(sim, "of %" PRIu64 " boxes, there are %" PRIu64 " and %" PRIu64 " prizes",
                 players * FURNISHED_BOXES, now->boxes, now->vases);
    }
    sim->result->counts[COUNT_TRADES] += traders / 2;
    sim->result->counts[COUNT_BOXES] += now->vases - before->vases;
}

static void check_lever(sim_t *sim, const reality_t *reality, const census_t *now, size_t lever)
{
    struct furnished *memory = sim->furnished;
    if (now->is_open[lever] && !memory->before.is_open[lever]) {
        memory->openings[lever]++;
        SIM_COUNT(sim, FAR_LEVERS);
    }
    unsigned posted = 0;
    for (guint i = 0; i < reality->effects->len; i++) {
        const Warren__EffectDef *effect = reality->effects->pdata[i];
        posted += effect->effect_case == WARREN__EFFECT_DEF__EFFECT_SET_STATUS &&
                  number_in(effect->set_status->target) == lever;
    }
    if (memory->openings[lever] + posted != now->pulls[lever]) {
        sim_fail(sim, "lever%zu has had %u pulls, but %u are in the mail and %u have acted", lever,
                 now->pulls[lever], posted, memory->openings[lever]);
    }
}

void furnished_check(sim_t *sim, const reality_t *reality)
{
    census_t now = {0};
    GHashTableIter all;
    g_hash_table_iter_init(&all, reality->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        if (thing->entity->kind == WARREN__KIND__ITEM) {
            count_item(&now, thing->entity);
            check_place(sim, thing);
        }
    }
    check_players(sim, &sim->furnished->before, &now);
    if (now.dust != now.dusty_uses) {
        sim_fail(sim, "%" PRIu64 " uses have given %" PRIu64 " dust", now.dusty_uses, now.dust);
    }
    for (size_t i = 0; i < FURNISHED_LEVERS; i++) {
        check_lever(sim, reality, &now, i);
    }
    sim->furnished->before = now;
}

bool furnished_can_settle(const sim_t *sim)
{
    return sim->weather.skew_ms_max <= SIM_TIMERS_END_UP_TO_SKEW_MS;
}

static int64_t slowest_shard_clock_ms(const sim_t *sim)
{
    int64_t slowest_ms = INT64_MAX;
    for (size_t shard = 0; shard < SIM_SHARDS; shard++) {
        slowest_ms = MIN(slowest_ms, sim_process_now_ms(sim->processes[shard]));
    }
    return slowest_ms;
}

/* A room may unload while one of its pads is held for a player who never comes. The hold then stays
 * in the store, lapsed and in nobody's way, and its task ends it at the next load. */
static bool has_lapsed(const sim_t *sim, const Warren__ObjectState *pad)
{
    return pad->pad->held_for != NULL && pad->n_tasks > 0 &&
           pad->pad->held_until_ms <= slowest_shard_clock_ms(sim);
}

static const char *unrest_of(const sim_t *sim, const Warren__EntityState *state)
{
    if (state->player != NULL && state->player->transit != NULL) {
        return "is still in a teleport";
    }
    if (state->walk != NULL && state->walk->is_steered) {
        return "is still being steered";
    }
    const Warren__PadState *pad = state->object != NULL ? state->object->pad : NULL;
    if (pad != NULL && (pad->held_for != NULL || state->object->mode != 0) &&
        !has_lapsed(sim, state->object)) {
        return "is a pad that is not free";
    }
    return NULL;
}

const char *furnished_find_unrest(sim_t *sim)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, truth_reality(sim)->entities);
    for (sighting_t *thing; g_hash_table_iter_next(&all, NULL, (void **)&thing);) {
        const char *unrest = unrest_of(sim, thing->entity->state);
        if (unrest != NULL && furnished_can_settle(sim)) {
            return arena_printf(sim->arena, "%s, in %s, %s", thing->entity->id, thing->room,
                                unrest);
        }
    }
    return NULL;
}
