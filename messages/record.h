/* Messages on the heap, for state that outlives an arena. Their strings and arrays may be
 * replaced with others from g_malloc. */
#pragma once

#include <protobuf-c/protobuf-c.h>

/* A deep copy. */
void *record_copy(const ProtobufCMessage *message);

/* `record` may be NULL. */
void record_free(void *record);
