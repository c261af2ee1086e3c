#include "actors/verbs/verb.h"

#include "actors/verbs/subjects.h"

const subject_t *const verb_subjects[] = {
    &subject_basics,    &subject_talking, &subject_chatting, &subject_things,    &subject_fighting,
    &subject_shopping,  &subject_trading, &subject_walking,  &subject_furniture, &subject_homes,
    &subject_keepsakes, &subject_games,   &subject_display,
};

const size_t verb_subject_count = G_N_ELEMENTS(verb_subjects);

static bool has_name(const verb_t *verb, const char *name)
{
    for (const char *const *known = verb->names; *known != NULL; known++) {
        if (g_ascii_strcasecmp(name, *known) == 0) {
            return true;
        }
    }
    return false;
}

const verb_t *verb_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(verb_subjects); i++) {
        for (size_t row = 0; row < verb_subjects[i]->count; row++) {
            if (has_name(&verb_subjects[i]->verbs[row], name)) {
                return &verb_subjects[i]->verbs[row];
            }
        }
    }
    return NULL;
}

void deed_refuse(deed_t *deed, Warren__Code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    deed->reply.message = step_keep(deed->step, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    deed->reply.code = code;
}

bool deed_check(deed_t *deed, const char *objection)
{
    if (objection != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", objection);
    }
    return objection == NULL;
}
