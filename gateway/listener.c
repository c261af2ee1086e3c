#include "gateway/listener.h"

#include "messages/errors.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    PENDING_CONNECTIONS_MAX = 65535, /* The kernel lowers it to net.core.somaxconn. */
    ACCEPTS_PER_TURN_MAX = 64,
    RETRY_AFTER_MS = 100,
    WARNING_INTERVAL_MS = 10000,
    /* Descriptors that players may not take, so that rooms can still be saved and reached. */
    RESERVED_DESCRIPTORS_MAX = 512,
    /* Keeps a slow reader's output in our backlog, where limits.unsent_bytes counts it. */
    KERNEL_UNSENT_BYTES_MAX = 128 * 1024,
    TCP_TIMEOUT_S_MIN = 10,
    TCP_TIMEOUT_S_MAX = 8 * 3600,
};

struct listener {
    link_set_t *links;
    const service_t *service;
    int descriptor;
    int descriptors_max; /* The process's limit. */
    uint64_t quiet_until_ms;
    uv_poll_t poll;
    uv_timer_t retry;
};

static void on_connection(uv_poll_t *poll, int status, int events);

static void warn_now_and_then(listener_t *listener, const char *cause)
{
    uint64_t now_ms = uv_now(listener->links->loop);
    if (now_ms >= listener->quiet_until_ms) {
        listener->quiet_until_ms = now_ms + WARNING_INTERVAL_MS;
        g_warning("%s: turning clients away: %s", listener->service->option, cause);
    }
}

static void admit(listener_t *listener, int descriptor, const endpoint_t *peer)
{
    link_t *link = link_new(listener->links, descriptor, peer);
    if (link == NULL) {
        warn_now_and_then(listener, "the event loop cannot watch another socket");
        return;
    }
    /* A new descriptor is the lowest that was free, so its number tells how many are left. */
    int left = listener->descriptors_max - descriptor;
    int reserved = MIN(listener->descriptors_max / 4, RESERVED_DESCRIPTORS_MAX);
    if (left <= reserved) {
        warn_now_and_then(listener, "too many open files; raise `ulimit -n`");
    } else if (listener->links->open_count > listener->links->limits->connections) {
        warn_now_and_then(listener, "limits.connections is reached");
    } else {
        listener->service->serve(link);
        return;
    }
    listener->service->refuse(link, "The server is full. Please try again in a while.");
    link_finish(link);
    if (left <= reserved * 3 / 4) {
        /* Too few are left to wait for this client to close. */
        link_set_flush(listener->links);
        link_drop(link);
    }
}

static void on_retry(uv_timer_t *retry)
{
    listener_t *listener = retry->data;
    uv_poll_start(&listener->poll, UV_READABLE, on_connection);
}

static void on_connection(uv_poll_t *poll, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events)
{
    listener_t *listener = poll->data;
    for (int i = 0; i < ACCEPTS_PER_TURN_MAX; i++) {
        endpoint_t peer = {.size = sizeof(peer.address)};
        int descriptor = accept4(listener->descriptor, (struct sockaddr *)&peer.address, &peer.size,
                                 SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (descriptor >= 0) {
            admit(listener, descriptor, &peer);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno != EINTR && errno != ECONNABORTED) {
            /* The connection is still waiting, so watching the port would spin. */
            warn_now_and_then(listener, g_strerror(errno));
            uv_poll_stop(poll);
            uv_timer_start(&listener->retry, on_retry, RETRY_AFTER_MS, 0);
            return;
        }
    }
}

static void set_option(int descriptor, int level, int name, int value)
{
    setsockopt(descriptor, level, name, &value, sizeof(value));
}

/* Accepted sockets inherit these. */
static void set_options(int descriptor, const Warren__Limits *limits)
{
    set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, true);
    /* Telnet's Synch sends one byte of a command as urgent data. */
    set_option(descriptor, SOL_SOCKET, SO_OOBINLINE, true);
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, true);
    set_option(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, KERNEL_UNSENT_BYTES_MAX);

    /* TCP finds hosts that have vanished, whatever their clients can answer. */
    int timeout_s =
        (int)CLAMP(limits->link_timeout_millis / 1000, TCP_TIMEOUT_S_MIN, TCP_TIMEOUT_S_MAX);
    set_option(descriptor, SOL_SOCKET, SO_KEEPALIVE, true);
    set_option(descriptor, IPPROTO_TCP, TCP_KEEPIDLE, timeout_s / 2);
    set_option(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, timeout_s / 6);
    set_option(descriptor, IPPROTO_TCP, TCP_USER_TIMEOUT, timeout_s * 1000);
}

/* Returns -1 on failure. */
static int listen_at(const char *address, const Warren__Limits *limits, GError **error)
{
    endpoint_t endpoint;
    if (!endpoint_parse(address, &endpoint, error)) {
        return -1;
    }
    int descriptor =
        socket(endpoint.address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        error_set(error, "%s", g_strerror(errno));
        return -1;
    }
    set_options(descriptor, limits);
    if (bind(descriptor, (const struct sockaddr *)&endpoint.address, endpoint.size) != 0 ||
        listen(descriptor, PENDING_CONNECTIONS_MAX) != 0) {
        error_set(error, "%s", g_strerror(errno));
        close(descriptor);
        return -1;
    }
    return descriptor;
}

listener_t *listener_open(link_set_t *links, const service_t *service, const char *address,
                          GError **error)
{
    int descriptor = listen_at(address, links->limits, error);
    if (descriptor < 0) {
        g_prefix_error(error, "cannot listen on %s %s: ", service->option, address);
        return NULL;
    }
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);

    listener_t *listener = g_new0(listener_t, 1);
    listener->links = links;
    listener->service = service;
    listener->descriptor = descriptor;
    listener->descriptors_max = (int)MIN(files.rlim_cur, INT_MAX);
    uv_poll_init_socket(links->loop, &listener->poll, descriptor);
    uv_timer_init(links->loop, &listener->retry);
    listener->poll.data = listener;
    listener->retry.data = listener;
    uv_poll_start(&listener->poll, UV_READABLE, on_connection);
    return listener;
}

char *listener_address(const listener_t *listener)
{
    endpoint_t bound = {.size = sizeof(bound.address)};
    getsockname(listener->descriptor, (struct sockaddr *)&bound.address, &bound.size);
    return endpoint_format(&bound);
}

static void on_retry_closed(uv_handle_t *retry)
{
    g_free(retry->data);
}

static void on_poll_closed(uv_handle_t *poll)
{
    listener_t *listener = poll->data;
    uv_close((uv_handle_t *)&listener->retry, on_retry_closed);
}

void listener_close(listener_t *listener)
{
    if (listener != NULL) {
        uv_timer_stop(&listener->retry);
        uv_close((uv_handle_t *)&listener->poll, on_poll_closed);
        close(listener->descriptor);
    }
}
