/* The mapping between messages, JSON and YAML. An input is a letter for the schema, a letter for
 * the format, and a message. */
#include "messages/mapping.h"

#include "messages/bus.pb-c.h"
#include "messages/codec.h"
#include "messages/config.pb-c.h"
#include "messages/content.pb-c.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/target.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

enum {
    HEAD_BYTES = 2,
    FORMAT_JSON = 'j',
    FORMAT_YAML = 'y',
    FORMAT_SETTING = 's', /* KEY=VALUE */
    FORMAT_PROTOBUF = 'p',
};

static const ProtobufCMessageDescriptor *const schemas[] = {
    &warren__request__descriptor,       &warren__server_message__descriptor,
    &warren__world_file__descriptor,    &warren__config__descriptor,
    &warren__admin_request__descriptor, &warren__admin_reply__descriptor,
    &warren__envelope__descriptor,
};

/* From 'a'. */
static const ProtobufCMessageDescriptor *schema_of(uint8_t letter)
{
    return schemas[(uint8_t)(letter - 'a') % G_N_ELEMENTS(schemas)];
}

/* By way of its text. */
static ProtobufCMessage *through_json(arena_t *arena, const ProtobufCMessage *message,
                                      GError **error)
{
    g_autoptr(json_t) json = mapping_to_json(message);
    g_autofree char *text = json_dumps(json, 0);
    cr_assert_not_null(text);
    g_autoptr(json_t) parsed = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    cr_assert_not_null(parsed, "not JSON: %s", text);
    return mapping_from_json(arena, message->descriptor, parsed, error);
}

static void check_round_trips(arena_t *arena, const ProtobufCMessage *message)
{
    g_autoptr(GError) error = NULL;
    const ProtobufCMessage *from_json = through_json(arena, message, &error);
    cr_assert_not_null(from_json, "%s", error->message);
    assert_same_message(message, from_json);

    g_autofree char *yaml = mapping_to_yaml(message);
    assert_harmless(yaml, strlen(yaml), "\n");
    ProtobufCMessage *from_yaml = mapping_new_message(arena, message->descriptor);
    const char *path = target_write("out.yaml", yaml, strlen(yaml));
    cr_assert(mapping_merge_file(arena, from_yaml, path, &error), "%s\n%s", error->message, yaml);
    assert_same_message(message, from_yaml);

    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, message);
    const void *unpacked = codec_unpack(arena, message->descriptor, packed->data, packed->len);
    cr_assert_not_null(unpacked, "it packs but does not unpack:\n%s", yaml);
}

static bool merge(arena_t *arena, ProtobufCMessage *message, uint8_t format, const uint8_t *bytes,
                  size_t size, GError **error)
{
    if (format == FORMAT_YAML) {
        return mapping_merge_file(arena, message, target_write("in.yaml", bytes, size), error);
    }
    g_autofree char *setting = g_strndup((const char *)bytes, size);
    char *equals = strchr(setting, '=');
    if (equals == NULL) {
        return false;
    }
    *equals = '\0';
    return mapping_set(arena, message, setting, equals + 1, error);
}

/* Only JSON is read strictly: the others may lack fields, or hold any bytes and enum values. What
 * JSON makes of them is returned, if it can be read back. */
static ProtobufCMessage *read_message(arena_t *arena, const uint8_t *input, size_t size,
                                      GError **error)
{
    const ProtobufCMessageDescriptor *schema = schema_of(input[0]);
    const uint8_t *body = input + HEAD_BYTES;
    size_t body_size = size - HEAD_BYTES;
    ProtobufCMessage *message = mapping_new_message(arena, schema);
    if (input[1] == FORMAT_JSON) {
        g_autoptr(json_t) json = json_loadb((const char *)body, body_size, JSON_DECODE_ANY, NULL);
        return json != NULL ? mapping_from_json(arena, schema, json, error) : NULL;
    }
    if (input[1] != FORMAT_YAML && input[1] != FORMAT_SETTING) {
        message = codec_unpack(arena, schema, body, body_size);
    } else if (!merge(arena, message, input[1], body, body_size, error)) {
        return NULL;
    }
    return message != NULL ? through_json(arena, message, error) : NULL;
}

static void run(const uint8_t *input, size_t size)
{
    g_autoptr(arena_t) arena = arena_new();
    g_autoptr(GError) error = NULL;
    const ProtobufCMessage *message =
        size >= HEAD_BYTES ? read_message(arena, input, size, &error) : NULL;
    if (message != NULL) {
        cr_assert_null(error);
        check_round_trips(arena, message);
    } else if (error != NULL) {
        assert_harmless(error->message, strlen(error->message), "\n");
    }
    target_clear_files();
}

static bool mutate(GByteArray *input, GRand *random)
{
    if (input->len < HEAD_BYTES || input->data[1] != FORMAT_PROTOBUF) {
        return false;
    }
    g_autoptr(GByteArray) changed = mutate_packed(
        schema_of(input->data[0]), input->data + HEAD_BYTES, input->len - HEAD_BYTES, random);
    g_byte_array_append(g_byte_array_set_size(input, HEAD_BYTES), changed->data, changed->len);
    return true;
}

static void add_seeds(GPtrArray *seeds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(schemas); i++) {
        const uint8_t head[] = {(uint8_t)('a' + i), FORMAT_PROTOBUF};
        GByteArray *seed = g_byte_array_append(g_byte_array_new(), head, sizeof(head));
        mutate(seed, random);
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(seed));
    }
}

const target_t mapping_target = {
    .name = "mapping", .run = run, .add_seeds = add_seeds, .mutate = mutate};
