#include "content/checks.h"

#include "content/dice.h"
#include "content/world.h"
#include "messages/field.h"

/* The most things that one entry makes, without their contents. */
static uint64_t count_copies(const checker_t *checker, const Warren__KitDef *entry)
{
    const Warren__ItemDef *item = catalog_find(checker->catalogs->items, entry->item);
    return item == NULL || item->stackable ? 1 : dice_max(dice_of(entry->quantity));
}

static void check_capacity(const checker_t *checker, const Warren__KitDef *entry,
                           const Warren__ItemDef *item)
{
    uint64_t things = 0;
    for (size_t i = 0; i < entry->n_contents; i++) {
        things += count_copies(checker, entry->contents[i]);
    }
    if (!problems_is_sound(checker->problems, &item->capacity)) {
        return;
    }
    if (!item->has_capacity) {
        problems_add_at(checker->problems, &entry->contents,
                        "contents: item '%s' is not a container, as it has no capacity", item->id);
    } else if (things > item->capacity) {
        problems_add_at(checker->problems, &entry->contents,
                        "contents: can be %" G_GUINT64_FORMAT
                        " things, and item '%s' has a capacity of %u",
                        things, item->id, item->capacity);
    }
}

/* Returns the most things that it makes, or one more than anybody can carry. */
static uint64_t check_entry(const checker_t *checker, const Warren__KitDef *entry,
                            unsigned containers_around)
{
    const Warren__ItemDef *item = catalog_find(checker->catalogs->items, entry->item);
    if (containers_around > CONTAINER_DEPTH_MAX) {
        problems_add_at(checker->problems, entry, "contents: containers nest at most %d deep",
                        CONTAINER_DEPTH_MAX);
        return 1;
    }
    if (entry->equipped && containers_around > 0) {
        problems_add_at(checker->problems, &entry->equipped,
                        "equipped: what is inside a container cannot be");
    }
    if (item != NULL && entry->n_contents > 0) {
        check_capacity(checker, entry, item);
    }
    uint64_t each = 1;
    for (size_t i = 0; i < entry->n_contents; i++) {
        each += check_entry(checker, entry->contents[i], containers_around + 1);
    }
    return MIN(MIN(each, CARRIED_MAX + 1) * count_copies(checker, entry), CARRIED_MAX + 1);
}

static void equip(const checker_t *checker, const Warren__KitDef *entry, kit_total_t *total)
{
    const Warren__ItemDef *item = catalog_find(checker->catalogs->items, entry->item);
    if (item == NULL || !problems_is_sound(checker->problems, &item->slot)) {
        return;
    }
    if (!item->has_slot) {
        problems_add_at(checker->problems, &entry->equipped, "equipped: item '%s' has no slot",
                        item->id);
        return;
    }
    uint32_t slot_bit = 1U << item->slot;
    if (count_copies(checker, entry) > 1) {
        problems_add_at(checker->problems, &entry->equipped,
                        "equipped: a slot holds one thing, but the quantity is %s",
                        entry->quantity);
    } else if ((total->slots & slot_bit) != 0) {
        char name[FIELD_NAME_BYTES];
        const ProtobufCEnumValue *slot =
            protobuf_c_enum_descriptor_get_value(&warren__slot__descriptor, (int)item->slot);
        problems_add_at(checker->problems, &entry->equipped,
                        "equipped: something else is already in the slot '%s'",
                        field_enum_name(slot, name));
    }
    total->slots |= slot_bit;
}

void checks_run_on_kit(const checker_t *checker, Warren__KitDef **const *kit, size_t count,
                       kit_total_t *total)
{
    bool had_room = total->things <= CARRIED_MAX;
    for (size_t i = 0; i < count; i++) {
        const Warren__KitDef *entry = (*kit)[i];
        total->things += check_entry(checker, entry, 0);
        if (entry->equipped) {
            equip(checker, entry, total);
        }
    }
    if (had_room && total->things > CARRIED_MAX) {
        problems_add_at(checker->problems, kit,
                        "carries: can come to more than the %d things that anybody can carry",
                        CARRIED_MAX);
    }
}
