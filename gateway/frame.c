#include "gateway/frame.h"

#include <limits.h>

/* RFC 6455, section 5.2. */
enum {
    FINAL_FRAGMENT = 0x80,
    FIXED_HEADER_BYTES = 2,
    LENGTH_IN_16_BITS = 126,
    LENGTH_IN_64_BITS = 127,
};

size_t frame_header_size(uint64_t payload_size)
{
    if (payload_size < LENGTH_IN_16_BITS) {
        return FIXED_HEADER_BYTES;
    }
    return FIXED_HEADER_BYTES + (payload_size <= UINT16_MAX ? sizeof(uint16_t) : sizeof(uint64_t));
}

void frame_append(GString *out, enum wslay_opcode opcode, const void *payload, size_t size)
{
    size_t length_bytes = frame_header_size(size) - FIXED_HEADER_BYTES;
    g_string_append_c(out, (char)(FINAL_FRAGMENT | opcode));
    if (length_bytes == 0) {
        g_string_append_c(out, (char)size);
    } else {
        g_string_append_c(out, size <= UINT16_MAX ? LENGTH_IN_16_BITS : LENGTH_IN_64_BITS);
    }
    for (size_t i = length_bytes; i > 0; i--) {
        g_string_append_c(out, (char)((uint64_t)size >> (CHAR_BIT * (i - 1))));
    }
    g_string_append_len(out, payload, (gssize)size);
}
