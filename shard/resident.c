#include "shard/resident.h"

#include "messages/codec.h"

enum {
    MESSAGES_PER_TURN_MAX = 32,
    HELD_BYTES_MAX = 1024 * 1024,
    /* With this much unacknowledged mail, an actor starts no more journeys. */
    PENDING_LETTERS_MAX = 4096,
    /* Lazy changes are saved when the time is a multiple of this, so that they share a commit. */
    LAZY_SAVE_EVERY_MS = 2000,
};

resident_t *resident_new(const char *address, const actor_kind_t *kind)
{
    resident_t *resident = g_new0(resident_t, 1);
    resident->address = g_intern_string(address);
    resident->kind = kind;
    resident->save_at_ms = ACTOR_NO_DEADLINE;
    resident->alarm.owner = resident;
    resident->link.data = resident;
    return resident;
}

static void unload(resident_t *resident)
{
    g_clear_pointer(&resident->actor, resident->kind->free);
    g_clear_pointer(&resident->post, post_free);
}

void resident_free(resident_t *resident)
{
    alarm_cancel(&resident->alarm);
    inbox_clear(&resident->inbox);
    unload(resident);
    g_free(resident);
}

bool resident_load(resident_t *resident, const setting_t *setting, const Warren__Rows *rows)
{
    resident->actor = resident->kind->load(setting, resident->address, rows);
    resident->post = post_load(rows);
    if (resident->actor == NULL || resident->post == NULL) {
        unload(resident);
    }
    return resident->actor != NULL;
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

static void end_step(household_t *house, uint64_t awaited)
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
static void save_if_due(resident_t *resident, household_t *house, step_t *step)
{
    if (!has_unsaved(resident)) {
        return;
    }
    if (!step->is_durable && !house->is_saving_all && step->now_ms < resident->save_at_ms) {
        int64_t next_ms = (step->now_ms / LAZY_SAVE_EVERY_MS + 1) * LAZY_SAVE_EVERY_MS;
        resident->save_at_ms = MIN(resident->save_at_ms, next_ms);
        return;
    }
    resident->kind->save(resident->actor, step);
    post_save(resident->post, step);
    resident->save_at_ms = ACTOR_NO_DEADLINE;
    resident->written = commit_gate_write(house->gate, resident->address, step->rows);
    if (step->is_durable) {
        resident->awaited = resident->written;
    }
}

void resident_run(resident_t *resident, household_t *house, int64_t now_ms)
{
    if (commit_gate_is_committed(house->gate, resident->awaited)) {
        resident->held_bytes = 0;
    }
    step_t *step = begin_step(resident, house, now_ms);
    if (actor_deadline_ms(resident) <= now_ms) {
        resident->kind->wake(resident->actor, step);
    }
    post_resend_due(resident->post, step);

    for (int i = 0; i < MESSAGES_PER_TURN_MAX && step->output_bytes < HELD_BYTES_MAX; i++) {
        const Warren__Envelope *envelope = inbox_take(&resident->inbox, step->scratch);
        if (envelope == NULL) {
            break;
        }
        if (envelope->body_case == WARREN__ENVELOPE__BODY_MAIL) {
            open_mail(resident, house, envelope->from, envelope->mail);
        } else {
            resident->kind->receive(resident->actor, envelope, step);
        }
        resident->active_at_ms = now_ms;
        house->steps++;
    }

    post_send_letters(resident->post, step);
    save_if_due(resident, house, step);
    resident->held_bytes += step->output_bytes;
    end_step(house, resident->awaited);
}

void resident_refuse(resident_t *resident, household_t *house, const Warren__Envelope *envelope,
                     int64_t now_ms)
{
    if (resident->actor != NULL) {
        resident->kind->refuse(resident->actor, envelope, begin_step(resident, house, now_ms));
        end_step(house, 0);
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
