/* One request on the web port, and the sending of its response. */
#pragma once

#include "gateway/http_request.h"
#include "gateway/link.h"
#include "gateway/switchboard/images.h"

typedef struct {
    link_t *link;
    http_request_t *request;
    bool is_read;     /* Any more input is ignored. */
    const char *rest; /* What came after the head in the same read. */
    size_t rest_size;
    image_wish_t *wish; /* While it waits for an image. */
    GBytes *body;       /* Once there is a response. It is shared, and copied a piece at a time. */
    size_t written;
} exchange_t;

exchange_t *exchange_new(link_t *link);
void exchange_free(void *exchange);

/* `headers` are whole lines, in all of these. */
void exchange_respond(exchange_t *exchange, enum http_status status, const char *headers,
                      GBytes *body);

/* With plain text that is not to be cached. */
void exchange_respond_text(exchange_t *exchange, enum http_status status, const char *headers,
                           const char *text);

/* The same, for a link that has no exchange. */
void exchange_write_text(link_t *link, enum http_status status, const char *text);

/* The protocol's `has_sent`. It writes the body's next piece, or finishes the link. */
void exchange_continue(void *exchange);
