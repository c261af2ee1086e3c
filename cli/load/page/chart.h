/* Charts in inline SVG. The plot stretches to any width, while its text and strokes do not. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

enum {
    CHART_TRACES_MAX = 4
};

typedef enum {
    TRACE_LINE,
    TRACE_AREA,
    TRACE_BARS,
    TRACE_DOTS, /* Of a ramp's steps, coloured by their outcomes. */
} trace_form_t;

typedef struct {
    const char *key; /* In each point. A point that lacks it leaves a gap. */
    const char *name;
    const char *colour; /* A class of the style sheet. */
    trace_form_t form;
} trace_t;

typedef struct {
    const char *title;
    const char *note;
    bool is_by_players; /* Its points are a ramp's steps. Otherwise they are the series. */
    bool is_logarithmic;
    bool is_low;
    double limit; /* Where to draw a dashed line, or 0. */
    const char *limit_name;
    trace_t traces[CHART_TRACES_MAX];
} chart_t;

void chart_add(GString *html, const chart_t *chart, const json_t *points);
