/* The HTTP side of the metrics. libmicrohttpd's one thread serves all scrapers without blocking
 * on any, and no other thread ever waits for it. */
#include "cluster/metrics.h"

#include "cluster/metrics/page.h"
#include "cluster/metrics/poll.h"
#include "messages/clock.h"
#include "messages/endpoint.h"
#include "messages/errors.h"

#include <errno.h>
#include <microhttpd.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define EXPOSITION "text/plain; version=0.0.4; charset=utf-8"

enum {
    SCRAPERS_MAX = 128,
    SILENCE_S_MAX = 10,
};

struct metrics {
    directory_t *directory;
    const bridge_t *bridge;
    stats_poll_t *poll;
    int64_t started_at_ms;
    char *bound;
    struct MHD_Daemon *daemon;
};

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               const char *body)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(body), (void *)body, MHD_RESPMEM_MUST_COPY);
    if (response == NULL) {
        return MHD_NO;
    }
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static char *write_page(metrics_t *metrics)
{
    GString *page = g_string_new(NULL);
    g_autoptr(arena_t) arena = arena_new();
    unsigned silent = 0;
    const Warren__Stats *stats = stats_poll_take(metrics->poll, arena, &silent);
    page_add_stations(page, stats, silent);
    bridge_counts_t counts = bridge_counts(metrics->bridge);
    page_add_cluster(page, metrics->directory, &counts);
    page_add_process(page, metrics->started_at_ms);
    return g_string_free(page, false);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method,
                                  G_GNUC_UNUSED const char *version,
                                  G_GNUC_UNUSED const char *upload,
                                  G_GNUC_UNUSED size_t *upload_size, G_GNUC_UNUSED void **state)
{
    if (!g_str_equal(path, "/metrics")) {
        return respond(connection, MHD_HTTP_NOT_FOUND, PLAIN_TEXT, "Try /metrics.\n");
    }
    if (!g_str_equal(method, MHD_HTTP_METHOD_GET) && !g_str_equal(method, MHD_HTTP_METHOD_HEAD)) {
        return respond(connection, MHD_HTTP_METHOD_NOT_ALLOWED, PLAIN_TEXT, "Use GET.\n");
    }
    g_autofree char *page = write_page(context);
    return respond(connection, MHD_HTTP_OK, EXPOSITION, page);
}

static bool start_daemon(metrics_t *metrics, const char *bind_to, GError **error)
{
    endpoint_t endpoint;
    /* The library would bind by itself, but not say why it could not. */
    int listener =
        endpoint_parse(bind_to, &endpoint, error) ? endpoint_listen(&endpoint, error) : -1;
    if (listener < 0) {
        g_prefix_error(error, "cannot serve metrics on %s: ", bind_to);
        return false;
    }
    metrics->bound = endpoint_format(&endpoint);
    metrics->daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, on_request, metrics,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)SCRAPERS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_S_MAX, MHD_OPTION_END);
    return metrics->daemon != NULL ||
           FAIL(error, "cannot serve metrics on %s: %s", bind_to, g_strerror(errno));
}

metrics_t *metrics_start(const char *bind_to, directory_t *directory, const bridge_t *bridge,
                         GError **error)
{
    metrics_t *metrics = g_new0(metrics_t, 1);
    metrics->directory = directory;
    metrics->bridge = bridge;
    metrics->started_at_ms = clock_now_ms();
    metrics->poll = stats_poll_new(directory, error);
    if (metrics->poll == NULL || !start_daemon(metrics, bind_to, error)) {
        g_clear_pointer(&metrics, metrics_stop);
    }
    return metrics;
}

const char *metrics_address(const metrics_t *metrics)
{
    return metrics->bound;
}

void metrics_stop(metrics_t *metrics)
{
    if (metrics != NULL) {
        g_clear_pointer(&metrics->daemon, MHD_stop_daemon);
        g_clear_pointer(&metrics->poll, stats_poll_free);
        g_free(metrics->bound);
        g_free(metrics);
    }
}
