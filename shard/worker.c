#include "actors/scripts/scripts.h"
#include "messages/address.h"
#include "shard/worker_state.h"

#include <string.h>

enum {
    /* A turn ends after this many steps, so that its output and its write are not kept waiting, and
     * nor are other workers that could be acting on them. */
    STEPS_PER_TURN_MAX = 256,
    UNLOAD_AGAIN_MS = 100,
    /* They cannot unload while their mail waits for a shard that is down. Past this many, an alarm
     * loads no more, and the store rings it again later. */
    RUNG_RESIDENTS_MAX = 1024,
};

static bool can_reach(const void *directory, const char *address)
{
    return directory_route(directory, address) != NULL;
}

static int compare_addresses(const void *left, const void *right)
{
    return strcmp(left, right);
}

worker_t *worker_new(const worker_options_t *options, uint32_t index)
{
    g_autofree char *mailbox = address_of_worker(options->shard, index);
    g_autofree char *store = address_of_store(options->shard);
    worker_t *worker = g_new0(worker_t, 1);
    worker->options = *options;
    worker->index = index;
    worker->mailbox = g_intern_string(mailbox);
    worker->store = g_intern_string(store);
    worker->outgoing = postbag_new();
    subscription_init(&worker->subscription);
    worker->world = edition_take(options->edition);
    worker->setting = (setting_t){.world = worker->world,
                                  .shard = options->shard,
                                  .seed = options->seed,
                                  .keeps_ledger = options->ledger->entries_max > 0,
                                  .commons = worker->subscription.commons,
                                  .scripts = scripts_new(),
                                  .routes = options->directory,
                                  .can_reach = can_reach};
    step_init(&worker->house.step, &worker->setting);
    worker->house.directory = options->directory;
    worker->house.gate =
        commit_gate_new(worker->mailbox, worker->store, options->directory, worker->outgoing);
    worker->by_address = g_tree_new(compare_addresses);
    worker->residents =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)resident_free);
    worker->alarms = g_sequence_new(NULL);
    worker->gateways = g_ptr_array_new();
    worker->pulse.worker = worker->mailbox;
    return worker;
}

void worker_free(worker_t *worker)
{
    g_tree_unref(worker->by_address);
    g_hash_table_unref(worker->residents);
    name_cache_clear(&worker->addressees);
    inbox_spares_clear(&worker->house.spares);
    g_queue_clear_full(&worker->removed, g_free);
    g_sequence_free(worker->alarms);
    g_ptr_array_unref(worker->gateways);
    commit_gate_free(worker->house.gate);
    step_destroy(&worker->house.step);
    scripts_free(worker->setting.scripts);
    subscription_destroy(&worker->subscription);
    stopwatch_free(worker->stopwatch);
    postbag_free(worker->outgoing);
    world_free(worker->world);
    g_free(worker);
}

void worker_send(worker_t *worker, const char *mailbox, Warren__Envelope *envelope)
{
    envelope->to = (char *)mailbox;
    envelope->from = (char *)worker->mailbox;
    postbag_add(worker->outgoing, mailbox, envelope);
}

resident_t *worker_add_resident(worker_t *worker, const char *address)
{
    resident_t *resident = resident_new(address, actor_kind_of(address));
    resident->inbox.spares = &worker->house.spares;
    g_hash_table_insert(worker->residents, (char *)resident->address, resident);
    g_tree_insert(worker->by_address, (char *)resident->address, resident);
    return resident;
}

static void set_only_rung(worker_t *worker, resident_t *resident, bool is_only_rung)
{
    worker->rung += (guint)is_only_rung - (guint)resident->is_only_rung;
    resident->is_only_rung = is_only_rung;
}

void worker_remove_resident(worker_t *worker, resident_t *resident)
{
    set_only_rung(worker, resident, false);
    name_cache_set(&worker->addressees, resident->address, NULL);
    g_tree_remove(worker->by_address, resident->address);
    g_hash_table_remove(worker->residents, resident->address);
}

static void enqueue(GQueue *queue, resident_t *resident)
{
    if (!resident->is_queued) {
        resident->is_queued = true;
        g_queue_push_tail_link(queue, &resident->link);
    }
}

static resident_t *dequeue(GQueue *queue)
{
    resident_t *resident = g_queue_pop_head_link(queue)->data;
    resident->is_queued = false;
    return resident;
}

void worker_run_soon(worker_t *worker, resident_t *resident)
{
    enqueue(&worker->runnable, resident);
}

void worker_run_after_commit(worker_t *worker, resident_t *resident)
{
    enqueue(&worker->stalled, resident);
}

void worker_run_all_soon(worker_t *worker)
{
    for (GTreeNode *node = g_tree_node_first(worker->by_address); node != NULL;
         node = g_tree_node_next(node)) {
        worker_run_soon(worker, g_tree_node_value(node));
    }
}

void worker_rouse(worker_t *worker, const char *address)
{
    if (actor_kind_of(address) != NULL && lodging_is_my_turn(worker, address) &&
        !g_hash_table_contains(worker->residents, address)) {
        resident_t *resident = worker_add_resident(worker, address);
        resident->has_stored_mail = true;
        worker_run_soon(worker, resident);
    }
}

void worker_visit_removed(worker_t *worker, const char *address)
{
    uint32_t shard = 0;
    if (directory_shard_of(worker->options.directory, address, &shard) &&
        shard == worker->options.shard && lodging_is_my_turn(worker, address)) {
        g_queue_push_tail(&worker->removed, g_strdup(address));
    }
}

static void rouse_removed(worker_t *worker)
{
    while (worker->removed.length > 0 && worker->rung < RUNG_RESIDENTS_MAX && !worker->is_closed) {
        g_autofree char *address = g_queue_pop_head(&worker->removed);
        if (!g_hash_table_contains(worker->residents, address)) {
            resident_t *resident = worker_add_resident(worker, address);
            resident->has_stored_mail = true;
            set_only_rung(worker, resident, true);
            worker_run_soon(worker, resident);
        }
    }
}

static void on_committed(worker_t *worker, const Warren__Committed *committed)
{
    worker->house.is_store_failing = committed->failing;
    commit_gate_on_committed(worker->house.gate, committed->number);
    while (worker->stalled.length > 0) {
        worker_run_soon(worker, dequeue(&worker->stalled));
    }
}

static void receive_own(worker_t *worker, const Warren__Envelope *envelope, int64_t now_ms)
{
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_COMMITTED:
        on_committed(worker, envelope->committed);
        break;
    case WARREN__ENVELOPE__BODY_LOADED:
        lodging_on_loaded(worker, envelope->loaded, now_ms);
        break;
    case WARREN__ENVELOPE__BODY_RELOCATION:
        lodging_on_relocation(worker, envelope->from, envelope->relocation);
        break;
    case WARREN__ENVELOPE__BODY_RELOCATED:
        lodging_on_relocated(worker, envelope->relocated);
        break;
    case WARREN__ENVELOPE__BODY_BULLETIN:
        subscription_on_bulletin(&worker->subscription, envelope->bulletin);
        worker->setting.commons = worker->subscription.commons;
        break;
    case WARREN__ENVELOPE__BODY_ADMIN_REQUEST:
        worker_report(worker, envelope->from, envelope->admin_request, now_ms);
        break;
    default:
        break;
    }
}

/* Makes a resident for an envelope. NULL if the envelope is not to be served here. */
static resident_t *admit(worker_t *worker, const Warren__Envelope *envelope, int64_t now_ms)
{
    bool is_alarm = envelope->body_case == WARREN__ENVELOPE__BODY_ALARM;
    if (actor_kind_of(envelope->to) == NULL || lodging_forward(worker, envelope) ||
        (is_alarm && worker->rung >= RUNG_RESIDENTS_MAX)) {
        return NULL;
    }
    resident_t *resident = worker_add_resident(worker, envelope->to);
    resident->active_at_ms = now_ms;
    set_only_rung(worker, resident, is_alarm);
    return resident;
}

/* An alarm is no reason to stay loaded, and nor are the answers to what it made the actor do. */
static void note_activity(worker_t *worker, resident_t *resident, Warren__Envelope__BodyCase kind,
                          int64_t now_ms)
{
    if (kind == WARREN__ENVELOPE__BODY_ALARM) {
        return;
    }
    resident->active_at_ms = now_ms;
    if (kind != WARREN__ENVELOPE__BODY_MAIL_ACK && kind != WARREN__ENVELOPE__BODY_KNOCK_ANSWER) {
        set_only_rung(worker, resident, false);
    }
}

static void receive_for_actor(worker_t *worker, const parcel_t *parcel, int64_t now_ms)
{
    const Warren__Envelope *envelope = parcel->envelope;
    resident_t *resident = g_hash_table_lookup(worker->residents, envelope->to);
    if (resident == NULL) {
        resident = admit(worker, envelope, now_ms);
    }
    if (resident == NULL) {
        return;
    }
    name_cache_set(&worker->addressees, resident->address, resident);
    note_activity(worker, resident, envelope->body_case, now_ms);
    if (envelope->body_case == WARREN__ENVELOPE__BODY_MAIL_ACK && resident->post != NULL) {
        /* At once, as it frees memory even while the actor may not run. */
        post_on_acknowledgement(resident->post, envelope->from, envelope->mail_ack, now_ms);
    } else if (!inbox_offer(&resident->inbox, envelope->body_case, parcel->bytes, parcel->size,
                            worker->options.config->inbox_messages)) {
        worker->refused++;
        resident_refuse(resident, &worker->house, envelope, now_ms);
    }
    worker_run_soon(worker, resident);
}

/* The usual case: the actor has had an envelope before, and its inbox has room. */
static bool shelve(void *self, const label_t *label, const uint8_t *bytes, size_t size,
                   int64_t now_ms)
{
    worker_t *worker = self;
    resident_t *resident = name_cache_find(&worker->addressees, label->to, label->to_length);
    if (resident == NULL || worker->is_closed || label->kind == WARREN__ENVELOPE__BODY_MAIL_ACK ||
        !inbox_offer(&resident->inbox, label->kind, bytes, size,
                     worker->options.config->inbox_messages)) {
        return false;
    }
    note_activity(worker, resident, label->kind, now_ms);
    worker_run_soon(worker, resident);
    return true;
}

static void receive(void *self, const parcel_t *parcel, int64_t now_ms)
{
    worker_t *worker = self;
    if (strcmp(parcel->envelope->to, worker->mailbox) == 0) {
        receive_own(worker, parcel->envelope, now_ms);
    } else if (!worker->is_closed) {
        receive_for_actor(worker, parcel, now_ms);
    }
}

/* Notes which gateways are reachable, and returns whether any has ceased to be. */
static bool has_lost_a_gateway(worker_t *worker)
{
    g_autoptr(GPtrArray) before = worker->gateways;
    worker->gateways = directory_mailboxes(worker->options.directory, MAILBOXES_GATEWAYS);
    for (guint i = 0; i < before->len; i++) {
        if (!g_ptr_array_find(worker->gateways, before->pdata[i], NULL)) {
            return true;
        }
    }
    return false;
}

static void keep_roster(worker_t *worker)
{
    directory_t *directory = worker->options.directory;
    uint32_t shard = worker->options.shard;
    /* A move can race a drain. A shard that holds anything must never count as dispensable. */
    if (!directory_is_active(directory, shard) && directory_has_placements_on(directory, shard)) {
        directory_set_member(directory, shard, false);
    }
    uint64_t version = directory_roster_version(directory);
    if (version != worker->roster_version) {
        worker->roster_version = version;
        commit_gate_write_roster(worker->house.gate);
    }
}

static void follow_directory(worker_t *worker, int64_t now_ms)
{
    uint64_t version = directory_version(worker->options.directory);
    if (version == worker->directory_version) {
        return;
    }
    worker->directory_version = version;
    subscription_follow(&worker->subscription, worker->options.directory, now_ms);
    bool has_lost = has_lost_a_gateway(worker);
    worker->house.gateway_losses += has_lost;
    if (has_lost || worker->unplaced > 0) {
        worker_run_all_soon(worker);
    }
    if (worker->index == 0) {
        keep_roster(worker);
    }
}

static bool is_idle(const worker_t *worker)
{
    return g_hash_table_size(worker->residents) ==
           (guint)g_hash_table_contains(worker->residents, ADDRESS_WORLD);
}

static void keep_subscribed(worker_t *worker, int64_t now_ms)
{
    subscription_t *subscription = &worker->subscription;
    if (subscription_take_turn(subscription, is_idle(worker), now_ms) && !worker->is_closed) {
        Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
        envelope.body_case = WARREN__ENVELOPE__BODY_SUBSCRIBE;
        envelope.subscribe = subscription->commons->version;
        worker->house.step.self = worker->mailbox;
        step_send(&worker->house.step, ADDRESS_WORLD, &envelope);
        household_end_step(&worker->house, 0);
    }
    bool was_holding = worker->is_holding_rooms;
    worker->is_holding_rooms = subscription_is_awaited(subscription);
    if (was_holding && !worker->is_holding_rooms) {
        worker_run_all_soon(worker);
    }
}

static void schedule(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    if (resident->inbox.count > 0 || resident->actor == NULL) {
        worker_run_soon(worker, resident);
        return;
    }
    int64_t deadline_ms = resident_deadline_ms(resident);
    int64_t stay_ms = resident->is_only_rung ? 0 : worker->options.config->unload_after_millis;
    int64_t unload_at_ms = resident->active_at_ms + stay_ms;
    if (!resident_is_at_rest(resident)) {
        alarm_set(worker->alarms, &resident->alarm, deadline_ms);
    } else if (now_ms < unload_at_ms) {
        alarm_set(worker->alarms, &resident->alarm, MIN(deadline_ms, unload_at_ms));
    } else if (!commit_gate_is_committed(worker->house.gate, resident->written)) {
        /* A load before that commit would read stale rows. */
        alarm_set(worker->alarms, &resident->alarm, now_ms + UNLOAD_AGAIN_MS);
    } else {
        worker_remove_resident(worker, resident);
    }
}

static void run_actor(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    if (worker->stopwatch == NULL) {
        resident_run(resident, &worker->house, now_ms);
    } else if (!stopwatch_run(worker->stopwatch, resident, &worker->house, now_ms)) {
        g_clear_pointer(&worker->stopwatch, stopwatch_free);
    }
}

static void run(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    household_t *house = &worker->house;
    if (commit_gate_waiting_bytes(house->gate) > worker->options.config->write_queue_bytes ||
        resident_is_backed_up(resident, house)) {
        worker_run_after_commit(worker, resident);
        return;
    }
    pulse_begin(&worker->pulse, resident->address);
    if (resident->actor == NULL || resident->incoming != NULL) {
        house->steps++;
        lodging_take_turn(worker, resident, now_ms);
    } else {
        run_actor(worker, resident, now_ms);
        schedule(worker, resident, now_ms);
    }
    pulse_end(&worker->pulse);
}

/* With many actors, a short step mostly waits for memory. The next one's can be on its way. */
static void prefetch_next(const GQueue *runnable)
{
    if (runnable->head == NULL) {
        return;
    }
    const resident_t *next = runnable->head->data;
    __builtin_prefetch(next->inbox.first);
    __builtin_prefetch(next->address);
    __builtin_prefetch(next->post);
    __builtin_prefetch(next->actor);
    __builtin_prefetch(runnable->head->next);
}

static int64_t turn(void *self, int64_t now_ms)
{
    worker_t *worker = self;
    worker_follow_edition(worker);
    follow_directory(worker, now_ms);
    keep_subscribed(worker, now_ms);
    for (resident_t *due;
         !worker->is_closed && (due = alarms_take_due(worker->alarms, now_ms)) != NULL;) {
        worker_run_soon(worker, due);
    }
    uint64_t steps_max = worker->house.steps + STEPS_PER_TURN_MAX;
    for (guint left = worker->runnable.length; left > 0 && worker->house.steps < steps_max;
         left--) {
        resident_t *resident = dequeue(&worker->runnable);
        prefetch_next(&worker->runnable);
        run(worker, resident, now_ms);
    }
    commit_gate_end_turn(worker->house.gate);
    rouse_removed(worker);
    if (worker->runnable.length > 0) {
        return now_ms;
    }
    int64_t alarm_at_ms = alarms_next_ms(worker->alarms);
    int64_t renew_at_ms = subscription_due_ms(&worker->subscription, is_idle(worker));
    return MIN(alarm_at_ms, renew_at_ms);
}

/* Takes no more messages, finishes those it has, and saves the lazy changes. */
static bool wind_down(void *self, G_GNUC_UNUSED int64_t now_ms)
{
    worker_t *worker = self;
    if (!worker->is_closed) {
        worker->is_closed = true;
        worker->house.is_saving_all = true;
        worker_run_all_soon(worker);
    }
    return worker->runnable.length == 0 && commit_gate_waiting_bytes(worker->house.gate) == 0;
}

station_t worker_station(worker_t *worker)
{
    return (station_t){.self = worker,
                       .mailbox = worker->mailbox,
                       .outgoing = worker->outgoing,
                       .receive = receive,
                       .shelve = shelve,
                       .turn = turn,
                       .wind_down = wind_down};
}

const pulse_t *worker_pulse(const worker_t *worker)
{
    return &worker->pulse;
}
