#include "messages/node.h"

static const char *scalar_text(arena_t *arena, const json_t *json)
{
    switch (json_typeof(json)) {
    case JSON_STRING:
        return json_string_value(json);
    case JSON_INTEGER:
        return arena_printf(arena, "%" JSON_INTEGER_FORMAT, json_integer_value(json));
    case JSON_REAL:
        return g_ascii_dtostr(arena_alloc(arena, G_ASCII_DTOSTR_BUF_SIZE), G_ASCII_DTOSTR_BUF_SIZE,
                              json_real_value(json));
    default:
        return json_is_true(json) ? "true" : "false";
    }
}

static bool convert(arena_t *arena, const json_t *json, node_t *node, int depth)
{
    if (json == NULL || json_is_null(json)) {
        node->kind = NODE_NULL;
        return true;
    }
    if (!json_is_array(json) && !json_is_object(json)) {
        node->kind = NODE_SCALAR;
        node->text = scalar_text(arena, json);
        return true;
    }
    if (depth == NODE_DEPTH_MAX) {
        return false;
    }
    node->kind = json_is_array(json) ? NODE_LIST : NODE_MAP;
    node->count = (uint32_t)(json_is_array(json) ? json_array_size(json) : json_object_size(json));
    node_t *children = arena_alloc(arena, node->count * sizeof(*children));
    node->children = children;
    void *member = json_object_iter((json_t *)json);
    for (size_t i = 0; i < node->count; i++) {
        const json_t *child = json_array_get(json, i);
        if (node->kind == NODE_MAP) {
            children[i].key = json_object_iter_key(member);
            child = json_object_iter_value(member);
            member = json_object_iter_next((json_t *)json, member);
        }
        if (!convert(arena, child, &children[i], depth + 1)) {
            return false;
        }
    }
    return true;
}

bool node_from_json(arena_t *arena, const json_t *json, node_t *node)
{
    *node = (node_t){0};
    return convert(arena, json, node, 0);
}
