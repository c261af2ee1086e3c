#include "cli/load/round.h"

#include "cli/load/enlist.h"
#include "cli/load/report.h"
#include "cli/load/result.h"
#include "cli/load/seating.h"
#include "cli/load/vigil.h"
#include "messages/errors.h"

#include <stdio.h>

void round_free(round_t *round)
{
    json_decref(round->result);
    g_free(round->text);
    g_free(round);
}

static const Warren__Status *ask_status(admin_client_t *admin, arena_t *arena, GError **error)
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_STATUS;
    request.status = &nothing;
    const Warren__AdminReply *reply = admin_client_call(admin, &request, arena, error);
    if (reply != NULL && reply->body_case != WARREN__ADMIN_REPLY__BODY_STATUS) {
        error_set(error, "the server did not give its status");
        return NULL;
    }
    return reply != NULL ? reply->status : NULL;
}

static json_t *world_json(const Warren__Status *status)
{
    json_t *json = json_object();
    result_set_text(json, "name", status->world);
    result_set_count(json, "rooms", status->rooms);
    result_set_count(json, "shards", status->shards_up);
    result_set_count(json, "gateways", status->gateways_up);
    return json;
}

static GPtrArray *find_seats(const load_options_t *options, const survey_t *survey,
                             uint32_t players, GError **error)
{
    if (options->playbook != NULL &&
        !playbook_check_rooms(options->playbook, survey->rooms, error)) {
        return NULL;
    }
    return seating_plan(survey->rooms, options->plan.scenario, players, options->per_room, error);
}

/* Fills in the rest of `plan` from the server, and returns the survey that it and `status` borrow.
 */
static survey_t *prepare(const load_options_t *options, swarm_plan_t *plan,
                         const Warren__Status **status, GError **error)
{
    g_autoptr(admin_client_t) admin = admin_client_connect_to(&options->target, error);
    g_autoptr(survey_t) survey = admin != NULL ? survey_take(admin, error) : NULL;
    *status = survey != NULL ? ask_status(admin, survey->arena, error) : NULL;
    g_autoptr(GPtrArray) seats =
        *status != NULL ? find_seats(options, survey, plan->players, error) : NULL;
    if (seats == NULL) {
        return NULL;
    }
    fprintf(stderr, "placing %u players\n", plan->players);
    plan->survey = survey;
    plan->logins = enlist_bots(admin, seats, survey->arena, error);
    return plan->logins != NULL ? g_steal_pointer(&survey) : NULL;
}

round_t *round_play(const load_options_t *options, uint32_t players, round_failure_t *failure,
                    GError **error)
{
    swarm_plan_t plan = options->plan;
    plan.players = players;
    const Warren__Status *status = NULL;
    g_autoptr(survey_t) survey = prepare(options, &plan, &status, error);
    g_autoptr(scout_t) scout = survey != NULL ? scout_start(&options->target, error) : NULL;
    g_autoptr(swarm_t) swarm = scout != NULL ? swarm_start(uv_default_loop(), &plan, error) : NULL;
    if (swarm == NULL) {
        *failure = ROUND_NOT_BEGUN;
        return NULL;
    }
    vigil_over_swarm(uv_default_loop(), swarm, scout, players);
    if (swarm_failure(swarm) != NULL) {
        *failure = ROUND_NOT_LOGGED_IN;
        g_propagate_error(error, g_error_copy(swarm_failure(swarm)));
        return NULL;
    }
    round_t *round = g_new(round_t, 1);
    round->text = report_text(&plan, swarm_tally(swarm));
    round->result = report_json(&plan, swarm_tally(swarm));
    json_object_set_new(round->result, "world", world_json(status));
    return round;
}

bool round_count_guests(const load_options_t *options, uint32_t *guests, GError **error)
{
    g_autoptr(arena_t) arena = arena_new();
    g_autoptr(admin_client_t) admin = admin_client_connect_to(&options->target, error);
    const Warren__Status *status = admin != NULL ? ask_status(admin, arena, error) : NULL;
    if (status != NULL) {
        *guests = status->connections + status->players;
    }
    return status != NULL;
}

bool round_check_seats(const load_options_t *options, GError **error)
{
    g_autoptr(admin_client_t) admin = admin_client_connect_to(&options->target, error);
    g_autoptr(survey_t) survey = admin != NULL ? survey_take(admin, error) : NULL;
    g_autoptr(GPtrArray) seats =
        survey != NULL ? find_seats(options, survey, options->plan.players, error) : NULL;
    return seats != NULL;
}
