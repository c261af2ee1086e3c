/* A world of many rooms and no players: its start, its memory and its idle cost. */
#include "bench/growth.h"
#include "messages/errors.h"
#include "messages/stats.h"

#define LOADED_ROOM_KIB_MAX 2.0

enum {
    ROOMS_PER_ZONE = 100, /* They are also a row of the map, whose edges wrap round. */
    IDLE_S = 2,
    /* The first rooms to load also grow the buffers that all of them share. */
    UNMEASURED_ROOMS = 2000,
    MEASURED_ROOMS = 8000,
    KIB = 1024,
};

static void append_room(GString *text, uint32_t room, uint32_t rooms)
{
    g_string_append_printf(
        text,
        "  - id: hall-%u\n"
        "    zone: zone-%u\n"
        "    name: Hall %u\n"
        "    description: A long hall of grey stone, lit by narrow windows. Its number, %u, is cut"
        " over each door.\n"
        "    exits:\n"
        "      - {direction: east, to: hall-%u}\n"
        "      - {direction: west, to: hall-%u}\n"
        "      - {direction: south, to: hall-%u}\n"
        "      - {direction: north, to: hall-%u}\n",
        room, room / ROOMS_PER_ZONE, room, room, (room + 1) % rooms, (room + rooms - 1) % rooms,
        (room + ROOMS_PER_ZONE) % rooms, (room + rooms - ROOMS_PER_ZONE) % rooms);
}

static const char *write_world(const trial_t *trial, GError **error)
{
    g_autoptr(GString) text = g_string_new("world: {name: Halls, start: hall-0}\nrooms:\n");
    for (uint32_t room = 0; room < trial->size; room++) {
        append_room(text, room, trial->size);
    }
    const char *file = arena_printf(trial->venue->arena, "%s/world.yaml", trial->venue->folder);
    return g_file_set_contents(file, text->str, (gssize)text->len, error) ? file : NULL;
}

static bool load_rooms(admin_client_t *admin, uint32_t first, uint32_t count, GError **error)
{
    g_autoptr(arena_t) arena = arena_new();
    for (uint32_t room = first; room < first + count; room++) {
        arena_reset(arena);
        Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
        request.body_case = WARREN__ADMIN_REQUEST__BODY_STATE_ROOM;
        request.state_room = arena_printf(arena, "hall-%u", room);
        if (admin_client_call(admin, &request, arena, error) == NULL) {
            return false;
        }
    }
    return true;
}

static bool weigh_loaded_rooms(const trial_t *trial, GError **error)
{
    const venue_t *venue = trial->venue;
    g_autoptr(admin_client_t) admin = peer_warren_connect(venue, error);
    if (admin == NULL || !load_rooms(admin, 0, UNMEASURED_ROOMS, error)) {
        return false;
    }
    int64_t before = process_resident_bytes(venue->process);
    if (!load_rooms(admin, UNMEASURED_ROOMS, MEASURED_ROOMS, error)) {
        return false;
    }
    double kib = (double)(process_resident_bytes(venue->process) - before) / KIB / MEASURED_ROOMS;
    figures_at_most(trial->figures, trial_add(trial, "kib_per_loaded_room", kib),
                    LOADED_ROOM_KIB_MAX);
    const Warren__AdminReply *reply = admin_client_call(admin, &STATS_REQUEST, venue->arena, error);
    return reply != NULL && (reply->stats->rooms_loaded == UNMEASURED_ROOMS + MEASURED_ROOMS ||
                             FAIL(error, "only %u rooms are loaded", reply->stats->rooms_loaded));
}

bool growth_of_rooms(const trial_t *trial, GError **error)
{
    const char *world = write_world(trial, error);
    if (world == NULL || !trial_start(trial, world, "first_start_ms", error) ||
        !trial_start(trial, world, "restart_ms", error)) {
        return false;
    }
    trial_add_memory(trial);
    if (!trial_add_idle_cpu(trial, NULL, IDLE_S, error)) {
        return false;
    }
    return trial->size < UNMEASURED_ROOMS + MEASURED_ROOMS || weigh_loaded_rooms(trial, error);
}
