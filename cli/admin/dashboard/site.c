#include "cli/admin/dashboard/site.h"

#include "cli/admin/dashboard/guard.h"
#include "cli/admin/dashboard/relay.h"
#include "messages/answer.h"
#include "messages/embedded.h"
#include "messages/errors.h"

#include <errno.h>
#include <jansson.h>
#include <microhttpd.h>

#define PAGE_FOLDER "cli/admin/dashboard/page"
#define JSON_TYPE "application/json"

enum {
    CONNECTIONS_MAX = 128,
    SILENCE_S_MAX = 30,
    BODY_BYTES_MAX = 32 * 1024,
    BLOCK_BYTES = 16 * 1024,
};

struct site {
    const char *token;
    sampler_t *sampler;
    struct MHD_Daemon *daemon;
};

typedef struct MHD_Connection connection_t;

static const struct {
    const char *name;
    const char *value;
} COMMON_HEADERS[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for "
     "'script'"},
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
};

static const struct {
    const char *suffix;
    const char *type;
} FILE_TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
};

/* Takes `response`, which may be NULL. */
static enum MHD_Result respond(connection_t *connection, unsigned status, const char *type,
                               struct MHD_Response *response)
{
    if (response == NULL) {
        return MHD_NO;
    }
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMON_HEADERS); i++) {
        MHD_add_response_header(response, COMMON_HEADERS[i].name, COMMON_HEADERS[i].value);
    }
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static struct MHD_Response *response_of(const char *text)
{
    return MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY);
}

static struct MHD_Response *refusal_of(const char *reason)
{
    json_auto_t *json = json_pack("{s:b,s:o}", "ok", false, "error", answer_text(reason));
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    return response_of(line);
}

static enum MHD_Result refuse(connection_t *connection, unsigned status, const char *reason)
{
    return respond(connection, status, JSON_TYPE, refusal_of(reason));
}

/* For the statuses that must come with a header. */
static enum MHD_Result refuse_with(connection_t *connection, unsigned status, const char *reason,
                                   const char *header, const char *value)
{
    struct MHD_Response *response = refusal_of(reason);
    if (response != NULL) {
        MHD_add_response_header(response, header, value);
    }
    return respond(connection, status, JSON_TYPE, response);
}

static const char *header_of(connection_t *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result serve_file(connection_t *connection, const char *path)
{
    g_autofree char *name =
        g_strconcat(PAGE_FOLDER, g_str_equal(path, "/") ? "/index.html" : path, NULL);
    const embedded_t *file = path[0] == '/' ? embedded_find(name) : NULL;
    for (size_t i = 0; file != NULL && i < G_N_ELEMENTS(FILE_TYPES); i++) {
        if (g_str_has_suffix(name, FILE_TYPES[i].suffix)) {
            return respond(connection, MHD_HTTP_OK, FILE_TYPES[i].type, response_of(file->bytes));
        }
    }
    return refuse(connection, MHD_HTTP_NOT_FOUND, "there is no such page");
}

static enum MHD_Result serve_figures(const site_t *site, connection_t *connection)
{
    const char *after = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "after_ms");
    gint64 after_ms = 0;
    if (after != NULL && !g_ascii_string_to_signed(after, 10, 0, INT64_MAX, &after_ms, NULL)) {
        return refuse(connection, MHD_HTTP_BAD_REQUEST, "after_ms must be a whole number");
    }
    g_autofree char *figures = sampler_read(site->sampler, after_ms);
    return respond(connection, MHD_HTTP_OK, JSON_TYPE, response_of(figures));
}

static ssize_t read_relay(void *relay, G_GNUC_UNUSED uint64_t position, char *buffer, size_t size)
{
    size_t count = relay_read(relay, buffer, size);
    return count > 0 ? (ssize_t)count : MHD_CONTENT_READER_END_OF_STREAM;
}

static enum MHD_Result serve_command(const site_t *site, connection_t *connection,
                                     const GString *body)
{
    if (body->len > BODY_BYTES_MAX) {
        g_autofree char *reason =
            g_strdup_printf("that is too long: the limit is %d bytes", BODY_BYTES_MAX);
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, reason);
    }
    g_autoptr(GError) error = NULL;
    relay_t *relay = relay_start(site->sampler, body->str, body->len, &error);
    if (relay == NULL) {
        return refuse(connection, MHD_HTTP_BAD_REQUEST, error->message);
    }
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_relay, relay,
                                          (MHD_ContentReaderFreeCallback)relay_free);
    if (response == NULL) {
        relay_free(relay);
    }
    return respond(connection, MHD_HTTP_OK, "application/x-ndjson", response);
}

/* Refuses the request, or makes `*body` for it. */
static enum MHD_Result admit(const site_t *site, connection_t *connection, const char *path,
                             const char *method, void **body)
{
    if (!guard_is_local(header_of(connection, MHD_HTTP_HEADER_HOST),
                        header_of(connection, "Origin"))) {
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      "the dashboard answers only its own page, at a loopback address");
    }
    if (g_str_has_prefix(path, "/api/") &&
        !guard_has_token(header_of(connection, MHD_HTTP_HEADER_AUTHORIZATION), site->token)) {
        return refuse_with(connection, MHD_HTTP_UNAUTHORIZED, "the token is missing or wrong",
                           MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    }
    bool is_command = g_str_equal(path, "/api/command");
    bool is_reading =
        g_str_equal(method, MHD_HTTP_METHOD_GET) || g_str_equal(method, MHD_HTTP_METHOD_HEAD);
    if (is_command ? !g_str_equal(method, MHD_HTTP_METHOD_POST) : !is_reading) {
        return refuse_with(connection, MHD_HTTP_METHOD_NOT_ALLOWED,
                           is_command ? "use POST" : "use GET", MHD_HTTP_HEADER_ALLOW,
                           is_command ? "POST" : "GET, HEAD");
    }
    *body = g_string_new(NULL);
    return MHD_YES;
}

/* Called for the headers, for each piece of the body, and then for the answer. */
static enum MHD_Result on_request(void *site, connection_t *connection, const char *path,
                                  const char *method, G_GNUC_UNUSED const char *version,
                                  const char *piece, size_t *piece_size, void **state)
{
    GString *body = *state;
    if (body == NULL) {
        return admit(site, connection, path, method, state);
    }
    if (*piece_size > 0) {
        if (body->len <= BODY_BYTES_MAX) {
            g_string_append_len(body, piece, (gssize)*piece_size);
        }
        *piece_size = 0;
        return MHD_YES;
    }
    if (g_str_equal(path, "/api/command")) {
        return serve_command(site, connection, body);
    }
    if (g_str_equal(path, "/api/figures")) {
        return serve_figures(site, connection);
    }
    return serve_file(connection, path);
}

static void on_completed(G_GNUC_UNUSED void *context, G_GNUC_UNUSED connection_t *connection,
                         void **state, G_GNUC_UNUSED enum MHD_RequestTerminationCode cause)
{
    if (*state != NULL) {
        g_string_free(g_steal_pointer(state), true);
    }
}

site_t *site_start(endpoint_t *endpoint, const char *token, sampler_t *sampler, GError **error)
{
    g_autofree char *address = endpoint_format(endpoint);
    int listener = endpoint_listen(endpoint, error);
    if (listener < 0) {
        g_prefix_error(error, "cannot serve the dashboard on %s: ", address);
        return NULL;
    }
    site_t *site = g_new(site_t, 1);
    *site = (site_t){.token = token, .sampler = sampler};
    site->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        on_request, site, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)CONNECTIONS_MAX, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_S_MAX,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL, MHD_OPTION_END);
    if (site->daemon == NULL) {
        error_set(error, "cannot serve the dashboard on %s: %s", address, g_strerror(errno));
        g_clear_pointer(&site, g_free);
    }
    return site;
}

void site_stop(site_t *site)
{
    MHD_stop_daemon(site->daemon);
    g_free(site);
}
