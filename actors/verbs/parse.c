#include "actors/verbs/parse.h"

#include "actors/grid/tile.h"
#include "actors/preferences/channel_verbs.h"
#include "actors/room/direction.h"
#include "actors/scripts/scripts.h"
#include "actors/verbs/naming.h"
#include "messages/record.h"

#include <string.h>

enum {
    PREPOSITIONS_TRIED_MAX = 4
};

static char *or_null(char *text)
{
    return text == NULL || text[0] == '\0' ? NULL : text;
}

/* Cuts the first word off `*rest`, in place. */
static char *take_word(char **rest)
{
    char *word = *rest;
    char *end = word + strcspn(word, " ");
    *rest = end + strspn(end, " ");
    *end = '\0';
    return word;
}

static bool is_preposition(const verb_t *verb, const char *word, size_t length)
{
    for (const char *const *known = verb->prepositions; *known != NULL; known++) {
        if (strlen(*known) == length && g_ascii_strncasecmp(word, *known, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool names_something(const deed_t *deed, const char *text)
{
    phrase_t phrase = phrase_parse(text, deed->step);
    return phrase_find_within_reach(&phrase, deed->room, deed->player, false, deed->step) != NULL ||
           phrase_find_being(&phrase, deed->room, deed->step) != NULL;
}

static bool is_one_name(const deed_t *deed, const verb_t *verb, const char *text)
{
    return !(verb->needs & NEEDS_OTHER) && names_something(deed, text);
}

/* A leading number is a quantity, unless it is part of a name: "10 foot pole". */
static void read_target(deed_t *deed, const char *text, size_t length)
{
    Warren__Action *action = &deed->action;
    char *target = g_strchomp(arena_printf(deed->step->scratch, "%.*s", (int)length, text));
    size_t digits = strspn(target, G_CSET_DIGITS);
    action->has_quantity = digits > 0 && target[digits] == ' ' && !names_something(deed, target);
    if (action->has_quantity) {
        guint64 quantity = g_ascii_strtoull(take_word(&target), NULL, 10);
        action->quantity = (uint32_t)MIN(quantity, UINT32_MAX);
    }
    action->target = target;
}

/* Names can hold prepositions too: "put ship in a bottle in gift from home". So this takes the
 * first reading whose things are all there, or else the last that it tried. */
static void parse_things(deed_t *deed, const verb_t *verb, char *text)
{
    Warren__Action *action = &deed->action;
    size_t tried = 0;
    char *last_word = text;
    for (char *word = text; *word != '\0' && tried < PREPOSITIONS_TRIED_MAX;) {
        size_t length = strcspn(word, " ");
        char *next = word + length + strspn(word + length, " ");
        if (is_preposition(verb, word, length) && (*next != '\0' || word != text)) {
            tried++;
            read_target(deed, text, (size_t)(word - text));
            action->other = next;
            if (names_something(deed, next) &&
                (word == text ||
                 (names_something(deed, action->target) && !is_one_name(deed, verb, text)))) {
                return;
            }
        }
        last_word = word;
        word = next;
    }
    if (tried > 0 && !is_one_name(deed, verb, text)) {
        return;
    }
    /* With no preposition, a verb that needs a second thing takes the last word: "give key ada". */
    bool takes_last_word = (verb->needs & NEEDS_OTHER) && last_word != text;
    read_target(deed, text, takes_last_word ? (size_t)(last_word - text) : strlen(text));
    action->other = takes_last_word ? last_word : NULL;
}

static bool is_word(const char *word, const char *known)
{
    return g_ascii_strcasecmp(word, known) == 0;
}

static void parse_spot(deed_t *deed, char *text)
{
    Warren__Action *action = &deed->action;
    char **words = step_list(deed->step, strlen(text) + 1);
    size_t count = 0;
    for (char *rest = g_strchug(g_strdelimit(text, ",()", ' ')); *rest != '\0';) {
        words[count++] = take_word(&rest);
    }
    if (count >= 2 && is_word(words[count - 2], "facing")) {
        action->facing = words[count - 1];
        count -= 2;
    }
    tile_t tile;
    if (count >= 2 && tile_parse(words[count - 2], words[count - 1], &tile)) {
        RECORD_SET(action, x, tile.x);
        RECORD_SET(action, y, tile.y);
        count -= 2;
        if (count > 0 && (is_word(words[count - 1], "at") || is_word(words[count - 1], "to"))) {
            count--;
        }
    }
    words[count] = NULL;
    if (count > 0 && is_word(words[0], "to")) {
        words++;
    }
    action->target = step_keep(deed->step, g_strjoinv(" ", words));
}

bool parse_is_gateways_verb(const char *name)
{
    return g_ascii_strcasecmp(name, "password") == 0 || g_ascii_strcasecmp(name, "admin") == 0;
}

static const verb_t *find_verb(const deed_t *deed)
{
    const verb_t *verb = scripts_find_verb(deed, deed->action.verb);
    verb = verb != NULL ? verb : verb_find(deed->action.verb);
    return verb != NULL ? verb : channel_find_verb(deed, deed->action.verb);
}

/* `leave` is a direction alone, and a verb before a channel's name. */
static bool is_move(const Warren__Action *action)
{
    Warren__Direction direction;
    return direction_parse(action->verb, &direction) &&
           (or_null(action->target) == NULL || verb_find(action->verb) == NULL);
}

static void parse_line(deed_t *deed, const char *line)
{
    Warren__Action *action = &deed->action;
    char *rest = g_strstrip(arena_strdup(deed->step->scratch, line));
    if (g_ascii_ispunct(rest[0])) {
        action->verb = arena_printf(deed->step->scratch, "%c", rest[0]);
        rest = g_strchug(rest + 1);
    } else {
        action->verb = take_word(&rest);
    }

    const verb_t *verb = find_verb(deed);
    if (verb == NULL) {
        return;
    }
    switch (verb->grammar) {
    case GRAMMAR_TEXT:
        action->text = rest;
        break;
    case GRAMMAR_TARGET_TEXT:
        action->target = take_word(&rest);
        action->text = rest;
        break;
    case GRAMMAR_THINGS:
        parse_things(deed, verb, rest);
        break;
    case GRAMMAR_SPOT:
        parse_spot(deed, rest);
        break;
    }
}

static bool has_operands(const verb_t *verb, const Warren__Action *action)
{
    unsigned given = (action->target != NULL ? NEEDS_TARGET : 0) |
                     (action->other != NULL ? NEEDS_OTHER : 0) |
                     (action->text != NULL ? NEEDS_TEXT : 0);
    bool asks_for_none = action->has_quantity && action->quantity == 0;
    return (given & verb->needs) == verb->needs && !asks_for_none;
}

const verb_t *parse_request(deed_t *deed, const Warren__Request *request)
{
    Warren__Action *action = &deed->action;
    if (request->body_case == WARREN__REQUEST__BODY_ACTION) {
        *action = *request->action;
    } else if (request->body_case == WARREN__REQUEST__BODY_LINE) {
        parse_line(deed, request->line);
        if (action->verb[0] == '\0') {
            return NULL;
        }
    } else {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "You are already logged in.");
        return NULL;
    }

    if (is_move(action)) {
        action->target = action->verb;
        action->verb = "go";
    } else if (action->verb[0] != '\0' &&
               action->verb[strspn(action->verb, G_CSET_DIGITS)] == '\0') {
        action->target = action->verb;
        action->verb = "answer";
    }
    action->target = or_null(action->target);
    action->other = or_null(action->other);
    action->text = or_null(action->text);

    const verb_t *verb = find_verb(deed);
    if (verb == NULL) {
        deed_refuse(deed, WARREN__CODE__UNKNOWN_VERB, "That is not a verb here. Try 'help'.");
    } else if (!has_operands(verb, action)) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: %s", verb->usage);
        return NULL;
    }
    return verb;
}
