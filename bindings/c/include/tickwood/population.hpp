// Many agents of one behavior.
#pragma once

#include "agent.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

/// An agent of a population. It is not used again after a despawn, though its index is.
struct AgentId {
    /// The default is nobody's.
    std::uint64_t bits = TW_NO_AGENT;

    /// Where the agent's context is.
    constexpr std::size_t index() const { return static_cast<std::uint32_t>(bits); }

    friend constexpr bool operator==(AgentId a, AgentId b) { return a.bits == b.bits; }
    friend constexpr bool operator!=(AgentId a, AgentId b) { return a.bits != b.bits; }
};

/// Agents of one behavior, side by side and on one clock. Those that only wait cost almost nothing.
///
/// Its own `get` and `set` reach the `shared var`s, and its `send` reaches every agent.
/// Destroying it halts nothing. Call `halt_all` first.
template <class C>
class Population final : public detail::Owner<Population<C>, C, detail::Agents> {
public:
    using detail::Owner<Population, C, detail::Agents>::Owner;

    Result<AgentId> spawn(std::uint64_t seed) {
        AgentId id;
        if (tw_population_spawn(this->raw(), this->handle(), seed, &id.bits) != TW_OK) {
            return this->error();
        }
        return id;
    }

    /// Adds an agent from the snapshot of one.
    Result<Restored<AgentId>> spawn_saved(const Snapshot &snapshot) {
        AgentId id;
        const tw_report *report = nullptr;
        if (tw_population_spawn_saved(this->raw(), this->handle(), snapshot.data(), snapshot.size(),
                                      &id.bits, &report) != TW_OK) {
            return this->error();
        }
        return Restored<AgentId>{id, detail::read_report(*report)};
    }

    /// Halts an agent, with its own context, and removes it.
    Result<> despawn(AgentId id, C &context) {
        const auto call = [&](tw_runtime *runtime, tw_handle population, detail::Frame *frame) {
            return tw_population_despawn(runtime, population, id.bits, frame);
        };
        return this->run(detail::Lookup::of_one(context), call);
    }

    /// Removes an agent without halting it, as after saving it for another population.
    Result<> forget(AgentId id) {
        return this->check(tw_population_forget(this->raw(), this->handle(), id.bits));
    }

    AgentRef operator[](AgentId id) {
        return AgentRef(detail::Handle{this->runtime(), this->handle(), false}, id.bits);
    }

    /// The living agents, by index.
    Result<std::vector<AgentId>> ids() const {
        const Result<std::size_t> end = slots();
        if (!end) {
            return end.error();
        }
        std::vector<AgentId> living;
        for (std::size_t index = 0; index < end.value(); ++index) {
            AgentId id;
            if (tw_population_id_at(this->raw(), this->handle(), index, &id.bits) != TW_OK) {
                return this->error();
            }
            if (id.bits != TW_NO_AGENT) {
                living.push_back(id);
            }
        }
        return living;
    }

    /// How many agents there are.
    Result<std::size_t> size() const {
        std::size_t count = 0;
        if (tw_population_count(this->raw(), this->handle(), &count, nullptr, nullptr) != TW_OK) {
            return this->error();
        }
        return count;
    }

    /// One more than the highest index so far. Keep that many contexts.
    Result<std::size_t> slots() const {
        std::size_t count = 0;
        if (tw_population_count(this->raw(), this->handle(), nullptr, &count, nullptr) != TW_OK) {
            return this->error();
        }
        return count;
    }

    /// How many agents had a turn in the last tick.
    Result<std::size_t> awake() const {
        std::size_t count = 0;
        if (tw_population_count(this->raw(), this->handle(), nullptr, nullptr, &count) != TW_OK) {
            return this->error();
        }
        return count;
    }

    /// Ticks the agents that are awake, in the order of their indexes.
    template <class Rep, class Period>
    Result<> tick(const Contexts<C> &contexts, std::chrono::duration<Rep, Period> dt) {
        return tick_with(contexts, detail::time_step(dt), 0);
    }

    /// Calls each leaf for many agents in a row, or once for them all if it takes a `Batch`.
    /// For contexts that do not affect each other.
    template <class Rep, class Period>
    Result<> tick_batched(const Contexts<C> &contexts, std::chrono::duration<Rep, Period> dt) {
        return tick_with(contexts, detail::time_step(dt), TW_TICK_BATCHED);
    }

    /// The most agents that a `Batch` has: 256 at first, and `SIZE_MAX` for all.
    Result<> set_batch_size(std::size_t agents) {
        return this->check(tw_population_set_batch_size(this->raw(), this->handle(), agents));
    }

    /// Gives an agent a turn on one tick in so many.
    Result<> set_think_interval(AgentId id, std::uint32_t ticks) {
        return this->check(
            tw_population_set_think_interval(this->raw(), this->handle(), id.bits, ticks));
    }

    /// With false, agents that only wait get their turns too.
    Result<> allow_sleep(bool allowed) {
        return this->check(tw_population_allow_sleep(this->raw(), this->handle(), allowed));
    }

    /// These do for one agent, with its own context, what a lone `Agent`'s do.
    Result<> halt(AgentId id, C &context) {
        return this->visit(tw_halt, id.bits, detail::Lookup::of_one(context));
    }
    Result<> reset(AgentId id, C &context) {
        return this->visit(tw_reset, id.bits, detail::Lookup::of_one(context));
    }
    Result<> reacquire(AgentId id, C &context) {
        return this->visit(tw_reacquire, id.bits, detail::Lookup::of_one(context));
    }

    Result<> halt_all(const Contexts<C> &contexts) { return visit_all(tw_halt, contexts); }
    Result<> reacquire_all(const Contexts<C> &contexts) {
        return visit_all(tw_reacquire, contexts);
    }

    /// Goes on with an edited behavior. Running nodes that it lacks are halted.
    Result<Report> reload(const Behavior<C> &behavior, const Contexts<C> &contexts) {
        const Result<> enough = check_count(contexts);
        return enough ? this->reload_with(behavior, contexts.lookup_) : enough.error();
    }

private:
    Result<> check_count(const Contexts<C> &contexts) const {
        return contexts.lookup_.covers(this->raw(), this->handle());
    }

    Result<> visit_all(decltype(&tw_halt) function, const Contexts<C> &contexts) {
        const Result<> enough = check_count(contexts);
        return enough ? this->visit(function, TW_ALL, contexts.lookup_) : enough;
    }

    Result<> tick_with(const Contexts<C> &contexts, const Result<std::int64_t> &dt,
                       std::uint32_t flags) {
        if (!dt) {
            return dt.error();
        }
        const auto call = [&](tw_runtime *runtime, tw_handle population, detail::Frame *frame) {
            return tw_population_tick(runtime, population, frame, 0, 1, dt.value(), flags);
        };
        const Result<> enough = check_count(contexts);
        return enough ? this->run(contexts.lookup_, call) : enough;
    }
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
