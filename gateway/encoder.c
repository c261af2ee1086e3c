#include "gateway/encoder.h"

#include "gateway/frame.h"
#include "gateway/render.h"
#include "messages/mapping.h"

#include <libtelnet.h>

typedef enum {
    FORM_PROTOBUF,
    FORM_JSON,
    FORM_COMMON_LINES,
    FORM_PERSONAL_LINES,
    FORM_COUNT,
} form_t;

struct encoder {
    const Warren__ServerMessage *message;
    GString *forms[FORM_COUNT];
    bool is_ready[FORM_COUNT];
    GString *draft;
};

encoder_t *encoder_new(void)
{
    encoder_t *encoder = g_new0(encoder_t, 1);
    for (int form = 0; form < FORM_COUNT; form++) {
        encoder->forms[form] = g_string_new(NULL);
    }
    encoder->draft = g_string_new(NULL);
    return encoder;
}

void encoder_free(encoder_t *encoder)
{
    for (int form = 0; form < FORM_COUNT; form++) {
        g_string_free(encoder->forms[form], true);
    }
    g_string_free(encoder->draft, true);
    g_free(encoder);
}

void encoder_begin(encoder_t *encoder, const Warren__ServerMessage *message)
{
    encoder->message = message;
    memset(encoder->is_ready, 0, sizeof(encoder->is_ready));
}

const Warren__ServerMessage *encoder_message(const encoder_t *encoder)
{
    return encoder->message;
}

/* Empties the draft and the form, for the caller to fill. */
static GString *start_form(encoder_t *encoder, form_t form)
{
    encoder->is_ready[form] = true;
    g_string_truncate(encoder->draft, 0);
    return g_string_truncate(encoder->forms[form], 0);
}

const GString *encoder_protobuf_frame(encoder_t *encoder)
{
    if (!encoder->is_ready[FORM_PROTOBUF]) {
        GString *frame = start_form(encoder, FORM_PROTOBUF);
        GString *packed = encoder->draft;
        g_string_set_size(packed, warren__server_message__get_packed_size(encoder->message));
        warren__server_message__pack(encoder->message, (uint8_t *)packed->str);
        frame_append(frame, WSLAY_BINARY_FRAME, packed->str, packed->len);
    }
    return encoder->forms[FORM_PROTOBUF];
}

static int append_json(const char *bytes, size_t size, void *text)
{
    g_string_append_len(text, bytes, (gssize)size);
    return 0;
}

const GString *encoder_json_frame(encoder_t *encoder)
{
    if (!encoder->is_ready[FORM_JSON]) {
        GString *frame = start_form(encoder, FORM_JSON);
        json_t *json = mapping_to_json(&encoder->message->base);
        json_dump_callback(json, append_json, encoder->draft, JSON_COMPACT);
        json_decref(json);
        frame_append(frame, WSLAY_TEXT_FRAME, encoder->draft->str, encoder->draft->len);
    }
    return encoder->forms[FORM_JSON];
}

static void append_as_telnet(GString *out, const char *text)
{
    for (const char *next = text; *next != '\0'; next++) {
        if (*next == '\n') {
            g_string_append_c(out, '\r');
        } else if ((uint8_t)*next == TELNET_IAC) {
            g_string_append_c(out, *next);
        }
        if (*next != '\r') {
            g_string_append_c(out, *next);
        }
    }
}

const GString *encoder_lines(encoder_t *encoder, const char *viewer)
{
    bool is_personal = render_is_personal(encoder->message, viewer);
    form_t form = is_personal ? FORM_PERSONAL_LINES : FORM_COMMON_LINES;
    if (is_personal || !encoder->is_ready[form]) {
        GString *lines = start_form(encoder, form);
        render_message(encoder->draft, encoder->message, viewer);
        append_as_telnet(lines, encoder->draft->str);
    }
    return encoder->forms[form];
}
