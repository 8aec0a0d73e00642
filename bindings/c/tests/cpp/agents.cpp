// Loading, ticking, saving and reloading lone agents.

#include "support.hpp"

#include <thread>

namespace {

struct Follow {
    std::int32_t padded = 0;
    Entity leader;

    static constexpr std::array entities{&Follow::leader};

    Status resume(Mob &mob, Entity first) {
        leader = leader == Entity{} ? first : leader;
        mob.log += std::to_string(leader.id) + ";";
        return Status::Running;
    }
};

struct NewWalk : Walk {
    static constexpr std::uint64_t layout = 2;
};

Result<std::string> read_asset(const std::string &path) {
    if (path == "ai/main.tw") {
        return std::string("use \"moves.tw\"\r\ntree Main { Go }");
    }
    if (path == "ai/moves.tw") {
        return std::string("tree Go { Walk }");
    }
    return Error(ErrorCode::Io, "not in the archive");
}

} // namespace

TEST_CASE_FIXTURE(Fixture, "a load error has its places") {
    const auto result =
        library.compile(Document::parse(runtime, "tree M {\n  Wakl\n}", "mob.tw").value());
    REQUIRE(fails_with(result, ErrorCode::Load, "mob.tw:2"));
    const Diagnostic &diagnostic = result.error().diagnostics().at(0);
    CHECK(diagnostic.file == "mob.tw");
    CHECK(diagnostic.line == 2);
    CHECK(diagnostic.column == 3);
    CHECK(has(diagnostic.help, "Walk"));
    CHECK(fails_with(library.compile(std::string_view()), ErrorCode::Load));
    CHECK(fails_with(library.load("no/such.tw"), ErrorCode::Load, "no/such.tw"));
}

TEST_CASE_FIXTURE(Fixture, "files come through the game's reader") {
    const auto document = Document::load(runtime, "ai/main.tw", read_asset).value();
    CHECK(document.describe(Listing::Files)->size() == 2);
    CHECK(has(document.clone()->text().value(), "tree Main {\n  Go\n}"));
    CHECK(library.compile(document, "Go")->spawn(0)->tick(mob, 1s).value() == Status::Running);
    CHECK(fails_with(library.load("other.tw", read_asset), ErrorCode::Load, "not in the archive"));
}

TEST_CASE_FIXTURE(Fixture, "an agent shows its states, running nodes and faults") {
    auto agent = spawn(
        "var n: int; tree M { machine { state A { Walk(9)\n set(n = 1 / n) }; state B {} } }");
    tick(agent);
    CHECK(agent.in_state("A").value());
    CHECK(!agent.in_state("B").value());
    CHECK(agent.describe(Listing::Running)->back().text == "Walk(9)");
    const auto fault = agent.take_fault().value();
    REQUIRE(fault);
    CHECK(fault->diagnostic.line == 2);
    CHECK(!agent.take_fault().value());
}

TEST_CASE_FIXTURE(Fixture, "a save goes on mid-action") {
    const auto behavior = compile("tree M { Walk }");
    auto agent = behavior.spawn(0).value();
    tick(agent);
    tick(agent);
    take_log();
    Snapshot save = agent.save().value();
    auto [loaded, report] = behavior.restore(save).value();
    CHECK(report.is_complete);
    CHECK(loaded.state_hash().value() == agent.state_hash().value());
    loaded.reacquire(mob).value();
    CHECK(tick(loaded) == Status::Success);
    CHECK(mob.log == "reacquire 101;resume 102;");

    library.stateful<NewWalk>("Walk", {{"ticks", 2}});
    CHECK(!compile("tree M { Walk }").restore(save)->report.is_complete);
    save.pop_back();
    CHECK(fails_with(behavior.restore(save), ErrorCode::Snapshot));
    CHECK(fails_with(behavior.restore({}), ErrorCode::Snapshot));
}

TEST_CASE_FIXTURE(Fixture, "entities are remapped in a class's object") {
    library.stateful<Follow>("Follow", {"first"});
    auto agent = spawn("tree M { Follow(entity(4)) }");
    tick(agent);
    agent.remap_entities([](Entity old) { return Entity{old.id + 1}; }).value();
    tick(agent);
    CHECK(mob.log == "4;5;");
}

TEST_CASE_FIXTURE(Fixture, "a copy rolls an agent back") {
    auto agent = spawn("tree M { Walk(9) }");
    tick(agent);
    const auto earlier = agent.clone().value();
    tick(agent);
    CHECK(agent.state_hash().value() != earlier.state_hash().value());
    agent.clone_from(earlier).value();
    tick(agent);
    CHECK(mob.log == "start 100;resume 101;resume 101;");
}

TEST_CASE_FIXTURE(Fixture, "a reload keeps what it can, and halts the rest") {
    auto agent = spawn("tree M { Walk(9) }");
    tick(agent);
    CHECK(agent.reload(compile("tree M { timeout(9s) { Walk(9) } }"), mob)->is_complete);
    tick(agent);
    const Report report = agent.reload(compile("tree M { hold }"), mob).value();
    CHECK(!report.is_complete);
    CHECK(has(report.text, "stopped"));
    CHECK(mob.log == "start 100;resume 101;" + halted(Halt::Reload));
    CHECK(agent.behavior()->describe(Listing::Nodes)->at(0).name == "hold");
}

TEST_CASE_FIXTURE(Fixture, "a reset clears variables") {
    auto agent = spawn("var n: int; tree M { sequence { set(n = 1); Walk } }");
    tick(agent);
    agent.reset(mob).value();
    CHECK(agent.get(Var<int>{"n"}).value() == 0);
    CHECK(mob.log == "start 100;" + halted(Halt::Host));
}

TEST_CASE_FIXTURE(Fixture, "misuse is an error") {
    auto agent = spawn("tree M { hold }");
    const Fixture other;
    CHECK(fails_with(agent.reload(other.compile("tree M { hold }"), mob), ErrorCode::Handle,
                     "runtimes"));
    CHECK(fails_with(agent.clone_from(other.spawn("tree M { hold }")), ErrorCode::Handle,
                     "runtimes"));
    const auto moved = std::move(agent);
    CHECK(fails_with(agent.tick(mob, 1s), ErrorCode::Handle)); // NOLINT(bugprone-use-after-move)
}

TEST_CASE_FIXTURE(Fixture, "a leaf can tick another agent and destroy its own, but not use that") {
    auto other = spawn("tree M { Walk }");
    std::unique_ptr<Agent<Mob>> agent;
    library.action("Meddle", [&](Mob &it) {
        CHECK(fails_with(agent->tick(it, 1s), ErrorCode::Busy));
        other.tick(it, 1s).value();
        agent.reset();
    });
    agent = std::make_unique<Agent<Mob>>(spawn("tree M { sequence { Meddle; Walk } }"));
    CHECK(agent->tick(mob, 1s).value() == Status::Running);
    CHECK(mob.log == "start 100;start 100;");
}

TEST_CASE_FIXTURE(Fixture, "threads share a behavior") {
    library.action("Heal", {"by"}, &Mob::heal);
    const auto behavior = compile("tree M { Heal(1) }");
    const auto live = [&](Mob *own) {
        auto agent = behavior.spawn(0).value();
        for (int count = 0; count < 1000; ++count) {
            agent.tick(*own, 1s).value();
        }
    };
    Mob second;
    std::thread thread(live, &second);
    live(&mob);
    thread.join();
    CHECK(mob.hp == 1010);
    CHECK(second.hp == 1010);
}
