#include "actors/preferences/preferences.h"

#include "actors/keepsakes/keepsakes.h"
#include "actors/room/audience.h"
#include "messages/preferences.h"

Warren__Preferences *preferences_edit(deed_t *deed)
{
    Warren__PlayerState *state = player_edit(deed->room, deed->player);
    if (state->preferences == NULL) {
        Warren__Preferences none = WARREN__PREFERENCES__INIT;
        state->preferences = record_copy(&none.base);
    }
    deed->step->is_durable = true;
    return state->preferences;
}

void preferences_publish(deed_t *deed)
{
    Warren__Delivery delivery = WARREN__DELIVERY__INIT;
    delivery.preferences = player_state(deed->player)->preferences;
    audience_deliver(deed->player, &delivery, deed->step);
}

static bool is_choice(const deed_t *deed, const char *word)
{
    return g_ascii_strcasecmp(deed->action.target, word) == 0;
}

static char *describe_colour(const Warren__Preferences *preferences)
{
    if (preferences == NULL || !preferences->has_colour) {
        return "Colour is automatic: on if your client says that it is a terminal.";
    }
    return preferences->colour ? "Colour is on." : "Colour is off.";
}

static void choose_colour(deed_t *deed)
{
    if (!is_choice(deed, "on") && !is_choice(deed, "off") && !is_choice(deed, "auto")) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST,
                    "Try: colour on|off|auto, colour THING COLOUR");
        return;
    }
    Warren__Preferences *preferences = preferences_edit(deed);
    preferences->has_colour = !is_choice(deed, "auto");
    preferences->colour = is_choice(deed, "on");
    preferences_publish(deed);
}

void verb_prefer_colour(deed_t *deed)
{
    if (deed->action.target != NULL && deed->action.text != NULL) {
        verb_colour(deed);
        return;
    }
    if (deed->action.target != NULL) {
        choose_colour(deed);
    }
    if (deed->reply.code == WARREN__CODE__OK) {
        deed->reply.message = describe_colour(player_state(deed->player)->preferences);
    }
}

static char *describe_width(const Warren__Preferences *preferences, step_t *step)
{
    if (preferences == NULL || !preferences->has_width) {
        return "Lines wrap to your window, if your client tells its width.";
    }
    if (preferences->width == 0) {
        return "Lines do not wrap.";
    }
    return arena_printf(step->scratch, "Lines wrap at %u columns.", preferences->width);
}

static void choose_width(deed_t *deed)
{
    guint64 width = 0;
    if (!is_choice(deed, "auto") && !is_choice(deed, "off") &&
        !g_ascii_string_to_unsigned(deed->action.target, 10, WIDTH_MIN, WIDTH_MAX, &width, NULL)) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST,
                    "A width is a number from %d to %d, auto or off.", WIDTH_MIN, WIDTH_MAX);
        return;
    }
    Warren__Preferences *preferences = preferences_edit(deed);
    preferences->has_width = !is_choice(deed, "auto");
    preferences->width = (uint32_t)width;
    preferences_publish(deed);
}

void verb_prefer_width(deed_t *deed)
{
    if (deed->action.target != NULL) {
        choose_width(deed);
    }
    if (deed->reply.code == WARREN__CODE__OK) {
        deed->reply.message = describe_width(player_state(deed->player)->preferences, deed->step);
    }
}
