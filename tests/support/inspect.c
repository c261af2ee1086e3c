#include "tests/support/inspect.h"

#include "tests/support/suite.h"

static json_t *inspect_state(stage_t *stage, const char *what, const char *id)
{
    g_autoptr(json_t) reply = stage_admin(stage, "state %s %s", what, id);
    json_t *state = json_object_get(reply, what);
    cr_assert_not_null(state, "state %s %s: %s", what, id,
                       json_string_value(json_object_get(reply, "message")));
    return json_incref(state);
}

json_t *inspect_room(stage_t *stage, const char *id)
{
    return inspect_state(stage, "room", id);
}

json_t *inspect_entity(stage_t *stage, const char *id)
{
    return inspect_state(stage, "entity", id);
}

static json_t *lines_with(stage_t *stage, const char *room, const char *template)
{
    g_autoptr(json_t) state = inspect_room(stage, room);
    const json_t *entities = json_object_get(state, "entities");
    json_t *lines = json_array();
    for (size_t i = 0; i < json_array_size(entities); i++) {
        json_t *line = json_array_get(entities, i);
        if (g_strcmp0(json_string_value(json_object_get(line, "template")), template) == 0) {
            json_array_append(lines, line);
        }
    }
    return lines;
}

GStrv inspect_ids(stage_t *stage, const char *room, const char *template)
{
    g_autoptr(json_t) lines = lines_with(stage, room, template);
    GStrv ids = g_new0(char *, json_array_size(lines) + 1);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        ids[i] = g_strdup(json_string_value(json_object_get(json_array_get(lines, i), "id")));
    }
    return ids;
}

json_int_t inspect_count(stage_t *stage, const char *room, const char *template)
{
    g_autoptr(json_t) lines = lines_with(stage, room, template);
    json_int_t units = 0;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        units += json_count(json_array_get(lines, i), "quantity");
    }
    return units;
}
