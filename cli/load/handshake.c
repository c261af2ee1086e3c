#include "cli/load/handshake.h"

#include "gateway/websocket.h"
#include "messages/errors.h"

#include <http_parser.h>
#include <string.h>

enum {
    KEY_WORDS = 4,
};

struct handshake {
    http_parser parser;
    char *request;
    char *proof;
    GString *values; /* Of all the headers so far. http-parser limits their size. */
    bool done;
};

handshake_t *handshake_new(const char *host, const char *path, const char *subprotocol)
{
    guint32 nonce[KEY_WORDS];
    for (size_t i = 0; i < KEY_WORDS; i++) {
        nonce[i] = g_random_int();
    }
    g_autofree char *key = g_base64_encode((const guchar *)nonce, sizeof(nonce));
    GString *request = g_string_new(NULL);
    g_string_printf(request,
                    "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n",
                    path, host, key);
    if (subprotocol != NULL) {
        g_string_append_printf(request, "Sec-WebSocket-Protocol: %s\r\n", subprotocol);
    }
    g_string_append(request, "\r\n");

    handshake_t *handshake = g_new0(handshake_t, 1);
    handshake->request = g_string_free(request, FALSE);
    handshake->proof = websocket_accept_key(key);
    handshake->values = g_string_new(NULL);
    http_parser_init(&handshake->parser, HTTP_RESPONSE);
    handshake->parser.data = handshake;
    return handshake;
}

void handshake_free(handshake_t *handshake)
{
    if (handshake != NULL) {
        g_free(handshake->request);
        g_free(handshake->proof);
        g_string_free(handshake->values, TRUE);
        g_free(handshake);
    }
}

const char *handshake_request(const handshake_t *handshake)
{
    return handshake->request;
}

static int on_header_value(http_parser *parser, const char *text, size_t length)
{
    handshake_t *handshake = parser->data;
    g_string_append_len(handshake->values, text, (gssize)length);
    return 0;
}

static int on_headers_complete(http_parser *parser)
{
    handshake_t *handshake = parser->data;
    handshake->done = true;
    return 2; /* http-parser's way to say that no more HTTP follows. */
}

bool handshake_read(handshake_t *handshake, const char *bytes, size_t size, size_t *used,
                    GError **error)
{
    static const http_parser_settings settings = {.on_header_value = on_header_value,
                                                  .on_headers_complete = on_headers_complete};
    http_parser *parser = &handshake->parser;
    *used = http_parser_execute(parser, &settings, bytes, size);
    if (HTTP_PARSER_ERRNO(parser) != HPE_OK) {
        return FAIL(error, "the answer is not HTTP: %s",
                    http_errno_description(HTTP_PARSER_ERRNO(parser)));
    }
    if (!handshake->done) {
        return true;
    }
    if (parser->status_code != HTTP_STATUS_SWITCHING_PROTOCOLS) {
        return FAIL(error, "the server answered with HTTP status %d", parser->status_code);
    }
    if (strstr(handshake->values->str, handshake->proof) == NULL) {
        return FAIL(error, "the server's answer does not match the WebSocket key");
    }
    return true;
}

bool handshake_is_done(const handshake_t *handshake)
{
    return handshake->done;
}
