// Many agents, and leaves for many at once.

#include "support.hpp"

#include <deque>

TEST_CASE_FIXTURE(Fixture, "each agent gets its own context") {
    library.action("Sign", [](Mob &it, Call &call) { it.log += std::to_string(call.index()); });
    auto population = crowd("tree M { Sign }", 3);
    std::vector<Mob> mobs(3);
    population.tick(mobs, 1s).value();
    population.tick({mobs.data(), 3}, 1s).value();
    CHECK(mobs[2].log == "22");

    std::deque<Mob> scattered(3);
    population.tick([&](std::size_t index) -> Mob & { return scattered.at(2 - index); }, 1s)
        .value();
    CHECK(scattered[0].log == "2");

    mobs.pop_back();
    CHECK(fails_with(population.tick(mobs, 1s), ErrorCode::Argument, "3 slots"));
    CHECK(fails_with(population.halt_all(mobs), ErrorCode::Argument));
    CHECK(fails_with(population.reload(compile("tree M { hold }"), mobs), ErrorCode::Argument));
    CHECK(mobs[0].log == "00");
}

TEST_CASE_FIXTURE(Fixture, "a despawned agent is halted, and its id stays stale") {
    auto population = crowd("tree M { Walk }", 2);
    std::array<Mob, 2> mobs;
    population.tick(mobs, 1s).value();
    const AgentId gone = population.ids()->at(1);
    population.despawn(gone, mobs[1]).value();
    CHECK(mobs[1].log == "start 100;" + halted(Halt::Host));
    CHECK(population.ids()->size() == 1);
    CHECK(population.spawn(0)->index() == gone.index());
    CHECK(fails_with(population[gone].status(), ErrorCode::Handle));
    CHECK(fails_with(population[AgentId()].status(), ErrorCode::Handle));
    CHECK(population.size().value() == 2);
}

TEST_CASE_FIXTURE(Fixture, "a view that outlives its population is an error") {
    auto population = std::make_optional(crowd("tree M { hold }", 1));
    const AgentRef view = (*population)[population->ids()->at(0)];
    population.reset();
    CHECK(fails_with(view.status(), ErrorCode::Handle));
}

TEST_CASE_FIXTURE(Fixture, "events wake sleepers, and shared variables are the population's") {
    const Var<int> woken{"woken"};
    const Event<> bell{"bell"};
    library.shared_var(woken, 0).event(bell);
    auto population =
        crowd("tree M { sequence { wait_for(bell); set(woken = woken + 1); hold } }", 3);
    std::vector<Mob> mobs(3);
    population.tick(mobs, 1s).value();
    population[population.ids()->at(1)].send(bell).value();
    population.tick(mobs, 1s).value();
    CHECK(population.awake().value() == 1);
    population.send(bell).value();
    population.tick(mobs, 1s).value();
    CHECK(population.get(woken).value() == 3);
    population.allow_sleep(false).value();
    population.tick(mobs, 1s).value();
    CHECK(population.awake().value() == 3);

    auto chief = spawn("tree M { hold }");
    chief.copy_shared_from(population).value();
    CHECK(chief.get(woken).value() == 3);
}

TEST_CASE_FIXTURE(Fixture, "changes of state are logged") {
    auto population =
        crowd("event go; tree M { machine { state A { to B on go }; state B {} } }", 2);
    std::vector<Mob> mobs(2);
    population.tick(mobs, 1s).value();
    population.log_states(true).value();
    population[population.ids()->at(1)].send("go").value();
    population.tick(mobs, 1s).value();
    std::string log;
    for (const StateChange &change : population.take_state_changes().value()) {
        log += std::to_string(change.agent_index) + (change.is_entered ? "+" : "-") + change.state +
               ";";
    }
    CHECK(log == "1-A;1+B;");
    CHECK(population.take_state_changes()->empty());
}

TEST_CASE_FIXTURE(Fixture, "an agent can think less often") {
    library.action("Heal", {"by"}, &Mob::heal);
    auto population = crowd("tree M { Heal(1) }", 2);
    std::vector<Mob> mobs(2);
    population.set_think_interval(population.ids()->at(1), 4).value();
    for (int count = 0; count < 8; ++count) {
        population.tick(mobs, 1s).value();
    }
    CHECK(mobs[0].hp == 18);
    CHECK(mobs[1].hp == 12);
}

TEST_CASE_FIXTURE(Fixture, "a population is saved, moved from and reloaded") {
    auto population = crowd("tree M { Walk(9) }", 2);
    std::vector<Mob> mobs(2);
    population.tick(mobs, 1s).value();
    auto loaded =
        population.behavior()->restore_population(population.save().value()).value().value;
    CHECK(loaded.state_hash().value() == population.state_hash().value());
    loaded.reacquire_all(mobs).value();
    loaded.reload(compile("tree M { hold }"), mobs).value();
    CHECK(mobs[1].log == "start 100;reacquire 100;" + halted(Halt::Reload));

    const AgentId id = population.ids()->at(1);
    const Snapshot traveler = population[id].save().value();
    population.forget(id).value();
    const AgentId back = population.spawn_saved(traveler)->value;
    population.reacquire(back, mob).value();
    population.halt(back, mob).value();
    CHECK(mob.log == "reacquire 100;" + halted(Halt::Host));
}

TEST_CASE_FIXTURE(Fixture, "a leaf for many agents gives what one for each does") {
    std::size_t calls = 0;
    library.condition_batched("Below", {"limit"}, [&](Batch<const Mob, int> &batch) {
        ++calls;
        for (std::size_t at = 0; at < batch.size(); ++at) {
            const auto [limit] = batch.args(at);
            batch.answer(at, batch[at].hp < limit);
        }
    });
    library.action_batched("Rest", [](Batch<Mob> &batch) {
        for (std::size_t at = 0; at < batch.size(); ++at) {
            batch[at].hp += static_cast<int>(batch.index(at) % 3);
            batch[at].log += std::to_string(batch.dt().count());
            batch.answer(at, Status::Success);
        }
    });
    const auto run = [&](bool is_batched) {
        auto population = crowd("tree M { sequence { Below(13); Rest } }", 600);
        std::vector<Mob> mobs(600);
        population.set_batch_size(300).value();
        for (int count = 0; count < 4; ++count) {
            (is_batched ? population.tick_batched(mobs, 7ns) : population.tick(mobs, 7ns)).value();
        }
        std::string logs;
        for (const Mob &it : mobs) {
            logs += it.log + " ";
        }
        return logs;
    };
    const std::string one_by_one = run(false);
    CHECK(one_by_one.substr(0, 12) == "7777 777 77 ");
    CHECK(std::exchange(calls, 0) == 2400);
    CHECK(run(true) == one_by_one);
    CHECK(calls == 8);
}

TEST_CASE_FIXTURE(Fixture, "agents of a batch each get their own arguments") {
    library.action_batched("Become", {"hp"}, [](Batch<Mob, int> &batch) {
        for (std::size_t at = 0; at < batch.size(); ++at) {
            std::tie(batch[at].hp) = batch.args(at);
        }
    });
    auto population = crowd("var n: int; tree M { Become(n) }", 300);
    const AgentId odd = population.ids()->at(7);
    population[odd].set(Var<int>{"n"}, 70).value();
    std::vector<Mob> mobs(300);
    population.tick_batched(mobs, 1s).value();
    CHECK(mobs[6].hp == 0);
    CHECK(mobs[7].hp == 70);
    CHECK(mobs[8].hp == 0);
    CHECK(population[odd].status().value() == Status::Failure);

    population[population.ids()->at(5)].set(Var<std::int64_t>{"n"}, INT64_MAX).value();
    mobs.assign(300, Mob());
    CHECK(fails_with(population.tick_batched(mobs, 1s), ErrorCode::Type, "Become"));
    CHECK(mobs[4].hp == 0);
    CHECK(mobs[5].hp == 10);
    CHECK(mobs[7].hp == 70);
}
