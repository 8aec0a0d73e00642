// `tickwood run FILE --script SCRIPT --ticks N --json`, through the C++ interface alone.

#include "json_values.hpp"

#include <fstream>
#include <getopt.h>
#include <iostream>

namespace {

using tickwood::Info;
using tickwood::Listing;
using tickwood::Status;
using tickwood::Value;

/// The context: what answers for the game.
struct Script {
    Json json = Json::object();
    Infos enums;
    std::size_t tick = 0;
    /// Conditions are logged too, and they only read the context.
    mutable std::vector<std::string> log;

    /// `json[section][key]`, or null.
    Json entry(const char *section, const std::string &key) const {
        return json.contains(section) ? json.at(section).value(key, Json()) : Json();
    }

    /// The last answer repeats, and an unlisted leaf succeeds.
    Status answer(const char *verb, const std::string &leaf) const {
        log.push_back(verb + (" " + leaf));
        const Json listed = entry("leaves", leaf);
        const std::string letters = listed.is_null() ? "S" : listed.get<std::string>();
        const char letter = letters.at(std::min(tick, letters.size() - 1));
        if (letter != 'S' && letter != 'F' && letter != 'R') {
            throw std::runtime_error("the answers of `" + leaf + "` are not all S, F or R");
        }
        return letter == 'R' ? Status::Running : tickwood::success_if(letter == 'S');
    }
};

class StandIn : public tickwood::DynamicNode<Script> {
public:
    explicit StandIn(Info declared) : declared_(std::move(declared)) {}

    bool ask(const Script &script, tickwood::Notes &, const Args &) const override {
        return script.answer("check", declared_.name) == Status::Success;
    }

    Value query(const Script &script, const Args &) const override {
        const Json listed = script.entry("queries", declared_.name);
        const Json now =
            listed.is_null() ? Json() : listed.at(std::min(script.tick, listed.size() - 1));
        return read_value(now, declared_.type, script.enums);
    }

    Status start(Script &script, tickwood::Call &, const Args &) const override {
        return script.answer("start", declared_.name);
    }

    Status resume(Script &script, tickwood::Call &, const Args &) const override {
        return script.answer("resume", declared_.name);
    }

    void halt(Script &script, tickwood::Call &, tickwood::Halt) const override {
        script.log.push_back("halt " + declared_.name);
    }

    /// A game's own composite or decorator acts as a sequence.
    Status control(const Script &, tickwood::Children &children, const Args &) const override {
        Status status = Status::Success;
        for (std::size_t index = 0; index < children.size() && status == Status::Success; ++index) {
            if (children.last(index) != Status::Success) {
                status = children.tick(index);
            }
        }
        return status;
    }

private:
    Info declared_;
};

/// `written` is an event's name, or an object with that and some of its fields.
void send(tickwood::AgentRef &agent, const Json &written, const Infos &enums) {
    Json given = written.is_string() ? Json{{"name", written}} : written;
    const auto name = given.at("name").get<std::string>();
    given.erase("name");
    if (const Json inner = given.value("fields", Json()); inner.is_object()) {
        given.erase("fields");
        given.update(inner);
    }
    const Infos events = agent.describe(Listing::Events).value();
    const Infos &fields = find_named(events, name, "event").children;
    std::vector<Value> values(fields.size());
    for (const auto &[key, json] : given.items()) {
        const Info &field = find_named(fields, key, "field");
        values.at(static_cast<std::size_t>(&field - fields.data())) =
            read_value(json, field.type, enums);
    }
    agent.send(name, values).value();
}

void apply_inputs(tickwood::AgentRef &agent, const Script &script) {
    const std::string tick = std::to_string(script.tick);
    const Json assignments = script.entry("set", tick);
    for (const auto &[name, json] : assignments.items()) {
        const Infos variables = agent.describe(Listing::Variables).value();
        const Value value =
            read_value(json, find_named(variables, name, "variable").type, script.enums);
        agent.set(tickwood::Var<Value>{name.c_str()}, value).value();
    }
    for (const Json &event : script.entry("events", tick)) {
        send(agent, event, script.enums);
    }
}

Json variables_of(const tickwood::AgentRef &agent) {
    Json variables = Json::object();
    for (const Info &variable : agent.describe(Listing::Variables).value()) {
        if (!variable.is_local) {
            variables[variable.name] = ValueWriter{}(variable.value);
        }
    }
    return variables;
}

struct Options {
    std::string file;
    std::string script;
    std::size_t ticks = 0;
};

Options read_options(int count, char **args) {
    const std::array<option, 4> known{{{"script", required_argument, nullptr, 's'},
                                       {"ticks", required_argument, nullptr, 't'},
                                       {"json", no_argument, nullptr, 'j'},
                                       {}}};
    std::map<int, std::string> given;
    for (int key = 0; (key = getopt_long(count, args, "", known.data(), nullptr)) != -1;) {
        given[key] = optarg != nullptr ? optarg : "";
    }
    const Json ticks = Json::parse(given['t'], nullptr, false);
    if (given.count('?') != 0 || !ticks.is_number_unsigned() || count - optind != 2 ||
        args[optind] != std::string("run")) {
        throw std::runtime_error("usage: conformance run FILE [--script FILE] --ticks N --json");
    }
    return {args[optind + 1], given['s'], ticks.get<std::size_t>()};
}

void run(const Options &options) {
    const tickwood::Runtime runtime;
    const auto document = tickwood::Document::load(runtime, options.file).value();
    tickwood::Library<Script> library(runtime);
    for (const Info &node : document.describe(Listing::Declarations).value()) {
        library.dynamic(node.text, std::make_shared<StandIn>(node));
    }
    const auto behavior = library.compile(document).value();
    auto agent = behavior.spawn(0).value();

    Script script;
    if (!options.script.empty()) {
        std::ifstream file(options.script);
        if (!file) {
            throw std::runtime_error("cannot read " + options.script);
        }
        script.json = Json::parse(file);
    }
    script.enums = behavior.describe(Listing::Enums).value();
    const tickwood::Duration dt = read_duration(script.json.value("dt_ms", Json(100)));
    for (; script.tick < options.ticks; ++script.tick) {
        apply_inputs(agent, script);
        const Status status = agent.tick(script, dt).value();
        const char *finished = status == Status::Success ? "S" : "F";
        const Json line{{"tick", script.tick},
                        {"status", status == Status::Running ? "R" : finished},
                        {"log", std::exchange(script.log, {})},
                        {"vars", variables_of(agent)}};
        std::cout << line << '\n';
        if (const auto fault = agent.take_fault().value()) {
            std::cerr << fault->message << '\n';
        }
    }
}

} // namespace

int main(int count, char **args) try {
    run(read_options(count, args));
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
