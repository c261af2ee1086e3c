/* Every type of message, and the check that Warren's codec and protobuf-c agree on one. */
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>

/* Their descriptors, in an order that is the same in every run. Never freed. */
const GPtrArray *schemas_all(void);

/* Both refuse the bytes, or both read the same message, and both pack that into the same bytes.
 * Only its limits on depth and memory let the codec refuse what protobuf-c takes. */
void schemas_assert_codecs_agree(const ProtobufCMessageDescriptor *schema, const uint8_t *bytes,
                                 size_t size);
