// The game's side. Each callback reads all that it gets, and may call anything.
#include "fuzz.h"

static void call_back_in(void) {
    uint8_t byte = next();
    if (run.depth < COUNT(run.calls) && byte >= 128) {
        run.depth++;
        for (int steps = byte % 3; steps >= 0; steps--) {
            step();
        }
        run.depth--;
    }
}

static tw_status an_answer_of(tw_op op) {
    static const tw_status WRONG[] = {TW_RUNNING, TW_IDLE, -1, 256};
    uint8_t byte = next();
    if (byte >= 248) {
        return WRONG[byte % COUNT(WRONG)];
    }
    // Without input, a condition holds and an action keeps running.
    return op == TW_OP_CHECK || op == TW_OP_QUERY ? byte % 4 != 1 : TW_RUNNING - byte % 3;
}

tw_status on_node(void *context, const tw_call *call) {
    const tw_call before = *call;
    ++*(char *)context;
    run.calls[run.depth % COUNT(run.calls)] = call;
    if (call->op == TW_OP_QUERY && !is_rare()) {
        succeeds(tw_call_return(call, an_answer()));
    }
    if (call->child_count > 0 && !is_rare()) {
        succeeds(tw_call_tick_child(call, next() % call->child_count, NULL));
    }
    call_back_in();
    // Neither a child nor any other call may have changed it.
    REQUIRE(call->user == before.user && call->op == before.op && call->index == before.index);
    REQUIRE(call->args == before.args && call->memory == before.memory);
    for (size_t i = 0; i < call->arg_count; i++) {
        touch_value(&call->args[i]);
    }
    // A node's `user` is the size of its memory.
    REQUIRE(!call->user == !call->memory);
    if (call->memory) {
        memset(call->memory, next(), (size_t)call->user);
    }
    return an_answer_of(call->op);
}

void on_batch(const tw_batch *batch) {
    call_back_in();
    for (size_t i = 0; i < batch->count * batch->arg_count; i++) {
        touch_value(&batch->args[i]);
    }
    for (size_t i = 0; i < batch->count; i++) {
        ((char *)batch->contexts)[batch->indices[i] * batch->stride]++;
        batch->statuses[i] = (uint8_t)an_answer_of(TW_OP_CHECK);
    }
}

void on_trace(void *user, const tw_trace *trace) {
    call_back_in();
    touch_text(trace->name);
    touch_value(&trace->value);
}

uint64_t on_entity(void *user, uint64_t entity) {
    call_back_in();
    return a_number();
}

bool on_read(void *user, const char *path, tw_bytes *file) {
    call_back_in();
    touch_text(path);
    const char *text = a_tree();
    *file = (tw_bytes){(const uint8_t *)text, text ? strlen(text) : next() % 2};
    // Once the input is used up there are no more files, so that a chain of them ends.
    return run.left > 0 && !is_rare();
}

void on_release(void *user) {
    run.users--;
    call_back_in();
}

static tw_result use(const tw_call *call) {
    const tw_value *values;
    size_t count;
    tw_value value;
    tw_status status;
    double number;
    switch (next() % 10) {
    case 0: {
        tw_result result = tw_call_get(call, a_variable(&values), MAYBE(&value));
        if (result == TW_OK) {
            touch_value(&value);
        }
        return result;
    }
    case 1: {
        const char *name = a_variable(&values);
        return tw_call_set(call, name, values);
    }
    case 2:
        return tw_call_set_out(call, a_number(), an_answer());
    case 3: {
        const char *event = an_event(&values, &count);
        return tw_call_emit(call, event, values, count);
    }
    case 4:
        return tw_call_random(call, MAYBE(&number));
    case 5:
        return tw_call_note(call, a_name(), some_values(1));
    case 6:
        return tw_call_return(call, an_answer());
    case 7:
        return tw_call_tick_child(call, a_number(), MAYBE(&status));
    case 8:
        return tw_call_halt_child(call, a_number(), next() % 12);
    default:
        return tw_call_child_last(call, a_number(), MAYBE(&status));
    }
}

void use_call(void) {
    const tw_call *call =
        run.depth == 0 || is_rare() ? ONE_OF(run.calls) : run.calls[run.depth - 1];
    tw_result result = use(call);
    if (call) {
        succeeds(result);
    } else {
        // Without a call there is no runtime to hold a message.
        REQUIRE(result == TW_ERROR_ARGUMENT);
    }
}
