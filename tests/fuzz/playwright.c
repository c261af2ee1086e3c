#include "tests/fuzz/playwright.h"

#include "messages/admin/requests.h"
#include "messages/bus.pb-c.h"
#include "messages/codec.h"
#include "messages/mapping.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/port.h"
#include "tests/fuzz/script.h"
#include "tests/support/suite.h"

enum {
    BOB = 1,
    NUMBERS = 48, /* About as many envelopes or steps as one order takes. */
    SEED_PAYLOAD_BYTES_MAX = 2048,
};

/* Lines that start with `!` are for `warren admin`, and with `{` are an AdminRequest. */
static const char *const scenes[][8] = {
    {"get all", "put 3 coins in sack", "down", "east", "drop sack", "quit"},
    {"say hi", "tell ada psst", "who", "get ruby", "give ruby to ada", "up"},
    {"get ruby", "!move room hall 1", "down", "!move room hall 0"},
    {"!teleport bob pit", "!state entity @bob", "!state room pit", "!kick ada", "!announce hi"},
    {"close down", "lock down", "unlock down", "open down", "get coins", "buy sword",
     "wield sword"},
    {"down", "east", "disengage", "west", "up", "attack wolf", "attack rat"},
    {"east", "!set time 13:00", "look", "!set time 01:00", "west", "down"},
    {"!spawn now hall.rat", "!reset room hall", "!give bob coin 5", "!state world", "!drain 0"},
    {"use booth", "walk 5 2", "look", "look", "!move room cave 0", "use booth"},
    {"pull lever", "answer 1", "pickup chest", "pull lever", "down", "use chest"},
    {"pickup booth", "pickup tile", "pair booth with tile", "place tile", "down", "place booth"},
    {"get coins", "rent locker", "open box", "trade ada", "!objects hall",
     "!place object hall die"},
    {"build den Nook", "rooms", "home", "rename Lair", "rights add ada", "reclaim", "visit bob"},
    {"!status", "!stats", "!who", "!rooms"},
    {"!watch", "get ruby", "down", "!watch"},
    {"down", "!rebalance", "!move zone below 0"},
    {"{\"id\": 1, \"bot\": {\"number\": 1, \"room\": \"cave\"}}"},
    {"{\"id\": 1, \"backup\": {\"step\": \"cut\", \"backup\": 7}}",
     "{\"id\": 2, \"backup\": {\"step\": \"read\", \"backup\": 7, \"snapshot\": 1, \"shard\": 0}}",
     "{\"id\": 3, \"backup\": {\"step\": \"drop\", \"backup\": 7}}"},
};

static const ProtobufCMessageDescriptor *const payload_schemas[CUE_KINDS] = {
    [CUE_BATCH] = &warren__batch__descriptor,
    [CUE_ADMIN] = &warren__admin_request__descriptor,
    [CUE_HEADER] = &warren__bridge_header__descriptor,
    [CUE_PIECE] = &warren__batch__descriptor,
};

static void append_altered(GByteArray *script, cue_t cue, GRand *random)
{
    g_autoptr(GByteArray) payload = NULL;
    guint32 seed = g_rand_int(random);
    if (payload_schemas[cue.kind] != NULL) {
        payload = mutate_packed(payload_schemas[cue.kind], cue.payload, cue.size, random);
        cue.payload = payload->data;
        cue.size = payload->len;
    } else if (cue.kind == CUE_TAMPER || cue.kind == CUE_BARRAGE) {
        cue.payload = (const uint8_t *)&seed;
        cue.size = sizeof(seed);
    } else {
        cue.number = (uint8_t)(seed % NUMBERS);
    }
    cue_append(script, cue);
}

GByteArray *playwright_mutate(const uint8_t *script, size_t size, GRand *random)
{
    static const cue_kind_t additions[] = {CUE_TAMPER, CUE_TAMPER, CUE_BARRAGE, CUE_BATCH,
                                           CUE_ADMIN,  CUE_STEP,   CUE_WAIT};
    g_autoptr(GArray) cues = cues_read(script, size, CUES_PLAYED_MAX);
    GByteArray *changed = g_byte_array_new();
    guint chosen = g_rand_int(random) % MAX(cues->len, 1);
    for (guint i = 0; i < cues->len; i++) {
        cue_t cue = g_array_index(cues, cue_t, i);
        guint32 roll = g_rand_int(random) % 8;
        if (i != chosen) {
            cue_append(changed, cue);
        } else if (roll < 3) {
            cue_t added = {.kind = additions[g_rand_int(random) % G_N_ELEMENTS(additions)],
                           .number = (uint8_t)(g_rand_int(random) % NUMBERS)};
            append_altered(changed, added, random);
            cue_append(changed, cue);
        } else if (roll < 7) {
            append_altered(changed, cue, random);
            if (roll == 3) {
                cue_append(changed, cue);
            }
        }
    }
    return changed;
}

static void append_message(GByteArray *script, cue_kind_t kind, const ProtobufCMessage *message)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, message);
    cue_append(script, (cue_t){kind, 0, packed->data, packed->len});
}

static void append_line(GByteArray *script, const char *line)
{
    g_autoptr(arena_t) arena = arena_new();
    if (line[0] == '!') {
        g_auto(GStrv) words = g_strsplit(line + 1, " ", -1);
        append_message(script, CUE_ADMIN, &request_from_words(words, arena, NULL)->base);
    } else if (line[0] == '{') {
        g_autoptr(json_t) json = json_loads(line, 0, NULL);
        append_message(script, CUE_ADMIN,
                       mapping_from_json(arena, &warren__admin_request__descriptor, json, NULL));
    } else {
        cue_append(script, (cue_t){CUE_TYPE, BOB, (const uint8_t *)line, strlen(line)});
    }
    cue_append(script, (cue_t){.kind = CUE_WAIT, .number = 1});
}

/* In two pieces. */
static void append_through_bridge(GByteArray *script, const cue_t *batch)
{
    node_identity_t peer = {.cluster = PORT_IDENTITY.cluster, .node = "shard:1", .epoch = 1};
    Warren__BridgeHeader header = admission_header(&peer, WARREN__BRIDGE_HEADER__KIND__PIECE,
                                                   PORT_IDENTITY.node, PORT_IDENTITY.epoch);
    header.mailbox = (char *)cue_mailbox(batch->number);
    header.has_batch_size = true;
    header.batch_size = (uint32_t)batch->size;
    append_message(script, CUE_HEADER, &header.base);
    size_t half = batch->size / 2;
    cue_append(script, (cue_t){CUE_PIECE, 0, batch->payload, half});
    header.has_offset = true;
    header.offset = (uint32_t)half;
    append_message(script, CUE_HEADER, &header.base);
    cue_append(script, (cue_t){CUE_PIECE, 0, batch->payload + half, batch->size - half});
}

static Warren__Envelope__BodyCase kind_in(const cue_t *cue)
{
    g_autoptr(arena_t) arena = arena_new();
    const Warren__Batch *batch =
        codec_unpack(arena, &warren__batch__descriptor, cue->payload, cue->size);
    const Warren__Envelope *envelope = codec_unpack(
        arena, &warren__envelope__descriptor, batch->envelopes[0].data, batch->envelopes[0].len);
    return envelope->body_case;
}

static void add_echoes(GPtrArray *seeds, const GByteArray *scene, GHashTable *kinds_seen)
{
    g_autoptr(GByteArray) transcript = script_play(scene->data + 1, scene->len - 1);
    g_autoptr(GArray) cues = cues_read(transcript->data, transcript->len, G_MAXUINT);
    for (guint i = 0; i < cues->len; i++) {
        const cue_t *cue = &g_array_index(cues, cue_t, i);
        Warren__Envelope__BodyCase kind = kind_in(cue);
        if (cue->size > SEED_PAYLOAD_BYTES_MAX ||
            !g_hash_table_add(kinds_seen, GUINT_TO_POINTER(kind))) {
            continue;
        }
        GByteArray *seed = g_byte_array_append(g_byte_array_new(), scene->data, 1);
        cue_append(seed, *cue);
        if (kind == WARREN__ENVELOPE__BODY_COMMAND) {
            append_through_bridge(seed, cue);
        }
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(seed));
    }
}

void playwright_add_seeds(GPtrArray *seeds, uint8_t first)
{
    g_autoptr(GHashTable) kinds_seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        GByteArray *scene = g_byte_array_append(g_byte_array_new(), &first, 1);
        for (const char *const *line = scenes[i]; *line != NULL; line++) {
            append_line(scene, *line);
        }
        add_echoes(seeds, scene, kinds_seen);
        g_ptr_array_add(seeds, g_bytes_new(scene->data, scene->len));
        cue_append(scene, (cue_t){CUE_BARRAGE, UINT8_MAX, &first, sizeof(first)});
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(scene));
    }
}
