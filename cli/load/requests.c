#include "cli/load/requests.h"

#include "messages/codec.h"

static void send_request(websocket_t *socket, const Warren__Request *request)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &request->base);
    websocket_send(socket, packed->data, packed->len);
}

void request_resume(websocket_t *socket, const Warren__BotLogin *login)
{
    Warren__Resume resume = WARREN__RESUME__INIT;
    resume.name = login->name;
    resume.token = login->token;
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = 1;
    request.body_case = WARREN__REQUEST__BODY_RESUME;
    request.resume = &resume;
    send_request(socket, &request);
}

void request_line(websocket_t *socket, uint64_t id, const char *line)
{
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = id;
    request.body_case = WARREN__REQUEST__BODY_LINE;
    request.line = (char *)line;
    send_request(socket, &request);
}

void request_action(websocket_t *socket, uint64_t id, const Warren__Action *action)
{
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = id;
    request.body_case = WARREN__REQUEST__BODY_ACTION;
    request.action = (Warren__Action *)action;
    send_request(socket, &request);
}
