/* What several targets assert. */
#pragma once

#include "messages/problems.h"

#include <protobuf-c/protobuf-c.h>

/* Valid UTF-8, with no control character but those in `allowed`. */
void assert_harmless(const char *text, size_t size, const char *allowed);

/* The same of every string in it. Newlines and tabs are allowed. */
void assert_json_harmless(json_t *json);

/* Each problem is one harmless line, about a line that its file has. The file is in `folder`.
 * Only a problem that contains one of `whole_file_phrases`, which end in NULL, may name no line. */
void assert_problems_located(problems_t *problems, const char *folder,
                             const char *const *whole_file_phrases);

void assert_same_message(const ProtobufCMessage *left, const ProtobufCMessage *right);
