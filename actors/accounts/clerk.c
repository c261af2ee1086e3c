#include "actors/accounts/clerk.h"

#include "actors/orders.h"
#include "messages/address.h"

typedef struct {
    bucket_t *bucket;
    const char *desk;
    const Warren__AdminRequest *request;
    step_t *step;
} visit_t;

static void answer(const visit_t *visit, Warren__Code code, const char *message)
{
    step_report_text(visit->step, visit->desk, visit->request->id, code, message);
}

/* If there is none, it refuses and returns NULL. */
static Warren__Account *find(const visit_t *visit, const char *name)
{
    Warren__Account *account = bucket_find(visit->bucket, name);
    if (account == NULL) {
        answer(visit, WARREN__CODE__NOT_FOUND, "Nobody has that name.");
    }
    return account;
}

static void report(const visit_t *visit, const Warren__Account *account)
{
    const Warren__AccountState *state = account->state;
    Warren__AccountReport body = WARREN__ACCOUNT_REPORT__INIT;
    body.name = account->name;
    body.role = state->role;
    body.created_at_ms = state->created_at_ms;
    body.has_last_login_at_ms = state->has_last_login_at_ms;
    body.last_login_at_ms = state->last_login_at_ms;
    body.last_address = state->last_address;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_ACCOUNT;
    reply.account = &body;
    step_report(visit->step, visit->desk, visit->request->id, &reply);
}

static void touch_durably(const visit_t *visit, Warren__Account *account)
{
    bucket_touch(visit->bucket, account);
    visit->step->is_durable = true;
}

/* False for an order that has been obeyed, whose late copy must not undo what came after. */
static bool take_order(const visit_t *visit, Warren__Account *account)
{
    Warren__AccountState *state = account->state;
    if (orders_has(state->orders, state->n_orders, visit->request->order)) {
        return false;
    }
    orders_add(&state->orders, &state->n_orders, visit->request->order);
    touch_durably(visit, account);
    return true;
}

/* The desk goes on to have the gateways close the connection. */
static void kick(const visit_t *visit, Warren__Account *account)
{
    bucket_set_token(visit->bucket, account, NULL, visit->step);
    answer(visit, WARREN__CODE__OK, NULL);
}

static void appoint(const visit_t *visit, Warren__Account *account)
{
    if (take_order(visit, account)) {
        RECORD_SET(account->state, role, visit->request->role->role);
    }
    report(visit, account);
}

static void reset_password(const visit_t *visit, Warren__Account *account)
{
    Warren__AccountState *state = account->state;
    const char *hash = visit->request->reset_password->password_hash;
    if (state->password_hash == NULL || hash == NULL) {
        answer(visit, WARREN__CODE__NOT_ALLOWED, "A bot has no password.");
        return;
    }
    if (take_order(visit, account)) {
        record_set_text(&state->password_hash, hash);
        if (state->link != NULL) {
            step_evict(visit->step, state->link, WARREN__GOODBYE__REASON__KICKED);
            g_clear_pointer(&state->link, record_free);
        }
        bucket_next_login(visit->bucket, account, NULL, visit->step);
        bucket_set_token(visit->bucket, account, NULL, visit->step);
    }
    report(visit, account);
}

/* A request that changes anything is vouched for to one order, so it is never applied twice. */
static void vouch(const visit_t *visit, Warren__Account *account)
{
    Warren__AccountState *state = account->state;
    const Warren__Vouch *asked = visit->request->vouch;
    if (asked->staff->login != state->login) {
        answer(visit, WARREN__CODE__NOT_ALLOWED, "That login has ended.");
        return;
    }
    if (asked->is_change && asked->staff->request > state->staff_request) {
        RECORD_SET(state, staff_request, asked->staff->request);
        RECORD_SET(state, staff_order, visit->request->order);
        touch_durably(visit, account);
    } else if (asked->is_change && visit->request->order != state->staff_order) {
        answer(visit, WARREN__CODE__ALREADY_HANDLED,
               "That was already handled. 'admin log' tells how it ended.");
        return;
    }
    report(visit, account);
}

static void list_staff(const visit_t *visit)
{
    GTree *accounts = visit->bucket->accounts;
    Warren__StaffList list = WARREN__STAFF_LIST__INIT;
    list.staff = step_list(visit->step, (size_t)g_tree_nnodes(accounts));
    for (GTreeNode *node = g_tree_node_first(accounts); node != NULL;
         node = g_tree_node_next(node)) {
        const Warren__Account *account = g_tree_node_value(node);
        if (account->state->role != WARREN__STAFF__RANK__PLAYER) {
            Warren__Appointment *line = step_new(visit->step, &warren__appointment__descriptor);
            line->player = account->name;
            line->role = account->state->role;
            list.staff[list.n_staff++] = line;
        }
    }
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_STAFF;
    reply.staff = &list;
    step_report(visit->step, visit->desk, visit->request->id, &reply);
}

static void describe(const visit_t *visit, Warren__Account *account)
{
    report(visit, account);
}

static void attend(const visit_t *visit, const char *name,
                   void (*serve)(const visit_t *visit, Warren__Account *account))
{
    Warren__Account *account = find(visit, name);
    if (account != NULL) {
        serve(visit, account);
    }
}

void clerk_serve(bucket_t *bucket, const char *desk, const Warren__AdminRequest *request,
                 step_t *step)
{
    const visit_t visit = {bucket, desk, request, step};
    switch (request->body_case) {
    case WARREN__ADMIN_REQUEST__BODY_KICK:
        attend(&visit, request->kick, kick);
        break;
    case WARREN__ADMIN_REQUEST__BODY_ACCOUNT:
        attend(&visit, request->account, describe);
        break;
    case WARREN__ADMIN_REQUEST__BODY_ROLE:
        attend(&visit, request->role->player, appoint);
        break;
    case WARREN__ADMIN_REQUEST__BODY_RESET_PASSWORD:
        attend(&visit, request->reset_password->player, reset_password);
        break;
    case WARREN__ADMIN_REQUEST__BODY_VOUCH:
        attend(&visit, request->vouch->staff->name, vouch);
        break;
    case WARREN__ADMIN_REQUEST__BODY_STAFF:
        list_staff(&visit);
        break;
    default:
        break;
    }
}

void clerk_forward_log_entry(const char *desk, Warren__AdminLogEntry *entry, step_t *step)
{
    if (step->is_congested) {
        return; /* The desk keeps it, and tries again. */
    }
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_LOG_ENTRY;
    letter.log_entry = entry;
    step_post(step, ADDRESS_WORLD, &letter);
    step_report_logged(step, desk, entry);
}
