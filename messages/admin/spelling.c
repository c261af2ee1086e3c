#include "messages/admin/spelling.h"

#include "messages/admin/requests.h"
#include "messages/mapping.h"
#include "messages/text.h"

static void append_scalar(GString *line, const json_t *value)
{
    g_autofree char *text = json_is_string(value)
                                ? g_strdup(json_string_value(value))
                                : json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
    if (text != NULL) {
        g_string_append_printf(line, " %s", text);
    }
}

/* Most messages have their fields in the order in which they are typed. */
static void append_values(GString *line, json_t *body)
{
    GQueue left = G_QUEUE_INIT;
    g_queue_push_tail(&left, body);
    for (json_t *value; (value = g_queue_pop_head(&left)) != NULL;) {
        if (!json_is_object(value)) {
            append_scalar(line, value);
        }
        for (void *field = json_object_iter(value); field != NULL;
             field = json_object_iter_next(value, field)) {
            g_queue_push_tail(&left, json_object_iter_value(field));
        }
    }
}

static void append_body(GString *line, const Warren__AdminRequest *request)
{
    const ProtobufCFieldDescriptor *field = protobuf_c_message_descriptor_get_field(
        &warren__admin_request__descriptor, request->body_case);
    json_t *whole = mapping_to_json(&request->base);
    append_values(line, json_object_get(whole, field->name));
    json_decref(whole);
}

char *spelling_of_request(const Warren__AdminRequest *request)
{
    const request_terms_t terms = request_terms(request);
    g_autoptr(GString) line = g_string_new(terms.words);
    switch (request->body_case) {
    case WARREN__ADMIN_REQUEST__BODY__NOT_SET:
    case WARREN__ADMIN_REQUEST__BODY_BACKUP:
    case WARREN__ADMIN_REQUEST__BODY_REBALANCE:
        break;
    case WARREN__ADMIN_REQUEST__BODY_RESET_PASSWORD:
        g_string_append_printf(line, " %s", request->reset_password->player);
        break;
    case WARREN__ADMIN_REQUEST__BODY_FLAG_ROOM:
        g_string_append_printf(line, " %s %s %s", request->flag_room->room,
                               request->flag_room->flag, request->flag_room->is_on ? "on" : "off");
        break;
    case WARREN__ADMIN_REQUEST__BODY_RIGHTS:
        g_string_append_printf(line, " %s %s %s", request->rights->room,
                               request->rights->is_given ? "add" : "remove",
                               request->rights->player);
        break;
    default:
        append_body(line, request);
    }
    return text_clean_line(line->str);
}
