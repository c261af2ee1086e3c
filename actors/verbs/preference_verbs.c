/* The verbs for channels, and for how text is shown. */
#include "actors/preferences/channel_verbs.h"
#include "actors/preferences/preferences.h"
#include "actors/verbs/subjects.h"

static const verb_t chatting[] = {
    {.names = {"chat"},
     .grammar = GRAMMAR_TEXT,
     .needs = NEEDS_TEXT,
     .is_handed_on = true,
     .shows_text = true,
     .usage = "chat TEXT",
     .summary = "Speak to the whole world.",
     .run = verb_chat},
    {.names = {"channels"},
     .grammar = GRAMMAR_TEXT,
     .is_harmless_twice = true,
     .usage = "channels",
     .summary = "List the channels, and which you are on.",
     .run = verb_channels},
    {.names = {"channel"},
     .grammar = GRAMMAR_TARGET_TEXT,
     .needs = NEEDS_TARGET | NEEDS_TEXT,
     .is_handed_on = true,
     .shows_text = true,
     .usage = "channel NAME TEXT",
     .summary = "Speak on a channel. Mostly NAME TEXT will do.",
     .run = verb_channel},
    {.names = {"join"},
     .grammar = GRAMMAR_TARGET_TEXT,
     .needs = NEEDS_TARGET,
     .usage = "join CHANNEL",
     .summary = "Hear a channel, and speak on it.",
     .run = verb_join},
    {.names = {"leave"},
     .grammar = GRAMMAR_TARGET_TEXT,
     .needs = NEEDS_TARGET,
     .usage = "leave CHANNEL",
     .summary = "Stop hearing it. 'leave' alone takes the way out.",
     .run = verb_leave},
};
const subject_t subject_chatting = {"chatting", chatting, G_N_ELEMENTS(chatting)};

static const verb_t display[] = {
    {.names = {"colour", "color"},
     .grammar = GRAMMAR_TARGET_TEXT,
     .usage = "colour on|off|auto",
     .summary = "Colour your text. 'colour THING COLOUR' is for a post-it or a toner.",
     .run = verb_prefer_colour},
    {.names = {"width"},
     .grammar = GRAMMAR_TARGET_TEXT,
     .usage = "width N|auto|off",
     .summary = "Wrap lines at N columns, to your window, or not at all.",
     .run = verb_prefer_width},
};
const subject_t subject_display = {"display", display, G_N_ELEMENTS(display)};
