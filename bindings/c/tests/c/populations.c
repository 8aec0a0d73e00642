// Many agents: contexts, ids, sleep, think intervals, batches and the log of states.
#include "support.h"

typedef struct {
    uint32_t index;
    int64_t time;
} Cow;

static tw_status graze(void *context, const tw_call *call) {
    Cow *cow = context;
    CHECK(cow->index == call->index);
    cow->time += call->dt;
    if (call->op == TW_OP_HALT) {
        note("halt %u", cow->index);
    }
    return TW_RUNNING;
}

TEST(each_agent_gets_its_context_and_keeps_its_id) {
    ADD(.declaration = "action Graze", .tick = graze, .halt = graze);
    tw_handle herd = populate("tree Cow { Graze }", 3);
    Cow cows[] = {{0, 0}, {1, 0}, {2, 0}};
    FAILS(TW_ERROR_ARGUMENT, "2 contexts",
          tw_population_tick(rt, herd, cows, sizeof(Cow), 2, MS, 0));
    OK(tw_population_tick(rt, herd, cows, sizeof(Cow), 3, MS, 0));
    OK(tw_population_despawn(rt, herd, 1, &cows[1]));
    OK(tw_population_tick(rt, herd, cows, sizeof(Cow), 3, MS, 0));
    CHECK(cows[0].time == 2 * MS && cows[1].time == MS);

    tw_id id;
    size_t agents;
    size_t slots;
    OK(tw_population_count(rt, herd, &agents, &slots, NULL));
    OK(tw_population_id_at(rt, herd, 1, &id));
    CHECK(agents == 2 && slots == 3 && id == TW_NO_AGENT);
    FAILS(TW_ERROR_HANDLE, "no longer", tw_reset(rt, herd, id, cows, sizeof(Cow), 3));
    OK(tw_population_spawn(rt, herd, 0, &id));
    CHECK((uint32_t)id == 1 && id != 1);
    FAILS(TW_ERROR_HANDLE, "no longer", tw_halt(rt, herd, 1, cows, sizeof(Cow), 3));
    FAILS(TW_ERROR_HANDLE, "no longer", tw_population_forget(rt, herd, 99));
    FAILS(TW_ERROR_HANDLE, "no longer", tw_population_despawn(rt, herd, TW_ALL, cows));

    OK(tw_population_tick(rt, herd, cows, sizeof(Cow), 3, MS, 0));
    OK(tw_halt(rt, herd, 2, cows, sizeof(Cow), 3));
    OK(tw_population_forget(rt, herd, id));
    OK(tw_reset(rt, herd, TW_ALL, cows, sizeof(Cow), 3));
    NOTED("halt 1; halt 2; halt 0");
}

TEST(too_few_contexts_are_refused_before_any_callback) {
    ADD(.declaration = "action Graze", .tick = graze, .halt = graze, .reacquire = graze);
    tw_handle herd = populate("tree Cow { Graze }", 3);
    tw_handle other = compile("tree Cow { hold }");
    Cow cows[] = {{0, 0}, {1, 0}, {2, 0}};
    OK(tw_population_tick(rt, herd, cows, sizeof(Cow), 3, MS, 0));
    FAILS(TW_ERROR_ARGUMENT, "needs 3", tw_halt(rt, herd, TW_ALL, cows, sizeof(Cow), 2));
    FAILS(TW_ERROR_ARGUMENT, "needs 3", tw_reset(rt, herd, 2, cows, sizeof(Cow), 2));
    FAILS(TW_ERROR_ARGUMENT, "needs 3", tw_reacquire(rt, herd, TW_ALL, cows, sizeof(Cow), 2));
    FAILS(TW_ERROR_ARGUMENT, "needs 3", tw_reload(rt, herd, other, cows, sizeof(Cow), 2, NULL));
    NOTED("");
    OK(tw_halt(rt, herd, 1, cows, sizeof(Cow), 2));
    NOTED("halt 1");

    bool runs;
    OK(tw_runs_behavior(rt, herd, other, &runs));
    CHECK(!runs);
    OK(tw_reload(rt, herd, other, cows, sizeof(Cow), 3, NULL));
    NOTED("halt 0; halt 2");
    OK(tw_runs_behavior(rt, herd, other, &runs));
    CHECK(runs);
}

static size_t awake_after_tick(tw_handle population) {
    size_t awake;
    OK(tw_population_tick(rt, population, NULL, 0, 0, MS, 0));
    OK(tw_population_count(rt, population, NULL, NULL, &awake));
    return awake;
}

TEST(agents_sleep_until_an_event_and_think_at_intervals) {
    tw_handle herd = populate("event bell; tree Cow { sequence { wait_for(bell); hold } }", 8);
    CHECK(awake_after_tick(herd) == 8 && awake_after_tick(herd) == 0);
    OK(tw_send(rt, herd, 3, "bell", NULL, 0));
    CHECK(awake_after_tick(herd) == 1);
    OK(tw_send(rt, herd, TW_ALL, "bell", NULL, 0));
    CHECK(awake_after_tick(herd) == 8);
    OK(tw_population_allow_sleep(rt, herd, false));
    OK(tw_population_set_think_interval(rt, herd, TW_ALL, 4));
    CHECK(awake_after_tick(herd) == 2);
    FAILS(TW_ERROR_ARGUMENT, "is 0", tw_population_set_think_interval(rt, herd, 0, 0));
    FAILS(TW_ERROR_ARGUMENT, "is 65536", tw_population_set_think_interval(rt, herd, 0, 65536));
}

TEST(shared_variables_belong_to_the_whole_population) {
    tw_handle ants = populate("shared var alarm: int; var hp: int; tree Ant { hold }", 0);
    tw_handle queen = spawn("shared var alarm: int = 9; tree Queen { hold }");
    tw_status status;
    OK(tw_set(rt, ants, TW_ALL, "alarm", &INT(2)));
    OK(tw_population_spawn(rt, ants, 0, NULL));
    SAME(variable(ants, 0, "alarm"), "2");
    OK(tw_copy_shared(rt, ants, queen));
    SAME(variable(ants, TW_ALL, "alarm"), "9");
    FAILS(TW_ERROR_NAME, "not a `shared var`", tw_set(rt, ants, TW_ALL, "hp", &INT(2)));
    FAILS(TW_ERROR_ARGUMENT, "not TW_ALL", tw_get_status(rt, ants, TW_ALL, &status));
    FAILS(TW_ERROR_ARGUMENT, "lone agent", tw_get_status(rt, queen, 5, &status));
}

static size_t batches;

static tw_status is_past(void *context, const tw_call *call) {
    return ((Cow *)context)->time >= call->args[1].as.integer * MS;
}

static void are_past(const tw_batch *batch) {
    batches++;
    for (size_t i = 0; i < batch->count; i++) {
        const Cow *cow = (const Cow *)batch->contexts + batch->indices[i];
        batch->statuses[i] = cow->time >= batch->args[i * batch->arg_count + 1].as.integer * MS;
    }
}

static void graze_many(const tw_batch *batch) {
    CHECK(batch->stride == sizeof(Cow) && batch->arg_count == 0 && batch->user == &batches);
    for (size_t i = 0; i < batch->count; i++) {
        ((Cow *)batch->contexts)[batch->indices[i]].time += batch->dt;
        batch->statuses[i] = TW_RUNNING;
    }
}

TEST(leaves_for_many_agents_give_the_same_results) {
    ADD(.declaration = "condition Past(why: text, ms: int)", .tick = is_past,
        .tick_batched = are_past);
    ADD(.declaration = "action Graze", .tick = graze, .tick_batched = graze_many, .user = &batches);
    enum { AGENTS = 600 };
    static Cow cows[2][AGENTS];
    tw_handle herds[2];
    for (uint32_t way = 0; way < 2; way++) {
        herds[way] = populate(
            "var ms: int; tree Cow { reactive_selector { Past(\"x\", ms); Graze } }", AGENTS);
        OK(tw_population_set_batch_size(rt, herds[way], SIZE_MAX));
        for (uint32_t i = 0; i < AGENTS; i++) {
            cows[way][i].index = i;
            OK(tw_set(rt, herds[way], i, "ms", &INT(i % 11)));
            OK(tw_population_set_think_interval(rt, herds[way], i, 1 + i / 10 % 3));
        }
        for (int frame = 0; frame < 8; frame++) {
            uint32_t flags = way ? TW_TICK_BATCHED : 0;
            OK(tw_population_tick(rt, herds[way], cows[way], sizeof(Cow), AGENTS, MS, flags));
        }
        CHECK(batches == 8 * way);
    }
    CHECK(hash(herds[0], TW_ALL) == hash(herds[1], TW_ALL) && cows[1][7].time == 7 * MS);
    for (size_t i = 0; i < AGENTS; i++) {
        CHECK(cows[0][i].time == cows[1][i].time);
    }
    FAILS(TW_ERROR_ARGUMENT, "at least one", tw_population_set_batch_size(rt, herds[0], 0));
}

TEST(a_batched_tick_follows_contexts_that_move_and_grow) {
    ADD(.declaration = "action Graze", .tick = graze, .tick_batched = graze_many, .user = &batches);
    tw_handle herd = populate("tree Cow { Graze }", 2);
    Cow cows[5] = {{0}};
    OK(tw_population_tick(rt, herd, cows, sizeof(Cow), 2, 1, TW_TICK_BATCHED));
    OK(tw_population_spawn(rt, herd, 0, NULL));
    OK(tw_population_tick(rt, herd, cows, sizeof(Cow), 3, 10, TW_TICK_BATCHED));
    OK(tw_population_tick(rt, herd, cows + 2, sizeof(Cow), 3, 100, TW_TICK_BATCHED));
    CHECK(cows[1].time == 11 && cows[2].time == 110 && cows[4].time == 100);
}

static void all_running(const tw_batch *batch) {
    memset(batch->statuses, TW_RUNNING, batch->count);
}

TEST(a_wrong_answer_in_a_batch_is_a_failure) {
    ADD(.declaration = "condition Odd", .tick = succeed, .tick_batched = all_running);
    tw_handle herd = populate("tree Cow { Odd }", 4);
    tw_status status;
    FAILS(TW_ERROR_CALLBACK, "`Odd` cannot answer 2",
          tw_population_tick(rt, herd, NULL, 0, 0, MS, TW_TICK_BATCHED));
    OK(tw_get_status(rt, herd, 3, &status));
    CHECK(status == TW_FAILURE);
}

static const char *state_changes(tw_handle agents) {
    const tw_state_change *change;
    OK(tw_take_state_changes(rt, agents, &change));
    for (; change; change = change->next) {
        note("%u %s %s", change->agent_index, change->is_entered ? "enters" : "leaves", change->state);
    }
    return take_notes();
}

TEST(changes_of_state_are_logged) {
    const char *door = "event push; tree Door { machine { state Shut { to Open on push }\n"
                       "state Open {} } }";
    tw_handle doors = populate(door, 2);
    OK(tw_log_states(rt, doors, true));
    awake_after_tick(doors);
    OK(tw_send(rt, doors, 1, "push", NULL, 0));
    awake_after_tick(doors);
    SAME(state_changes(doors), "0 enters Shut; 1 enters Shut; 1 leaves Shut; 1 enters Open");
    SAME(state_changes(doors), "");
    bool is_open[2];
    OK(tw_in_state(rt, doors, 0, "Open", &is_open[0]));
    OK(tw_in_state(rt, doors, 1, "Open", &is_open[1]));
    CHECK(!is_open[0] && is_open[1]);

    tw_handle lone = spawn(door);
    tick(lone);
    OK(tw_log_states(rt, lone, true));
    OK(tw_halt(rt, lone, 0, NULL, 0, 0));
    SAME(state_changes(lone), "0 leaves Shut");
}

#ifdef __SANITIZE_ADDRESS__
static _Thread_local size_t allocations;

// AddressSanitizer calls this for each allocation.
void __sanitizer_malloc_hook(const volatile void *pointer, size_t size) {
    allocations++;
}

static tw_status moods(void *context, const tw_call *call) {
    tw_value items[] = {MEMBER("Calm"), MEMBER("Cross")};
    return tw_call_return(call, &LIST(items)) == TW_OK;
}

static tw_status sulk(void *context, const tw_call *call) {
    OK(tw_call_set_out(call, 2, &call->args[1].as.list.items[1]));
    return tw_call_emit(call, "sigh", &INT(1), 1) == TW_OK;
}

TEST(ticks_allocate_nothing) {
    OK(tw_library_declare(rt, library, "enum Mood { Calm, Cross }; event sigh(depth: int)"));
    ADD(.declaration = "query Moods: [Mood]", .tick = moods);
    ADD(.declaration = "action Sulk(why: text, of: [Mood], out mood: Mood)", .tick = sulk,
        .memory_size = 100);
    const char *text = "var mood: Mood; tree Main { Sulk(\"rain\", Moods, mood) }";
    tw_handle crowd = populate(text, 300);
    tw_handle agent = spawn(text);
    for (int frame = 0; frame < 20; frame++) {
        CHECK(frame > 0 || allocations > 0);
        allocations = 0;
        OK(tw_population_tick(rt, crowd, NULL, 0, 0, MS, frame % 2 ? TW_TICK_BATCHED : 0));
        OK(tw_set(rt, agent, 0, "mood", &MEMBER("Calm")));
        OK(tw_send(rt, agent, 0, "sigh", &INT(1), 1));
        CHECK(tick(agent) == TW_SUCCESS);
        CHECK(frame < 10 || allocations == 0);
    }
    SAME(variable(agent, 0, "mood"), "Mood.Cross");
}
#endif
