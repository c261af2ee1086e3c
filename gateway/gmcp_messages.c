#include "gateway/gmcp_messages.h"

#include "gateway/render.h"

#include <jansson.h>
#include <stdlib.h>

/* Frees `value`, which may be NULL. In ASCII, it reads the same whatever the client's charset. */
static void append_message(GString *out, const char *name, json_t *value)
{
    char *json = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    if (json != NULL) {
        g_string_append_printf(out, "%s %s", name, json);
    }
    free(json);
    json_decref(value);
}

static const char *abbreviate(const char *direction)
{
    static const struct {
        const char *name;
        const char *abbreviation;
    } known[] = {
        {"north", "n"},      {"east", "e"},       {"south", "s"},      {"west", "w"},
        {"northeast", "ne"}, {"southeast", "se"}, {"southwest", "sw"}, {"northwest", "nw"},
        {"up", "u"},         {"down", "d"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_equal(direction, known[i].name)) {
            return known[i].abbreviation;
        }
    }
    return direction;
}

void gmcp_describe_room(GString *out, const Warren__RoomView *room)
{
    json_t *exits = json_object();
    for (size_t i = 0; i < room->n_exits; i++) {
        const Warren__ExitView *exit = room->exits[i];
        json_object_set_new(exits, abbreviate(exit->direction), json_integer(exit->number));
    }
    const char *area = room->zone_name != NULL ? room->zone_name : room->zone;
    const char *environment = room->environment != NULL ? room->environment : "unknown";
    append_message(out, GMCP_ROOM_INFO,
                   json_pack("{s:I, s:s, s:s, s:s, s:s, s:o}", "num", (json_int_t)room->number,
                             "id", room->id, "name", room->name, "area", area != NULL ? area : "",
                             "environment", environment, "exits", exits));
}

void gmcp_describe_name(GString *out, const char *name)
{
    append_message(out, GMCP_CHAR_NAME, json_pack("{s:s, s:s}", "name", name, "fullname", name));
}

void gmcp_describe_vitals(GString *out, const Warren__Vitals *vitals)
{
    append_message(
        out, GMCP_CHAR_VITALS,
        json_pack("{s:I, s:I}", "hp", (json_int_t)vitals->hp, "maxhp", (json_int_t)vitals->hp_max));
}

void gmcp_describe_goodbye(GString *out, const Warren__Goodbye *goodbye)
{
    append_message(out, "Core.Goodbye", json_string(goodbye->message));
}

static void describe_line(GString *out, const char *channel, const char *talker,
                          const Warren__ServerMessage *message)
{
    g_autoptr(GString) line = g_string_new(NULL);
    render_message(line, message, NULL);
    append_message(out, GMCP_CHANNEL_TEXT,
                   json_pack("{s:s, s:s, s:s}", "channel", channel, "talker", talker, "text",
                             g_strchomp(line->str)));
}

void gmcp_describe_talk(GString *out, const Warren__ServerMessage *message)
{
    if (message->body_case != WARREN__SERVER_MESSAGE__BODY_EVENT) {
        return;
    }
    const Warren__Event *event = message->event;
    if (event->body_case == WARREN__EVENT__BODY_CHAT) {
        describe_line(out, event->chat->channel, event->chat->name, message);
    } else if (event->body_case == WARREN__EVENT__BODY_SAID) {
        describe_line(out, "say", event->said->name, message);
    } else if (event->body_case == WARREN__EVENT__BODY_TOLD) {
        describe_line(out, "tell", event->told->name, message);
    }
}
