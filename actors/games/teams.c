#include "actors/games/teams.h"

const char *team_name(Warren__Team team)
{
    static const char *const names[TEAM_LIMIT] = {"nobody", "red", "green", "blue", "yellow"};
    return names[(uint32_t)team < TEAM_LIMIT ? team : 0];
}

Warren__Team team_of_piece(const entity_t *object)
{
    return object->def->has_team ? object->def->team : 0;
}

const Warren__Contestant *team_member(const entity_t *entity)
{
    const Warren__Contestant *member = entity != NULL ? entity->record->state->contestant : NULL;
    bool has_team = member != NULL && member->has_team && (uint32_t)member->team < TEAM_LIMIT;
    return has_team && entity_is_present(entity) ? member : NULL;
}

const Warren__Contestant *team_contestant(const entity_t *entity)
{
    const Warren__Contestant *member = team_member(entity);
    return member != NULL && member->is_playing ? member : NULL;
}

Warren__Contestant *team_edit(room_t *room, entity_t *player)
{
    return entity_edit(room, player)->contestant;
}

static bool is_member(const entity_t *being)
{
    return team_member(being) != NULL;
}

entity_list_t team_members(const room_t *room, step_t *step)
{
    return entity_list_filter(entity_beings(room, step), is_member);
}

void team_join(room_t *room, entity_t *player, Warren__Team team)
{
    Warren__Contestant member = WARREN__CONTESTANT__INIT;
    RECORD_SET(&member, team, team);
    team_leave(room, player);
    entity_edit(room, player)->contestant = record_copy(&member.base);
}

void team_leave(room_t *room, entity_t *player)
{
    g_clear_pointer(&entity_edit(room, player)->contestant, record_free);
}
