#include "messages/admin/requests.h"

#include "messages/admin/operands.h"
#include "messages/errors.h"
#include "messages/mapping.h"

#include <string.h>

enum {
    OPERANDS_MAX = 2,
    TEXT_BYTES_MAX = 4096,
    USAGE_WIDTH = 24,
};

typedef struct {
    const char *words;
    const char
        *operands;     /* For the usage line; NULL if there are none. The last runs to the end. */
    const char *field; /* Of AdminRequest. NULL for a command that takes many requests. */
    /* If the field is a message, its fields that the operands fill. */
    const char *parts[OPERANDS_MAX + 1];
    const char *summary;
} command_t;

static const command_t commands[] = {
    {"state room", "ID", "state_room", {0}, "A room's seed, timers, groups and all that is in it"},
    {"state entity",
     "ID",
     "state_entity",
     {0},
     "Where a being or thing is, its state, and what it holds"},
    {"state world", NULL, "state_world", {0}, "The clock, the zones' threat, and world variables"},
    {"spawn now",
     "SPAWN_ID",
     "spawn_now",
     {0},
     "Have a spawn group make one, if it is under its cap"},
    {"reset room", "ID", "reset_room", {0}, "Give a room a new seed, with its spawns and loot"},
    {"give", "PLAYER ITEM [N]", "give", {0}, "Make items for a player, online or not"},
    {"flag room", "ID FLAG on|off", "flag_room", {0}, "Set or clear a flag, such as safe"},
    {"rights",
     "ROOM add|remove PLAYER",
     "rights",
     {0},
     "Let a player arrange a room, or stop that"},
    {"set variable",
     "room ID|player NAME|world KEY [VALUE]",
     "set_variable",
     {0},
     "Set a variable, or with no value unset it"},
    {"place object",
     "ROOM TEMPLATE [X Y [FACING]]",
     "place_object",
     {0},
     "Make an object, and set it up in a room"},
    {"remove object", "ID", "remove_object", {0}, "Destroy an object, but not what it holds"},
    {"objects", "ROOM [X Y]", "objects", {0}, "The objects of a room, or of one tile"},
    {"set time", "HH:MM", "set_time", {0}, "Run the world's clock on to that time of day"},
    {"history", "ITEM_ID", "history", {0}, "Where an item came from, and who has held it"},
    {"teleport", "PLAYER ROOM", "teleport", {"player", "room"}, "Move a player, online or not"},
    {"announce", "TEXT", "announce", {0}, "Tell everyone who is online"},
    {"kick", "PLAYER", "kick", {0}, "Disconnect a player, and end their resume token"},
    {"who", NULL, "who", {0}, "Who is online, and where"},
    {"status", NULL, "status", {0}, "Shards and gateways: who is up, and how busy"},
    {"watch", NULL, "watch", {0}, "A line for each event, until interrupted"},
    {"dashboard", NULL, NULL, {0}, "Serve a web page of live charts, until interrupted"},
    {"stats", NULL, "stats", {0}, "Counters of the gateways, workers and stores"},
    {"move room", "ID SHARD", "move_room", {"id", "shard"}, "Carry a room to another shard"},
    {"move zone", "ID SHARD", "move_zone", {"id", "shard"}, "Carry all rooms of a zone there"},
    {"drain", "SHARD", "drain", {0}, "Empty a shard, so that it can be stopped for good"},
    {"rebalance", NULL, "rebalance", {0}, "Spread zones by load; --dry-run only shows the plan"},
    {"reload running", NULL, "reload_running", {0}, "As reload, though some shard is down"},
    {"reload", NULL, "reload", {0}, "Check the world's files, and switch every shard to them"},
    {"backup", "DIR", NULL, {0}, "Copy the whole world, as of one moment, into a new folder"},
    {"rooms", NULL, "rooms", {0}, "Every room, with its zone and shard"},
};

/* The fields whose operands have a grammar of their own. */
static const struct {
    const char *field;
    json_t *(*parse)(char *const *operands);
} grammars[] = {
    {"give", operands_of_give},
    {"flag_room", operands_of_flag},
    {"rights", operands_of_rights},
    {"set_variable", operands_of_variable},
    {"place_object", operands_of_furnishing},
    {"objects", operands_of_survey},
};

static char *usage_of(const command_t *command)
{
    return g_strjoin(" ", command->words, command->operands, NULL);
}

/* The words after the command's own, or NULL if `words` do not start with it. */
static char *const *match(const command_t *command, char *const *words)
{
    g_auto(GStrv) own = g_strsplit(command->words, " ", -1);
    size_t i = 0;
    do {
        if (words[i] == NULL || g_ascii_strcasecmp(words[i], own[i]) != 0) {
            return NULL;
        }
    } while (own[++i] != NULL);
    return &words[i];
}

/* NULL if the operands do not fit. */
static json_t *field_value_of(const command_t *command, char *const *operands)
{
    for (size_t i = 0; i < G_N_ELEMENTS(grammars); i++) {
        if (strcmp(grammars[i].field, command->field) == 0) {
            return grammars[i].parse(operands);
        }
    }
    if (command->operands != NULL && command->parts[0] == NULL) {
        g_autofree char *rest = g_strjoinv(" ", (char **)operands);
        return operand_text(rest);
    }
    json_t *message = json_object();
    for (const char *const *part = command->parts; *part != NULL; part++, operands++) {
        g_autofree char *value =
            part[1] != NULL ? g_strdup(*operands) : g_strjoinv(" ", (char **)operands);
        json_object_set_new(message, *part, operand_text(value));
    }
    return message;
}

static Warren__AdminRequest *refuse_usage(const command_t *command, GError **error)
{
    g_autofree char *usage = usage_of(command);
    error_set(error, "the command is: %s", usage);
    return NULL;
}

static Warren__AdminRequest *build(const command_t *command, char *const *operands, arena_t *arena,
                                   GError **error)
{
    guint given = g_strv_length((char **)operands);
    guint parts = g_strv_length((char **)command->parts);
    if (command->operands == NULL ? given > 0 : given < MAX(parts, 1)) {
        return refuse_usage(command, error);
    }
    g_autofree char *all = g_strjoinv(" ", (char **)operands);
    if (command->operands != NULL && g_strchug(all)[0] == '\0') {
        error_set(error, "%s needs %s, which cannot be empty", command->words, command->operands);
        return NULL;
    }
    if (strlen(all) > TEXT_BYTES_MAX) {
        error_set(error, "that is too long: the limit is %d bytes", TEXT_BYTES_MAX);
        return NULL;
    }
    json_t *value = command->field != NULL ? field_value_of(command, operands) : NULL;
    if (command->field != NULL && value == NULL) {
        return refuse_usage(command, error);
    }
    json_t *json = json_pack("{s:i}", "id", 0);
    if (value != NULL) {
        json_object_set_new(json, command->field, value);
    }
    Warren__AdminRequest *request =
        mapping_from_json(arena, &warren__admin_request__descriptor, json, error);
    json_decref(json);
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

char **request_list_usages(void)
{
    char **usages = g_new0(char *, G_N_ELEMENTS(commands) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        usages[i] = usage_of(&commands[i]);
    }
    return usages;
}

char *request_list_commands(void)
{
    GString *list = g_string_new("Commands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *usage = usage_of(&commands[i]);
        bool is_long = strlen(usage) > USAGE_WIDTH;
        if (is_long) {
            g_string_append_printf(list, "  %s\n", usage);
        }
        g_string_append_printf(list, "  %-*s %s\n", USAGE_WIDTH, is_long ? "" : usage,
                               commands[i].summary);
    }
    return g_string_free(list, false);
}
