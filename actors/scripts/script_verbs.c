/* The verbs that scripts declare. */
#include "actors/room/direction.h"
#include "actors/scripts/call.h"
#include "actors/scripts/listeners.h"
#include "actors/scripts/scripts.h"
#include "actors/verbs/naming.h"
#include "actors/verbs/parse.h"

#include <string.h>

#define WORD "[\\p{L}\\p{M}\\p{N}]+"
#define PLAIN_NAME "\\A([0-9]{1,3}\\.)?" WORD "([ '-]" WORD ")*\\z"

enum {
    MUTED_DIGITS_MAX = 6,
};

/* A script's verb takes the place of Warren's own, but no script can trap a player. */
static bool is_reserved(const char *name)
{
    static const char *const reserved[] = {"go", "help", "quit", NULL};
    Warren__Direction direction;
    return g_strv_contains(reserved, name) || direction_parse(name, &direction) ||
           parse_is_gateways_verb(name);
}

/* `verb` is NULL if nobody has it. */
static cue_t find(const deed_t *deed, const char *name)
{
    entity_list_t listeners = listeners_around(deed->room, deed->player, deed->step);
    for (size_t i = 0; i < listeners.count; i++) {
        entity_t *self = listeners.entities[i];
        const script_verb_t *verb = script_find_verb(call_script_of(deed->room, self), name);
        if (verb != NULL && !is_reserved(verb->name)) {
            return (cue_t){.hook = HOOK_COUNT, .verb = verb, .self = self};
        }
    }
    return (cue_t){0};
}

/* A script may show its text to others, so a muted player can only point at things, and count. */
static bool is_wordless(const deed_t *deed, const char *text)
{
    size_t length = strlen(text);
    if (length <= MUTED_DIGITS_MAX && strspn(text, G_CSET_DIGITS) == length) {
        return true;
    }
    phrase_t phrase = phrase_parse(text, deed->step);
    if (phrase_find_player(&phrase, deed->room, deed->step) != NULL) {
        return true;
    }
    /* An id must match whole, but the search for a name skips symbols, which can spell anything. */
    if (strpbrk(text, "#@") == NULL && !g_regex_match_simple(PLAIN_NAME, text, 0, 0)) {
        return false;
    }
    return phrase_find_being(&phrase, deed->room, deed->step) != NULL ||
           phrase_find_within_reach(&phrase, deed->room, deed->player, false, deed->step) != NULL;
}

static void run(deed_t *deed)
{
    const Warren__Action *action = &deed->action;
    cue_t cue = find(deed, action->verb);
    cue.subject = deed->player;
    cue.text = action->text != NULL ? action->text : action->target;
    cue.text = cue.text != NULL ? cue.text : "";
    if (deed->mute != NULL && !is_wordless(deed, cue.text)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", deed->mute);
        return;
    }
    cue.can_wait = true;
    cue.lineage = FRESH_LINEAGE;
    verdict_t verdict = call_run(deed->room, &cue, deed->step);
    if (verdict.kind != VERDICT_DONE) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", verdict.message);
    }
}

const verb_t *scripts_find_verb(const deed_t *deed, const char *name)
{
    static const verb_t scripted = {.grammar = GRAMMAR_TEXT, .run = run};
    return scripts_may_be_in(deed->room) && find(deed, name).verb != NULL ? &scripted : NULL;
}

const script_verb_t **scripts_list_verbs(const deed_t *deed, size_t *count)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    entity_list_t listeners = listeners_around(deed->room, deed->player, deed->step);
    for (size_t i = 0; i < listeners.count; i++) {
        const script_file_t *script = call_script_of(deed->room, listeners.entities[i]);
        for (size_t j = 0; j < script->n_verbs; j++) {
            const script_verb_t *verb = &script->verbs[j];
            if (!is_reserved(verb->name) && g_hash_table_add(names, (void *)verb->name)) {
                g_ptr_array_add(found, (void *)verb);
            }
        }
    }
    const script_verb_t **verbs = step_list(deed->step, found->len);
    for (*count = 0; *count < found->len; ++*count) {
        verbs[*count] = found->pdata[*count];
    }
    return verbs;
}
