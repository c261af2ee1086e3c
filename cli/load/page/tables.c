#include "cli/load/page/tables.h"

#include "cli/load/page/html.h"
#include "cli/load/result.h"

/* A list of them ends with one that has no key. */
typedef struct {
    const char *key;
    const char *heading;
    const char *style; /* `wide` is left out on a phone. */
} column_t;

static const column_t action_columns[] = {
    {"actions", "Count", ""},
    {"actions_per_second", "A second", "wide"},
    {"refused", "Refused", "wide"},
    {"errors", "Errors", ""},
    {"p50_ms", "p50", ""},
    {"p90_ms", "p90", "wide"},
    {"p99_ms", "p99", ""},
    {"max_ms", "Max", "wide"},
    {0},
};

static const column_t step_columns[] = {
    {"players", "Players", ""},   {"actions_per_second", "A second", "wide"},
    {"p50_ms", "p50", "wide"},    {"p99_ms", "p99", ""},
    {"errors", "Errors", "wide"}, {0},
};

static const column_t error_columns[] = {{"count", "Count", ""}, {0}};

typedef struct {
    const char *title;
    const char *note;
    const char *first_heading;
    const column_t *columns;
    const char *words_heading; /* Of a last column of text, or NULL. */
} table_t;

static void open_table(GString *html, const table_t *table)
{
    html_add(html,
             "<section><header><h2>%s</h2><p>%s</p></header>\n"
             "<div class=\"scroll\"><table><thead><tr><th>%s</th>",
             table->title, table->note, table->first_heading);
    for (const column_t *column = table->columns; column->key != NULL; column++) {
        html_add(html, "<th class=\"%s\">%s</th>", column->style, column->heading);
    }
    if (table->words_heading != NULL) {
        html_add(html, "<th class=\"words\">%s</th>", table->words_heading);
    }
    g_string_append(html, "</tr></thead>\n<tbody>\n");
}

static void open_row(GString *html, const table_t *table, const char *name, const json_t *row)
{
    html_add(html, "<tr><th scope=\"row\">%s</th>", name);
    for (const column_t *column = table->columns; column->key != NULL; column++) {
        double value = result_number(row, column->key);
        const char *colour = value == 0 ? "quiet" : "";
        if (value > 0 && g_str_equal(column->key, "errors")) {
            colour = "bad";
        }
        html_add(html, "<td class=\"%s %s\">%s</td>", column->style, colour,
                 html_number(value).text);
    }
}

void page_add_actions(GString *html, json_t *result)
{
    static const table_t table = {
        "By action", "Latencies in milliseconds. The total's errors include disconnects", "Action",
        action_columns, NULL};
    open_table(html, &table);
    const char *name = NULL;
    json_t *row = NULL;
    json_object_foreach(json_object_get(result, "by_action"), name, row)
    {
        open_row(html, &table, name, row);
        g_string_append(html, "</tr>\n");
    }
    g_string_append(html, "</tbody><tfoot>");
    open_row(html, &table, "All", result);
    g_string_append(html, "</tr></tfoot></table></div></section>\n");
}

void page_add_errors(GString *html, json_t *result)
{
    static const table_t table = {"Errors by cause", "", "Cause", error_columns, "First case"};
    json_t *kinds = json_object_get(result, "errors_by_kind");
    if (json_object_size(kinds) == 0) {
        html_add(html, "<section><header><h2>%s</h2><p>There were none.</p></header></section>\n",
                 table.title);
        return;
    }
    open_table(html, &table);
    const char *name = NULL;
    json_t *row = NULL;
    json_object_foreach(kinds, name, row)
    {
        open_row(html, &table, name, row);
        html_add(html, "<td class=\"words\">%s</td></tr>\n", result_text(row, "first"));
    }
    g_string_append(html, "</tbody></table></div></section>\n");
}

void page_add_steps(GString *html, const json_t *steps)
{
    static const table_t table = {"Steps", "In the order played; latencies in milliseconds", "Step",
                                  step_columns, "Outcome"};
    open_table(html, &table);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        open_row(html, &table, html_number((double)i + 1).text, step);
        if (g_str_equal(result_text(step, "outcome"), "held")) {
            g_string_append(html, "<td class=\"words good\">Held</td></tr>\n");
        } else {
            html_add(html, "<td class=\"words\"><span class=\"bad\">Failed:</span> %s</td></tr>\n",
                     result_text(step, "reason"));
        }
    }
    g_string_append(html, "</tbody></table></div></section>\n");
}
