/* Warren's client protocol over a WebSocket: the sending half. */
#pragma once

#include "cli/load/websocket.h"
#include "gateway/websocket.h"
#include "messages/admin.pb-c.h"

#define GATEWAY_PATH "/ws"

void request_resume(websocket_t *socket, const Warren__BotLogin *login);
void request_line(websocket_t *socket, uint64_t id, const char *line);
void request_action(websocket_t *socket, uint64_t id, const Warren__Action *action);
