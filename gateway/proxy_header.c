#include "gateway/proxy_header.h"

#include "messages/networks.h"

#include <string.h>

#define V1_SIGNATURE "PROXY "
#define V2_SIGNATURE "\r\n\r\n\0\r\nQUIT\n"

enum {
    V1_BYTES_MAX = 107,
    V1_WORDS = 6, /* PROXY, the family, two addresses and two ports. */

    V2_COMMAND_AT = sizeof(V2_SIGNATURE) - 1,
    V2_FAMILY_AT,
    V2_LENGTH_AT,
    V2_ADDRESSES_AT = V2_LENGTH_AT + 2,
    V2_LOCAL = 0x20,
    V2_PROXY = 0x21,
    V2_TCP4 = 0x11,
    V2_TCP6 = 0x21,
    V2_TCP4_BYTES = 12,
    V2_TCP6_BYTES = 36,
};

static proxy_verdict_t read_v1(const uint8_t *bytes, size_t size, proxy_header_t *header)
{
    const uint8_t *end = memmem(bytes, MIN(size, V1_BYTES_MAX), "\r\n", 2);
    if (end == NULL) {
        return size < V1_BYTES_MAX ? PROXY_HEADER_UNFINISHED : PROXY_HEADER_MALFORMED;
    }
    header->size = (size_t)(end - bytes) + 2;
    g_autofree char *line = g_strndup((const char *)bytes, header->size - 2);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    if (g_str_equal(words[1], "UNKNOWN")) {
        return PROXY_HEADER_COMPLETE;
    }
    struct in6_addr client;
    bool is_tcp = g_str_equal(words[1], "TCP4") || g_str_equal(words[1], "TCP6");
    if (!is_tcp || g_strv_length(words) != V1_WORDS || !ip_parse(words[2], &client)) {
        return PROXY_HEADER_MALFORMED;
    }
    ip_format(&client, header->client);
    return PROXY_HEADER_COMPLETE;
}

static proxy_verdict_t read_v2(const uint8_t *bytes, size_t size, proxy_header_t *header)
{
    if (size < V2_ADDRESSES_AT) {
        return PROXY_HEADER_UNFINISHED;
    }
    uint8_t command = bytes[V2_COMMAND_AT];
    size_t length = (size_t)bytes[V2_LENGTH_AT] << CHAR_BIT | bytes[V2_LENGTH_AT + 1];
    header->size = V2_ADDRESSES_AT + length;
    if ((command != V2_LOCAL && command != V2_PROXY) || header->size > PROXY_HEADER_BYTES_MAX) {
        return PROXY_HEADER_MALFORMED;
    }
    if (size < header->size) {
        return PROXY_HEADER_UNFINISHED;
    }
    uint8_t family = bytes[V2_FAMILY_AT];
    if (command == V2_LOCAL || (family != V2_TCP4 && family != V2_TCP6)) {
        return PROXY_HEADER_COMPLETE;
    }
    if (length < (family == V2_TCP4 ? V2_TCP4_BYTES : V2_TCP6_BYTES)) {
        return PROXY_HEADER_MALFORMED;
    }
    struct in6_addr client = ip_from_v4(bytes + V2_ADDRESSES_AT);
    if (family == V2_TCP6) {
        memcpy(&client, bytes + V2_ADDRESSES_AT, sizeof(client));
    }
    ip_format(&client, header->client);
    return PROXY_HEADER_COMPLETE;
}

proxy_verdict_t proxy_header_read(const uint8_t *bytes, size_t size, proxy_header_t *header)
{
    *header = (proxy_header_t){0};
    if (memcmp(bytes, V1_SIGNATURE, MIN(size, sizeof(V1_SIGNATURE) - 1)) == 0) {
        return read_v1(bytes, size, header);
    }
    if (memcmp(bytes, V2_SIGNATURE, MIN(size, sizeof(V2_SIGNATURE) - 1)) == 0) {
        return read_v2(bytes, size, header);
    }
    return PROXY_HEADER_ABSENT;
}
