/* Reads the head of one HTTP request, in whatever pieces it arrives. */
#pragma once

#include <glib.h>
#include <http_parser.h>
#include <stdbool.h>

enum {
    HTTP_HEAD_BYTES_MAX = 16 * 1024,
};

typedef struct http_request http_request_t;

typedef enum {
    HTTP_HEAD_UNFINISHED,
    HTTP_HEAD_COMPLETE,
    HTTP_HEAD_MALFORMED,
    HTTP_HEAD_TOO_LARGE,
} http_head_t;

http_request_t *http_request_new(void);
void http_request_free(http_request_t *request);

/* Sets `used` to the bytes that were part of the head. Call it only while that is unfinished. */
http_head_t http_request_feed(http_request_t *request, const char *bytes, size_t size,
                              size_t *used);

/* The rest are for a complete head. */
enum http_method http_request_method(const http_request_t *request);

/* Without the query, and not decoded. Empty if there is none. The caller owns it. */
char *http_request_path(const http_request_t *request);

/* `name` is in lower case. Repeated headers are joined by commas. NULL if there is none. */
const char *http_request_header(const http_request_t *request, const char *name);

/* A header's comma-separated values, perhaps none. The caller owns them. */
GStrv http_request_header_list(const http_request_t *request, const char *name);
