#include "shard/desk/draft_world.h"

#include "content/changes.h"

#include <pthread.h>
#include <stdatomic.h>

struct draft_world {
    const char *path;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_read; /* Until then, the rest is the thread's. */
    world_t *served;
    arena_t *arena;
    world_t *world;
    Warren__Reload *outcome;
};

static char *copy_text(const json_t *object, const char *key, arena_t *arena)
{
    const char *text = json_string_value(json_object_get(object, key));
    return arena_strdup(arena, text != NULL ? text : "");
}

static Warren__Reload *list_problems(problems_t *problems, arena_t *arena)
{
    json_t *list = problems_to_json(problems);
    Warren__Reload *outcome = arena_alloc_raw(arena, sizeof(*outcome));
    warren__reload__init(outcome);
    outcome->problems = arena_alloc(arena, json_array_size(list) * sizeof(*outcome->problems));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        Warren__Problem *problem = arena_alloc_raw(arena, sizeof(*problem));
        warren__problem__init(problem);
        problem->file = copy_text(entry, "file", arena);
        problem->line = (uint32_t)json_integer_value(json_object_get(entry, "line"));
        problem->message = copy_text(entry, "message", arena);
        outcome->problems[outcome->n_problems++] = problem;
    }
    json_decref(list);
    return outcome;
}

static void *read_files(void *data)
{
    draft_world_t *draft = data;
    problems_t *problems = problems_new();
    draft->world = world_read(draft->path, problems);
    if (problems_count(problems) == 0) {
        draft->outcome = world_changes(draft->served, draft->world, draft->arena);
    } else {
        draft->outcome = list_problems(problems, draft->arena);
        g_clear_pointer(&draft->world, world_free);
    }
    problems_free(problems);
    g_clear_pointer(&draft->served, world_free);
    draft->is_read = true;
    return NULL;
}

draft_world_t *draft_world_read(const char *path, const world_t *served, bool is_aside)
{
    draft_world_t *draft = g_new0(draft_world_t, 1);
    draft->path = path;
    draft->served = world_hold(served);
    draft->arena = arena_new();
    draft->has_thread = is_aside && pthread_create(&draft->thread, NULL, read_files, draft) == 0;
    if (!draft->has_thread) {
        read_files(draft);
    }
    return draft;
}

void draft_world_free(draft_world_t *draft)
{
    if (draft->has_thread) {
        pthread_join(draft->thread, NULL);
    }
    world_free(draft->world);
    arena_free(draft->arena);
    g_free(draft);
}

Warren__Reload *draft_world_outcome(const draft_world_t *draft)
{
    return draft->is_read ? draft->outcome : NULL;
}

const world_t *draft_world_get(const draft_world_t *draft)
{
    return draft->is_read ? draft->world : NULL;
}
