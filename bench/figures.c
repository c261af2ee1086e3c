#include "bench/figures.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char *key;
    GArray *samples; /* Sorted. */
    double at_most;  /* NAN if it has no target. */
} figure_t;

struct figures {
    GArray *list;
};

static void figure_clear(void *data)
{
    figure_t *figure = data;
    g_free(figure->key);
    g_array_unref(figure->samples);
}

figures_t *figures_new(void)
{
    figures_t *figures = g_new(figures_t, 1);
    figures->list = g_array_new(FALSE, FALSE, sizeof(figure_t));
    g_array_set_clear_func(figures->list, figure_clear);
    return figures;
}

void figures_free(figures_t *figures)
{
    g_array_unref(figures->list);
    g_free(figures);
}

static figure_t *figure_at(const figures_t *figures, guint index)
{
    return &g_array_index(figures->list, figure_t, index);
}

static figure_t *figure_named(figures_t *figures, const char *key)
{
    for (guint i = 0; i < figures->list->len; i++) {
        if (strcmp(figure_at(figures, i)->key, key) == 0) {
            return figure_at(figures, i);
        }
    }
    figure_t figure = {g_strdup(key), g_array_new(FALSE, FALSE, sizeof(double)), NAN};
    g_array_append_val(figures->list, figure);
    return figure_at(figures, figures->list->len - 1);
}

static double sample_at(const figure_t *figure, guint index)
{
    return g_array_index(figure->samples, double, index);
}

static double highest(const figure_t *figure)
{
    return sample_at(figure, figure->samples->len - 1);
}

static double median(const figure_t *figure)
{
    guint count = figure->samples->len;
    return (sample_at(figure, (count - 1) / 2) + sample_at(figure, count / 2)) / 2;
}

static bool meets_target(const figure_t *figure)
{
    return median(figure) <= figure->at_most;
}

void figures_add(figures_t *figures, const char *key, double sample)
{
    figure_t *figure = figure_named(figures, key);
    guint place = 0;
    while (place < figure->samples->len && sample_at(figure, place) < sample) {
        place++;
    }
    g_array_insert_val(figure->samples, place, sample);
}

void figures_limit(figures_t *figures, const char *key, double at_most)
{
    figure_t *figure = figure_named(figures, key);
    g_assert(figure->samples->len > 0);
    figure->at_most = at_most;
}

void figures_print(const figures_t *figures)
{
    printf("%-36s %9s %9s %9s  %s\n", "figure", "median", "lowest", "highest", "target");
    for (guint i = 0; i < figures->list->len; i++) {
        const figure_t *figure = figure_at(figures, i);
        printf("%-36s %9.2f %9.2f %9.2f", figure->key, median(figure), sample_at(figure, 0),
               highest(figure));
        if (!isnan(figure->at_most)) {
            printf("  at most %g: %s", figure->at_most, meets_target(figure) ? "met" : "MISSED");
        }
        putchar('\n');
    }
}

void figures_put_json(const figures_t *figures, json_t *object)
{
    json_t *spread = json_object();
    json_t *targets = json_object();
    for (guint i = 0; i < figures->list->len; i++) {
        const figure_t *figure = figure_at(figures, i);
        json_object_set_new(object, figure->key, json_real(median(figure)));
        json_object_set_new(
            spread, figure->key,
            json_pack("{sf sf}", "lowest", sample_at(figure, 0), "highest", highest(figure)));
        if (!isnan(figure->at_most)) {
            json_object_set_new(
                targets, figure->key,
                json_pack("{sf sb}", "at_most", figure->at_most, "met", meets_target(figure)));
        }
    }
    json_object_set_new(object, "spread", spread);
    json_object_set_new(object, "targets", targets);
}
