#include "cli/chaos/inspection.h"

#include "messages/clock.h"
#include "messages/errors.h"

#include <stdio.h>

enum {
    ASK_AGAIN_MS = 200,
};

typedef struct {
    trial_t *trial;
    admin_client_t *admin;
} inspector_t;

static void inspector_clear(inspector_t *inspector)
{
    g_clear_pointer(&inspector->admin, admin_client_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(inspector_t, inspector_clear)

/* The reply is `ok` or `not_found`. */
static const Warren__AdminReply *ask_once(inspector_t *inspector,
                                          const Warren__AdminRequest *request, arena_t *arena,
                                          GError **error)
{
    if (inspector->admin == NULL) {
        inspector->admin = admin_client_connect_to(nodes_target(inspector->trial->nodes), error);
    }
    if (inspector->admin == NULL || !admin_client_send(inspector->admin, request, error)) {
        return NULL;
    }
    const Warren__AdminReply *reply = admin_client_receive(inspector->admin, arena, error);
    bool is_answer = reply != NULL &&
                     (reply->code == WARREN__CODE__NOT_FOUND || admin_reply_is_ok(reply, error));
    return is_answer ? reply : NULL;
}

/* Asks again while the cluster may still be finding its feet. */
static const Warren__AdminReply *ask(inspector_t *inspector, const Warren__AdminRequest *request,
                                     arena_t *arena, GError **error)
{
    int64_t deadline_ms = clock_now_ms() + TRIAL_PATIENCE_MS;
    for (int wait_ms = 0; trial_tend(inspector->trial, wait_ms, error); wait_ms = ASK_AGAIN_MS) {
        bool is_last_try = clock_now_ms() >= deadline_ms;
        const Warren__AdminReply *reply =
            ask_once(inspector, request, arena, is_last_try ? error : NULL);
        if (reply != NULL || is_last_try) {
            return reply;
        }
        inspector_clear(inspector);
    }
    return NULL;
}

static bool inspect_entity(inspector_t *inspector, const char *id,
                           void (*show)(judge_t *judge, const Warren__EntityReport *entity),
                           GError **error)
{
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_STATE_ENTITY;
    request.state_entity = (char *)id;
    g_autoptr(arena_t) arena = arena_new();
    const Warren__AdminReply *reply = ask(inspector, &request, arena, error);
    if (reply == NULL) {
        g_prefix_error(error, "looking for %s: ", id);
        return false;
    }
    if (reply->body_case == WARREN__ADMIN_REPLY__BODY_ENTITY) {
        show(inspector->trial->judge, reply->entity);
    } else if (show == judge_container) {
        judge_vanished(inspector->trial->judge, id);
    } else {
        findings_add(inspector->trial->result->findings, FINDING_LOST, "%s is in no room", id);
    }
    return true;
}

static bool inspect_bots(inspector_t *inspector,
                         void (*show)(judge_t *judge, const Warren__EntityReport *bot),
                         GError **error)
{
    const trial_t *trial = inspector->trial;
    for (uint32_t i = 0; i < trial->plan->players; i++) {
        if (!inspect_entity(inspector, trial->logins[i].name, show, error)) {
            return false;
        }
    }
    return true;
}

static bool is_container(const world_t *world, const Warren__EntityLine *line)
{
    const Warren__ItemDef *def =
        line->template_ != NULL ? world_item(world, line->template_) : NULL;
    return def != NULL && def->has_capacity;
}

static bool inspect_room(inspector_t *inspector, const char *id, GError **error)
{
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_STATE_ROOM;
    request.state_room = (char *)id;
    g_autoptr(arena_t) arena = arena_new();
    const Warren__AdminReply *reply = ask(inspector, &request, arena, error);
    if (reply == NULL) {
        g_prefix_error(error, "looking into room %s: ", id);
        return false;
    }
    if (reply->body_case != WARREN__ADMIN_REPLY__BODY_ROOM) {
        return FAIL(error, "the cluster has no room %s", id);
    }
    judge_room(inspector->trial->judge, reply->room);
    for (size_t i = 0; i < reply->room->n_entities; i++) {
        const Warren__EntityLine *line = reply->room->entities[i];
        if (is_container(inspector->trial->plan->world, line) &&
            !inspect_entity(inspector, line->id, judge_container, error)) {
            return false;
        }
    }
    return true;
}

bool inspect_before_play(trial_t *trial, GError **error)
{
    g_auto(inspector_t) inspector = {.trial = trial};
    return inspect_bots(&inspector, judge_enrol, error) &&
           (trial->result->findings->total == 0 || FAIL(error, "the bots could not be placed"));
}

bool inspect_after_play(trial_t *trial, GError **error)
{
    fputs("comparing the bots' records with the world\n", stderr);
    g_auto(inspector_t) inspector = {.trial = trial};
    if (!inspect_bots(&inspector, judge_bot, error)) {
        return false;
    }
    g_autofree const char **rooms = judge_visited_rooms(trial->judge);
    for (const char **room = rooms; *room != NULL; room++) {
        if (!inspect_room(&inspector, *room, error)) {
            return false;
        }
    }
    judge_conclude(trial->judge);
    return true;
}
