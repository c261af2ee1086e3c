/* The GMCP messages that the server sends. Each function appends a name, a space and JSON, or
 * nothing if its text is not UTF-8. */
#pragma once

#include "messages/client.pb-c.h"

#include <glib.h>

#define GMCP_ROOM_INFO "Room.Info"
#define GMCP_CHAR_NAME "Char.Name"
#define GMCP_CHAR_VITALS "Char.Vitals"
#define GMCP_CHANNEL_TEXT "Comm.Channel.Text"

void gmcp_describe_room(GString *out, const Warren__RoomView *room);
void gmcp_describe_name(GString *out, const char *name);
void gmcp_describe_vitals(GString *out, const Warren__Vitals *vitals);
void gmcp_describe_goodbye(GString *out, const Warren__Goodbye *goodbye);

/* Nothing unless the message is a `say`, a `tell` or a line on a channel. */
void gmcp_describe_talk(GString *out, const Warren__ServerMessage *message);
