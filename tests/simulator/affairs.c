#include "tests/simulator/affairs.h"

#include <glib.h>

static void follow_trade(bargain_t *trade, const Warren__Occurrence *occurrence, bool is_own)
{
    const char *kind = occurrence->kind;
    if (g_str_equal(kind, "trade_asked")) {
        trade->asker = is_own ? NULL : g_intern_string(occurrence->actor);
    } else if (g_str_equal(kind, "trade_offered")) {
        trade->has_offered |= is_own;
        trade->has_offer |= !is_own;
        trade->round = occurrence->amount;
    } else if (g_str_equal(kind, "trade_accepted")) {
        trade->has_accepted |= is_own;
    } else {
        *trade = (bargain_t){.is_open = g_str_equal(kind, "trade_opened")};
    }
}

static void follow_occurrence(affairs_t *affairs, const char *player,
                              const Warren__Occurrence *occurrence)
{
    const char *kind = occurrence->kind;
    bool is_own = g_strcmp0(occurrence->actor, player) == 0;
    if (g_str_has_prefix(kind, "trade_") || (is_own && g_str_equal(kind, "traded"))) {
        follow_trade(&affairs->trade, occurrence, is_own);
    } else if (g_str_equal(kind, "traded") && g_strcmp0(occurrence->target, player) == 0) {
        affairs->trade = (bargain_t){0};
    } else if (g_str_equal(kind, "teleport_failed") || (is_own && g_str_equal(kind, "teleport"))) {
        affairs->teleport = g_intern_string(occurrence->key);
        affairs->is_carried = g_str_equal(kind, "teleport");
        affairs->has_come_out |= g_str_equal(occurrence->key, "exit");
    } else if (g_str_has_prefix(kind, "love_")) {
        affairs->must_invite = is_own && g_str_equal(kind, "love_started");
        affairs->is_invited =
            g_str_equal(kind, "love_invited") && g_strcmp0(occurrence->target, player) == 0;
    } else if (g_str_has_prefix(kind, "ride_") || (is_own && g_str_equal(kind, "teleport_end"))) {
        affairs->is_carried = g_str_equal(kind, "ride_start");
    }
}

void affairs_take_event(affairs_t *affairs, const char *player, const Warren__Event *event)
{
    if (event->body_case == WARREN__EVENT__BODY_SNAPSHOT) {
        affairs->trade = (bargain_t){0};
        affairs->is_carried = false;
    } else if (event->body_case == WARREN__EVENT__BODY_OCCURRENCE) {
        follow_occurrence(affairs, player, event->occurrence);
    }
}
