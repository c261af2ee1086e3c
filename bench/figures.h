/* Named measurements, each with a sample from every round, and their medians and spread. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct figures figures_t;

figures_t *figures_new(void);
void figures_free(figures_t *figures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(figures_t, figures_free)

/* Figures are listed in the order that they were first added. */
void figures_add(figures_t *figures, const char *key, double sample);

/* These give a figure that has samples a target for its median. */
void figures_at_most(figures_t *figures, const char *key, double target);
void figures_at_least(figures_t *figures, const char *key, double target);

/* The target of `key` counts as met only if that of `other` is too. */
void figures_require(figures_t *figures, const char *key, const char *other);

bool figures_has(const figures_t *figures, const char *key);

/* Of a figure that has samples. */
double figures_median(figures_t *figures, const char *key);

/* Moves every figure of `other` to the end of `figures`. No key may be in both. */
void figures_take_all(figures_t *figures, figures_t *other);

void figures_print(const figures_t *figures);

/* Sets each key to its median, and gives the rest under "spread" and "targets". */
void figures_put_json(const figures_t *figures, json_t *object);
