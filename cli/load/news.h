/* What an event can mean for a bot, as far as a run counts it. */
#pragma once

typedef enum {
    NEWS_NONE,
    NEWS_KILL,
    NEWS_DEATH,
    NEWS_PURSUER,   /* A creature has followed it from the last room. */
    NEWS_STEP,      /* It has walked onto another tile. */
    NEWS_RIDE,      /* A roller has carried it to one. */
    NEWS_TELEPORT,  /* It has come out of the far pad. */
    NEWS_SPOKE,     /* Its room has passed on what it said. */
    NEWS_HEARD_BOT, /* Another bot has said something. */
} news_t;
