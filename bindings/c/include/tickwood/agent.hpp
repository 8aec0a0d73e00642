// One character's state, and what it has in common with a population.
#pragma once

#include "contexts.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

template <class C>
class Behavior;
class Recorder;

/// The bytes of a save, which any of Tickwood's languages can restore.
using Snapshot = std::vector<std::uint8_t>;

/// What a restore or a reload kept and dropped.
struct Report {
    /// Whether nothing was dropped or guessed.
    bool is_complete = true;
    std::string text;
    std::string json;
};

/// What a snapshot gave.
template <class T>
struct Restored {
    T value;
    Report report;
};

/// A mistake in a tick, such as a division by zero. It failed its node.
struct Fault {
    /// The whole message, with its place.
    std::string message;
    Diagnostic diagnostic;
    /// How many there were since the last one was taken.
    std::uint64_t count = 0;
    std::size_t agent_index = 0;
};

/// An agent has entered or left a state.
struct StateChange {
    std::string state;
    std::size_t agent_index = 0;
    bool is_entered = false;
};

namespace detail {

inline Report read_report(const tw_report &report) {
    return {report.is_complete, report.text, report.json};
}

/// A lone agent, an agent of a population, or a whole population.
class Agents : public Object {
public:
    explicit Agents(Handle handle, tw_id id = TW_ALL) : Object(handle), id_(id) {}

    /// Reads a variable. Of a whole population, that is a `shared var`.
    template <class T>
    Result<T> get(Var<T> var) const {
        return get_variable<T>(raw(), var.name, [&](tw_value *value) {
            return tw_get(raw(), handle(), id_, var.name, value);
        });
    }

    /// Writes a variable. Of a whole population, that is a `shared var`.
    template <class T>
    Result<> set(Var<T> var, const Given<T> &value) {
        const auto use = [&](const tw_value *it) {
            return tw_set(raw(), handle(), id_, var.name, it);
        };
        return write_values(raw(), var.name, use, value);
    }

    /// Sends an event, for the next tick. A whole population sends it to each agent.
    template <class... Fields>
    Result<> send(Event<Fields...> event, const Given<Fields> &...fields) {
        const auto use = [&](const tw_value *values) {
            return tw_send(raw(), handle(), id_, event.name, values, sizeof...(Fields));
        };
        return write_values(raw(), event.name, use, fields...);
    }

    /// Sends an event that is only known at run time. A missing or empty field has its default.
    Result<> send(const std::string &event, const std::vector<Value> &fields = {}) {
        const auto use = [&](const tw_value *all) {
            return tw_send(raw(), handle(), id_, event.c_str(), all->as.list.items, fields.size());
        };
        return write_values(raw(), event.c_str(), use, fields);
    }

    Result<Snapshot> save() const {
        tw_bytes bytes{};
        if (tw_save(raw(), handle(), id_, &bytes) != TW_OK) {
            return error();
        }
        return Snapshot(bytes.data, bytes.data + bytes.length);
    }

    /// A hash of all that a snapshot would hold, for peers to compare.
    Result<std::uint64_t> state_hash() const {
        std::uint64_t hash = 0;
        if (tw_state_hash(raw(), handle(), id_, &hash) != TW_OK) {
            return error();
        }
        return hash;
    }

    /// Gives entities their new ids, as after a load. One for which `map` throws stays as it is.
    Result<> remap_entities(const std::function<Entity(Entity)> &map) {
        struct Remapping {
            const std::function<Entity(Entity)> &map;
            Catcher catcher;
        };
        const auto remap = [](void *user, std::uint64_t id) noexcept {
            auto &self = *static_cast<Remapping *>(user);
            return self.catcher.run(id, [&] { return self.map(Entity{id}).id; });
        };
        Remapping remapping{map, {}};
        const tw_result result = tw_remap_entities(raw(), handle(), id_, remap, &remapping);
        remapping.catcher.rethrow();
        return check(result);
    }

    Result<std::vector<Info>> describe(Listing what) const { return list(what, id_); }

protected:
    tw_id raw_id() const noexcept { return id_; }

private:
    friend Recorder;

    tw_id id_;
};

/// What only the owner of agents can do: `Self` is an `Agent` or a `Population`.
template <class Self, class C, class Base>
class Owner : public Base {
public:
    using Base::Base;

    /// A copy with all its state, as for a rollback.
    Result<Self> clone() const { return detail::clone(static_cast<const Self &>(*this)); }

    /// Becomes a copy of `other` without allocating. Nothing is halted.
    Result<> clone_from(const Self &other) { return copy(tw_clone_from, other); }

    /// Takes the values of the `shared var`s that another agent or population has too.
    Result<> copy_shared_from(const Agents &other) { return copy(tw_copy_shared, other); }

    /// The first fault since the last call.
    Result<std::optional<Fault>> take_fault() {
        const tw_fault *fault = nullptr;
        if (tw_take_fault(this->raw(), this->handle(), &fault) != TW_OK) {
            return this->error();
        }
        if (fault == nullptr) {
            return std::optional<Fault>();
        }
        return std::optional(Fault{fault->message, read_diagnostic(*fault->diagnostic),
                                   fault->count, fault->agent_index});
    }

    /// Whether to keep each state that is entered or left. It is off at first, and after a restore.
    Result<> log_states(bool is_on) {
        return this->check(tw_log_states(this->raw(), this->handle(), is_on));
    }

    /// Empties that log, oldest first. Call it before a despawned agent's index is used again.
    Result<std::vector<StateChange>> take_state_changes() {
        const tw_state_change *first = nullptr;
        if (tw_take_state_changes(this->raw(), this->handle(), &first) != TW_OK) {
            return this->error();
        }
        std::vector<StateChange> changes;
        for (const tw_state_change *it = first; it != nullptr; it = it->next) {
            changes.push_back({it->state, it->agent_index, it->is_entered});
        }
        return changes;
    }

    /// The behavior that runs now, which a reload or the link may have changed.
    Result<Behavior<C>> behavior() const {
        return make<Behavior<C>>(this->runtime(), [&](tw_handle *behavior) {
            return tw_get_behavior(this->raw(), this->handle(), behavior);
        });
    }

protected:
    /// Runs `call` with a runtime, the handle and a frame. A node may move or destroy the object
    /// meanwhile, so nothing reads it afterwards.
    template <class Function>
    Result<> run(const Lookup &contexts, const Function &call) {
        const Runtime runtime = this->runtime();
        Frame frame(contexts);
        return frame.finish(runtime.get(), call(runtime.get(), this->handle(), &frame));
    }

    /// Runs `tw_halt`, `tw_reset` or `tw_reacquire`.
    Result<> visit(decltype(&tw_halt) function, tw_id id, const Lookup &contexts) {
        return run(contexts, [&](tw_runtime *runtime, tw_handle agents, Frame *frame) {
            return function(runtime, agents, id, frame, 0, 1);
        });
    }

    Result<Report> reload_with(const Behavior<C> &behavior, const Lookup &contexts) {
        if (const Result<> same = this->check_runtime(behavior.runtime()); !same) {
            return same.error();
        }
        Report report;
        const Result<> done =
            run(contexts, [&](tw_runtime *runtime, tw_handle agents, Frame *frame) {
                const tw_report *given = nullptr;
                const tw_result result =
                    tw_reload(runtime, agents, behavior.handle(), frame, 0, 1, &given);
                if (result == TW_OK) {
                    report = read_report(*given);
                }
                return result;
            });
        return done ? Result<Report>(std::move(report)) : done.error();
    }

private:
    Result<> copy(decltype(&tw_clone_from) function, const Agents &other) {
        const Result<> same = this->check_runtime(other.runtime());
        return same ? this->check(function(this->raw(), this->handle(), other.handle())) : same;
    }
};

} // namespace detail

/// An agent's variables, events and state: `get`, `set`, `send`, `save`, `state_hash`,
/// `remap_entities` and `describe`. Using it after its agent is gone is an error.
class AgentRef : public detail::Agents {
public:
    using Agents::Agents;

    /// The root's last answer, unless the agent is new or has been halted since.
    Result<std::optional<Status>> status() const {
        tw_status status = TW_IDLE;
        if (tw_get_status(raw(), handle(), raw_id(), &status) != TW_OK) {
            return error();
        }
        return status == TW_IDLE ? std::nullopt : std::optional(static_cast<Status>(status));
    }

    /// Whether a state of this name is current.
    Result<bool> in_state(const std::string &state) const {
        bool is_in = false;
        if (tw_in_state(raw(), handle(), raw_id(), state.c_str(), &is_in) != TW_OK) {
            return error();
        }
        return is_in;
    }
};

/// One character's state. `C` is the context: the game's data that its nodes work on.
///
/// Destroying it halts nothing, since that needs the context. Call `halt` first.
template <class C>
class Agent final : public detail::Owner<Agent<C>, C, AgentRef> {
public:
    using detail::Owner<Agent, C, AgentRef>::Owner;

    /// Runs one tick, `dt` after the last.
    template <class Rep, class Period>
    Result<Status> tick(C &context, std::chrono::duration<Rep, Period> dt) {
        const auto step = detail::time_step(dt);
        if (!step) {
            return step.error();
        }
        tw_status status = TW_FAILURE;
        const auto call = [&](tw_runtime *runtime, tw_handle agent, detail::Frame *frame) {
            return tw_agent_tick(runtime, agent, frame, step.value(), &status);
        };
        const Result<> done = this->run(detail::Lookup::of_one(context), call);
        return done ? Result<Status>(static_cast<Status>(status)) : done.error();
    }

    /// Halts what is running. Variables and cooldowns stay.
    Result<> halt(C &context) {
        return this->visit(tw_halt, TW_ALL, detail::Lookup::of_one(context));
    }

    /// Halts what is running, and starts afresh.
    Result<> reset(C &context) {
        return this->visit(tw_reset, TW_ALL, detail::Lookup::of_one(context));
    }

    /// Lets running actions take their claims again, after a restore.
    Result<> reacquire(C &context) {
        return this->visit(tw_reacquire, TW_ALL, detail::Lookup::of_one(context));
    }

    /// Goes on with an edited behavior. Running nodes that it lacks are halted.
    Result<Report> reload(const Behavior<C> &behavior, C &context) {
        return this->reload_with(behavior, detail::Lookup::of_one(context));
    }
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
