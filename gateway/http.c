#include "gateway/http.h"

#include "gateway/http_files.h"
#include "gateway/websocket.h"

#define WEBSOCKET_VERSION "13"

enum {
    WEBSOCKET_KEY_LENGTH = 24,
};

static void serve_health(exchange_t *exchange)
{
    const char *trouble = switchboard_trouble(link_owner(exchange->link)->board);
    g_autofree char *body = g_strconcat(trouble == NULL ? "ok" : trouble, "\n", NULL);
    exchange_respond_text(
        exchange, trouble == NULL ? HTTP_STATUS_OK : HTTP_STATUS_SERVICE_UNAVAILABLE, "", body);
}

static bool header_lists(const http_request_t *request, const char *name, const char *value)
{
    g_auto(GStrv) values = http_request_header_list(request, name);
    for (size_t i = 0; values[i] != NULL; i++) {
        if (g_ascii_strcasecmp(values[i], value) == 0) {
            return true;
        }
    }
    return false;
}

/* `subprotocol` is NULL if the client named none. Frees the exchange. */
static void upgrade(exchange_t *exchange, const char *key, const char *subprotocol)
{
    g_autofree char *answer = websocket_accept_key(key);
    g_autoptr(GString) head = g_string_new("HTTP/1.1 101 Switching Protocols\r\n"
                                           "Upgrade: websocket\r\n"
                                           "Connection: Upgrade\r\n");
    g_string_append_printf(head, "Sec-WebSocket-Accept: %s\r\n", answer);
    if (subprotocol != NULL) {
        g_string_append_printf(head, "Sec-WebSocket-Protocol: %s\r\n", subprotocol);
    }
    g_string_append(head, "\r\n");
    link_write(exchange->link, head->str, head->len);
    websocket_serve(exchange->link, g_strcmp0(subprotocol, SUBPROTOCOL_PROTOBUF) == 0,
                    exchange->rest, exchange->rest_size);
    exchange_free(exchange);
}

static const char *first_known_subprotocol(GStrv offered)
{
    for (size_t i = 0; offered[i] != NULL; i++) {
        if (g_str_equal(offered[i], SUBPROTOCOL_JSON) ||
            g_str_equal(offered[i], SUBPROTOCOL_PROTOBUF)) {
            return offered[i];
        }
    }
    return NULL;
}

static void serve_websocket(exchange_t *exchange)
{
    const http_request_t *request = exchange->request;
    const char *key = http_request_header(request, "sec-websocket-key");
    g_auto(GStrv) offered = http_request_header_list(request, "sec-websocket-protocol");
    const char *subprotocol = first_known_subprotocol(offered);

    if (http_request_method(request) != HTTP_GET ||
        !header_lists(request, "upgrade", "websocket") ||
        !header_lists(request, "connection", "upgrade") ||
        !header_lists(request, "sec-websocket-version", WEBSOCKET_VERSION)) {
        exchange_respond_text(
            exchange, HTTP_STATUS_UPGRADE_REQUIRED,
            "Upgrade: websocket\r\nSec-WebSocket-Version: " WEBSOCKET_VERSION "\r\n",
            "This address takes WebSocket connections, version " WEBSOCKET_VERSION ".\n");
    } else if (key == NULL || strlen(key) != WEBSOCKET_KEY_LENGTH) {
        exchange_respond_text(exchange, HTTP_STATUS_BAD_REQUEST, "",
                              "Sec-WebSocket-Key must be 16 bytes in base64.\n");
    } else if (subprotocol == NULL && offered[0] != NULL) {
        exchange_respond_text(exchange, HTTP_STATUS_BAD_REQUEST, "",
                              "Unknown subprotocol. Offer " SUBPROTOCOL_JSON
                              " or " SUBPROTOCOL_PROTOBUF ".\n");
    } else {
        upgrade(exchange, key, subprotocol);
    }
}

static void find_client(const exchange_t *exchange)
{
    g_auto(GStrv) hops = http_request_header_list(exchange->request, "x-forwarded-for");
    char host[ENDPOINT_HOST_BYTES_MAX];
    g_strlcpy(host, link_peer(exchange->link), sizeof(host));
    networks_follow_hops(link_owner(exchange->link)->proxies, hops, host);
    link_set_peer(exchange->link, host);
}

static void route(exchange_t *exchange)
{
    enum http_method method = http_request_method(exchange->request);
    if (method != HTTP_GET && method != HTTP_HEAD) {
        exchange_respond_text(exchange, HTTP_STATUS_METHOD_NOT_ALLOWED, "Allow: GET, HEAD\r\n",
                              "Only GET and HEAD are served.\n");
        return;
    }
    g_autofree char *path = http_request_path(exchange->request);
    if (g_str_equal(path, "/healthz")) {
        serve_health(exchange);
    } else if (g_str_equal(path, "/ws")) {
        serve_websocket(exchange);
    } else {
        http_files_serve(exchange, path);
    }
}

static void receive(void *self, const char *bytes, size_t size)
{
    exchange_t *exchange = self;
    if (exchange->is_read) {
        return;
    }
    size_t used = 0;
    http_head_t head = http_request_feed(exchange->request, bytes, size, &used);
    exchange->is_read = head != HTTP_HEAD_UNFINISHED;
    switch (head) {
    case HTTP_HEAD_UNFINISHED:
        break;
    case HTTP_HEAD_COMPLETE:
        exchange->rest = bytes + used;
        exchange->rest_size = size - used;
        find_client(exchange);
        route(exchange);
        break;
    case HTTP_HEAD_MALFORMED:
        exchange_respond_text(
            exchange, HTTP_STATUS_BAD_REQUEST, "",
            "That is not an HTTP request. This is the web port; telnet has its own.\n");
        break;
    case HTTP_HEAD_TOO_LARGE:
        exchange_respond_text(exchange, HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE, "",
                              "The request's headers are too large.\n");
        break;
    }
}

static void end_input(void *self)
{
    exchange_t *exchange = self;
    if (!exchange->is_read) {
        link_drop(exchange->link);
    }
}

/* The client has stopped reading. */
static void end_wait(void *self)
{
    exchange_t *exchange = self;
    link_drop(exchange->link);
}

static const protocol_t protocol = {
    .receive = receive,
    .end_input = end_input,
    .free = exchange_free,
    .end_wait = end_wait,
    .has_sent = exchange_continue,
};

static void serve(link_t *link)
{
    link_set_protocol(link, &protocol, exchange_new(link));
}

static void refuse(link_t *link, const char *reason)
{
    g_autofree char *body = g_strconcat(reason, "\n", NULL);
    exchange_write_text(link, HTTP_STATUS_SERVICE_UNAVAILABLE, body);
}

const service_t http_service = {.option = "--web", .serve = serve, .refuse = refuse};
