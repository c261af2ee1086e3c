#include "messages/answer.h"

json_t *answer_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *answer_with_outcome(json_t *object, const GError *error)
{
    json_object_set_new(object, "ok", json_boolean(error == NULL));
    if (error != NULL) {
        json_object_set_new(object, "error", answer_text(error->message));
    }
    return object;
}
