#include "actors/doors/door_naming.h"

#include "actors/room/direction.h"

static const char *const LINKING_WORDS[] = {"to", "the", "leading", NULL};

static bool answers_to(const phrase_t *phrase, const Warren__ExitDef *exit, bool is_any_door)
{
    if (exit == NULL || exit->door == NULL) {
        return false;
    }
    const char *name = exit->door->name;
    if (is_any_door) {
        name = arena_printf(phrase->step->scratch, "%s door", name);
    }
    return phrase_matches_words(phrase, name, exit->keywords, exit->n_keywords);
}

/* The door in the direction that one of the words names, if the other words fit it; or NULL. */
static const Warren__ExitDef *find_by_direction(const phrase_t *phrase, const room_t *room,
                                                size_t direction_at)
{
    const Warren__ExitDef *exit = direction_exit(room->def, phrase->words[direction_at]);
    phrase_t rest = *phrase;
    rest.words = step_list(phrase->step, g_strv_length(phrase->words));
    rest.is_all = true; /* So that no words at all fit too. */
    size_t count = 0;
    for (size_t i = 0; phrase->words[i] != NULL; i++) {
        if (i != direction_at && !g_strv_contains(LINKING_WORDS, phrase->words[i])) {
            rest.words[count++] = phrase->words[i];
        }
    }
    rest.words[count] = NULL;
    return answers_to(&rest, exit, true) ? exit : NULL;
}

static void add_by_direction(door_list_t *found, const phrase_t *phrase, const room_t *room)
{
    size_t words = g_strv_length(phrase->words);
    if (words == 0) {
        return;
    }
    const Warren__ExitDef *exit = find_by_direction(phrase, room, words - 1);
    if (exit == NULL) {
        exit = find_by_direction(phrase, room, 0);
    }
    if (exit != NULL) {
        found->exits[found->count++] = exit;
    }
}

static void add_by_name(door_list_t *found, const phrase_t *phrase, const room_t *room,
                        bool is_any_door)
{
    for (size_t i = 0; i < room->def->n_exits; i++) {
        if (answers_to(phrase, room->def->exits[i], is_any_door)) {
            found->exits[found->count++] = room->def->exits[i];
        }
    }
}

door_list_t doors_named(const phrase_t *phrase, const room_t *room)
{
    door_list_t found = {.exits = step_list(phrase->step, room->def->n_exits)};
    add_by_direction(&found, phrase, room);
    if (found.count == 0) {
        add_by_name(&found, phrase, room, false);
    }
    if (found.count == 0) {
        add_by_name(&found, phrase, room, true);
    }
    if (phrase->ordinal > found.count) {
        found.count = 0;
    } else if (phrase->ordinal > 0) {
        found.exits += phrase->ordinal - 1;
        found.count = 1;
    }
    return found;
}
