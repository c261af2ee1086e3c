/* The verbs of a room's owner, and those that build and list rooms. */
#include "actors/estates/estate.h"
#include "actors/estates/estate_verbs.h"
#include "actors/estates/petition.h"
#include "actors/estates/rights.h"
#include "actors/room/story.h"
#include "actors/verbs/catalogue.h"
#include "messages/address.h"

enum {
    DESCRIPTION_CHARACTERS_MAX = 2000
};

static bool check_length(deed_t *deed, const char *text, glong most)
{
    bool fits = text == NULL || g_utf8_strlen(text, -1) <= most;
    if (!fits) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "That is too long: at most %ld characters.",
                    most);
    }
    return fits;
}

/* The action's text without the spaces around it; NULL if that leaves nothing. */
static char *trimmed_text(const deed_t *deed)
{
    if (deed->action.text == NULL) {
        return NULL;
    }
    char *text = g_strstrip(arena_strdup(deed->step->scratch, deed->action.text));
    return text[0] != '\0' ? text : NULL;
}

static bool check_templates(deed_t *deed)
{
    bool has_any = world_content(deed->room->world)->n_room_templates > 0;
    if (!has_any) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "Players have no rooms of their own in this world.");
    }
    return has_any;
}

static void list_templates(deed_t *deed)
{
    const world_t *world = deed->room->world;
    const Warren__WorldFile *content = world_content(world);
    Warren__Catalogue *catalogue =
        catalogue_in_reply(&deed->reply, "To have a room of your own: build TEMPLATE [NAME]",
                           content->n_room_templates, deed->step);
    for (size_t i = 0; i < content->n_room_templates; i++) {
        const Warren__RoomDef *template = content->room_templates[i];
        const floor_t *floor = world_floor(world, template);
        char *text = arena_printf(deed->step->scratch, "%s: %s", template->id, template->name);
        if (floor != NULL) {
            text = arena_printf(deed->step->scratch, "%s (%d by %d)", text, floor->width,
                                floor->depth);
        }
        catalogue_add(catalogue, template->id, text, deed->step);
    }
}

static const Warren__RoomDef *find_template(const world_t *world, const char *id)
{
    const Warren__WorldFile *content = world_content(world);
    const Warren__RoomDef *found = world_room_template(world, id);
    for (size_t i = 0; found == NULL && i < content->n_room_templates; i++) {
        if (g_ascii_strcasecmp(content->room_templates[i]->id, id) == 0) {
            found = content->room_templates[i];
        }
    }
    return found;
}

void verb_build(deed_t *deed)
{
    if (!check_templates(deed)) {
        return;
    }
    if (deed->action.target == NULL) {
        list_templates(deed);
        return;
    }
    const Warren__RoomDef *template = find_template(deed->room->world, deed->action.target);
    Warren__Petition petition = petition_of(deed, WARREN__PETITION__KIND__BUILD);
    petition.text = trimmed_text(deed);
    if (template == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "There is no such template. Try 'build' alone.");
    } else if (check_length(deed, petition.text, PETITION_NAME_CHARACTERS_MAX)) {
        petition.template_ = template->id;
        petition_send(deed, ADDRESS_WORLD, &petition);
    }
}

void verb_rooms(deed_t *deed)
{
    Warren__Petition petition = petition_of(deed, WARREN__PETITION__KIND__LIST);
    petition.text = trimmed_text(deed);
    if (check_templates(deed) && check_length(deed, petition.text, PETITION_NAME_CHARACTERS_MAX)) {
        petition_send(deed, ADDRESS_WORLD, &petition);
    }
}

static bool check_own_estate(deed_t *deed)
{
    bool is_own = deed->room->own_def != NULL && rights_is_owner(deed->room, deed->player);
    if (!is_own) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You can do that only in a room you built.");
    }
    return is_own;
}

static void edit_estate(deed_t *deed, char **field, story_t *story)
{
    record_set_text(field, story->words);
    estate_define(deed->room);
    const Warren__RoomDef *def = deed->room->def;
    story->key = field == &deed->room->state->estate->name ? def->name : def->description;
    deed->step->is_durable = true;
    story_tell(deed->room, story, deed->step);
}

void verb_rename(deed_t *deed)
{
    story_t story = {.kind = "renamed",
                     .pattern = "$A {rename|renames} this room: $W",
                     .actor = deed->player,
                     .words = trimmed_text(deed)};
    if (story.words == NULL) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: rename NAME");
    } else if (deed->step->is_congested) {
        deed_refuse(deed, WARREN__CODE__UNAVAILABLE, "That cannot be done just now.");
    } else if (check_own_estate(deed) &&
               check_length(deed, story.words, PETITION_NAME_CHARACTERS_MAX)) {
        Warren__Estate *estate = room_edit(deed->room)->estate;
        edit_estate(deed, &estate->name, &story);
        Warren__Estate listing = *estate;
        listing.description = NULL;
        Warren__Letter letter = WARREN__LETTER__INIT;
        letter.body_case = WARREN__LETTER__BODY_LISTING;
        letter.listing = &listing;
        step_post(deed->step, ADDRESS_WORLD, &letter);
    }
}

void verb_describe(deed_t *deed)
{
    story_t story = {.kind = "described",
                     .pattern = "$A {change|changes} how this room is described.",
                     .actor = deed->player,
                     .words = trimmed_text(deed)};
    if (check_own_estate(deed) && check_length(deed, story.words, DESCRIPTION_CHARACTERS_MAX)) {
        edit_estate(deed, &room_edit(deed->room)->estate->description, &story);
    }
}

static void list_rights(deed_t *deed)
{
    const room_t *room = deed->room;
    step_t *step = deed->step;
    size_t count = 0;
    char **names = rights_holders(room, &count, step);
    const char *owner = room->def->owner;
    const char *title = count > 0 || owner != NULL ? "Rights here:" : "Nobody has rights here.";
    if (room_has_flag(room, WARREN__ROOM_DEF__FLAG__SANDBOX)) {
        title = "Everybody has rights here.";
    }
    Warren__Catalogue *catalogue = catalogue_in_reply(&deed->reply, title, count + 1, step);
    if (owner != NULL) {
        catalogue_add(catalogue, step_keep(step, player_id_of(owner)),
                      arena_printf(step->scratch, "%s (owner)", owner), step);
    }
    for (size_t i = 0; i < count; i++) {
        catalogue_add(catalogue, step_keep(step, player_id_of(names[i])), names[i], step);
    }
}

static void change_rights(deed_t *deed, const char *name, bool is_given)
{
    const char *fault = rights_is_owner(deed->room, deed->player)
                            ? rights_set(deed->room, name, is_given, deed->step)
                            : "Only the room's owner gives and takes rights.";
    if (!deed_check(deed, fault)) {
        return;
    }
    story_t story = {.kind = is_given ? "rights_given" : "rights_taken",
                     .pattern = is_given ? "$A {give|gives} $W rights here."
                                         : "$A {take|takes} away the rights of $W.",
                     .actor = deed->player,
                     .words = player_name_in(name)};
    story_tell(deed->room, &story, deed->step);
}

void verb_rights(deed_t *deed)
{
    const char *how = deed->action.target;
    const char *name = trimmed_text(deed);
    if (how == NULL) {
        list_rights(deed);
    } else if (name != NULL && g_ascii_strcasecmp(how, "add") == 0) {
        change_rights(deed, name, true);
    } else if (name != NULL && g_ascii_strcasecmp(how, "remove") == 0) {
        change_rights(deed, name, false);
    } else {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: rights [add|remove PLAYER]");
    }
}
