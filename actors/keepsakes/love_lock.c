/* A love lock. One player starts it and invites another, who seals it for good. */
#include "actors/keepsakes/keepsake.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/verbs/naming.h"

/* NULL unless it is a lock that has been started and is not sealed. */
static const Warren__LoveLock *pending_of(const entity_t *item)
{
    const Warren__LoveLock *vow = object_state(item)->love_lock;
    bool is_lock = object_is_a(item, WARREN__OBJECT__BEHAVIOR__LOVE_LOCK);
    return is_lock && vow != NULL && !vow->has_sealed_at_ms ? vow : NULL;
}

static bool is_started_by(const entity_t *lock, const entity_t *player)
{
    return pending_of(lock) != NULL && keepsake_is_player(pending_of(lock)->first, player);
}

/* Its owner may cancel too, as it may have changed hands since it was started. */
static bool is_cancellable_by(const entity_t *lock, const entity_t *player)
{
    return is_started_by(lock, player) ||
           (pending_of(lock) != NULL && (keepsake_is_player(pending_of(lock)->second, player) ||
                                         object_belongs_to(lock, player)));
}

/* The first lock at hand that `name`, which may be NULL, names and that passes; or NULL. */
static entity_t *find_lock(const deed_t *deed, const char *name,
                           bool (*passes)(const entity_t *lock, const entity_t *player))
{
    entity_list_t things = phrase_at_hand(deed->room, deed->player, deed->step);
    if (name != NULL) {
        phrase_t phrase = phrase_parse(name, deed->step);
        things = phrase_select(&phrase, things);
    }
    for (size_t i = 0; i < things.count; i++) {
        if (passes(things.entities[i], deed->player)) {
            return things.entities[i];
        }
    }
    return NULL;
}

static void start(deed_t *deed, entity_t *lock)
{
    if (!object_belongs_to(lock, deed->player) && !object_is_the_worlds(lock)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Only its owner may start it.");
        return;
    }
    Warren__LoveLock vow = WARREN__LOVE_LOCK__INIT;
    vow.first = deed->player->record->id;
    vow.first_name = entity_name(deed->player);
    keepsake_edit(deed, lock)->love_lock = record_copy(&vow.base);
    keepsake_tell(deed, lock, (story_t){.kind = "love_started", .pattern = "$A {open|opens} $I."});
    deed->reply.message = "It takes two. Try 'invite PLAYER'.";
}

static void seal(deed_t *deed, entity_t *lock)
{
    Warren__LoveLock *vow = keepsake_edit(deed, lock)->love_lock;
    RECORD_SET(vow, sealed_at_ms, deed->step->now_ms);
    story_t story = {.kind = "love_sealed",
                     .pattern = "$A {seal|seals} $I with $W, for good.",
                     .words = vow->first_name};
    keepsake_tell(deed, lock, story);
}

static void use(deed_t *deed, entity_t *lock)
{
    const Warren__LoveLock *vow = object_state(lock)->love_lock;
    if (vow == NULL) {
        start(deed, lock);
    } else if (vow->has_sealed_at_ms) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It is sealed for good.");
    } else if (keepsake_is_player(vow->second, deed->player)) {
        seal(deed, lock);
    } else if (keepsake_is_player(vow->first, deed->player)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "It waits for another player. Try 'invite PLAYER', or 'cancel'.");
    } else {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s has started it, and has not invited you.",
                    vow->first_name);
    }
}

static void invite(deed_t *deed, entity_t *lock, entity_t *guest)
{
    Warren__LoveLock *vow = keepsake_edit(deed, lock)->love_lock;
    record_set_text(&vow->second, guest->record->id);
    record_set_text(&vow->second_name, entity_name(guest));
    story_t story = {.kind = "love_invited",
                     .pattern = "$A {invite|invites} $T to seal $I.[ To agree, use it. To "
                                "decline, type 'cancel'.|]",
                     .target = guest};
    keepsake_tell(deed, lock, story);
}

void verb_invite(deed_t *deed)
{
    phrase_t name = phrase_parse(deed->action.target, deed->step);
    entity_t *guest = phrase_find_player(&name, deed->room, deed->step);
    entity_t *lock = find_lock(deed, deed->action.other, is_started_by);
    if (lock == NULL || !object_is_placed(lock)) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND,
                    "You have started no love lock here. Place one, and use it.");
    } else if (guest == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "Nobody here has that name.");
    } else if (guest == deed->player) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "It takes two different players.");
    } else if (pending_of(lock)->second != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You have invited somebody. Try 'cancel'.");
    } else {
        invite(deed, lock, guest);
    }
}

bool love_lock_cancel(deed_t *deed, const char *name)
{
    entity_t *lock = find_lock(deed, name, is_cancellable_by);
    if (lock == NULL) {
        return false;
    }
    Warren__ObjectState *state = keepsake_edit(deed, lock);
    g_clear_pointer(&state->love_lock, record_free);
    story_t story = {.kind = "love_cancelled", .pattern = "$A {think|thinks} better of $I."};
    keepsake_tell(deed, lock, story);
    return true;
}

static void describe(const entity_t *lock, Warren__Object *view, step_t *step)
{
    const Warren__LoveLock *vow = object_state(lock)->love_lock;
    if (vow == NULL) {
        view->state = "unclaimed";
    } else if (vow->second_name == NULL) {
        view->state = arena_printf(step->scratch, "started by %s", vow->first_name);
    } else if (!vow->has_sealed_at_ms) {
        view->state = arena_printf(step->scratch, "started by %s, waiting for %s", vow->first_name,
                                   vow->second_name);
    } else {
        view->state = arena_printf(step->scratch, "sealed by %s and %s on %s", vow->first_name,
                                   vow->second_name, keepsake_date(vow->sealed_at_ms, step));
    }
}

const behavior_t love_lock_behavior = {
    .use = use,
    .describe = describe,
};
