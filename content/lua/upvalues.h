/* Finds assignments to the local variables that a function has captured. */
#pragma once

#include <lua.h>

enum {
    UPVALUE_NAME_BYTES = 64
};

typedef struct {
    int line; /* 0 for none. */
    char name[UPVALUE_NAME_BYTES];
} upvalue_write_t;

/* Looks through the Lua function at `index`, and the functions written inside it, for assignments
 * to what it has captured. Keeps in `first` the one that is earliest in the file. */
void upvalues_find_write(lua_State *lua, int index, upvalue_write_t *first);
