#include "cli/load/bots/cue.h"

#include "messages/field.h"

#include <string.h>

bool cue_expects(const cue_t *cue, Warren__Code code)
{
    for (size_t i = 0; i < cue->step->n_expect; i++) {
        if (cue->step->expect[i] == code) {
            return true;
        }
    }
    return cue->step->n_expect == 0 && code == WARREN__CODE__OK;
}

bool cue_tolerates(const cue_t *cue, Warren__Code code)
{
    bool is_refusal = code == WARREN__CODE__NOT_FOUND || code == WARREN__CODE__NOT_ALLOWED ||
                      code == WARREN__CODE__FULL;
    return is_refusal && cue->step->n_expect == 0 && stencil_is_contested(cue->stencil);
}

static bool has_text(const cue_t *cue, const ProtobufCFieldDescriptor *field, const void *value)
{
    if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        return cue_finds_text(cue, *(ProtobufCMessage *const *)value);
    }
    if (field->type != PROTOBUF_C_TYPE_STRING) {
        return false;
    }
    g_autofree char *valid = g_utf8_make_valid(*(char *const *)value, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return strstr(folded, cue->folded_text) != NULL;
}

bool cue_finds_text(const cue_t *cue, const ProtobufCMessage *message)
{
    for (size_t i = 0; cue->folded_text != NULL && i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        for (size_t j = 0; j < field_count(message, field); j++) {
            if (has_text(cue, field, field_value(message, field, j))) {
                return true;
            }
        }
    }
    return false;
}
