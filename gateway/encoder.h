/* Turns one server message at a time into bytes, once per wire format however many receive it.
 * What it returns lasts until the next call. */
#pragma once

#include "gateway/typeset.h"
#include "messages/client.pb-c.h"

#include <glib.h>

typedef struct encoder encoder_t;

encoder_t *encoder_new(void);
void encoder_free(encoder_t *encoder);

/* Borrows `message` for the calls that follow. */
void encoder_begin(encoder_t *encoder, const Warren__ServerMessage *message);
const Warren__ServerMessage *encoder_message(const encoder_t *encoder);

/* Whole WebSocket frames. */
const GString *encoder_protobuf_frame(encoder_t *encoder);
const GString *encoder_json_frame(encoder_t *encoder);

typedef struct {
    const char *bytes;
    size_t size;
} lines_t;

/* Telnet lines, as the player `viewer` reads them on that screen. `viewer` may be NULL. */
lines_t encoder_lines(encoder_t *encoder, const char *viewer, screen_t screen);

/* As gmcp_describe_talk. */
const GString *encoder_gmcp_talk(encoder_t *encoder);
