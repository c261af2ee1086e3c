/* Turns the payload of a WebSocket message into a request. */
#pragma once

#include "messages/arena.h"
#include "messages/client.pb-c.h"

typedef struct {
    const Warren__Request *request; /* NULL if the payload is not one. */
    const char *problem;            /* Then why not, in valid UTF-8. */
    uint64_t id;                    /* And its id, or 0 if that cannot be read either. */
} decoded_t;

/* The results live in `arena`. */
decoded_t decode_json_request(arena_t *arena, const uint8_t *payload, size_t size);
decoded_t decode_protobuf_request(arena_t *arena, const uint8_t *payload, size_t size);
