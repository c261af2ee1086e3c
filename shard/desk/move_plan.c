#include "shard/desk/move_plan.h"

#include "messages/address.h"

#include <string.h>

enum {
    /* Differences below this share of the mean are noise, and worth no move. */
    TOLERANCE_PERCENT = 5,
};

/* Actors that move together: the rooms of one zone that are on one shard, a player's room, a
 * bucket, a dormitory, or the world. */
typedef struct {
    const char *what;
    GPtrArray *addresses;
    bool is_bucket;   /* Or a dormitory. These are spread by number, and not by load. */
    bool shares_line; /* With its like that go the same way. */
    uint64_t load;
    uint32_t from;
    uint32_t to;
} bundle_t;

typedef struct {
    const move_survey_t *survey;
    arena_t *arena;
    GPtrArray *zones; /* Of bundle_t, as are the rest. */
    GPtrArray *buckets;
    GPtrArray *dormitories;
    GPtrArray *singles; /* The world actor, which only a drain moves. */
} board_t;

/* A room counts for a little even when idle, so that a quiet world spreads by size. */
static uint64_t weight_of(const bundle_t *bundle)
{
    return bundle->is_bucket ? 1 : bundle->load + bundle->addresses->len;
}

static void bundle_free(void *data)
{
    bundle_t *bundle = data;
    g_ptr_array_unref(bundle->addresses);
    g_free(bundle);
}

static bundle_t *add_bundle(GPtrArray *bundles, const char *what, uint32_t shard)
{
    bundle_t *bundle = g_new(bundle_t, 1);
    *bundle = (bundle_t){.what = what, .addresses = g_ptr_array_new(), .from = shard, .to = shard};
    g_ptr_array_add(bundles, bundle);
    return bundle;
}

static const char *describe_zone(const board_t *board, const char *room_id)
{
    const Warren__RoomDef *room = world_room(board->survey->world, room_id);
    return room != NULL ? arena_printf(board->arena, "zone %s", room->zone) : "removed rooms";
}

static bundle_t *add_bucket(GPtrArray *bundles, const char *what, uint32_t shard)
{
    bundle_t *bucket = add_bundle(bundles, what, shard);
    bucket->is_bucket = true;
    bucket->shares_line = true;
    return bucket;
}

static bundle_t *bundle_for(board_t *board, GHashTable *by_key, const Warren__Placement *placement)
{
    if (strcmp(placement->address, ADDRESS_WORLD) == 0) {
        return add_bundle(board->singles, "world", placement->shard);
    }
    const char *room_id = address_room_id(placement->address);
    if (room_id == NULL) {
        return add_bucket(board->buckets, "accounts", placement->shard);
    }
    if (dormitory_id_is_valid(room_id)) {
        return add_bucket(board->dormitories, "dormitories", placement->shard);
    }
    if (estate_id_parse(room_id, NULL)) {
        bundle_t *estate = add_bundle(board->zones, "players' rooms", placement->shard);
        estate->shares_line = true;
        return estate;
    }
    const char *what = describe_zone(board, room_id);
    char *key = arena_printf(board->arena, "%u %s", placement->shard, what);
    if (!g_hash_table_contains(by_key, key)) {
        g_hash_table_insert(by_key, key, add_bundle(board->zones, what, placement->shard));
    }
    return g_hash_table_lookup(by_key, key);
}

static board_t empty_board(const move_survey_t *survey)
{
    return (board_t){.survey = survey,
                     .arena = arena_new(),
                     .zones = g_ptr_array_new_with_free_func(bundle_free),
                     .buckets = g_ptr_array_new_with_free_func(bundle_free),
                     .dormitories = g_ptr_array_new_with_free_func(bundle_free),
                     .singles = g_ptr_array_new_with_free_func(bundle_free)};
}

static board_t lay_out(const move_survey_t *survey)
{
    board_t board = empty_board(survey);
    g_autoptr(GHashTable) loads = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < survey->loads->n_actors; i++) {
        g_hash_table_insert(loads, survey->loads->actors[i]->address, survey->loads->actors[i]);
    }
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    const Warren__Placements *all = directory_export(survey->directory, board.arena);
    for (size_t i = 0; i < all->n_placements; i++) {
        bundle_t *bundle = bundle_for(&board, by_key, all->placements[i]);
        const Warren__ActorLoad *load = g_hash_table_lookup(loads, all->placements[i]->address);
        g_ptr_array_add(bundle->addresses, all->placements[i]->address);
        bundle->load += load != NULL ? load->load : 0;
    }
    return board;
}

static Warren__MoveLine *line_for(move_plan_t *plan, const bundle_t *bundle)
{
    for (guint i = 0; bundle->shares_line && i < plan->lines->len; i++) {
        Warren__MoveLine *line = plan->lines->pdata[i];
        if (strcmp(line->what, bundle->what) == 0 && line->from == bundle->from &&
            line->to == bundle->to) {
            return line;
        }
    }
    Warren__MoveLine *line = arena_alloc_raw(plan->arena, sizeof(*line));
    warren__move_line__init(line);
    line->what = (char *)bundle->what;
    line->from = bundle->from;
    line->to = bundle->to;
    g_ptr_array_add(plan->lines, line);
    return line;
}

/* Returns how many it added. */
static uint32_t add_moves(move_plan_t *plan, const GPtrArray *bundles)
{
    guint before = plan->moves->len;
    for (guint i = 0; i < bundles->len; i++) {
        const bundle_t *bundle = bundles->pdata[i];
        if (bundle->to == bundle->from) {
            continue;
        }
        Warren__MoveLine *line = line_for(plan, bundle);
        line->count += bundle->addresses->len;
        line->load += bundle->load;
        for (guint j = 0; j < bundle->addresses->len; j++) {
            planned_move_t move = {.address = bundle->addresses->pdata[j], .to = bundle->to};
            g_array_append_val(plan->moves, move);
        }
    }
    return plan->moves->len - before;
}

/* Takes the board. */
static move_plan_t *write_up(board_t *board)
{
    move_plan_t *plan = g_new0(move_plan_t, 1);
    plan->arena = board->arena;
    plan->moves = g_array_new(false, false, sizeof(planned_move_t));
    plan->lines = g_ptr_array_new();
    plan->rooms = add_moves(plan, board->zones);
    plan->rooms += add_moves(plan, board->dormitories);
    plan->buckets = add_moves(plan, board->buckets);
    add_moves(plan, board->singles);
    g_ptr_array_unref(board->zones);
    g_ptr_array_unref(board->buckets);
    g_ptr_array_unref(board->dormitories);
    g_ptr_array_unref(board->singles);
    return plan;
}

move_plan_t *plan_room_move(const move_survey_t *survey, const char *room)
{
    board_t board = empty_board(survey);
    char *address = arena_printf(board.arena, ADDRESS_ROOM "%s", room);
    bundle_t *bundle = add_bundle(board.zones, arena_printf(board.arena, "room %s", room), 0);
    directory_shard_of(survey->directory, address, &bundle->from);
    g_ptr_array_add(bundle->addresses, address);
    bundle->to = survey->targets[0];
    for (size_t i = 0; i < survey->loads->n_actors; i++) {
        if (strcmp(survey->loads->actors[i]->address, address) == 0) {
            bundle->load = survey->loads->actors[i]->load;
        }
    }
    return write_up(&board);
}

move_plan_t *plan_zone_move(const move_survey_t *survey, const char *zone)
{
    board_t board = lay_out(survey);
    const char *what = arena_printf(board.arena, "zone %s", zone);
    for (guint i = 0; i < board.zones->len; i++) {
        bundle_t *bundle = board.zones->pdata[i];
        if (strcmp(bundle->what, what) == 0) {
            bundle->to = survey->targets[0];
        }
    }
    return write_up(&board);
}

move_plan_t *plan_roll_call(const move_survey_t *survey)
{
    board_t board = lay_out(survey);
    move_plan_t *plan = write_up(&board);
    const Warren__Placements *all = directory_export(survey->directory, plan->arena);
    for (size_t i = 0; i < all->n_placements; i++) {
        planned_move_t stay = {all->placements[i]->address, all->placements[i]->shard};
        if (all->placements[i]->generation > 0) {
            g_array_append_val(plan->moves, stay);
        }
    }
    return plan;
}

static void weigh(const GPtrArray *bundles, uint64_t weights[SHARDS_MAX])
{
    memset(weights, 0, SHARDS_MAX * sizeof(*weights));
    for (guint i = 0; i < bundles->len; i++) {
        const bundle_t *bundle = bundles->pdata[i];
        weights[bundle->to % SHARDS_MAX] += weight_of(bundle);
    }
}

static void send_to(bundle_t *bundle, uint32_t shard, uint64_t weights[SHARDS_MAX])
{
    weights[bundle->to % SHARDS_MAX] -= weight_of(bundle);
    weights[shard] += weight_of(bundle);
    bundle->to = shard;
}

static uint32_t lightest(const move_survey_t *survey, const uint64_t weights[SHARDS_MAX])
{
    uint32_t best = survey->targets[0];
    for (size_t i = 1; i < survey->target_count; i++) {
        best = weights[survey->targets[i]] < weights[best] ? survey->targets[i] : best;
    }
    return best;
}

static int compare_heaviest_first(const void *left, const void *right)
{
    uint64_t left_weight = weight_of(*(bundle_t *const *)left);
    uint64_t right_weight = weight_of(*(bundle_t *const *)right);
    return (left_weight < right_weight) - (left_weight > right_weight);
}

static void deal_out(const move_survey_t *survey, GPtrArray *bundles, uint32_t shard)
{
    uint64_t weights[SHARDS_MAX];
    weigh(bundles, weights);
    g_ptr_array_sort(bundles, compare_heaviest_first);
    for (guint i = 0; i < bundles->len; i++) {
        if (((bundle_t *)bundles->pdata[i])->from == shard) {
            send_to(bundles->pdata[i], lightest(survey, weights), weights);
        }
    }
}

move_plan_t *plan_drain(const move_survey_t *survey, uint32_t shard)
{
    board_t board = lay_out(survey);
    deal_out(survey, board.zones, shard);
    deal_out(survey, board.buckets, shard);
    deal_out(survey, board.dormitories, shard);
    deal_out(survey, board.singles, shard);
    return write_up(&board);
}

/* From the heaviest down, a bundle leaves a shard that is clearly above the mean for the lightest,
 * if that then still weighs clearly less than the other did. */
static void even_out(const move_survey_t *survey, GPtrArray *bundles, unsigned tolerance_percent)
{
    uint64_t weights[SHARDS_MAX];
    weigh(bundles, weights);
    uint64_t total = 0;
    for (size_t i = 0; i < survey->target_count; i++) {
        total += weights[survey->targets[i]];
    }
    uint64_t mean = total / MAX(survey->target_count, 1);
    uint64_t tolerance = mean * tolerance_percent / 100;

    g_ptr_array_sort(bundles, compare_heaviest_first);
    for (guint i = 0; i < bundles->len; i++) {
        bundle_t *bundle = bundles->pdata[i];
        uint32_t to = lightest(survey, weights);
        uint64_t own = weights[bundle->from % SHARDS_MAX];
        if (own > mean + tolerance && weights[to] + weight_of(bundle) + tolerance < own) {
            send_to(bundle, to, weights);
        }
    }
}

move_plan_t *plan_rebalance(const move_survey_t *survey)
{
    board_t board = lay_out(survey);
    even_out(survey, board.zones, TOLERANCE_PERCENT);
    even_out(survey, board.buckets, 0);
    even_out(survey, board.dormitories, TOLERANCE_PERCENT);
    return write_up(&board);
}

void move_plan_free(move_plan_t *plan)
{
    if (plan != NULL) {
        g_array_unref(plan->moves);
        g_ptr_array_unref(plan->lines);
        arena_free(plan->arena);
        g_free(plan);
    }
}
