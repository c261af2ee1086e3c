#include "cli/serve/addresses.h"

#include "messages/endpoint.h"
#include "messages/errors.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool is_wildcard(const char *host)
{
    return strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
}

/* NULL unless `text` is HOST or HOST:PORT. The name is not looked up: it is for other machines. */
static GUri *parse_advertised(const char *text)
{
    g_autofree char *whole = g_strconcat("tcp://", text, NULL);
    g_autoptr(GUri) uri = g_uri_parse(whole, G_URI_FLAGS_NONE, NULL);
    bool is_plain = g_regex_match_simple("^[][A-Za-z0-9._:-]+$", text, G_REGEX_RAW, 0);
    if (uri == NULL || !is_plain || g_uri_get_host(uri)[0] == '\0' ||
        is_wildcard(g_uri_get_host(uri)) || g_uri_get_port(uri) == 0) {
        return NULL;
    }
    return g_steal_pointer(&uri);
}

static bool check_advertised(const char *option, const char *text, GError **error)
{
    g_autoptr(GUri) uri = text != NULL ? parse_advertised(text) : NULL;
    return text == NULL || uri != NULL ||
           FAIL(error, "%s %s: expected a HOST or HOST:PORT that others can reach", option, text);
}

static bool binds_everywhere(const char *text)
{
    endpoint_t endpoint;
    char host[ENDPOINT_HOST_BYTES_MAX] = "";
    if (endpoint_parse(text, &endpoint, NULL)) {
        endpoint_host(&endpoint, host);
    }
    return is_wildcard(host);
}

static bool try_to_bind(const endpoint_t *endpoint, GError **error)
{
    int descriptor = socket(endpoint->address.ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        return FAIL(error, "cannot listen there: %s", g_strerror(errno));
    }
    int on = 1;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
    bool is_free =
        bind(descriptor, (const struct sockaddr *)&endpoint->address, endpoint->size) == 0 ||
        FAIL(error, "cannot listen there: %s", g_strerror(errno));
    close(descriptor);
    return is_free;
}

static bool check_ports(const serve_options_t *options, bool should_bind, GError **error)
{
    const struct {
        const char *option;
        const char *text;
    } ports[] = {{"--telnet", options->telnet},
                 {"--web", options->web},
                 {"--bus", options->bus},
                 {"--metrics", options->metrics}};
    for (size_t i = 0; i < G_N_ELEMENTS(ports); i++) {
        endpoint_t endpoint;
        if (ports[i].text != NULL && (!endpoint_parse(ports[i].text, &endpoint, error) ||
                                      (should_bind && !try_to_bind(&endpoint, error)))) {
            g_prefix_error(error, "%s %s: ", ports[i].option, ports[i].text);
            return false;
        }
    }
    return true;
}

bool addresses_check(const serve_options_t *options, GError **error)
{
    if (!check_ports(options, false, error)) {
        return false;
    }
    if ((options->roles & SERVES_IN_CLUSTER) && options->advertise == NULL &&
        binds_everywhere(options->bus)) {
        return FAIL(error,
                    "--bus %s does not tell other nodes where to connect: add --advertise HOST",
                    options->bus);
    }
    return check_advertised("--advertise", options->advertise, error) &&
           check_advertised("--advertise-telnet", options->advertise_telnet, error) &&
           check_advertised("--advertise-web", options->advertise_web, error);
}

bool addresses_probe(const serve_options_t *options, GError **error)
{
    return check_ports(options, true, error);
}

/* The host of `named`, with its port if it has one that may be used, or else that of `bound`. */
static char *combine(const char *named, bool may_use_port, const char *bound, arena_t *arena)
{
    g_autoptr(GUri) uri = parse_advertised(named);
    if (uri == NULL || (may_use_port && g_uri_get_port(uri) > 0)) {
        return arena_strdup(arena, named);
    }
    const char *host = g_uri_get_host(uri);
    bool is_ipv6 = strchr(host, ':') != NULL;
    return arena_printf(arena, "%s%s%s%s", is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "",
                        strrchr(bound, ':'));
}

static char *advertised(char *bound, const char *named, const char *bus, arena_t *arena)
{
    if (named != NULL) {
        return combine(named, true, bound, arena);
    }
    return bound != NULL && binds_everywhere(bound) ? combine(bus, false, bound, arena) : bound;
}

void addresses_advertise(const serve_options_t *options, Warren__Node *node, arena_t *arena)
{
    node->bus = advertised(node->bus, options->advertise, node->bus, arena);
    node->telnet = advertised(node->telnet, options->advertise_telnet, node->bus, arena);
    node->web = advertised(node->web, options->advertise_web, node->bus, arena);
    node->metrics = advertised(node->metrics, NULL, node->bus, arena);
}
