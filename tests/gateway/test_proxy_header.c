#include "gateway/proxy_header.h"
#include "messages/networks.h"
#include "tests/support/suite.h"

TestSuite(proxy_header, .timeout = TEST_TIMEOUT_S);

#define V2 "\r\n\r\n\0\r\nQUIT\n"
#define SIXTEEN "0123456789abcdef"
#define BYTES(text) (const uint8_t *)(text), sizeof(text) - 1

static void assert_names(const uint8_t *bytes, size_t size, const char *client)
{
    proxy_header_t header;
    for (size_t part = 1; part < size; part++) {
        g_autofree uint8_t *start = g_memdup2(bytes, part);
        cr_assert_eq(proxy_header_read(start, part, &header), PROXY_HEADER_UNFINISHED);
    }
    /* One byte more, as if the client's own input had followed. */
    cr_assert_eq(proxy_header_read(bytes, size + 1, &header), PROXY_HEADER_COMPLETE);
    cr_assert_eq(header.size, size);
    cr_assert_str_eq(header.client, client);
}

Test(proxy_header, both_versions_are_read_wherever_they_are_cut)
{
    assert_names(BYTES("PROXY TCP4 192.0.2.7 10.0.0.1 5000 992\r\n"), "192.0.2.7");
    assert_names(BYTES("PROXY TCP6 2001:DB8:0::7 ::1 5000 992\r\n"), "2001:db8::7");
    assert_names(BYTES("PROXY UNKNOWN\r\n"), "");
    assert_names(BYTES(V2 "\x21\x11\0\x0C\xC0\0\2\7\x0A\0\0\1PPpp"), "192.0.2.7");
    assert_names(BYTES(V2 "\x21\x11\0\x10\xC0\0\2\7\x0A\0\0\1PPpp\4\0\1x"), "192.0.2.7");
    assert_names(BYTES(V2 "\x21\x21\0\x24\x20\1\x0D\xB8\0\0\0\0\0\0\0\0\0\0\0\7" SIXTEEN "PPpp"),
                 "2001:db8::7");
    assert_names(BYTES(V2 "\x20\0\0\0"), "");
}

static void assert_malformed(const uint8_t *bytes, size_t size)
{
    proxy_header_t header;
    cr_assert_eq(proxy_header_read(bytes, size, &header), PROXY_HEADER_MALFORMED, "%s", bytes);
}

Test(proxy_header, broken_and_oversized_headers_are_malformed)
{
    assert_malformed(BYTES("PROXY \r\n"));
    assert_malformed(BYTES("PROXY \0\r\n"));
    assert_malformed(BYTES("PROXY TCP4 192.0.2.7\r\n"));
    assert_malformed(BYTES("PROXY TCP4 example.org 10.0.0.1 5000 992\r\n"));
    assert_malformed(BYTES("PROXY " SIXTEEN SIXTEEN SIXTEEN SIXTEEN SIXTEEN SIXTEEN SIXTEEN));
    assert_malformed(BYTES(V2 "\x31\x11\0\0"));
    assert_malformed(BYTES(V2 "\x21\x21\0\x10" SIXTEEN));
    assert_malformed(BYTES(V2 "\x21\x11\xFF\xFF"));
}

static networks_t *trust(const char *list)
{
    return networks_parse((char *[]){(char *)list}, 1, NULL);
}

Test(proxy_header, networks_hold_just_their_addresses)
{
    g_autoptr(networks_t) networks = trust("10.0.16.0/20, 192.0.2.1,2001:db8::/33");
    cr_assert(networks_contain(networks, "10.0.31.255"));
    cr_assert(networks_contain(networks, "::ffff:192.0.2.1"));
    cr_assert(networks_contain(networks, "2001:db8:7fff::1"));
    cr_assert_not(networks_contain(networks, "10.0.32.0"));
    cr_assert_not(networks_contain(networks, "192.0.2.0"));
    cr_assert_not(networks_contain(networks, "2001:db8:8000::"));
    cr_assert_null(trust("10.0.0.0/33"));
    cr_assert_null(trust("10.0.0.0/"));
}

Test(proxy_header, hops_are_followed_only_while_they_are_trusted)
{
    static const char *const cases[][3] = {
        {"10.0.0.1", "192.0.2.1,192.0.2.2,10.0.0.2", "192.0.2.2"},
        {"10.0.0.1", "10.0.0.3,10.0.0.2", "10.0.0.3"},
        {"10.0.0.1", "192.0.2.1,<b>,10.0.0.2", "10.0.0.2"},
        {"10.0.0.1", "", "10.0.0.1"},
        {"192.0.2.9", "192.0.2.1", "192.0.2.9"},
    };
    g_autoptr(networks_t) networks = trust("10.0.0.0/8");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        char host[ENDPOINT_HOST_BYTES_MAX];
        g_strlcpy(host, cases[i][0], sizeof(host));
        g_auto(GStrv) hops = g_strsplit(cases[i][1], ",", -1);
        networks_follow_hops(networks, hops, host);
        cr_assert_str_eq(host, cases[i][2]);
    }
}
