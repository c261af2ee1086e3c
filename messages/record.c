#include "messages/record.h"

#include "messages/packer.h"

#include <glib.h>
#include <string.h>

enum {
    STACK_BYTES = 2048
};

void *record_copy(const ProtobufCMessage *message)
{
    uint8_t stack[STACK_BYTES];
    packer_t packer = {.bytes = stack, .capacity = sizeof(stack)};
    packer_add(&packer, message);
    void *copy = protobuf_c_message_unpack(message->descriptor, NULL, packer.size, packer.bytes);
    packer_clear(&packer);
    return copy;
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
