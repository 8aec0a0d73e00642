// Turns the input into arguments. Most are good, so that a call gets far, and any can be bad.
#include <math.h>

#include "fuzz.h"

static const char *const NAMES[] = {
    "n",     "t",       "l",     "m",     "alarm",   "hit",      "bell",   "Calm",
    "Cross", "Mood",    "Main",  "Walk",  "Job",     "Nap",      "none",   "hold",
    "Vote",  "machine", "done",  "guard", "success", "sequence", "invert", "Main.own",
    "\xff",  "",        "a`b\n", "1s",    "n > 1",   "é 🦊",  NULL,
};

// In the order of the TW_TYPE_ constants, from TW_TYPE_BOOL.
static const char *const VARIABLES[] = {"alarm", "n", "x", "d", "t", "v", "w", "e", "m", "l"};

uint8_t next(void) {
    if (run.left == 0) {
        return 0;
    }
    run.left--;
    return *run.input++;
}

bool is_rare(void) {
    return next() >= 244;
}

void *allocate(size_t size) {
    run.blocks = realloc(run.blocks, (run.block_count + 1) * sizeof(void *));
    return run.blocks[run.block_count++] = calloc(size, 1);
}

const char *a_name(void) {
    return ONE_OF(NAMES);
}

const char *a_text(const char *const *usual, size_t count) {
    const char *whole = usual[next() % count];
    if (!is_rare()) {
        return whole;
    }
    size_t length = strlen(whole);
    size_t start = next() * length / 255;
    size_t end = start + next() % (length - start + 1);
    size_t added = next() % 24;
    char *text = allocate(length + added + 1);
    memcpy(text, whole, start);
    for (size_t i = 0; i < added; i++) {
        text[start + i] = (char)next();
    }
    strcpy(text + start + added, whole + end);
    return MAYBE(text);
}

uint64_t a_number(void) {
    static const uint64_t EDGES[] = {
        65535,     65536,         1000000000,     UINT32_MAX, UINT64_C(1) << 32,
        INT64_MAX, INT64_MAX - 1, UINT64_MAX - 1, UINT64_MAX, UINT64_C(1) << 63,
    };
    uint8_t byte = next();
    return byte < 224 ? byte % 4 : EDGES[byte % COUNT(EDGES)];
}

tw_handle a_handle(Sort sort) {
    uint8_t byte = next();
    if (byte < 232) {
        return run.handles[sort][byte % 2];
    }
    tw_handle any = run.made[next() % run.made_count];
    // A change in these bits never leads to another object, such as one that later runs need.
    tw_handle forged = any ^ UINT64_C(1) << (20 + next() % 13);
    return byte < 248 ? any : byte < 254 ? forged : 0;
}

tw_handle some_agents(void) {
    return a_handle(next() % 2 ? AGENT : POPULATION);
}

tw_id an_id(void) {
    uint8_t byte = next();
    return byte < 96 ? 0 : byte < 160 ? TW_ALL : byte < 232 ? run.ids[byte % 4] : a_number();
}

Contexts some_contexts(void) {
    uint8_t byte = next();
    Contexts contexts = {.stride = byte % 3, .count = byte < 192 ? 16 : byte % 5};
    contexts.first = allocate(contexts.stride ? contexts.stride * contexts.count : 1);
    return contexts;
}

static double a_float(void) {
    static const double FLOATS[] = {0, 1, -2.5, -0.0, 1e308, 5e-324, INFINITY, -INFINITY, NAN};
    return ONE_OF(FLOATS);
}

static tw_text a_run_of_bytes(void) {
    if (is_rare()) {
        return (tw_text){NULL, next() % 2};
    }
    size_t length = next() % 6;
    char *data = allocate(length);
    for (size_t i = 0; i < length; i++) {
        data[i] = (char)next();
    }
    return (tw_text){data, length};
}

static tw_value value_of(tw_type type);

static tw_list a_list(void) {
    static const tw_type ITEMS[] = {TW_TYPE_INT, TW_TYPE_ENUM, TW_TYPE_ENTITY, TW_TYPE_TEXT};
    tw_type type = ONE_OF(ITEMS);
    size_t count = next() % 4;
    if (is_rare() && run.costly++ < 4) {
        count += 4095;
    }
    tw_value *items = allocate(count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i] = i < 4 ? value_of(type) : items[0];
    }
    return (tw_list){MAYBE(items), count};
}

static tw_value value_of(tw_type type) {
    static const tw_member MEMBERS[] = {
        {"Calm", NULL}, {"Cross", "Mood"}, {"Nap", "Job"}, {"none", NULL}, {"Calm", "Mood"},
    };
    tw_value value = {.type = is_rare() ? next() % 12 : type};
    switch (value.type) {
    case TW_TYPE_FLOAT:
    case TW_TYPE_VEC2:
    case TW_TYPE_VEC3:
        value.as.vec[0] = a_float();
        value.as.vec[1] = value.as.vec[2] = a_float();
        break;
    case TW_TYPE_TEXT:
        value.as.text = a_run_of_bytes();
        break;
    case TW_TYPE_ENUM:
        value.as.member = is_rare() ? (tw_member){a_name(), a_name()} : ONE_OF(MEMBERS);
        break;
    case TW_TYPE_LIST:
        value.as.list = a_list();
        break;
    default:
        value.as.entity = a_number();
    }
    return value;
}

static const tw_value *one_value(tw_type type) {
    tw_value *value = allocate(sizeof *value);
    *value = value_of(type);
    return MAYBE(value);
}

const tw_value *some_values(size_t count) {
    tw_value *values = allocate(count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = value_of(next() % (TW_TYPE_LIST + 1));
    }
    return MAYBE(values);
}

const tw_value *an_answer(void) {
    static const tw_type TYPES[] = {TW_TYPE_INT, TW_TYPE_LIST, TW_TYPE_ENUM, TW_TYPE_FLOAT};
    return one_value(ONE_OF(TYPES));
}

const char *a_variable(const tw_value **value) {
    size_t index = next() % (COUNT(VARIABLES) + 1);
    if (index == COUNT(VARIABLES)) {
        *value = one_value(TW_TYPE_ENUM);
        return "job";
    }
    *value = one_value((tw_type)index + TW_TYPE_BOOL);
    return is_rare() ? a_name() : VARIABLES[index];
}

const char *an_event(const tw_value **fields, size_t *count) {
    *count = next() % 4;
    if (is_rare()) {
        *fields = some_values(*count);
        return a_name();
    }
    tw_value *values = allocate(*count * sizeof *values);
    for (size_t i = 0; i < *count; i++) {
        values[i] = value_of(i == 0 ? TW_TYPE_ENTITY : TW_TYPE_LIST);
    }
    *fields = values;
    return *count == 0 && next() % 2 ? "bell" : "hit";
}
