#include "actors/effects/signals.h"

#include "actors/room/story.h"
#include "actors/scripts/scripts.h"

void signals_emit(room_t *room, const char *key, entity_t *source, entity_t *player, step_t *step)
{
    story_t story = {.kind = "signal", .key = key, .actor = player, .thing = source};
    story_tell(room, &story, step);
    scripts_cue_signal(room, key, source, player, step);
}
