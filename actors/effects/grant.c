#include "actors/effects/grant.h"

#include "actors/room/story.h"

static bool is_for_a_player(const entity_t *holder)
{
    return holder != NULL && entity_is_player(holder);
}

const char *grant_objection(const room_t *room, const goods_t *goods, const entity_t *holder)
{
    if (goods_bulk(room, goods, holder) <= goods_space(room, holder)) {
        return NULL;
    }
    return is_for_a_player(holder)
               ? "You cannot carry all that it would give you. Drop something first."
               : "There is no room for more things here.";
}

entity_list_t grant_and_tell(room_t *room, const goods_t *goods, entity_t *holder, cause_t cause,
                             chance_t *chance, step_t *step)
{
    entity_list_t made = goods_grant(room, goods, holder, cause, chance, step);
    if (made.count == 0) {
        return made;
    }
    story_t story = {.kind = "grant", .actor = holder, .others = made, .amount = goods->quantity};
    if (is_for_a_player(holder)) {
        bool is_one = goods->quantity == 1;
        story.words = is_one ? story_name(made.entities[0], step) : goods->def->name;
        story.pattern = is_one ? "$A {receive|receives} $W." : "$A {receive|receives} $W (x$N).";
    }
    story_tell(room, &story, step);
    return made;
}
