/* Lua has no hook for such an assignment, so this reads the compiled code, as lua_dump writes it.
 * The format is the same in every 5.4 release, and the bytes come straight from Lua. */
#include "content/lua/upvalues.h"

#include "content/lua/sandbox.h"

#include <string.h>

G_STATIC_ASSERT(LUA_VERSION_NUM == 504);

enum {
    HEADER_BYTES = 16 + sizeof(lua_Integer) + sizeof(lua_Number),
    SIGNATURE_BYTES = 3, /* Parameters, whether there is a `...`, and the size of the stack. */
    UPVALUE_BYTES = 3,   /* Whether it is a local of the outer function, its index, and its kind. */
    UPVALUES_MAX = 256,
    DIGIT_BITS = 7,
    LAST_DIGIT = 0x80,
    TYPE_MASK = 0x0f,
    OPCODE_MASK = 0x7f,
    OPCODE_SET_UPVALUE = 10,
    OPERAND_B_SHIFT = 16,
    LINE_IS_ABSOLUTE = 0x80,
    DUMPED_BYTES_PER_INSTRUCTION = 64,
};

typedef struct {
    const uint8_t *at;
    upvalue_write_t *first;
} reader_t;

/* The first assignment in one function. */
typedef struct {
    bool exists;
    size_t position;
    size_t upvalue;
} assignment_t;

static const uint8_t *take(reader_t *reader, size_t size)
{
    reader->at += size;
    return reader->at - size;
}

static size_t read_number(reader_t *reader)
{
    size_t number = 0;
    uint8_t digit = 0;
    do {
        digit = *take(reader, 1);
        number = number << DIGIT_BITS | (digit & (LAST_DIGIT - 1U));
    } while ((digit & LAST_DIGIT) == 0);
    return number;
}

/* Returns its length. It ends where the reader now is. */
static size_t skip_string(reader_t *reader)
{
    size_t size = read_number(reader);
    size_t length = size > 0 ? size - 1 : 0;
    take(reader, length);
    return length;
}

static void skip_constants(reader_t *reader)
{
    for (size_t left = read_number(reader); left > 0; left--) {
        int type = *take(reader, 1) & TYPE_MASK;
        if (type == LUA_TNUMBER) {
            take(reader, sizeof(lua_Number));
        } else if (type == LUA_TSTRING) {
            skip_string(reader);
        }
    }
}

static void skip_locals(reader_t *reader)
{
    for (size_t left = read_number(reader); left > 0; left--) {
        skip_string(reader);
        read_number(reader);
        read_number(reader);
    }
}

static assignment_t find_assignment(const uint8_t *code, size_t count, const bool *lasting)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t instruction = 0;
        memcpy(&instruction, code + i * sizeof(instruction), sizeof(instruction));
        uint8_t upvalue = (uint8_t)(instruction >> OPERAND_B_SHIFT);
        if ((instruction & OPCODE_MASK) == OPCODE_SET_UPVALUE && lasting[upvalue]) {
            return (assignment_t){true, i, upvalue};
        }
    }
    return (assignment_t){0};
}

/* Each instruction's line is a step from the one before, or else the next of a second list. */
static int read_line(reader_t *reader, int line, size_t position)
{
    size_t count = read_number(reader);
    const uint8_t *steps = take(reader, count);
    read_number(reader);
    int found = 0;
    for (size_t i = 0; i < count; i++) {
        if (steps[i] == LINE_IS_ABSOLUTE) {
            read_number(reader);
            line = (int)read_number(reader);
        } else {
            line += (int8_t)steps[i];
        }
        found = i == position ? line : found;
    }
    return found;
}

static void read_debug_part(reader_t *reader, int first_line, assignment_t assignment)
{
    int line = read_line(reader, first_line, assignment.position);
    skip_locals(reader);
    size_t count = read_number(reader);
    for (size_t i = 0; i < count; i++) {
        size_t length = skip_string(reader);
        if (!assignment.exists || i != assignment.upvalue) {
            continue;
        }
        upvalue_write_t write = {.line = line};
        memcpy(write.name, reader->at - length, MIN(length, sizeof(write.name) - 1));
        const upvalue_write_t *first = reader->first;
        if (first->line == 0 || line < first->line ||
            (line == first->line && strcmp(write.name, first->name) < 0)) {
            *reader->first = write;
        }
    }
}

/* `outer` tells which upvalues of the function around this one outlast a call. It is NULL for the
 * function that was dumped, all of whose upvalues do. */
static void read_function(reader_t *reader, const bool *outer)
{
    skip_string(reader);
    int first_line = (int)read_number(reader);
    read_number(reader);
    take(reader, SIGNATURE_BYTES);
    size_t instructions = read_number(reader);
    const uint8_t *code = take(reader, instructions * sizeof(uint32_t));
    skip_constants(reader);

    bool lasting[UPVALUES_MAX] = {false};
    size_t upvalues = read_number(reader);
    for (size_t i = 0; i < upvalues; i++) {
        const uint8_t *upvalue = take(reader, UPVALUE_BYTES);
        lasting[i] = outer == NULL || (!upvalue[0] && outer[upvalue[1]]);
    }
    for (size_t left = read_number(reader); left > 0; left--) {
        read_function(reader, lasting);
    }
    read_debug_part(reader, first_line, find_assignment(code, instructions, lasting));
}

static int append(lua_State *lua G_GNUC_UNUSED, const void *bytes, size_t size, void *dump)
{
    g_byte_array_append(dump, bytes, (guint)size);
    return 0;
}

void upvalues_find_write(lua_State *lua, int index, upvalue_write_t *first)
{
    GByteArray *dump = g_byte_array_new();
    lua_pushvalue(lua, index);
    lua_dump(lua, append, dump, false);
    lua_pop(lua, 1);
    reader_t reader = {dump->data + HEADER_BYTES, first};
    read_function(&reader, NULL);
    size_t size = dump->len;
    g_byte_array_unref(dump);
    sandbox_charge(lua, size / DUMPED_BYTES_PER_INSTRUCTION);
}
