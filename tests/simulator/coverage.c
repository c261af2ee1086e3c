#include "tests/simulator/coverage.h"

#include "messages/address.h"
#include "messages/codec.h"

#include <string.h>

static const struct {
    const char *kind;
    sim_count_t count;
} occurrences[] = {
    {"spawn", COUNT_SPAWNS},           {"drop", COUNT_DROPS},           {"expire", COUNT_EXPIRIES},
    {"link_lost", COUNT_LINGERINGS},   {"encounter", COUNT_ENCOUNTERS}, {"ride_start", COUNT_RIDES},
    {"love_sealed", COUNT_LOVE_LOCKS},
};

void coverage_note_occurrence(sim_t *sim, const Warren__Occurrence *occurrence)
{
    for (size_t i = 0; i < G_N_ELEMENTS(occurrences); i++) {
        sim->result->counts[occurrences[i].count] +=
            strcmp(occurrence->kind, occurrences[i].kind) == 0;
    }
    if (strcmp(occurrence->kind, "teleport") == 0 && strcmp(occurrence->key, "settle") == 0) {
        SIM_COUNT(sim, TELEPORTS);
    }
}

void coverage_note_reply(sim_t *sim, const sim_verb_t *verb, const Warren__Reply *reply)
{
    const char *message = reply->message != NULL ? reply->message : "";
    if (strstr(message, "what it works is no longer there") != NULL) {
        SIM_COUNT(sim, ROLLBACKS);
    } else if (strstr(message, "The toll is") != NULL) {
        SIM_COUNT(sim, VETOES);
    } else if (strstr(message, "not working as it should") != NULL) {
        if (verb->failures == COUNT_STEPS) {
            sim_fail(sim, "a sound script has failed");
        }
        sim->result->counts[verb->failures]++;
    }
}

static void note_roamer(sim_t *sim, const Warren__Entity *creature)
{
    const Warren__Chase *chase = creature->state->creature->chase;
    if (chase != NULL && chase->quarry != NULL) {
        SIM_COUNT(sim, PURSUITS);
    } else if (creature->kind == WARREN__KIND__NPC) {
        SIM_COUNT(sim, SCHEDULED_MOVES);
    } else if (chase == NULL && world_creature(sim->world, creature->template_)->wander != NULL) {
        SIM_COUNT(sim, WANDERINGS);
    }
}

static void note_letter(sim_t *sim, const Warren__Letter *letter, bool crosses_shards)
{
    bool is_handoff = letter->body_case == WARREN__LETTER__BODY_ARRIVAL;
    sim->result->counts[COUNT_HANDOFFS] += is_handoff;
    sim->result->counts[COUNT_CLEANUPS] += letter->body_case == WARREN__LETTER__BODY_TALLIES;
    if (!crosses_shards) {
        return;
    }
    sim->result->counts[COUNT_SHARD_HANDOFFS] += is_handoff;
    sim->result->counts[COUNT_VACANCIES] += letter->body_case == WARREN__LETTER__BODY_VACANCY;
    sim->result->counts[COUNT_DOOR_LETTERS] += letter->body_case == WARREN__LETTER__BODY_DOOR;
    if (is_handoff && letter->arrival->entities[0]->state->creature != NULL) {
        note_roamer(sim, letter->arrival->entities[0]);
    }
}

static void note_new_mail(sim_t *sim, uint32_t shard, const Warren__Rows *before,
                          const Warren__StoredMail *mail)
{
    const Warren__Channel *channel = truth_channel(before, mail->peer);
    if (channel != NULL && mail->number <= channel->sent) {
        return;
    }
    void *owner = NULL;
    bool is_owned =
        g_hash_table_lookup_extended(truth_reality(sim)->owners, mail->peer, NULL, &owner);
    const Warren__Letter *letter =
        codec_unpack(sim->arena, &warren__letter__descriptor, mail->letter.data, mail->letter.len);
    note_letter(sim, letter, is_owned && GPOINTER_TO_UINT(owner) != shard);
}

void coverage_note_rows(sim_t *sim, uint32_t shard, const Warren__Rows *before,
                        const Warren__Rows *after, const char *address)
{
    bool was_here = before != NULL && !truth_has_left(before);
    if (!was_here && after->residence != NULL) {
        bool has_come = !truth_has_left(after);
        sim->result->counts[COUNT_ACTOR_MOVES] += has_come;
        sim->result->counts[COUNT_WORLD_MOVES] += has_come && strcmp(address, ADDRESS_WORLD) == 0;
        return;
    }
    for (size_t i = 0; i < after->n_mail; i++) {
        note_new_mail(sim, shard, before, after->mail[i]);
    }
}
