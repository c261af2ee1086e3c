/* libfyaml's event parser over a text, with its memory bounded. JSON is parsed as the YAML that it
 * also is. */
#pragma once

#include <glib.h>
#include <libfyaml.h>

enum {
    YAML_LOOKAHEAD_MIB_MAX = 1, /* For one value, or one entry of a list, within one line. */
    YAML_BLANKS_MAX = 2000,     /* In a row. libfyaml takes quadratic time to pass over them. */
};

typedef struct yaml_events yaml_events_t;

/* Borrows `text`, and may change it. */
yaml_events_t *yaml_events_new(GString *text);
void yaml_events_free(yaml_events_t *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(yaml_events_t, yaml_events_free)

/* Valid until the next call. NULL at the end, or at a fault. */
struct fy_event *yaml_events_next(yaml_events_t *events);

/* After the last event: what was wrong, or NULL. Sets `*line` if it is known. The caller frees it.
 */
char *yaml_events_fault(yaml_events_t *events, uint32_t *line);
