#include "cli/admin/requests.h"

#include "messages/errors.h"
#include "messages/mapping.h"

#include <string.h>

enum {
    OPERANDS_MAX = 2,
    TEXT_BYTES_MAX = 4096,
};

/* `fields` are the paths in AdminRequest that the operands fill. A command with no operands
 * names its empty message there. */
typedef struct {
    const char *words;
    const char *operands;
    const char *fields[OPERANDS_MAX + 1];
    bool takes_rest; /* The last operand runs to the end. */
    const char *summary;
} command_t;

static const command_t commands[] = {
    {"state room", "ID", {"state_room"}, true, "A room's seed, timers, players and things"},
    {"state entity", "ID", {"state_entity"}, true, "Where a thing or player is, and what it holds"},
    {"teleport",
     "PLAYER ROOM",
     {"teleport.player", "teleport.room"},
     true,
     "Move a player, online or not"},
    {"announce", "TEXT", {"announce"}, true, "Tell everyone who is online"},
    {"kick", "PLAYER", {"kick"}, false, "Disconnect a player, and end their resume token"},
    {"who", NULL, {"who"}, false, "Who is online, and where"},
    {"stats", NULL, {"stats"}, false, "Counters of the gateways, workers and stores"},
    {"rooms", NULL, {"rooms"}, false, "Every room, with its zone and shard"},
};

static char *usage_of(const command_t *command)
{
    return g_strjoin(" ", command->words, command->operands, NULL);
}

/* The words after the command's own, or NULL if `words` do not start with it. */
static char *const *match(const command_t *command, char *const *words)
{
    g_auto(GStrv) own = g_strsplit(command->words, " ", -1);
    for (char **word = own; *word != NULL; word++, words++) {
        if (*words == NULL || g_ascii_strcasecmp(*words, *word) != 0) {
            return NULL;
        }
    }
    return words;
}

static Warren__AdminRequest *build_bare(const command_t *command, arena_t *arena, GError **error)
{
    json_t *json = json_pack("{s:i, s:{}}", "id", 0, command->fields[0]);
    Warren__AdminRequest *request =
        mapping_from_json(arena, &warren__admin_request__descriptor, json, error);
    json_decref(json);
    return request;
}

static Warren__AdminRequest *build(const command_t *command, char *const *operands, arena_t *arena,
                                   GError **error)
{
    guint given = g_strv_length((char **)operands);
    guint wanted = command->operands == NULL ? 0 : g_strv_length((char **)command->fields);
    if (given < wanted || (given > wanted && !command->takes_rest)) {
        g_autofree char *usage = usage_of(command);
        error_set(error, "the command is: %s", usage);
        return NULL;
    }
    if (wanted == 0) {
        return build_bare(command, arena, error);
    }
    Warren__AdminRequest *request = mapping_new_message(arena, &warren__admin_request__descriptor);
    for (guint i = 0; i < wanted; i++) {
        g_autofree char *value =
            i + 1 < wanted ? g_strdup(operands[i]) : g_strjoinv(" ", (char **)operands + i);
        if (strlen(value) > TEXT_BYTES_MAX) {
            error_set(error, "that is too long: the limit is %d bytes", TEXT_BYTES_MAX);
            return NULL;
        }
        if (!mapping_set(arena, &request->base, command->fields[i], value, error)) {
            return NULL;
        }
    }
    return request;
}

Warren__AdminRequest *request_from_words(char *const *words, arena_t *arena, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        char *const *operands = match(&commands[i], words);
        if (operands != NULL) {
            return build(&commands[i], operands, arena, error);
        }
    }
    g_autofree char *list = request_list_commands();
    g_autofree char *typed = g_strjoinv(" ", (char **)words);
    error_set(error, "unknown command '%s'\n%s", typed, g_strchomp(list));
    return NULL;
}

char *request_list_commands(void)
{
    GString *list = g_string_new("Commands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *usage = usage_of(&commands[i]);
        g_string_append_printf(list, "  %-24s %s\n", usage, commands[i].summary);
    }
    return g_string_free(list, false);
}
