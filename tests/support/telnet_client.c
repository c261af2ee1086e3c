#include "tests/support/telnet_client.h"

#include "tests/support/suite.h"

#include <libtelnet.h>

#define GO_AHEAD "\xFF\xF9"

struct telnet_client {
    stream_t stream;
    telnet_t *parser;
    GString *text;
};

static void keep_text(G_GNUC_UNUSED telnet_t *parser, telnet_event_t *event, void *text)
{
    if (event->type == TELNET_EV_DATA) {
        g_string_append_len(text, event->data.buffer, (gssize)event->data.size);
    }
}

/* Frees `bytes`, which may be NULL. */
static const char *text_of(telnet_client_t *client, char *bytes)
{
    if (bytes == NULL) {
        return NULL;
    }
    g_string_truncate(client->text, 0);
    telnet_recv(client->parser, bytes, strlen(bytes));
    g_free(bytes);
    return client->text->str;
}

static const char *require(telnet_client_t *client, const char *text)
{
    if (text == NULL) {
        cr_assert_fail("the server closed the connection after:\n%s",
                       telnet_client_await_close(client));
    }
    return text;
}

telnet_client_t *telnet_client_open(uint16_t port)
{
    telnet_client_t *client = g_new0(telnet_client_t, 1);
    client->stream = stream_connect(port);
    client->text = g_string_new(NULL);
    client->parser = telnet_init(NULL, keep_text, TELNET_FLAG_PROXY, client->text);
    telnet_client_reply(client);
    return client;
}

static telnet_client_t *log_in(uint16_t port, const char *verb, const char *name)
{
    telnet_client_t *client = telnet_client_open(port);
    assert_contains(telnet_client_command(client, "%s %s " TEST_PASSWORD, verb, name), "Exits:");
    return client;
}

telnet_client_t *telnet_client_create(uint16_t port, const char *name)
{
    return log_in(port, "create", name);
}

telnet_client_t *telnet_client_connect(uint16_t port, const char *name)
{
    return log_in(port, "connect", name);
}

void telnet_client_free(telnet_client_t *client)
{
    stream_close(&client->stream);
    telnet_free(client->parser);
    g_string_free(client->text, true);
    g_free(client);
}

const char *telnet_client_text(const telnet_client_t *client)
{
    return client->text->str;
}

G_GNUC_PRINTF(2, 0)
static const char *run_command(telnet_client_t *client, const char *format, va_list arguments)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_append_vprintf(line, format, arguments);
    g_string_append(line, "\r\n");
    return telnet_client_try_send(client, line->str) ? telnet_client_try_reply(client) : NULL;
}

const char *telnet_client_command(telnet_client_t *client, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reply = run_command(client, format, arguments);
    va_end(arguments);
    return require(client, reply);
}

const char *telnet_client_try_command(telnet_client_t *client, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reply = run_command(client, format, arguments);
    va_end(arguments);
    return reply;
}

void telnet_client_send(telnet_client_t *client, const char *text)
{
    cr_assert(telnet_client_try_send(client, text), "the server closed the connection");
}

bool telnet_client_try_send(telnet_client_t *client, const char *text)
{
    return stream_write(&client->stream, text, strlen(text));
}

const char *telnet_client_reply(telnet_client_t *client)
{
    return require(client, telnet_client_try_reply(client));
}

const char *telnet_client_try_reply(telnet_client_t *client)
{
    return text_of(client, stream_take_through(&client->stream, GO_AHEAD));
}

const char *telnet_client_await(telnet_client_t *client, const char *text)
{
    return require(client, text_of(client, stream_take_through(&client->stream, text)));
}

const char *telnet_client_await_close(telnet_client_t *client)
{
    return text_of(client, stream_take_rest(&client->stream));
}

stream_t *telnet_client_stream(telnet_client_t *client)
{
    return &client->stream;
}
