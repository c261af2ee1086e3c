/* The world as an actor: it takes changes to the commons by mail and from the operator, and sends
 * a bulletin to each worker that has subscribed. Like all output, a bulletin waits for the commit
 * of what it tells, so no worker has a version that a crash could undo. */
#include "actors/actor.h"
#include "actors/world/almanac.h"
#include "actors/world/annals.h"
#include "actors/world/commons.h"
#include "actors/world/docket.h"
#include "actors/world/registrar.h"
#include "content/daytime.h"
#include "messages/address.h"

#include <string.h>

enum {
    BULLETIN_EVERY_MS = 100, /* At most, however fast the mail comes. */
};

#define SUBSCRIBER_SEPARATOR " "

typedef struct {
    almanac_t *almanac;
    listings_t *listings;
    docket_t *docket;
    annals_t *annals;
    GPtrArray *subscribers; /* The mailboxes of workers, each once. */
    uint64_t published;     /* The version of the last bulletin to all of them. */
    int64_t may_publish_at_ms;
    bool has_warned;
} steward_t;

static void *load(G_GNUC_UNUSED const setting_t *setting, G_GNUC_UNUSED const char *address,
                  const Warren__Rows *rows)
{
    almanac_t *almanac = almanac_load(rows);
    if (almanac == NULL) {
        return NULL;
    }
    steward_t *steward = g_new(steward_t, 1);
    *steward = (steward_t){.almanac = almanac,
                           .listings = listings_load(rows),
                           .docket = docket_load(rows, almanac),
                           .annals = annals_load(rows),
                           .subscribers = g_ptr_array_new_with_free_func(g_free),
                           .published = almanac_version(almanac)};
    return steward;
}

static void free_steward(void *actor)
{
    steward_t *steward = actor;
    annals_free(steward->annals);
    docket_free(steward->docket);
    almanac_free(steward->almanac);
    listings_free(steward->listings);
    g_ptr_array_unref(steward->subscribers);
    g_free(steward);
}

/* --- Bulletins. --- */

static void send_bulletin(const char *worker, Warren__Commons *commons, step_t *step)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_BULLETIN;
    envelope.bulletin = commons;
    step_send(step, worker, &envelope);
}

static void publish(steward_t *steward, step_t *step)
{
    Warren__Commons *commons = almanac_commons(steward->almanac, step);
    for (guint i = 0; i < steward->subscribers->len; i++) {
        send_bulletin(steward->subscribers->pdata[i], commons, step);
    }
    steward->published = commons->version;
    steward->may_publish_at_ms = step->now_ms + BULLETIN_EVERY_MS;
}

static int64_t publish_at_ms(const steward_t *steward)
{
    return steward->published != almanac_version(steward->almanac) ? steward->may_publish_at_ms
                                                                   : ACTOR_NO_DEADLINE;
}

static void enrol(steward_t *steward, const char *worker)
{
    if (!g_ptr_array_find_with_equal_func(steward->subscribers, worker, g_str_equal, NULL)) {
        g_ptr_array_add(steward->subscribers, g_strdup(worker));
    }
}

/* A worker that is up to date is told only the version. */
static void on_subscribe(steward_t *steward, const char *worker, uint64_t version, step_t *step)
{
    if (!g_str_has_prefix(worker, ADDRESS_WORKER) || !step_can_reach(step, worker)) {
        return;
    }
    enrol(steward, worker);
    Warren__Commons no_news = WARREN__COMMONS__INIT;
    no_news.has_version = true;
    no_news.version = almanac_version(steward->almanac);
    send_bulletin(worker,
                  version >= no_news.version ? &no_news : almanac_commons(steward->almanac, step),
                  step);
}

static bool is_busy(const void *actor)
{
    return ((const steward_t *)actor)->subscribers->len > 0;
}

static GBytes *pack_live(void *actor, G_GNUC_UNUSED step_t *step)
{
    const steward_t *steward = actor;
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < steward->subscribers->len; i++) {
        g_string_append(list, steward->subscribers->pdata[i]);
        g_string_append(list, SUBSCRIBER_SEPARATOR);
    }
    return g_string_free_to_bytes(list);
}

static void unpack_live(void *actor, const ProtobufCBinaryData *live, G_GNUC_UNUSED int64_t now_ms)
{
    steward_t *steward = actor;
    g_autofree char *list = g_strndup(live->len > 0 ? (const char *)live->data : "", live->len);
    g_auto(GStrv) workers = g_strsplit(list, SUBSCRIBER_SEPARATOR, -1);
    for (char **worker = workers; *worker != NULL; worker++) {
        if (g_str_has_prefix(*worker, ADDRESS_WORKER)) {
            enrol(steward, *worker);
        }
    }
    steward->published = 0; /* The old shard may have left with news untold. */
}

/* --- The operator. --- */

static void report(const steward_t *steward, const char *desk, uint64_t ticket, step_t *step)
{
    const Warren__Commons *commons = almanac_commons(steward->almanac, step);
    Warren__WorldReport world = WARREN__WORLD_REPORT__INIT;
    world.shard = step->setting->shard;
    world.time = commons_time_at(step, almanac_clock_s(steward->almanac, step));
    world.variables = commons->variables;
    world.n_variables = commons->n_variables;
    world.threats = step_list(step, commons->n_threats);
    for (size_t i = 0; i < commons->n_threats; i++) {
        Warren__ThreatLine *line = step_new(step, &warren__threat_line__descriptor);
        line->zone = commons->threats[i]->zone;
        line->threat = commons_fade(step, commons->threats[i]).level;
        world.threats[world.n_threats++] = line;
    }
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_WORLD;
    reply.world = &world;
    step_report(step, desk, ticket, &reply);
}

/* These two return NULL, or why they have changed nothing. */

static const char *set_time(almanac_t *almanac, const char *text, step_t *step)
{
    uint32_t minute = 0;
    if (!daytime_parse(text, &minute)) {
        return "A time of day reads like 08:00.";
    }
    int64_t today_s = almanac_clock_s(almanac, step) % COMMONS_SECONDS_PER_DAY;
    if (today_s / COMMONS_SECONDS_PER_MINUTE != minute) {
        int64_t ahead_s = (int64_t)minute * COMMONS_SECONDS_PER_MINUTE - today_s;
        almanac_advance_clock(almanac, ahead_s + (ahead_s < 0 ? COMMONS_SECONDS_PER_DAY : 0), step);
    }
    return NULL;
}

static const char *set_variable(almanac_t *almanac, const Warren__Assignment *assignment,
                                step_t *step)
{
    return assignment->scope == WARREN__VARIABLE__SCOPE__WORLD
               ? almanac_set_variable(almanac, assignment->variable, step)
               : "The world keeps only its own variables.";
}

/* The bulletin goes ahead of the reply, so that the operator's next command meets the change. */
static void obey(steward_t *steward, const char *desk, const Warren__AdminRequest *request,
                 step_t *step)
{
    almanac_t *almanac = steward->almanac;
    bool is_about_time = request->body_case == WARREN__ADMIN_REQUEST__BODY_SET_TIME;
    if (!request->has_order || !almanac_has_obeyed(almanac, request->order)) {
        const char *fault = is_about_time ? set_time(almanac, request->set_time, step)
                                          : set_variable(almanac, request->set_variable, step);
        if (fault != NULL) {
            step_report_text(step, desk, request->id, WARREN__CODE__BAD_REQUEST, fault);
            return;
        }
        if (request->has_order) {
            almanac_note_order(almanac, request->order, step);
        }
        publish(steward, step);
    }
    if (is_about_time) {
        report(steward, desk, request->id, step);
    } else {
        step_report_text(step, desk, request->id, WARREN__CODE__OK, NULL);
    }
}

/* The reply has the change, for the desk to take to the gateways. */
static void sentence(steward_t *steward, const char *desk, const Warren__AdminRequest *request,
                     step_t *step)
{
    uint64_t before = docket_version(steward->docket);
    if (!almanac_has_obeyed(steward->almanac, request->order)) {
        const char *refusal = NULL;
        Warren__Code code = docket_change(steward->docket, request->sanction, &refusal, step);
        if (code != WARREN__CODE__OK) {
            step_report_text(step, desk, request->id, code, refusal);
            return;
        }
        almanac_note_order(steward->almanac, request->order, step);
    }
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_SANCTION_BULLETIN;
    reply.sanction_bulletin = docket_bulletin(steward->docket, before, step);
    step_report(step, desk, request->id, &reply);
}

static void list_sanctions(const steward_t *steward, const char *desk,
                           const Warren__AdminRequest *request, step_t *step)
{
    bool wants_bans = request->body_case == WARREN__ADMIN_REQUEST__BODY_BANS;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_SANCTIONS;
    reply.sanctions =
        docket_list(steward->docket,
                    wants_bans ? WARREN__SANCTION__KIND__BAN : WARREN__SANCTION__KIND__MUTE, step);
    step_report(step, desk, request->id, &reply);
}

static void serve(steward_t *steward, const char *desk, const Warren__AdminRequest *request,
                  step_t *step)
{
    switch (request->body_case) {
    case WARREN__ADMIN_REQUEST__BODY_STATE_WORLD:
        report(steward, desk, request->id, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_SET_TIME:
    case WARREN__ADMIN_REQUEST__BODY_SET_VARIABLE:
        obey(steward, desk, request, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_SANCTION:
        sentence(steward, desk, request, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_MUTES:
    case WARREN__ADMIN_REQUEST__BODY_BANS:
        list_sanctions(steward, desk, request, step);
        break;
    case WARREN__ADMIN_REQUEST__BODY_LOG:
        annals_report(steward->annals, desk, request, step);
        break;
    default:
        break;
    }
}

/* --- Envelopes and mail. --- */

/* A gateway that is up to date is told nothing. */
static void brief_gateway(const steward_t *steward, const char *gateway, uint64_t since,
                          step_t *step)
{
    if (since != docket_version(steward->docket) && step_can_reach(step, gateway)) {
        Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
        envelope.body_case = WARREN__ENVELOPE__BODY_SANCTION_BULLETIN;
        envelope.sanction_bulletin = docket_bulletin(steward->docket, since, step);
        step_send(step, gateway, &envelope);
    }
}

static void receive(void *actor, const Warren__Envelope *envelope, step_t *step)
{
    steward_t *steward = actor;
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_SUBSCRIBE:
        on_subscribe(steward, envelope->from, envelope->subscribe, step);
        break;
    case WARREN__ENVELOPE__BODY_ADMIN_REQUEST:
        serve(steward, envelope->from, envelope->admin_request, step);
        break;
    case WARREN__ENVELOPE__BODY_PETITION:
        registrar_serve(steward->listings, envelope->from, envelope->petition, step);
        break;
    case WARREN__ENVELOPE__BODY_SANCTIONS_SINCE:
        brief_gateway(steward, envelope->from, envelope->sanctions_since, step);
        break;
    case WARREN__ENVELOPE__BODY_LOG_ENTRY:
        annals_enter(steward->annals, envelope->log_entry, step);
        step_report_logged(step, envelope->from, envelope->log_entry);
        break;
    default:
        break;
    }
}

/* One that cannot be kept is dropped, or its letter would block all that follow it. */
static void take_variable(steward_t *steward, const char *from, const Warren__Variable *variable,
                          step_t *step)
{
    const char *fault = almanac_set_variable(steward->almanac, variable, step);
    if (fault != NULL && !steward->has_warned) {
        steward->has_warned = true;
        g_warning("dropped a world variable from %s, and will drop others without a word. %s", from,
                  fault);
    }
}

static bool open_letter(void *actor, const char *from, const Warren__Letter *letter, step_t *step)
{
    steward_t *steward = actor;
    switch (letter->body_case) {
    case WARREN__LETTER__BODY_TALLIES:
        for (size_t i = 0; i < letter->tallies->n_tallies; i++) {
            almanac_add_tally(steward->almanac, letter->tallies->tallies[i], step);
        }
        return true;
    case WARREN__LETTER__BODY_THREAT:
        almanac_raise_threat(steward->almanac, letter->threat->zone, letter->threat->level, step);
        return true;
    case WARREN__LETTER__BODY_VARIABLE:
        take_variable(steward, from, letter->variable, step);
        return true;
    case WARREN__LETTER__BODY_LISTING:
        listings_rename(steward->listings, letter->listing->id, letter->listing->name, step);
        return true;
    case WARREN__LETTER__BODY_CLOCK_ADVANCE_S:
        almanac_advance_clock(steward->almanac, letter->clock_advance_s, step);
        return true;
    case WARREN__LETTER__BODY_LOG_ENTRY:
        annals_enter(steward->annals, letter->log_entry, step);
        return true;
    default:
        return false;
    }
}

static void wake(void *actor, step_t *step)
{
    steward_t *steward = actor;
    docket_expire(steward->docket, step);
    annals_prune(steward->annals, step);
    if (publish_at_ms(steward) <= step->now_ms) {
        publish(steward, step);
    }
}

static int64_t deadline_ms(const void *actor)
{
    const steward_t *steward = actor;
    int64_t expiry_ms =
        MIN(docket_deadline_ms(steward->docket), annals_deadline_ms(steward->annals));
    return MIN(publish_at_ms(steward), expiry_ms);
}

/* All that it takes is sent again. */
static void refuse(G_GNUC_UNUSED void *steward, G_GNUC_UNUSED const Warren__Envelope *envelope,
                   G_GNUC_UNUSED step_t *step)
{
}

static void save(void *steward, step_t *step)
{
    almanac_save(((steward_t *)steward)->almanac, step);
}

static bool has_unsaved(const void *steward)
{
    return almanac_has_unsaved(((const steward_t *)steward)->almanac);
}

const actor_kind_t world_kind = {
    .prefix = ADDRESS_WORLD,
    .load = load,
    .free = free_steward,
    .receive = receive,
    .open_letter = open_letter,
    .refuse = refuse,
    .wake = wake,
    .deadline_ms = deadline_ms,
    .save = save,
    .has_unsaved = has_unsaved,
    .is_busy = is_busy,
    .pack_live = pack_live,
    .unpack_live = unpack_live,
};
