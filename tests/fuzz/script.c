#include "tests/fuzz/script.h"

#include "messages/codec.h"
#include "tests/fuzz/caller.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/port.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    WAIT_UNIT_MS = 100,
    BARRAGE_STEPS = 8,
    LAST_WAIT_MS = 3500, /* Past most retries and timeouts. */
};

typedef struct {
    stage_t *stage;
    port_t *port;
    puppet_t *players[STAGE_GATEWAYS];
    const cue_t *header;
    const cue_t *tamper;
    unsigned untampered;    /* Envelopes since that cue. */
    GByteArray *transcript; /* A cue for each envelope so far. */
} play_t;

/* False if it is for none of the stage's stations. */
static bool find_station(const play_t *play, const char *address, uint8_t *number)
{
    const char *mailbox = directory_route(stage_directory(play->stage), address);
    for (*number = 0; *number < CUE_STATIONS; ++*number) {
        if (g_strcmp0(cue_mailbox(*number), mailbox) == 0) {
            return true;
        }
    }
    return false;
}

static GRand *random_from(const cue_t *cue)
{
    guint32 seed = 0;
    memcpy(&seed, cue->payload, MIN(sizeof(seed), cue->size));
    return g_rand_new_with_seed(seed);
}

static void send_altered(play_t *play, const cue_t *batch, GRand *random)
{
    g_autoptr(GByteArray) altered =
        mutate_packed(&warren__batch__descriptor, batch->payload, batch->size, random);
    stage_inject(play->stage, cue_mailbox(batch->number), altered->data, altered->len);
}

static fate_t intercept(const Warren__Envelope *envelope, void *context)
{
    play_t *play = context;
    uint8_t station = 0;
    if (!find_station(play, envelope->to, &station)) {
        return FATE_DELIVER;
    }
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &envelope->base);
    g_autoptr(GByteArray) batch = cue_batch_of(packed);
    cue_t cue = {CUE_BATCH, station, batch->data, batch->len};
    if (cue.size <= UINT16_MAX) {
        cue_append(play->transcript, cue);
    }
    if (play->tamper == NULL || play->untampered++ < play->tamper->number) {
        return FATE_DELIVER;
    }
    g_autoptr(GRand) random = random_from(g_steal_pointer(&play->tamper));
    send_altered(play, &cue, random);
    return g_rand_boolean(random) ? FATE_DELIVER : FATE_DROP;
}

/* Making a stage costs as much as hundreds of envelopes, so this is where most of them are tried.
 */
static void send_barrage(play_t *play, const cue_t *cue)
{
    g_autoptr(GRand) random = random_from(cue);
    g_autofree uint8_t *past = g_memdup2(play->transcript->data, play->transcript->len);
    g_autoptr(GArray) batches = cues_read(past, play->transcript->len, G_MAXUINT);
    for (unsigned i = 0; i < cue->number; i++) {
        send_altered(play, &g_array_index(batches, cue_t, g_rand_int(random) % batches->len),
                     random);
        for (guint32 steps = g_rand_int(random) % BARRAGE_STEPS; steps > 0; steps--) {
            stage_step(play->stage);
        }
    }
}

static void type(play_t *play, const cue_t *cue)
{
    puppet_t *player = play->players[cue->number % STAGE_GATEWAYS];
    if (player->session != NULL) {
        g_autofree char *line = g_strndup((const char *)cue->payload, cue->size);
        puppet_type(player, "%s", line);
    }
}

static port_t *port_of(play_t *play)
{
    if (play->port == NULL) {
        play->port = port_new(play->stage);
    }
    return play->port;
}

static void obey(play_t *play, const cue_t *cue)
{
    if (cue->kind == CUE_TYPE) {
        type(play, cue);
    } else if (cue->kind == CUE_STEP) {
        for (unsigned i = 0; i < cue->number; i++) {
            stage_step(play->stage);
        }
    } else if (cue->kind == CUE_WAIT) {
        stage_advance(play->stage, cue->number * WAIT_UNIT_MS);
    } else if (cue->kind == CUE_BATCH) {
        stage_inject(play->stage, cue_mailbox(cue->number), cue->payload, cue->size);
    } else if (cue->kind == CUE_TAMPER) {
        play->tamper = cue;
        play->untampered = 0;
    } else if (cue->kind == CUE_BARRAGE) {
        send_barrage(play, cue);
    } else if (cue->kind == CUE_ADMIN) {
        port_take_request(port_of(play), cue);
    } else if (cue->kind == CUE_HEADER) {
        play->header = cue;
    } else if (cue->kind == CUE_PIECE && play->header != NULL) {
        port_take_piece(port_of(play), play->header, cue);
    }
}

GByteArray *script_play(const uint8_t *script, size_t size)
{
    g_autoptr(stage_t) stage = caller_new_stage();
    play_t play = {.stage = stage, .transcript = g_byte_array_new()};
    stage_allow_strays(stage);
    play.players[0] = puppet_create_at(stage, 0, "Ada");
    stage_filter(stage, intercept, &play);
    play.players[1] = puppet_create_at(stage, 1, "Bob");
    g_autoptr(GArray) cues = cues_read(script, size, CUES_PLAYED_MAX);
    for (guint i = 0; i < cues->len; i++) {
        obey(&play, &g_array_index(cues, cue_t, i));
    }
    stage_advance(stage, LAST_WAIT_MS);
    g_clear_pointer(&play.port, port_free);
    return play.transcript;
}
