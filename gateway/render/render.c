#include "gateway/render.h"

#include "gateway/render/fighter.h"
#include "gateway/render/grid.h"
#include "gateway/render/text.h"
#include "gateway/render/tint.h"
#include "gateway/render/view.h"
#include "gateway/render/wares.h"

#include <string.h>

enum {
    DAYS_PER_YEAR = 365
};

static bool is_viewer(const char *id, const char *viewer)
{
    return viewer != NULL && strcmp(id, viewer) == 0;
}

static bool thing_is_viewer(const Warren__Thing *thing, const char *viewer)
{
    return thing != NULL && is_viewer(thing->id, viewer);
}

static void render_hello(galley_t *galley, const Warren__Hello *hello)
{
    GString *out = galley->text;
    galley_mark(galley, TINT_NONE, WRAP_PROSE);
    g_string_append_printf(out, "Welcome to %s.\n", hello->world);
    render_paragraph(out, hello->greeting);
    g_string_append(out, "\n"
                         "New here? Type: create NAME PASSWORD\n"
                         "Coming back? Type: connect NAME PASSWORD\n"
                         "Leave the password out to be asked for it, unseen.\n");
}

static void render_who(GString *out, const Warren__Who *who)
{
    g_string_append_printf(out, "%u %s online:\n", who->total,
                           who->total == 1 ? "player" : "players");
    for (size_t i = 0; i < who->n_names; i++) {
        g_string_append_printf(out, "  %s\n", who->names[i]);
    }
    if (who->total > who->n_names) {
        g_string_append_printf(out, "  and %zu more\n", who->total - who->n_names);
    }
}

static void render_time(GString *out, const Warren__WorldTime *time)
{
    static const char *const parts[] = {
        [WARREN__DAY_PART__DAWN] = "at dawn",
        [WARREN__DAY_PART__MORNING] = "in the morning",
        [WARREN__DAY_PART__AFTERNOON] = "in the afternoon",
        [WARREN__DAY_PART__DUSK] = "at dusk",
        [WARREN__DAY_PART__NIGHT] = "at night",
    };
    g_string_append_printf(out, "It is %02u:%02u", time->hour, time->minute);
    if ((size_t)time->part < G_N_ELEMENTS(parts) && parts[time->part] != NULL) {
        g_string_append_printf(out, " %s", parts[time->part]);
    }
    g_string_append_printf(out, ", on day %u of the year.\n",
                           (unsigned)(time->day % DAYS_PER_YEAR) + 1);
}

static void render_help(GString *out, const Warren__Help *help)
{
    size_t width = 0;
    for (size_t i = 0; i < help->n_entries; i++) {
        width = MAX(width, strlen(help->entries[i]->usage));
    }
    for (size_t i = 0; i < help->n_entries; i++) {
        const Warren__HelpEntry *entry = help->entries[i];
        g_string_append_printf(out, "%-*s  %s\n", (int)width, entry->usage, entry->summary);
    }
}

static void render_catalogue(GString *out, const Warren__Catalogue *catalogue)
{
    render_paragraph(out, catalogue->title);
    for (size_t i = 0; i < catalogue->n_lines; i++) {
        g_string_append_printf(out, "  %s\n", catalogue->lines[i]->text);
    }
    if (catalogue->total > catalogue->n_lines) {
        g_string_append_printf(out, "  and %zu more\n", catalogue->total - catalogue->n_lines);
    }
}

static void render_channels(GString *out, const Warren__ChatChannels *channels)
{
    size_t width = 0;
    for (size_t i = 0; i < channels->n_entries; i++) {
        width = MAX(width, strlen(channels->entries[i]->name));
    }
    g_string_append(out, "Channels, to 'join' or 'leave':\n");
    for (size_t i = 0; i < channels->n_entries; i++) {
        const Warren__ChatChannels__Entry *entry = channels->entries[i];
        g_string_append_printf(out, "  %-*s  (%s) ", (int)width, entry->name,
                               entry->joined ? "on" : "off");
        if (entry->description != NULL) {
            g_string_append_printf(out, "%s ", entry->description);
        }
        g_string_append_printf(out, "Type: %s TEXT\n", entry->command);
    }
}

static wrapping_t wrapping_of(const Warren__Reply *reply)
{
    bool is_table = reply->body_case == WARREN__REPLY__BODY_HELP ||
                    reply->body_case == WARREN__REPLY__BODY_CHANNELS;
    return is_table ? WRAP_TABLE : WRAP_LINES;
}

static void render_reply(galley_t *galley, const Warren__Reply *reply, const char *viewer)
{
    GString *out = galley->text;
    galley_mark(galley, reply->code == WARREN__CODE__OK ? TINT_NONE : TINT_REFUSAL, WRAP_LINES);
    render_paragraph(out, reply->message);
    galley_mark(galley, TINT_NONE, wrapping_of(reply));
    switch (reply->body_case) {
    case WARREN__REPLY__BODY_WELCOME:
        if (reply->message == NULL) {
            g_string_append_printf(out, "You are %s. Type help for the commands.\n",
                                   reply->welcome->name);
        }
        break;
    case WARREN__REPLY__BODY_ROOM:
        render_room(galley, reply->room, viewer);
        break;
    case WARREN__REPLY__BODY_INSPECTION:
        render_inspection(galley, reply->inspection);
        break;
    case WARREN__REPLY__BODY_INVENTORY:
        render_inventory(out, reply->inventory);
        break;
    case WARREN__REPLY__BODY_TIME:
        render_time(out, reply->time);
        break;
    case WARREN__REPLY__BODY_SCORE:
        render_score(out, reply->score);
        break;
    case WARREN__REPLY__BODY_WHO:
        render_who(out, reply->who);
        break;
    case WARREN__REPLY__BODY_WARES:
        render_wares(out, reply->wares);
        break;
    case WARREN__REPLY__BODY_HELP:
        render_help(out, reply->help);
        break;
    case WARREN__REPLY__BODY_CHANNELS:
        render_channels(out, reply->channels);
        break;
    case WARREN__REPLY__BODY_MAP:
        render_map(galley, reply->map);
        break;
    case WARREN__REPLY__BODY_CATALOGUE:
        render_catalogue(out, reply->catalogue);
        break;
    default:
        break;
    }
}

/* An exit can have any name, and most of those do not fit after "from the". */
static void render_origin(GString *out, const char *direction)
{
    static const char *const compass[] = {
        "north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", NULL};
    if (g_strv_contains(compass, direction)) {
        g_string_append_printf(out, " from the %s", direction);
    } else if (g_str_equal(direction, "up")) {
        g_string_append(out, " from above");
    } else if (g_str_equal(direction, "down")) {
        g_string_append(out, " from below");
    }
}

static void render_passage(GString *out, const Warren__Passage *passage, bool is_arrival)
{
    g_string_append(out, passage->name);
    if (passage->way == WARREN__PASSAGE__WAY__TELEPORT) {
        g_string_append(out, is_arrival ? " appears out of thin air" : " vanishes");
    } else if (passage->way == WARREN__PASSAGE__WAY__SLEEP) {
        g_string_append(out, is_arrival ? " has entered the game" : " has left the game");
    } else if (passage->direction == NULL) {
        g_string_append(out, is_arrival ? " arrives" : " leaves");
    } else if (is_arrival) {
        g_string_append(out, " arrives");
        render_origin(out, passage->direction);
    } else {
        g_string_append_printf(out, " leaves %s", passage->direction);
    }
    g_string_append(out, ".\n");
}

static const struct {
    const char *verb;
    const char *preposition; /* Before the container or the other player. */
} item_phrases[] = {
    [WARREN__ITEM_CHANGE__CAUSE__GET] = {"get", "from"},
    [WARREN__ITEM_CHANGE__CAUSE__DROP] = {"drop", "in"},
    [WARREN__ITEM_CHANGE__CAUSE__PUT] = {"put", "in"},
    [WARREN__ITEM_CHANGE__CAUSE__GIVE] = {"give", "to"},
    [WARREN__ITEM_CHANGE__CAUSE__JUNK] = {"junk", "from"},
};

static void render_item_change(GString *out, const Warren__ItemChange *change, const char *viewer)
{
    if (change->cause == WARREN__ITEM_CHANGE__CAUSE__APPEAR) {
        /* Nobody sees into a closed bag or chest. */
        if (change->thing->holder == NULL) {
            render_capitalized(out, change->thing->name);
            render_count(out, change->thing->quantity);
            g_string_append(out, " appears.\n");
        }
        return;
    }
    size_t cause = change->cause;
    if (change->player == NULL || cause >= G_N_ELEMENTS(item_phrases) ||
        item_phrases[cause].verb == NULL) {
        return;
    }
    if (thing_is_viewer(change->player, viewer)) {
        g_string_append_printf(out, "You %s ", item_phrases[cause].verb);
    } else {
        g_string_append_printf(out, "%s %ss ", change->player->name, item_phrases[cause].verb);
    }
    render_thing(out, change->thing);
    if (change->other != NULL) {
        g_string_append_printf(out, " %s %s", item_phrases[cause].preposition,
                               thing_is_viewer(change->other, viewer) ? "you"
                                                                      : change->other->name);
    }
    g_string_append(out, ".\n");
}

static void render_said(GString *out, const Warren__Speech *speech, const char *viewer)
{
    if (is_viewer(speech->player, viewer)) {
        g_string_append_printf(out, "You say, \"%s\"\n", speech->text);
    } else {
        g_string_append_printf(out, "%s says, \"%s\"\n", speech->name, speech->text);
    }
}

/* NULL if the viewer reads what bystanders do. */
static const char *personal_text(const Warren__Occurrence *occurrence, const char *viewer)
{
    if (occurrence->actor != NULL && is_viewer(occurrence->actor, viewer)) {
        return occurrence->actor_text;
    }
    bool is_target = occurrence->target != NULL && is_viewer(occurrence->target, viewer);
    return is_target ? occurrence->target_text : NULL;
}

static void render_occurrence(GString *out, const Warren__Occurrence *occurrence,
                              const char *viewer)
{
    const char *personal = personal_text(occurrence, viewer);
    render_paragraph(out, personal != NULL ? personal : occurrence->text);
}

static void render_event(galley_t *galley, const Warren__Event *event, const char *viewer)
{
    GString *out = galley->text;
    galley_mark(galley, render_tint(event, viewer), WRAP_LINES);
    switch (event->body_case) {
    case WARREN__EVENT__BODY_SNAPSHOT:
        render_room(galley, event->snapshot->room, viewer);
        break;
    case WARREN__EVENT__BODY_ARRIVED:
    case WARREN__EVENT__BODY_LEFT: {
        bool is_arrival = event->body_case == WARREN__EVENT__BODY_ARRIVED;
        const Warren__Passage *passage = is_arrival ? event->arrived : event->left;
        if (!is_viewer(passage->player, viewer)) {
            render_passage(out, passage, is_arrival);
        }
        break;
    }
    case WARREN__EVENT__BODY_SAID:
        render_said(out, event->said, viewer);
        break;
    case WARREN__EVENT__BODY_EMOTED:
        g_string_append_printf(out, "%s %s\n", event->emoted->name, event->emoted->text);
        break;
    case WARREN__EVENT__BODY_TOLD:
        g_string_append_printf(out, "%s tells you, \"%s\"\n", event->told->name, event->told->text);
        break;
    case WARREN__EVENT__BODY_CHAT:
        g_string_append_printf(out, "[%s] %s: %s\n", event->chat->channel, event->chat->name,
                               event->chat->text);
        break;
    case WARREN__EVENT__BODY_ITEM:
        render_item_change(out, event->item, viewer);
        break;
    case WARREN__EVENT__BODY_OCCURRENCE:
        render_occurrence(out, event->occurrence, viewer);
        break;
    case WARREN__EVENT__BODY_ANNOUNCEMENT:
        g_string_append_printf(out, "Announcement: %s\n", event->announcement);
        break;
    case WARREN__EVENT__BODY_NOTICE:
        render_paragraph(out, event->notice);
        break;
    case WARREN__EVENT__BODY_GOODBYE:
        /* The reply to `quit` has said it, and its prompt must come last. */
        if (event->goodbye->reason != WARREN__GOODBYE__REASON__QUIT) {
            render_paragraph(out, event->goodbye->message);
        }
        break;
    default:
        break;
    }
}

void render_galley(galley_t *galley, const Warren__ServerMessage *message, const char *viewer)
{
    if (message->body_case == WARREN__SERVER_MESSAGE__BODY_HELLO) {
        render_hello(galley, message->hello);
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY) {
        render_reply(galley, message->reply, viewer);
    } else if (message->body_case == WARREN__SERVER_MESSAGE__BODY_EVENT) {
        render_event(galley, message->event, viewer);
    }
}

void render_message(GString *out, const Warren__ServerMessage *message, const char *viewer)
{
    galley_t galley = {.text = out};
    render_galley(&galley, message, viewer);
}

bool render_is_personal(const Warren__ServerMessage *message, const char *viewer)
{
    if (message->body_case != WARREN__SERVER_MESSAGE__BODY_EVENT) {
        return true;
    }
    const Warren__Event *event = message->event;
    switch (event->body_case) {
    case WARREN__EVENT__BODY_ARRIVED:
        return is_viewer(event->arrived->player, viewer);
    case WARREN__EVENT__BODY_LEFT:
        return is_viewer(event->left->player, viewer);
    case WARREN__EVENT__BODY_SAID:
        return is_viewer(event->said->player, viewer);
    case WARREN__EVENT__BODY_ITEM:
        return thing_is_viewer(event->item->player, viewer) ||
               thing_is_viewer(event->item->other, viewer);
    case WARREN__EVENT__BODY_OCCURRENCE:
        return personal_text(event->occurrence, viewer) != NULL;
    case WARREN__EVENT__BODY_EMOTED:
    case WARREN__EVENT__BODY_CHAT:
    case WARREN__EVENT__BODY_ANNOUNCEMENT:
    case WARREN__EVENT__BODY_GOODBYE:
        return false;
    default:
        return true;
    }
}
