/* Messages on the heap, for state that outlives an arena. Their strings and arrays may be
 * replaced with others from g_malloc. */
#pragma once

#include <protobuf-c/protobuf-c.h>

/* A deep copy. */
void *record_copy(const ProtobufCMessage *message);

/* `record` may be NULL. */
void record_free(void *record);

/* Sets or clears an optional number together with its `has_` flag, in any message. */
#define RECORD_SET(message, field, value) ((message)->field = (value), (message)->has_##field = 1)
#define RECORD_CLEAR(message, field) ((message)->field = 0, (message)->has_##field = 0)

/* Replaces a string that has no default with a copy of `text`, which may be NULL. */
void record_set_text(char **field, const char *text);

/* For a repeated field of messages. RECORD_APPEND adds a copy of `*model`, and gives the copy. */
#define RECORD_APPEND(message, field, model) \
    record_append(&(message)->field, &(message)->n_##field, &(model)->base)
#define RECORD_REMOVE(message, field, index) \
    record_remove((message)->field, &(message)->n_##field, index)
void *record_append(void *list_field, size_t *count, const ProtobufCMessage *model);
void record_remove(void *list, size_t *count, size_t index);

/* For a repeated field of strings. The index of a text that is absent is `count`. */
size_t record_find_text(char *const *list, size_t count, const char *text);
void record_append_text(char ***list_field, size_t *count, const char *text);
void record_remove_text(char **list, size_t *count, size_t index);
