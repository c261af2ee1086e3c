#include "messages/codec.h"
#include "messages/content.pb-c.h"
#include "messages/label.h"
#include "messages/nesting.h"
#include "messages/unpacker.h"
#include "messages/varint.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/schemas.h"
#include "tests/support/suite.h"

#include <glob.h>

enum {
    SEED = 1,
    SAMPLES = 12, /* Of each type. */
    DAMAGES = 8,  /* Of each sample. */
};

TestSuite(codec, .timeout = TEST_TIMEOUT_S);

static bool is_listed(const char *name)
{
    for (guint i = 0; i < schemas_all()->len; i++) {
        const ProtobufCMessageDescriptor *schema = schemas_all()->pdata[i];
        if (strcmp(strrchr(schema->name, '.') + 1, name) == 0) {
            return true;
        }
    }
    return false;
}

Test(codec, is_compared_on_every_type_of_the_schemas)
{
    g_autoptr(GRegex) declaration = g_regex_new("^ *message (\\w+)", G_REGEX_MULTILINE, 0, NULL);
    glob_t found;
    cr_assert_eq(glob("messages/*.proto", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_autofree char *text = NULL;
        cr_assert(g_file_get_contents(found.gl_pathv[i], &text, NULL, NULL));
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match(declaration, text, 0, &match);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 1);
            cr_expect(is_listed(name), "add %s to the roots in tests/fuzz/schemas.c", name);
        }
    }
    globfree(&found);
}

/* Changes one byte, cuts it short, or joins it to itself. */
static void compare_damaged(const ProtobufCMessageDescriptor *schema, const GByteArray *sound,
                            GRand *random)
{
    g_autoptr(GByteArray) damaged =
        g_byte_array_append(g_byte_array_new(), sound->data, sound->len);
    guint at = g_rand_int(random) % sound->len;
    schemas_assert_codecs_agree(schema, damaged->data, at);
    damaged->data[at] = (uint8_t)g_rand_int(random);
    schemas_assert_codecs_agree(schema, damaged->data, damaged->len);
    g_byte_array_append(damaged, sound->data, sound->len);
    schemas_assert_codecs_agree(schema, damaged->data, damaged->len);
}

Test(codec, agrees_with_protobuf_c_on_random_and_damaged_messages)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(arena_t) arena = arena_new();
    for (guint i = 0; i < schemas_all()->len * SAMPLES; i++) {
        const ProtobufCMessageDescriptor *schema = schemas_all()->pdata[i / SAMPLES];
        g_autoptr(GByteArray) sound = mutate_packed(schema, NULL, 0, random);
        cr_assert_not_null(unpacker_read(arena, SIZE_MAX, schema, sound->data, sound->len),
                           "the unpacker declines an ordinary %s", schema->name);
        schemas_assert_codecs_agree(schema, sound->data, sound->len);
        for (guint j = 0; j < DAMAGES && sound->len > 0; j++) {
            compare_damaged(schema, sound, random);
        }
        arena_reset(arena);
    }
}

/* They have a way of their own through the codec, which must keep up with their schema. */
Test(codec, agrees_with_protobuf_c_on_every_kind_of_envelope)
{
    const ProtobufCMessageDescriptor *schema = &warren__envelope__descriptor;
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (guint i = 0; i < schema->n_fields * SAMPLES; i++) {
        g_autoptr(GByteArray) sound = mutate_packed(schema, NULL, 0, random);
        schemas_assert_codecs_agree(schema, sound->data, sound->len);
        compare_damaged(schema, sound, random);
    }
}

Test(codec, packs_nested_fields_on_both_sides_of_each_length_that_needs_another_byte)
{
    static const size_t limits[] = {1 << 7, 1 << 12, 1 << 14, 1 << 21};
    enum {
        SPREAD = 12
    };
    for (size_t i = 0; i < G_N_ELEMENTS(limits) * SPREAD; i++) {
        g_autoptr(arena_t) arena = arena_new();
        g_autofree char *text = g_strnfill(limits[i / SPREAD] - i % SPREAD, 'x');
        Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
        request.body_case = WARREN__ADMIN_REQUEST__BODY_ANNOUNCE;
        request.announce = text;
        Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
        envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
        envelope.admin_request = &request;
        const Warren__Envelope *copy = codec_copy(arena, &envelope.base);
        cr_assert(strcmp(copy->admin_request->announce, text) == 0);
        ProtobufCBinaryData packed = codec_pack_in(arena, &envelope.base);
        schemas_assert_codecs_agree(&warren__envelope__descriptor, packed.data, packed.len);
    }
}

Test(codec, keeps_the_fields_of_a_newer_schema)
{
    static const uint8_t newer[] = "\n\1a\x12\1b\x58\7\xf8\x7f\1";
    g_autoptr(arena_t) arena = arena_new();
    const Warren__Envelope *envelope =
        codec_unpack(arena, &warren__envelope__descriptor, newer, sizeof(newer) - 1);
    cr_assert_eq(envelope->mail_ack, 7);
    ProtobufCBinaryData packed = codec_pack_in(arena, &envelope->base);
    cr_assert_eq(packed.len, sizeof(newer) - 1);
    cr_assert_arr_eq(packed.data, newer, packed.len);
}

Test(codec, refuses_a_message_that_takes_far_more_memory_than_its_size)
{
    enum {
        EMPTY_ROWS = 10000
    };
    g_autoptr(arena_t) arena = arena_new();
    const ProtobufCMessageDescriptor *schema = &warren__delivery__descriptor;
    g_autoptr(GByteArray) packed = g_byte_array_new();
    for (int i = 0; i < EMPTY_ROWS; i++) {
        g_byte_array_append(packed, (const uint8_t *)"\x1a\0", 2);
    }
    cr_assert_null(codec_unpack(arena, schema, packed->data, packed->len));
    cr_assert_not_null(codec_unpack(arena, schema, packed->data, 2));
}

/* Conditions within each other, each with a name that is long enough to pay for its memory. */
static bool unpacks_conditions(size_t depth)
{
    static const char level[] = "\n\x08variable\x7a"; /* Then comes the length of `all`. */
    size_t capacity = depth * (sizeof(level) + VARINT_BYTES_MAX);
    g_autofree uint8_t *buffer = g_malloc(capacity);
    uint8_t *end = buffer + capacity;
    uint8_t *start = end;
    for (size_t i = 1; i < depth; i++) {
        uint8_t head[sizeof(level) + VARINT_BYTES_MAX];
        uint8_t *length = mempcpy(head, level, strlen(level));
        size_t head_size = (size_t)(varint_write(length, (size_t)(end - start)) - head);
        start = memcpy(start - head_size, head, head_size);
    }
    g_autoptr(arena_t) arena = arena_new();
    size_t size = (size_t)(end - start);
    return codec_unpack(arena, &warren__condition_def__descriptor, start, size) != NULL;
}

Test(codec, refuses_nesting_past_the_limit_before_it_overflows_the_stack)
{
    cr_assert_not(unpacks_conditions(100000));
    cr_assert_not(unpacks_conditions(NESTING_DEPTH_MAX + 1));
    cr_assert(unpacks_conditions(NESTING_DEPTH_MAX));
}

Test(codec, takes_padded_tags_lengths_and_numbers)
{
    /* {all: [{level_at_least: 1}]} */
    static const uint8_t padded[] = "\xfa\x80\0\x85\x80\0\xd8\0\x81\x80\0";
    g_autoptr(arena_t) arena = arena_new();
    const Warren__ConditionDef *condition =
        codec_unpack(arena, &warren__condition_def__descriptor, padded, sizeof(padded) - 1);
    cr_assert_not_null(condition);
    cr_assert_eq(condition->all[0]->level_at_least, 1);
}

Test(codec, a_label_is_read_only_where_unpacking_would_tell_the_same)
{
    static const char command[] = "\n\1a\x12\1b\x1a\0";
    static const char readdressed[] = "\n\1a\x12\1b\n\1c";
    static const char two_bodies[] = "\n\1a\x12\1b\x1a\0\x22\0";
    label_t label;
    cr_assert(label_read(&label, (const uint8_t *)command, sizeof(command) - 1));
    cr_assert(label.to_length == 1 && label.to[0] == 'a');
    cr_assert_eq(label.kind, WARREN__ENVELOPE__BODY_COMMAND);
    for (size_t size = 0; size < sizeof(command) - 1; size++) {
        cr_assert_not(label_read(&label, (const uint8_t *)command, size));
    }
    cr_assert_not(label_read(&label, (const uint8_t *)readdressed, sizeof(readdressed) - 1));
    cr_assert_not(label_read(&label, (const uint8_t *)two_bodies, sizeof(two_bodies) - 1));
}
