#include "messages/mailbox.h"
#include "tests/support/suite.h"

enum {
    NOW_MS = 1000,
    MANY = 50000, /* More bytes than a mailbox or a postbag keeps between turns. */
};

TestSuite(mailbox, .init = bus_start_up, .fini = bus_shut_down, .timeout = TEST_TIMEOUT_S);

/* A station that numbers what it sends to itself. */
typedef struct {
    postbag_t *outgoing;
    uint64_t to_send;
    uint64_t sent;
    uint64_t received;
} echo_t;

static void receive(void *self, const parcel_t *parcel, G_GNUC_UNUSED int64_t now_ms)
{
    echo_t *echo = self;
    echo->received += parcel->envelope->mail_ack == echo->received;
}

static int64_t turn(void *self, G_GNUC_UNUSED int64_t now_ms)
{
    echo_t *echo = self;
    for (; echo->sent < echo->to_send; echo->sent++) {
        Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
        envelope.to = "echo";
        envelope.from = "echo";
        envelope.body_case = WARREN__ENVELOPE__BODY_MAIL_ACK;
        envelope.mail_ack = echo->sent;
        postbag_add(echo->outgoing, "echo", &envelope);
    }
    return STATION_NO_DEADLINE;
}

Test(mailbox, what_a_station_sends_itself_comes_in_order_at_a_turn_that_is_due_at_once)
{
    g_autoptr(postbag_t) outgoing = postbag_new();
    echo_t echo = {.outgoing = outgoing};
    station_t station = {
        .self = &echo, .mailbox = "echo", .outgoing = outgoing, .receive = receive, .turn = turn};
    mailbox_t *mailbox = mailbox_open(&station, NULL);
    cr_assert_not_null(mailbox);
    static const uint64_t counts[] = {1, MANY, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        uint64_t before = echo.received;
        echo.to_send += counts[i];
        cr_assert_eq(mailbox_pump(mailbox, NOW_MS), NOW_MS);
        cr_assert_eq(echo.received, before);
        cr_assert_eq(mailbox_pump(mailbox, NOW_MS), STATION_NO_DEADLINE);
        cr_assert_eq(echo.received, echo.sent);
    }
    mailbox_close(mailbox);
}
