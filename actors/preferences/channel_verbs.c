#include "actors/preferences/channel_verbs.h"

#include "actors/preferences/preferences.h"
#include "actors/room/direction.h"
#include "actors/verbs/parse.h"
#include "content/channels.h"
#include "messages/preferences.h"

enum {
    /* A choice outlives its channel, which may come back, until a player has this many. */
    MEMBERSHIPS_MAX = 2 * CHANNELS_MAX
};

static const Warren__WorldDef *heading(const deed_t *deed)
{
    return world_content(deed->room->world)->world;
}

static const Warren__ChatChannelDef *find_or_refuse(deed_t *deed, const char *name)
{
    const Warren__ChatChannelDef *channel = channels_find(heading(deed), name);
    if (channel == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "There is no such channel. Try 'channels'.");
    }
    return channel;
}

static bool has_joined(const deed_t *deed, const Warren__ChatChannelDef *channel)
{
    return preferences_has_joined(player_state(deed->player)->preferences, channel->name,
                                  channel->joined);
}

static char *command_for(const deed_t *deed, const Warren__ChatChannelDef *channel)
{
    Warren__Direction direction;
    const verb_t *verb = verb_find(channel->name);
    bool is_taken = (verb != NULL && verb->run != verb_chat) ||
                    direction_parse(channel->name, &direction) ||
                    parse_is_gateways_verb(channel->name);
    return is_taken ? arena_printf(deed->step->scratch, "channel %s", channel->name)
                    : channel->name;
}

static void speak(deed_t *deed, const char *name)
{
    const Warren__ChatChannelDef *channel = find_or_refuse(deed, name);
    if (channel == NULL) {
        return;
    }
    if (!has_joined(deed, channel)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are not on that channel. Try 'join %s'.",
                    channel->name);
        return;
    }
    Warren__Chat chat = WARREN__CHAT__INIT;
    chat.channel = channel->name;
    chat.player = deed->player->record->id;
    chat.name = deed->player->record->name;
    chat.text = deed->action.text;
    Warren__ChatLine line = WARREN__CHAT_LINE__INIT;
    line.chat = &chat;
    line.joined_by_default = channel->joined;
    line.series = player_state(deed->player)->series;
    line.request = deed->reply.id;
    RECORD_SET(&line, session, deed->player->presence.session);
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_CHAT_LINE;
    envelope.chat_line = &line;
    step_send(deed->step, deed->player->presence.gateway, &envelope);
    deed->ending = ENDING_HANDED_ON;
}

void verb_chat(deed_t *deed)
{
    speak(deed, deed->action.verb);
}

void verb_channel(deed_t *deed)
{
    speak(deed, deed->action.target);
}

const verb_t *channel_find_verb(const deed_t *deed, const char *name)
{
    static const verb_t by_name = {.grammar = GRAMMAR_TEXT,
                                   .needs = NEEDS_TEXT,
                                   .is_handed_on = true,
                                   .shows_text = true,
                                   .usage = "CHANNEL TEXT",
                                   .summary = "Speak on that channel. 'channels' lists them.",
                                   .run = verb_chat};
    return channels_find(heading(deed), name) != NULL ? &by_name : NULL;
}

void verb_channels(deed_t *deed)
{
    const Warren__WorldDef *world = heading(deed);
    Warren__ChatChannels *list = step_new(deed->step, &warren__chat_channels__descriptor);
    list->entries = step_list(deed->step, world->n_channels);
    for (size_t i = 0; i < world->n_channels; i++) {
        const Warren__ChatChannelDef *channel = world->channels[i];
        Warren__ChatChannels__Entry *entry =
            step_new(deed->step, &warren__chat_channels__entry__descriptor);
        entry->name = channel->name;
        entry->description = channel->description;
        entry->joined = has_joined(deed, channel);
        entry->command = command_for(deed, channel);
        list->entries[list->n_entries++] = entry;
    }
    deed->reply.body_case = WARREN__REPLY__BODY_CHANNELS;
    deed->reply.channels = list;
}

static void make_space(const deed_t *deed, Warren__Preferences *preferences)
{
    for (size_t i = preferences->n_memberships;
         i-- > 0 && preferences->n_memberships >= MEMBERSHIPS_MAX;) {
        if (channels_find(heading(deed), preferences->memberships[i]->channel) == NULL) {
            RECORD_REMOVE(preferences, memberships, i);
        }
    }
}

static void choose(deed_t *deed, const Warren__ChatChannelDef *channel, bool joins)
{
    Warren__Preferences *preferences = preferences_edit(deed);
    Warren__Preferences__Membership *membership =
        preferences_membership(preferences, channel->name);
    if (membership == NULL) {
        make_space(deed, preferences);
        Warren__Preferences__Membership model = WARREN__PREFERENCES__MEMBERSHIP__INIT;
        model.channel = channel->name;
        membership = RECORD_APPEND(preferences, memberships, &model);
    }
    membership->joined = joins;
    preferences_publish(deed);
}

void verb_join(deed_t *deed)
{
    const Warren__ChatChannelDef *channel = find_or_refuse(deed, deed->action.target);
    if (channel != NULL) {
        choose(deed, channel, true);
        deed->reply.message =
            arena_printf(deed->step->scratch, "You are on %s. To speak, type '%s TEXT'.",
                         channel->name, command_for(deed, channel));
    }
}

void verb_leave(deed_t *deed)
{
    const Warren__ChatChannelDef *channel = channels_find(heading(deed), deed->action.target);
    if (channel == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND,
                    "There is no such channel. Try 'channels', or 'leave' alone to go out.");
        return;
    }
    choose(deed, channel, false);
    deed->reply.message = arena_printf(deed->step->scratch, "You have left %s.", channel->name);
}
