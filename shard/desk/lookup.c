#include "shard/desk/lookup.h"

#include "messages/address.h"
#include "messages/nearest.h"

static void fail_lookup(job_t *job, const char *noun, const nearest_t *nearest, const char *hint)
{
    if (nearest->best != NULL) {
        hint = arena_printf(job->desk->scratch, " Did you mean %s?", nearest->best);
    }
    job_fail(job, WARREN__CODE__NOT_FOUND, "There is no %s %s.%s", noun, nearest->typed, hint);
}

const Warren__RoomDef *lookup_room(job_t *job, const char *id)
{
    const Warren__RoomDef *room = world_room(job->desk->world, id);
    if (room == NULL) {
        const Warren__WorldFile *content = world_content(job->desk->world);
        nearest_t nearest = {.typed = id};
        for (size_t i = 0; i < content->n_rooms; i++) {
            nearest_offer(&nearest, content->rooms[i]->id);
        }
        fail_lookup(job, "room", &nearest, "");
    }
    return room;
}

/* Only its charter gives such a room a placement. */
bool lookup_any_room(job_t *job, const char *id)
{
    g_autofree char *address = address_of_room(id);
    uint32_t shard = 0;
    return (estate_id_is_built(id) && directory_shard_of(job->desk->directory, address, &shard)) ||
           lookup_room(job, id) != NULL;
}

const Warren__ItemDef *lookup_item(job_t *job, const char *id)
{
    const Warren__ItemDef *item = world_item(job->desk->world, id);
    if (item == NULL) {
        const Warren__WorldFile *content = world_content(job->desk->world);
        nearest_t nearest = {.typed = id};
        for (size_t i = 0; i < content->n_items; i++) {
            nearest_offer(&nearest, content->items[i]->id);
        }
        fail_lookup(job, "item", &nearest, " Give its id in the world's files.");
    }
    return item;
}

const spawn_site_t *lookup_spawn(job_t *job, const char *id)
{
    const spawn_site_t *site = world_spawn(job->desk->world, id);
    if (site == NULL) {
        const Warren__WorldFile *content = world_content(job->desk->world);
        nearest_t nearest = {.typed = id};
        for (size_t i = 0; i < content->n_rooms; i++) {
            for (size_t j = 0; j < content->rooms[i]->n_spawns; j++) {
                nearest_offer(&nearest, content->rooms[i]->spawns[j]->id);
            }
        }
        fail_lookup(job, "spawn group", &nearest, " `state room ID` lists a room's.");
    }
    return site;
}
