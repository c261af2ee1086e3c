#include "tests/chaos/court.h"

#include "messages/arena.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

court_t court;

static world_t *world;
static arena_t *arena;

static int64_t read_clock(void)
{
    return court.now_ms;
}

void court_answer(const char *bot, Warren__Code code)
{
    judge_reply(court.judge, bot, &(Warren__Reply){.code = code});
}

static void *fresh(const ProtobufCMessageDescriptor *descriptor)
{
    void *message = arena_alloc(arena, descriptor->sizeof_message);
    protobuf_c_message_init(descriptor, message);
    return message;
}

static char *template_of(const item_t *item)
{
    return arena_printf(arena, "%.*s", (int)strcspn(item->id, "#"), item->id);
}

static Warren__EntityLine **as_lines(const item_t *items, size_t *count)
{
    Warren__EntityLine **lines = arena_alloc(arena, ITEMS_MAX * sizeof(*lines));
    for (; items->id != NULL; items++) {
        Warren__EntityLine *line = fresh(&warren__entity_line__descriptor);
        line->id = (char *)items->id;
        line->kind = WARREN__KIND__ITEM;
        line->template_ = template_of(items);
        line->holder = (char *)items->holder;
        line->quantity = items->quantity;
        lines[(*count)++] = line;
    }
    return lines;
}

Warren__EntityReport *court_report(const char *id, const char *room, uint64_t hops,
                                   const item_t *items)
{
    Warren__EntityReport *entity = fresh(&warren__entity_report__descriptor);
    entity->id = (char *)id;
    entity->room = (char *)room;
    entity->hops = hops;
    entity->last_request = court.last_id;
    entity->contents = as_lines(items, &entity->n_contents);
    return entity;
}

void court_show(const char *bot, const char *room_id, const item_t *items)
{
    Warren__RoomView room = WARREN__ROOM_VIEW__INIT;
    Warren__Inventory inventory = WARREN__INVENTORY__INIT;
    room.id = (char *)room_id;
    room.things = arena_alloc(arena, ITEMS_MAX * sizeof(*room.things));
    inventory.things = arena_alloc(arena, ITEMS_MAX * sizeof(*inventory.things));
    for (; items->id != NULL; items++) {
        Warren__Thing *thing = fresh(&warren__thing__descriptor);
        thing->id = (char *)items->id;
        thing->template_ = template_of(items);
        thing->holder = (char *)items->holder;
        thing->quantity = items->quantity;
        thing->has_durability = world_item(world, thing->template_)->has_durability;
        thing->equipped = strcmp(thing->template_, "vest") == 0;
        if (items->holder == NULL) {
            room.things[room.n_things++] = thing;
        } else {
            inventory.things[inventory.n_things++] = thing;
        }
    }
    Warren__Event event = WARREN__EVENT__INIT;
    event.body_case = WARREN__EVENT__BODY_SNAPSHOT;
    event.snapshot = fresh(&warren__snapshot__descriptor);
    event.snapshot->room = &room;
    event.snapshot->inventory = &inventory;
    judge_event(court.judge, bot, &event);
}

void court_ask(const char *bot, action_kind_t kind, const char *target, const char *other)
{
    judge_request(court.judge, bot, ++court.last_id,
                  &(intent_t){kind, target, other, .quantity = 1});
}

void court_act(const char *bot, action_kind_t kind, const char *target, const char *other)
{
    court_ask(bot, kind, target, other);
    court_answer(bot, OK);
}

void court_expect(uint64_t lost, uint64_t duplicated)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < court.findings->lines->len; i++) {
        g_string_append_printf(all, "%s\n", (const char *)court.findings->lines->pdata[i]);
    }
    cr_assert_eq(court.findings->counts[FINDING_LOST], lost, "found:\n%s", all->str);
    cr_assert_eq(court.findings->counts[FINDING_DUPLICATED], duplicated, "found:\n%s", all->str);
    cr_assert_eq(court.findings->total, lost + duplicated, "found:\n%s", all->str);
}

void court_open(const char *text)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    world = world_load(scratch_write(scratch, "world.yaml", text), NULL);
    arena = arena_new();
    court.findings = findings_new();
    court.judge = judge_new(world, court.findings, read_clock);
}

void court_close(void)
{
    judge_free(court.judge);
    findings_free(court.findings);
    arena_free(arena);
    world_free(world);
}

void court_find_floor(const char *room_id, const item_t *items)
{
    Warren__RoomReport room = WARREN__ROOM_REPORT__INIT;
    room.id = (char *)room_id;
    room.entities = as_lines(items, &room.n_entities);
    judge_room(court.judge, &room);
}
