#include "content/effect_reader.h"

#include "content/checks.h"
#include "messages/mapping.h"

Warren__EffectDef *effect_reader_read(const world_t *world, arena_t *arena, const char *json,
                                      const char **problem)
{
    json_auto_t *parsed = json_loads(json, 0, NULL);
    node_t node;
    if (parsed == NULL || !node_from_json(arena, parsed, &node)) {
        *problem = "it is not a table of keys and values";
        return NULL;
    }
    g_autoptr(problems_t) problems = problems_new();
    Warren__EffectDef *effect = mapping_new_message(arena, &warren__effect_def__descriptor);
    mapping_merge_node(arena, &effect->base, &node, "effect", problems);
    if (problems_count(problems) == 0) {
        checker_t checker = {world_content(world), world_catalogs(world), .problems = problems};
        checks_run_on_values_in(&checker, &effect->base);
        checks_run_on_effect(&checker, effect);
    }
    if (problems_count(problems) == 0) {
        return effect;
    }
    json_auto_t *list = problems_to_json(problems);
    const json_t *first = json_object_get(json_array_get(list, 0), "message");
    *problem = arena_strdup(arena, json_string_value(first));
    return NULL;
}
