/* A running gateway: its listening ports and the thread that serves them. */
#pragma once

#include "cluster/directory.h"
#include "messages/config.pb-c.h"

typedef struct gateway gateway_t;

/* Everything is borrowed until gateway_stop. */
typedef struct {
    const char *address; /* On the bus. */
    const directory_t *directory;
    const Warren__Config *config; /* With all its sections present. */
    const char *telnet;           /* HOST:PORT; port 0 takes a free one. */
    const char *web;
} gateway_options_t;

/* Returns once both ports listen. */
gateway_t *gateway_start(const gateway_options_t *options, GError **error);

/* HOST:PORT, as bound. */
const char *gateway_telnet_address(const gateway_t *gateway);
const char *gateway_web_address(const gateway_t *gateway);

/* Says goodbye to the players, joins the thread and frees the gateway, which may be NULL. */
void gateway_stop(gateway_t *gateway);
