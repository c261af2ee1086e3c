#include "messages/admin/requests.h"

#include "messages/admin/operands.h"
#include "messages/answer.h"
#include "messages/errors.h"
#include "messages/mapping.h"

#include <string.h>

enum {
    OPERANDS_MAX = 2,
    TEXT_BYTES_MAX = 4096,
    USAGE_WIDTH = 24,
};

#define MODERATOR WARREN__STAFF__RANK__MODERATOR
#define ADMIN WARREN__STAFF__RANK__ADMIN
#define OPERATOR WARREN__STAFF__RANK__OPERATOR

typedef struct {
    const char *words;
    Warren__Staff__Rank least_rank;
    enum {
        READS,
        CHANGES
    } effect;
    const char
        *operands;     /* For the usage line; NULL if there are none. The last runs to the end. */
    const char *field; /* Of AdminRequest. NULL for a command that takes many requests. */
    /* If the field is a message, its fields that the operands fill. */
    const char *parts[OPERANDS_MAX + 1];
    const char *summary;
} command_t;

static const command_t commands[] = {
    {"state room",
     MODERATOR,
     READS,
     "ID",
     "state_room",
     {0},
     "A room's seed, timers, groups and all that is in it"},
    {"state entity",
     MODERATOR,
     READS,
     "ID",
     "state_entity",
     {0},
     "Where a being or thing is, its state, and what it holds"},
    {"state world",
     MODERATOR,
     READS,
     NULL,
     "state_world",
     {0},
     "The clock, the zones' threat, and world variables"},
    {"spawn now",
     ADMIN,
     CHANGES,
     "SPAWN_ID",
     "spawn_now",
     {0},
     "Have a spawn group make one, if it is under its cap"},
    {"reset room",
     ADMIN,
     CHANGES,
     "ID",
     "reset_room",
     {0},
     "Give a room a new seed, with its spawns and loot"},
    {"give",
     ADMIN,
     CHANGES,
     "PLAYER ITEM [N]",
     "give",
     {0},
     "Make items for a player, online or not"},
    {"flag room",
     ADMIN,
     CHANGES,
     "ID FLAG on|off",
     "flag_room",
     {0},
     "Set or clear a flag, such as safe"},
    {"rights",
     ADMIN,
     CHANGES,
     "ROOM add|remove PLAYER",
     "rights",
     {0},
     "Let a player arrange a room, or stop that"},
    {"set variable",
     ADMIN,
     CHANGES,
     "room ID|player NAME|world KEY [VALUE]",
     "set_variable",
     {0},
     "Set a variable, or with no value unset it"},
    {"place object",
     ADMIN,
     CHANGES,
     "ROOM TEMPLATE [X Y [FACING]]",
     "place_object",
     {0},
     "Make an object, and set it up in a room"},
    {"remove object",
     ADMIN,
     CHANGES,
     "ID",
     "remove_object",
     {0},
     "Destroy an object, but not what it holds"},
    {"objects",
     MODERATOR,
     READS,
     "ROOM [X Y]",
     "objects",
     {0},
     "The objects of a room, or of one tile"},
    {"set time",
     ADMIN,
     CHANGES,
     "HH:MM",
     "set_time",
     {0},
     "Run the world's clock on to that time of day"},
    {"history",
     MODERATOR,
     READS,
     "ITEM_ID",
     "history",
     {0},
     "Where an item came from, and who has held it"},
    {"teleport",
     MODERATOR,
     CHANGES,
     "PLAYER ROOM",
     "teleport",
     {"player", "room"},
     "Move a player, online or not"},
    {"announce", MODERATOR, CHANGES, "TEXT", "announce", {0}, "Tell everyone who is online"},
    {"kick",
     MODERATOR,
     CHANGES,
     "PLAYER",
     "kick",
     {0},
     "Disconnect a player, and end their resume token"},
    {"mute",
     MODERATOR,
     CHANGES,
     "PLAYER|ADDRESS [DURATION] [REASON]",
     "mute",
     {0},
     "Keep their words from others, for a while or for good"},
    {"unmute", MODERATOR, CHANGES, "PLAYER|ADDRESS", "unmute", {0}, "Lift a mute"},
    {"mutes", MODERATOR, READS, NULL, "mutes", {0}, "The mutes in force"},
    {"ban",
     MODERATOR,
     CHANGES,
     "PLAYER|ADDRESS [DURATION] [REASON]",
     "ban",
     {0},
     "Keep them out, for a while or for good"},
    {"unban", MODERATOR, CHANGES, "PLAYER|ADDRESS", "unban", {0}, "Lift a ban"},
    {"bans", MODERATOR, READS, NULL, "bans", {0}, "The bans in force"},
    {"account",
     MODERATOR,
     READS,
     "PLAYER",
     "account",
     {0},
     "A player's role, last login and last address"},
    {"role",
     ADMIN,
     CHANGES,
     "PLAYER player|moderator|admin",
     "role",
     {0},
     "Make a player staff, or no longer"},
    {"staff", MODERATOR, READS, NULL, "staff", {0}, "Who has a role"},
    {"reset password",
     ADMIN,
     CHANGES,
     "PLAYER",
     "reset_password",
     {"player"},
     "Log a player out, and show their new password once"},
    {"log",
     MODERATOR,
     READS,
     "[by WHO] [about WORD] [since DURATION] [last N] [refused]",
     "log",
     {0},
     "Who gave which command, and how it ended"},
    {"who", MODERATOR, READS, NULL, "who", {0}, "Who is online, and where"},
    {"status", ADMIN, READS, NULL, "status", {0}, "Shards and gateways: who is up, and how busy"},
    {"watch", OPERATOR, READS, NULL, "watch", {0}, "A line for each event, until interrupted"},
    {"dashboard",
     OPERATOR,
     READS,
     NULL,
     NULL,
     {0},
     "Serve a web page of live charts, until interrupted"},
    {"stats", ADMIN, READS, NULL, "stats", {0}, "Counters of the gateways, workers and stores"},
    {"probe",
     OPERATOR,
     READS,
     "PROBES HOPS",
     "probe",
     {"probes", "hops"},
     "Send probes along the exits, and report their rate and losses"},
    {"move room",
     ADMIN,
     CHANGES,
     "ID SHARD",
     "move_room",
     {"id", "shard"},
     "Carry a room to another shard"},
    {"move zone",
     ADMIN,
     CHANGES,
     "ID SHARD",
     "move_zone",
     {"id", "shard"},
     "Carry all rooms of a zone there"},
    {"drain",
     ADMIN,
     CHANGES,
     "SHARD",
     "drain",
     {0},
     "Empty a shard, so that it can be stopped for good"},
    {"rebalance",
     ADMIN,
     CHANGES,
     "[--dry-run]",
     "rebalance",
     {0},
     "Spread zones by load, or only show the plan"},
    {"reload running",
     OPERATOR,
     CHANGES,
     NULL,
     "reload_running",
     {0},
     "As reload, though some shard is down"},
    {"reload",
     OPERATOR,
     CHANGES,
     NULL,
     "reload",
     {0},
     "Check the world's files, and switch every shard to them"},
    {"backup",
     OPERATOR,
     CHANGES,
     "DIR",
     NULL,
     {0},
     "Copy the whole world, as of one moment, into a new folder"},
    {"rooms", MODERATOR, READS, NULL, "rooms", {0}, "Every room, with its zone and shard"},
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
    {"mute", operands_of_sentence},
    {"ban", operands_of_sentence},
    {"role", operands_of_role},
    {"log", operands_of_log},
    {"rebalance", operands_of_rebalance},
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
        return answer_text(rest);
    }
    json_t *message = json_object();
    for (const char *const *part = command->parts; *part != NULL; part++, operands++) {
        g_autofree char *value =
            part[1] != NULL ? g_strdup(*operands) : g_strjoinv(" ", (char **)operands);
        json_object_set_new(message, *part, answer_text(value));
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
    bool needs_some = command->operands != NULL && command->operands[0] != '[';
    if (command->operands == NULL ? given > 0 : given < MAX(parts, needs_some)) {
        return refuse_usage(command, error);
    }
    g_autofree char *all = g_strjoinv(" ", (char **)operands);
    if (needs_some && g_strchug(all)[0] == '\0') {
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
        g_string_append_printf(list, "  %-*s  %s\n", USAGE_WIDTH, is_long ? "" : usage,
                               commands[i].summary);
    }
    return g_string_free(list, false);
}

Warren__Help *request_help_for(Warren__Staff__Rank role, arena_t *arena)
{
    Warren__Help *help = arena_alloc(arena, sizeof(*help));
    warren__help__init(help);
    help->entries = arena_alloc(arena, G_N_ELEMENTS(commands) * sizeof(void *));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].least_rank <= role) {
            g_autofree char *usage = usage_of(&commands[i]);
            Warren__HelpEntry *entry = arena_alloc(arena, sizeof(*entry));
            warren__help_entry__init(entry);
            entry->usage = arena_strdup(arena, usage);
            entry->summary = (char *)commands[i].summary;
            help->entries[help->n_entries++] = entry;
        }
    }
    return help;
}

/* A backup's later steps and a dry run belong to commands that change things, but do not. */
static bool is_harmless_part(const Warren__AdminRequest *request)
{
    if (request->body_case == WARREN__ADMIN_REQUEST__BODY_BACKUP) {
        return request->backup->step != WARREN__BACKUP_REQUEST__STEP__CUT;
    }
    return request->body_case == WARREN__ADMIN_REQUEST__BODY_REBALANCE &&
           request->rebalance->dry_run;
}

request_terms_t request_terms(const Warren__AdminRequest *request)
{
    const ProtobufCFieldDescriptor *field = protobuf_c_message_descriptor_get_field(
        &warren__admin_request__descriptor, request->body_case);
    const char *name = field != NULL ? field->name : "";
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const command_t *command = &commands[i];
        if (strcmp(name, command->field != NULL ? command->field : command->words) == 0) {
            return (request_terms_t){command->words, command->least_rank,
                                     command->effect == CHANGES && !is_harmless_part(request)};
        }
    }
    return (request_terms_t){.words = name, .least_rank = OPERATOR};
}
