/* What a bot is in the middle of, as its events have it. Texts are interned, and may be NULL. */
#pragma once

#include "messages/client.pb-c.h"

#include <stdbool.h>

typedef struct {
    const char *asker; /* Who would like to trade. */
    bool is_open;
    bool has_offered;
    bool has_offer;
    bool has_accepted;
    int64_t round;
} bargain_t;

typedef struct {
    bargain_t trade;
    bool is_carried;  /* By a teleport or a roller. */
    bool must_invite; /* It has started the love lock. */
    bool is_invited;
    bool has_come_out;    /* Of a far pad. */
    const char *teleport; /* The last phase that one came to, or why it failed. */
    const char *refusal;  /* The last reply's words, if it was one. */
} affairs_t;

void affairs_take_event(affairs_t *affairs, const char *player, const Warren__Event *event);
