/* What each field of the world's schema may hold, taken alone. */
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stddef.h>

typedef enum {
    VALUE_NUMBER, /* Or a duration, in milliseconds. */
    VALUE_REFERENCE,
    VALUE_DICE, /* Whose lowest throw is at least `least`. */
    VALUE_TIME_OF_DAY,
    VALUE_HOURS,
} value_kind_t;

typedef struct {
    const ProtobufCMessageDescriptor *message; /* NULL for any. */
    const char *field;
    value_kind_t kind;
    double least;
    double most;    /* Infinite if there is no limit. */
    size_t catalog; /* An offset in catalogs_t. */
    const char *hint;
} value_rule_t;

/* NULL if any value will do. */
const value_rule_t *value_rule_find(const ProtobufCMessageDescriptor *message,
                                    const ProtobufCFieldDescriptor *field);
