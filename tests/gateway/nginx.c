#include "tests/gateway/nginx.h"

#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    START_POLL_US = 2000,
};

/* A port that is bound but does not listen: nobody else is given it, yet nginx can take it. */
typedef struct {
    int descriptor;
    uint16_t number;
} held_port_t;

struct nginx {
    held_port_t ports[NGINX_PORT_COUNT];
    held_port_t dead_gateway;
    GArray *children;
};

static held_port_t hold_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof(address);
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(descriptor, (struct sockaddr *)&address, size), 0);
    cr_assert_eq(getsockname(descriptor, (struct sockaddr *)&address, &size), 0);
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){true}, sizeof(int));
    return (held_port_t){descriptor, ntohs(address.sin_port)};
}

G_GNUC_PRINTF(3, 4)
static void replace(GString *text, const char *old, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *new = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cr_assert_gt(g_string_replace(text, old, new, 0), 0, "no \"%s\" in deploy/nginx.conf", old);
}

static const char *write_configuration(const nginx_t *nginx, village_t *village)
{
    g_autofree char *shipped = NULL;
    cr_assert(g_file_get_contents("deploy/nginx.conf", &shipped, NULL, NULL));
    g_autoptr(GString) text = g_string_new(shipped);
    replace(text, "listen [::]", "# ");
    replace(text, ":8080 ", ":%u ", nginx->dead_gateway.number);
    replace(text, ":4000 ", ":%u ", nginx->dead_gateway.number);
    replace(text, ":8081 ", ":%u ", village->web);
    replace(text, ":4001 ", ":%u ", village->telnet);
    replace(text, "listen 443 ", "listen 127.0.0.1:%u ", nginx->ports[NGINX_WEB].number);
    replace(text, "listen 992 ", "listen 127.0.0.1:%u ", nginx->ports[NGINX_TELNET].number);
    replace(text, "user www-data;", "daemon off; master_process off;");
    replace(text, "/run/", "./");
    replace(text, "/var/log/nginx/", "./");
    replace(text, "/etc/warren/tls/", "./");
    replace(text, "\nhttp {",
            "\nhttp { client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; "
            "uwsgi_temp_path tmp; scgi_temp_path tmp;");
    return scratch_write(village->scratch, "nginx.conf", text->str);
}

static void make_certificate(const char *folder)
{
    g_auto(GStrv) argv = g_strsplit("openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost "
                                    "-keyout privkey.pem -out fullchain.pem",
                                    " ", -1);
    g_autofree char *log = NULL;
    int status = 0;
    cr_assert(g_spawn_sync(folder, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &log, &status,
                           NULL));
    cr_assert_eq(status, 0, "%s", log);
}

/* `descriptor` is its input and output, or -1. */
static GPid spawn(nginx_t *nginx, const char **argv, int descriptor, GSpawnFlags flags)
{
    GPid pid = 0;
    cr_assert(g_spawn_async_with_fds(NULL, (char **)argv, NULL,
                                     flags | G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                     program_die_with_parent, NULL, &pid, descriptor, descriptor,
                                     -1, NULL),
              "cannot run %s", argv[0]);
    g_array_append_val(nginx->children, pid);
    return pid;
}

nginx_t *nginx_start(village_t *village)
{
    nginx_t *nginx = g_new(nginx_t, 1);
    *nginx = (nginx_t){.ports = {hold_port(), hold_port()},
                       .dead_gateway = hold_port(),
                       .children = g_array_new(FALSE, FALSE, sizeof(GPid))};
    const char *folder = scratch_path(village->scratch, "");
    make_certificate(folder);
    const char *argv[] = {"/usr/sbin/nginx",
                          "-p",
                          folder,
                          "-e",
                          "stderr",
                          "-c",
                          write_configuration(nginx, village),
                          NULL};
    GPid pid = spawn(nginx, argv, -1, G_SPAWN_DEFAULT);

    const char *written_once_listening = scratch_path(village->scratch, "nginx.pid");
    while (!g_file_test(written_once_listening, G_FILE_TEST_EXISTS)) {
        cr_assert_eq(waitpid(pid, NULL, WNOHANG), 0, "nginx did not start");
        g_usleep(START_POLL_US);
    }
    return nginx;
}

void nginx_free(nginx_t *nginx)
{
    for (guint i = 0; i < nginx->children->len; i++) {
        kill(g_array_index(nginx->children, GPid, i), SIGKILL);
        waitpid(g_array_index(nginx->children, GPid, i), NULL, 0);
    }
    for (size_t i = 0; i < NGINX_PORT_COUNT; i++) {
        close(nginx->ports[i].descriptor);
    }
    close(nginx->dead_gateway.descriptor);
    g_array_unref(nginx->children);
    g_free(nginx);
}

stream_t nginx_connect(nginx_t *nginx, nginx_port_t port, const char *from)
{
    int ends[2];
    cr_assert_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    g_autofree char *source = g_strconcat(from, ":0", NULL);
    g_autofree char *target = g_strdup_printf("127.0.0.1:%u", nginx->ports[port].number);
    const char *argv[] = {"openssl", "s_client", "-quiet", "-bind",
                          source,    "-connect", target,   NULL};
    spawn(nginx, argv, ends[1], G_SPAWN_STDERR_TO_DEV_NULL);
    close(ends[1]);
    return (stream_t){.descriptor = ends[0], .unread = g_string_new(NULL)};
}
