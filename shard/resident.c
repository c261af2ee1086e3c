#include "shard/resident.h"

#include "messages/address.h"
#include "messages/codec.h"

#include <pthread.h>

enum {
    ADDRESS_BLOCK_BYTES = 4096,
    MESSAGES_PER_TURN_MAX = 32,
    HELD_BYTES_MAX = 1024 * 1024,
    /* With this much unacknowledged mail, an actor starts no more journeys. */
    PENDING_LETTERS_MAX = 4096,
    /* Lazy changes are saved when the time is a multiple of this, so that they share a commit. */
    LAZY_SAVE_EVERY_MS = 2000,
    /* Fleeting ones, on one such occasion in this many. Actors take turns, to spread the work. */
    FLEETING_SAVE_TURNS = 6,
    LOAD_HALF_LIFE_MS = 5000,
    STEPS_PER_RENEWAL = 8, /* What it counts for in the length of a worker's turn. */
};

/* g_intern_string would do, but it leaks its table each time that it outgrows it. */
static const char *keep_for_ever(const char *address)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static GStringChunk *addresses;
    pthread_mutex_lock(&lock);
    if (addresses == NULL) {
        addresses = g_string_chunk_new(ADDRESS_BLOCK_BYTES);
    }
    const char *kept = g_string_chunk_insert_const(addresses, address);
    pthread_mutex_unlock(&lock);
    return kept;
}

resident_t *resident_new(const char *address, const actor_kind_t *kind)
{
    resident_t *resident = g_new0(resident_t, 1);
    resident->address = keep_for_ever(address);
    resident->kind = kind;
    resident->save_at_ms = ACTOR_NO_DEADLINE;
    warren__residence__init(&resident->residence);
    resident->alarm.owner = resident;
    resident->link.data = resident;
    return resident;
}

static void unload(resident_t *resident)
{
    g_clear_pointer(&resident->actor, resident->kind->free);
    g_clear_pointer(&resident->post, post_free);
    g_clear_pointer(&resident->world, world_free);
}

void resident_free(resident_t *resident)
{
    alarm_cancel(&resident->alarm);
    inbox_clear(&resident->inbox);
    unload(resident);
    resident_forget_parting(resident);
    record_free(resident->incoming);
    g_free(resident);
}

void resident_set_residence(resident_t *resident, const Warren__Residence *residence)
{
    resident->residence = *residence;
    resident->residence.base.n_unknown_fields = 0; /* They were borrowed. */
}

void resident_forget_parting(resident_t *resident)
{
    g_clear_pointer(&resident->parting_rows, record_free);
    g_clear_pointer(&resident->parting_live, g_bytes_unref);
}

bool resident_is_leaving(const resident_t *resident)
{
    return resident->residence.has_moved_to && !resident->residence.is_confirmed;
}

uint64_t resident_recent_load(resident_t *resident, int64_t now_ms)
{
    /* All halve at the same moments, so that loads can be compared. */
    int64_t halvings = now_ms / LOAD_HALF_LIFE_MS - resident->load_halved_at_ms / LOAD_HALF_LIFE_MS;
    resident->load >>= CLAMP(halvings, 0, 63);
    resident->load_halved_at_ms = now_ms;
    return resident->load;
}

bool resident_load(resident_t *resident, const setting_t *setting, const Warren__Rows *rows)
{
    resident->actor = resident->kind->load(setting, resident->address, rows);
    resident->post = post_load(rows);
    resident->world = resident->kind->renew != NULL ? world_hold(setting->world) : NULL;
    if (resident->actor == NULL || resident->post == NULL) {
        unload(resident);
    }
    return resident->actor != NULL;
}

bool resident_is_outdated(const resident_t *resident, const setting_t *setting)
{
    return resident->world != NULL && resident->world != setting->world;
}

static void renew_if_outdated(resident_t *resident, household_t *house)
{
    const setting_t *setting = house->step.setting;
    if (resident_is_outdated(resident, setting)) {
        resident->actor = resident->kind->renew(resident->actor, &house->step);
        world_free(resident->world);
        resident->world = world_hold(setting->world);
        house->steps += STEPS_PER_RENEWAL;
    }
}

static step_t *begin_step(const resident_t *resident, household_t *house, int64_t now_ms)
{
    step_t *step = &house->step;
    step->self = resident->address;
    step->now_ms = now_ms;
    step->is_congested =
        house->is_store_failing || post_pending(resident->post) >= PENDING_LETTERS_MAX;
    return step;
}

void household_end_step(household_t *house, uint64_t awaited)
{
    for (guint i = 0; i < house->step.envelopes->len; i++) {
        const packed_t *envelope = &g_array_index(house->step.envelopes, packed_t, i);
        commit_gate_send_after(house->gate, awaited, envelope);
    }
    step_clear(&house->step);
}

static void count_handoff(household_t *house, const char *from, const Warren__Letter *letter)
{
    uint32_t shard = 0;
    house->handoffs +=
        letter->body_case == WARREN__LETTER__BODY_ARRIVAL && actor_kind_of(from) == &room_kind &&
        directory_shard_of(house->directory, from, &shard) && shard != house->step.setting->shard;
}

static void open_mail(resident_t *resident, household_t *house, const char *from,
                      const Warren__Mail *mail)
{
    step_t *step = &house->step;
    if (post_expects(resident->post, from, mail->number)) {
        const Warren__Letter *letter = codec_unpack(step->scratch, &warren__letter__descriptor,
                                                    mail->letter.data, mail->letter.len);
        if (letter == NULL || resident->kind->open_letter == NULL ||
            !resident->kind->open_letter(resident->actor, from, letter, step)) {
            g_warning("%s cannot understand its mail from %s, which stays with the sender",
                      resident->address, from);
            return;
        }
        post_count_received(resident->post, from, step);
        count_handoff(house, from, letter);
    }
    post_acknowledge(resident->post, from, step);
}

static int64_t actor_deadline_ms(const resident_t *resident)
{
    const actor_kind_t *kind = resident->kind;
    return kind->deadline_ms != NULL ? kind->deadline_ms(resident->actor) : ACTOR_NO_DEADLINE;
}

static bool has_unsaved(const resident_t *resident)
{
    return resident->kind->has_unsaved(resident->actor) || post_has_unsaved(resident->post);
}

/* A durable write carries the lazy changes too: a late one could bring back what has left. */
static void save(resident_t *resident, household_t *house, step_t *step)
{
    resident->kind->save(resident->actor, step);
    post_save(resident->post, step);
    resident->save_at_ms = ACTOR_NO_DEADLINE;
    resident->written = commit_gate_write(house->gate, resident->address, step->rows);
    if (step->is_durable) {
        resident->awaited = resident->written;
    }
}

static int64_t next_lazy_save_ms(const resident_t *resident, int64_t now_ms)
{
    const actor_kind_t *kind = resident->kind;
    int64_t turn = now_ms / LAZY_SAVE_EVERY_MS + 1;
    if (kind->has_only_fleeting_unsaved != NULL &&
        kind->has_only_fleeting_unsaved(resident->actor) && !post_has_unsaved(resident->post)) {
        /* The low bits of the hash have chosen the worker. */
        int64_t own_turn =
            (int64_t)((address_hash(resident->address) >> CHAR_BIT) % FLEETING_SAVE_TURNS);
        turn += (own_turn + FLEETING_SAVE_TURNS - turn % FLEETING_SAVE_TURNS) % FLEETING_SAVE_TURNS;
    }
    return turn * LAZY_SAVE_EVERY_MS;
}

static void save_if_due(resident_t *resident, household_t *house, step_t *step)
{
    bool has_written = step->is_durable && step->rows->len > 0;
    if (!has_written && !has_unsaved(resident)) {
        return;
    }
    if (step->is_durable || house->is_saving_all || resident->is_only_rung ||
        step->now_ms >= resident->save_at_ms) {
        save(resident, house, step);
    } else {
        int64_t next_ms = next_lazy_save_ms(resident, step->now_ms);
        resident->save_at_ms = MIN(resident->save_at_ms, next_ms);
    }
}

static void report_placement(const resident_t *resident, const char *desk, uint64_t ticket,
                             step_t *step)
{
    Warren__Placement placement = WARREN__PLACEMENT__INIT;
    placement.address = (char *)resident->address;
    placement.shard = step->setting->shard;
    placement.has_generation = true;
    placement.generation = resident->residence.generation;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_PLACEMENT;
    reply.placement = &placement;
    step_report(step, desk, ticket, &reply);
}

/* The order itself follows the actor, so it is the new shard that answers it. */
static void obey_order_to_move(resident_t *resident, household_t *house,
                               const Warren__Envelope *envelope)
{
    step_t *step = &house->step;
    const Warren__Placement *order = envelope->admin_request->relocate;
    uint64_t ticket = envelope->admin_request->id;
    if (order->generation != resident->residence.generation + 1 ||
        order->shard == step->setting->shard) {
        report_placement(resident, envelope->from, ticket, step);
    } else if (house->is_store_failing ||
               directory_shard_life(house->directory, order->shard) == 0) {
        step_report_text(step, envelope->from, ticket, WARREN__CODE__UNAVAILABLE,
                         "Its shard cannot write, or cannot reach the new one.");
    } else {
        resident->residence.generation = order->generation;
        resident->residence.has_moved_to = true;
        resident->residence.moved_to = order->shard;
        inbox_add(&resident->inbox, envelope);
    }
}

static void handle(resident_t *resident, household_t *house, const Warren__Envelope *envelope)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_MAIL) {
        open_mail(resident, house, envelope->from, envelope->mail);
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_MAIL_ACK) {
        post_on_acknowledgement(resident->post, envelope->from, envelope->mail_ack,
                                house->step.now_ms);
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST &&
               envelope->admin_request->body_case == WARREN__ADMIN_REQUEST__BODY_RELOCATE) {
        obey_order_to_move(resident, house, envelope);
    } else {
        resident->kind->receive(resident->actor, envelope, &house->step);
        if (envelope->body_case == WARREN__ENVELOPE__BODY_ALARM && has_unsaved(resident)) {
            resident->save_at_ms = house->step.now_ms; /* The store waits for its next alarm. */
        }
    }
}

/* Returns how many it handled. */
static unsigned handle_fair_share(resident_t *resident, household_t *house)
{
    step_t *step = &house->step;
    unsigned handled = 0;
    while (resident->inbox.count > 0 && handled < MESSAGES_PER_TURN_MAX &&
           step->output_bytes < HELD_BYTES_MAX && !resident_is_leaving(resident)) {
        const Warren__Envelope *envelope = inbox_take(&resident->inbox, step->scratch);
        if (envelope != NULL) {
            handle(resident, house, envelope);
        }
        handled++;
    }
    return handled;
}

static void fire_timers(resident_t *resident, household_t *house)
{
    step_t *step = &house->step;
    if (resident->gateway_losses != house->gateway_losses && resident->kind->on_gateway_lost) {
        resident->kind->on_gateway_lost(resident->actor, step);
    }
    resident->gateway_losses = house->gateway_losses;
    if (actor_deadline_ms(resident) <= step->now_ms) {
        resident->kind->wake(resident->actor, step);
    }
    post_resend_due(resident->post, step);
}

static void depart(resident_t *resident, household_t *house)
{
    step_t *step = &house->step;
    if (resident->kind->pack_live != NULL) {
        resident->parting_live = resident->kind->pack_live(resident->actor, step);
    }
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.residence = &resident->residence;
    step_write(step, &rows);
    step->is_durable = true;
    save(resident, house, step);
    unload(resident);
    resident->knowledge = KNOWLEDGE_NONE;
    resident->has_stored_mail = false;
    resident->retry_at_ms = 0;
}

void resident_run(resident_t *resident, household_t *house, int64_t now_ms)
{
    if (commit_gate_is_committed(house->gate, resident->awaited)) {
        resident->held_bytes = 0;
    }
    step_t *step = begin_step(resident, house, now_ms);
    renew_if_outdated(resident, house);
    fire_timers(resident, house);
    unsigned handled = handle_fair_share(resident, house);
    post_send_letters(resident->post, step);
    if (resident_is_leaving(resident)) {
        depart(resident, house);
    } else {
        save_if_due(resident, house, step);
    }

    house->steps += handled;
    resident->load = resident_recent_load(resident, now_ms) + handled + step->envelopes->len;
    resident->held_bytes += step->output_bytes;
    household_end_step(house, resident->awaited);
}

void resident_refuse(resident_t *resident, household_t *house, const Warren__Envelope *envelope,
                     int64_t now_ms)
{
    if (resident->actor != NULL) {
        resident->kind->refuse(resident->actor, envelope, begin_step(resident, house, now_ms));
        household_end_step(house, 0);
    }
}

bool resident_is_backed_up(const resident_t *resident, const household_t *house)
{
    return resident->held_bytes > HELD_BYTES_MAX &&
           !commit_gate_is_committed(house->gate, resident->awaited);
}

int64_t resident_deadline_ms(const resident_t *resident)
{
    int64_t deadline_ms = actor_deadline_ms(resident);
    int64_t resend_at_ms = post_deadline_ms(resident->post);
    deadline_ms = MIN(deadline_ms, resend_at_ms);
    return MIN(deadline_ms, resident->save_at_ms);
}

bool resident_is_at_rest(const resident_t *resident)
{
    const actor_kind_t *kind = resident->kind;
    return resident->inbox.count == 0 && post_pending(resident->post) == 0 &&
           !has_unsaved(resident) && (kind->is_busy == NULL || !kind->is_busy(resident->actor));
}
