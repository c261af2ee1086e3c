#include "content/lua/script_file.h"

#include <glib.h>

static const char *const hook_names[HOOK_COUNT] = {
    [HOOK_ENTER] = "on_enter", [HOOK_LEAVE] = "on_leave",   [HOOK_SAY] = "on_say",
    [HOOK_USE] = "on_use",     [HOOK_SIGNAL] = "on_signal", [HOOK_SPAWN] = "on_spawn",
    [HOOK_DEATH] = "on_death", [HOOK_TIMER] = "on_timer",   [HOOK_MAIL] = "on_mail",
};

static const char *const game_globals[] = {"room", "world", "self", NULL};

const char *script_hook_name(hook_t hook)
{
    return hook_names[hook];
}

bool script_is_game_global(const char *name)
{
    return g_strv_contains(game_globals, name);
}

const script_verb_t *script_find_verb(const script_file_t *script, const char *name)
{
    for (size_t i = 0; script != NULL && i < script->n_verbs; i++) {
        if (g_ascii_strcasecmp(script->verbs[i].name, name) == 0) {
            return &script->verbs[i];
        }
    }
    return NULL;
}
