#include "cli/test/act.h"

#include "cli/test/phrase.h"
#include "messages/admin/requests.h"
#include "messages/duration.h"
#include "messages/errors.h"

#define WHO "(?<who>[a-z][a-z0-9_-]*)"
#define PLAYER "(?!" ACT_ADMIN " )" WHO
#define COMMAND "(?<command>.+?)"
#define TEXT "(?<text>.+?)"
#define LIMIT "(?: within (?<time>[0-9][0-9a-z.]*(?: [a-z]+)?))?"

#define DAY_MS INT64_C(86400000)

enum {
    PATIENCE_MS = 5 * 60 * 1000,
    WAIT_DAYS_MAX = 31,
};

/* The first that fits counts. */
static const struct {
    act_kind_t kind;
    const char *form;
} forms[] = {
    {ACT_TYPE, WHO " ?> ?" COMMAND},
    {ACT_HEADING, "scenario(?: ?: ?| )" TEXT},
    {ACT_WAIT, "wait (?<time>[0-9].*)"},
    {ACT_RESTART, "restart"},
    {ACT_SEE, WHO " sees:? " TEXT},
    {ACT_NOT_SEE, WHO " does(?: not|n['’]t) see:? " TEXT},
    {ACT_TRY, WHO " tries " COMMAND},
    {ACT_BE_REFUSED, WHO " can(?:not|['’]t) " COMMAND},
    {ACT_REPEAT, WHO " repeats " COMMAND " until " TEXT LIMIT},
    {ACT_AWAIT, PLAYER " waits for " TEXT LIMIT},
    {ACT_JOIN, PLAYER " joins"},
    {ACT_DISCONNECT, PLAYER " disconnects"},
    {ACT_TYPE, "(?<who>" ACT_ADMIN ") " COMMAND},
};

/* For a line that fits no form. The first that fits counts, and the last fits all. */
static const struct {
    const char *form;
    const char *hint;
} hints[] = {
    {"scenario\\b.*", "give it a name, as in 'scenario The chest needs its key'"},
    {"wait\\b.*", "write 'wait 2m' or 'Ada waits for TEXT'"},
    {"\\S+ waits?\\b.*", "write 'Ada waits for TEXT' or 'wait 2m'"},
    {"\\S+ repeats?\\b.*", "write 'Ada repeats COMMAND until TEXT'"},
    {"\\S+ (quits|leaves|returns|connects|reconnects|logs)\\b.*",
     "write 'Ada> quit', 'Ada disconnects' or 'Ada joins'"},
    {".*\\bsees?\\b.*", "write 'Ada sees TEXT' or 'Ada does not see TEXT'"},
    {".*", "write a command as 'Ada> look', a check as 'Ada sees TEXT' and a comment after '#'; "
           "'warren test --help' lists the rest"},
};

const char *act_list_forms(void)
{
    return "Lines of a scenario:\n"
           "  scenario NAME                   Begins one, in a fresh world\n"
           "  Ada> COMMAND                    Ada types it\n"
           "  Ada tries COMMAND               The same, but it may be refused\n"
           "  Ada cannot COMMAND              The same, but it must be refused\n"
           "  Ada sees TEXT                   Since her last command; * stands for anything\n"
           "  Ada does not see TEXT\n"
           "  Ada waits for TEXT              For up to 5m, or add 'within 1h'\n"
           "  Ada repeats COMMAND until TEXT  Once a second, with the same limit\n"
           "  Ada disconnects\n"
           "  Ada joins                       Comes back, or comes late\n"
           "  admin COMMAND                   As 'warren admin' takes it\n"
           "  wait 2m\n"
           "  restart                         The server crashes, and starts again\n";
}

/* NULL unless all of `source` fits. */
static GMatchInfo *fit(const char *form, const char *source)
{
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", form);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, source, 0, &match) ? g_steal_pointer(&match) : NULL;
}

static const char *part_of(const GMatchInfo *match, const char *name, arena_t *arena)
{
    g_autofree char *part = g_match_info_fetch_named(match, name);
    return part != NULL && part[0] != '\0' ? arena_strdup(arena, part) : NULL;
}

static bool read_time(act_t *act, const char *time, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(time, -1);
    return duration_parse(lower, &act->ms, error) &&
           (act->ms <= WAIT_DAYS_MAX * DAY_MS ||
            FAIL(error, "%s is too long to wait: the limit is %dd", time, WAIT_DAYS_MAX));
}

static bool read_request(act_t *act, arena_t *arena, GError **error)
{
    g_auto(GStrv) words = g_strsplit(act->command, " ", -1);
    g_autoptr(GError) fault = NULL;
    act->request = request_from_words(words, arena, &fault);
    if (act->request == NULL) {
        g_auto(GStrv) lines = g_strsplit(fault->message, "\n", 2);
        return FAIL(error, "%s; see 'warren admin --help'", lines[0]);
    }
    if (act->request->body_case == WARREN__ADMIN_REQUEST__BODY__NOT_SET ||
        act->request->body_case == WARREN__ADMIN_REQUEST__BODY_WATCH) {
        return FAIL(error, "'admin %s' cannot be used in a scenario", words[0]);
    }
    return true;
}

static bool is_admins(const act_t *act)
{
    return act->who != NULL && g_ascii_strcasecmp(act->who, ACT_ADMIN) == 0;
}

static bool read_parts(act_t *act, const GMatchInfo *match, arena_t *arena, GError **error)
{
    act->who = part_of(match, "who", arena);
    act->command = part_of(match, "command", arena);
    act->text = part_of(match, "text", arena);
    const char *time = part_of(match, "time", arena);
    if (time != NULL && !read_time(act, time, error)) {
        return false;
    }
    if (act->command != NULL && is_admins(act) && !read_request(act, arena, error)) {
        return false;
    }
    if (act->text == NULL || act->kind == ACT_HEADING) {
        return true;
    }
    act->phrase = phrase_compile(act->text, error);
    return act->phrase != NULL;
}

static const char *hint_for(const char *source)
{
    size_t i = 0;
    for (; i + 1 < G_N_ELEMENTS(hints); i++) {
        g_autoptr(GMatchInfo) match = fit(hints[i].form, source);
        if (match != NULL) {
            break;
        }
    }
    return hints[i].hint;
}

act_t *act_parse(const char *source, arena_t *arena, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GMatchInfo) match = fit(forms[i].form, source);
        if (match != NULL) {
            act_t *act = arena_alloc(arena, sizeof(*act));
            *act = (act_t){.kind = forms[i].kind, .source = source, .ms = PATIENCE_MS};
            return read_parts(act, match, arena, error) ? act : NULL;
        }
    }
    error_set(error, "this line is not understood; %s", hint_for(source));
    return NULL;
}

void act_free(void *act)
{
    g_clear_pointer(&((act_t *)act)->phrase, g_regex_unref);
}

bool act_expects(const act_t *act)
{
    return act->phrase != NULL || act->kind == ACT_BE_REFUSED;
}
