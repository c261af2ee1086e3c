/* Whatever could turn out to be a key makes libfyaml read on to the end of the line, and keep some
 * 400 bytes for each token on the way. So it is fed through a stream that ends when it has read too
 * far into a line without giving an event. */
#include "messages/yaml_events.h"

#include <stdio.h>
#include <string.h>

struct yaml_events {
    const GString *text;
    size_t fed;
    size_t fed_at_progress; /* At the last event or line end. */
    bool is_cut_short;
    uint32_t line_of_blanks; /* The first that has too many, or 0. */
    FILE *stream;
    struct fy_diag *diagnostics;
    struct fy_parser *parser;
    struct fy_event *event;
};

static ssize_t feed(void *cookie, char *buffer, size_t size)
{
    yaml_events_t *events = cookie;
    if (events->fed - events->fed_at_progress > (size_t)YAML_LOOKAHEAD_MIB_MAX << 20) {
        events->is_cut_short = true;
    }
    size = events->is_cut_short ? 0 : MIN(size, events->text->len - events->fed);
    memcpy(buffer, events->text->str + events->fed, size);
    events->fed += size;
    if (memchr(buffer, '\n', size) != NULL) {
        events->fed_at_progress = events->fed;
    }
    return (ssize_t)size;
}

static uint32_t find_line_of_blanks(const char *text)
{
    uint32_t line = 1;
    for (size_t blanks = 0; *text != '\0'; text++) {
        line += *text == '\n';
        blanks = g_ascii_isspace(*text) ? blanks + 1 : 0;
        if (blanks > YAML_BLANKS_MAX) {
            return line;
        }
    }
    return 0;
}

yaml_events_t *yaml_events_new(GString *text)
{
    /* No key can follow a document's mark, so JSON on a single line needs no reading ahead. */
    size_t start = strspn(text->str, " \t\n");
    if (text->str[start] == '{') {
        const char *line_end = memrchr(text->str, '\n', start);
        g_string_insert(text, line_end != NULL ? line_end + 1 - text->str : 0, "--- ");
    }
    yaml_events_t *events = g_new0(yaml_events_t, 1);
    events->text = text;
    events->line_of_blanks = find_line_of_blanks(text->str);
    events->is_cut_short = events->line_of_blanks > 0;
    events->stream = fopencookie(events, "r", (cookie_io_functions_t){.read = feed});
    events->diagnostics = fy_diag_create(&(struct fy_diag_cfg){.level = FYET_ERROR});
    fy_diag_set_collect_errors(events->diagnostics, true);
    events->parser = fy_parser_create(&(struct fy_parse_cfg){
        .flags = FYPCF_QUIET | FYPCF_JSON_NONE | FYPCF_SLOPPY_FLOW_INDENTATION,
        .diag = events->diagnostics,
    });
    fy_parser_set_input_fp(events->parser, "text", events->stream);
    return events;
}

void yaml_events_free(yaml_events_t *events)
{
    fy_parser_event_free(events->parser, events->event);
    fy_parser_destroy(events->parser);
    fy_diag_destroy(events->diagnostics);
    fclose(events->stream);
    g_free(events);
}

struct fy_event *yaml_events_next(yaml_events_t *events)
{
    fy_parser_event_free(events->parser, events->event);
    events->event = fy_parser_parse(events->parser);
    events->fed_at_progress = events->fed;
    return events->event;
}

char *yaml_events_fault(yaml_events_t *events, uint32_t *line)
{
    if (events->line_of_blanks > 0) {
        *line = events->line_of_blanks;
        return g_strdup_printf("more than %d blanks and line breaks in a row", YAML_BLANKS_MAX);
    }
    if (events->is_cut_short) {
        return g_strdup_printf("one value takes more than %d MiB of a line",
                               YAML_LOOKAHEAD_MIB_MAX);
    }
    if (!fy_parser_get_stream_error(events->parser)) {
        return NULL;
    }
    void *position = NULL;
    const struct fy_diag_error *first = fy_diag_errors_iterate(events->diagnostics, &position);
    if (first == NULL) {
        return g_strdup("syntax error");
    }
    *line = (uint32_t)MAX(first->line, 1);
    const char *text = events->text->str;
    bool has_false_space = strstr(text, ":\u00a0") != NULL || strstr(text, "\n\u00a0") != NULL;
    return g_strconcat("syntax error: ", first->msg,
                       has_false_space ? "; the file has no-break spaces in place of spaces" : "",
                       NULL);
}
