#include "actors/games/freeze.h"
#include "actors/games/games.h"
#include "actors/games/match.h"
#include "actors/games/teams.h"
#include "actors/grid/layout.h"
#include "actors/room/story.h"

#include <stdlib.h>

/* Where a blast goes: its centre, and so many tiles on each heading. */
typedef struct {
    tile_t centre;
    int32_t lengths[HEADINGS];
} rays_t;

uint32_t freeze_snowballs_in_hand(const room_t *room, const entity_t *player)
{
    const Warren__Match *match = match_state(room);
    uint32_t count = team_contestant(player)->snowballs;
    for (size_t i = 0; i < match->n_snowballs && count > 0; i++) {
        count -= g_str_equal(match->snowballs[i]->thrower, player->record->id);
    }
    return count;
}

/* The intact block on a tile, or else the Freeze tile; or NULL. */
static entity_t *target_at(const room_t *room, tile_t tile)
{
    entity_t *target = NULL;
    entity_list_t things = layout_things_at(room, tile);
    for (size_t i = 0; i < things.count && object_is_placed(things.entities[i]); i++) {
        if (freeze_is_intact_block(things.entities[i])) {
            return things.entities[i];
        }
        if (object_is_a(things.entities[i], WARREN__OBJECT__BEHAVIOR__FREEZE_TILE)) {
            target = things.entities[i];
        }
    }
    return target;
}

static const char *bars_throwing(const room_t *room, const entity_t *player)
{
    if (!match_is_running(room, &freeze_game)) {
        return "No match of Freeze is running.";
    }
    if (freeze_survivor(player) == NULL) {
        return team_contestant(player) != NULL ? "You are out of the match."
                                               : "You are not in this match.";
    }
    if (freeze_survivor(player)->has_thaws_at_play_ms) {
        return "You are frozen.";
    }
    return freeze_snowballs_in_hand(room, player) == 0 ? "You have no snowball until one bursts."
                                                       : NULL;
}

static const char *bars_target(const room_t *room, const entity_t *player, tile_t tile)
{
    const entity_t *target = target_at(room, tile);
    if (target == NULL) {
        return "There is no Freeze tile or block there.";
    }
    if (!area_is_reached(area_of_tile(tile), tile_of(entity_spot(player)), REACH_AROUND)) {
        return "That is too far. Throw at your own tile, or at one next to it.";
    }
    return object_state(target)->mode == FREEZE_TARGETED ? "A snowball lies there already." : NULL;
}

static void throw_at(deed_t *deed, tile_t tile)
{
    room_t *room = deed->room;
    const char *reason = bars_throwing(room, deed->player);
    reason = reason != NULL ? reason : bars_target(room, deed->player, tile);
    if (!deed_check(deed, reason)) {
        return;
    }
    entity_t *target = target_at(room, tile);
    Warren__Snowball snowball = WARREN__SNOWBALL__INIT;
    snowball.thrower = deed->player->record->id;
    snowball.object = target->record->id;
    snowball.x = tile.x;
    snowball.y = tile.y;
    snowball.blast = freeze_survivor(deed->player)->blast;
    snowball.bursts_at_play_ms =
        match_time_after(room, room_rules(room)->games->freeze->fuse_millis, deed->step);
    Warren__Match *match = match_edit(room);
    RECORD_APPEND(match, snowballs, &snowball);
    match_set_piece(room, target, FREEZE_TARGETED, deed->step);
    story_t story = {.kind = "thrown",
                     .pattern = "$A {throw|throws} a snowball at $W.",
                     .actor = deed->player,
                     .thing = target,
                     .words = arena_printf(deed->step->scratch, "%d,%d", tile.x, tile.y)};
    story_tell(room, &story, deed->step);
}

void verb_throw(deed_t *deed)
{
    if (deed->action.has_x && deed->action.has_y) {
        throw_at(deed, (tile_t){deed->action.x, deed->action.y});
    } else {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: throw X Y");
    }
}

/* At the tile of the target that is nearest to the player. */
void freeze_throw(deed_t *deed, entity_t *target)
{
    if (deed->room->ground == NULL || entity_spot(target) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Freeze is played on a floor.");
        return;
    }
    area_t area = object_footprint(target);
    tile_t tile = tile_of(entity_spot(deed->player));
    tile.x = CLAMP(tile.x, area.corner.x, area.corner.x + area.width - 1);
    tile.y = CLAMP(tile.y, area.corner.y, area.corner.y + area.depth - 1);
    throw_at(deed, tile);
}

static rays_t trace_rays(const room_t *room, const Warren__Snowball *snowball)
{
    const Warren__Blast *blast = snowball->blast;
    rays_t rays = {.centre = {snowball->x, snowball->y}};
    for (uint32_t heading = 0; heading < HEADINGS; heading++) {
        bool is_diagonal = heading % 2 == 1;
        bool is_taken = blast->is_massive || is_diagonal == (blast->is_diagonal != 0);
        tile_t tile = tile_toward(rays.centre, heading);
        while (is_taken && (uint32_t)rays.lengths[heading] < blast->radius &&
               floor_height(room->ground, tile.x, tile.y) != FLOOR_NO_TILE) {
            rays.lengths[heading]++;
            tile = tile_toward(tile, heading);
        }
    }
    return rays;
}

static bool is_in_rays(const rays_t *rays, tile_t tile)
{
    int32_t across = abs(tile.x - rays->centre.x);
    int32_t down = abs(tile.y - rays->centre.y);
    bool is_in_line = across == 0 || down == 0 || across == down;
    return is_in_line && MAX(across, down) <= rays->lengths[tile_heading_to(rays->centre, tile)];
}

static void break_blocks_at(room_t *room, tile_t tile, entity_t *thrower, step_t *step)
{
    entity_list_t things = entity_list_copy(layout_things_at(room, tile), step);
    for (size_t i = 0; i < things.count; i++) {
        if (freeze_is_intact_block(things.entities[i])) {
            freeze_break_block(room, things.entities[i], thrower, step);
        }
    }
}

static void burst(room_t *room, const rays_t *rays, entity_t *thrower, step_t *step)
{
    story_t story = {.kind = "burst",
                     .pattern = "$a snowball bursts at $W.",
                     .actor = thrower,
                     .words = arena_printf(step->scratch, "%d,%d", rays->centre.x, rays->centre.y)};
    story.key = story.words;
    story_tell(room, &story, step);
    break_blocks_at(room, rays->centre, thrower, step);
    for (uint32_t heading = 0; heading < HEADINGS; heading++) {
        tile_t tile = rays->centre;
        for (int32_t i = 0; i < rays->lengths[heading]; i++) {
            tile = tile_toward(tile, heading);
            break_blocks_at(room, tile, thrower, step);
        }
    }
    entity_list_t members = team_members(room, step);
    for (size_t i = 0; i < members.count; i++) {
        entity_t *player = members.entities[i];
        if (player != thrower && freeze_survivor(player) != NULL &&
            is_in_rays(rays, tile_of(entity_spot(player)))) {
            freeze_hit(room, player, thrower, step);
        }
    }
}

static void remove_first(room_t *room, step_t *step)
{
    Warren__Match *match = match_edit(room);
    entity_t *object = room_entity(room, match->snowballs[0]->object);
    RECORD_REMOVE(match, snowballs, 0);
    if (object != NULL && object_state(object)->mode == FREEZE_TARGETED) {
        match_set_piece(room, object, FREEZE_INTACT, step);
    }
}

/* The snowball of one who has left only melts. */
void freeze_burst_due(room_t *room, step_t *step)
{
    const Warren__Match *match = match_state(room);
    int64_t clock_ms = match_clock_ms(room, step->now_ms);
    while (match->n_snowballs > 0 && match->snowballs[0]->bursts_at_play_ms <= clock_ms) {
        entity_t *thrower = room_player(room, match->snowballs[0]->thrower);
        rays_t rays = trace_rays(room, match->snowballs[0]);
        remove_first(room, step);
        if (team_contestant(thrower) != NULL) {
            burst(room, &rays, thrower, step);
        }
    }
}

void freeze_melt_all(room_t *room, step_t *step)
{
    while (match_state(room)->n_snowballs > 0) {
        remove_first(room, step);
    }
}

static void describe_tile(const entity_t *tile, Warren__Object *view, step_t *step G_GNUC_UNUSED)
{
    view->state = object_state(tile)->mode == FREEZE_TARGETED ? "under a snowball" : "clear";
}

static char tile_glyph(const entity_t *tile)
{
    return object_state(tile)->mode == FREEZE_TARGETED ? '*' : '-';
}

const behavior_t freeze_tile_behavior = {
    .use = freeze_throw,
    .reach = REACH_AROUND,
    .describe = describe_tile,
    .glyph = tile_glyph,
    .bars_lifting = game_bars_lifting,
    .on_lifting = game_clear_piece,
};
