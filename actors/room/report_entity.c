#include "actors/grid/tile.h"
#include "actors/objects/view_object.h"
#include "actors/room/direction.h"
#include "actors/room/dormitory.h"
#include "actors/room/report.h"
#include "actors/room/view_vitals.h"

#define COPY_FIELD(to, from, field) \
    ((to)->has_##field = (from)->has_##field, (to)->field = (from)->field)

static char *holder_id(const entity_t *entity)
{
    return entity->holder != NULL ? entity->holder->record->id : NULL;
}

static void add_place_and_state(Warren__EntityLine *line, const entity_t *entity, step_t *step)
{
    const Warren__Spot *spot = entity_spot(entity);
    if (spot != NULL) {
        RECORD_SET(line, x, spot->x);
        RECORD_SET(line, y, spot->y);
        RECORD_SET(line, z, spot->z);
        line->facing = (char *)direction_name(heading_direction(spot->heading));
    }
    const Warren__Object *object = entity_is_item(entity) ? view_object(entity, step) : NULL;
    if (object != NULL) {
        COPY_FIELD(line, object, status);
        COPY_FIELD(line, object, locked);
        COPY_FIELD(line, object, uses_left);
        COPY_FIELD(line, object, mode);
        line->tag = object->tag;
        line->owner = object->owner;
    }
}

static void copy_place_and_state(Warren__EntityReport *report, const Warren__EntityLine *line)
{
    COPY_FIELD(report, line, x);
    COPY_FIELD(report, line, y);
    COPY_FIELD(report, line, z);
    COPY_FIELD(report, line, status);
    COPY_FIELD(report, line, locked);
    COPY_FIELD(report, line, uses_left);
    COPY_FIELD(report, line, mode);
    report->facing = line->facing;
    report->tag = line->tag;
    report->owner = line->owner;
}

static Warren__EntityLine *line_of(const entity_t *entity, step_t *step)
{
    const Warren__Entity *record = entity->record;
    Warren__EntityLine *line = step_new(step, &warren__entity_line__descriptor);
    line->id = record->id;
    line->kind = record->kind;
    line->name = entity_name(entity);
    line->template_ = record->template_;
    line->quantity = record->quantity;
    line->holder = holder_id(entity);
    line->encounter_id = record->state->encounter;
    REPORT_STORED_TIME(line, expires_at_ms, record->state);
    if (!entity_is_item(entity)) {
        RECORD_SET(line, hp, view_vitals(entity, step)->hp);
        RECORD_SET(line, range_band, fighter_state(entity)->band);
    }
    if (entity_is_creature(entity)) {
        line->spawn_id = creature_state(entity)->spawn;
    }
    add_place_and_state(line, entity, step);
    return line;
}

void report_append_lines(Warren__EntityLine **lines, size_t *count, entity_list_t list,
                         step_t *step)
{
    for (size_t i = 0; i < list.count; i++) {
        lines[(*count)++] = line_of(list.entities[i], step);
    }
}

static void describe_fighter(Warren__EntityReport *report, const entity_t *being, step_t *step)
{
    const Warren__Vitals *vitals = view_vitals(being, step);
    const Warren__FighterState *fighter = fighter_state(being);
    RECORD_SET(report, hp, vitals->hp);
    RECORD_SET(report, hp_max, vitals->hp_max);
    RECORD_SET(report, range_band, fighter->band);
    report->target = fighter->target;
    report->statuses = step_list(step, fighter->n_statuses);
    for (size_t i = 0; i < fighter->n_statuses; i++) {
        Warren__StatusLine *line = step_new(step, &warren__status_line__descriptor);
        line->id = fighter->statuses[i]->id;
        line->turns_left = fighter->statuses[i]->turns_left;
        report->statuses[report->n_statuses++] = line;
    }
}

/* The next encounter waits for the player's cooldown, and for a place under the cap. */
static void describe_encounters(Warren__EntityReport *report, const Warren__PlayerState *state,
                                const step_t *step)
{
    const Warren__EncounterRules *rules = world_rules(step->setting->world)->encounters;
    const int64_t *times = state->encounters_at_ms;
    size_t count = state->n_encounters_at_ms;
    RECORD_SET(report, recent_encounters, 0);
    for (size_t i = 0; i < count; i++) {
        report->recent_encounters +=
            step->now_ms < step_time_after(times[i], rules->cap_window_millis);
    }
    if (count == 0) {
        return;
    }
    int64_t rested_ms = step_time_after(times[count - 1], rules->player_cooldown_millis);
    int64_t uncapped_ms = 0;
    if (rules->cap > 0 && count >= rules->cap) {
        uncapped_ms = step_time_after(times[count - rules->cap], rules->cap_window_millis);
    }
    REPORT_TIME(report, encounter_ready_at_ms, MAX(rested_ms, uncapped_ms));
}

static void describe_player(Warren__EntityReport *report, const entity_t *player,
                            const step_t *step)
{
    const Warren__PlayerState *state = player_state(player);
    RECORD_SET(report, online, entity_is_awake(player));
    RECORD_SET(report, login, state->login);
    RECORD_SET(report, hops, state->hops);
    RECORD_SET(report, last_request, state->last_request);
    RECORD_SET(report, level, state->level);
    RECORD_SET(report, experience, state->experience);
    REPORT_STORED_TIME(report, lingers_until_ms, state);
    describe_encounters(report, state, step);
    if (state->transit != NULL) {
        RECORD_SET(report, teleport_phase, state->transit->phase);
    }
    report->variables = state->variables;
    report->n_variables = state->n_variables;
}

static void describe_creature(Warren__EntityReport *report, const entity_t *creature)
{
    const Warren__CreatureState *state = creature_state(creature);
    RECORD_SET(report, hops, state->hops);
    RECORD_SET(report, tier, state->tier);
    RECORD_SET(report, role, state->role);
    RECORD_SET(report, accuracy, state->accuracy);
    RECORD_SET(report, attack_interval_millis, state->attack_interval_ms);
    report->home = state->home;
    report->spawn_id = state->spawn;
    if (state->chase != NULL) {
        report->quarry = state->chase->quarry;
        report->leash_room = state->chase->leash_room;
        REPORT_TIME(report, leash_ends_at_ms, state->chase->ends_at_ms);
    }
}

static void describe_item(Warren__EntityReport *report, const entity_t *item, const step_t *step)
{
    const Warren__ItemState *state = item_state(item);
    report->has_durability = state->has_durability;
    report->durability = state->durability;
    report->modifier = state->modifier;
    report->has_slot = state->has_slot;
    report->slot = state->slot;
    report->loot_id = state->loot_group;
    if (entity_claimant(item, step->now_ms) != NULL) {
        report->claimant = state->claimant;
        REPORT_STORED_TIME(report, claim_ends_at_ms, state);
    }
}

Warren__EntityReport *report_entity(const room_t *room, const entity_t *entity, step_t *step)
{
    const Warren__Entity *record = entity->record;
    Warren__EntityReport *report = step_new(step, &warren__entity_report__descriptor);
    report->id = record->id;
    report->kind = record->kind;
    report->name = entity_name(entity);
    report->template_ = record->template_;
    report->quantity = record->quantity;
    report->holder = holder_id(entity);
    report->room = dormitory_home_of(room, entity);
    report->shard = step->setting->shard;
    report->encounter_id = record->state->encounter;
    REPORT_STORED_TIME(report, created_at_ms, record->state);
    REPORT_STORED_TIME(report, moved_at_ms, record->state);
    REPORT_STORED_TIME(report, expires_at_ms, record->state);
    report->variables = record->state->variables;
    report->n_variables = record->state->n_variables;
    report->timers = record->state->timers;
    report->n_timers = record->state->n_timers;
    copy_place_and_state(report, line_of(entity, step));
    if (entity_is_item(entity)) {
        describe_item(report, entity, step);
    } else if (entity_is_player(entity)) {
        describe_fighter(report, entity, step);
        describe_player(report, entity, step);
    } else {
        describe_fighter(report, entity, step);
        describe_creature(report, entity);
    }
    report->contents = step_list(step, entity->nested);
    report_append_lines(report->contents, &report->n_contents,
                        entity_forest(&entity->contents, step), step);
    return report;
}
