// The language's values as C++ types, and typed names of variables and events.
#pragma once

#include "detail/config.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

/// A node's answer to a tick.
enum class Status : std::uint8_t {
    Failure = TW_FAILURE,
    Success = TW_SUCCESS,
    Running = TW_RUNNING,
};

constexpr Status success_if(bool succeeded) {
    return succeeded ? Status::Success : Status::Failure;
}

/// Why a running node is halted. Later releases may add more.
enum class Halt : std::uint32_t {
    /// An earlier branch took over.
    Preempted = TW_HALT_PREEMPTED,
    GuardFailed = TW_HALT_GUARD_FAILED,
    Timeout = TW_HALT_TIMEOUT,
    ParentFinished = TW_HALT_PARENT_FINISHED,
    StateLeft = TW_HALT_STATE_LEFT,
    /// It answered Running in a hook, a probe or a cleanup.
    RunOnce = TW_HALT_RUN_ONCE,
    /// One of its arguments faulted, or does not fit its C++ type.
    Fault = TW_HALT_FAULT,
    Reload = TW_HALT_RELOAD,
    /// The game halted, reset or despawned the agent.
    Host = TW_HALT_HOST,
    Suspended = TW_HALT_SUSPENDED,
};

using Duration = std::chrono::nanoseconds;

struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
    friend constexpr bool operator!=(Vec2 a, Vec2 b) { return !(a == b); }
};

struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend constexpr bool operator==(Vec3 a, Vec3 b) {
        return a.x == b.x && a.y == b.y && a.z == b.z;
    }
    friend constexpr bool operator!=(Vec3 a, Vec3 b) { return !(a == b); }
};

/// The game's id for something. `Entity{}` is `none`.
struct Entity {
    std::uint64_t id = TW_NO_ENTITY;

    friend constexpr bool operator==(Entity a, Entity b) { return a.id == b.id; }
    friend constexpr bool operator!=(Entity a, Entity b) { return a.id != b.id; }
};

/// A value of the slot that is called `Tag::name`: the name of a tree that fills it.
template <class Tag>
struct Slot {
    std::string tree = "none";
};

/// A member of an enum or slot that has no C++ type.
struct Member {
    std::string name;
    /// The enum or slot. It may be empty where the place of the value tells it.
    std::string enum_name;
};

/// A value whose type is only known at run time. Later releases may add types at the end.
struct Value {
    std::variant<std::monostate, bool, std::int64_t, double, Duration, std::string, Vec2, Vec3,
                 Entity, Member, std::vector<Value>>
        data;
};

/// Specialize this to use a C++ enum as the enum `name`:
///
///     template <>
///     struct tickwood::Enum<Mood> {
///         static constexpr const char *name = "Mood";
///         static constexpr std::pair<Mood, const char *> members[] = {{Mood::Calm, "Calm"}};
///     };
template <class T>
struct Enum {};

/// Specialize this to use a type of your own in place of one that Tickwood knows:
///
///     template <>
///     struct tickwood::Convert<Point> {
///         static Vec2 to(Point p) { return {p.x, p.y}; }
///         static Point from(Vec2 v) { return {v.x, v.y}; }
///     };
template <class T>
struct Convert {};

/// Names a variable that holds a `T`. The name is not copied.
template <class T>
struct Var {
    const char *name;
};

/// Names an event whose fields have these types. The name is not copied.
template <class... Fields>
struct Event {
    const char *name;
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
