/* The world that the targets play in: the isle, with creatures, doors and a shop. */
#pragma once

/* The caller owns it. */
char *island_text(void);
