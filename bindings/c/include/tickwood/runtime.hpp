// The runtime that all of Tickwood's objects live in, and what they have in common.
#pragma once

#include "detail/values.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

/// Holds Tickwood's objects. Make one for the game: objects of two runtimes do not mix.
///
/// A copy is the same runtime. Each object keeps it alive, so they can go in any order.
class Runtime {
public:
    Runtime() {
        tw_runtime *runtime = nullptr;
        if (tw_runtime_new(TW_ABI_VERSION, &runtime) == TW_OK) {
            runtime_.reset(runtime, tw_runtime_free);
        }
    }

    // Declaring these leaves it without a move, so an object that was moved from can report that.
    Runtime(const Runtime &) = default;
    Runtime &operator=(const Runtime &) = default;

    /// For calls of the C interface.
    tw_runtime *get() const noexcept { return runtime_.get(); }

private:
    std::shared_ptr<tw_runtime> runtime_;
};

/// What `describe` lists. Later releases may add more.
enum class Listing : std::uint32_t {
    /// The game's nodes that a library or document declares. The children are their parameters.
    Declarations = TW_LISTING_DECLARATIONS,
    /// The files that a document or behavior was read from.
    Files = TW_LISTING_FILES,
    /// A behavior's variables with their starting values, or an agent's with their present ones.
    Variables = TW_LISTING_VARIABLES,
    /// The children are their fields.
    Events = TW_LISTING_EVENTS,
    /// Enums and slots. The children are their members, a variable's starting one first.
    Enums = TW_LISTING_ENUMS,
    Constants = TW_LISTING_CONSTANTS,
    /// All nodes of a behavior, parents first.
    Nodes = TW_LISTING_NODES,
    /// An agent's running nodes and states, parents first.
    Running = TW_LISTING_RUNNING,
};

/// The kind of a node. Later releases may add more.
enum class NodeKind : std::uint32_t {
    Other = TW_KIND_OTHER,
    Condition = TW_KIND_CONDITION,
    Action = TW_KIND_ACTION,
    InstantAction = TW_KIND_INSTANT_ACTION,
    Query = TW_KIND_QUERY,
    Decorator = TW_KIND_DECORATOR,
    Composite = TW_KIND_COMPOSITE,
    Machine = TW_KIND_MACHINE,
    State = TW_KIND_STATE,
};

/// One entry of a listing. What does not apply to it is empty.
struct Info {
    std::string name;
    /// As in a file: `float`, `[entity]`, `Mood`.
    std::string type;
    /// A declaration or a node as .tw text.
    std::string text;
    std::string doc;
    Value value;
    NodeKind kind = NodeKind::Other;
    bool is_shared = false;
    /// Whether it is a tree's own variable.
    bool is_local = false;
    bool is_out = false;
    std::vector<Info> children;
};

namespace detail {

inline std::vector<Info> read_infos(const tw_info *first) {
    std::vector<Info> infos;
    for (const tw_info *it = first; it != nullptr; it = it->next) {
        infos.push_back({it->name, it->type, it->text, it->doc,
                         Codec<Value>::read(it->value).value_or(Value{}),
                         static_cast<NodeKind>(it->kind), (it->flags & TW_INFO_SHARED) != 0,
                         (it->flags & TW_INFO_LOCAL) != 0, (it->flags & TW_INFO_OUT) != 0,
                         read_infos(it->children)});
    }
    return infos;
}

inline Result<> check(tw_runtime *runtime, tw_result result) {
    return result == TW_OK ? Result<>() : last_error(runtime);
}

/// A struct of the C interface, zeroed and with its size.
template <class T>
T sized() {
    T value{};
    value.size = sizeof(T);
    return value;
}

/// A handle on its way into an object. Only this layer makes one, which keeps contexts typed.
struct Handle {
    explicit Handle(const Runtime &home, tw_handle number, bool owns = true)
        : runtime(home), handle(number), is_owned(owns) {}

    const Runtime &runtime;
    tw_handle handle;
    bool is_owned;
};

/// The base of all that has a handle.
class Object {
public:
    explicit Object(Handle handle)
        : runtime_(handle.runtime), handle_(handle.handle), is_owned_(handle.is_owned) {}

    Object(Object &&other) noexcept
        : runtime_(other.runtime()), handle_(std::exchange(other.handle_, 0)),
          is_owned_(other.is_owned_) {}

    Object &operator=(Object &&other) noexcept {
        Object taken(std::move(other));
        std::swap(runtime_, taken.runtime_);
        std::swap(handle_, taken.handle_);
        std::swap(is_owned_, taken.is_owned_);
        return *this;
    }

    ~Object() {
        if (is_owned_ && handle_ != 0) {
            tw_free(raw(), handle_);
        }
    }

    const Runtime &runtime() const noexcept { return runtime_; }

    /// For calls of the C interface that take no context. The object still owns it.
    tw_handle handle() const noexcept { return handle_; }

protected:
    tw_runtime *raw() const noexcept { return runtime_.get(); }

    Error error() const { return last_error(raw()); }

    Result<> check(tw_result result) const { return detail::check(raw(), result); }

    Result<> check_runtime(const Runtime &other) const {
        if (other.get() != raw()) {
            return Error(ErrorCode::Handle, "these objects belong to different runtimes");
        }
        return {};
    }

    Result<std::vector<Info>> list(Listing what, tw_id id = TW_ALL) const {
        const tw_info *first = nullptr;
        if (tw_describe(raw(), handle_, id, static_cast<tw_listing>(what), &first) != TW_OK) {
            return error();
        }
        return read_infos(first);
    }

    Result<std::string> to_text() const {
        tw_text text{};
        if (tw_to_text(raw(), handle_, &text) != TW_OK) {
            return error();
        }
        return std::string(text.data, text.length);
    }

private:
    Runtime runtime_;
    tw_handle handle_;
    bool is_owned_;
};

/// The object whose handle `create` writes.
template <class T, class Create>
Result<T> make(const Runtime &runtime, const Create &create) {
    tw_handle handle = 0;
    if (create(&handle) != TW_OK) {
        return last_error(runtime.get());
    }
    return T(Handle{runtime, handle});
}

template <class T>
Result<T> clone(const T &object) {
    return make<T>(object.runtime(), [&](tw_handle *copy) {
        return tw_clone(object.runtime().get(), object.handle(), copy);
    });
}

} // namespace detail

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
