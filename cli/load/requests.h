/* Warren's client protocol over a WebSocket: the sending half. */
#pragma once

#include "cli/load/websocket.h"
#include "messages/admin.pb-c.h"

#define GATEWAY_PATH "/ws"
#define GATEWAY_SUBPROTOCOL "warren.v1.protobuf"

void request_resume(websocket_t *socket, const Warren__BotLogin *login);
void request_action(websocket_t *socket, uint64_t id, const Warren__Action *action);
