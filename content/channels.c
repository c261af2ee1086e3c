#include "content/channels.h"

#include "messages/mapping.h"

#include <string.h>

static bool is_valid_name(const char *name)
{
    size_t length = strspn(name, G_CSET_a_2_z G_CSET_DIGITS "_-");
    return g_ascii_islower(name[0]) && name[length] == '\0' && length <= CHANNEL_NAME_BYTES_MAX;
}

const Warren__ChatChannelDef *channels_find(const Warren__WorldDef *world, const char *name)
{
    for (size_t i = 0; i < world->n_channels; i++) {
        const char *known = world->channels[i]->name;
        if (known != NULL && g_ascii_strcasecmp(known, name) == 0) {
            return world->channels[i];
        }
    }
    return NULL;
}

static void check_name(const checker_t *checker, const Warren__ChatChannelDef *channel)
{
    if (channel->name == NULL || !problems_is_sound(checker->problems, &channel->name)) {
        return;
    }
    if (!is_valid_name(channel->name)) {
        problems_add_at(checker->problems, &channel->name,
                        "name: a channel's is one word in lower case, of at most %d letters, "
                        "digits, _ or -, that starts with a letter",
                        CHANNEL_NAME_BYTES_MAX);
    } else if (channels_find(checker->content->world, channel->name) != channel) {
        problems_add_at(checker->problems, &channel->name, "duplicate channel '%s'", channel->name);
    }
}

void channels_check(const checker_t *checker)
{
    const Warren__WorldDef *world = checker->content->world;
    if (world == NULL) {
        return;
    }
    if (world->n_channels > CHANNELS_MAX) {
        problems_add_at(checker->problems, world->channels[CHANNELS_MAX],
                        "channels: a world can list at most %d", CHANNELS_MAX);
        return;
    }
    for (size_t i = 0; i < world->n_channels; i++) {
        check_name(checker, world->channels[i]);
    }
}

void channels_supply_default(const filler_t *filler)
{
    Warren__WorldDef *world = filler->content->world;
    if (channels_find(world, DEFAULT_CHANNEL) != NULL) {
        return;
    }
    Warren__ChatChannelDef **all =
        arena_alloc(filler->arena, (world->n_channels + 1) * sizeof(*all));
    all[0] = mapping_new_message(filler->arena, &warren__chat_channel_def__descriptor);
    all[0]->name = DEFAULT_CHANNEL;
    all[0]->description = "Talk with the whole world.";
    for (size_t i = 0; i < world->n_channels; i++) {
        all[i + 1] = world->channels[i];
    }
    world->channels = all;
    world->n_channels++;
}
