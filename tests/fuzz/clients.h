/* The part of the envelopes target that clients send. Each function asserts its properties. */
#pragma once

#include <stddef.h>
#include <stdint.h>

void try_json_request(const uint8_t *bytes, size_t size);
void try_protobuf_request(const uint8_t *bytes, size_t size);
void try_proxy_header(const uint8_t *bytes, size_t size);
void try_http_head(const uint8_t *bytes, size_t size);

/* A whole connection to the web port. The first byte sets the size of the reads. */
void try_web_connection(const uint8_t *bytes, size_t size);
