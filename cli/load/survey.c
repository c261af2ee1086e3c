#include "cli/load/survey.h"

#include "messages/errors.h"

static const Warren__RoomList *list_rooms(admin_client_t *admin, arena_t *arena, GError **error)
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_ROOMS;
    request.rooms = &nothing;
    const Warren__AdminReply *reply = admin_client_call(admin, &request, arena, error);
    if (reply == NULL) {
        return NULL;
    }
    if (reply->body_case != WARREN__ADMIN_REPLY__BODY_ROOMS) {
        error_set(error, "the server did not list its rooms");
        return NULL;
    }
    return reply->rooms;
}

survey_t *survey_take(admin_client_t *admin, GError **error)
{
    g_autoptr(survey_t) survey = g_new0(survey_t, 1);
    survey->arena = arena_new();
    survey->gateways = g_strdupv((char **)admin_client_web_addresses(admin));
    if (survey->gateways[0] == NULL) {
        error_set(error, "no gateway is known: start one, and name the cluster with --etcd");
        return NULL;
    }
    survey->rooms = list_rooms(admin, survey->arena, error);
    if (survey->rooms == NULL) {
        return NULL;
    }
    survey->atlas = atlas_new(survey->rooms);
    return g_steal_pointer(&survey);
}

void survey_free(survey_t *survey)
{
    if (survey != NULL) {
        g_clear_pointer(&survey->atlas, atlas_free);
        g_strfreev(survey->gateways);
        arena_free(survey->arena);
        g_free(survey);
    }
}
