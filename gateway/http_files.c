#include "gateway/http_files.h"

#include "gateway/web_files.h"
#include "messages/image_path.h"

#define POLICY                                                                       \
    "Content-Security-Policy: default-src 'self'; img-src 'self' data:; "            \
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'" \
    "\r\n"
/* A page's modules must all be of one build, so browsers ask each time whether they have changed.
 */
#define ASK_FIRST "Cache-Control: no-cache\r\n"
#define KEEP_FOR_EVER "Cache-Control: public, max-age=31536000, immutable\r\n"
/* So that a client on another host can draw with images, and import the library. */
#define ANY_ORIGIN "Access-Control-Allow-Origin: *\r\n"

static void respond_not_found(exchange_t *exchange)
{
    exchange_respond_text(exchange, HTTP_STATUS_NOT_FOUND, "",
                          "There is nothing at this address.\n");
}

/* A proxy that compresses marks the tag as weak. */
static bool has_copy(const http_request_t *request, const char *tag)
{
    g_auto(GStrv) tags = http_request_header_list(request, "if-none-match");
    g_autofree char *weak = g_strconcat("W/", tag, NULL);
    const char *const *list = (const char *const *)tags;
    return g_strv_contains(list, tag) || g_strv_contains(list, weak) || g_strv_contains(list, "*");
}

static void serve_file(exchange_t *exchange, const web_file_t *file)
{
    g_autofree char *headers = g_strdup_printf(
        "Content-Type: %s\r\nETag: %s\r\n" ASK_FIRST POLICY ANY_ORIGIN, file->type, file->tag);
    bool is_fresh = has_copy(exchange->request, file->tag);
    exchange_respond(exchange, is_fresh ? HTTP_STATUS_NOT_MODIFIED : HTTP_STATUS_OK, headers,
                     file->content);
}

static void on_image(void *context, image_outcome_t outcome, GBytes *content)
{
    exchange_t *exchange = context;
    exchange->wish = NULL;
    if (outcome == IMAGE_FOUND) {
        g_autofree char *path = http_request_path(exchange->request);
        g_autofree char *headers = g_strdup_printf(
            "Content-Type: %s\r\n" KEEP_FOR_EVER POLICY ANY_ORIGIN, web_file_type(path));
        exchange_respond(exchange, HTTP_STATUS_OK, headers, content);
    } else if (outcome == IMAGE_UNKNOWN) {
        respond_not_found(exchange);
    } else {
        exchange_respond_text(exchange, HTTP_STATUS_SERVICE_UNAVAILABLE, "",
                              "That image cannot be fetched just now.\n");
    }
}

void http_files_serve(exchange_t *exchange, const char *path)
{
    const web_file_t *file = web_file_find(path);
    if (file != NULL) {
        serve_file(exchange, file);
    } else if (image_path_is_valid(path)) {
        link_set_t *links = link_owner(exchange->link);
        exchange->wish = switchboard_want_image(links->board, path, on_image, exchange);
        links->board_needs_turn = true;
    } else {
        respond_not_found(exchange);
    }
}
