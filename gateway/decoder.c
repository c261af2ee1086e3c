#include "gateway/decoder.h"

#include "messages/codec.h"
#include "messages/mapping.h"

enum {
    ID_FIELD_BYTES_MAX = 11, /* A tag and a 64-bit varint. */
};

static decoded_t failure(arena_t *arena, uint64_t id, const char *what, const char *cause)
{
    /* The cause may quote the input, cut in the middle of a character. */
    g_autofree char *valid_cause = g_utf8_make_valid(cause, -1);
    return (decoded_t){.id = id, .problem = arena_printf(arena, "%s: %s", what, valid_cause)};
}

decoded_t decode_json_request(arena_t *arena, const uint8_t *payload, size_t size)
{
    json_error_t syntax;
    const char *text = size == 0 ? "" : (const char *)payload;
    json_t *json = json_loadb(text, size, JSON_REJECT_DUPLICATES, &syntax);
    if (json == NULL) {
        return failure(arena, 0, "That is not valid JSON", syntax.text);
    }
    g_autoptr(GError) error = NULL;
    const Warren__Request *request =
        mapping_from_json(arena, &warren__request__descriptor, json, &error);
    json_int_t id = json_integer_value(json_object_get(json, "id"));
    json_decref(json);
    if (request == NULL) {
        return failure(arena, (uint64_t)MAX(id, 0), "That is not a request", error->message);
    }
    return (decoded_t){.request = request};
}

/* Encoders write the id first, so the start of a damaged request is often a valid one. */
static uint64_t leading_id(arena_t *arena, const uint8_t *payload, size_t size)
{
    for (size_t length = 1; length <= MIN(size, ID_FIELD_BYTES_MAX); length++) {
        const Warren__Request *start =
            codec_unpack(arena, &warren__request__descriptor, payload, length);
        if (start != NULL) {
            return start->id;
        }
    }
    return 0;
}

decoded_t decode_protobuf_request(arena_t *arena, const uint8_t *payload, size_t size)
{
    const Warren__Request *request =
        codec_unpack(arena, &warren__request__descriptor, payload, size);
    if (request == NULL) {
        return failure(arena, leading_id(arena, payload, size), "That is not a request",
                       "the protobuf is malformed, or lacks a required field");
    }
    return (decoded_t){.request = request};
}
