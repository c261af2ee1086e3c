#include "actors/games/freeze.h"

#include "actors/games/match.h"
#include "actors/games/teams.h"
#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/grid/walk.h"
#include "actors/room/story.h"

const Warren__Contestant *freeze_survivor(const entity_t *entity)
{
    const Warren__Contestant *contestant = team_contestant(entity);
    return contestant != NULL && contestant->blast != NULL && contestant->lives > 0 ? contestant
                                                                                    : NULL;
}

static void on_start(room_t *room, step_t *step)
{
    const Warren__FreezeRules *rules = room_rules(room)->games->freeze;
    Warren__Blast blast = WARREN__BLAST__INIT;
    blast.radius = rules->radius;
    entity_list_t members = team_members(room, step);
    for (size_t i = 0; i < members.count; i++) {
        Warren__Contestant *contestant = team_edit(room, members.entities[i]);
        RECORD_SET(contestant, lives, rules->lives);
        RECORD_SET(contestant, snowballs, rules->snowballs);
        record_free(contestant->blast);
        contestant->blast = record_copy(&blast.base);
    }
    freeze_melt_all(room, step);
    match_reset_pieces(room, WARREN__OBJECT__BEHAVIOR__FREEZE_BLOCK, step);
}

/* Broken blocks stay so until the next match, or they would wall the players in. */
static void on_end(room_t *room, step_t *step)
{
    freeze_melt_all(room, step);
    entity_list_t blocks =
        entity_list_copy(layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__FREEZE_BLOCK), step);
    for (size_t i = 0; i < blocks.count; i++) {
        if (!freeze_is_intact_block(blocks.entities[i])) {
            match_set_piece(room, blocks.entities[i], FREEZE_BROKEN, step);
        }
    }
}

/* On the first exit that is free, or else near one. */
static Warren__Spot find_exit(const room_t *room)
{
    Warren__Spot entry = room_entry(room);
    tile_t near = tile_of(&entry);
    entity_list_t exits = layout_with_behavior(room, WARREN__OBJECT__BEHAVIOR__FREEZE_EXIT);
    for (size_t i = 0; i < exits.count; i++) {
        const Warren__Spot *spot = entity_spot(exits.entities[i]);
        if (spot == NULL) {
            continue;
        }
        near = tile_of(spot);
        column_t column;
        column_read(room, near, &column);
        if (layout_crowd_at(room, near) == 0 && column_nearest(&column, spot->z) != NULL) {
            return motion_footing(room, near, spot->z, spot->heading);
        }
    }
    return motion_free_spot_near(room, near);
}

/* It stops at 1. */
static uint32_t lessen(uint32_t value, uint32_t loss)
{
    return value > loss ? value - loss : 1;
}

static void weaken(Warren__Contestant *contestant, const Warren__FreezeRules *rules)
{
    contestant->lives--;
    contestant->snowballs = lessen(contestant->snowballs, rules->snowballs_lost);
    contestant->blast->radius = lessen(contestant->blast->radius, rules->radius_lost);
    RECORD_CLEAR(contestant->blast, is_diagonal);
    RECORD_CLEAR(contestant->blast, is_massive);
}

void freeze_hit(room_t *room, entity_t *victim, entity_t *thrower, step_t *step)
{
    const Warren__FreezeRules *rules = room_rules(room)->games->freeze;
    story_t story = {.actor = thrower, .target = victim};
    if (freeze_survivor(victim)->has_thaws_at_play_ms) {
        return;
    }
    if (freeze_survivor(victim)->has_unshielded_at_play_ms) {
        story.kind = "shielded";
        story.pattern = "$t shield turns the blast.";
        story_tell(room, &story, step);
        return;
    }
    Warren__Contestant *contestant = team_edit(room, victim);
    bool is_teammate = contestant->team == team_contestant(thrower)->team;
    match_award(room, thrower, is_teammate ? rules->teammate_points : rules->enemy_points);
    weaken(contestant, rules);
    walk_stop(room, victim, step);
    story.amount = contestant->lives;
    if (contestant->lives > 0) {
        RECORD_SET(contestant, thaws_at_play_ms,
                   match_time_after(room, rules->frozen_millis, step));
        story.kind = "frozen";
        story.pattern = "$a snowball freezes $T. Lives left: $N.";
    } else {
        Warren__Spot spot = find_exit(room);
        motion_step(room, victim, &spot, WARREN__MOTION__MOVE__WAY__JUMP, step);
        story.kind = "knocked_out";
        story.pattern = "$a snowball puts $T out of the match.";
    }
    story_tell(room, &story, step);
}

static void wear_off(room_t *room, entity_t *player, int64_t clock_ms, step_t *step)
{
    const Warren__Contestant *now = team_member(player);
    if (now->has_thaws_at_play_ms && now->thaws_at_play_ms <= clock_ms) {
        Warren__Contestant *contestant = team_edit(room, player);
        RECORD_CLEAR(contestant, thaws_at_play_ms);
        story_t story = {.kind = "thawed", .pattern = "$A {thaw|thaws}.", .actor = player};
        story_tell(room, &story, step);
    }
    if (now->has_unshielded_at_play_ms && now->unshielded_at_play_ms <= clock_ms) {
        Warren__Contestant *contestant = team_edit(room, player);
        RECORD_CLEAR(contestant, unshielded_at_play_ms);
        story_t story = {.kind = "unshielded", .pattern = "$a shield fades.", .actor = player};
        story_tell(room, &story, step);
    }
}

/* How many teams have a player with a life left. `*last` is one of them. */
static size_t count_living_teams(const room_t *room, Warren__Team *last, step_t *step)
{
    bool is_alive[TEAM_LIMIT] = {0};
    size_t count = 0;
    entity_list_t members = team_members(room, step);
    for (size_t i = 0; i < members.count; i++) {
        const Warren__Contestant *contestant = freeze_survivor(members.entities[i]);
        if (contestant != NULL && !is_alive[contestant->team]) {
            is_alive[contestant->team] = true;
            *last = contestant->team;
            count++;
        }
    }
    return count;
}

static Warren__Team survivor(const room_t *room, step_t *step)
{
    Warren__Team last = 0;
    bool had_rivals = match_state(room)->n_sides > 1;
    return had_rivals && count_living_teams(room, &last, step) == 1 ? last : 0;
}

static bool settle(room_t *room, step_t *step)
{
    entity_list_t members = team_members(room, step);
    for (size_t i = 0; i < members.count; i++) {
        wear_off(room, members.entities[i], match_clock_ms(room, step->now_ms), step);
    }
    freeze_burst_due(room, step);
    Warren__Team last = 0;
    return match_state(room)->n_sides > 1 && count_living_teams(room, &last, step) <= 1;
}

static int64_t first_to_wear_off(const GQueue *players, int64_t first_ms)
{
    for (GList *link = players->head; link != NULL; link = link->next) {
        const Warren__Contestant *contestant = team_contestant(link->data);
        if (contestant != NULL && contestant->has_thaws_at_play_ms) {
            first_ms = MIN(first_ms, contestant->thaws_at_play_ms);
        }
        if (contestant != NULL && contestant->has_unshielded_at_play_ms) {
            first_ms = MIN(first_ms, contestant->unshielded_at_play_ms);
        }
    }
    return first_ms;
}

static int64_t due_at_play_ms(const room_t *room)
{
    const Warren__Match *match = match_state(room);
    int64_t burst_ms = match->n_snowballs > 0 ? match->snowballs[0]->bursts_at_play_ms : STEP_NEVER;
    return first_to_wear_off(&room->lingering, first_to_wear_off(&room->awake, burst_ms));
}

static const char *bars_walking(const entity_t *player)
{
    return team_contestant(player)->has_thaws_at_play_ms ? "You are frozen." : NULL;
}

static const char *describe_player(const room_t *room, const entity_t *player, step_t *step)
{
    const Warren__Contestant *contestant = freeze_survivor(player);
    if (contestant == NULL) {
        return "You are out of the match.";
    }
    const Warren__Blast *blast = contestant->blast;
    return arena_printf(
        step->scratch, "You: lives %u, snowballs %u of %u, radius %u%s%s%s%s.", contestant->lives,
        freeze_snowballs_in_hand(room, player), contestant->snowballs, blast->radius,
        blast->is_diagonal ? ", diagonal" : "", blast->is_massive ? ", massive" : "",
        contestant->has_unshielded_at_play_ms ? ", shielded" : "",
        contestant->has_thaws_at_play_ms ? ", frozen" : "");
}

static void describe_exit(const entity_t *exit G_GNUC_UNUSED, Warren__Object *view,
                          step_t *step G_GNUC_UNUSED)
{
    view->state = "for those who are out";
}

static const behavior_t exit_behavior = {
    .describe = describe_exit,
    .bars_lifting = game_bars_lifting,
};

const game_t freeze_game = {
    .id = "freeze",
    .name = "Freeze",
    .hint = "Throw a snowball at a tile next to you, with: throw X Y",
    .pieces = {{WARREN__OBJECT__BEHAVIOR__FREEZE_TILE, &freeze_tile_behavior},
               {WARREN__OBJECT__BEHAVIOR__FREEZE_BLOCK, &freeze_block_behavior},
               {WARREN__OBJECT__BEHAVIOR__FREEZE_EXIT, &exit_behavior}},
    .has_teams = true,
    .on_start = on_start,
    .on_end = on_end,
    .settle = settle,
    .due_at_play_ms = due_at_play_ms,
    .survivor = survivor,
    .bars_walking = bars_walking,
    .describe_player = describe_player,
};
