#include "actors/verbs/naming.h"

#include "actors/objects/object.h"
#include "actors/room/story.h"
#include "messages/address.h"

#include <string.h>

static const char *const fillers[] = {"at", "a", "an", "the", "some", "my", NULL};

static char **fold_any_words(const char *text, step_t *step)
{
    g_auto(GStrv) folded = g_str_tokenize_and_fold(text, NULL, NULL);
    size_t count = g_strv_length(folded);
    char **words = step_list(step, count + 1);
    for (size_t i = 0; i < count; i++) {
        words[i] = arena_strdup(step->scratch, folded[i]);
    }
    words[count] = NULL;
    return words;
}

/* The same words, without the cost of Unicode's tables. */
static char **fold_ascii_words(const char *text, step_t *step)
{
    size_t length = strlen(text);
    char *folded = arena_strdup(step->scratch, text);
    char **words = step_list(step, (length + 1) / 2 + 1);
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        folded[i] = (char)(g_ascii_isalnum(text[i]) ? g_ascii_tolower(text[i]) : '\0');
        if (folded[i] != '\0' && (i == 0 || folded[i - 1] == '\0')) {
            words[count++] = &folded[i];
        }
    }
    words[count] = NULL;
    return words;
}

/* Its runs of letters and digits, in lower case, and then NULL. They last for the step. */
static char **fold_words(const char *text, step_t *step)
{
    return g_str_is_ascii(text) ? fold_ascii_words(text, step) : fold_any_words(text, step);
}

phrase_t phrase_parse(const char *text, step_t *step)
{
    phrase_t phrase = {.text = text, .step = step};
    size_t digits = strspn(text, G_CSET_DIGITS);
    if (digits > 0 && text[digits] == '.') {
        guint64 ordinal = g_ascii_strtoull(text, NULL, 10);
        phrase.ordinal = ordinal > 0 ? ordinal : SIZE_MAX;
        text += digits + 1;
    }

    char **word = fold_words(text, step);
    /* Symbols are no words, but "all" with some after it must not come to mean everything. */
    if (g_strcmp0(*word, "all") == 0 && (word[1] != NULL || g_ascii_strcasecmp(text, "all") == 0)) {
        phrase.is_all = true;
        word++;
    }
    while (word[0] != NULL && word[1] != NULL && g_strv_contains(fillers, word[0])) {
        word++;
    }
    phrase.words = word;
    return phrase;
}

static bool is_form_of(const char *typed, const char *word)
{
    size_t shared = 0;
    while (word[shared] != '\0' && word[shared] == typed[shared]) {
        shared++;
    }
    const char *ending = typed + shared;
    if (word[shared] == '\0') {
        return ending[0] == '\0' || strcmp(ending, "s") == 0 || strcmp(ending, "es") == 0;
    }
    return strcmp(word + shared, "y") == 0 && strcmp(ending, "ies") == 0;
}

static bool has_word(char *const *known, const char *typed)
{
    while (*known != NULL && !is_form_of(typed, *known)) {
        known++;
    }
    return *known != NULL;
}

bool phrase_matches_words(const phrase_t *phrase, const char *name, char *const *keywords,
                          size_t keyword_count)
{
    g_autoptr(GString) text = g_string_new(name);
    for (size_t i = 0; i < keyword_count; i++) {
        g_string_append_c(text, ' ');
        g_string_append(text, keywords[i]);
    }
    char **known = fold_words(text->str, phrase->step);
    for (char **typed = phrase->words; *typed != NULL; typed++) {
        if (!has_word(known, *typed)) {
            return false;
        }
    }
    return phrase->words[0] != NULL || phrase->is_all;
}

static bool matches(const phrase_t *phrase, const entity_t *entity)
{
    const Warren__ItemDef *def = entity->def;
    if (def != NULL) {
        const char *name = story_name(entity, phrase->step);
        return phrase_matches_words(phrase, name, def->keywords, def->n_keywords);
    }
    const Warren__CreatureDef *creature = entity->creature;
    if (creature != NULL) {
        return phrase_matches_words(phrase, creature->name, creature->keywords,
                                    creature->n_keywords);
    }
    return phrase_matches_words(phrase, entity->record->name, NULL, 0);
}

entity_list_t phrase_select(const phrase_t *phrase, entity_list_t candidates)
{
    entity_list_t chosen = {.entities = candidates.entities};
    for (size_t i = 0; i < candidates.count; i++) {
        if (strcmp(candidates.entities[i]->record->id, phrase->text) == 0) {
            return (entity_list_t){.entities = &candidates.entities[i], .count = 1};
        }
    }
    /* Words would only match by accident what was meant as an id. */
    if (strpbrk(phrase->text, "#@") != NULL) {
        return chosen;
    }

    const Warren__ItemDef *judged = NULL;
    bool is_match = false;
    for (size_t i = 0; i < candidates.count; i++) {
        entity_t *candidate = candidates.entities[i];
        const Warren__ItemDef *plain = item_state(candidate)->modifier ? NULL : candidate->def;
        if (plain == NULL || plain != judged) {
            is_match = matches(phrase, candidate);
            judged = plain;
        }
        if (is_match) {
            chosen.entities[chosen.count++] = candidate;
        }
    }
    if (phrase->ordinal > chosen.count) {
        chosen.count = 0;
    } else if (phrase->ordinal > 0) {
        chosen.entities += phrase->ordinal - 1;
        chosen.count = 1;
    }
    return chosen;
}

entity_list_t phrase_at_hand(const room_t *room, const entity_t *player, step_t *step)
{
    entity_list_t carried = entity_forest(&player->contents, step);
    entity_list_t lying = entity_forest(&room->floor, step);
    entity_list_t all = {.entities = step_list(step, carried.count + lying.count),
                         .count = carried.count + lying.count};
    memcpy(all.entities, carried.entities, carried.count * sizeof(entity_t *));
    memcpy(all.entities + carried.count, lying.entities, lying.count * sizeof(entity_t *));
    return object_unsealed(all);
}

entity_t *phrase_find_within_reach(const phrase_t *phrase, const room_t *room,
                                   const entity_t *player, bool prefer_containers, step_t *step)
{
    entity_list_t found = phrase_select(phrase, phrase_at_hand(room, player, step));
    for (size_t i = 0; prefer_containers && i < found.count; i++) {
        if (entity_is_container(found.entities[i])) {
            return found.entities[i];
        }
    }
    return found.count > 0 ? found.entities[0] : NULL;
}

entity_t *phrase_find_player(const phrase_t *phrase, const room_t *room, step_t *step)
{
    const char *name = phrase->text;
    if (g_ascii_strncasecmp(name, "at ", strlen("at ")) == 0) {
        name += strlen("at ");
    }
    char *id = step_keep(step, player_id_of(name));
    entity_t *player = room_player(room, id);
    return entity_is_present(player) ? player : NULL;
}

entity_t *phrase_find_being(const phrase_t *phrase, const room_t *room, step_t *step)
{
    entity_list_t creatures = phrase_select(phrase, entity_list(&room->creatures, step));
    return creatures.count > 0 ? creatures.entities[0] : phrase_find_player(phrase, room, step);
}
