#include "cli/load/page/page.h"

#include "cli/load/page/chart.h"
#include "cli/load/page/html.h"
#include "cli/load/page/tables.h"
#include "cli/load/result.h"
#include "messages/embedded.h"
#include "messages/errors.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define STYLE_SHEET "cli/load/page/report.css"

static html_number_t shown(const json_t *object, const char *key)
{
    return html_number(result_number(object, key));
}

static bool has_played(const json_t *result)
{
    return json_object_get(result, "series") != NULL;
}

static void add_head(GString *html, const json_t *result)
{
    const char *world = result_text(json_object_get(result, "world"), "name");
    g_autofree char *title = has_played(result)
                                 ? g_strdup_printf("%s: %s", world, result_text(result, "scenario"))
                                 : g_strdup("No run");
    html_add(html,
             "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
             "<title>%s · Warren load report</title>\n<style>\n",
             title);
    g_string_append(html, embedded_find(STYLE_SHEET)->bytes);
    g_autoptr(GDateTime) start =
        g_date_time_new_from_iso8601(result_text(result, "started_at"), NULL);
    g_autofree char *date =
        start != NULL ? g_date_time_format(start, "%Y-%m-%d at %H:%M UTC") : g_strdup("");
    html_add(html,
             "</style></head>\n<body><main>\n<header><p class=\"brand\">Warren load report</p>"
             "<h1>%s</h1><p class=\"quiet\">%s</p></header>\n",
             title, date);
}

static void add_remark(GString *html, const char *colour, const char *tag, const char *subject,
                       const char *text)
{
    html_add(html, "<li><span class=\"tag %s\">%s</span><span><b>%s</b> %s</span></li>\n", colour,
             tag, subject, text);
}

static void add_summary(GString *html, const json_t *result)
{
    const json_t *ramp = json_object_get(result, "ramp");
    if (ramp != NULL) {
        html_add(html, "<p>%s</p>", result_text(ramp, "summary"));
    } else if (has_played(result)) {
        html_add(html, "<p>%s players did %s actions in %s s.</p>", shown(result, "players").text,
                 shown(result, "actions").text, shown(result, "seconds").text);
    }
    if (json_object_get(result, "error") != NULL) {
        html_add(html, "<p class=\"bad\">%s</p>", result_text(result, "error"));
    }
}

static void add_verdict(GString *html, const json_t *result)
{
    bool is_ok = result_is_true(result, "ok");
    html_add(html, "<section class=\"verdict%s\"><h2 class=\"%s\">%s%s</h2>",
             is_ok ? "" : " failed", is_ok ? "good" : "bad", is_ok ? "Passed" : "Failed",
             result_is_true(result, "interrupted") ? " (interrupted)" : "");
    add_summary(html, result);
    g_string_append(html, "<ul>\n");
    const json_t *checks = json_object_get(result, "thresholds");
    for (size_t i = 0; i < json_array_size(checks); i++) {
        const json_t *check = json_array_get(checks, i);
        bool is_met = result_is_true(check, "met");
        add_remark(html, is_met ? "good" : "bad", is_met ? "Met" : "Missed",
                   result_text(check, "name"), result_text(check, "text"));
    }
    const json_t *warnings = json_object_get(result, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        add_remark(html, "accent", "Warning", "", json_string_value(json_array_get(warnings, i)));
    }
    g_string_append(html, "</ul></section>\n");
}

static void add_figures(GString *html, const json_t *result)
{
    static const struct {
        const char *key;
        const char *name;
        bool is_latency;
    } figures[] = {
        {"players", "Players", false},      {"actions_per_second", "Actions a second", false},
        {"p50_ms", "Median latency", true}, {"p99_ms", "99th percentile", true},
        {"max_ms", "Slowest", true},        {"errors", "Errors", false},
    };
    bool has_latencies = result_number(result, "sent") > 0;
    g_string_append(html, "<dl class=\"figures\">\n");
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        double value =
            figures[i].is_latency && !has_latencies ? NAN : result_number(result, figures[i].key);
        bool is_bad = value > 0 && g_str_equal(figures[i].key, "errors");
        html_add(html, "<div><dt>%s</dt><dd class=\"%s\">%s <small>%s</small></dd></div>\n",
                 figures[i].name, is_bad ? "bad" : "", html_number(value).text,
                 figures[i].is_latency ? "ms" : "");
    }
    g_string_append(html, "</dl>\n");
}

/* 0 if there is none. */
static double p99_limit(const json_t *result)
{
    const json_t *checks = json_object_get(result, "thresholds");
    for (size_t i = 0; i < json_array_size(checks); i++) {
        if (g_str_equal(result_text(json_array_get(checks, i), "name"), "max-p99")) {
            return result_number(json_array_get(checks, i), "limit");
        }
    }
    return 0;
}

static void add_ramp(GString *html, const json_t *result, const json_t *ramp)
{
    const chart_t chart = {.title = "p99 by players",
                           .note = "Milliseconds, on a log scale. A hollow dot is a failed step",
                           .is_by_players = true,
                           .is_logarithmic = true,
                           .limit = p99_limit(result),
                           .limit_name = "p99 limit",
                           .traces = {{.key = "p99_ms", .form = TRACE_DOTS}}};
    chart_add(html, &chart, json_object_get(ramp, "steps"));
    page_add_steps(html, json_object_get(ramp, "steps"));
    html_add(html, "<header class=\"divide\"><h2>The %s, of %s players</h2></header>\n",
             result_number(ramp, "max_players") > 0 ? "best step" : "last step",
             shown(result, "players").text);
}

static void add_series(GString *html, const json_t *result)
{
    const chart_t latency = {.title = "Latency",
                             .note = "Milliseconds from when each request was due, on a log scale",
                             .is_logarithmic = true,
                             .limit = p99_limit(result),
                             .limit_name = "p99 limit",
                             .traces = {{"max_ms", "max", "quiet", TRACE_LINE},
                                        {"p99_ms", "p99", "accent", TRACE_LINE},
                                        {"p90_ms", "p90", "cool", TRACE_LINE},
                                        {"p50_ms", "p50", "good", TRACE_LINE}}};
    static const chart_t throughput = {
        .title = "Throughput",
        .note = "Actions answered a second",
        .is_low = true,
        .traces = {{"actions_per_second", NULL, "good", TRACE_AREA}}};
    static const chart_t players = {.title = "Players",
                                    .note = "The fewest on line in each interval",
                                    .is_low = true,
                                    .traces = {{"players", NULL, "cool", TRACE_AREA}}};
    static const chart_t errors = {.title = "Errors",
                                   .note = "In each interval",
                                   .is_low = true,
                                   .traces = {{"errors", NULL, "bad", TRACE_BARS}}};
    const json_t *series = json_object_get(result, "series");
    chart_add(html, &latency, series);
    chart_add(html, &throughput, series);
    g_string_append(html, "<div class=\"pair\">\n");
    chart_add(html, &players, series);
    chart_add(html, &errors, series);
    g_string_append(html, "</div>\n");
}

static void add_facts_of_play(GString *html, const json_t *result)
{
    const json_t *world = json_object_get(result, "world");
    const json_t *generator = json_object_get(result, "generator");
    html_add(html, "<dt>World</dt><dd>%s. Rooms: %s, shards: %s, gateways: %s</dd>\n",
             result_text(world, "name"), shown(world, "rooms").text, shown(world, "shards").text,
             shown(world, "gateways").text);
    html_add(html, "<dt>Measured</dt><dd>%s s, after logins and %s s of warm-up</dd>\n",
             shown(result, "seconds").text, shown(result, "warm_up_seconds").text);
    html_add(html,
             "<dt>Play</dt><dd>Handoffs: %s, lines heard: %s, kills: %s, teleports: %s, idle "
             "turns: %s</dd>\n",
             shown(result, "handoffs").text, shown(result, "lines_heard").text,
             shown(result, "kills").text, shown(result, "teleports").text,
             shown(result, "idle").text);
    html_add(html, "<dt>Links</dt><dd>Disconnects: %s, resumes: %s</dd>\n",
             shown(result, "disconnects").text, shown(result, "resumes").text);
    html_add(html, "<dt>Generator</dt><dd>%s%% of a core; sent %s ms late at p99</dd>\n",
             shown(generator, "cpu_percent").text, shown(generator, "late_p99_ms").text);
}

static char *render(json_t *result)
{
    GString *html = g_string_new(NULL);
    add_head(html, result);
    add_verdict(html, result);
    const json_t *ramp = json_object_get(result, "ramp");
    if (ramp != NULL) {
        add_ramp(html, result, ramp);
    }
    if (has_played(result)) {
        add_figures(html, result);
        add_series(html, result);
        page_add_errors(html, result);
        page_add_actions(html, result);
    }
    html_add(
        html,
        "<section><h2>The run</h2><dl class=\"facts\">\n<dt>Command</dt><dd><code>%s</code></dd>\n",
        result_text(result, "command"));
    if (has_played(result)) {
        add_facts_of_play(html, result);
    }
    g_string_append(html, "</dl></section>\n</main></body></html>\n");
    return g_string_free(html, FALSE);
}

static bool refuse(const char *path, GError **error)
{
    return FAIL(error, "cannot write the report to '%s': %s", path, g_strerror(errno));
}

bool page_check_path(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        errno = EISDIR;
        return refuse(path, error);
    }
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0);
    if (file >= 0) {
        close(file);
        unlink(path);
        return true;
    }
    return (errno == EEXIST && access(path, W_OK) == 0) || refuse(path, error);
}

bool page_write(const char *path, json_t *result, GError **error)
{
    g_autofree char *html = render(result);
    FILE *file = fopen(path, "we");
    if (file == NULL) {
        return refuse(path, error);
    }
    bool is_written = fputs(html, file) != EOF;
    return (fclose(file) == 0 && is_written) || refuse(path, error);
}
