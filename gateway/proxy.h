/* The start of a link from a trusted proxy, which may first say whose link it is. */
#pragma once

#include "gateway/link.h"

/* Calls `serve` once the link's peer is the real client, and passes on what followed the header.
 * A peer that sends something else, or nothing for a second, is served as a client itself. */
void proxy_serve(link_t *link, void (*serve)(link_t *link));
