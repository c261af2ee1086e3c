/* Reads the header of the PROXY protocol, version 1 or 2, in which a proxy names its client. */
#pragma once

#include "messages/endpoint.h"

#include <stdint.h>

enum {
    PROXY_HEADER_BYTES_MAX = 4096, /* For version 2. Version 1 allows 107. */
};

typedef enum {
    PROXY_HEADER_UNFINISHED,
    PROXY_HEADER_COMPLETE,
    PROXY_HEADER_ABSENT, /* The bytes start like neither version. */
    PROXY_HEADER_MALFORMED,
} proxy_verdict_t;

typedef struct {
    size_t size;
    char client[ENDPOINT_HOST_BYTES_MAX]; /* Empty if it names none, as in a health check. */
} proxy_header_t;

/* `bytes` are all that the connection has brought so far. Sets `header` if it is complete. */
proxy_verdict_t proxy_header_read(const uint8_t *bytes, size_t size, proxy_header_t *header);
