#include "messages/networks.h"

#include "messages/errors.h"

#include <arpa/inet.h>
#include <stdint.h>
#include <string.h>

enum {
    IPV4_BITS = 32,
    IPV4_OFFSET = (IPV6_BITS - IPV4_BITS) / CHAR_BIT,
};

typedef struct {
    struct in6_addr address;
    unsigned bits;
} network_t;

struct networks {
    GArray *list;
};

struct in6_addr ip_from_v4(const void *four_bytes)
{
    struct in6_addr address = {.s6_addr = {[IPV4_OFFSET - 2] = 0xFF, 0xFF}};
    memcpy(&address.s6_addr[IPV4_OFFSET], four_bytes, sizeof(struct in_addr));
    return address;
}

bool ip_parse(const char *text, struct in6_addr *address)
{
    struct in_addr v4;
    if (inet_pton(AF_INET, text, &v4) == 1) {
        *address = ip_from_v4(&v4);
        return true;
    }
    return inet_pton(AF_INET6, text, address) == 1;
}

void ip_format(const struct in6_addr *address, char host[ENDPOINT_HOST_BYTES_MAX])
{
    if (IN6_IS_ADDR_V4MAPPED(address)) {
        inet_ntop(AF_INET, &address->s6_addr[IPV4_OFFSET], host, ENDPOINT_HOST_BYTES_MAX);
    } else {
        inet_ntop(AF_INET6, address, host, ENDPOINT_HOST_BYTES_MAX);
    }
}

static bool parse_network(const char *text, network_t *network, GError **error)
{
    const char *slash = strchr(text, '/');
    g_autofree char *host = g_strndup(text, strcspn(text, "/"));
    if (!ip_parse(host, &network->address)) {
        return FAIL(error, "'%s' is not an IP address or a network such as 10.0.0.0/8", text);
    }
    unsigned width = strchr(host, ':') != NULL ? IPV6_BITS : IPV4_BITS;
    guint64 bits = width;
    if (slash != NULL && !g_ascii_string_to_unsigned(slash + 1, 10, 0, width, &bits, NULL)) {
        return FAIL(error, "in '%s', the number after the slash must be from 0 to %u", text, width);
    }
    network->bits = IPV6_BITS - width + (unsigned)bits;
    return true;
}

void network_format(const struct in6_addr *address, unsigned bits, char text[NETWORK_TEXT_BYTES])
{
    struct in6_addr first = *address;
    for (unsigned byte = bits / CHAR_BIT; byte < sizeof(first); byte++) {
        unsigned kept = byte == bits / CHAR_BIT ? bits % CHAR_BIT : 0;
        first.s6_addr[byte] &= (uint8_t)(UINT8_MAX << (CHAR_BIT - kept));
    }
    char host[ENDPOINT_HOST_BYTES_MAX];
    ip_format(&first, host);
    if (bits == IPV6_BITS) {
        g_strlcpy(text, host, NETWORK_TEXT_BYTES);
    } else {
        g_snprintf(text, NETWORK_TEXT_BYTES, "%s/%u", host,
                   IN6_IS_ADDR_V4MAPPED(&first) ? bits - (IPV6_BITS - IPV4_BITS) : bits);
    }
}

char *network_shorten(const char *text, GError **error)
{
    network_t network;
    if (!parse_network(text, &network, error)) {
        return NULL;
    }
    char shortest[NETWORK_TEXT_BYTES];
    network_format(&network.address, network.bits, shortest);
    return g_strdup(shortest);
}

bool network_bits(const char *text, unsigned *bits)
{
    network_t network = {0};
    bool is_network = parse_network(text, &network, NULL);
    *bits = network.bits;
    return is_network;
}

static bool add_network(networks_t *networks, const char *text, GError **error)
{
    network_t network;
    if (!parse_network(text, &network, error)) {
        return false;
    }
    g_array_append_val(networks->list, network);
    return true;
}

networks_t *networks_parse(char *const *entries, size_t count, GError **error)
{
    g_autoptr(networks_t) networks = g_new(networks_t, 1);
    networks->list = g_array_new(FALSE, FALSE, sizeof(network_t));
    for (size_t i = 0; i < count; i++) {
        g_auto(GStrv) words = g_strsplit_set(entries[i], ", ", -1);
        for (char **word = words; *word != NULL; word++) {
            if (**word != '\0' && !add_network(networks, *word, error)) {
                return NULL;
            }
        }
    }
    return g_steal_pointer(&networks);
}

void networks_free(networks_t *networks)
{
    if (networks != NULL) {
        g_array_unref(networks->list);
        g_free(networks);
    }
}

static bool is_in(const network_t *network, const struct in6_addr *address)
{
    unsigned whole = network->bits / CHAR_BIT;
    unsigned odd = network->bits % CHAR_BIT;
    if (memcmp(&network->address, address, whole) != 0) {
        return false;
    }
    return odd == 0 ||
           (network->address.s6_addr[whole] ^ address->s6_addr[whole]) >> (CHAR_BIT - odd) == 0;
}

bool networks_contain(const networks_t *networks, const char *host)
{
    struct in6_addr address;
    if (!ip_parse(host, &address)) {
        return false;
    }
    for (guint i = 0; i < networks->list->len; i++) {
        if (is_in(&g_array_index(networks->list, network_t, i), &address)) {
            return true;
        }
    }
    return false;
}

void networks_follow_hops(const networks_t *trusted, char *const *hops,
                          char host[ENDPOINT_HOST_BYTES_MAX])
{
    for (guint i = g_strv_length((char **)hops); i > 0 && networks_contain(trusted, host); i--) {
        struct in6_addr address;
        if (!ip_parse(hops[i - 1], &address)) {
            return;
        }
        ip_format(&address, host);
    }
}
