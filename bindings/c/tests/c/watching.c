// Observers and recorders.
#include "support.h"

static void note_trace(void *user, const tw_trace *trace) {
    const char *kinds[] = {"",         "begin",   "end",    "started",   "finished", "halted",
                           "entered",  "left",    "called", "queried",   "noted",    "assigned",
                           "received", "emitted", "field",  "suspended", "fault"};
    if (trace->value.type != TW_TYPE_NONE) {
        note("%s %s = %s", kinds[trace->kind], trace->name, shown(&trace->value));
    } else if (trace->status != TW_IDLE) {
        note("%s %s %c", kinds[trace->kind], trace->name, "FSR"[trace->status]);
    } else {
        note("%s %s", kinds[trace->kind], trace->name);
    }
}

static tw_status is_hurt(void *context, const tw_call *call) {
    return tw_call_note(call, "health", &INT(20)) == TW_OK;
}

TEST(an_observer_hears_each_step) {
    ADD(.declaration = "condition Hurt", .tick = is_hurt);
    ADD(.declaration = "action Run", .tick = succeed);
    tw_handle agent = spawn("event hit(by: int); var n: int; tree Main { machine {\n"
                            "state Calm { to Flee on hit when Hurt; hold }\n"
                            "state Flee { enter { set(n = 1) }; Run } } }");
    tw_handle observer;
    OK(tw_observer_new(rt, note_trace, NULL, NULL, &observer));
    CHECK(tick(spawn("tree Main { Hurt }")) == TW_SUCCESS);
    tick(agent);
    OK(tw_watch(rt, observer, agent, 0, NULL));
    OK(tw_send(rt, agent, 0, "hit", &INT(3), 1));
    tick(agent);
    NOTED("begin machine = 100ms; received hit; field by = 3; noted health = 20; called Hurt S; "
          "halted hold; left Calm; entered Flee; started set; assigned n = 1; finished set S; "
          "started Run; called Run S; finished Run S; end machine R");
    OK(tw_unwatch(rt, observer, agent, 0));
    tick(agent);
    NOTED("");
}

static void note_turn(void *user, const tw_trace *trace) {
    if (trace->kind == TW_TRACE_BEGIN) {
        note("%s%d", (const char *)user, (int)trace->id);
    }
}

TEST(each_observer_hears_only_its_agents) {
    tw_handle crowd = populate("tree Main { hold }", 3);
    tw_handle some;
    tw_handle all;
    OK(tw_observer_new(rt, note_turn, "some", NULL, &some));
    OK(tw_observer_new(rt, note_turn, "all", NULL, &all));
    OK(tw_watch(rt, some, crowd, 2, NULL));
    OK(tw_watch(rt, some, crowd, 0, NULL));
    OK(tw_watch(rt, all, crowd, TW_ALL, NULL));
    OK(tw_population_tick(rt, crowd, NULL, 0, 0, MS, TW_TICK_BATCHED));
    NOTED("some0; all0; all1; some2; all2");
    FAILS(TW_ERROR_ARGUMENT, "pass TW_ALL", tw_unwatch(rt, all, crowd, 1));
    FAILS(TW_ERROR_HANDLE, "no longer", tw_watch(rt, some, crowd, 3, NULL));
    OK(tw_unwatch(rt, some, crowd, 0));
    OK(tw_free(rt, all));
    OK(tw_population_tick(rt, crowd, NULL, 0, 0, MS, 0));
    NOTED("some2");
}

// `check-c` reads these two files with the `tickwood` command's own reader.
TEST(recorders_write_a_file_or_keep_a_ring) {
    ADD(.declaration = "condition Hurt", .tick = is_hurt);
    const char *text = "tree Main { guard(Hurt) { wait(1s) } }";
    tw_handle crowd = populate(text, 2);
    tw_handle lone = spawn(text);
    tw_handle recorders[2];
    OK(tw_recorder_to_file(rt, "file.twr", &recorders[0]));
    OK(tw_recorder_ring(rt, 4, &recorders[1]));
    for (size_t i = 0; i < COUNT(recorders); i++) {
        OK(tw_watch(rt, recorders[i], crowd, 1, "ants"));
        OK(tw_watch(rt, recorders[i], lone, 7, "queen"));
        OK(tw_recorder_set_tick(rt, recorders[i], 100));
    }
    for (int frame = 0; frame < 10; frame++) {
        OK(tw_population_tick(rt, crowd, NULL, 0, 0, 100 * MS, 0));
        tick(lone);
    }
    tw_bytes ring;
    OK(tw_recorder_flush(rt, recorders[0]));
    FAILS(TW_ERROR_ARGUMENT, "to a file", tw_recorder_save(rt, recorders[0], &ring));
    OK(tw_recorder_save(rt, recorders[1], &ring));
    FILE *file = fopen("ring.twr", "wb");
    CHECK(file && fwrite(ring.data, ring.length, 1, file) == 1 && fclose(file) == 0);

    FAILS(TW_ERROR_IO, "`no/such.twr`", tw_recorder_to_file(rt, "no/such.twr", &recorders[0]));
    FAILS(TW_ERROR_ARGUMENT, "at least one", tw_recorder_ring(rt, 0, &recorders[0]));
}

static tw_status tick_other(void *context, const tw_call *call) {
    return tick(*(tw_handle *)call->user);
}

TEST(a_recorder_tells_of_ticks_that_it_left_out) {
    tw_handle inner = spawn("tree Main { succeed }");
    ADD(.declaration = "action Lead", .tick = tick_other, .user = &inner);
    tw_handle outer = spawn("tree Main { Lead }");
    tw_handle recorder;
    OK(tw_recorder_ring(rt, 4, &recorder));
    OK(tw_watch(rt, recorder, outer, 0, NULL));
    OK(tw_watch(rt, recorder, inner, 1, NULL));
    CHECK(tick(outer) == TW_SUCCESS);
    FAILS(TW_ERROR_BUSY, "left out: 1", tw_recorder_flush(rt, recorder));
    OK(tw_recorder_flush(rt, recorder));
}
