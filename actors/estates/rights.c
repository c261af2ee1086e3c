#include "actors/estates/rights.h"

#include "messages/address.h"

#include <string.h>

static bool is_same_name(const char *name, const char *other)
{
    return other != NULL && g_ascii_strcasecmp(player_name_in(name), player_name_in(other)) == 0;
}

/* `count` if it is absent. */
static size_t find_name(const char *name, char *const *names, size_t count)
{
    size_t index = 0;
    while (index < count && !is_same_name(name, names[index])) {
        index++;
    }
    return index;
}

static bool is_named_by_template(const room_t *room, const char *name)
{
    const Warren__RoomDef *def = room->def;
    return is_same_name(name, def->owner) ||
           find_name(name, def->rights, def->n_rights) < def->n_rights;
}

bool rights_is_owner(const room_t *room, const entity_t *player)
{
    return is_same_name(player->record->id, room->def->owner);
}

bool rights_has(const room_t *room, const entity_t *player)
{
    const Warren__RoomState *state = room->state;
    return room_has_flag(room, WARREN__ROOM_DEF__FLAG__SANDBOX) ||
           is_named_by_template(room, player->record->id) ||
           find_name(player->record->id, state->rights, state->n_rights) < state->n_rights;
}

static bool could_be_a_name(const char *name)
{
    return player_name_is_valid(name) ||
           (g_str_has_prefix(name, BOT_NAME_PREFIX) &&
            g_ascii_string_to_unsigned(name + strlen(BOT_NAME_PREFIX), 10, 0, UINT32_MAX, NULL,
                                       NULL));
}

const char *rights_set(room_t *room, const char *name, bool is_given, step_t *step)
{
    name = player_name_in(name);
    if (!could_be_a_name(name)) {
        return "No player can have that name.";
    }
    if (is_named_by_template(room, name)) {
        return is_given ? NULL : "The owner, and those whom the world's files name, keep theirs.";
    }
    size_t count = room->state->n_rights;
    size_t index = find_name(name, room->state->rights, count);
    if (is_given && index == count && count >= RIGHTS_GIVEN_MAX) {
        return arena_printf(step->scratch, "At most %d players can be given rights in a room.",
                            RIGHTS_GIVEN_MAX);
    }
    Warren__RoomState *state = room_edit(room);
    if (is_given && index == count) {
        record_append_text(&state->rights, &state->n_rights, name);
    } else if (!is_given && index < count) {
        record_remove_text(state->rights, &state->n_rights, index);
    }
    step->is_durable = true;
    return NULL;
}

char **rights_holders(const room_t *room, size_t *count, step_t *step)
{
    char **names = step_list(step, room->def->n_rights + room->state->n_rights);
    *count = 0;
    for (size_t i = 0; i < room->def->n_rights; i++) {
        names[(*count)++] = room->def->rights[i];
    }
    for (size_t i = 0; i < room->state->n_rights; i++) {
        if (!is_named_by_template(room, room->state->rights[i])) {
            names[(*count)++] = room->state->rights[i];
        }
    }
    return names;
}
