#include "messages/varint.h"

varint_t varint_read_long(unread_t input)
{
    uint64_t sum = 0;
    size_t size_max = MIN(unread_size(input), VARINT_BYTES_MAX);
    for (size_t i = 0; i < size_max; i++) {
        uint64_t byte = input.at[i];
        sum |= (byte % VARINT_MORE) << (i * VARINT_BITS);
        if (byte < VARINT_MORE) {
            bool is_padded = byte == 0 && i > 0;
            bool has_overflowed = sum >> (i * VARINT_BITS) != byte;
            return (varint_t){.value = sum, .size = is_padded || has_overflowed ? 0 : i + 1};
        }
    }
    return (varint_t){0};
}
