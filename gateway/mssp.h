/* The MUD Server Status Protocol, by which listing sites ask after a world. */
#pragma once

#include "gateway/link.h"

#include <libtelnet.h>

/* A crawler that speaks no telnet sends this line. */
#define MSSP_PLAIN_REQUEST "MSSP-REQUEST"

void mssp_send(telnet_t *telnet, const link_set_t *gateway);
void mssp_send_plain(telnet_t *telnet, const link_set_t *gateway);
