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
        ONE_OF(run.handles[sort]) = *made;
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

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t length) {
    run = (Run){.input = input, .left = length};
    REQUIRE(tw_runtime_new(tw_abi_version(), &run.rt) == TW_OK);
    set_up();
    // The last bytes are left for the callbacks that freeing the runtime sets off.
    while (run.left > 4) {
        step();
    }
    REQUIRE(tw_runtime_free(run.rt) == TW_OK);
    run.rt = NULL;
    REQUIRE(run.users == 0);
    for (size_t i = 0; i < run.block_count; i++) {
        free(run.blocks[i]);
    }
    free(run.blocks);
    return 0;
}
