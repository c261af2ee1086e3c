/* The verb `help`. */
#include "actors/preferences/channel_verbs.h"
#include "actors/room/direction.h"
#include "actors/scripts/scripts.h"
#include "actors/verbs/subjects.h"

static void begin_help(deed_t *deed, size_t entries_max)
{
    deed->reply.body_case = WARREN__REPLY__BODY_HELP;
    deed->reply.help = step_new(deed->step, &warren__help__descriptor);
    deed->reply.help->entries = step_list(deed->step, entries_max);
}

static void add_help(deed_t *deed, const char *usage, const char *summary)
{
    Warren__HelpEntry *entry = step_new(deed->step, &warren__help_entry__descriptor);
    entry->usage = (char *)usage;
    entry->summary = (char *)summary;
    deed->reply.help->entries[deed->reply.help->n_entries++] = entry;
}

static void list_subjects(deed_t *deed)
{
    deed->reply.message =
        "Type 'help SUBJECT' or 'help VERB' for more. To move, type an exit: north.";
    size_t count = 0;
    const script_verb_t **scripted = scripts_list_verbs(deed, &count);
    begin_help(deed, verb_subject_count + count);
    for (size_t i = 0; i < verb_subject_count; i++) {
        GString *names = g_string_new(NULL);
        for (size_t row = 0; row < verb_subjects[i]->count; row++) {
            g_string_append_printf(names, row > 0 ? " %s" : "%s",
                                   verb_subjects[i]->verbs[row].names[0]);
        }
        add_help(deed, verb_subjects[i]->name, step_keep(deed->step, g_string_free(names, false)));
    }
    for (size_t i = 0; i < count; i++) {
        add_help(deed, scripted[i]->usage, scripted[i]->help);
    }
}

static void explain(deed_t *deed, const verb_t *verbs, size_t count)
{
    begin_help(deed, count);
    for (size_t i = 0; i < count; i++) {
        add_help(deed, verbs[i].usage, verbs[i].summary);
    }
}

static const subject_t *find_subject(const char *name)
{
    for (size_t i = 0; i < verb_subject_count; i++) {
        if (g_ascii_strcasecmp(name, verb_subjects[i]->name) == 0) {
            return verb_subjects[i];
        }
    }
    return NULL;
}

static void explain_scripted(deed_t *deed, const char *name)
{
    size_t count = 0;
    const script_verb_t **verbs = scripts_list_verbs(deed, &count);
    begin_help(deed, 1);
    for (size_t i = 0; i < count; i++) {
        if (g_ascii_strcasecmp(name, verbs[i]->name) == 0) {
            add_help(deed, verbs[i]->usage, verbs[i]->help);
        }
    }
}

void verb_help(deed_t *deed)
{
    const char *topic = deed->action.target;
    if (topic == NULL) {
        list_subjects(deed);
        return;
    }
    Warren__Direction direction;
    const verb_t *verb = verb_find(topic);
    const subject_t *subject = find_subject(topic);
    if (verb == NULL && subject == NULL) {
        verb =
            direction_parse(topic, &direction) ? verb_find("go") : channel_find_verb(deed, topic);
    }
    if (scripts_find_verb(deed, topic) != NULL) {
        explain_scripted(deed, topic);
    } else if (verb != NULL) {
        explain(deed, verb, 1);
    } else if (subject != NULL) {
        explain(deed, subject->verbs, subject->count);
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND,
                    "There is no such verb or subject. Try 'help' alone.");
    }
}
