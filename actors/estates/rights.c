#include "actors/estates/rights.h"

#include "messages/address.h"

static bool is_called(const entity_t *player, const char *name)
{
    return name != NULL &&
           g_ascii_strcasecmp(player_name_in(player->record->id), player_name_in(name)) == 0;
}

static bool is_among(const entity_t *player, char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_called(player, names[i])) {
            return true;
        }
    }
    return false;
}

bool rights_has(const room_t *room, const entity_t *player)
{
    return room_has_flag(room, WARREN__ROOM_DEF__FLAG__SANDBOX) ||
           is_called(player, room->def->owner) ||
           is_among(player, room->def->rights, room->def->n_rights) ||
           is_among(player, room->state->rights, room->state->n_rights);
}
