/* The gateway's thread. Each iteration of its loop reads whatever is ready and then, just before
 * it would sleep, gives the switchboard one turn and each link that is due one write. When it is
 * busy (see pace.h) it then attends only to the bus for a moment, while input gathers. */
#include "gateway/gateway.h"

#include "gateway/http.h"
#include "gateway/password_pool.h"
#include "gateway/telnet.h"
#include "gateway/websocket.h"
#include "messages/clock.h"
#include "messages/errors.h"
#include "messages/mailbox.h"

#include <poll.h>
#include <pthread.h>
#include <sodium.h>

enum {
    NS_PER_US = 1000,
    STOP_CHECK_INTERVAL_MS = 5,
    STOP_MS_MAX = 1000, /* For the goodbyes to reach the players. */
};

struct gateway {
    uv_loop_t loop;
    pthread_t thread;
    link_set_t links;
    mailbox_t *mailbox;
    int mail_descriptor;
    password_pool_t *passwords;
    listener_t *telnet;
    listener_t *web;
    char *telnet_address;
    char *web_address;
    int64_t turn_at_ms;
    int64_t stop_by_ms;

    uv_prepare_t before_sleep;
    uv_poll_t mail;
    uv_timer_t next_work;
    uv_async_t password_news;
    uv_async_t stop_order;
    uv_timer_t stop_check;
};

static gateway_t *gateway_of(const void *handle)
{
    return ((const uv_handle_t *)handle)->loop->data;
}

static void on_work_due(uv_timer_t *timer)
{
    gateway_of(timer)->links.board_needs_turn = true;
}

static void on_mail(uv_poll_t *poll, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events)
{
    gateway_of(poll)->links.board_needs_turn = true;
}

static void settle(gateway_t *gateway)
{
    link_set_t *links = &gateway->links;
    /* A flush that drops a link closes its session, which calls for another turn. */
    do {
        if (links->board_needs_turn) {
            links->board_needs_turn = false;
            gateway->turn_at_ms = mailbox_pump(gateway->mailbox, clock_now_ms());
        }
        link_set_flush(links);
    } while (links->board_needs_turn);
}

/* Waits for anything but the clients. False if there is no more to do before `until_us`. */
static bool await_own_work(gateway_t *gateway, int64_t until_us)
{
    int64_t now_us = g_get_monotonic_time();
    if (now_us >= until_us) {
        return false;
    }
    link_set_t *links = &gateway->links;
    bool is_turn_due = gateway->turn_at_ms <= clock_now_ms();
    bool has_work = is_turn_due || lanes_due_us(&links->lanes) <= now_us;
    struct timespec patience = {.tv_nsec = has_work ? 0 : (until_us - now_us) * NS_PER_US};
    struct pollfd mail = {.fd = gateway->mail_descriptor, .events = POLLIN};
    links->board_needs_turn = ppoll(&mail, 1, &patience, NULL) > 0 || is_turn_due;
    return has_work || links->board_needs_turn;
}

static void plan_next_work(gateway_t *gateway)
{
    int64_t flush_in_us = lanes_due_us(&gateway->links.lanes) - g_get_monotonic_time();
    int64_t flush_in_ms = flush_in_us > 0 ? flush_in_us / G_TIME_SPAN_MILLISECOND + 1 : 0;
    int64_t turn_in_ms = gateway->turn_at_ms - clock_now_ms();
    uv_update_time(&gateway->loop);
    uv_timer_start(&gateway->next_work, on_work_due, (uint64_t)CLAMP(turn_in_ms, 0, flush_in_ms),
                   0);
}

static void on_before_sleep(uv_prepare_t *prepare)
{
    gateway_t *gateway = gateway_of(prepare);
    int64_t now_us = g_get_monotonic_time();
    pace_t *pace = &gateway->links.lanes.pace;
    pace_advance(pace, now_us);
    int64_t read_at_us = now_us + pace_read_interval_us(pace);
    do {
        settle(gateway);
    } while (await_own_work(gateway, read_at_us));
    plan_next_work(gateway);
}

static bool start_password_job(void *context, const password_job_t *job)
{
    gateway_t *gateway = context;
    return password_pool_submit(gateway->passwords, job);
}

static void announce_password_news(void *context)
{
    gateway_t *gateway = context;
    uv_async_send(&gateway->password_news);
}

static void finish_password_job(void *context, uint64_t ticket, const char *hash, bool failed)
{
    gateway_t *gateway = context;
    switchboard_password_done(gateway->links.board, ticket, hash, failed, clock_now_ms());
    gateway->links.board_needs_turn = true;
}

static void on_password_news(uv_async_t *async)
{
    password_pool_collect(gateway_of(async)->passwords, finish_password_job);
}

static void fill_random(G_GNUC_UNUSED void *context, void *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}

static void on_stop_check(uv_timer_t *timer)
{
    gateway_t *gateway = gateway_of(timer);
    int64_t now_ms = clock_now_ms();
    link_set_drop_delivered(&gateway->links);
    station_t station = switchboard_station(gateway->links.board);
    bool is_saved = station.wind_down == NULL || station.wind_down(station.self, now_ms);
    if ((is_saved && g_queue_is_empty(&gateway->links.all)) || now_ms >= gateway->stop_by_ms) {
        link_set_drop_all(&gateway->links);
        uv_stop(&gateway->loop);
    }
    gateway->links.board_needs_turn = true;
}

static void close_ports(gateway_t *gateway)
{
    listener_close(g_steal_pointer(&gateway->telnet));
    listener_close(g_steal_pointer(&gateway->web));
}

static void on_stop_order(uv_async_t *async)
{
    gateway_t *gateway = gateway_of(async);
    close_ports(gateway);
    switchboard_shut_down(gateway->links.board);
    link_set_finish_all(&gateway->links);
    gateway->links.board_needs_turn = true;
    gateway->stop_by_ms = clock_now_ms() + STOP_MS_MAX;
    uv_timer_start(&gateway->stop_check, on_stop_check, STOP_CHECK_INTERVAL_MS,
                   STOP_CHECK_INTERVAL_MS);
}

static void *serve(void *data)
{
    gateway_t *gateway = data;
    pthread_setname_np(pthread_self(), "gateway");
    uv_run(&gateway->loop, UV_RUN_DEFAULT);
    return NULL;
}

/* Links and listeners, whose handles have data, close their own. */
static void close_own_handle(uv_handle_t *handle, G_GNUC_UNUSED void *unused)
{
    if (handle->data == NULL) {
        uv_close(handle, NULL);
    }
}

/* Also for a gateway that is only partly set up. Its thread must not be running. */
static void free_gateway(gateway_t *gateway)
{
    g_clear_pointer(&gateway->passwords, password_pool_free);
    close_ports(gateway);
    uv_walk(&gateway->loop, close_own_handle, NULL);
    uv_run(&gateway->loop, UV_RUN_DEFAULT);
    uv_loop_close(&gateway->loop);

    mailbox_close(gateway->mailbox);
    switchboard_free(gateway->links.board);
    networks_free(gateway->links.proxies);
    encoder_free(gateway->links.encoder);
    websocket_reader_free(gateway->links.spare_reader);
    arena_free(gateway->links.scratch);
    g_free(gateway->telnet_address);
    g_free(gateway->web_address);
    g_free(gateway);
}

static void set_up_links(gateway_t *gateway, const gateway_options_t *options)
{
    const switchboard_hooks_t hooks = {
        .context = gateway,
        .send = link_hook_send,
        .hang_up = link_hook_hang_up,
        .has_room = link_hook_has_room,
        .start_password_job = start_password_job,
        .fill_random = fill_random,
    };
    const Warren__Limits *limits = options->config->limits;
    gateway->links = (link_set_t){
        .loop = &gateway->loop,
        .limits = limits,
        .started_at_s = g_get_real_time() / G_USEC_PER_SEC,
        .board = switchboard_new(options->address, options->directory, limits, &hooks),
        .encoder = encoder_new(),
        .scratch = arena_new(),
        .board_needs_turn = true,
    };
}

static bool open_mailbox(gateway_t *gateway, GError **error)
{
    station_t station = switchboard_station(gateway->links.board);
    gateway->mailbox = mailbox_open(&station, error);
    return gateway->mailbox != NULL;
}

static bool trust_proxies(gateway_t *gateway, const Warren__Proxy *proxy, GError **error)
{
    gateway->links.proxies = networks_parse(proxy->trusted, proxy->n_trusted, error);
    if (gateway->links.proxies == NULL) {
        g_prefix_error(error, "proxy.trusted: ");
    }
    return gateway->links.proxies != NULL;
}

static bool open_ports(gateway_t *gateway, const gateway_options_t *options, GError **error)
{
    gateway->telnet = listener_open(&gateway->links, &telnet_service, options->telnet, error);
    if (gateway->telnet == NULL) {
        return false;
    }
    gateway->web = listener_open(&gateway->links, &http_service, options->web, error);
    if (gateway->web == NULL) {
        return false;
    }
    gateway->telnet_address = listener_address(gateway->telnet);
    gateway->web_address = listener_address(gateway->web);
    return true;
}

static bool start_thread(gateway_t *gateway, GError **error)
{
    uv_loop_t *loop = &gateway->loop;
    uv_prepare_init(loop, &gateway->before_sleep);
    uv_prepare_start(&gateway->before_sleep, on_before_sleep);
    gateway->mail_descriptor = mailbox_descriptor(gateway->mailbox);
    uv_poll_init(loop, &gateway->mail, gateway->mail_descriptor);
    uv_poll_start(&gateway->mail, UV_READABLE, on_mail);
    uv_timer_init(loop, &gateway->next_work);
    uv_timer_init(loop, &gateway->stop_check);
    uv_async_init(loop, &gateway->password_news, on_password_news);
    uv_async_init(loop, &gateway->stop_order, on_stop_order);

    int status = pthread_create(&gateway->thread, NULL, serve, gateway);
    return status == 0 || FAIL(error, "cannot start the gateway's thread: %s", g_strerror(status));
}

gateway_t *gateway_start(const gateway_options_t *options, GError **error)
{
    gateway_t *gateway = g_new0(gateway_t, 1);
    int status = uv_loop_init(&gateway->loop);
    if (status != 0) {
        error_set(error, "cannot start the gateway's event loop: %s", uv_strerror(status));
        g_free(gateway);
        return NULL;
    }
    gateway->loop.data = gateway;
    gateway->passwords =
        password_pool_new(options->config->passwords, announce_password_news, gateway, error);
    set_up_links(gateway, options);
    if (gateway->passwords == NULL || !trust_proxies(gateway, options->config->proxy, error) ||
        !open_mailbox(gateway, error) || !open_ports(gateway, options, error) ||
        !start_thread(gateway, error)) {
        free_gateway(gateway);
        return NULL;
    }
    return gateway;
}

const char *gateway_telnet_address(const gateway_t *gateway)
{
    return gateway->telnet_address;
}

const char *gateway_web_address(const gateway_t *gateway)
{
    return gateway->web_address;
}

void gateway_stop(gateway_t *gateway)
{
    if (gateway != NULL) {
        uv_async_send(&gateway->stop_order);
        pthread_join(gateway->thread, NULL);
        free_gateway(gateway);
    }
}
