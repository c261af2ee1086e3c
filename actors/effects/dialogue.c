#include "actors/effects/dialogue.h"

#include "actors/effects/effects.h"
#include "actors/objects/object.h"
#include "actors/roaming/roaming.h"
#include "actors/room/draft.h"
#include "actors/room/story.h"
#include "actors/variables/condition.h"
#include "actors/verbs/naming.h"

enum {
    PATIENCE_MS = 120000, /* How long a creature stays for an answer. */
    DIGEST_FACTOR = 31,
};

static const char NOT_TALKING[] =
    "Nobody is waiting for an answer from you. Try 'talk to' someone.";

static uint32_t digest_of(const Warren__DialogueDef *dialogue)
{
    uint32_t digest = 0;
    for (size_t i = 0; i < dialogue->n_choices; i++) {
        digest = digest * DIGEST_FACTOR + g_str_hash(dialogue->choices[i]->text);
    }
    return digest;
}

/* NULL unless the player is in one that still holds. */
static const Warren__Conversation *conversation_of(const room_t *room, const entity_t *player)
{
    const Warren__Conversation *conversation = player_state(player)->conversation;
    if (conversation == NULL || conversation->hops != player_state(player)->hops ||
        (conversation->speaker != NULL && room_entity(room, conversation->speaker) == NULL)) {
        return NULL;
    }
    const Warren__DialogueDef *dialogue = world_dialogue(room->world, conversation->dialogue);
    if (dialogue == NULL || digest_of(dialogue) != conversation->digest) {
        return NULL;
    }
    for (size_t i = 0; i < conversation->n_offered; i++) {
        if (conversation->offered[i] >= dialogue->n_choices) {
            return NULL;
        }
    }
    return conversation;
}

static void show(const room_t *room, entity_t *player, const Warren__Conversation *conversation,
                 step_t *step)
{
    const Warren__DialogueDef *dialogue = world_dialogue(room->world, conversation->dialogue);
    const entity_t *speaker = room_entity(room, conversation->speaker);
    story_t story = {.kind = "dialogue", .pattern = "$W", .key = dialogue->id, .thing = speaker};
    if (speaker != NULL && entity_is_creature(speaker)) {
        story.pattern = "$I says: $W";
    }
    story.words = dialogue->text;
    story.amount = (int64_t)conversation->n_offered;
    story_tell_only(player, &story, step);
    for (size_t i = 0; i < conversation->n_offered; i++) {
        story_t choice = {.kind = "choice", .pattern = "  $N. $W", .key = dialogue->id};
        choice.amount = (int64_t)i + 1;
        choice.words = dialogue->choices[conversation->offered[i]]->text;
        story_tell_only(player, &choice, step);
    }
}

static void end_conversation(room_t *room, entity_t *player, step_t *step)
{
    if (player_state(player)->conversation != NULL) {
        g_clear_pointer(&player_edit(room, player)->conversation, record_free);
        step->is_durable = true;
    }
}

const char *dialogue_begin(room_t *room, entity_t *player, const char *id, const entity_t *speaker,
                           step_t *step)
{
    const Warren__DialogueDef *dialogue = world_dialogue(room->world, id);
    if (dialogue == NULL) {
        return "There is nothing to be said.";
    }
    Warren__Conversation conversation = WARREN__CONVERSATION__INIT;
    conversation.dialogue = dialogue->id;
    conversation.digest = digest_of(dialogue);
    conversation.hops = player_state(player)->hops;
    conversation.asked_at_ms = step->now_ms;
    /* A scroll may be gone by the time that it is answered. */
    if (speaker != NULL && (entity_is_creature(speaker) || object_is_placed(speaker))) {
        conversation.speaker = speaker->record->id;
    }
    conversation.offered = arena_alloc_raw(step->scratch, dialogue->n_choices * sizeof(uint32_t));
    for (uint32_t i = 0; i < dialogue->n_choices; i++) {
        if (condition_holds(dialogue->choices[i]->when, room, player, step)) {
            conversation.offered[conversation.n_offered++] = i;
        }
    }
    end_conversation(room, player, step);
    if (conversation.n_offered > 0) {
        player_edit(room, player)->conversation = record_copy(&conversation.base);
        step->is_durable = true;
    }
    show(room, player, &conversation, step);
    return NULL;
}

static void detain_speaker(room_t *room, const entity_t *player, const step_t *step)
{
    const Warren__Conversation *conversation = conversation_of(room, player);
    if (conversation == NULL || step->now_ms >= conversation->asked_at_ms + PATIENCE_MS) {
        return;
    }
    entity_t *speaker = room_entity(room, conversation->speaker);
    if (speaker != NULL && entity_is_creature(speaker)) {
        roaming_detain(room, speaker, step);
    }
}

static void detain_speakers(room_t *room, step_t *step)
{
    if (room->creatures.length == 0) {
        return;
    }
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        detain_speaker(room, link->data, step);
    }
}

static void on_entered(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                       step_t *step)
{
    if (entity_is_player(being) && conversation_of(room, being) != NULL) {
        show(room, being, conversation_of(room, being), step);
    }
}

const family_t dialogue_family = {
    .refresh = detain_speakers,
    .on_entered = on_entered,
    .wake = detain_speakers,
};

static void talk_to(deed_t *deed, const char *name)
{
    phrase_t phrase = phrase_parse(name, deed->step);
    const entity_t *being = phrase_find_being(&phrase, deed->room, deed->step);
    if (being == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You see nobody like that here.");
    } else if (entity_is_player(being)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "To speak to a player, try 'say' or 'tell'.");
    } else if (being->creature == NULL || being->creature->dialogue == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s has nothing to say.",
                    story_capitalize(entity_name(being), deed->step));
    } else if (entity_target(deed->room, being) != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s is too busy fighting.",
                    story_capitalize(entity_name(being), deed->step));
    } else {
        dialogue_begin(deed->room, deed->player, being->creature->dialogue, being, deed->step);
        detain_speaker(deed->room, deed->player, deed->step);
    }
}

void verb_talk(deed_t *deed)
{
    const char *name = deed->action.other != NULL ? deed->action.other : deed->action.target;
    const Warren__Conversation *conversation = conversation_of(deed->room, deed->player);
    if (name != NULL) {
        talk_to(deed, name);
    } else if (conversation != NULL) {
        show(deed->room, deed->player, conversation, deed->step);
    } else {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: talk to SOMEONE");
    }
}

static const char *choose(deed_t *deed, const Warren__DialogueDef__Choice *choice,
                          entity_t *speaker)
{
    room_t *room = deed->room;
    if (!condition_holds(choice->when, room, deed->player, deed->step)) {
        return "That choice is no longer open to you.";
    }
    end_conversation(room, deed->player, deed->step);
    story_t story = {.kind = "answer", .pattern = "You answer: $W", .words = choice->text};
    story_tell_only(deed->player, &story, deed->step);
    const char *failure =
        effects_run(room, choice->effects, choice->n_effects, speaker, deed->player, deed->step);
    if (failure != NULL || choice->next == NULL) {
        return failure;
    }
    return dialogue_begin(room, deed->player, choice->next, speaker, deed->step);
}

void verb_answer(deed_t *deed)
{
    room_t *room = deed->room;
    const Warren__Conversation *conversation = conversation_of(room, deed->player);
    guint64 number = 0;
    if (conversation == NULL || conversation->n_offered == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", NOT_TALKING);
        return;
    }
    if (!g_ascii_string_to_unsigned(deed->action.target, 10, 1, conversation->n_offered, &number,
                                    NULL)) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST,
                    "Answer with a number from 1 to %zu. 'talk' shows the choices again.",
                    conversation->n_offered);
        return;
    }
    const Warren__DialogueDef *dialogue = world_dialogue(room->world, conversation->dialogue);
    draft_t draft;
    draft_begin(&draft, room, deed->step);
    const char *failure = choose(deed, dialogue->choices[conversation->offered[number - 1]],
                                 room_entity(room, conversation->speaker));
    if (failure != NULL) {
        draft_drop(&draft);
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", failure);
    } else {
        draft_keep(&draft);
    }
}
