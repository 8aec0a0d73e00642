// One run of the fuzz target, and what must hold after each call.
#include "fuzz.h"

Run run;

void require(bool holds, const char *claim) {
    if (!holds) {
        fprintf(stderr, "failed: %s\nlast error: %s\n", claim, tw_last_error(run.rt)->message);
        abort();
    }
}

bool succeeds(tw_result result) {
    if (result != TW_OK) {
        const tw_error *error = tw_last_error(run.rt);
        REQUIRE(result != TW_ERROR_INTERNAL && error->code == result);
        REQUIRE(strlen(error->message) > 0);
        REQUIRE((result == TW_ERROR_LOAD) == (error->diagnostics != NULL));
        touch_diagnostics(error->diagnostics);
    }
    return result == TW_OK;
}

void keep(Sort sort, tw_result result, const tw_handle *made) {
    REQUIRE(!made || succeeds(result) == (*made != 0));
    if (succeeds(result)) {
        REQUIRE(run.made_count < COUNT(run.made));
        ONE_OF(run.handles[sort]) = run.made[run.made_count++] = *made;
    }
}

void touch_text(const char *text) {
    volatile size_t length = strlen(text);
    (void)length;
}

void touch_value(const tw_value *value) {
    tw_text text;
    REQUIRE(value->type == TW_TYPE_NONE || tw_quote_value(run.rt, value, &text) == TW_OK);
}

void touch_diagnostics(const tw_diagnostic *first) {
    for (const tw_diagnostic *it = first; it; it = it->next) {
        touch_text(it->code);
        touch_text(it->message);
        touch_text(it->help ? it->help : "");
        touch_text(it->file ? it->file : "");
    }
}

void step(void) {
    uint8_t which = next() % 8;
    // A callback mostly uses its call, and the game mostly its agents.
    if (which == 7) {
        use_objects();
    } else if (run.depth > 0 ? which < 5 : which == 6) {
        use_call();
    } else {
        use_agents();
    }
}

// Compiling takes far longer than a run, so most runs share a runtime and copy one of its starts.
static tw_runtime *shared_runtime;
static Start shared_starts[GOOD_TREES];

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    REQUIRE(tw_runtime_new(tw_abi_version(), &run.rt) == TW_OK);
    shared_runtime = run.rt;
    for (size_t tree = 0; tree < GOOD_TREES; tree++) {
        shared_starts[tree] = start_with(tree);
    }
    return 0;
}

// Makes an object of each sort but the link.
static void set_up(Start start) {
    tw_runtime *rt = run.rt;
    tw_handle *made = run.made;
    REQUIRE(tw_clone(rt, start.library, &made[LIBRARY]) == TW_OK);
    REQUIRE(tw_clone(rt, start.document, &made[DOCUMENT]) == TW_OK);
    REQUIRE(tw_clone(rt, start.behavior, &made[BEHAVIOR]) == TW_OK);
    REQUIRE(tw_agent_new(rt, made[BEHAVIOR], 0, &made[AGENT]) == TW_OK);
    REQUIRE(tw_population_new(rt, made[BEHAVIOR], &made[POPULATION]) == TW_OK);
    for (size_t i = 0; i < 3; i++) {
        REQUIRE(tw_population_spawn(rt, made[POPULATION], i, &run.ids[i]) == TW_OK);
    }
    REQUIRE(tw_observer_new(rt, on_trace, NULL, on_release, &made[OBSERVER]) == TW_OK);
    run.users++;
    REQUIRE(tw_recorder_ring(rt, 3, &made[RECORDER]) == TW_OK);
    run.made_count = SORTS;
    for (size_t sort = 0; sort < SORTS; sort++) {
        run.handles[sort][0] = run.handles[sort][1] = made[sort];
    }
}

static void take_steps(void) {
    // The last bytes are left for the callbacks that freeing sets off.
    while (run.left > 4) {
        step();
    }
}

static void run_in_shared_runtime(size_t tree) {
    run.rt = shared_runtime;
    set_up(shared_starts[tree]);
    take_steps();
    for (size_t i = 0; i < run.made_count; i++) {
        succeeds(tw_free(run.rt, run.made[i]));
    }
}

static void run_in_new_runtime(size_t tree) {
    REQUIRE(tw_runtime_new(TW_ABI_VERSION, &run.rt) == TW_OK);
    Start start = start_with(tree);
    set_up(start);
    // So that the run can free the last owner of a node.
    REQUIRE(tw_free(run.rt, start.library) == TW_OK && tw_free(run.rt, start.behavior) == TW_OK);
    take_steps();
    REQUIRE(tw_runtime_free(run.rt) == TW_OK);
    run.rt = NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t length) {
    run = (Run){.input = input, .left = length};
    uint8_t first = next();
    if (first / GOOD_TREES == 20) {
        run_in_new_runtime(first % GOOD_TREES);
    } else {
        run_in_shared_runtime(first % GOOD_TREES);
    }
    REQUIRE(run.users == 0);
    for (size_t i = 0; i < run.block_count; i++) {
        free(run.blocks[i]);
    }
    free(run.blocks);
    return 0;
}
