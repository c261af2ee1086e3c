#include "tests/fuzz/clients.h"

#include "gateway/decoder.h"
#include "gateway/http.h"
#include "gateway/http_request.h"
#include "gateway/proxy_header.h"
#include "messages/codec.h"
#include "messages/mapping.h"
#include "tests/fuzz/caller.h"
#include "tests/fuzz/properties.h"
#include "tests/support/suite.h"

#include <wslay/wslay.h>

static void check_decoded(decoded_t decoded)
{
    cr_assert((decoded.request == NULL) != (decoded.problem == NULL));
    if (decoded.request != NULL) {
        cr_assert(protobuf_c_message_check(&decoded.request->base));
    } else {
        cr_assert(g_utf8_validate(decoded.problem, -1, NULL));
    }
}

void try_json_request(const uint8_t *bytes, size_t size)
{
    g_autoptr(arena_t) arena = arena_new();
    check_decoded(decode_json_request(arena, bytes, size));
}

void try_protobuf_request(const uint8_t *bytes, size_t size)
{
    g_autoptr(arena_t) arena = arena_new();
    check_decoded(decode_protobuf_request(arena, bytes, size));
}

void try_proxy_header(const uint8_t *bytes, size_t size)
{
    proxy_header_t whole = {0};
    proxy_verdict_t verdict = proxy_header_read(bytes, size, &whole);
    cr_assert(verdict != PROXY_HEADER_UNFINISHED || size < PROXY_HEADER_BYTES_MAX);
    if (verdict != PROXY_HEADER_COMPLETE) {
        return;
    }
    struct in6_addr address;
    cr_assert(whole.size <= size && (whole.client[0] == '\0' || ip_parse(whole.client, &address)));
    for (size_t cut = 1; cut < whole.size; cut++) {
        g_autofree uint8_t *start = g_memdup2(bytes, cut); /* So that ASan sees an overrun. */
        proxy_header_t part;
        cr_assert_eq(proxy_header_read(start, cut, &part), PROXY_HEADER_UNFINISHED);
    }
}

/* What the head means, in a form to compare. The caller owns it. */
static char *read_head(const uint8_t *bytes, size_t size, size_t piece_bytes)
{
    http_request_t *request = http_request_new();
    http_head_t state = HTTP_HEAD_UNFINISHED;
    size_t at = 0;
    for (size_t used = 0; at < size && state == HTTP_HEAD_UNFINISHED; at += used) {
        size_t piece = MIN(piece_bytes, size - at);
        state = http_request_feed(request, (const char *)bytes + at, piece, &used);
        cr_assert(used <= piece && (used == piece || state != HTTP_HEAD_UNFINISHED));
    }
    GString *meaning = g_string_new(NULL);
    if (state == HTTP_HEAD_COMPLETE) {
        g_auto(GStrv) hops = http_request_header_list(request, "x-forwarded-for");
        g_autofree char *joined = g_strjoinv("|", hops);
        const char *key = http_request_header(request, "sec-websocket-key");
        g_autofree char *path = http_request_path(request);
        g_string_printf(meaning, "%zu %d %s %s %s", at, http_request_method(request), path, joined,
                        key != NULL ? key : "none");
    }
    http_request_free(request);
    return g_string_free(meaning, false);
}

void try_http_head(const uint8_t *bytes, size_t size)
{
    g_autofree char *whole = read_head(bytes, size, SIZE_MAX);
    g_autofree char *bytewise = read_head(bytes, size, 1);
    cr_assert(strcmp(whole, bytewise) == 0, "'%s' whole, but '%s' in pieces", whole, bytewise);
}

static void check_server_message(uint8_t opcode, const uint8_t *payload, size_t size)
{
    g_autoptr(arena_t) arena = arena_new();
    const ProtobufCMessageDescriptor *schema = &warren__server_message__descriptor;
    const ProtobufCMessage *message = NULL;
    if (opcode == WSLAY_TEXT_FRAME) {
        g_autoptr(json_t) sent = json_loadb((const char *)payload, size, 0, NULL);
        cr_assert_not_null(sent);
        message = mapping_from_json(arena, schema, sent, NULL);
    } else {
        message = codec_unpack(arena, schema, payload, size);
    }
    cr_assert_not_null(message);
    g_autoptr(json_t) json = mapping_to_json(message);
    assert_json_harmless(json);
}

/* No answer here needs the longest form of a frame's length. */
static void check_frames(const uint8_t *at, const uint8_t *end)
{
    enum {
        FINAL = 0x80,
        OPCODE = 0x0f,
        TWO_BYTE_LENGTH = 126,
    };
    while (at < end) {
        cr_assert(end - at >= 2 && (at[0] & ~OPCODE) == FINAL && at[1] <= TWO_BYTE_LENGTH);
        uint8_t opcode = at[0] & OPCODE;
        size_t size = at[1] == TWO_BYTE_LENGTH ? (size_t)at[2] << 8 | at[3] : at[1];
        at += at[1] == TWO_BYTE_LENGTH ? 4 : 2;
        cr_assert(at + size <= end);
        if (!wslay_is_ctrl_frame(opcode)) {
            check_server_message(opcode, at, size);
        }
        at += size;
        cr_assert(opcode != WSLAY_CONNECTION_CLOSE || at == end, "a frame follows the close");
    }
}

void try_web_connection(const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return;
    }
    g_autoptr(stage_t) stage = caller_new_stage();
    call_t call = {
        .service = &http_service, .is_from_proxy = true, .piece_bytes = (size_t)bytes[0] + 1};
    g_autoptr(GString) received = caller_call(stage, &call, bytes + 1, size - 1);
    if (received->len == 0) {
        return;
    }
    const char *gap = strstr(received->str, "\r\n\r\n");
    cr_assert(gap != NULL && g_str_has_prefix(received->str, "HTTP/1.1 "));
    if (g_str_has_prefix(received->str, "HTTP/1.1 101 ")) {
        check_frames((const uint8_t *)gap + strlen("\r\n\r\n"),
                     (const uint8_t *)received->str + received->len);
    } else {
        assert_harmless(received->str, received->len, "\r\n");
    }
}
