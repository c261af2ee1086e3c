/* Warren's packer and unpacker against protobuf-c's. An input is two bytes that choose a type of
 * message, and then a packed message. */
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/schemas.h"
#include "tests/fuzz/target.h"

enum {
    HEAD_BYTES = 2
};

static const ProtobufCMessageDescriptor *schema_of(const uint8_t *head)
{
    const GPtrArray *all = schemas_all();
    return all->pdata[(guint)(head[0] << CHAR_BIT | head[1]) % all->len];
}

static void run(const uint8_t *input, size_t size)
{
    if (size >= HEAD_BYTES) {
        schemas_assert_codecs_agree(schema_of(input), input + HEAD_BYTES, size - HEAD_BYTES);
    }
}

static void renew_body(GByteArray *input, GRand *random)
{
    g_autoptr(GByteArray) changed = mutate_packed(schema_of(input->data), input->data + HEAD_BYTES,
                                                  input->len - HEAD_BYTES, random);
    g_byte_array_append(g_byte_array_set_size(input, HEAD_BYTES), changed->data, changed->len);
}

/* Half the time it leaves the change to chance, since malformed input matters as much. */
static bool mutate(GByteArray *input, GRand *random)
{
    if (input->len < HEAD_BYTES || g_rand_boolean(random)) {
        return false;
    }
    renew_body(input, random);
    return true;
}

static void add_seeds(GPtrArray *seeds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < schemas_all()->len; i++) {
        const uint8_t head[] = {(uint8_t)(i >> CHAR_BIT), (uint8_t)i};
        GByteArray *seed = g_byte_array_append(g_byte_array_new(), head, sizeof(head));
        renew_body(seed, random);
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(seed));
    }
}

const target_t codec_target = {
    .name = "codec", .run = run, .add_seeds = add_seeds, .mutate = mutate};
