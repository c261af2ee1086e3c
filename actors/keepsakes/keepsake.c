#include "actors/keepsakes/keepsake.h"

#include "actors/estates/rights.h"
#include "messages/duration.h"

bool keepsake_is_player(const char *id, const entity_t *player)
{
    return g_strcmp0(id, player->record->id) == 0;
}

entity_t *keepsake_find(deed_t *deed, reach_test_t suits, const char *noun)
{
    entity_t *item = reach_find(deed, deed->action.target, suits);
    if (item != NULL && !suits(item)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "That is not %s.", noun);
        return NULL;
    }
    return item != NULL && reach_check(deed, item, REACH_BESIDE) ? item : NULL;
}

bool keepsake_check_editing(deed_t *deed, const entity_t *item)
{
    bool is_placed = object_is_placed(item);
    if (object_belongs_to(item, deed->player) ||
        (is_placed && rights_has(deed->room, deed->player))) {
        return true;
    }
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s",
                is_placed ? "That is not yours, and you have no rights in this room."
                          : "Pick it up first.");
    return false;
}

Warren__ObjectState *keepsake_edit(deed_t *deed, entity_t *item)
{
    deed->step->is_durable = true;
    return object_edit(deed->room, item);
}

void keepsake_tell(deed_t *deed, const entity_t *item, story_t story)
{
    story.actor = deed->player;
    story.thing = item;
    story_tell(deed->room, &story, deed->step);
}

static char *format_time(int64_t at_ms, bool has_clock, step_t *step)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(at_ms / MS_PER_SECOND);
    if (time == NULL) {
        return "the end of time";
    }
    return step_keep(step, g_date_time_format(time, has_clock ? "%F %T UTC" : "%F"));
}

char *keepsake_date(int64_t at_ms, step_t *step)
{
    return format_time(at_ms, false, step);
}

char *keepsake_moment(int64_t at_ms, step_t *step)
{
    return format_time(at_ms, true, step);
}
