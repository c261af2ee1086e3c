/* Where a world's rooms and gateways are, at one moment. It may pass between threads. */
#pragma once

#include "cli/admin_client.h"
#include "cli/load/atlas.h"

typedef struct {
    arena_t *arena;
    const Warren__RoomList *rooms;
    atlas_t *atlas;
    GStrv gateways; /* HOST:PORT of each web port. There is at least one. */
} survey_t;

survey_t *survey_take(admin_client_t *admin, GError **error);

/* `survey` may be NULL. */
void survey_free(survey_t *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(survey_t, survey_free)
