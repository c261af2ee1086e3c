#include "actors/estates/rights.h"
#include "actors/population/loot_groups.h"
#include "actors/population/spawns.h"
#include "actors/room/report.h"
#include "actors/room/view.h"
#include "actors/room/window.h"
#include "actors/world/commons.h"

static int64_t next_reset_at_ms(const room_t *room)
{
    return room->state->has_seed ? window_ends_at_ms(room) : STEP_NEVER;
}

static void describe_window(Warren__RoomReport *report, const room_t *room, const step_t *step)
{
    const Warren__RoomState *state = room->state;
    report->seed = window_seed(room, step);
    report->resets = state->resets;
    report->version = state->version;
    if (state->has_seed) {
        REPORT_STORED_TIME(report, created_at_ms, state);
        REPORT_STORED_TIME(report, last_active_at_ms, state);
        REPORT_STORED_TIME(report, last_reset_at_ms, state);
    }
    REPORT_TIME(report, next_reset_at_ms, next_reset_at_ms(room));
    REPORT_STORED_TIME(report, encounter_ready_at_ms, state);
}

static void add_flag(Warren__RoomReport *report, char *flag)
{
    if (record_find_text(report->flags, report->n_flags, flag) == report->n_flags) {
        report->flags[report->n_flags++] = flag;
    }
}

static void add_flags(Warren__RoomReport *report, const room_t *room, step_t *step)
{
    size_t own = room->def != NULL ? room->def->n_flags : 0;
    report->flags = step_list(step, own + room->state->n_flags);
    for (size_t i = 0; i < own; i++) {
        const ProtobufCEnumValue *flag = protobuf_c_enum_descriptor_get_value(
            &warren__room_def__flag__descriptor, (int)room->def->flags[i]);
        add_flag(report, step_keep(step, g_ascii_strdown(flag->name, -1)));
    }
    for (size_t i = 0; i < room->state->n_flags; i++) {
        add_flag(report, room->state->flags[i]);
    }
}

static Warren__SpawnLine *spawn_line(const room_t *room, char *id, step_t *step)
{
    Warren__SpawnLine *line = step_new(step, &warren__spawn_line__descriptor);
    line->id = id;
    const Warren__SpawnState *state = spawns_state(room, id);
    if (state == NULL) {
        return line;
    }
    line->alive = state->alive;
    line->n_alive = state->n_alive;
    line->alive_count = (uint32_t)state->n_alive;
    REPORT_STORED_TIME(line, last_spawn_at_ms, state);
    if (state->has_next_spawn_at_ms) {
        int64_t reset_ms = next_reset_at_ms(room);
        REPORT_TIME(line, next_spawn_at_ms, MIN(state->next_spawn_at_ms, reset_ms));
    }
    return line;
}

/* The template's groups, and then those that have left it but still have creatures. */
static void add_spawns(Warren__RoomReport *report, const room_t *room, step_t *step)
{
    size_t own = room->def != NULL ? room->def->n_spawns : 0;
    report->spawns = step_list(step, own + room->state->n_spawns);
    for (size_t i = 0; i < own; i++) {
        const Warren__SpawnDef *group = room->def->spawns[i];
        Warren__SpawnLine *line = spawn_line(room, group->id, step);
        line->creature = group->creature;
        line->max_alive = group->max_alive;
        report->spawns[report->n_spawns++] = line;
    }
    for (size_t i = 0; i < room->state->n_spawns; i++) {
        const Warren__SpawnState *state = room->state->spawns[i];
        const spawn_site_t *site = world_spawn(room->world, state->id);
        if (state->n_alive > 0 && (site == NULL || site->home != room->def)) {
            Warren__SpawnLine *line = spawn_line(room, state->id, step);
            line->has_next_spawn_at_ms = false;
            report->spawns[report->n_spawns++] = line;
        }
    }
}

static void add_loot(Warren__RoomReport *report, const room_t *room, step_t *step)
{
    report->loot = step_list(step, room->def->n_loot);
    for (size_t i = 0; i < room->def->n_loot; i++) {
        Warren__LootLine *line = step_new(step, &warren__loot_line__descriptor);
        line->id = room->def->loot[i]->id;
        const Warren__LootState *state = loot_groups_state(room, line->id);
        if (state != NULL) {
            int64_t cooled_ms = state->has_next_roll_at_ms ? state->next_roll_at_ms : STEP_NEVER;
            int64_t reset_ms = next_reset_at_ms(room);
            REPORT_STORED_TIME(line, last_roll_at_ms, state);
            REPORT_TIME(line, next_roll_at_ms, MIN(cooled_ms, reset_ms));
        }
        report->loot[report->n_loot++] = line;
    }
}

static void add_doors(Warren__RoomReport *report, const room_t *room, step_t *step)
{
    const Warren__RoomView *view = view_of_room(room, step);
    report->doors = step_list(step, view->n_exits);
    for (size_t i = 0; i < view->n_exits; i++) {
        if (view->exits[i]->has_door) {
            report->doors[report->n_doors++] = view->exits[i];
        }
    }
}

static void add_entities(Warren__RoomReport *report, const room_t *room, step_t *step)
{
    report->entities = step_list(step, room_count_entities(room));
    report_append_lines(report->entities, &report->n_entities, entity_beings(room, step), step);
    report_append_lines(report->entities, &report->n_entities, entity_list(&room->floor, step),
                        step);
    report->sleepers = step_list(step, room->asleep.length);
    report_append_lines(report->sleepers, &report->n_sleepers, entity_list(&room->asleep, step),
                        step);
}

Warren__RoomReport *report_room(const room_t *room, step_t *step)
{
    Warren__RoomReport *report = step_new(step, &warren__room_report__descriptor);
    report->id = room->id;
    report->shard = step->setting->shard;
    report->variables = room->state->variables;
    report->n_variables = room->state->n_variables;
    report->timers = room->state->timers;
    report->n_timers = room->state->n_timers;
    describe_window(report, room, step);
    add_flags(report, room, step);
    add_entities(report, room, step);
    add_spawns(report, room, step);
    if (room->def != NULL) {
        report->name = room->def->name;
        report->zone = room->def->zone;
        report->owner = room->def->owner;
        report->rights = rights_holders(room, &report->n_rights, step);
        RECORD_SET(report, threat, commons_threat(step, room->def->zone));
        add_loot(report, room, step);
        add_doors(report, room, step);
    }
    return report;
}
