#include "tests/actors/counter.h"
#include "tests/support/suite.h"

enum {
    HOUR_MS = 3600000
};

static const char DEPOT[] =
    "world: {start: depot}\n"
    "rules:\n"
    "  players: {money: 100, carries: [{item: ruby}, {item: crate}]}\n"
    "  furniture: {rent: {term: 1h}}\n"
    "items: [{id: coin, name: a coin, currency: true}, {id: ruby, name: a ruby}]\n"
    "objects:\n"
    "- {id: locker, name: a locker, behavior: rentable, capacity: 3}\n"
    "- {id: crate, name: a crate, behavior: rentable, capacity: 3}\n"
    "- {id: throne, name: a throne, behavior: rentable, rent: {price: 60}, effects: [{text: "
    "Bliss.}]}\n"
    "rooms:\n"
    "- id: depot\n"
    "  flags: [sandbox]\n"
    "  objects: [{id: a, template: locker}, {id: b, template: throne}]\n";

TestSuite(rentables, .timeout = TEST_TIMEOUT_S);

Test(rentables, charge_once_and_renew_from_the_end)
{
    g_autoptr(stage_t) stage = stage_new(DEPOT);
    puppet_t *ada = puppet_create(stage, "Ada");
    counter_works(ada, "look locker", "for rent: 10 coins for 1h, buyout 50");
    counter_repeat(ada, "rent locker");
    counter_works(ada, "inventory", "a coin (x90)");
    stage_skip(stage, HOUR_MS / 2);
    ada = puppet_connect(stage, "Ada");
    counter_works(ada, "rent locker", "You rent a locker for 10 coins, and can keep it for 1h ");
    counter_works(ada, "rent throne", "for 60 coins, and can keep it for 1h.");
    counter_refuses(ada, "rent throne", "You cannot afford that: it costs 60 coins.");
    counter_works(ada, "inventory", "a coin (x20)");
}

Test(rentables, are_the_renters_alone)
{
    g_autoptr(stage_t) stage = stage_new(DEPOT);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    counter_refuses(ada, "put ruby in locker", "Rent it first.");
    counter_refuses(ada, "use locker", "Rent it first.");
    counter_works(ada, "rent locker", "");
    counter_works(ada, "use locker", "yours");
    counter_works(ada, "put ruby in locker", "");
    static const char *const tries[] = {"rent locker", "use locker", "put ruby in locker",
                                        "pickup locker", "move locker 1 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(tries); i++) {
        counter_refuses(bob, tries[i], "Ada has rented it");
    }
    counter_refuses(bob, "get ruby from locker", "belongs to Ada");
    counter_refuses(bob, "rent cancel", "You rent no such thing");
    counter_refuses(bob, "buyout locker", "only what you rent");
    counter_refuses(ada, "pickup locker", "You only rent it.");
}

Test(rentables, expire_by_the_clock_and_keep_what_was_left_for_the_renter)
{
    g_autoptr(stage_t) stage = stage_new(DEPOT);
    puppet_t *ada = puppet_create(stage, "Ada");
    counter_works(ada, "rent locker", "");
    counter_works(ada, "put ruby in locker", "");
    stage_crash(stage, NULL);
    stage_skip(stage, 2 * HOUR_MS);
    ada = puppet_connect(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    counter_works(bob, "look locker", "for rent");
    counter_refuses(bob, "get ruby from locker", "belongs to Ada");
    counter_refuses(bob, "pickup locker", "belongs to Ada");
    counter_refuses(ada, "put coin in locker", "Rent it first.");
    counter_refuses(ada, "buyout locker", "only what you rent");
    counter_works(ada, "get ruby from locker", "");
    counter_works(bob, "rent locker", "");
}

Test(rentables, send_what_was_left_to_the_last_renter_when_another_rents)
{
    for (int commits = 0; commits <= 1; commits++) {
        g_autoptr(stage_t) stage = stage_new(DEPOT);
        puppet_t *ada = puppet_create(stage, "Ada");
        counter_works(ada, "rent locker", "'reclaim'");
        counter_works(ada, "put ruby in locker", "");
        counter_works(ada, "put 7 coins in locker", "");
        stage_skip(stage, 2 * HOUR_MS);
        counter_crash(puppet_create(stage, "Bob"), "rent locker", 0, commits);
        puppet_t *bob = puppet_connect(stage, "Bob");
        if (!commits) {
            counter_works(bob, "rent locker", "sent away, for Ada to reclaim.");
        }
        counter_works(bob, "look in locker", "empty");
        counter_refuses(bob, "reclaim", "Nothing of yours");
        stage_skip(stage, 2 * HOUR_MS);
        ada = puppet_connect(stage, "Ada");
        counter_works(ada, "reclaim", "");
        counter_works(ada, "put 90 coins in crate", "");
        counter_works(ada, "inventory", "a ruby");
        audit_report_free(stage_audit(stage));
    }
}

Test(rentables, run_their_effects_for_the_renter_alone)
{
    g_autoptr(stage_t) stage = stage_new(DEPOT);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    counter_refuses(ada, "use throne", "Rent it first.");
    counter_works(ada, "rent throne", "");
    counter_refuses(bob, "use throne", "Ada has rented it");
    assert_lacks(bob->read, "Bliss.");
    counter_works(ada, "use throne", "Bliss.");
}

Test(rentables, keep_what_was_left_when_they_leave_the_worlds_files)
{
    g_autoptr(stage_t) stage = stage_new(DEPOT);
    puppet_t *ada = puppet_create(stage, "Ada");
    counter_works(ada, "rent locker", "");
    counter_works(ada, "put ruby in locker", "");
    counter_works(ada, "rent cancel", "stays yours");
    g_autoptr(GString) world = g_string_new(DEPOT);
    g_string_replace(world, "{id: a, template: locker}, ", "", 1);
    stage_crash(stage, world->str);
    counter_works(puppet_connect(stage, "Ada"), "get ruby from locker", "");
}

Test(rentables, can_be_given_up_with_no_refund)
{
    g_autoptr(stage_t) stage = stage_new(DEPOT);
    puppet_t *ada = puppet_create(stage, "Ada");
    counter_works(ada, "rent locker", "");
    counter_works(ada, "rent throne", "");
    counter_refuses(ada, "rent cancel", "Which?");
    counter_works(ada, "rent cancel throne", "You stop renting a throne.");
    counter_works(ada, "rent cancel", "You stop renting a locker.");
    counter_works(ada, "inventory", "a coin (x30)");
    counter_works(puppet_create(stage, "Bob"), "rent locker", "");
}

Test(rentables, that_are_bought_out_or_placed_by_a_player_are_not_for_rent)
{
    g_autoptr(stage_t) stage = stage_new(DEPOT);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    counter_works(ada, "rent locker", "");
    counter_works(ada, "put ruby in locker", "");
    counter_repeat(ada, "buyout locker");
    counter_refuses(bob, "rent locker", "not for rent");
    counter_refuses(bob, "get ruby from locker", "Only its owner");
    counter_works(ada, "pickup locker", "");
    counter_works(ada, "inventory", "a coin (x40)");
    assert_contains(ada->read, "a ruby");
    counter_works(ada, "place crate", "");
    counter_refuses(bob, "rent crate", "not for rent");
}

Test(rentables, owe_nothing_to_an_old_renter_once_another_has_taken_them)
{
    g_autoptr(stage_t) stage = stage_new(DEPOT);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    counter_works(ada, "rent locker", "");
    counter_works(ada, "rent cancel", "");
    counter_works(bob, "pickup locker", "");
    counter_works(bob, "place locker", "");
    counter_works(bob, "put ruby in locker", "");
    counter_works(bob, "put coin in locker", "");
    counter_refuses(ada, "get ruby from locker", "Only its owner");
    counter_works(bob, "get ruby from locker", "");
    counter_works(bob, "pickup locker", "");
}

Test(rentables, that_are_fixed_cannot_be_left_where_their_buyer_would_lose_them)
{
    g_autoptr(stage_t) stage =
        counter_stage(DEPOT, "name: a locker,", "name: a locker, fixed: true,");
    puppet_t *ada = puppet_create(stage, "Ada");
    counter_works(ada, "rent locker", "");
    counter_works(ada, "buyout locker", "");
    counter_works(ada, "pickup locker", "");
    counter_works(ada, "put locker in crate", "");
    counter_works(ada, "get locker from crate", "");
    counter_works(ada, "place crate", "");
    counter_refuses(ada, "drop locker", "Try 'place'.");
    counter_refuses(ada, "put locker in crate", "Try 'place'.");
    counter_works(ada, "place locker", "");
    counter_works(ada, "pickup locker", "");
}

Test(rentables, commit_the_charge_with_the_rental_and_with_the_buyout)
{
    for (int commits = 0; commits <= 1; commits++) {
        g_autoptr(stage_t) stage = stage_new(DEPOT);
        counter_crash(puppet_create(stage, "Ada"), "rent locker", 0, commits);
        puppet_t *ada = puppet_connect(stage, "Ada");
        counter_works(ada, "look locker", commits ? "rented by Ada until" : "for rent");
        counter_works(ada, "inventory", commits ? "(x90)" : "(x100)");
        counter_works(ada, "rent locker", "");
        counter_crash(ada, "buyout locker", 0, commits);
        ada = puppet_connect(stage, "Ada");
        counter_works(ada, "look locker", commits ? "not for rent" : "rented by Ada");
        counter_works(ada, "inventory", commits ? "(x30)" : "(x90)");
    }
}

Test(rentables, may_have_a_term_that_never_ends)
{
    g_autoptr(stage_t) stage = counter_stage(DEPOT, "term: 1h", "term: never");
    puppet_t *ada = puppet_create(stage, "Ada");
    counter_works(ada, "rent locker", "for ever.");
    counter_works(ada, "look locker", "until the end of time");
    counter_refuses(ada, "rent locker", "for ever already");
}
