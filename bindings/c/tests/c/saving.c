// Snapshots, rollback and reload.
#include "support.h"

typedef struct {
    uint64_t steps;
    uint64_t goal;
} Walking;

static tw_status walk(void *context, const tw_call *call) {
    Walking *memory = call->memory;
    if (call->op == TW_OP_START) {
        memory->goal = 5;
    }
    if (call->op == TW_OP_REACQUIRE) {
        note("%u is %d steps toward %d", call->index, (int)memory->steps, (int)memory->goal);
        return TW_SUCCESS;
    }
    return ++memory->steps < 4 ? TW_RUNNING : TW_SUCCESS;
}

static void add_walk(uint64_t layout) {
    ADD(.declaration = "action Walk", .tick = walk, .reacquire = walk,
        .memory_size = sizeof(Walking), .memory_layout = layout,
        .entity_offsets = &(uint16_t){offsetof(Walking, goal)}, .entity_count = 1);
}

static uint64_t add_to(void *user, uint64_t entity) {
    return entity + *(uint64_t *)user;
}

static const char *const WALKER = "var home: entity = entity(1); tree Main { Walk }";

TEST(an_agent_goes_on_from_the_middle_of_an_action) {
    add_walk(1);
    tw_handle agent = spawn(WALKER);
    tick(agent);
    tick(agent);
    tw_bytes saved;
    tw_handle loaded;
    const tw_report *report;
    OK(tw_save(rt, agent, 0, &saved));
    OK(tw_agent_restore(rt, compile(WALKER), saved.data, saved.length, &loaded, &report));
    CHECK(report->is_complete && hash(loaded, 0) == hash(agent, 0));
    OK(tw_remap_entities(rt, loaded, 0, add_to, &(uint64_t){100}));
    OK(tw_reacquire(rt, loaded, 0, NULL, 0, 0));
    NOTED("0 is 2 steps toward 105");
    SAME(variable(loaded, 0, "home"), "entity(101)");
    CHECK(tick(loaded) == TW_RUNNING && tick(loaded) == TW_SUCCESS);

    add_walk(2);
    OK(tw_agent_restore(rt, compile(WALKER), saved.data, saved.length, &loaded, &report));
    CHECK(!report->is_complete && strstr(report->text, "stopped: Walk"));
    CHECK(strstr(report->json, "\"dropped_nodes\":[{\"path\":\"Walk\",\"agents\":1}]"));
}

TEST(a_population_is_saved_whole_or_agent_by_agent) {
    add_walk(1);
    tw_handle crowd = populate(WALKER, 3);
    OK(tw_population_forget(rt, crowd, 0));
    OK(tw_population_tick(rt, crowd, NULL, 0, 0, MS, 0));
    tw_bytes saved;
    tw_handle loaded;
    OK(tw_save(rt, crowd, TW_ALL, &saved));
    OK(tw_population_restore(rt, compile(WALKER), saved.data, saved.length, &loaded, NULL));
    CHECK(hash(loaded, TW_ALL) == hash(crowd, TW_ALL));
    OK(tw_reacquire(rt, loaded, TW_ALL, NULL, 0, 0));
    NOTED("1 is 1 steps toward 5; 2 is 1 steps toward 5");

    tw_id id;
    OK(tw_save(rt, crowd, 2, &saved));
    OK(tw_population_spawn_saved(rt, loaded, saved.data, saved.length, &id, NULL));
    CHECK(hash(loaded, id) == hash(crowd, 2));
    OK(tw_remap_entities(rt, loaded, id, add_to, &(uint64_t){1}));
    OK(tw_reacquire(rt, loaded, id, NULL, 0, 0));
    NOTED("0 is 1 steps toward 6");
}

TEST(a_damaged_snapshot_is_refused) {
    tw_handle behavior = compile("tree Main { wait(1s) }");
    tw_handle agent;
    tw_bytes saved;
    OK(tw_agent_new(rt, behavior, 0, &agent));
    OK(tw_save(rt, agent, 0, &saved));
    FAILS(TW_ERROR_SNAPSHOT, "",
          tw_population_restore(rt, behavior, saved.data, saved.length, &agent, NULL));
    uint8_t *copy = malloc(saved.length);
    for (size_t i = 0; i < saved.length; i++) {
        FAILS(TW_ERROR_SNAPSHOT, "", tw_agent_restore(rt, behavior, saved.data, i, &agent, NULL));
        memcpy(copy, saved.data, saved.length);
        copy[i] ^= 0x40;
        FAILS(TW_ERROR_SNAPSHOT, "",
              tw_agent_restore(rt, behavior, copy, saved.length, &agent, NULL));
    }
    free(copy);
}

TEST(a_copy_rolls_back) {
    const char *text = "var n: int; tree Main { set(n = n + 1) }";
    tw_handle both[] = {spawn(text), populate(text, 1)};
    for (size_t i = 0; i < COUNT(both); i++) {
        tw_handle copy;
        OK(tw_clone(rt, both[i], &copy));
        OK(tw_set(rt, both[i], 0, "n", &INT(5)));
        CHECK(hash(copy, TW_ALL) != hash(both[i], TW_ALL));
        OK(tw_clone_from(rt, both[i], copy));
        OK(tw_clone_from(rt, copy, copy));
        SAME(variable(both[i], 0, "n"), "0");
    }
    FAILS(TW_ERROR_HANDLE, "is a population, not an agent", tw_clone_from(rt, both[0], both[1]));
}

TEST(a_reload_keeps_what_it_can_and_halts_the_rest) {
    ADD_NOTING("Chase");
    ADD_NOTING("Flee");
    tw_handle agent = spawn("var hp: int = 3; tree Main { Chase }");
    const tw_report *report;
    tick(agent);
    OK(tw_reload(rt, agent, compile("var hp: int; tree Main { invert { Chase } }"), NULL, 0, 0,
                 &report));
    SAME(report->text, "kept running: Chase\nvariables kept: hp");
    tick(agent);
    OK(tw_reload(rt, agent, compile("tree Main { Flee }"), NULL, 0, 0, &report));
    CHECK(!report->is_complete);
    NOTED("start Chase; resume Chase; halt Chase");

    tw_handle behavior;
    tw_handle crowd = populate("tree Main { Chase }", 2);
    OK(tw_population_tick(rt, crowd, NULL, 0, 0, MS, 0));
    OK(tw_get_behavior(rt, agent, &behavior));
    OK(tw_reload(rt, crowd, behavior, NULL, 0, 0, NULL));
    OK(tw_population_tick(rt, crowd, NULL, 0, 0, MS, 0));
    NOTED("start Chase; start Chase; halt Chase; halt Chase; start Flee; start Flee");
}
