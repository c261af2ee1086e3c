/* `warren run` on a world of bare rooms and with default settings, unless the venue has others. */
#include "bench/peers.h"
#include "cli/load/enlist.h"
#include "cli/load/requests.h"
#include "messages/codec.h"
#include "messages/errors.h"
#include "storage/audit.h"

enum {
    ROOMS_PER_ZONE = 10
};

char *peer_warren_room(const venue_t *venue, uint32_t room)
{
    return arena_printf(venue->arena, "room-%u", room);
}

const char *peer_warren_data_folder(const venue_t *venue)
{
    return arena_printf(venue->arena, "%s/data", venue->folder);
}

const char *peer_warren_write_world(const venue_t *venue, GError **error)
{
    const char *file = arena_printf(venue->arena, "%s/world.yaml", venue->folder);
    if (venue->world != NULL) {
        return g_file_set_contents(file, venue->world, -1, error) ? file : NULL;
    }
    g_autoptr(GString) world = g_string_new(NULL);
    g_string_printf(world, "world: {name: Benchmark, start: %s}\n%s\nrooms:\n",
                    peer_warren_room(venue, 0), venue->templates != NULL ? venue->templates : "");
    for (uint32_t room = 0; room < venue->players / venue->per_room; room++) {
        g_string_append_printf(world, "  - {id: %s, zone: zone-%u%s}\n",
                               peer_warren_room(venue, room), room / ROOMS_PER_ZONE,
                               venue->room_fields != NULL ? venue->room_fields : "");
    }
    return g_file_set_contents(file, world->str, (gssize)world->len, error) ? file : NULL;
}

process_t *peer_warren_serve(const venue_t *venue, const char *world, GError **error)
{
    const char *program = arena_printf(venue->arena, "%s/warren", venue->programs);
    const char *data = peer_warren_data_folder(venue);
    const char *set = venue->setting != NULL ? "--set" : NULL;
    const char *argv[] = {program,   "run",   world,     "--data", data,           "--telnet",
                          FREE_PORT, "--web", FREE_PORT, set,      venue->setting, NULL};
    return process_start(argv, venue->core, venue->log_path, error);
}

static process_t *start(const venue_t *venue, GError **error)
{
    const char *world = peer_warren_write_world(venue, error);
    return world != NULL ? peer_warren_serve(venue, world, error) : NULL;
}

bool peer_warren_audit(venue_t *venue, GError **error)
{
    g_clear_pointer(&venue->process, process_free);
    const char *folders[] = {peer_warren_data_folder(venue), NULL};
    g_autoptr(audit_report_t) report = audit_folders(folders, error);
    return report != NULL &&
           (report->problem_count == 0 ||
            FAIL(error, "the audit found: %s", (char *)report->problems->pdata[0]));
}

admin_client_t *peer_warren_connect(const venue_t *venue, GError **error)
{
    return admin_client_connect(peer_warren_data_folder(venue), error);
}

bool peer_warren_enlist(venue_t *venue, admin_client_t *admin, GError **error)
{
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    for (uint32_t player = 0; player < venue->players; player++) {
        g_ptr_array_add(rooms, peer_warren_room(venue, player / venue->per_room));
    }
    venue->seats = enlist_bots(admin, rooms, venue->arena, error);
    return venue->seats != NULL;
}

static process_t *start_scripted(const venue_t *venue, GError **error)
{
    static const char script[] = "function on_say(player, text)\n"
                                 "  if text == 'hello' then room.emit('Hello.') end\n"
                                 "end\n";
    const char *file = arena_printf(venue->arena, "%s/listen.lua", venue->folder);
    venue_t scripted = *venue;
    scripted.room_fields = ", script: listen.lua";
    return g_file_set_contents(file, script, -1, error) ? start(&scripted, error) : NULL;
}

static bool book(venue_t *venue, GError **error)
{
    if (venue->seats != NULL) {
        return true;
    }
    g_autoptr(admin_client_t) admin = peer_warren_connect(venue, error);
    return admin != NULL && peer_warren_enlist(venue, admin, error);
}

static const char *path(G_GNUC_UNUSED const venue_t *venue, G_GNUC_UNUSED uint32_t player)
{
    return GATEWAY_PATH;
}

static void greet(const venue_t *venue, uint32_t player, websocket_t *socket)
{
    const Warren__BotLogin *logins = venue->seats;
    request_resume(socket, &logins[player]);
}

static bool read_greeting(G_GNUC_UNUSED const venue_t *venue, const uint8_t *bytes, size_t size,
                          bool *seated, GError **error)
{
    g_autoptr(arena_t) scratch = arena_new();
    const Warren__ServerMessage *message =
        codec_unpack(scratch, &warren__server_message__descriptor, bytes, size);
    if (message == NULL) {
        return FAIL(error, "a message could not be decoded");
    }
    *seated = message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY;
    if (*seated && message->reply->code != WARREN__CODE__OK) {
        return FAIL(error, "a login was refused with code %d", message->reply->code);
    }
    return true;
}

/* The characters are new, so their request ids start from 1 too. */
void peer_warren_say(websocket_t *socket, uint64_t number, const char *line)
{
    Warren__Action action = WARREN__ACTION__INIT;
    action.verb = "say";
    action.text = (char *)line;
    request_action(socket, number, &action);
}

const peer_t peer_warren = {.name = "warren",
                            .subprotocol = SUBPROTOCOL_PROTOBUF,
                            .start = start,
                            .book = book,
                            .path = path,
                            .greet = greet,
                            .read_greeting = read_greeting,
                            .say = peer_warren_say};

const peer_t peer_scripted = {.name = "scripted",
                              .subprotocol = SUBPROTOCOL_PROTOBUF,
                              .start = start_scripted,
                              .book = book,
                              .path = path,
                              .greet = greet,
                              .read_greeting = read_greeting,
                              .say = peer_warren_say};
