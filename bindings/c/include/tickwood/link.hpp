// The live link, through which the studio and `tickwood watch` debug and edit a running game.
#pragma once

#include "population.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

struct LinkOptions {
    /// `HOST:PORT`. Empty is where the studio looks first, on loopback. Port 0 takes a free one.
    std::string address;
    /// What a client must know. An address other than loopback needs one.
    std::string token;
    /// Web pages that may connect, besides those from this machine.
    std::vector<std::string> origins;
    /// Whether the game waits before its first tick until a client resumes or steps it.
    bool start_paused = false;
    /// 0 is 8.
    std::uint32_t max_clients = 0;
    /// For a client that answers no ping. 0 is 15 seconds.
    Duration timeout{};
};

/// Agents under the name that clients see. It borrows their contexts, for the halts of a push.
class Group {
public:
    template <class C>
    Group(std::string name, Population<C> &population, const detail::Given<Contexts<C>> &contexts)
        : name_(std::move(name)), runtime_(population.runtime()), agents_(population.handle()),
          contexts_(contexts.lookup_) {}

    /// Lone agents with one name are one group, and `number` tells them apart.
    template <class C>
    Group(std::string name, Agent<C> &agent, C &context, std::uint32_t number = 0)
        : name_(std::move(name)), runtime_(agent.runtime()), agents_(agent.handle()), id_(number),
          contexts_(detail::Lookup::of_one(context)) {}

private:
    friend class Link;

    std::string name_;
    Runtime runtime_;
    tw_handle agents_;
    /// `TW_ALL` for a population.
    tw_id id_ = TW_ALL;
    detail::Lookup contexts_;
};

/// A server for debuggers. A client can change all that the behaviors can, so do not ship it.
class Link final : public detail::Object {
public:
    using Object::Object;

    static Result<Link> listen(const Runtime &runtime, const LinkOptions &options = {}) {
        std::vector<const char *> origins;
        origins.reserve(options.origins.size());
        for (const std::string &origin : options.origins) {
            origins.push_back(origin.c_str());
        }
        auto given = detail::sized<tw_link_options>();
        given.address = options.address.empty() ? nullptr : options.address.c_str();
        given.token = options.token.empty() ? nullptr : options.token.c_str();
        given.origins = origins.data();
        given.origin_count = origins.size();
        given.timeout = options.timeout.count();
        given.max_clients = options.max_clients;
        given.flags = options.start_paused ? TW_LINK_START_PAUSED : 0;
        return detail::make<Link>(
            runtime, [&](tw_handle *link) { return tw_link_listen(runtime.get(), &given, link); });
    }

    /// Answers the clients, and never waits for one. Call it before each tick, and skip the tick
    /// if its value is false: `if (link.serve({{"cows", herd, cows}}).value())`.
    Result<bool> serve(const std::vector<Group> &groups) {
        std::vector<detail::Frame> frames;
        std::vector<tw_group> served;
        frames.reserve(groups.size());
        served.reserve(groups.size());
        for (const Group &group : groups) {
            if (const Result<> usable = check_group(group); !usable) {
                return usable.error();
            }
            auto given = detail::sized<tw_group>();
            given.name = group.name_.c_str();
            given.contexts = &frames.emplace_back(group.contexts_);
            given.agents = group.agents_;
            given.id = group.id_;
            served.push_back(given);
        }
        bool may_tick = false;
        Result<> outcome =
            check(tw_link_serve(raw(), handle(), served.data(), served.size(), &may_tick));
        for (const detail::Frame &frame : frames) {
            const Result<> halts = frame.finish(raw(), TW_OK);
            outcome = outcome ? halts : outcome;
        }
        return outcome ? Result<bool>(may_tick) : outcome.error();
    }

    /// Where it listens, with the port that it got.
    Result<std::string> address() const { return read<std::string>(&tw_link_state::address); }

    /// How many clients it had at the last `serve`.
    Result<std::size_t> clients() const { return read<std::size_t>(&tw_link_state::clients); }

    Result<bool> is_paused() const { return read<bool>(&tw_link_state::is_paused); }

private:
    template <class T, class Field>
    Result<T> read(Field tw_link_state::*field) const {
        const tw_link_state *state = nullptr;
        if (tw_link_get_state(raw(), handle(), &state) != TW_OK) {
            return error();
        }
        return T(state->*field);
    }

    Result<> check_group(const Group &group) const {
        const Result<> same = check_runtime(group.runtime_);
        return same && group.id_ == TW_ALL ? group.contexts_.covers(raw(), group.agents_) : same;
    }
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
