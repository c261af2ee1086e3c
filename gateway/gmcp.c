#include "gateway/gmcp.h"

#include "gateway/gmcp_messages.h"

#include <jansson.h>
#include <string.h>

typedef enum {
    TOPIC_ROOM,
    TOPIC_NAME,
    TOPIC_VITALS,
    TOPIC_TALK,
    TOPIC_COUNT,
} topic_t;

static const char *const topic_names[TOPIC_COUNT] = {
    [TOPIC_ROOM] = GMCP_ROOM_INFO,
    [TOPIC_NAME] = GMCP_CHAR_NAME,
    [TOPIC_VITALS] = GMCP_CHAR_VITALS,
    [TOPIC_TALK] = GMCP_CHANNEL_TEXT,
};

static bool wants(const gmcp_t *gmcp, topic_t topic)
{
    return (gmcp->unwanted & (1U << topic)) == 0;
}

/* The topics under a module such as "Char 1", whose version does not matter. */
static unsigned topics_in(const char *module)
{
    size_t length = strcspn(module, " ");
    unsigned topics = 0;
    for (topic_t topic = 0; topic < TOPIC_COUNT; topic++) {
        const char *name = topic_names[topic];
        if (g_ascii_strncasecmp(name, module, length) == 0 &&
            (name[length] == '.' || name[length] == '\0')) {
            topics |= 1U << topic;
        }
    }
    return topics;
}

/* False unless `json` is a list. */
static bool read_modules(const char *json, uint8_t *topics)
{
    json_t *list = json_loads(json, 0, NULL);
    *topics = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *module = json_string_value(json_array_get(list, i));
        *topics |= (uint8_t)(module != NULL ? topics_in(module) : 0);
    }
    bool is_list = json_is_array(list);
    json_decref(list);
    return is_list;
}

static bool is_named(const char *name, const char *known)
{
    return g_ascii_strcasecmp(name, known) == 0;
}

void gmcp_receive(gmcp_t *gmcp, telnet_t *telnet, const char *bytes, size_t size)
{
    static const char ping[] = "Core.Ping";
    g_autofree char *text = size > 0 ? g_strndup(bytes, size) : g_strdup("");
    g_autofree char *name = g_strndup(text, strcspn(text, " \r\n["));
    const char *json = text + strlen(name);
    uint8_t topics = 0;
    if (is_named(name, ping)) {
        telnet_subnegotiation(telnet, TELOPT_GMCP, ping, strlen(ping));
    } else if (is_named(name, "Core.Supports.Set") && read_modules(json, &topics)) {
        gmcp->unwanted = (uint8_t)~topics;
    } else if (is_named(name, "Core.Supports.Add") && read_modules(json, &topics)) {
        gmcp->unwanted &= (uint8_t)~topics;
    } else if (is_named(name, "Core.Supports.Remove") && read_modules(json, &topics)) {
        gmcp->unwanted |= topics;
    }
}

static void send_text(telnet_t *telnet, const GString *text)
{
    if (text->len > 0) {
        telnet_subnegotiation(telnet, TELOPT_GMCP, text->str, text->len);
    }
}

static void tell_vitals(gmcp_t *gmcp, telnet_t *telnet, const Warren__Vitals *vitals)
{
    if (gmcp->knows_vitals && vitals->hp == gmcp->hp && vitals->hp_max == gmcp->hp_max) {
        return;
    }
    gmcp->knows_vitals = true;
    gmcp->hp = vitals->hp;
    gmcp->hp_max = vitals->hp_max;
    g_autoptr(GString) text = g_string_new(NULL);
    gmcp_describe_vitals(text, vitals);
    send_text(telnet, text);
}

/* Tells what is new of the player, if they are among `things`. */
static void tell_of_self(gmcp_t *gmcp, telnet_t *telnet, Warren__Thing *const *things, size_t count,
                         const char *viewer)
{
    const Warren__Thing *self = NULL;
    for (size_t i = 0; i < count && self == NULL; i++) {
        self = g_strcmp0(things[i]->id, viewer) == 0 ? things[i] : NULL;
    }
    if (self == NULL) {
        return;
    }
    if (!gmcp->knows_name && wants(gmcp, TOPIC_NAME)) {
        gmcp->knows_name = true;
        g_autoptr(GString) text = g_string_new(NULL);
        gmcp_describe_name(text, self->name);
        send_text(telnet, text);
    }
    if (self->vitals != NULL && wants(gmcp, TOPIC_VITALS)) {
        tell_vitals(gmcp, telnet, self->vitals);
    }
}

static void tell_of_room(gmcp_t *gmcp, telnet_t *telnet, const Warren__RoomView *room,
                         const char *viewer)
{
    tell_of_self(gmcp, telnet, room->things, room->n_things, viewer);
    if (wants(gmcp, TOPIC_ROOM)) {
        g_autoptr(GString) text = g_string_new(NULL);
        gmcp_describe_room(text, room);
        send_text(telnet, text);
    }
}

void gmcp_accompany(gmcp_t *gmcp, telnet_t *telnet, encoder_t *encoder, const char *viewer)
{
    const Warren__ServerMessage *message = encoder_message(encoder);
    if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY &&
        message->reply->body_case == WARREN__REPLY__BODY_ROOM) {
        tell_of_room(gmcp, telnet, message->reply->room, viewer);
    }
    if (message->body_case != WARREN__SERVER_MESSAGE__BODY_EVENT) {
        return;
    }
    const Warren__Event *event = message->event;
    if (event->body_case == WARREN__EVENT__BODY_SNAPSHOT) {
        tell_of_room(gmcp, telnet, event->snapshot->room, viewer);
    } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE) {
        const Warren__Occurrence *occurrence = event->occurrence;
        tell_of_self(gmcp, telnet, occurrence->updated, occurrence->n_updated, viewer);
    } else if (event->body_case == WARREN__EVENT__BODY_GOODBYE) {
        g_autoptr(GString) text = g_string_new(NULL);
        gmcp_describe_goodbye(text, event->goodbye);
        send_text(telnet, text);
    } else if (wants(gmcp, TOPIC_TALK)) {
        send_text(telnet, encoder_gmcp_talk(encoder));
    }
}
