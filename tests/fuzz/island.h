/* The world that the targets play in: the isle, with creatures, doors and a shop. */
#pragma once

/* The caller owns it. */
char *island_text(void);

#define ISLAND_SCRIPT_NAME "hall.lua"

/* The same with a script on the hall, which the caller writes beside it. */
char *island_scripted_text(void);
extern const char island_script[];
