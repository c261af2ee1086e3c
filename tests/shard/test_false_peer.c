/* Envelopes that no sound process sends, and that take several steps to do harm. */
#include "messages/codec.h"
#include "messages/mapping.h"
#include "shard/commit_gate.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

#define PLAYER(id)                                                                         \
    "{'id': '" id "', 'kind': 'player', 'name': 'Cy', 'quantity': 1, 'state': {'player': " \
    "{'login': 1, 'series': 1, 'hops': 1, 'last_request': 0, 'last_code': 'ok'}}}"
#define ITEM(id)  \
    "{'id': '" id \
    "', 'kind': 'item', 'name': 'a key', 'template': 'key', 'quantity': 1, 'state': {}}"

TestSuite(false_peer, .timeout = TEST_TIMEOUT_S);

Test(false_peer, cannot_have_a_write_count_as_committed_before_it_is_sent)
{
    g_autoptr(directory_t) directory = directory_new();
    g_autoptr(postbag_t) outgoing = postbag_new();
    commit_gate_t *gate = commit_gate_new("worker:0.0", "store:0", directory, outgoing);
    g_autoptr(GByteArray) rows = g_byte_array_append(g_byte_array_new(), (const guint8 *)"", 1);
    uint64_t number = commit_gate_write(gate, "room:hall", rows);
    commit_gate_on_committed(gate, UINT64_MAX);
    cr_assert_not(commit_gate_is_committed(gate, number));
    cr_assert_eq(commit_gate_write(gate, "room:yard", rows), number);
    commit_gate_free(gate);
}

static void send_to_hall(stage_t *stage, uint64_t number, const char *entities)
{
    g_autoptr(arena_t) arena = arena_new();
    char *text = arena_printf(arena, "{'arrival': {'way': 'walk', 'entities': [%s]}}", entities);
    g_autoptr(json_t) json = json_loads(g_strdelimit(text, "'", '"'), 0, NULL);
    g_autoptr(GByteArray) letter = g_byte_array_new();
    codec_pack(letter, mapping_from_json(arena, &warren__letter__descriptor, json, NULL));
    Warren__Mail mail = WARREN__MAIL__INIT;
    mail.number = number;
    mail.letter = (ProtobufCBinaryData){letter->len, letter->data};
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = "room:hall";
    envelope.from = "room:cave";
    envelope.body_case = WARREN__ENVELOPE__BODY_MAIL;
    envelope.mail = &mail;
    stage_inject_envelope(stage, &envelope);
}

Test(false_peer, cannot_have_an_item_taken_for_a_traveller)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    send_to_hall(stage, 1, PLAYER("@cy") ", " ITEM("@di"));
    send_to_hall(stage, 2, PLAYER("@di"));
    assert_contains(puppet_do(ada, "look"), "an iron key");
}
