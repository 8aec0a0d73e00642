// The fuzz target reads its input as a program of calls to the C interface, with good and bad
// arguments. Callbacks read on in the same program, so they call back in. Nothing may crash, leak
// or panic, and all that Tickwood gives must be readable.
#ifndef FUZZ_H
#define FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickwood.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])
#define ONE_OF(array) (array)[next() % COUNT(array)]
// A pointer that is sometimes null.
#define MAYBE(pointer) (is_rare() ? NULL : (pointer))
#define REQUIRE(claim) require((claim), #claim)

typedef enum {
    LIBRARY,
    DOCUMENT,
    BEHAVIOR,
    AGENT,
    POPULATION,
    OBSERVER,
    RECORDER,
    LINK,
    SORTS
} Sort;

// What a run starts from.
typedef struct {
    tw_handle library;
    tw_handle document;
    tw_handle behavior;
} Start;

#define GOOD_TREES 8

// All that one run knows.
typedef struct {
    const uint8_t *input;
    size_t left;
    tw_runtime *rt;
    // Some have been freed.
    tw_handle handles[SORTS][2];
    // Every handle that it has been given. Each takes two bytes of the input at least.
    tw_handle made[1024];
    size_t made_count;
    // Some have been despawned, or are another population's.
    tw_id ids[4];
    // Those of the callbacks that are running, and of some that are over.
    const tw_call *calls[4];
    // How many callbacks are running.
    size_t depth;
    // How many `user` pointers wait for their release.
    int users;
    // How often it has done something whose cost doubles, or that starts a thread.
    int costly;
    // The last of an agent, and of a population.
    tw_bytes snapshots[2];
    // What lasts until the run ends.
    void **blocks;
    size_t block_count;
} Run;

extern Run run;

// The contexts of one call, in a block of their own, so that the sanitizer guards its end.
typedef struct {
    char *first;
    size_t stride;
    size_t count;
} Contexts;

// arguments.c takes these from the input. Once that is used up, each is its plainest.
uint8_t next(void);
bool is_rare(void);
void *allocate(size_t size);
const char *a_name(void);
// Usually one of these texts, sometimes with a piece of the input in it.
const char *a_text(const char *const *usual, size_t count);
uint64_t a_number(void);
// Usually one of this sort.
tw_handle a_handle(Sort sort);
tw_handle some_agents(void);
tw_id an_id(void);
Contexts some_contexts(void);
const tw_value *some_values(size_t count);
// Usually a variable or an event, with values that fit it.
const char *a_variable(const tw_value **value);
const char *an_event(const tw_value **fields, size_t *count);
// Usually a value that fits a variable or a query.
const tw_value *an_answer(void);

// callbacks.c
tw_status on_node(void *context, const tw_call *call);
void on_batch(const tw_batch *batch);
void on_trace(void *user, const tw_trace *trace);
uint64_t on_entity(void *user, uint64_t entity);
bool on_read(void *user, const char *path, tw_bytes *file);
void on_release(void *user);
void use_call(void);

// objects.c and agents.c each call one function of the interface.
void use_objects(void);
void use_agents(void);
Start start_with(size_t tree);
const char *a_tree(void);

// main.c
void step(void);
void require(bool holds, const char *claim);
// Whether a call has succeeded. Its error must be as the header says.
bool succeeds(tw_result result);
// Puts a new handle in the place of another.
void keep(Sort sort, tw_result result, const tw_handle *made);
// These read all that Tickwood has given.
void touch_text(const char *text);
void touch_value(const tw_value *value);
void touch_diagnostics(const tw_diagnostic *first);

#endif
