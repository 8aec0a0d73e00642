// Calls the functions of agents and populations.
#include "fuzz.h"

static void touch_report(const tw_report *report) {
    if (report) {
        touch_text(report->text);
        touch_text(report->json);
    }
}

// Keeps a snapshot, which must open again with the behavior that it came from.
static void save(void) {
    tw_runtime *rt = run.rt;
    bool is_population = next() % 2;
    tw_handle agents = a_handle(is_population ? POPULATION : AGENT);
    tw_id id = an_id();
    tw_bytes given;
    if (!succeeds(tw_save(rt, agents, id, MAYBE(&given)))) {
        return;
    }
    tw_bytes kept = {memcpy(allocate(given.length), given.data, given.length), given.length};
    bool is_whole = id == TW_ALL && tw_population_count(rt, agents, NULL, NULL, NULL) == TW_OK;
    run.snapshots[is_whole] = kept;

    tw_handle behavior;
    tw_handle restored;
    const tw_report *report;
    REQUIRE(tw_get_behavior(rt, agents, &behavior) == TW_OK);
    tw_result result = (is_whole ? tw_population_restore : tw_agent_restore)(
        rt, behavior, kept.data, kept.length, &restored, &report);
    REQUIRE(result == TW_OK && report->is_complete);
    REQUIRE(tw_free(rt, restored) == TW_OK && tw_free(rt, behavior) == TW_OK);
}

// Sometimes it is of the other sort, cut short or changed.
static tw_bytes a_snapshot(bool is_whole) {
    tw_bytes snapshot = run.snapshots[is_whole != is_rare()];
    if (snapshot.length == 0 || !is_rare()) {
        return snapshot;
    }
    size_t length = snapshot.length - next() % snapshot.length;
    uint8_t *data = memcpy(allocate(length), snapshot.data, length);
    data[next() % length] ^= next();
    return (tw_bytes){MAYBE(data), length};
}

static void restore(Sort sort) {
    tw_bytes snapshot = a_snapshot(sort == POPULATION);
    const tw_report *report = NULL;
    tw_handle handle;
    tw_handle *made = MAYBE(&handle);
    tw_result result = (sort == POPULATION ? tw_population_restore : tw_agent_restore)(
        run.rt, a_handle(BEHAVIOR), snapshot.data, snapshot.length, made, MAYBE(&report));
    keep(sort, result, made);
    touch_report(report);
}

static tw_result spawn_saved(void) {
    tw_bytes snapshot = a_snapshot(false);
    return tw_population_spawn_saved(run.rt, a_handle(POPULATION), snapshot.data, snapshot.length,
                                     MAYBE(&ONE_OF(run.ids)), NULL);
}

// Calls one of the functions that take contexts.
static void visit(uint8_t which) {
    tw_runtime *rt = run.rt;
    Contexts them = some_contexts();
    char *first = them.first;
    size_t stride = them.stride;
    size_t count = them.count;
    const tw_report *report = NULL;
    tw_status status;
    // clang-format off
    switch (which) {
    case 0: succeeds(tw_agent_tick(rt, a_handle(AGENT), allocate(1), (int64_t)a_number(), MAYBE(&status))); break;
    case 1: succeeds(tw_population_tick(rt, a_handle(POPULATION), first, stride, count, (int64_t)a_number(), next() / 127)); break;
    case 2: succeeds(tw_halt(rt, some_agents(), an_id(), first, stride, count)); break;
    case 3: succeeds(tw_reset(rt, some_agents(), an_id(), first, stride, count)); break;
    case 4: succeeds(tw_reacquire(rt, some_agents(), an_id(), first, stride, count)); break;
    case 5: succeeds(tw_reload(rt, some_agents(), a_handle(BEHAVIOR), first, stride, count, MAYBE(&report))); break;
    default: succeeds(tw_population_despawn(rt, a_handle(POPULATION), an_id(), allocate(1)));
    }
    // clang-format on
    touch_report(report);
}

static void get(void) {
    const tw_value *unused;
    tw_value value;
    if (succeeds(tw_get(run.rt, some_agents(), an_id(), a_variable(&unused), MAYBE(&value)))) {
        touch_value(&value);
    }
}

static void set(void) {
    const tw_value *value;
    const char *name = a_variable(&value);
    succeeds(tw_set(run.rt, some_agents(), an_id(), name, value));
}

// Sometimes until no more can wait.
static void send_event(void) {
    const tw_value *fields;
    size_t count;
    const char *event = an_event(&fields, &count);
    tw_handle agents = some_agents();
    tw_id id = an_id();
    int times = is_rare() && count < 2 && run.costly++ < 4 ? 300 : 1;
    while (times-- > 0 && succeeds(tw_send(run.rt, agents, id, event, fields, count))) {
    }
}

static void take_fault(void) {
    const tw_fault *fault;
    if (succeeds(tw_take_fault(run.rt, some_agents(), MAYBE(&fault))) && fault) {
        touch_text(fault->message);
        touch_diagnostics(fault->diagnostic);
    }
}

static void take_state_changes(void) {
    const tw_state_change *change;
    if (succeeds(tw_take_state_changes(run.rt, some_agents(), MAYBE(&change)))) {
        for (; change; change = change->next) {
            touch_text(change->state);
        }
    }
}

static tw_handle a_watcher(void) {
    return a_handle(next() % 2 ? OBSERVER : RECORDER);
}

void use_agents(void) {
    tw_runtime *rt = run.rt;
    uint8_t which = next() % 48;
    tw_handle handle;
    tw_handle *made = which >= 7 && which <= 9 ? MAYBE(&handle) : NULL;
    size_t counts[3];
    uint64_t hash;
    tw_status status;
    bool holds;
    // clang-format off
    switch (which) {
    case 7: keep(AGENT, tw_agent_new(rt, a_handle(BEHAVIOR), a_number(), made), made); break;
    case 8: keep(POPULATION, tw_population_new(rt, a_handle(BEHAVIOR), made), made); break;
    case 9: keep(BEHAVIOR, tw_get_behavior(rt, some_agents(), made), made); break;
    case 10: succeeds(tw_runs_behavior(rt, some_agents(), a_handle(BEHAVIOR), MAYBE(&holds))); break;
    case 11: succeeds(tw_population_spawn(rt, a_handle(POPULATION), a_number(), MAYBE(&ONE_OF(run.ids)))); break;
    case 12: succeeds(tw_population_forget(rt, a_handle(POPULATION), an_id())); break;
    case 13: succeeds(tw_population_count(rt, a_handle(POPULATION), MAYBE(counts), MAYBE(counts + 1), MAYBE(counts + 2))); break;
    case 14: succeeds(tw_population_id_at(rt, a_handle(POPULATION), a_number(), MAYBE(&ONE_OF(run.ids)))); break;
    case 15: succeeds(tw_population_set_think_interval(rt, a_handle(POPULATION), an_id(), (uint32_t)a_number())); break;
    case 16: succeeds(tw_population_allow_sleep(rt, a_handle(POPULATION), next() % 2)); break;
    case 17: succeeds(tw_population_set_batch_size(rt, a_handle(POPULATION), a_number())); break;
    case 18: get(); break;
    case 19: case 20: case 21: set(); break;
    case 22: case 23: send_event(); break;
    case 24: succeeds(tw_get_status(rt, some_agents(), an_id(), MAYBE(&status))); break;
    case 25: succeeds(tw_in_state(rt, some_agents(), an_id(), a_name(), MAYBE(&holds))); break;
    case 26: take_fault(); break;
    case 27: succeeds(tw_log_states(rt, some_agents(), !is_rare())); break;
    case 28: take_state_changes(); break;
    case 29: save(); break;
    case 30: restore(AGENT); break;
    case 31: restore(POPULATION); break;
    case 32: succeeds(spawn_saved()); break;
    case 33: succeeds(tw_state_hash(rt, some_agents(), an_id(), MAYBE(&hash))); break;
    case 34: succeeds(tw_remap_entities(rt, some_agents(), an_id(), MAYBE(on_entity), NULL)); break;
    case 35: succeeds(tw_clone_from(rt, some_agents(), some_agents())); break;
    case 36: succeeds(tw_copy_shared(rt, some_agents(), some_agents())); break;
    case 37: succeeds(tw_watch(rt, a_watcher(), some_agents(), an_id(), a_name())); break;
    case 38: succeeds(tw_unwatch(rt, a_watcher(), some_agents(), an_id())); break;
    // The numbers that are left over are more ticks.
    default: visit(which < 7 ? which : which % 2);
    }
    // clang-format on
}
