#include "gateway/render/tint.h"

#include <stdbool.h>

static tint_t tint_of_occurrence(const Warren__Occurrence *occurrence, const char *viewer)
{
    static const char *const harmful[] = {"attack", "hit", "harm", "death", NULL};
    static const char *const fighting[] = {"miss",   "band",      "screen", "disengage", "exposed",
                                           "enrage", "encounter", "broken", NULL};
    if (g_strv_contains(harmful, occurrence->kind)) {
        bool is_victim = viewer != NULL && occurrence->target_text != NULL &&
                         g_strcmp0(occurrence->target, viewer) == 0 &&
                         g_strcmp0(occurrence->actor, viewer) != 0;
        return is_victim ? TINT_DANGER : TINT_FIGHT;
    }
    if (g_strv_contains(fighting, occurrence->kind)) {
        return TINT_FIGHT;
    }
    return g_str_equal(occurrence->kind, "level") ? TINT_NOTICE : TINT_NONE;
}

tint_t render_tint(const Warren__Event *event, const char *viewer)
{
    switch (event->body_case) {
    case WARREN__EVENT__BODY_SAID:
    case WARREN__EVENT__BODY_EMOTED:
        return TINT_SPEECH;
    case WARREN__EVENT__BODY_TOLD:
        return TINT_TELL;
    case WARREN__EVENT__BODY_CHAT:
        return TINT_CHANNEL;
    case WARREN__EVENT__BODY_OCCURRENCE:
        return tint_of_occurrence(event->occurrence, viewer);
    case WARREN__EVENT__BODY_ANNOUNCEMENT:
    case WARREN__EVENT__BODY_NOTICE:
    case WARREN__EVENT__BODY_GOODBYE:
        return TINT_NOTICE;
    default:
        return TINT_NONE;
    }
}
