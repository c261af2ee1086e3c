/* A run's result is the JSON object that `--json` prints. The thresholds and the page are made
 * from it, so all three agree. These read and write its members. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    RESULT_STEPS_IN_ONE = 1000 /* Figures have three decimals. */
};

void result_set_count(json_t *object, const char *key, uint64_t count);
void result_set_figure(json_t *object, const char *key, double figure);

/* Invalid UTF-8 is replaced. */
void result_set_text(json_t *object, const char *key, const char *text);

/* For what is absent they give NAN, "" and false. `object` may be NULL. */
double result_number(const json_t *object, const char *key);
const char *result_text(const json_t *object, const char *key);
bool result_is_true(const json_t *object, const char *key);
