/* A player on a plain socket, which answers no negotiation.
 *
 * Text comes back with telnet commands and prompts' marks removed, and with its CR LFs. It belongs
 * to the client and lasts until the next call. Each call takes up where the last one stopped, so
 * a reply starts with any events that came before it. Functions named `try` report a closed
 * connection, with NULL or false; the others fail the test. */
#pragma once

#include "tests/support/stream.h"

#define TEST_PASSWORD "correct-horse"

typedef struct telnet_client telnet_client_t;

/* Connects and reads the greeting. */
telnet_client_t *telnet_client_open(uint16_t port);

/* Opens a client and logs in with TEST_PASSWORD. telnet_client_text then has the first room. */
telnet_client_t *telnet_client_create(uint16_t port, const char *name);
telnet_client_t *telnet_client_connect(uint16_t port, const char *name);

void telnet_client_free(telnet_client_t *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(telnet_client_t, telnet_client_free)

/* What the last call read. */
const char *telnet_client_text(const telnet_client_t *client);

/* Sends a line, and reads through the next prompt. */
const char *telnet_client_command(telnet_client_t *client, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
const char *telnet_client_try_command(telnet_client_t *client, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

/* Sends the bytes of `text` as they are. */
void telnet_client_send(telnet_client_t *client, const char *text);
bool telnet_client_try_send(telnet_client_t *client, const char *text);

/* Reads through the next prompt. */
const char *telnet_client_reply(telnet_client_t *client);
const char *telnet_client_try_reply(telnet_client_t *client);

/* Reads through `text`. Prompts on the way are passed over. */
const char *telnet_client_await(telnet_client_t *client, const char *text);

/* Reads until the server closes the connection. */
const char *telnet_client_await_close(telnet_client_t *client);

/* The connection itself, with telnet commands left in. */
stream_t *telnet_client_stream(telnet_client_t *client);
