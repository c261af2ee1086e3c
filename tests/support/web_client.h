/* A WebSocket player, in JSON or protobuf. Messages that it returns last as long as the client.
 * It answers pings while it waits for a message. Functions named `try` report a closed
 * connection, with NULL or false; the others fail the test. */
#pragma once

#include "messages/client.pb-c.h"
#include "tests/support/stream.h"

#include <wslay/wslay.h>

typedef struct web_client web_client_t;

typedef enum {
    WEB_JSON,
    WEB_PROTOBUF,
} web_format_t;

typedef struct {
    enum wslay_opcode opcode;
    const uint8_t *payload; /* A NUL follows it. */
    size_t size;
} web_frame_t;

/* Connects, shakes hands and reads Hello. */
web_client_t *web_client_open(uint16_t port, web_format_t format);

/* Opens a client and creates a player with TEST_PASSWORD, as request 0. */
web_client_t *web_client_create(uint16_t port, web_format_t format, const char *name);

/* Takes over a stream whose handshake has been read. */
web_client_t *web_client_adopt(stream_t stream, web_format_t format);

void web_client_free(web_client_t *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(web_client_t, web_client_free)

/* The last Welcome that was read, or NULL. */
const Warren__Welcome *web_client_welcome(const web_client_t *client);

/* Sends a request that is given as JSON, whatever the client's format. For short, ' stands for ":
 * web_client_send(client, "{'id': %d, 'line': 'look'}", 1). */
void web_client_send(web_client_t *client, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool web_client_try_send_request(web_client_t *client, const Warren__Request *request);

const Warren__ServerMessage *web_client_next(web_client_t *client);
const Warren__ServerMessage *web_client_try_next(web_client_t *client);

/* These pass over other messages. */
const Warren__Reply *web_client_reply(web_client_t *client);
const Warren__Reply *web_client_try_reply(web_client_t *client);
const Warren__Event *web_client_await_event(web_client_t *client, Warren__Event__BodyCase kind);

/* Sends a line with the next id after the highest sent so far, and reads through its reply. */
const Warren__Reply *web_client_command(web_client_t *client, const char *line);

/* Appends one frame as a client sends it. */
void web_frame_append(GString *out, enum wslay_opcode opcode, bool is_final, const void *payload,
                      size_t size);

/* Sends `text` as one frame, as it is. */
void web_client_send_frame(web_client_t *client, enum wslay_opcode opcode, const char *text);

/* Passes over other frames, and answers none. */
web_frame_t web_client_await_frame(web_client_t *client, enum wslay_opcode opcode);

/* Reads to the end of the connection, and returns the status in its close frame. */
int web_client_await_close(web_client_t *client);

stream_t *web_client_stream(web_client_t *client);

/* The head of a request to open the WebSocket. `headers` are whole lines. The caller owns it. */
char *web_handshake(const char *headers);

/* Sends `request` as it is, and returns the whole response. The caller owns it. */
char *web_fetch(uint16_t port, const char *request);
