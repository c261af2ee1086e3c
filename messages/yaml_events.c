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
    return g_strconcat("syntax error: ", first->msg, NULL);
}
