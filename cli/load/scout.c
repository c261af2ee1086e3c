#include "cli/load/scout.h"

#include "cli/load/routine.h"

#include <stdatomic.h>

enum {
    SURVEY_EVERY_MS = 1000,
};

struct scout {
    const admin_target_t *target;
    routine_t *routine;
    survey_t *_Atomic newest;
};

static void survey_again(void *context)
{
    scout_t *scout = context;
    /* A new connection each time, as the process that answered last may be gone. */
    g_autoptr(admin_client_t) admin = admin_client_connect_to(scout->target, NULL);
    survey_t *survey = admin != NULL ? survey_take(admin, NULL) : NULL;
    if (survey != NULL) {
        survey_free(atomic_exchange(&scout->newest, survey));
    }
}

scout_t *scout_start(const admin_target_t *target, GError **error)
{
    g_autofree scout_t *scout = g_new0(scout_t, 1);
    scout->target = target;
    scout->routine = routine_start(survey_again, scout, SURVEY_EVERY_MS, error);
    return scout->routine != NULL ? g_steal_pointer(&scout) : NULL;
}

void scout_stop(scout_t *scout)
{
    routine_stop(scout->routine);
    survey_free(scout_take(scout));
    g_free(scout);
}

survey_t *scout_take(scout_t *scout)
{
    return atomic_exchange(&scout->newest, NULL);
}
