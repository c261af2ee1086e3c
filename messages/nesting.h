/* protobuf-c recurses as deep as its input nests, and some types contain themselves. So bytes must
 * pass this check before it sees them. */
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

enum {
    NESTING_DEPTH_MAX = 100 /* Messages within each other, the outermost included. */
};

/* False if the packed message nests deeper, or cannot be split into fields. */
bool nesting_is_within_limit(const ProtobufCMessageDescriptor *descriptor, const uint8_t *bytes,
                             size_t size);
