#include "content/circle/omissions.h"

const omission_name_t omission_names[OMISSION_KINDS] = {
    [OMITTED_CREATURES] = {"creatures", "creatures, and any behaviour that C code gave them"},
    [OMITTED_CREATURE_LOADS] = {"creature_loads", "resets that load a creature"},
    [OMITTED_CARRIED_ITEMS] = {"carried_items", "resets that give a creature an item"},
    [OMITTED_DOORS] = {"doors", "door sides (the exits are kept, always open)"},
    [OMITTED_DOOR_RESETS] = {"door_resets", "resets that open, close or lock a door"},
    [OMITTED_REMOVALS] = {"removals", "resets that remove an item"},
    [OMITTED_SHOPS] = {"shops", "shops"},
    [OMITTED_TRIGGERS] = {"triggers", "triggers"},
    [OMITTED_TRIGGER_ATTACHMENTS] = {"trigger_attachments", "trigger attachments and variables"},
    [OMITTED_DEAD_EXITS] = {"dead_exits", "exits to absent rooms (their descriptions are kept)"},
    [OMITTED_ROOM_FLAGS] = {"room_flags", "rooms' terrain, and their flags other than peaceful"},
    [OMITTED_ITEM_STATISTICS] = {"item_statistics", "items' weights, costs, values and effects"},
    [OMITTED_ACTION_DESCRIPTIONS] = {"action_descriptions", "items' action descriptions"},
    [OMITTED_EMPTY_EXTRAS] = {"empty_extras", "extra descriptions with no keywords or no text"},
    [OMITTED_BAD_RESETS] = {"bad_resets", "resets that cannot place their item (see the warnings)"},
    [OMITTED_MARKUP] = {"markup", "colour codes and control characters"},
    [OMITTED_UNLISTED_FILES] = {"unlisted_files", "files that no index lists"},
};
