#include "messages/endpoint.h"
#include "tests/support/suite.h"

TestSuite(endpoint, .timeout = TEST_TIMEOUT_S);

Test(endpoint, reads_addresses_and_names)
{
    static const char *const cases[][2] = {
        {"127.0.0.1:4000", "127.0.0.1:4000"},
        {"[::1]:65535", "[::1]:65535"},
        {"localhost:0", "127.0.0.1:0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        endpoint_t endpoint;
        cr_assert(endpoint_parse(cases[i][0], &endpoint, NULL), "%s", cases[i][0]);
        g_autofree char *text = endpoint_format(&endpoint);
        cr_assert_str_eq(text, cases[i][1]);
    }
}

Test(endpoint, says_what_is_wrong)
{
    static const char *const cases[][2] = {
        {"4000", "HOST:PORT"},        {":4000", "HOST:PORT"},
        {"::1:4000", "[::1]:4000"},   {"[::1]", "HOST:PORT"},
        {"localhost:", "0 to 65535"}, {"localhost:65536", "0 to 65535"},
        {"[]:4000", "HOST:PORT"},     {"localhost:http", "0 to 65535"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        endpoint_t endpoint;
        g_autoptr(GError) error = NULL;
        cr_assert_not(endpoint_parse(cases[i][0], &endpoint, &error), "%s", cases[i][0]);
        assert_contains(error->message, cases[i][1]);
    }
}
