#include "actors/verbs/verb.h"

#include "actors/combat/verbs.h"
#include "actors/doors/door_verbs.h"
#include "actors/grid/grid_verbs.h"
#include "actors/interactables/use_verbs.h"
#include "actors/roaming/time_verb.h"
#include "actors/room/direction.h"
#include "actors/shops/shop_verbs.h"

static void verb_help(deed_t *deed);

static const verb_t verbs[] = {
    {.names = {"look", "l", "examine", "read"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"in", "inside", "into"},
     .is_harmless_twice = true,
     .usage = "look [THING], look in CONTAINER",
     .summary = "See the room, or something in it.",
     .run = verb_look},
    {.names = {"go"},
     .grammar = GRAMMAR_TARGET_TEXT,
     .needs = NEEDS_TARGET,
     .usage = "north, n, go DIRECTION",
     .summary = "Take an exit: n, e, s, w, ne, se, sw, nw, u, d, in or out.",
     .run = verb_go},
    {.names = {"walk"},
     .grammar = GRAMMAR_SPOT,
     .stir = STIR_MOVEMENT,
     .usage = "walk X Y, walk to THING",
     .summary = "Cross a room that has a floor.",
     .run = verb_walk},
    {.names = {"stop"},
     .grammar = GRAMMAR_TEXT,
     .usage = "stop",
     .summary = "Stop walking.",
     .run = verb_stop},
    {.names = {"map"},
     .grammar = GRAMMAR_TEXT,
     .is_harmless_twice = true,
     .usage = "map",
     .summary = "See a room's floor from above: X runs across, Y down.",
     .run = verb_map},
    {.names = {"sit"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"on", "in"},
     .usage = "sit [on SEAT]",
     .summary = "Sit on the floor, or walk to a seat.",
     .run = verb_sit},
    {.names = {"lie"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"on", "in"},
     .usage = "lie [on BED]",
     .summary = "Lie on the floor, or walk to a bed.",
     .run = verb_lie},
    {.names = {"stand"},
     .grammar = GRAMMAR_TEXT,
     .usage = "stand",
     .summary = "Get up.",
     .run = verb_stand},
    {.names = {"face", "turn"},
     .grammar = GRAMMAR_SPOT,
     .usage = "face DIRECTION, face THING",
     .summary = "Turn where you stand.",
     .run = verb_turn},
    {.names = {"say", "'", "\""},
     .grammar = GRAMMAR_TEXT,
     .needs = NEEDS_TEXT,
     .stir = STIR_NOISE,
     .usage = "say TEXT",
     .summary = "Speak to the room.",
     .run = verb_say},
    {.names = {"emote", ":", "me"},
     .grammar = GRAMMAR_TEXT,
     .needs = NEEDS_TEXT,
     .usage = "emote TEXT",
     .summary = "Show the room what you do: emote waves.",
     .run = verb_emote},
    {.names = {"tell"},
     .grammar = GRAMMAR_TARGET_TEXT,
     .needs = NEEDS_TARGET | NEEDS_TEXT,
     .is_handed_on = true,
     .usage = "tell PLAYER TEXT",
     .summary = "Speak to one player, anywhere.",
     .run = verb_tell},
    {.names = {"who"},
     .grammar = GRAMMAR_TARGET_TEXT,
     .is_harmless_twice = true,
     .usage = "who [LETTERS]",
     .summary = "List who is online, or those whose names start so.",
     .run = verb_who},
    {.names = {"time"},
     .grammar = GRAMMAR_TEXT,
     .is_harmless_twice = true,
     .usage = "time",
     .summary = "Tell the world's day and time.",
     .run = verb_time},
    {.names = {"inventory", "i", "inv"},
     .grammar = GRAMMAR_TEXT,
     .is_harmless_twice = true,
     .usage = "inventory",
     .summary = "List what you carry.",
     .run = verb_inventory},
    {.names = {"get", "take"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"from"},
     .needs = NEEDS_TARGET,
     .usage = "get ITEM [from CONTAINER]",
     .summary = "Pick up. ITEM may be: key, 2.key, 3 coins, all, all keys.",
     .run = verb_get},
    {.names = {"drop"},
     .grammar = GRAMMAR_THINGS,
     .needs = NEEDS_TARGET,
     .usage = "drop ITEM",
     .summary = "Leave something on the floor.",
     .run = verb_drop},
    {.names = {"put"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"in", "inside", "into"},
     .needs = NEEDS_TARGET | NEEDS_OTHER,
     .usage = "put ITEM in CONTAINER",
     .summary = "Stow something.",
     .run = verb_put},
    {.names = {"give"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"to"},
     .needs = NEEDS_TARGET | NEEDS_OTHER,
     .usage = "give ITEM to PLAYER",
     .summary = "Hand something over.",
     .run = verb_give},
    {.names = {"junk"},
     .grammar = GRAMMAR_THINGS,
     .needs = NEEDS_TARGET,
     .usage = "junk ITEM",
     .summary = "Destroy something that you carry, for good.",
     .run = verb_junk},
    {.names = {"use", "pull", "push", "click"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"on"},
     .needs = NEEDS_TARGET,
     .usage = "use THING, use KEY on THING",
     .summary = "Work something that you carry, or stand beside.",
     .run = verb_use},
    {.names = {"open"},
     .grammar = GRAMMAR_THINGS,
     .needs = NEEDS_TARGET,
     .usage = "open DOOR",
     .summary = "Open a door. DOOR may be: north, gate, gate north.",
     .run = verb_open},
    {.names = {"close", "shut"},
     .grammar = GRAMMAR_THINGS,
     .needs = NEEDS_TARGET,
     .usage = "close DOOR",
     .summary = "Close a door.",
     .run = verb_close},
    {.names = {"lock"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"with"},
     .needs = NEEDS_TARGET,
     .usage = "lock DOOR",
     .summary = "Lock a closed door, with a key that you carry.",
     .run = verb_lock},
    {.names = {"unlock"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"with"},
     .needs = NEEDS_TARGET,
     .usage = "unlock DOOR",
     .summary = "Unlock a door, with a key that you carry.",
     .run = verb_unlock},
    {.names = {"attack", "kill", "k"},
     .grammar = GRAMMAR_THINGS,
     .stir = STIR_NOISE,
     .usage = "attack [ENEMY]",
     .summary = "Start a fight, or turn on another enemy.",
     .run = verb_attack},
    {.names = {"advance"},
     .grammar = GRAMMAR_TEXT,
     .stir = STIR_MOVEMENT,
     .usage = "advance",
     .summary = "Move one band closer: far, near, engaged.",
     .run = verb_advance},
    {.names = {"retreat"},
     .grammar = GRAMMAR_TEXT,
     .stir = STIR_MOVEMENT,
     .usage = "retreat",
     .summary = "Move one band back, and stay there.",
     .run = verb_retreat},
    {.names = {"disengage", "flee"},
     .grammar = GRAMMAR_TEXT,
     .usage = "disengage",
     .summary = "Try to break off a fight, so that you can leave.",
     .run = verb_disengage},
    {.names = {"wield"},
     .grammar = GRAMMAR_THINGS,
     .needs = NEEDS_TARGET,
     .usage = "wield WEAPON",
     .summary = "Fight with something that you carry.",
     .run = verb_wield},
    {.names = {"wear", "hold"},
     .grammar = GRAMMAR_THINGS,
     .needs = NEEDS_TARGET,
     .usage = "wear ITEM, wear all",
     .summary = "Put something on.",
     .run = verb_wear},
    {.names = {"remove", "unwield"},
     .grammar = GRAMMAR_THINGS,
     .needs = NEEDS_TARGET,
     .usage = "remove ITEM",
     .summary = "Stop wearing or wielding something.",
     .run = verb_remove},
    {.names = {"score", "equipment", "eq"},
     .grammar = GRAMMAR_TEXT,
     .is_harmless_twice = true,
     .usage = "score",
     .summary = "Show your health, level, figures and gear.",
     .run = verb_score},
    {.names = {"list", "wares"},
     .grammar = GRAMMAR_THINGS,
     .is_harmless_twice = true,
     .usage = "list [KEEPER]",
     .summary = "See what a shop sells.",
     .run = verb_list},
    {.names = {"buy"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"from"},
     .needs = NEEDS_TARGET,
     .usage = "buy [N] ITEM [from KEEPER]",
     .summary = "Buy, by name or by number in the list.",
     .run = verb_buy},
    {.names = {"sell"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"to"},
     .needs = NEEDS_TARGET,
     .usage = "sell [N] ITEM [to KEEPER]",
     .summary = "Sell something that you carry.",
     .run = verb_sell},
    {.names = {"value"},
     .grammar = GRAMMAR_THINGS,
     .prepositions = {"to"},
     .needs = NEEDS_TARGET,
     .is_harmless_twice = true,
     .usage = "value [N] ITEM",
     .summary = "Ask what a shop would pay.",
     .run = verb_value},
    {.names = {"help", "?"},
     .grammar = GRAMMAR_TARGET_TEXT,
     .is_harmless_twice = true,
     .usage = "help [VERB]",
     .summary = "List the verbs, or explain one.",
     .run = verb_help},
    {.names = {"quit"},
     .grammar = GRAMMAR_TEXT,
     .is_harmless_twice = true,
     .usage = "quit",
     .summary = "Leave the game. You keep your place and your things.",
     .run = verb_quit},
};

const verb_t *verb_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        for (const char *const *known = verbs[i].names; *known != NULL; known++) {
            if (g_ascii_strcasecmp(name, *known) == 0) {
                return &verbs[i];
            }
        }
    }
    return NULL;
}

void deed_refuse(deed_t *deed, Warren__Code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    deed->reply.message = step_keep(deed->step, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    deed->reply.code = code;
}

static void verb_help(deed_t *deed)
{
    const verb_t *first = verbs;
    size_t count = G_N_ELEMENTS(verbs);
    const char *topic = deed->action.target;
    if (topic != NULL) {
        Warren__Direction direction;
        first = verb_find(direction_parse(topic, &direction) ? "go" : topic);
        count = 1;
    }
    if (first == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "There is no such verb. Try 'help' alone.");
        return;
    }
    Warren__Help *help = step_new(deed->step, &warren__help__descriptor);
    help->entries = step_list(deed->step, count);
    for (const verb_t *verb = first; verb < first + count; verb++) {
        Warren__HelpEntry *entry = step_new(deed->step, &warren__help_entry__descriptor);
        entry->usage = (char *)verb->usage;
        entry->summary = (char *)verb->summary;
        help->entries[help->n_entries++] = entry;
    }
    deed->reply.body_case = WARREN__REPLY__BODY_HELP;
    deed->reply.help = help;
}
