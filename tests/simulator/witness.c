#include "tests/simulator/witness.h"

#include "messages/preferences.h"
#include "tests/simulator/coverage.h"
#include "tests/simulator/furnished.h"
#include "tests/simulator/invariants.h"
#include "tests/simulator/matches.h"
#include "tests/simulator/picture.h"

#include <inttypes.h>
#include <string.h>

/* A line of speech. Each is different, so it stands for one event. */
typedef struct {
    uint64_t crashes; /* Before it was first spoken. */
    bool may_repeat;  /* Speech is not stored, so after a crash it can be spoken again. */
    char *next;       /* The line that those who heard this one heard next. */
} speech_t;

struct witness {
    GHashTable *speeches;
};

static void speech_free(void *data)
{
    speech_t *speech = data;
    g_free(speech->next);
    g_free(speech);
}

witness_t *witness_new(void)
{
    witness_t *witness = g_new(witness_t, 1);
    witness->speeches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, speech_free);
    return witness;
}

void witness_free(witness_t *witness)
{
    g_hash_table_unref(witness->speeches);
    g_free(witness);
}

static void overhear_speech(sim_t *sim, const char *text)
{
    uint64_t crashes = sim->result->counts[COUNT_SHARD_CRASHES];
    speech_t *speech = g_hash_table_lookup(sim->witness->speeches, text);
    if (speech == NULL) {
        speech = g_new0(speech_t, 1);
        speech->crashes = crashes;
        g_hash_table_insert(sim->witness->speeches, g_strdup(text), speech);
    }
    speech->may_repeat |= crashes != speech->crashes;
}

static void overhear_occurrence(sim_t *sim, const char *room, const Warren__Occurrence *occurrence)
{
    coverage_note_occurrence(sim, occurrence);
    if (g_strcmp0(occurrence->text, "spoilt") == 0) {
        sim_fail(sim, "%s shows the words of a hook that failed", room);
    }
    for (size_t i = 0; i < occurrence->n_updated; i++) {
        if (!truth_has_had(sim, occurrence->updated[i]->id)) {
            sim_fail(sim, "%s shows %s in a `%s`, before it was committed", room,
                     occurrence->updated[i]->id, occurrence->kind);
        }
    }
    for (size_t i = 0; i < occurrence->n_removed; i++) {
        const sighting_t *thing =
            g_hash_table_lookup(truth_reality(sim)->entities, occurrence->removed[i]);
        if (thing != NULL && thing->mail == NULL && strcmp(thing->room, room) == 0) {
            sim_fail(sim, "%s says in a `%s` that %s is gone, before that was committed", room,
                     occurrence->kind, occurrence->removed[i]);
        }
    }
}

void witness_overhear(sim_t *sim, const sim_process_t *sender, const Warren__Envelope *envelope)
{
    if (envelope->body_case != WARREN__ENVELOPE__BODY_DELIVERY) {
        return;
    }
    sim->stirred_at_ms = sim->now_ms;
    /* What it held back for a commit leaves with the departure, so its file still stands for it. */
    void *owner = NULL;
    if (g_hash_table_lookup_extended(truth_reality(sim)->owners, envelope->from, NULL, &owner) &&
        GPOINTER_TO_UINT(owner) != sender->index) {
        sim_fail(sim, "shard %u speaks for %s, which shard %u owns", sender->index, envelope->from,
                 GPOINTER_TO_UINT(owner));
    }
    for (size_t i = 0; i < envelope->delivery->n_events; i++) {
        const Warren__Event *event = envelope->delivery->events[i];
        if (event->body_case == WARREN__EVENT__BODY_SAID) {
            overhear_speech(sim, event->said->text);
        } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE) {
            overhear_occurrence(sim, envelope->from, event->occurrence);
        }
    }
}

static const sighting_t *character_of(const connection_t *connection)
{
    const bot_t *bot = connection->bot;
    const sighting_t *player = g_hash_table_lookup(truth_reality(bot->sim)->entities, bot->player);
    if (player == NULL) {
        sim_fail(bot->sim, "%s is playing, but is on no disk", bot->player);
    }
    return player;
}

void witness_welcome(connection_t *connection)
{
    const sighting_t *player = character_of(connection);
    if (player != NULL && !connection->is_resume) {
        connection->series = player->entity->state->player->series;
    }
}

static void check_is_on_disk(const connection_t *connection, const pending_t *request)
{
    const bot_t *bot = connection->bot;
    const sighting_t *player = character_of(connection);
    if (player != NULL && player->entity->state->player->series == connection->series &&
        sighting_last_request(player) < request->id) {
        sim_fail(bot->sim, "%s was told that `%s` is done, before it was committed", bot->player,
                 request->line);
    }
    SIM_COUNT(bot->sim, ACKNOWLEDGED);
}

void witness_reply(connection_t *connection, const pending_t *request, const Warren__Reply *reply)
{
    bot_t *bot = connection->bot;
    bool is_done = reply->code == WARREN__CODE__OK;
    if (request->must_not_apply) {
        if (is_done && request->verb->is_durable) {
            sim_fail(bot->sim, "%s's older login has done `%s`", bot->player, request->line);
        }
        return;
    }
    if (is_done && request->verb->is_durable) {
        check_is_on_disk(connection, request);
    }
    if (is_done && request->verb->count != COUNT_STEPS) {
        bot->sim->result->counts[request->verb->count]++;
    }
    if (reply->body_case == WARREN__REPLY__BODY_ROOM) {
        picture_compare(connection, reply->room);
    }
    connection->affairs.refusal = is_done ? NULL : g_intern_string(reply->message);
    coverage_note_reply(bot->sim, request->verb, reply);
    if (reply->code == WARREN__CODE__BUSY) {
        SIM_COUNT(bot->sim, BUSY_REFUSALS);
    }
    if (!request->verb->junks_a_coin) {
        return;
    }
    bot->junks_certain += is_done;
    bot->junks_possible -= !is_done && reply->code != WARREN__CODE__ALREADY_HANDLED;
    uint64_t destroyed = truth_destroyed(bot->sim, bot->coin);
    if (destroyed < bot->junks_certain || destroyed > bot->junks_possible) {
        sim_fail(bot->sim,
                 "by its replies %s has junked %" PRIu64 " to %" PRIu64 " coins, not %" PRIu64,
                 bot->player, bot->junks_certain, bot->junks_possible, destroyed);
    }
}

static void check_capacity(const connection_t *connection, const Warren__RoomView *view)
{
    uint32_t players = 0;
    for (size_t i = 0; i < view->n_things; i++) {
        players += view->things[i]->kind == WARREN__KIND__PLAYER;
    }
    const Warren__RoomDef *def = furnished_room_def(connection->bot->sim, view->id);
    if (def->has_capacity && players > def->capacity) {
        sim_fail(connection->bot->sim, "%u players are in %s", players, view->id);
    }
}

static void on_snapshot(connection_t *connection, const Warren__Snapshot *snapshot)
{
    check_capacity(connection, snapshot->room);

    /* What comes together with a snapshot may have had gaps, which the snapshot makes good. */
    g_ptr_array_set_size(connection->new_pairs, 0);
    g_clear_pointer(&connection->last_said, g_free);
}

static void check_pairs(connection_t *connection)
{
    sim_t *sim = connection->bot->sim;
    for (guint i = 0; i < connection->new_pairs->len; i += 2) {
        const char *first = connection->new_pairs->pdata[i];
        const char *second = connection->new_pairs->pdata[i + 1];
        speech_t *speech = g_hash_table_lookup(sim->witness->speeches, first);
        if (speech->next == NULL) {
            speech->next = g_strdup(second);
        } else if (!speech->may_repeat && strcmp(speech->next, second) != 0) {
            sim_fail(sim, "after \"%s\", %s heard \"%s\", but another heard \"%s\"", first,
                     connection->bot->player, second, speech->next);
        }
    }
    g_ptr_array_set_size(connection->new_pairs, 0);
}

static bool tells_of_death(const Warren__Occurrence *occurrence, const char *player)
{
    return strcmp(occurrence->kind, "death") == 0 && g_strcmp0(occurrence->target, player) == 0;
}

static void on_occurrence(const connection_t *connection, const Warren__Occurrence *occurrence)
{
    bot_t *bot = connection->bot;
    if (tells_of_death(occurrence, bot->player) && ++bot->deaths_heard > bot->deaths) {
        sim_fail(bot->sim, "%s was told of its death, before that was committed", bot->player);
    }
    if (strcmp(occurrence->kind, "match_ended") == 0) {
        bot->results_heard++;
        matches_check_results_heard(bot);
    }
}

static void on_speech(connection_t *connection, const char *text)
{
    bot_t *bot = connection->bot;
    const speech_t *speech = g_hash_table_lookup(bot->sim->witness->speeches, text);
    if (!g_hash_table_add(bot->heard, g_strdup(text)) && !speech->may_repeat) {
        sim_fail(bot->sim, "%s heard \"%s\" twice", bot->player, text);
    }
    if (connection->last_said != NULL) {
        g_ptr_array_add(connection->new_pairs, connection->last_said);
        g_ptr_array_add(connection->new_pairs, g_strdup(text));
    }
    connection->last_said = g_strdup(text);
}

static void on_chat(connection_t *connection, const char *text)
{
    if (!g_hash_table_add(connection->chats, g_strdup(text))) {
        sim_fail(connection->bot->sim, "%s heard \"%s\" twice on a channel",
                 connection->bot->player, text);
    }
}

void witness_event(connection_t *connection, const Warren__Event *event)
{
    int64_t now_ms = connection->bot->sim->now_ms;
    if (connection->pairs_at_ms != now_ms) {
        connection->pairs_at_ms = now_ms;
        check_pairs(connection);
    }
    if (event->body_case == WARREN__EVENT__BODY_SNAPSHOT) {
        on_snapshot(connection, event->snapshot);
    } else if (event->body_case == WARREN__EVENT__BODY_SAID) {
        on_speech(connection, event->said->text);
    } else if (event->body_case == WARREN__EVENT__BODY_CHAT) {
        on_chat(connection, event->chat->text);
    } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE) {
        on_occurrence(connection, event->occurrence);
    }
    affairs_take_event(&connection->affairs, connection->bot->player, event);
    picture_take_event(connection, event);
}

static void check_membership(const connection_t *connection)
{
    const sighting_t *player = character_of(connection);
    if (player == NULL || connection->session == NULL) {
        return;
    }
    const Warren__Preferences *stored = player->entity->state->player->preferences;
    if (preferences_has_joined(stored, "chat", true) !=
        preferences_has_joined(session_preferences(connection->session), "chat", true)) {
        sim_fail(connection->bot->sim, "%s's gateway and disk differ on its channels",
                 connection->bot->player);
    }
}

void witness_check_at_rest(sim_t *sim)
{
    for (size_t i = 0; i < SIM_BOTS && sim->result->failure[0] == '\0'; i++) {
        check_pairs(sim->bots[i]->connection);
        picture_check(sim->bots[i]->connection);
        check_membership(sim->bots[i]->connection);
    }
}
