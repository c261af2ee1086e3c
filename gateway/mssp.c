#include "gateway/mssp.h"

#include "messages/text.h"

#include <inttypes.h>

/* What goes around each variable's name and value. */
typedef struct {
    const char *before;
    const char *between;
    const char *after;
} notation_t;

static const struct {
    const char *name;
    const char *value;
} constants[] = {
    {"CODEBASE", "Warren"}, {"FAMILY", "Custom"}, {"CRAWL DELAY", "-1"}, {"CHARSET", "UTF-8"},
    {"ANSI", "1"},          {"UTF-8", "1"},       {"GMCP", "1"},         {"MCCP", "0"},
    {"MSDP", "0"},          {"MSP", "0"},         {"MXP", "0"},          {"XTERM 256 COLORS", "0"},
};

static void append_variable(GString *out, notation_t notation, const char *name, const char *value)
{
    g_string_append_printf(out, "%s%s%s%s%s", notation.before, name, notation.between, value,
                           notation.after);
}

static void append_variables(GString *out, notation_t notation, const link_set_t *gateway)
{
    world_summary_t world = switchboard_summary(gateway->board);
    g_autofree char *name = text_clean_line(world.name);
    g_autofree char *players = g_strdup_printf("%" PRIu64, world.players);
    g_autofree char *started = g_strdup_printf("%" PRId64, gateway->started_at_s);
    append_variable(out, notation, "NAME", name);
    append_variable(out, notation, "PLAYERS", players);
    append_variable(out, notation, "UPTIME", started);
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        append_variable(out, notation, constants[i].name, constants[i].value);
    }
}

void mssp_send(telnet_t *telnet, const link_set_t *gateway)
{
    static const char name_tag[] = {TELNET_MSSP_VAR, '\0'};
    static const char value_tag[] = {TELNET_MSSP_VAL, '\0'};
    g_autoptr(GString) table = g_string_new(NULL);
    append_variables(table, (notation_t){name_tag, value_tag, ""}, gateway);
    telnet_subnegotiation(telnet, TELNET_TELOPT_MSSP, table->str, table->len);
}

void mssp_send_plain(telnet_t *telnet, const link_set_t *gateway)
{
    g_autoptr(GString) table = g_string_new("MSSP-REPLY-START\r\n");
    append_variables(table, (notation_t){"", "\t", "\r\n"}, gateway);
    g_string_append(table, "MSSP-REPLY-END\r\n");
    telnet_send(telnet, table->str, table->len);
}
