#include "gateway/http_request.h"

#include <string.h>

enum {
    STOP_AFTER_HEAD = 2, /* What on_headers_complete returns to leave the rest unread. */
};

struct http_request {
    http_parser parser;
    size_t size;
    GString *target;
    GString *name; /* Of the header being read. */
    GString *value;
    bool has_value;
    bool is_complete;
    GHashTable *headers;
};

http_request_t *http_request_new(void)
{
    http_request_t *request = g_new0(http_request_t, 1);
    http_parser_init(&request->parser, HTTP_REQUEST);
    request->parser.data = request;
    request->target = g_string_new(NULL);
    request->name = g_string_new(NULL);
    request->value = g_string_new(NULL);
    request->headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return request;
}

void http_request_free(http_request_t *request)
{
    g_string_free(request->target, true);
    g_string_free(request->name, true);
    g_string_free(request->value, true);
    g_hash_table_unref(request->headers);
    g_free(request);
}

static void keep_header(http_request_t *request)
{
    if (!request->has_value) {
        return;
    }
    char *name = g_ascii_strdown(request->name->str, -1);
    const char *value = g_strstrip(request->value->str);
    const char *earlier = g_hash_table_lookup(request->headers, name);
    g_hash_table_insert(request->headers, name,
                        earlier == NULL ? g_strdup(value) : g_strconcat(earlier, ",", value, NULL));
    g_string_truncate(request->name, 0);
    g_string_truncate(request->value, 0);
    request->has_value = false;
}

static int on_target(http_parser *parser, const char *bytes, size_t size)
{
    http_request_t *request = parser->data;
    g_string_append_len(request->target, bytes, (gssize)size);
    return 0;
}

static int on_header_name(http_parser *parser, const char *bytes, size_t size)
{
    http_request_t *request = parser->data;
    keep_header(request);
    g_string_append_len(request->name, bytes, (gssize)size);
    return 0;
}

static int on_header_value(http_parser *parser, const char *bytes, size_t size)
{
    http_request_t *request = parser->data;
    request->has_value = true;
    g_string_append_len(request->value, bytes, (gssize)size);
    return 0;
}

static int on_head_complete(http_parser *parser)
{
    http_request_t *request = parser->data;
    keep_header(request);
    request->is_complete = true;
    return STOP_AFTER_HEAD;
}

http_head_t http_request_feed(http_request_t *request, const char *bytes, size_t size, size_t *used)
{
    static const http_parser_settings settings = {
        .on_url = on_target,
        .on_header_field = on_header_name,
        .on_header_value = on_header_value,
        .on_headers_complete = on_head_complete,
    };
    *used = http_parser_execute(&request->parser, &settings, bytes, size);
    request->size += *used;
    if (request->size > HTTP_HEAD_BYTES_MAX) {
        return HTTP_HEAD_TOO_LARGE;
    }
    if (HTTP_PARSER_ERRNO(&request->parser) != HPE_OK) {
        return HTTP_HEAD_MALFORMED;
    }
    return request->is_complete ? HTTP_HEAD_COMPLETE : HTTP_HEAD_UNFINISHED;
}

enum http_method http_request_method(const http_request_t *request)
{
    return request->parser.method;
}

char *http_request_path(const http_request_t *request)
{
    struct http_parser_url url;
    http_parser_url_init(&url);
    if (http_parser_parse_url(request->target->str, request->target->len, false, &url) != 0) {
        return g_strdup("");
    }
    return g_strndup(request->target->str + url.field_data[UF_PATH].off,
                     url.field_data[UF_PATH].len);
}

const char *http_request_header(const http_request_t *request, const char *name)
{
    return g_hash_table_lookup(request->headers, name);
}

GStrv http_request_header_list(const http_request_t *request, const char *name)
{
    const char *header = http_request_header(request, name);
    GStrv values = g_strsplit(header != NULL ? header : "", ",", -1);
    for (size_t i = 0; values[i] != NULL; i++) {
        g_strstrip(values[i]);
    }
    return values;
}
