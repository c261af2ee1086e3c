#include "gateway/encoder.h"

#include "gateway/frame.h"
#include "gateway/gmcp_messages.h"
#include "gateway/render.h"
#include "messages/mapping.h"
#include "messages/packer.h"
#include "messages/preferences.h"

typedef enum {
    FORM_PROTOBUF,
    FORM_JSON,
    FORM_GMCP_TALK,
    FORM_COMMON_TEXT,
    FORM_PERSONAL_LINES,
    FORM_COUNT,
} form_t;

/* The common text as it is set for one kind of screen. */
typedef struct {
    uint64_t message_number;
    size_t start; /* In `sheets`. */
    size_t size;
} variant_t;

struct encoder {
    const Warren__ServerMessage *message;
    GString *forms[FORM_COUNT];
    bool is_ready[FORM_COUNT];
    GString *draft;
    packer_t packed;
    uint64_t message_number;
    galley_t common;                /* Its text is FORM_COMMON_TEXT. */
    GString *sheets;                /* The variants that have been set so far. */
    variant_t plain[WIDTH_MAX + 1]; /* These two are by width. */
    variant_t coloured[WIDTH_MAX + 1];
};

encoder_t *encoder_new(void)
{
    encoder_t *encoder = g_new0(encoder_t, 1);
    for (int form = 0; form < FORM_COUNT; form++) {
        encoder->forms[form] = g_string_new(NULL);
    }
    encoder->draft = g_string_new(NULL);
    encoder->sheets = g_string_new(NULL);
    return encoder;
}

void encoder_free(encoder_t *encoder)
{
    for (int form = 0; form < FORM_COUNT; form++) {
        g_string_free(encoder->forms[form], true);
    }
    g_string_free(encoder->draft, true);
    packer_clear(&encoder->packed);
    g_string_free(encoder->sheets, true);
    g_free(encoder);
}

void encoder_begin(encoder_t *encoder, const Warren__ServerMessage *message)
{
    encoder->message = message;
    encoder->message_number++;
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
        packer_t *packed = &encoder->packed;
        packed->size = 0;
        packer_add(packed, &encoder->message->base);
        frame_append(frame, WSLAY_BINARY_FRAME, packed->bytes, packed->size);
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

const GString *encoder_gmcp_talk(encoder_t *encoder)
{
    if (!encoder->is_ready[FORM_GMCP_TALK]) {
        gmcp_describe_talk(start_form(encoder, FORM_GMCP_TALK), encoder->message);
    }
    return encoder->forms[FORM_GMCP_TALK];
}

static lines_t personal_lines(encoder_t *encoder, const char *viewer, screen_t screen)
{
    GString *lines = start_form(encoder, FORM_PERSONAL_LINES);
    galley_t galley = {.text = encoder->draft};
    render_galley(&galley, encoder->message, viewer);
    typeset(lines, &galley, screen);
    return (lines_t){lines->str, lines->len};
}

static lines_t common_lines(encoder_t *encoder, screen_t screen)
{
    if (!encoder->is_ready[FORM_COMMON_TEXT]) {
        encoder->common = (galley_t){.text = start_form(encoder, FORM_COMMON_TEXT)};
        render_galley(&encoder->common, encoder->message, NULL);
        g_string_truncate(encoder->sheets, 0);
    }
    variant_t *by_width = screen.has_colour ? encoder->coloured : encoder->plain;
    variant_t *variant = &by_width[MIN(screen.width, WIDTH_MAX)];
    if (variant->message_number != encoder->message_number) {
        variant->message_number = encoder->message_number;
        variant->start = encoder->sheets->len;
        typeset(encoder->sheets, &encoder->common, screen);
        variant->size = encoder->sheets->len - variant->start;
    }
    return (lines_t){encoder->sheets->str + variant->start, variant->size};
}

lines_t encoder_lines(encoder_t *encoder, const char *viewer, screen_t screen)
{
    return render_is_personal(encoder->message, viewer) ? personal_lines(encoder, viewer, screen)
                                                        : common_lines(encoder, screen);
}
