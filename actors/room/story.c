#include "actors/room/story.h"

#include "actors/room/audience.h"
#include "actors/room/items.h"
#include "actors/room/view.h"

#include <inttypes.h>
#include <string.h>

static const char *after_prefix(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return g_ascii_strncasecmp(text, prefix, length) == 0 ? text + length : NULL;
}

char *story_name(const entity_t *entity, step_t *step)
{
    static const char *const articles[] = {"a ", "an ", "the ", "some "};
    char *name = entity_name(entity);
    const Warren__ModifierDef *modifier = item_modifier(step->setting->world, entity);
    if (modifier == NULL) {
        return name;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(articles); i++) {
        const char *noun = after_prefix(name, articles[i]);
        if (noun == NULL) {
            continue;
        }
        const char *article = articles[i];
        if (article[0] == 'a') {
            article = strchr("aeiouAEIOU", modifier->name[0]) != NULL ? "an " : "a ";
        }
        return arena_printf(step->scratch, "%s%s %s", article, modifier->name, noun);
    }
    return arena_printf(step->scratch, "%s %s", modifier->name, name);
}

char *story_capitalize(const char *text, step_t *step)
{
    char first[sizeof(gunichar) + 1] = {0};
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(text)), first);
    return arena_printf(step->scratch, "%s%s", first, g_utf8_next_char(text));
}

static void append_being(GString *out, const entity_t *being, const entity_t *reader,
                         bool is_possessive)
{
    if (being == reader) {
        g_string_append(out, is_possessive ? "your" : "you");
    } else {
        g_string_append(out, entity_name(being));
        g_string_append(out, is_possessive ? "'s" : "");
    }
}

static void append_part(GString *out, char letter, const story_t *story, const entity_t *reader,
                        step_t *step)
{
    if (letter == 'A' || letter == 'a') {
        append_being(out, story->actor, reader, letter == 'a');
    } else if (letter == 'T' || letter == 't') {
        append_being(out, story->target, reader, letter == 't');
    } else if (letter == 'N') {
        g_string_append_printf(out, "%" PRId64, story->amount);
    } else if (letter == 'W') {
        g_string_append(out, story->words);
    } else {
        g_string_append(out, story_name(story->thing, step));
        if (story->thing->record->quantity > 1) {
            g_string_append_printf(out, " (x%u)", story->thing->record->quantity);
        }
    }
}

/* Appends one side of the choice that begins at `choice`, and returns where that ends. */
static const char *append_choice(GString *out, const char *choice, bool takes_first)
{
    const char *bar = strchr(choice, '|');
    const char *end = strpbrk(bar, "}]");
    if (takes_first) {
        g_string_append_len(out, choice + 1, bar - choice - 1);
    } else {
        g_string_append_len(out, bar + 1, end - bar - 1);
    }
    return end;
}

static bool starts_with_player(const story_t *story, const entity_t *reader)
{
    const entity_t *first = NULL;
    if (story->pattern[0] == '$' && g_ascii_toupper(story->pattern[1]) == 'A') {
        first = story->actor;
    } else if (story->pattern[0] == '$' && g_ascii_toupper(story->pattern[1]) == 'T') {
        first = story->target;
    }
    return first != NULL && first != reader && entity_is_player(first);
}

/* A NULL `reader` is a bystander. */
static char *narrate(const story_t *story, const entity_t *reader, step_t *step)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *next = story->pattern; *next != '\0'; next++) {
        if (*next == '$') {
            append_part(out, *++next, story, reader, step);
        } else if (*next == '{' || *next == '[') {
            const entity_t *subject = *next == '{' ? story->actor : story->target;
            next = append_choice(out, next, reader != NULL && reader == subject);
        } else {
            g_string_append_c(out, *next);
        }
    }
    if (out->len == 0 || starts_with_player(story, reader)) {
        return arena_strdup(step->scratch, out->str);
    }
    return story_capitalize(out->str, step);
}

static char *narrate_for(const story_t *story, const entity_t *reader, step_t *step)
{
    return reader != NULL && entity_is_awake(reader) ? narrate(story, reader, step) : NULL;
}

/* Returns the entity's id, or NULL for none. */
static char *mention(Warren__Occurrence *occurrence, const entity_t *entity, step_t *step)
{
    if (entity == NULL) {
        return NULL;
    }
    const entity_t *bearer = entity_bearer(entity);
    if (entity->is_gone) {
        occurrence->removed[occurrence->n_removed++] = entity->record->id;
    } else if (bearer == NULL || entity_is_present(bearer)) {
        occurrence->updated[occurrence->n_updated++] = view_thing(entity, step);
    }
    return entity->record->id;
}

static Warren__Event *compose(const story_t *story, step_t *step)
{
    Warren__Occurrence *occurrence = step_new(step, &warren__occurrence__descriptor);
    occurrence->kind = (char *)story->kind;
    occurrence->key = (char *)story->key;
    occurrence->text = (char *)story->text;
    occurrence->data = (char *)story->data;
    occurrence->game = story->game;
    occurrence->has_amount = story->amount != 0;
    occurrence->amount = story->amount;
    occurrence->exits = (Warren__ExitView **)&story->exit;
    occurrence->n_exits = story->exit != NULL;

    size_t most = story->others.count + 3;
    occurrence->updated = step_list(step, most);
    occurrence->removed = step_list(step, most);
    occurrence->actor = mention(occurrence, story->actor, step);
    occurrence->target = mention(occurrence, story->target, step);
    occurrence->thing = mention(occurrence, story->thing, step);
    for (size_t i = 0; i < story->others.count; i++) {
        mention(occurrence, story->others.entities[i], step);
    }
    if (story->pattern != NULL) {
        occurrence->text = narrate(story, NULL, step);
        occurrence->actor_text = narrate_for(story, story->actor, step);
        occurrence->target_text = narrate_for(story, story->target, step);
    }
    Warren__Event *event = step_new(step, &warren__event__descriptor);
    event->body_case = WARREN__EVENT__BODY_OCCURRENCE;
    event->occurrence = occurrence;
    return event;
}

void story_tell(room_t *room, const story_t *story, step_t *step)
{
    if (room->awake.length > 0) {
        audience_broadcast(room, compose(story, step), step);
    }
}

void story_tell_only(entity_t *player, const story_t *story, step_t *step)
{
    if (entity_is_awake(player)) {
        Warren__Event *event = compose(story, step);
        Warren__Delivery delivery = WARREN__DELIVERY__INIT;
        delivery.events = &event;
        delivery.n_events = 1;
        audience_deliver(player, &delivery, step);
    }
}
