#include "actors/keepsakes/outfit.h"

#include "actors/keepsakes/keepsake.h"
#include "actors/keepsakes/keepsakes.h"
#include "actors/keepsakes/wording.h"

enum {
    GARMENT_CHARACTERS_MAX = 30
};

typedef struct {
    const char *name;
    size_t offset;
} garment_t;

static const garment_t garments[] = {
    {"accessory", offsetof(Warren__Outfit, accessory)},
    {"coat", offsetof(Warren__Outfit, coat)},
    {"shirt", offsetof(Warren__Outfit, shirt)},
    {"trousers", offsetof(Warren__Outfit, trousers)},
    {"shoes", offsetof(Warren__Outfit, shoes)},
    {"belt", offsetof(Warren__Outfit, belt)},
};

static const char *const genders[] = {"neutral", "female", "male", NULL};
static const Warren__Outfit bare = WARREN__OUTFIT__INIT;

static char **slot_of(const Warren__Outfit *outfit, const garment_t *garment)
{
    return G_STRUCT_MEMBER_P(outfit, garment->offset);
}

const char *outfit_gender(const Warren__Outfit *outfit)
{
    return outfit != NULL && outfit->gender != NULL ? outfit->gender : genders[0];
}

char *outfit_clothes(const Warren__Outfit *outfit, step_t *step)
{
    char *worn[G_N_ELEMENTS(garments) + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; outfit != NULL && i < G_N_ELEMENTS(garments); i++) {
        char *garment = *slot_of(outfit, &garments[i]);
        if (garment != NULL) {
            worn[count++] = garment;
        }
    }
    return count > 0 ? step_keep(step, g_strjoinv(", ", worn)) : NULL;
}

char *outfit_describe(const entity_t *player, step_t *step)
{
    const Warren__Outfit *outfit = player_state(player)->outfit;
    if (outfit == NULL) {
        return NULL;
    }
    const char *clothes = outfit_clothes(outfit, step);
    return arena_printf(step->scratch, "Outfit (%s): %s.", outfit_gender(outfit),
                        clothes != NULL ? clothes : "nothing special");
}

Warren__Outfit *outfit_view(const Warren__Outfit *outfit, step_t *step)
{
    if (outfit == NULL) {
        return NULL;
    }
    Warren__Outfit *view = step_new(step, &warren__outfit__descriptor);
    view->gender = arena_strdup(step->scratch, outfit_gender(outfit));
    for (size_t i = 0; i < G_N_ELEMENTS(garments); i++) {
        const char *worn = *slot_of(outfit, &garments[i]);
        *slot_of(view, &garments[i]) = worn != NULL ? arena_strdup(step->scratch, worn) : NULL;
    }
    return view;
}

void outfit_store(Warren__Outfit **field, const Warren__Outfit *model)
{
    Warren__Outfit *copy = record_copy(model != NULL ? &model->base : &bare.base);
    record_free(*field);
    *field = copy;
}

static void show(deed_t *deed, const Warren__Outfit *outfit)
{
    GString *text = g_string_new("Your outfit:");
    g_string_append_printf(text, "\n  gender: %s", outfit_gender(outfit));
    for (size_t i = 0; i < G_N_ELEMENTS(garments); i++) {
        const char *worn = *slot_of(outfit, &garments[i]);
        g_string_append_printf(text, "\n  %s: %s", garments[i].name, worn != NULL ? worn : "none");
    }
    deed->reply.message = step_keep(deed->step, g_string_free(text, false));
}

static bool choose_gender(deed_t *deed, Warren__Outfit *outfit)
{
    outfit->gender = step_keep(deed->step, g_ascii_strdown(deed->action.text, -1));
    bool is_known = g_strv_contains(genders, outfit->gender);
    if (!is_known) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "The genders are female, male and neutral.");
    }
    return is_known;
}

static bool choose_part(deed_t *deed, Warren__Outfit *outfit)
{
    const char *part = deed->action.target;
    const char *text = deed->action.text;
    if (text != NULL && g_ascii_strcasecmp(part, "gender") == 0) {
        return choose_gender(deed, outfit);
    }
    for (size_t i = 0; text != NULL && i < G_N_ELEMENTS(garments); i++) {
        if (g_ascii_strcasecmp(part, garments[i].name) == 0) {
            bool is_none = g_ascii_strcasecmp(text, "none") == 0;
            char *worn = is_none ? NULL : wording_take(deed, text, GARMENT_CHARACTERS_MAX);
            *slot_of(outfit, &garments[i]) = worn;
            return is_none || worn != NULL;
        }
    }
    deed_refuse(deed, WARREN__CODE__BAD_REQUEST,
                "Try 'outfit coat a red coat' or 'outfit coat none'. 'outfit' lists the parts.");
    return false;
}

void verb_outfit(deed_t *deed)
{
    const Warren__Outfit *worn = player_state(deed->player)->outfit;
    Warren__Outfit outfit = worn != NULL ? *worn : bare;
    if (deed->action.target == NULL) {
        show(deed, &outfit);
    } else if (choose_part(deed, &outfit)) {
        outfit_store(&player_edit(deed->room, deed->player)->outfit, &outfit);
        deed->step->is_durable = true;
        keepsake_tell(deed, NULL, (story_t){.kind = "outfit"});
        deed->reply.message = outfit_describe(deed->player, deed->step);
    }
}
