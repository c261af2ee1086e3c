/* IP addresses as text, networks, and sets of them such as `proxy.trusted`. */
#pragma once

#include "messages/endpoint.h"

#include <netinet/in.h>

enum {
    IPV6_BITS = 128,
    NETWORK_TEXT_BYTES = ENDPOINT_HOST_BYTES_MAX + sizeof("/128"),
};

typedef struct networks networks_t;

/* Each entry holds addresses and ADDRESS/BITS networks, with commas or spaces between them. */
networks_t *networks_parse(char *const *entries, size_t count, GError **error);

/* `networks` may be NULL. */
void networks_free(networks_t *networks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(networks_t, networks_free)

/* False if `host` is not a numeric address. */
bool networks_contain(const networks_t *networks, const char *host);

/* Follows X-Forwarded-For's entries from the right, for as long as the one who says so is in
 * `trusted`. `host` is the peer's address at first, and the client's afterwards. */
void networks_follow_hops(const networks_t *trusted, char *const *hops,
                          char host[ENDPOINT_HOST_BYTES_MAX]);

/* An IPv4 address is held in its mapped form, `::ffff:a.b.c.d`, and is written in its own. */
struct in6_addr ip_from_v4(const void *four_bytes);
bool ip_parse(const char *text, struct in6_addr *address);
void ip_format(const struct in6_addr *address, char host[ENDPOINT_HOST_BYTES_MAX]);

/* A network has one shortest form: its first address, and /BITS unless it has only that one. Here
 * `bits` count from the start of the mapped form. */
void network_format(const struct in6_addr *address, unsigned bits, char text[NETWORK_TEXT_BYTES]);
bool network_bits(const char *text, unsigned *bits);

/* The shortest form of an address or a network, which the caller owns; or NULL. */
char *network_shorten(const char *text, GError **error);
