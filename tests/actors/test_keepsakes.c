#include "tests/actors/counter.h"
#include "tests/support/suite.h"

enum {
    NOTE_MAX = 512
};

/* Ada has rights in the hall, and nobody has in the porch. */
static const char HALL[] =
    "world: {start: hall}\n"
    "rules:\n"
    "  players: {carries: [{item: note}, {item: cup}, {item: pole}, {item: padlock}]}\n"
    "  furniture: {banned_words: [bilge, sea dog]}\n"
    "objects:\n"
    "- {id: note, name: a note, behavior: post_it, on_wall: true}\n"
    "- {id: cup, name: a cup, behavior: trophy}\n"
    "- {id: pole, name: a pole, behavior: sticky_pole}\n"
    "- {id: padlock, name: a padlock, behavior: love_lock}\n"
    "- {id: heart, name: a heart, behavior: love_lock}\n"
    "- {id: dummy, name: a dummy, behavior: mannequin}\n"
    "- {id: toner, name: a toner, behavior: background_toner}\n"
    "rooms:\n"
    "- id: hall\n"
    "  owner: Ada\n"
    "  banned_words: [Émile]\n"
    "  objects: [{id: a, template: heart}, {id: b, template: dummy}, {id: c, template: toner}]\n"
    "  exits: [{direction: out, to: porch}]\n"
    "- {id: porch, exits: [{direction: in, to: hall}]}\n";

static stage_t *stage;
static puppet_t *ada;
static puppet_t *bob;

static void meet(void)
{
    stage = stage_new(HALL);
    ada = puppet_create(stage, "Ada");
    bob = puppet_create(stage, "Bob");
}

static void part(void)
{
    g_clear_pointer(&stage, stage_free);
}

static void reconnect(void)
{
    ada = puppet_connect(stage, "Ada");
    bob = puppet_connect(stage, "Bob");
}

/* The command leaves no trace if it is not committed, and `after` shows if it is. */
static void crash_around(puppet_t **player, const char *command, const char *look,
                         const char *after)
{
    counter_crash(*player, command, 0, false);
    reconnect();
    assert_lacks(puppet_do(*player, "%s", look), after);
    counter_crash(*player, command, 0, true);
    reconnect();
    counter_works(*player, look, after);
}

TestSuite(keepsakes, .init = meet, .fini = part, .timeout = TEST_TIMEOUT_S);

Test(keepsakes, a_love_lock_takes_two_and_is_then_final)
{
    puppet_t *cyd = puppet_create(stage, "Cyd");
    counter_refuses(ada, "invite bob", "You have started no love lock");
    counter_repeat(ada, "use heart");
    counter_refuses(ada, "use heart", "It waits for another player.");
    counter_refuses(ada, "invite ada", "two different players");
    counter_refuses(bob, "use heart", "has not invited you");
    counter_works(ada, "invite bob to heart", "You invite Bob to seal a heart.\n");
    counter_refuses(ada, "invite cyd", "You have invited somebody.");
    counter_refuses(cyd, "use heart", "has not invited you");
    counter_refuses(cyd, "cancel heart", "no such");
    counter_works(bob, "use heart", "You seal a heart with Ada, for good.");
    counter_works(cyd, "look heart", "sealed by Ada and Bob on ");
    counter_refuses(ada, "cancel heart", "no such");
    counter_refuses(bob, "use heart", "sealed for good");
}

Test(keepsakes, either_player_cancels_a_love_lock)
{
    puppet_t *cancellers[] = {ada, bob};
    for (size_t i = 0; i < G_N_ELEMENTS(cancellers); i++) {
        counter_works(ada, "use heart", "");
        counter_works(ada, "invite bob", "");
        counter_works(cancellers[i], "cancel", "think better of a heart");
        counter_works(bob, "look heart", "unclaimed");
    }
}

Test(keepsakes, only_its_owner_starts_a_players_love_lock)
{
    counter_works(bob, "junk padlock", "");
    counter_works(ada, "place padlock", "");
    counter_refuses(bob, "use padlock", "Only its owner");
    counter_works(ada, "use padlock", "");
}

Test(keepsakes, each_step_of_a_love_lock_is_durable)
{
    crash_around(&ada, "use heart", "look heart", "started by Ada");
    crash_around(&ada, "cancel", "look heart", "unclaimed");
    counter_works(ada, "use heart", "");
    crash_around(&ada, "invite bob", "look heart", "waiting for Bob");
    counter_works(ada, "out", "");
    crash_around(&bob, "use heart", "look heart", "sealed by Ada and Bob");
}

Test(keepsakes, a_trophy_is_inscribed_once_by_its_owner)
{
    counter_works(ada, "junk cup", "");
    crash_around(&bob, "inscribe cup Best $A {of|all} %s, bilge!", "look cup",
                 "It reads: Best $A {of|all} %s, *****!\n");
    assert_contains(bob->read, "inscribed by Bob on ");
    counter_refuses(bob, "inscribe cup Again", "inscribed already");
    counter_refuses(bob, "inscribe pole Mine", "That is not a trophy.");
    puppet_t *cyd = puppet_create(stage, "Cyd");
    counter_works(cyd, "drop cup", "");
    counter_refuses(ada, "inscribe cup Mine", "Pick it up first.");
}

Test(keepsakes, a_post_it_goes_up_with_rights_or_a_pole)
{
    counter_refuses(bob, "place note", "no rights");
    counter_works(ada, "place pole", "");
    counter_works(bob, "place note", "on the wall");
    counter_refuses(bob, "place cup", "no rights");
}

Test(keepsakes, a_post_it_is_edited_with_rights_or_by_its_owner_and_read_by_all)
{
    puppet_t *cyd = puppet_create(stage, "Cyd");
    counter_works(cyd, "junk note", "");
    counter_works(ada, "junk note", "");
    counter_works(ada, "place pole", "");
    counter_works(bob, "place note", "");
    counter_works(cyd, "read note", "yellow, blank");
    counter_works(bob, "write note Back at six", "");
    counter_works(cyd, "read note", "It reads: Back at six\n");
    counter_refuses(cyd, "write note Mine", "not yours");
    counter_refuses(cyd, "colour note pink", "not yours");
    counter_refuses(bob, "colour note red", "yellow, blue, pink or green");
    crash_around(&bob, "colour note 9cceff", "read note", "blue, by Bob");
    crash_around(&ada, "write note Seven", "read note", "It reads: Seven\n");
}

Test(keepsakes, a_post_it_holds_512_characters)
{
    g_autoptr(GString) command = g_string_new("write note ");
    for (int i = 0; i < NOTE_MAX; i++) {
        g_string_append(command, "é");
    }
    counter_works(ada, command->str, "");
    g_string_append_c(command, 'x');
    counter_refuses(ada, command->str, "1 to 512 characters, not 513");
}

Test(keepsakes, words_are_filtered_by_the_world_and_then_by_the_room)
{
    counter_works(ada, "out", "");
    counter_works(ada, "write note BILGE, bilgewater, Sea Dog, émile", "");
    counter_works(ada, "read note", "It reads: *****, bilgewater, *******, émile\n");
    counter_works(ada, "in", "");
    counter_works(ada, "place note", "");
    counter_works(ada, "read note", "*******, *****\n");
}

Test(keepsakes, players_choose_their_outfit)
{
    counter_works(ada, "outfit", "gender: neutral\n");
    counter_refuses(ada, "outfit gender teapot", "female, male and neutral");
    counter_refuses(ada, "outfit hat a hat", "lists the parts");
    counter_refuses(ada, "outfit coat 0123456789012345678901234567890", "1 to 30");
    counter_works(ada, "outfit gender Female", "");
    counter_works(ada, "outfit shoes boots", "");
    crash_around(&ada, "outfit coat a red coat", "outfit", "coat: a red coat\n");
    counter_works(bob, "look ada", "Outfit (female): a red coat, boots.\n");
    counter_works(ada, "outfit coat none", "Outfit (female): boots.\n");
}

Test(keepsakes, a_mannequin_dresses_players_of_its_gender)
{
    counter_refuses(bob, "use dummy", "It is bare.");
    counter_refuses(ada, "dress dummy Best", "Choose some clothes");
    counter_works(ada, "outfit gender male", "");
    counter_works(ada, "outfit coat tails", "");
    counter_works(bob, "outfit belt a rope", "");
    counter_refuses(bob, "dress dummy Mine", "no rights");
    counter_refuses(ada, "dress dummy 0123456789012345678901234567890", "1 to 30");
    crash_around(&ada, "dress dummy Bilge best", "look dummy", "\"***** best\", male: tails");
    counter_refuses(bob, "use dummy", "another gender");
    counter_works(bob, "outfit gender male", "");
    crash_around(&bob, "use dummy", "look me", "Outfit (male): tails.\n");
}

Test(keepsakes, a_toner_colours_the_room_while_it_is_on)
{
    counter_refuses(bob, "use toner", "no rights");
    counter_refuses(bob, "colour toner red", "no rights");
    counter_refuses(ada, "colour toner 12345g", "six digits");
    crash_around(&ada, "colour toner #33aa77", "look toner", "off, 33AA77");
    crash_around(&ada, "use toner", "look", "The light here is #33AA77.\n");
    counter_works(ada, "colour toner red", "The room turns red.\n");
    counter_works(ada, "pickup toner", "The room's colour fades.\n");
    assert_lacks(puppet_do(bob, "look"), "The light here");
}
