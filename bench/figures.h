/* Named measurements, each with a sample from every round, and their medians and spread. */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct figures figures_t;

figures_t *figures_new(void);
void figures_free(figures_t *figures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(figures_t, figures_free)

/* Figures are listed in the order that they were first added. */
void figures_add(figures_t *figures, const char *key, double sample);

/* Gives a figure that has samples a target, which its median should not exceed. */
void figures_limit(figures_t *figures, const char *key, double at_most);

void figures_print(const figures_t *figures);

/* Sets each key to its median, and gives the rest under "spread" and "targets". */
void figures_put_json(const figures_t *figures, json_t *object);
