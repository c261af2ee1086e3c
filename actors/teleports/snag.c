#include "actors/teleports/snag.h"

#include "actors/room/story.h"

static const struct {
    const char *key;
    Warren__Code code;
    const char *words;
} snags[] = {
    [SNAG_UNDER_WAY] = {"under_way", WARREN__CODE__BUSY, "You are already on your way."},
    [SNAG_FIGHT] = {"fight", WARREN__CODE__NOT_ALLOWED,
                    "You are in a fight. You must disengage before you can teleport."},
    [SNAG_HELD_FAST] = {"held_fast", WARREN__CODE__NOT_ALLOWED,
                        "You cannot move just now, so you cannot teleport."},
    [SNAG_NOT_PAIRED] = {"not_paired", WARREN__CODE__NOT_FOUND,
                         "That pad is not paired. With two of your own, try: pair PAD with PAD"},
    [SNAG_NO_PATH] = {"no_path", WARREN__CODE__NOT_ALLOWED,
                      "There is no path to the pad. It is entered from the side that it faces."},
    [SNAG_PAD_IN_USE] = {"in_use", WARREN__CODE__BUSY,
                         "That pad is in use. Try again in a moment."},
    [SNAG_PAD_MOVED] = {"moved", WARREN__CODE__NOT_FOUND,
                        "The pad has been moved, and the teleport ends."},
    [SNAG_FAR_PAD_IN_USE] = {"other_in_use", WARREN__CODE__BUSY,
                             "The other pad is in use. Try again in a moment."},
    [SNAG_FAR_PAD_GONE] = {"other_gone", WARREN__CODE__NOT_FOUND,
                           "The other pad has been picked up, or is gone."},
    [SNAG_UNREACHABLE] = {"unreachable", WARREN__CODE__UNAVAILABLE,
                          "The other room cannot be reached just now. Try again in a moment."},
    [SNAG_FULL] = {"full", WARREN__CODE__FULL, "The other room is full."},
    [SNAG_CLOSED] = {"closed", WARREN__CODE__NOT_ALLOWED, "The other room is closed to you."},
    [SNAG_WALKED_OFF] = {"walked_off", WARREN__CODE__NOT_ALLOWED,
                         "You turn away from the pad, and the teleport ends."},
    [SNAG_LAPSED] = {"lapsed", WARREN__CODE__NOT_ALLOWED, "Your teleport was broken off."},
};

Warren__Code snag_code(snag_t snag)
{
    return snags[snag].code;
}

const char *snag_words(snag_t snag)
{
    return snags[snag].words;
}

void snag_tell(entity_t *player, snag_t snag, step_t *step)
{
    story_t story = {.kind = "teleport_failed",
                     .pattern = snags[snag].words,
                     .actor = player,
                     .key = snags[snag].key};
    story_tell_only(player, &story, step);
}
