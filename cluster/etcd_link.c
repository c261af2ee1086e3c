#include "cluster/etcd_link.h"

#include "messages/clock.h"
#include "messages/errors.h"

#include <curl/curl.h>
#include <poll.h>
#include <string.h>

enum {
    SILENCE_MAX_MS = 1500, /* From a member, before the next is tried. */
    PROBE_AFTER_S = 5,
    REPLY_BYTES_MAX = 256 << 20,
    HTTP_OK = 200,
};

typedef struct {
    CURL *curl; /* NULL when there is none. */
    GString *received;
    int64_t heard_at_ms;
    bool is_done;
    CURLcode result;
    char problem[CURL_ERROR_SIZE];
} transfer_t;

struct etcd_link {
    const etcd_options_t *options;
    CURLM *multi;
    struct curl_slist *headers;
    guint member;
    int interrupt;
    transfer_t call;
    transfer_t stream;
};

etcd_link_t *etcd_link_new(const etcd_options_t *options)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    etcd_link_t *link = g_new0(etcd_link_t, 1);
    link->options = options;
    link->multi = curl_multi_init();
    link->interrupt = -1;
    link->headers = curl_slist_append(NULL, "Content-Type: application/json");
    link->headers = curl_slist_append(link->headers, "Expect:");
    /* A member that is cut off from the rest then says so, rather than keep us waiting. */
    link->headers = curl_slist_append(link->headers, "Grpc-Metadata-Hasleader: true");
    return link;
}

static void end_transfer(etcd_link_t *link, transfer_t *transfer)
{
    if (transfer->curl != NULL) {
        curl_multi_remove_handle(link->multi, transfer->curl);
        curl_easy_cleanup(transfer->curl);
        g_string_free(transfer->received, true);
    }
    *transfer = (transfer_t){0};
}

void etcd_link_free(etcd_link_t *link)
{
    end_transfer(link, &link->stream);
    curl_multi_cleanup(link->multi);
    curl_slist_free_all(link->headers);
    g_free(link);
    curl_global_cleanup();
}

void etcd_link_set_interrupt(etcd_link_t *link, int descriptor)
{
    link->interrupt = descriptor;
}

bool etcd_link_sleep(const etcd_link_t *link, int duration_ms)
{
    struct pollfd source = {.fd = link->interrupt, .events = POLLIN};
    return poll(&source, 1, duration_ms) <= 0;
}

bool etcd_link_is_interrupted(const etcd_link_t *link)
{
    return !etcd_link_sleep(link, 0);
}

static size_t receive(char *bytes, G_GNUC_UNUSED size_t one, size_t size, void *context)
{
    transfer_t *transfer = context;
    if (transfer->received->len + size > REPLY_BYTES_MAX) {
        return 0;
    }
    g_string_append_len(transfer->received, bytes, (gssize)size);
    transfer->heard_at_ms = clock_now_ms();
    return size;
}

static void set_certificates(CURL *curl, const etcd_options_t *options)
{
    if (options->ca_file != NULL) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, options->ca_file);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    curl_easy_setopt(curl, CURLOPT_SSLCERT, options->cert_file);
    curl_easy_setopt(curl, CURLOPT_SSLKEY, options->key_file);
}

static void begin_transfer(etcd_link_t *link, transfer_t *transfer, const char *method,
                           const json_t *request)
{
    g_autofree char *url = g_strconcat(link->options->urls[link->member], "/v3/", method, NULL);
    g_autofree char *body = json_dumps(request, JSON_COMPACT);
    CURL *curl = curl_easy_init();
    *transfer =
        (transfer_t){.curl = curl, .received = g_string_new(NULL), .heard_at_ms = clock_now_ms()};
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPIDLE, (long)PROBE_AFTER_S);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPINTVL, 1L);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, link->headers);
    curl_easy_setopt(curl, CURLOPT_COPYPOSTFIELDS, body);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, transfer->problem);
    set_certificates(curl, link->options);
    curl_multi_add_handle(link->multi, curl);
}

/* Waits for any socket, and moves both transfers on. */
static void pump(etcd_link_t *link, int descriptor, int timeout_ms)
{
    struct curl_waitfd others[] = {{.fd = link->interrupt, .events = CURL_WAIT_POLLIN},
                                   {.fd = descriptor, .events = CURL_WAIT_POLLIN}};
    curl_multi_poll(link->multi, others, G_N_ELEMENTS(others), MAX(timeout_ms, 0), NULL);
    int count = 0;
    curl_multi_perform(link->multi, &count);
    for (CURLMsg *news; (news = curl_multi_info_read(link->multi, &count)) != NULL;) {
        transfer_t *transfer = news->easy_handle == link->call.curl ? &link->call : &link->stream;
        transfer->is_done = true;
        transfer->result = news->data.result;
    }
}

static bool finish_call(etcd_link_t *link, GError **error)
{
    const transfer_t *call = &link->call;
    while (!call->is_done) {
        int64_t left_ms = call->heard_at_ms + SILENCE_MAX_MS - clock_now_ms();
        if (left_ms <= 0 || etcd_link_is_interrupted(link)) {
            return FAIL(error, "it does not answer");
        }
        pump(link, -1, (int)left_ms);
    }
    return call->result == CURLE_OK ||
           FAIL(error, "%s",
                call->problem[0] != '\0' ? call->problem : curl_easy_strerror(call->result));
}

static json_t *parse_reply(const transfer_t *call, GError **error)
{
    long status = 0;
    curl_easy_getinfo(call->curl, CURLINFO_RESPONSE_CODE, &status);
    json_auto_t *reply = json_loadb(call->received->str, call->received->len, 0, NULL);
    /* The reply to a streaming method is wrapped, and so is its error. */
    json_t *result = json_object_get(reply, "result");
    json_t *body = result != NULL ? result : reply;
    if (status == HTTP_OK && json_object_get(body, "header") != NULL) {
        return json_incref(body);
    }
    const json_t *failure = json_object_get(reply, "error");
    const char *message =
        json_string_value(json_object_get(json_is_object(failure) ? failure : reply, "message"));
    if (message != NULL) {
        g_autofree char *printable = g_strescape(message, "\"");
        error_set(error, "%s", printable);
    } else {
        error_set(error, "its answer (HTTP %ld) is not that of etcd 3.4 or newer", status);
    }
    return NULL;
}

json_t *etcd_link_call(etcd_link_t *link, const char *method, json_t *request, GError **error)
{
    json_auto_t *taken = request;
    g_autoptr(GString) problems = g_string_new(NULL);
    guint members = g_strv_length(link->options->urls);
    for (guint tried = 0; tried < members; tried++) {
        g_autoptr(GError) problem = NULL;
        begin_transfer(link, &link->call, method, taken);
        json_t *reply = finish_call(link, &problem) ? parse_reply(&link->call, &problem) : NULL;
        end_transfer(link, &link->call);
        if (reply != NULL) {
            return reply;
        }
        g_string_append_printf(problems, "%s%s: %s", tried > 0 ? "; " : "",
                               link->options->urls[link->member], problem->message);
        if (etcd_link_is_interrupted(link)) {
            break;
        }
        etcd_link_close_stream(link);
        link->member = (link->member + 1) % members;
    }
    error_set(error, "%s", problems->str);
    return NULL;
}

void etcd_link_open_stream(etcd_link_t *link, const char *method, json_t *request)
{
    etcd_link_close_stream(link);
    begin_transfer(link, &link->stream, method, request);
    json_decref(request);
}

void etcd_link_close_stream(etcd_link_t *link)
{
    end_transfer(link, &link->stream);
}

bool etcd_link_is_streaming(const etcd_link_t *link)
{
    return link->stream.curl != NULL && !link->stream.is_done;
}

/* NULL unless a whole line has come. */
static const char *end_of_line(const transfer_t *stream)
{
    return stream->curl != NULL ? memchr(stream->received->str, '\n', stream->received->len) : NULL;
}

json_t *etcd_link_read_stream(etcd_link_t *link)
{
    const char *end = end_of_line(&link->stream);
    if (end == NULL) {
        return NULL;
    }
    GString *received = link->stream.received;
    json_t *reply = json_loadb(received->str, (size_t)(end - received->str), 0, NULL);
    g_string_erase(received, 0, end + 1 - received->str);
    if (reply == NULL) {
        etcd_link_close_stream(link);
    }
    return reply;
}

void etcd_link_wait(etcd_link_t *link, int descriptor, int timeout_ms)
{
    pump(link, descriptor, end_of_line(&link->stream) != NULL ? 0 : timeout_ms);
}
