#include "cli/load/result.h"

#include "messages/answer.h"

#include <math.h>

void result_set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

void result_set_figure(json_t *object, const char *key, double figure)
{
    double rounded = round(figure * RESULT_STEPS_IN_ONE) / RESULT_STEPS_IN_ONE;
    json_object_set_new(object, key, json_real(rounded));
}

void result_set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, answer_text(text));
}

double result_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *result_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

bool result_is_true(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}
