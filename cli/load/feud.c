#include "cli/load/feud.h"

#include "cli/load/outlook.h"

#include <string.h>

enum {
    PURSUER_AWAITED_US = 3 * G_USEC_PER_SEC
};

struct feud {
    char *player;
    char *room;
    char *last_room;
    int64_t moved_at_us;
    GHashTable *rivals;      /* The creatures here whose latest target was the bot. */
    GHashTable *left_behind; /* Those of the last room. */
};

feud_t *feud_new(const char *player)
{
    feud_t *feud = g_new(feud_t, 1);
    *feud = (feud_t){.player = g_strdup(player),
                     .rivals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .left_behind = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return feud;
}

void feud_free(feud_t *feud)
{
    g_hash_table_unref(feud->rivals);
    g_hash_table_unref(feud->left_behind);
    g_free(feud->player);
    g_free(feud->room);
    g_free(feud->last_room);
    g_free(feud);
}

static void note_rivals(feud_t *feud, Warren__Thing *const *things, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Warren__Thing *thing = things[i];
        if (thing->kind == WARREN__KIND__PLAYER || thing->vitals == NULL ||
            thing->vitals->target == NULL) {
            continue;
        }
        if (strcmp(thing->vitals->target, feud->player) == 0) {
            g_hash_table_add(feud->rivals, g_strdup(thing->id));
        } else {
            g_hash_table_remove(feud->rivals, thing->id);
        }
    }
}

static void see_room(feud_t *feud, const Warren__RoomView *room)
{
    if (g_strcmp0(feud->room, room->id) != 0) {
        g_free(feud->last_room);
        feud->last_room = feud->room;
        feud->room = g_strdup(room->id);
        feud->moved_at_us = g_get_monotonic_time();
        GHashTable *forgotten = feud->left_behind;
        g_hash_table_remove_all(forgotten);
        feud->left_behind = feud->rivals;
        feud->rivals = forgotten;
    }
    note_rivals(feud, room->things, room->n_things);
}

static news_t see_occurrence(feud_t *feud, const Warren__Occurrence *occurrence)
{
    note_rivals(feud, occurrence->updated, occurrence->n_updated);
    for (size_t i = 0; i < occurrence->n_removed; i++) {
        g_hash_table_remove(feud->rivals, occurrence->removed[i]);
    }
    if (occurrence_is_death_of(occurrence, feud->player)) {
        g_hash_table_remove_all(feud->rivals);
        return NEWS_DEATH;
    }
    if (occurrence_is_kill_by(occurrence, feud->player)) {
        return NEWS_KILL;
    }
    bool has_followed = strcmp(occurrence->kind, "arrive") == 0 && occurrence->actor != NULL &&
                        g_hash_table_remove(feud->left_behind, occurrence->actor);
    return has_followed ? NEWS_PURSUER : NEWS_NONE;
}

news_t feud_hear(feud_t *feud, const Warren__Event *event)
{
    if (event->body_case == WARREN__EVENT__BODY_SNAPSHOT) {
        see_room(feud, event->snapshot->room);
    } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE) {
        return see_occurrence(feud, event->occurrence);
    }
    return NEWS_NONE;
}

const char *feud_last_room(const feud_t *feud)
{
    return feud->last_room;
}

bool feud_expects_pursuer(const feud_t *feud, int64_t now_us)
{
    return g_hash_table_size(feud->left_behind) > 0 &&
           now_us - feud->moved_at_us < PURSUER_AWAITED_US;
}
