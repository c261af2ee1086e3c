#include "messages/endpoint.h"

#include "messages/errors.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

static bool resolve(const char *host, const char *port, endpoint_t *endpoint, GError **error)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int status = getaddrinfo(host, port, &hints, &found);
    if (status != 0) {
        return FAIL(error, "cannot find the host \"%s\": %s", host, gai_strerror(status));
    }
    const struct addrinfo *chosen = found;
    for (const struct addrinfo *each = found->ai_next; each != NULL; each = each->ai_next) {
        if (each->ai_family == AF_INET && chosen->ai_family != AF_INET) {
            chosen = each;
        }
    }
    memcpy(&endpoint->address, chosen->ai_addr, chosen->ai_addrlen);
    endpoint->size = chosen->ai_addrlen;
    freeaddrinfo(found);
    return true;
}

bool endpoint_parse(const char *text, endpoint_t *endpoint, GError **error)
{
    const char *colon = strrchr(text, ':');
    size_t length = colon == NULL ? 0 : (size_t)(colon - text);
    bool has_brackets = length > 2 && text[0] == '[' && text[length - 1] == ']';
    if (length == 0 || (!has_brackets && strcspn(text, ":[]") < length)) {
        return FAIL(error, "expected HOST:PORT, such as 127.0.0.1:4000 or [::1]:4000");
    }
    if (!g_ascii_string_to_unsigned(colon + 1, 10, 0, UINT16_MAX, NULL, NULL)) {
        return FAIL(error, "the port must be a number from 0 to %d", UINT16_MAX);
    }
    g_autofree char *host =
        has_brackets ? g_strndup(text + 1, length - 2) : g_strndup(text, length);
    return resolve(host, colon + 1, endpoint, error);
}

void endpoint_host(const endpoint_t *endpoint, char host[ENDPOINT_HOST_BYTES_MAX])
{
    host[0] = '\0';
    getnameinfo((const struct sockaddr *)&endpoint->address, endpoint->size, host,
                ENDPOINT_HOST_BYTES_MAX, NULL, 0, NI_NUMERICHOST);
}

char *endpoint_format(const endpoint_t *endpoint)
{
    char host[ENDPOINT_HOST_BYTES_MAX];
    endpoint_host(endpoint, host);
    char port[NI_MAXSERV] = "";
    getnameinfo((const struct sockaddr *)&endpoint->address, endpoint->size, NULL, 0, port,
                sizeof(port), NI_NUMERICSERV);
    if (endpoint->address.ss_family == AF_INET6) {
        return g_strdup_printf("[%s]:%s", host, port);
    }
    return g_strdup_printf("%s:%s", host, port);
}

bool endpoint_is_loopback(const endpoint_t *endpoint)
{
    if (endpoint->address.ss_family == AF_INET6) {
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)&endpoint->address)->sin6_addr);
    }
    in_addr_t host = ntohl(((const struct sockaddr_in *)&endpoint->address)->sin_addr.s_addr);
    return host >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

int endpoint_listen(endpoint_t *endpoint, GError **error)
{
    struct sockaddr *where = (struct sockaddr *)&endpoint->address;
    int listener = socket(where->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){true}, sizeof(int)) == 0 &&
        bind(listener, where, endpoint->size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, where, &endpoint->size) == 0) {
        return listener;
    }
    error_set(error, "%s", g_strerror(errno));
    if (listener >= 0) {
        close(listener);
    }
    return -1;
}
