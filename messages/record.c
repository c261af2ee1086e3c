#include "messages/record.h"

#include <glib.h>

void *record_copy(const ProtobufCMessage *message)
{
    size_t size = protobuf_c_message_get_packed_size(message);
    g_autofree uint8_t *bytes = g_malloc(size + 1);
    protobuf_c_message_pack(message, bytes);
    return protobuf_c_message_unpack(message->descriptor, NULL, size, bytes);
}

void record_free(void *record)
{
    protobuf_c_message_free_unpacked(record, NULL);
}
