#include "messages/record.h"

#include <glib.h>
#include <string.h>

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

void record_set_text(char **field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*field);
    *field = copy;
}

static void *append(void ***list_field, size_t *count, void *element)
{
    *list_field = g_renew(void *, *list_field, *count + 1);
    (*list_field)[(*count)++] = element;
    return element;
}

static void *take(void **list, size_t *count, size_t index)
{
    void *taken = list[index];
    (*count)--;
    memmove(list + index, list + index + 1, (*count - index) * sizeof(*list));
    return taken;
}

void *record_append(void *list_field, size_t *count, const ProtobufCMessage *model)
{
    return append(list_field, count, record_copy(model));
}

void record_remove(void *list, size_t *count, size_t index)
{
    record_free(take(list, count, index));
}

size_t record_find_text(char *const *list, size_t count, const char *text)
{
    size_t index = 0;
    while (index < count && strcmp(list[index], text) != 0) {
        index++;
    }
    return index;
}

void record_append_text(char ***list_field, size_t *count, const char *text)
{
    append((void ***)list_field, count, g_strdup(text));
}

void record_remove_text(char **list, size_t *count, size_t index)
{
    g_free(take((void **)list, count, index));
}
