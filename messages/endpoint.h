/* TCP addresses as people write them: `127.0.0.1:4000`, `[::1]:4000` or `localhost:4000`. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/socket.h>

enum {
    ENDPOINT_HOST_BYTES_MAX = 64, /* In numeric form, with its NUL. */
};

typedef struct {
    struct sockaddr_storage address;
    socklen_t size;
} endpoint_t;

/* Blocks while a name is looked up. A name with addresses of both kinds gives its IPv4 one. */
bool endpoint_parse(const char *text, endpoint_t *endpoint, GError **error);

/* The numeric host alone. */
void endpoint_host(const endpoint_t *endpoint, char host[ENDPOINT_HOST_BYTES_MAX]);

/* Numeric HOST:PORT. The caller owns it. */
char *endpoint_format(const endpoint_t *endpoint);

bool endpoint_is_loopback(const endpoint_t *endpoint);

/* A listening socket that does not block, or -1. A port of 0 becomes the one that it got. */
int endpoint_listen(endpoint_t *endpoint, GError **error);
