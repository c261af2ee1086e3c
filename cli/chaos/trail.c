#include "cli/chaos/trail.h"

#include "actors/room/direction.h"

#include <inttypes.h>

#define HOPS_UNKNOWN (UINT64_MAX / 2)
#define DEATHS_UNKNOWN (UINT64_MAX / 2)

/* What has become of the move that awaits its reply. */
typedef enum {
    STAGE_NOT_MADE, /* Or there is no such move. */
    STAGE_MOVED,
    STAGE_LOOPED, /* By an exit into the same room, which stores nothing. */
    STAGE_TURNED_BACK,
} stage_t;

typedef struct {
    const Warren__RoomDef *room;
    stage_t stage;
    uint64_t hops_min;
    uint64_t hops_max;
    uint64_t deaths_min;
    uint64_t deaths_max;
    bool may_have_died; /* Untold, since the last sighting. */
    bool may_teleport;
} guess_t;

struct trail {
    const world_t *world;
    findings_t *findings;
    const char *player;
    const Warren__RoomDef *room;
    GArray *guesses;       /* One for each room and stage, at most. */
    const char *direction; /* Of the move that awaits its reply, or NULL. */
    const char *last_direction;
    const Warren__RoomDef *last_origin; /* These two are of the last acknowledged move. */
    const Warren__RoomDef *origin;
};

static const Warren__RoomDef *start_room(const trail_t *trail)
{
    return world_room(trail->world, world_content(trail->world)->world->start);
}

static const Warren__RoomDef *return_room(const trail_t *trail)
{
    const char *id = world_rules(trail->world)->players->return_to;
    return id != NULL ? world_room(trail->world, id) : start_room(trail);
}

static const Warren__RoomDef *room_beyond(const trail_t *trail, const Warren__RoomDef *room,
                                          const char *direction)
{
    const Warren__ExitDef *exit = direction != NULL ? direction_exit(room, direction) : NULL;
    return exit != NULL && exit->to != NULL ? world_room(trail->world, exit->to) : NULL;
}

/* Adds `guess` or widens its like. */
static void allow(GArray *guesses, guess_t guess)
{
    for (guint i = 0; i < guesses->len; i++) {
        guess_t *known = &g_array_index(guesses, guess_t, i);
        if (known->room == guess.room && known->stage == guess.stage) {
            known->hops_min = MIN(known->hops_min, guess.hops_min);
            known->hops_max = MAX(known->hops_max, guess.hops_max);
            known->deaths_min = MIN(known->deaths_min, guess.deaths_min);
            known->deaths_max = MAX(known->deaths_max, guess.deaths_max);
            known->may_have_died |= guess.may_have_died;
            known->may_teleport |= guess.may_teleport;
            return;
        }
    }
    g_array_append_val(guesses, guess);
}

static guess_t one_hop_on(guess_t from, const Warren__RoomDef *room, stage_t stage)
{
    from.room = room;
    from.stage = stage;
    from.hops_min++;
    from.hops_max++;
    from.may_teleport = false;
    return from;
}

/* One who dies where the dead return makes no hop. If that room is full, the same hop goes on to
 * the start. */
static void allow_return(trail_t *trail, guess_t dead)
{
    const Warren__RoomDef *room = return_room(trail);
    if (dead.room == room) {
        allow(trail->guesses, dead);
        return;
    }
    allow(trail->guesses, one_hop_on(dead, room, dead.stage));
    if (room->has_capacity) {
        allow(trail->guesses, one_hop_on(dead, start_room(trail), dead.stage));
    }
}

static void allow_dying(trail_t *trail)
{
    const Warren__WorldFile *content = world_content(trail->world);
    if (content->n_creatures == 0 && content->n_encounter_tables == 0) {
        return;
    }
    g_autoptr(GArray) before = g_array_copy(trail->guesses);
    for (guint i = 0; i < before->len; i++) {
        guess_t guess = g_array_index(before, guess_t, i);
        guess.deaths_min++;
        guess.deaths_max = DEATHS_UNKNOWN;
        guess.may_have_died = true;
        allow_return(trail, guess);
    }
}

static void allow_waking_at_the_start(trail_t *trail)
{
    const Warren__RoomDef *start = start_room(trail);
    for (guint i = 0; i < trail->guesses->len; i++) {
        guess_t guess = g_array_index(trail->guesses, guess_t, i);
        if (guess.room->has_capacity && guess.room != start) {
            guess_t displaced = one_hop_on(guess, start, guess.stage);
            /* One who is turned back twice goes on to the start within the same hop. */
            displaced.hops_min -= guess.stage == STAGE_TURNED_BACK;
            allow(trail->guesses, displaced);
        }
    }
}

static void allow_the_move(trail_t *trail)
{
    for (guint i = 0; i < trail->guesses->len; i++) {
        guess_t guess = g_array_index(trail->guesses, guess_t, i);
        const Warren__RoomDef *beyond = room_beyond(trail, guess.room, trail->direction);
        if (guess.stage != STAGE_NOT_MADE || beyond == NULL) {
            continue;
        }
        if (beyond == guess.room) {
            guess.stage = STAGE_LOOPED;
            allow(trail->guesses, guess);
            continue;
        }
        allow(trail->guesses, one_hop_on(guess, beyond, STAGE_MOVED));
        if (beyond->has_capacity) {
            allow(trail->guesses, one_hop_on(guess, guess.room, STAGE_TURNED_BACK));
        }
    }
}

/* The other room that a pad leads to, or NULL. */
static const Warren__RoomDef *room_by_pad(const trail_t *trail, const Warren__RoomDef *room,
                                          size_t index)
{
    const char *pair = room->objects[index]->pair;
    const Warren__RoomDef *far = pair != NULL ? world_placement(trail->world, pair)->home : NULL;
    return far != room ? far : NULL;
}

static bool has_tile_that_leads_out(const trail_t *trail, const Warren__RoomDef *room)
{
    for (size_t i = 0; i < room->n_objects; i++) {
        if (room_by_pad(trail, room, i) != NULL &&
            world_item(trail->world, room->objects[i]->template_)->behavior ==
                WARREN__OBJECT__BEHAVIOR__TELEPORT_TILE) {
            return true;
        }
    }
    return false;
}

/* To step off a pad can be to step on a tile, and so on for a number of hops that is not known. */
static void allow_landing(trail_t *trail, guess_t from, const Warren__RoomDef *room)
{
    guess_t landed = one_hop_on(from, room, from.stage);
    if (has_tile_that_leads_out(trail, room)) {
        landed.may_teleport = true;
        landed.hops_max = HOPS_UNKNOWN;
    }
    allow(trail->guesses, landed);
}

static void allow_teleporting(trail_t *trail)
{
    for (guint i = 0; i < trail->guesses->len; i++) {
        guess_t guess = g_array_index(trail->guesses, guess_t, i);
        for (size_t j = 0; guess.may_teleport && j < guess.room->n_objects; j++) {
            const Warren__RoomDef *far = room_by_pad(trail, guess.room, j);
            if (far != NULL) {
                allow_landing(trail, guess, far);
            }
            if (far != NULL && far->has_capacity) {
                allow_landing(trail, guess, guess.room);
            }
        }
    }
}

static void start_afresh(trail_t *trail)
{
    g_array_set_size(trail->guesses, 0);
    guess_t guess = {.room = trail->room,
                     .hops_max = HOPS_UNKNOWN,
                     .deaths_max = DEATHS_UNKNOWN,
                     .may_teleport = true};
    allow(trail->guesses, guess);
    if (trail->direction != NULL) {
        guess.stage = STAGE_MOVED;
        allow(trail->guesses, guess);
    }
}

trail_t *trail_new(const world_t *world, findings_t *findings, const char *player, const char *room,
                   uint64_t hops)
{
    trail_t *trail = g_new(trail_t, 1);
    *trail = (trail_t){.world = world,
                       .findings = findings,
                       .player = player,
                       .room = world_room(world, room),
                       .guesses = g_array_new(FALSE, FALSE, sizeof(guess_t))};
    if (trail->room == NULL) {
        findings_add(findings, FINDING_OTHER, "%s is in %s, which is no room", player, room);
        trail->room = start_room(trail);
    }
    allow(trail->guesses, (guess_t){.room = trail->room, .hops_min = hops, .hops_max = hops});
    return trail;
}

void trail_free(trail_t *trail)
{
    g_array_unref(trail->guesses);
    g_free(trail);
}

void trail_begin_move(trail_t *trail, const char *direction)
{
    trail->direction = g_intern_string(direction);
    trail->origin = trail->room;
}

void trail_begin_walk(trail_t *trail, bool is_to_a_pad)
{
    for (guint i = 0; i < trail->guesses->len; i++) {
        guess_t *guess = &g_array_index(trail->guesses, guess_t, i);
        guess->may_teleport |= is_to_a_pad || has_tile_that_leads_out(trail, guess->room);
    }
}

static bool fits_reply(stage_t stage, Warren__Code code)
{
    if (code == WARREN__CODE__OK) {
        return stage == STAGE_MOVED || stage == STAGE_LOOPED;
    }
    return stage == STAGE_NOT_MADE || (stage == STAGE_TURNED_BACK && code == WARREN__CODE__FULL);
}

/* A snapshot comes before the reply to any move that was made, so nothing new is allowed here. */
bool trail_end_move(trail_t *trail, Warren__Code code)
{
    const char *direction = g_steal_pointer(&trail->direction);
    bool is_ok = code == WARREN__CODE__OK;
    bool has_moved = is_ok;
    g_autoptr(GArray) before = trail->guesses;
    trail->guesses = g_array_new(FALSE, FALSE, sizeof(guess_t));
    for (guint i = 0; i < before->len; i++) {
        guess_t guess = g_array_index(before, guess_t, i);
        if (fits_reply(guess.stage, code)) {
            has_moved = has_moved && guess.stage == STAGE_MOVED;
            guess.stage = STAGE_NOT_MADE;
            allow(trail->guesses, guess);
        }
    }
    if (trail->guesses->len == 0) {
        findings_add(trail->findings, is_ok ? FINDING_LOST : FINDING_DUPLICATED,
                     "%s's move %s from %s was %s, but it is in %s", trail->player, direction,
                     trail->origin->id, is_ok ? "acknowledged" : "refused", trail->room->id);
        start_afresh(trail);
    }
    if (has_moved) {
        trail->last_direction = direction;
        trail->last_origin = trail->origin;
    }
    return has_moved;
}

static void check_hops(const trail_t *trail, uint64_t hops)
{
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    for (guint i = 0; i < trail->guesses->len; i++) {
        least = MIN(least, g_array_index(trail->guesses, guess_t, i).hops_min);
        most = MAX(most, g_array_index(trail->guesses, guess_t, i).hops_max);
    }
    if (hops < least || hops > most) {
        findings_add(trail->findings, hops < least ? FINDING_LOST : FINDING_DUPLICATED,
                     "%s has made %" PRIu64 " hops, where its replies explain %" PRIu64,
                     trail->player, hops, CLAMP(hops, least, most));
    }
}

void trail_die(trail_t *trail)
{
    g_autoptr(GArray) before = trail->guesses;
    trail->guesses = g_array_new(FALSE, FALSE, sizeof(guess_t));
    for (guint i = 0; i < before->len; i++) {
        guess_t guess = g_array_index(before, guess_t, i);
        guess.deaths_min++;
        guess.deaths_max++;
        allow_return(trail, guess);
    }
}

void trail_count_deaths(trail_t *trail, uint64_t deaths)
{
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    for (guint i = 0; i < trail->guesses->len; i++) {
        guess_t *guess = &g_array_index(trail->guesses, guess_t, i);
        least = MIN(least, guess->deaths_min);
        most = MAX(most, guess->deaths_max);
        guess->deaths_min = guess->deaths_max = deaths;
    }
    if (deaths < least || deaths > most) {
        findings_add(trail->findings, deaths < least ? FINDING_LOST : FINDING_DUPLICATED,
                     "%s has died %" PRIu64 " times, where what it was shown explains %" PRIu64,
                     trail->player, deaths, CLAMP(deaths, least, most));
        start_afresh(trail);
    }
}

static void allow_the_unasked(trail_t *trail)
{
    allow_teleporting(trail);
    allow_waking_at_the_start(trail);
    allow_dying(trail);
    allow_waking_at_the_start(trail);
}

/* Keeps the guesses that end in `seen`. True if any of them has an untold death. */
static bool narrow(trail_t *trail, const Warren__RoomDef *seen)
{
    bool may_have_died = false;
    for (guint i = trail->guesses->len; i > 0; i--) {
        guess_t *guess = &g_array_index(trail->guesses, guess_t, i - 1);
        if (guess->room == seen) {
            may_have_died |= guess->may_have_died;
            guess->may_have_died = false;
        } else {
            g_array_remove_index_fast(trail->guesses, i - 1);
        }
    }
    return may_have_died;
}

bool trail_see(trail_t *trail, const char *room, const uint64_t *hops)
{
    const Warren__RoomDef *seen = world_room(trail->world, room);
    allow_the_unasked(trail);
    allow_the_move(trail);
    allow_the_unasked(trail);
    bool may_have_died = narrow(trail, seen);
    if (trail->guesses->len > 0) {
        trail->room = seen;
        if (hops != NULL) {
            check_hops(trail, *hops);
        }
        return may_have_died;
    }
    bool is_repeat = seen != NULL && seen != trail->last_origin &&
                     seen == room_beyond(trail, trail->room, trail->last_direction);
    findings_add(trail->findings, is_repeat ? FINDING_DUPLICATED : FINDING_LOST,
                 "%s was told that it is in %s, but is now in %s", trail->player, trail->room->id,
                 room);
    trail->room = seen != NULL ? seen : trail->room;
    start_afresh(trail);
    return false;
}

const Warren__RoomDef *trail_room(const trail_t *trail)
{
    return trail->room;
}
