#include "cli/load/page/chart.h"

#include "cli/load/page/html.h"
#include "cli/load/result.h"

#include <math.h>

#define LOGARITHMIC_FLOOR 0.01
#define BAR_SHARE 0.8

enum {
    X_TICKS_MAX = 6,
    Y_TICKS_MAX = 4,
    LOW_Y_TICKS_MAX = 3,
    SECONDS_IN_A_MINUTE = 60,
    SECONDS_IN_AN_HOUR = 3600,
};

/* A logarithmic axis runs over exponents. */
typedef struct {
    double least;
    double most;
    double step;
    bool is_logarithmic;
    double unit;
    const char *suffix;
} axis_t;

typedef struct {
    GString *html;
    const chart_t *chart;
    const json_t *points;
    axis_t x;
    axis_t y;
} drawing_t;

/* The least of 1, 2, 5, 10, 20 and so on, above or below 1, that is at least `rough`. */
static double round_step(double rough)
{
    double power = pow(10, floor(log10(rough)));
    static const double factors[] = {1, 2, 5};
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        if (factors[i] * power >= rough) {
            return factors[i] * power;
        }
    }
    return 10 * power;
}

static axis_t count_axis(double most, int ticks)
{
    double step = round_step(fmax(most / ticks, 1));
    return (axis_t){
        .most = fmax(ceil(most / step), 1) * step, .step = step, .unit = 1, .suffix = ""};
}

static axis_t time_axis(double seconds)
{
    axis_t axis = {.most = fmax(seconds, 1.0 / RESULT_STEPS_IN_ONE), .unit = 1, .suffix = " s"};
    if (seconds > X_TICKS_MAX * SECONDS_IN_AN_HOUR) {
        axis.unit = SECONDS_IN_AN_HOUR;
        axis.suffix = " h";
    } else if (seconds > X_TICKS_MAX * SECONDS_IN_A_MINUTE) {
        axis.unit = SECONDS_IN_A_MINUTE;
        axis.suffix = " min";
    }
    axis.step = round_step(axis.most / axis.unit / X_TICKS_MAX) * axis.unit;
    return axis;
}

/* Widens the range to take in every value of `key`. fmin and fmax pass over NAN. */
static void take_in(const json_t *points, const char *key, double *least, double *most)
{
    for (size_t i = 0; i < json_array_size(points); i++) {
        double value = result_number(json_array_get(points, i), key);
        *least = fmin(*least, value);
        *most = fmax(*most, value);
    }
}

static axis_t fit_x(const chart_t *chart, const json_t *points)
{
    double least = 0;
    double most = 0;
    take_in(points, chart->is_by_players ? "players" : "until_s", &least, &most);
    return chart->is_by_players ? count_axis(most, X_TICKS_MAX) : time_axis(most);
}

static size_t count_traces(const chart_t *chart)
{
    size_t count = 0;
    while (count < CHART_TRACES_MAX && chart->traces[count].key != NULL) {
        count++;
    }
    return count;
}

static axis_t fit_y(const chart_t *chart, const json_t *points)
{
    double least = chart->limit > 0 ? chart->limit : 1;
    double most = chart->limit;
    for (size_t i = 0; i < count_traces(chart); i++) {
        take_in(points, chart->traces[i].key, &least, &most);
    }
    if (!chart->is_logarithmic) {
        return count_axis(most, chart->is_low ? LOW_Y_TICKS_MAX : Y_TICKS_MAX);
    }
    axis_t axis = {.step = 1, .is_logarithmic = true, .unit = 1, .suffix = ""};
    axis.least = floor(log10(fmax(least, LOGARITHMIC_FLOOR)));
    axis.most = fmax(floor(log10(fmax(most, LOGARITHMIC_FLOOR))), axis.least) + 1;
    return axis;
}

static double percent_along(const axis_t *axis, double value)
{
    double place = axis->is_logarithmic ? log10(fmax(value, LOGARITHMIC_FLOOR)) : value;
    return 100 * (place - axis->least) / (axis->most - axis->least);
}

static double x_of(const drawing_t *drawing, const json_t *point, const char *key)
{
    return percent_along(&drawing->x, result_number(point, key));
}

static double y_of(const drawing_t *drawing, double value)
{
    return 100 - percent_along(&drawing->y, value);
}

static int count_ticks(const axis_t *axis)
{
    return (int)((axis->most - axis->least) / axis->step) + 1;
}

static double tick_value(const axis_t *axis, int tick)
{
    double place = axis->least + tick * axis->step;
    return axis->is_logarithmic ? pow(10, place) : place;
}

static html_number_t tick_text(double value)
{
    html_number_t number = html_number(value);
    if (value < X_TICKS_MAX) {
        g_snprintf(number.text, sizeof(number.text), "%g", value);
    }
    return number;
}

static void add_axes(const drawing_t *drawing)
{
    for (int tick = 0; tick < count_ticks(&drawing->y); tick++) {
        double value = tick_value(&drawing->y, tick);
        double y = y_of(drawing, value);
        html_add(drawing->html,
                 "<line class=\"rule\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>"
                 "<text x=\"-8\" y=\"%.2f%%\" dy=\"4\" text-anchor=\"end\">%s</text>\n",
                 y, y, y, tick_text(value).text);
    }
    for (int tick = 0; tick < count_ticks(&drawing->x); tick++) {
        double value = tick_value(&drawing->x, tick);
        html_add(drawing->html,
                 "<text x=\"%.2f%%\" y=\"100%%\" dy=\"20\" text-anchor=\"middle\">%s%s</text>\n",
                 percent_along(&drawing->x, value), tick_text(value / drawing->x.unit).text,
                 drawing->x.suffix);
    }
}

static void add_limit(const drawing_t *drawing)
{
    double y = y_of(drawing, drawing->chart->limit);
    html_add(drawing->html, "<line class=\"limit\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>\n", y,
             y);
}

static bool has_value(const drawing_t *drawing, const trace_t *trace, size_t index)
{
    return !isnan(result_number(json_array_get(drawing->points, index), trace->key));
}

/* A line runs through the middles of the slots, and out to the ends of each unbroken stretch. */
static void add_path(const drawing_t *drawing, const trace_t *trace, bool is_filled)
{
    GString *html = drawing->html;
    html_add(html, "<path class=\"%s %s\" d=\"", is_filled ? "area" : "line", trace->colour);
    for (size_t i = 0; i < json_array_size(drawing->points); i++) {
        if (!has_value(drawing, trace, i)) {
            continue;
        }
        const json_t *point = json_array_get(drawing->points, i);
        double from = x_of(drawing, point, "from_s");
        double until = x_of(drawing, point, "until_s");
        double y = y_of(drawing, result_number(point, trace->key));
        if (i == 0 || !has_value(drawing, trace, i - 1)) {
            g_string_append_printf(html, "M%.2f %.2fV%.2f", from, is_filled ? 100 : y, y);
        }
        g_string_append_printf(html, "L%.2f %.2f", (from + until) / 2, y);
        if (!has_value(drawing, trace, i + 1)) {
            g_string_append_printf(html, "H%.2f%s", until, is_filled ? "V100Z" : "");
        }
    }
    g_string_append(html, "\"/>\n");
}

static void add_bar(const drawing_t *drawing, const trace_t *trace, const json_t *point)
{
    double from = x_of(drawing, point, "from_s");
    double width = (x_of(drawing, point, "until_s") - from) * BAR_SHARE;
    double y = y_of(drawing, result_number(point, trace->key));
    html_add(
        drawing->html,
        "<rect class=\"bar %s\" x=\"%.2f%%\" y=\"%.2f%%\" width=\"%.2f%%\" height=\"%.2f%%\"/>\n",
        trace->colour, from, y, width, 100 - y);
}

static void add_dot(const drawing_t *drawing, const trace_t *trace, const json_t *point)
{
    double value = result_number(point, trace->key);
    bool has_held = g_str_equal(result_text(point, "outcome"), "held");
    html_add(drawing->html,
             "<circle class=\"dot %s\" cx=\"%.2f%%\" cy=\"%.2f%%\" r=\"5\">"
             "<title>%s players: %s ms</title></circle>\n",
             has_held ? "good" : "bad hollow", x_of(drawing, point, "players"),
             y_of(drawing, value), html_number(result_number(point, "players")).text,
             html_number(value).text);
}

static void add_trace(const drawing_t *drawing, const trace_t *trace)
{
    if (trace->form == TRACE_LINE || trace->form == TRACE_AREA) {
        g_string_append(drawing->html,
                        "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">");
        if (trace->form == TRACE_AREA) {
            add_path(drawing, trace, true);
        }
        add_path(drawing, trace, false);
        g_string_append(drawing->html, "</svg>\n");
        return;
    }
    for (size_t i = 0; i < json_array_size(drawing->points); i++) {
        const json_t *point = json_array_get(drawing->points, i);
        if (result_number(point, trace->key) > 0) {
            (trace->form == TRACE_BARS ? add_bar : add_dot)(drawing, trace, point);
        }
    }
}

void chart_add(GString *html, const chart_t *chart, const json_t *points)
{
    const drawing_t drawing = {html, chart, points, fit_x(chart, points), fit_y(chart, points)};
    html_add(html, "<section><header><h2>%s</h2><p>%s</p><ul class=\"legend\">", chart->title,
             chart->note);
    for (size_t i = 0; i < count_traces(chart); i++) {
        if (chart->traces[i].name != NULL) {
            html_add(html, "<li><i class=\"%s\"></i>%s</li>", chart->traces[i].colour,
                     chart->traces[i].name);
        }
    }
    if (chart->limit > 0) {
        html_add(html, "<li><i class=\"bad dashed\"></i>%s</li>", chart->limit_name);
    }
    html_add(html,
             "</ul></header>\n<div class=\"plot%s\"><svg role=\"img\" aria-label=\"%s: %s\">\n",
             chart->is_low ? " low" : "", chart->title, chart->note);
    add_axes(&drawing);
    for (size_t i = 0; i < count_traces(chart); i++) {
        add_trace(&drawing, &chart->traces[i]);
    }
    if (chart->limit > 0) {
        add_limit(&drawing);
    }
    g_string_append(html, "</svg></div></section>\n");
}
