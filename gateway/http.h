/* The web port: the browser client, the world's images, a health check and the way in to the
 * WebSocket. Each connection carries one request. */
#pragma once

#include "gateway/listener.h"

extern const service_t http_service;
