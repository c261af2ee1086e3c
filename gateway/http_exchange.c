#include "gateway/http_exchange.h"

#define PLAIN_TEXT "Content-Type: text/plain; charset=utf-8\r\nCache-Control: no-store\r\n"

enum {
    PIECE_BYTES = 32 * 1024,
    PIECE_PATIENCE_MS = 30000,
};

exchange_t *exchange_new(link_t *link)
{
    exchange_t *exchange = g_new0(exchange_t, 1);
    exchange->link = link;
    exchange->request = http_request_new();
    return exchange;
}

void exchange_free(void *exchange)
{
    exchange_t *ended = exchange;
    g_clear_pointer(&ended->wish, image_wish_cancel);
    g_clear_pointer(&ended->body, g_bytes_unref);
    http_request_free(ended->request);
    g_free(ended);
}

static void write_head(link_t *link, enum http_status status, const char *headers, size_t body_size)
{
    g_autofree char *head = g_strdup_printf("HTTP/1.1 %d %s\r\n"
                                            "%s"
                                            "Content-Length: %zu\r\n"
                                            "X-Content-Type-Options: nosniff\r\n"
                                            "Connection: close\r\n\r\n",
                                            status, http_status_str(status), headers, body_size);
    link_write(link, head, strlen(head));
}

static void write_piece(exchange_t *exchange)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(exchange->body, &size);
    size_t piece = MIN(size - exchange->written, PIECE_BYTES);
    if (piece > 0) {
        link_write(exchange->link, bytes + exchange->written, piece);
    }
    exchange->written += piece;
    link_wait(exchange->link, PIECE_PATIENCE_MS);
}

void exchange_continue(void *exchange)
{
    exchange_t *going = exchange;
    if (going->body == NULL) {
        return;
    }
    if (going->written < g_bytes_get_size(going->body)) {
        write_piece(going);
    } else {
        link_finish(going->link);
    }
}

void exchange_respond(exchange_t *exchange, enum http_status status, const char *headers,
                      GBytes *body)
{
    write_head(exchange->link, status, headers, g_bytes_get_size(body));
    if (http_request_method(exchange->request) == HTTP_HEAD || status == HTTP_STATUS_NOT_MODIFIED) {
        link_finish(exchange->link);
    } else {
        exchange->body = g_bytes_ref(body);
        write_piece(exchange);
    }
}

void exchange_respond_text(exchange_t *exchange, enum http_status status, const char *headers,
                           const char *text)
{
    g_autofree char *all_headers = g_strconcat(PLAIN_TEXT, headers, NULL);
    g_autoptr(GBytes) body = g_bytes_new(text, strlen(text));
    exchange_respond(exchange, status, all_headers, body);
}

void exchange_write_text(link_t *link, enum http_status status, const char *text)
{
    write_head(link, status, PLAIN_TEXT, strlen(text));
    link_write(link, text, strlen(text));
}
