#include "tests/fuzz/script.h"

#include "messages/codec.h"
#include "tests/fuzz/caller.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/port.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    WAIT_UNIT_MS = 100,
    LAST_WAIT_MS = 3500, /* Past most retries and timeouts. */
};

typedef struct {
    stage_t *stage;
    port_t *port;
    puppet_t *players[STAGE_GATEWAYS];
    const cue_t *header;
    const cue_t *tamper;
    unsigned untampered;    /* Envelopes since that cue. */
    GByteArray *transcript; /* Gathers a cue for each envelope. May be NULL. */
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

static fate_t intercept(const Warren__Envelope *envelope, void *context)
{
    play_t *play = context;
    bool is_due = play->tamper != NULL && play->untampered++ >= play->tamper->number;
    uint8_t station = 0;
    if ((!is_due && play->transcript == NULL) || !find_station(play, envelope->to, &station)) {
        return FATE_DELIVER;
    }
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &envelope->base);
    if (!is_due) {
        g_autoptr(GByteArray) batch = cue_batch_of(packed);
        cue_append(play->transcript, (cue_t){CUE_BATCH, station, batch->data, batch->len});
        return FATE_DELIVER;
    }
    guint32 seed = 0;
    memcpy(&seed, play->tamper->payload, MIN(sizeof(seed), play->tamper->size));
    play->tamper = NULL;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GByteArray) altered =
        mutate_packed(&warren__envelope__descriptor, packed->data, packed->len, random);
    g_autoptr(GByteArray) batch = cue_batch_of(altered);
    stage_inject(play->stage, cue_mailbox(station), batch->data, batch->len);
    return g_rand_boolean(random) ? FATE_DELIVER : FATE_DROP;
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
    } else if (cue->kind == CUE_ADMIN) {
        port_take_request(port_of(play), cue);
    } else if (cue->kind == CUE_HEADER) {
        play->header = cue;
    } else if (cue->kind == CUE_PIECE && play->header != NULL) {
        port_take_piece(port_of(play), play->header, cue);
    }
}

void script_play(const uint8_t *script, size_t size, GByteArray *transcript)
{
    g_autoptr(stage_t) stage = caller_new_stage();
    play_t play = {.stage = stage, .transcript = transcript};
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
}
