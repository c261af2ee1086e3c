#include "gateway/http_request.h"
#include "tests/gateway/village.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

#include <sys/resource.h>

enum {
    HEALTH_POLL_US = 20000,
};

TestSuite(http, .timeout = TEST_TIMEOUT_S);

static void check_response(const village_t *village, const char *request, const char *status,
                           const char *part)
{
    g_autofree char *response = web_fetch(village->web, request);
    cr_assert(g_str_has_prefix(response + strlen("HTTP/1.1 "), status), "%s", response);
    assert_contains(response, part);
}

Test(http, serves_its_pages_and_explains_the_rest)
{
    g_autoptr(village_t) village = village_start(NULL);
    check_response(village, "GET /healthz?probe=1 HTTP/1.0\r\n\r\n", "200", "\r\n\r\nok");
    check_response(village, "GET /lib/warren.js HTTP/1.1\r\nHost: x\r\n\r\n", "200", "export");
    check_response(village, "GET /healthzz HTTP/1.1\r\n\r\n", "404", "nothing");
    check_response(village, "GET /ws HTTP/1.1\r\n\r\n", "426", "Sec-WebSocket-Version: 13");
    check_response(village, "look\r\n", "400", "telnet");

    g_autofree char *head = web_fetch(village->web, "HEAD /lib/warren.js HTTP/1.1\r\n\r\n");
    cr_assert(g_str_has_prefix(head, "HTTP/1.1 200") && g_str_has_suffix(head, "\r\n\r\n"));
}

Test(http, health_fails_with_the_cause_while_a_shard_cannot_save)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    const struct rlimit no_space = {.rlim_cur = 0, .rlim_max = RLIM_INFINITY};
    struct rlimit usual;
    cr_assert_eq(prlimit(village->server->process->pid, RLIMIT_FSIZE, &no_space, &usual), 0);
    telnet_client_send(ada, "north\r\n");
    g_autofree char *response = NULL;
    do {
        g_usleep(HEALTH_POLL_US);
        g_free(response);
        response = web_fetch(village->web, "GET /healthz HTTP/1.1\r\n\r\n");
    } while (g_str_has_prefix(response, "HTTP/1.1 200"));
    assert_contains(response, "HTTP/1.1 503");
    assert_contains(response, "cannot write");
    cr_assert_eq(prlimit(village->server->process->pid, RLIMIT_FSIZE, &usual, NULL), 0);
    assert_contains(telnet_client_reply(ada), "The Mill");
}

Test(http, a_refusal_arrives_though_the_request_was_never_read_to_its_end)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autofree char *padding = g_strnfill(1000000, 'x');
    g_autofree char *post =
        g_strconcat("POST / HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n", padding, NULL);
    check_response(village, post, "405", "Allow: GET, HEAD");
    g_autofree char *cookie = g_strconcat("GET / HTTP/1.1\r\nCookie: ", padding, "\r\n\r\n", NULL);
    check_response(village, cookie, "431", "too large");
}

Test(http, an_unknown_subprotocol_is_refused_with_the_known_ones)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autofree char *request = web_handshake("Sec-WebSocket-Protocol: warren.v2.json\r\n");
    check_response(village, request, "400", "warren.v1.json or warren.v1.protobuf");
}

Test(http, an_unfinished_request_times_out)
{
    g_autoptr(village_t) village = village_start("limits.login_timeout=100ms");
    g_autofree char *response = web_fetch(village->web, "GET / HTTP/1.1\r\nHost:");
    cr_assert_str_empty(response);
}

Test(http, a_head_means_the_same_wherever_it_is_cut)
{
    const char *text = "GET /ws?x HTTP/1.1\r\nEmpty:\r\nLIST: a, b \r\nlist: c\r\n\r\nrest";
    size_t head_size = strlen(text) - strlen("rest");
    for (size_t cut = 1; cut < head_size; cut++) {
        http_request_t *request = http_request_new();
        size_t used = 0;
        cr_assert_eq(http_request_feed(request, text, cut, &used), HTTP_HEAD_UNFINISHED);
        cr_assert_eq(http_request_feed(request, text + cut, strlen(text) - cut, &used),
                     HTTP_HEAD_COMPLETE);
        cr_assert_eq(cut + used, head_size);
        g_autofree char *path = http_request_path(request);
        cr_assert_str_eq(path, "/ws");
        cr_assert_str_empty(http_request_header(request, "empty"));
        cr_assert_str_eq(http_request_header(request, "list"), "a, b,c");
        http_request_free(request);
    }
}
