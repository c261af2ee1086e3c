/* One step of a user's own bot: what it types, and what it expects in return. */
#pragma once

#include "cli/load/bots/stencil.h"
#include "messages/bots.pb-c.h"

/* The time from one turn to the next is drawn evenly from this range. Both are 0 if not given. */
typedef struct {
    int64_t least_us;
    int64_t most_us;
} think_t;

struct cue {
    const Warren__BotStep *step;
    const char *label;
    const char *folded_text; /* The text that it expects, case-folded; or NULL. */
    stencil_t *stencil;
    think_t think;
};

/* Whether the step says that it may be answered so. One that lists no codes expects `ok`. */
bool cue_expects(const cue_t *cue, Warren__Code code);

/* Whether the step lists no codes, and other players' doings could explain this one. */
bool cue_tolerates(const cue_t *cue, Warren__Code code);

/* Whether the step expects a text, and it is somewhere in the reply or event. */
bool cue_finds_text(const cue_t *cue, const ProtobufCMessage *message);
