/* A real nginx that runs deploy/nginx.conf, changed only in its ports and paths. */
#pragma once

#include "tests/gateway/village.h"
#include "tests/support/stream.h"

typedef struct nginx nginx_t;

typedef enum {
    NGINX_TELNET,
    NGINX_WEB,
    NGINX_PORT_COUNT,
} nginx_port_t;

/* Its first gateway is down, and its second is the village's. */
nginx_t *nginx_start(village_t *village);
void nginx_free(nginx_t *nginx);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(nginx_t, nginx_free)

/* The plain end of a TLS connection that comes from the loopback address `from`. */
stream_t nginx_connect(nginx_t *nginx, nginx_port_t port, const char *from);
