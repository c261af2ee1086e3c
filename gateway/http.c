#include "gateway/http.h"

#include "gateway/http_request.h"
#include "gateway/websocket.h"

#define PLAIN_TEXT "Content-Type: text/plain; charset=utf-8\r\n"
#define HTML "Content-Type: text/html; charset=utf-8\r\n"
#define WEBSOCKET_VERSION "13"

enum {
    WEBSOCKET_KEY_LENGTH = 24,
};

static const char front_page[] =
    "<!DOCTYPE html>\n"
    "<html lang=\"en\">\n"
    "<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<title>Warren</title>\n"
    "<h1>Warren</h1>\n"
    "<p>This is a Warren server. To play, point telnet or a MUD client at its telnet port.</p>\n"
    "<dl>\n"
    "<dt><code>/ws</code></dt>\n"
    "<dd>The WebSocket for programs, with the subprotocol <code>" SUBPROTOCOL_JSON "</code>\n"
    "or <code>" SUBPROTOCOL_PROTOBUF "</code>.</dd>\n"
    "<dt><a href=\"healthz\"><code>/healthz</code></a></dt>\n"
    "<dd>Whether every shard answers and can save.</dd>\n"
    "</dl>\n"
    "</html>\n";

typedef struct {
    link_t *link;
    http_request_t *request;
    const char *rest; /* What came after the head in the same read. */
    size_t rest_size;
} exchange_t;

/* `headers` are whole lines. */
static void write_head(link_t *link, enum http_status status, const char *headers, size_t body_size)
{
    g_autofree char *head = g_strdup_printf("HTTP/1.1 %d %s\r\n"
                                            "%s"
                                            "Content-Length: %zu\r\n"
                                            "Cache-Control: no-store\r\n"
                                            "X-Content-Type-Options: nosniff\r\n"
                                            "Connection: close\r\n\r\n",
                                            status, http_status_str(status), headers, body_size);
    link_write(link, head, strlen(head));
}

static void respond(exchange_t *exchange, enum http_status status, const char *headers,
                    const char *body)
{
    write_head(exchange->link, status, headers, strlen(body));
    if (http_request_method(exchange->request) != HTTP_HEAD) {
        link_write(exchange->link, body, strlen(body));
    }
    link_finish(exchange->link);
}

static void free_exchange(void *self)
{
    exchange_t *exchange = self;
    http_request_free(exchange->request);
    g_free(exchange);
}

static void serve_front_page(exchange_t *exchange)
{
    respond(exchange, HTTP_STATUS_OK, HTML, front_page);
}

static void serve_health(exchange_t *exchange)
{
    const char *trouble = switchboard_trouble(link_owner(exchange->link)->board);
    g_autofree char *body = g_strconcat(trouble == NULL ? "ok" : trouble, "\n", NULL);
    respond(exchange, trouble == NULL ? HTTP_STATUS_OK : HTTP_STATUS_SERVICE_UNAVAILABLE,
            PLAIN_TEXT, body);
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
    free_exchange(exchange);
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
        respond(exchange, HTTP_STATUS_UPGRADE_REQUIRED,
                PLAIN_TEXT "Upgrade: websocket\r\nSec-WebSocket-Version: " WEBSOCKET_VERSION "\r\n",
                "This address takes WebSocket connections, version " WEBSOCKET_VERSION ".\n");
    } else if (key == NULL || strlen(key) != WEBSOCKET_KEY_LENGTH) {
        respond(exchange, HTTP_STATUS_BAD_REQUEST, PLAIN_TEXT,
                "Sec-WebSocket-Key must be 16 bytes in base64.\n");
    } else if (subprotocol == NULL && offered[0] != NULL) {
        respond(exchange, HTTP_STATUS_BAD_REQUEST, PLAIN_TEXT,
                "Unknown subprotocol. Offer " SUBPROTOCOL_JSON " or " SUBPROTOCOL_PROTOBUF ".\n");
    } else {
        upgrade(exchange, key, subprotocol);
    }
}

static const struct {
    const char *path;
    void (*serve)(exchange_t *exchange);
} routes[] = {
    {"/", serve_front_page},
    {"/healthz", serve_health},
    {"/ws", serve_websocket},
};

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
        respond(exchange, HTTP_STATUS_METHOD_NOT_ALLOWED, PLAIN_TEXT "Allow: GET, HEAD\r\n",
                "Only GET and HEAD are served.\n");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        if (http_request_has_path(exchange->request, routes[i].path)) {
            routes[i].serve(exchange);
            return;
        }
    }
    respond(exchange, HTTP_STATUS_NOT_FOUND, PLAIN_TEXT, "There is nothing at this address.\n");
}

static void receive(void *self, const char *bytes, size_t size)
{
    exchange_t *exchange = self;
    size_t used = 0;
    switch (http_request_feed(exchange->request, bytes, size, &used)) {
    case HTTP_HEAD_UNFINISHED:
        break;
    case HTTP_HEAD_COMPLETE:
        exchange->rest = bytes + used;
        exchange->rest_size = size - used;
        find_client(exchange);
        route(exchange);
        break;
    case HTTP_HEAD_MALFORMED:
        respond(exchange, HTTP_STATUS_BAD_REQUEST, PLAIN_TEXT,
                "That is not an HTTP request. This is the web port; telnet has its own.\n");
        break;
    case HTTP_HEAD_TOO_LARGE:
        respond(exchange, HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE, PLAIN_TEXT,
                "The request's headers are too large.\n");
        break;
    }
}

static void end_input(void *self)
{
    exchange_t *exchange = self;
    link_drop(exchange->link);
}

static const protocol_t protocol = {
    .receive = receive,
    .end_input = end_input,
    .free = free_exchange,
};

static void serve(link_t *link)
{
    exchange_t *exchange = g_new0(exchange_t, 1);
    exchange->link = link;
    exchange->request = http_request_new();
    link_set_protocol(link, &protocol, exchange);
}

static void refuse(link_t *link, const char *reason)
{
    g_autofree char *body = g_strconcat(reason, "\n", NULL);
    write_head(link, HTTP_STATUS_SERVICE_UNAVAILABLE, PLAIN_TEXT, strlen(body));
    link_write(link, body, strlen(body));
}

const service_t http_service = {.option = "--web", .serve = serve, .refuse = refuse};
