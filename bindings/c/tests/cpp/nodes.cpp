// Functions and classes as nodes.

#include "support.hpp"

namespace {

Status limp(Mob &mob, Call &call, double speed) {
    mob.log += std::to_string(speed * static_cast<double>(call.dt().count()));
    return Status::Running;
}

struct KeptWalk : Walk {
    static constexpr bool keeps_memory_when_suspended = true;
};

struct Stare {
    static Status resume(Mob &) { return Status::Running; }
    static void halt(Mob &mob) { mob.log += "blink;"; }
};

/// Runs the child with this index.
struct Switch {
    std::size_t last = 0;

    Status resume(const Mob &, Children &children, std::size_t index) {
        if (std::exchange(last, index) != index) {
            children.halt(1 - index);
        }
        return children.tick(index);
    }
};

struct Twice {
    static Status resume(const Mob &, Children &children) {
        CHECK(children.size() == 1);
        CHECK(!children.last(0));
        children.tick(0);
        CHECK(children.last(0) == Status::Success);
        return children.tick(0);
    }
};

struct Doubler : DynamicNode<Mob> {
    Status resume(Mob &, Call &call, const Args &args) const override {
        call.set_out(1, {2 * std::get<std::int64_t>(args.at(0).data)});
        return Status::Success;
    }
};

} // namespace

TEST_CASE_FIXTURE(Fixture, "lambdas, functions and members are leaves") {
    library.condition("Hurt", &Mob::is_hurt)
        .condition("Alive", [](const auto &it) { return it.hp > 0; })
        .action("Heal", {{"amount", 3}}, &Mob::heal)
        .action("Say", [word = std::make_unique<std::string>("ow;")](Mob &it) { it.log += *word; })
        .action("Limp", {"speed"}, limp)
        .query("Hp", &Mob::hp);
    auto agent =
        spawn("tree M { sequence { Alive; Hurt; Heal; Heal(1); check(Hp == 5); Say; Limp(0.5) } }");
    CHECK(tick(agent) == Status::Failure);
    mob.hp = 1;
    CHECK(agent.tick(mob, 8ns).value() == Status::Running);
    CHECK(mob.log == "ow;4.000000");
}

TEST_CASE_FIXTURE(Fixture, "a signature gives the declaration") {
    library
        .condition({"Door open?", "Looks.", "Senses"}, {{"tag", "a \"b\""}, {"mood", Mood::Cross}},
                   [](const Mob &, Notes &, std::string_view, Mood) { return true; })
        .action("Mark", {"into"}, [](Mob &, const Out<Vec2> &) {})
        .query("Near", {{"within", 1500ms}},
               [](const Mob &, Duration) { return std::vector<Entity>(); });
    const std::string manifest = library.manifest().value();
    INFO(manifest);
    CHECK(has(manifest, "// [Senses] Looks.\ncondition `Door open?`(tag: text = \"a \\\"b\\\"\", "
                        "mood: Mood = `Mood.Very cross`)"));
    CHECK(has(manifest, "instant action Mark(out into: vec2)"));
    CHECK(has(manifest, "query Near(within: duration = 1.5s): [entity]"));
    CHECK(has(manifest, "\naction Walk(ticks: int = 2)"));
}

TEST_CASE_FIXTURE(Fixture, "an action reaches variables, events and random numbers") {
    static constexpr Var<int> coins{"coins"};
    static constexpr Event<int, std::string> paid{"paid"};
    library.var(coins, 5).event(paid, {"amount", "to"});
    library.action("Pay", {"luck"}, [](Mob &, Call &call, const Out<double> &luck) {
        call.set(coins, call.get(coins) - 2);
        CHECK(call.emit(paid, 2, "Zoë"));
        luck.set(luck.get() + call.random());
    });
    auto agent = spawn(R"(var luck: float = 10
        tree M { sequence { Pay(luck); wait_for(paid); check(paid.amount == 2 && paid.to == "Zoë") } })");
    CHECK(tick(agent) == Status::Running);
    CHECK(tick(agent) == Status::Success);
    CHECK(agent.get(coins).value() == 3);
    const double luck = agent.get(Var<double>{"luck"}).value();
    CHECK((luck > 10 && luck < 11));
}

TEST_CASE_FIXTURE(Fixture, "a node's mistake comes out of the tick, which runs to its end") {
    library.action("Slip", [](Mob &, Call &call) { call.set(Var<int>{"nope"}, 1); });
    auto agent = spawn("tree M { sequence { Slip; Walk } }");
    CHECK(fails_with(agent.tick(mob, 1s), ErrorCode::Name, "nope"));
    CHECK(mob.log == "start 100;");
}

TEST_CASE_FIXTURE(Fixture, "each start of a class gets a new object") {
    auto agent = spawn("tree M { Walk }");
    for (const Status status :
         {Status::Running, Status::Running, Status::Success, Status::Running}) {
        CHECK(tick(agent) == status);
    }
    agent.halt(mob).value();
    CHECK(!agent.status().value());
    CHECK(mob.log == "start 100;resume 101;resume 102;start 100;" + halted(Halt::Host));
}

TEST_CASE_FIXTURE(Fixture, "a class without fields is halted too") {
    library.stateful<Stare>("Stare");
    auto agent = spawn("tree M { timeout(1s) { Stare } }");
    CHECK(tick(agent) == Status::Running);
    CHECK(tick(agent) == Status::Failure);
    CHECK(mob.log == "blink;");
}

TEST_CASE_FIXTURE(Fixture, "a class can keep its object through a suspension") {
    library.stateful<KeptWalk>("Kept", {"ticks"});
    for (const std::string name : {"Walk", "Kept"}) {
        auto agent = spawn("tree M { suspend(age() == 3s) { succeed; " + name + "(9) } }");
        for (int count = 0; count < 4; ++count) {
            tick(agent);
        }
        const char *restart = name == "Kept" ? "start 101;" : "start 100;";
        CHECK(take_log() == "start 100;resume 101;" + halted(Halt::Suspended) + restart);
    }
}

TEST_CASE_FIXTURE(Fixture, "an argument that does not fit halts a running action") {
    auto agent = spawn("var n: int = 5; tree M { Walk(n) }");
    tick(agent);
    agent.set(Var<std::int64_t>{"n"}, 5'000'000'000).value();
    CHECK(fails_with(agent.tick(mob, 1s), ErrorCode::Type, "argument 1 of `Walk` is 5000000000"));
    CHECK(agent.status().value() == Status::Failure);
    CHECK(mob.log == "start 100;" + halted(Halt::Fault));
}

TEST_CASE_FIXTURE(Fixture, "composites and decorators tick their children") {
    library.composite<Switch>("switch", {"index"})
        .decorator<Twice>("twice")
        .action("Heal", {"by"}, &Mob::heal);
    auto agent = spawn("tree M { switch(if(age() > 1s, 1, 0)) { Walk; twice { Heal(1) } } }");
    CHECK(tick(agent) == Status::Running);
    CHECK(tick(agent) == Status::Success);
    CHECK(mob.log == "start 100;" + halted(Halt::Preempted));
    CHECK(mob.hp == 12);
}

TEST_CASE_FIXTURE(Fixture, "a dynamic node gets values") {
    library.dynamic("instant action Double(given: int, out twice: int)",
                    std::make_shared<Doubler>());
    auto agent = spawn("var n: int; tree M { Double(21, n) }");
    CHECK(tick(agent) == Status::Success);
    CHECK(agent.get(Var<int>{"n"}).value() == 42);
    CHECK(fails_with(library.dynamic("var x: int", std::make_shared<Doubler>()).manifest(),
                     ErrorCode::Argument));
}

TEST_CASE_FIXTURE(Fixture, "a library reports its first mistake, and frees the node") {
    const auto token = std::make_shared<int>();
    library.action("Bad\xff", [token](Mob &) {}).declare("nonsense");
    CHECK(token.use_count() == 1);
    CHECK(fails_with(library.compile("tree M { hold }"), ErrorCode::Utf8));
}

TEST_CASE("a closure lives as long as its last agent, and objects go in any order") {
    const auto token = std::make_shared<int>(0);
    std::optional<Agent<Mob>> agent;
    {
        Fixture owner;
        owner.library.action("Count", [token](Mob &) { ++*token; });
        agent = owner.spawn("tree M { Count }");
    }
    Mob mob;
    agent->tick(mob, 1s).value();
    CHECK(*token == 1);
    agent.reset();
    CHECK(token.use_count() == 1);
}
