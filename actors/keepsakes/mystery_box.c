/* A mystery box. Opening one is only a note on the player, until a single step swaps the box for
 * its prize. The box's id decides the roll, so no way of trying again gives another. */
#include "actors/estates/pieces.h"
#include "actors/estates/siting.h"
#include "actors/keepsakes/keepsake.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/population/loot_table.h"
#include "actors/room/draft.h"
#include "actors/verbs/naming.h"

static const Warren__Opening *opening_of(const entity_t *being)
{
    return entity_is_player(being) ? player_state(being)->opening : NULL;
}

static void forget_opening(room_t *room, entity_t *player, step_t *step)
{
    Warren__PlayerState *state = player_edit(room, player);
    g_clear_pointer(&state->opening, record_free);
    step->is_durable = true;
}

static bool is_being_opened(const room_t *room, const entity_t *box)
{
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        const Warren__Opening *opening = opening_of(link->data);
        if (opening != NULL && room_entity(room, opening->box) == box) {
            return true;
        }
    }
    return false;
}

/* Why the player cannot open it, or NULL. */
static const char *find_fault(const entity_t *box, const entity_t *player)
{
    if (!object_belongs_to(box, player) && !object_is_the_worlds(box)) {
        return object_is_placed(box) ? "Only its owner may open it." : "Pick it up first.";
    }
    if (box->nested > 0) {
        return "Empty it first.";
    }
    return box->def->prizes == NULL ? "It will not open." : NULL;
}

static void use(deed_t *deed, entity_t *box)
{
    room_t *room = deed->room;
    const char *fault = find_fault(box, deed->player);
    if (opening_of(deed->player) != NULL) {
        fault = "You are opening a box already. Wait, or try 'cancel'.";
    } else if (fault == NULL && is_being_opened(room, box)) {
        fault = "Somebody else is opening it.";
    }
    if (!deed_check(deed, fault)) {
        return;
    }
    Warren__Opening opening = WARREN__OPENING__INIT;
    opening.box = box->record->id;
    opening.entries = box->record->state->entries;
    opening.ends_at_ms =
        step_time_after(deed->step->now_ms, room_rules(room)->furniture->box_millis);
    player_edit(room, deed->player)->opening = record_copy(&opening.base);
    deed->step->is_durable = true;
    keepsake_tell(deed, box,
                  (story_t){.kind = "box_opening", .pattern = "$A {start|starts} to open $I."});
}

static void give_up(room_t *room, entity_t *player, const char *pattern, step_t *step)
{
    forget_opening(room, player, step);
    story_tell(room, &(story_t){.kind = "box_cancelled", .pattern = pattern, .actor = player},
               step);
}

bool mystery_box_cancel(deed_t *deed, const char *name)
{
    if (opening_of(deed->player) == NULL) {
        return false;
    }
    entity_t *box = room_entity(deed->room, opening_of(deed->player)->box);
    if (name != NULL && box != NULL) {
        phrase_t phrase = phrase_parse(name, deed->step);
        if (phrase_select(&phrase, (entity_list_t){&box, 1}).count == 0) {
            return false;
        }
    }
    give_up(deed->room, deed->player, "$A {leave|leaves} the box shut.", deed->step);
    return true;
}

/* Swaps the box for its prize, in the player's hands. False if that does not all fit. */
static bool swap(room_t *room, entity_t *player, entity_t *box, GPtrArray *prizes, GString *words,
                 step_t *step)
{
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__PRIZE, player};
    chance_t chance = chance_for(step->setting->seed, box->record->id, box->record->quantity);
    haul_t haul = loot_table_roll(box->def->prizes, room, player, &chance, step);
    object_take_down(room, box, step);
    bool is_one_of_many = box->record->quantity > 1; /* Its template once stacked. */
    item_destroy(room, is_one_of_many ? item_split(room, box, 1, player, step) : box, cause, step);
    for (const goods_t *goods = haul.goods; goods < haul.goods + haul.count; goods++) {
        if (goods_bulk(room, goods, player) > goods_space(room, player)) {
            return false;
        }
        entity_list_t made = goods_grant(room, goods, player, cause, &chance, step);
        for (size_t i = 0; i < made.count; i++) {
            g_ptr_array_add(prizes, made.entities[i]);
        }
        g_string_append(words, words->len > 0 ? ", " : "");
        g_string_append(words, story_name(made.entities[0], step));
        if (goods->quantity > 1) {
            g_string_append_printf(words, " (x%u)", goods->quantity);
        }
    }
    return true;
}

/* `spot` is where the box stood, or NULL. */
static void stand_in_its_place(room_t *room, entity_t *player, entity_t *prize, Warren__Spot *spot,
                               step_t *step)
{
    const Warren__ItemDef *def = prize->def;
    if (!def->furniture || def->stackable || def->on_wall ||
        (room->ground != NULL && spot == NULL) || siting_fault(room, prize, spot, step) != NULL) {
        return;
    }
    if (spot != NULL) {
        RECORD_SET(spot, z, object_resting_height(room, prize, spot));
    }
    record_set_text(&object_edit(room, prize)->owner, player->record->id);
    object_set_down(room, prize, spot, (cause_t){WARREN__LEDGER_ENTRY__CAUSE__PLACE, player}, step);
}

static void open_box(room_t *room, entity_t *player, entity_t *box, step_t *step)
{
    bool stood_as_own = object_is_placed_by(box, player);
    vacancy_t vacancy = pieces_vacancy(box);
    Warren__Spot spot = WARREN__SPOT__INIT;
    bool had_spot = entity_spot(box) != NULL;
    if (had_spot) {
        spot = *entity_spot(box);
    }
    g_autoptr(GPtrArray) prizes = g_ptr_array_new();
    g_autoptr(GString) words = g_string_new(NULL);
    draft_t draft;
    draft_begin(&draft, room, step);
    if (!swap(room, player, box, prizes, words, step)) {
        draft_drop(&draft);
        give_up(room, player, "$A cannot carry what is in the box, so it stays shut.", step);
        return;
    }
    draft_keep(&draft);
    forget_opening(room, player, step);
    pieces_settle(room, vacancy, step);
    if (stood_as_own && prizes->len == 1) {
        stand_in_its_place(room, player, prizes->pdata[0], had_spot ? &spot : NULL, step);
    }
    story_t story = {.kind = "box_opened",
                     .pattern = "$A {open|opens} $I, and {find|finds} $W.",
                     .actor = player,
                     .thing = box,
                     .others = {(entity_t **)prizes->pdata, prizes->len},
                     .words = words->len > 0 ? words->str : "nothing"};
    story_tell(room, &story, step);
}

static void finish(room_t *room, entity_t *player, step_t *step)
{
    const Warren__Opening *opening = opening_of(player);
    entity_t *box = room_entity(room, opening->box);
    if (box != NULL && object_is_a(box, WARREN__OBJECT__BEHAVIOR__MYSTERY_BOX) &&
        box->record->state->entries == opening->entries && find_fault(box, player) == NULL) {
        open_box(room, player, box, step);
    } else {
        give_up(room, player, "$A {stop|stops} opening the box, as it has been moved.", step);
    }
}

static int64_t ends_at_ms(const entity_t *player)
{
    return opening_of(player) != NULL ? opening_of(player)->ends_at_ms : STEP_NEVER;
}

static int64_t deadline_ms(const room_t *room)
{
    int64_t first_ms = STEP_NEVER;
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        int64_t own_ms = ends_at_ms(link->data);
        first_ms = MIN(first_ms, own_ms);
    }
    return first_ms;
}

static void wake(room_t *room, step_t *step)
{
    for (GList *link = room->awake.head; link != NULL; link = link->next) {
        if (step->now_ms >= ends_at_ms(link->data)) {
            finish(room, link->data, step);
        }
    }
}

/* One who arrives with a box half open was cut off by a crash. */
static void on_passage(room_t *room, entity_t *being, const passage_t *passage G_GNUC_UNUSED,
                       step_t *step)
{
    if (opening_of(being) != NULL) {
        forget_opening(room, being, step);
    }
}

static void describe(const entity_t *box G_GNUC_UNUSED, Warren__Object *view,
                     step_t *step G_GNUC_UNUSED)
{
    view->state = "unopened";
}

const behavior_t mystery_box_behavior = {
    .use = use,
    .open = use,
    .works_carried = true,
    .describe = describe,
};

const family_t mystery_box_family = {
    .on_arriving = on_passage,
    .on_leaving = on_passage,
    .wake = wake,
    .deadline_ms = deadline_ms,
};
