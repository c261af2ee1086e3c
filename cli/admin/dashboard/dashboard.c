#include "cli/admin/dashboard/dashboard.h"

#include "cli/admin/dashboard/site.h"
#include "cli/commands.h"
#include "messages/errors.h"
#include "messages/token.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define DEFAULT_ADDRESS "127.0.0.1:0"

/* Nobody reads it, so once it is written it ends every thread's wait. */
static int stop_event = -1;

static void stop(G_GNUC_UNUSED int signal)
{
    int saved = errno;
    eventfd_write(stop_event, 1);
    errno = saved;
}

static bool parse_address(const char *address, endpoint_t *endpoint, GError **error)
{
    return endpoint_parse(address, endpoint, error) &&
           (endpoint_is_loopback(endpoint) ||
            FAIL(error, "the dashboard listens only on loopback. From another machine, use an SSH "
                        "tunnel: ssh -L PORT:127.0.0.1:PORT HOST"));
}

/* A browser sends the part of a URL after `#` to nobody. */
static void announce(const endpoint_t *endpoint, const char *token, bool as_json)
{
    g_autofree char *address = endpoint_format(endpoint);
    g_autofree char *url = g_strdup_printf("http://%s/#token=%s", address, token);
    if (as_json) {
        command_print_json(json_pack("{s:b,s:s,s:s,s:s}", "ok", true, "dashboard", address, "token",
                                     token, "url", url));
    } else {
        printf("ready dashboard=%s token=%s url=%s\n", address, token, url);
    }
    command_flush();
}

static bool serve(const admin_target_t *target, endpoint_t *endpoint, bool as_json, GError **error)
{
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof(random));
    g_autofree char *token = token_from_random(random);
    sampler_t *sampler = sampler_start(target, stop_event, error);
    if (sampler == NULL) {
        return false;
    }
    site_t *site = site_start(endpoint, token, sampler, error);
    bool has_started = site != NULL;
    if (has_started) {
        announce(endpoint, token, as_json);
        struct pollfd stopped = {.fd = stop_event, .events = POLLIN};
        while (stopped.revents == 0) {
            poll(&stopped, 1, -1);
        }
        site_stop(site);
    }
    eventfd_write(stop_event, 1);
    sampler_join(sampler);
    return has_started;
}

int admin_dashboard(const admin_target_t *target, const char *address, bool as_json)
{
    g_autoptr(GError) error = NULL;
    endpoint_t endpoint;
    address = address != NULL ? address : DEFAULT_ADDRESS;
    if (!parse_address(address, &endpoint, &error)) {
        return command_misused("--listen %s: %s", address, error->message);
    }
    stop_event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (stop_event < 0) {
        error_set(&error, "cannot start the dashboard: %s", g_strerror(errno));
        return command_failed_in(as_json, error);
    }
    const struct sigaction on_stop = {.sa_handler = stop};
    struct sigaction on_interrupt;
    struct sigaction on_terminate;
    sigaction(SIGINT, &on_stop, &on_interrupt);
    sigaction(SIGTERM, &on_stop, &on_terminate);
    bool has_served = serve(target, &endpoint, as_json, &error);
    sigaction(SIGINT, &on_interrupt, NULL);
    sigaction(SIGTERM, &on_terminate, NULL);
    close(stop_event);
    return has_served ? STATUS_OK : command_failed_in(as_json, error);
}
