#include "bench/figures.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct figure figure_t;

struct figure {
    char *key;
    GArray *samples; /* Sorted. */
    double target;   /* NAN if it has none. */
    bool is_minimum;
    const figure_t *required; /* Or NULL. */
};

struct figures {
    GPtrArray *list;
};

static void figure_free(void *data)
{
    figure_t *figure = data;
    g_free(figure->key);
    g_array_unref(figure->samples);
    g_free(figure);
}

figures_t *figures_new(void)
{
    figures_t *figures = g_new(figures_t, 1);
    figures->list = g_ptr_array_new_with_free_func(figure_free);
    return figures;
}

void figures_free(figures_t *figures)
{
    g_ptr_array_unref(figures->list);
    g_free(figures);
}

static figure_t *figure_at(const figures_t *figures, guint index)
{
    return g_ptr_array_index(figures->list, index);
}

static figure_t *find_figure(const figures_t *figures, const char *key)
{
    for (guint i = 0; i < figures->list->len; i++) {
        if (strcmp(figure_at(figures, i)->key, key) == 0) {
            return figure_at(figures, i);
        }
    }
    return NULL;
}

bool figures_has(const figures_t *figures, const char *key)
{
    return find_figure(figures, key) != NULL;
}

static figure_t *figure_named(figures_t *figures, const char *key)
{
    figure_t *figure = find_figure(figures, key);
    if (figure != NULL) {
        return figure;
    }
    figure = g_new(figure_t, 1);
    *figure = (figure_t){
        .key = g_strdup(key), .samples = g_array_new(FALSE, FALSE, sizeof(double)), .target = NAN};
    g_ptr_array_add(figures->list, figure);
    return figure;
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

static bool is_within_target(const figure_t *figure)
{
    return figure->is_minimum ? median(figure) >= figure->target : median(figure) <= figure->target;
}

static bool meets_target(const figure_t *figure)
{
    return is_within_target(figure) &&
           (figure->required == NULL || is_within_target(figure->required));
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

static figure_t *sampled_figure(figures_t *figures, const char *key)
{
    figure_t *figure = figure_named(figures, key);
    g_assert(figure->samples->len > 0);
    return figure;
}

void figures_at_most(figures_t *figures, const char *key, double target)
{
    sampled_figure(figures, key)->target = target;
}

void figures_at_least(figures_t *figures, const char *key, double target)
{
    figure_t *figure = sampled_figure(figures, key);
    figure->target = target;
    figure->is_minimum = true;
}

void figures_require(figures_t *figures, const char *key, const char *other)
{
    sampled_figure(figures, key)->required = sampled_figure(figures, other);
}

double figures_median(figures_t *figures, const char *key)
{
    return median(sampled_figure(figures, key));
}

void figures_take_all(figures_t *figures, figures_t *other)
{
    gsize count = 0;
    g_autofree void **taken = g_ptr_array_steal(other->list, &count);
    for (gsize i = 0; i < count; i++) {
        g_ptr_array_add(figures->list, taken[i]);
    }
}

void figures_print(const figures_t *figures)
{
    printf("%-42s %11s %11s %11s  %s\n", "figure", "median", "lowest", "highest", "target");
    for (guint i = 0; i < figures->list->len; i++) {
        const figure_t *figure = figure_at(figures, i);
        printf("%-42s %11.2f %11.2f %11.2f", figure->key, median(figure), sample_at(figure, 0),
               highest(figure));
        if (!isnan(figure->target)) {
            printf("  at %s %g: %s", figure->is_minimum ? "least" : "most", figure->target,
                   meets_target(figure) ? "met" : "MISSED");
        }
        if (figure->required != NULL && !is_within_target(figure->required)) {
            printf(", as %s is", figure->required->key);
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
        if (!isnan(figure->target)) {
            json_object_set_new(targets, figure->key,
                                json_pack("{sf sb}", figure->is_minimum ? "at_least" : "at_most",
                                          figure->target, "met", meets_target(figure)));
        }
    }
    json_object_set_new(object, "spread", spread);
    json_object_set_new(object, "targets", targets);
}
