/* The rules for the strings of a world, wherever in the schema they are. */
#pragma once

#include "messages/problems.h"

#include <protobuf-c/protobuf-c.h>

/* Drops the newlines that end each string in `message` and below it, takes optional text that is
 * then empty as absent, and reports strings that are too long or hold what they may not. */
void texts_check(ProtobufCMessage *message, problems_t *problems);
