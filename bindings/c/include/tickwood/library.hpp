// The game's nodes, variables and events, and compiling with them.
#pragma once

#include "behavior.hpp"
#include "detail/batches.hpp"
#include "detail/declarations.hpp"
#include "document.hpp"
#include "dynamic.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

/// A node's name, and what the studio's palette says of it: `"Near"`, or `{"Near", "...",
/// "Senses"}`.
struct About {
    About(const char *node_name) : name(node_name) {}
    About(std::string node_name, std::string node_doc = "", std::string node_category = "")
        : name(std::move(node_name)), doc(std::move(node_doc)), category(std::move(node_category)) {
    }

    std::string name;
    std::string doc;
    std::string category;
};

/// The game's nodes. `C` is the context: the game's data that they work on.
///
/// A function is a lambda, a plain function or a member of `C`. It takes the context, then its
/// `Call &` or `Notes &` if it wants that, and then its parameters. Name those in the list before
/// it, each with its default if it has one: `{"speed", {"range", 10.0}}`.
///
/// The calls chain, and keep the first mistake for `compile` to report.
template <class C>
class Library final : public detail::Object {
    template <std::size_t N>
    using Params = const Param (&)[N];

public:
    explicit Library(const Runtime &runtime) : Object(detail::Handle(runtime, create(runtime))) {}

    /// A question. It takes a `const C &`, and returns `bool`.
    template <class F>
    Library &condition(const About &about, F function) {
        return add_function<detail::ConditionNode<C, F>, 0>(about, nullptr, std::move(function));
    }
    template <class F, std::size_t N>
    Library &condition(const About &about, Params<N> params, F function) {
        return add_function<detail::ConditionNode<C, F>, N>(about, params, std::move(function));
    }

    /// Something done. It takes a `C &`, and returns `Status`, or nothing if it is done at once.
    template <class F>
    Library &action(const About &about, F function) {
        return add_function<detail::ActionNode<C, F>, 0>(about, nullptr, std::move(function));
    }
    template <class F, std::size_t N>
    Library &action(const About &about, Params<N> params, F function) {
        return add_function<detail::ActionNode<C, F>, N>(about, params, std::move(function));
    }

    /// A value for expressions. It takes a `const C &`, and returns the value.
    template <class F>
    Library &query(const About &about, F function) {
        return add_query<0>(about, nullptr, std::move(function));
    }
    template <class F, std::size_t N>
    Library &query(const About &about, Params<N> params, F function) {
        return add_query<N>(about, params, std::move(function));
    }

    /// A condition for many agents at once. It takes a `Batch<const C, parameters...> &`.
    template <class F>
    Library &condition_batched(const About &about, F function) {
        return add_function<detail::BatchNode<const C, F>, 0>(about, nullptr, std::move(function));
    }
    template <class F, std::size_t N>
    Library &condition_batched(const About &about, Params<N> params, F function) {
        return add_function<detail::BatchNode<const C, F>, N>(about, params, std::move(function));
    }

    /// An action for many agents at once. It takes a `Batch<C, parameters...> &`.
    template <class F>
    Library &action_batched(const About &about, F function) {
        return add_function<detail::BatchNode<C, F>, 0>(about, nullptr, std::move(function));
    }
    template <class F, std::size_t N>
    Library &action_batched(const About &about, Params<N> params, F function) {
        return add_function<detail::BatchNode<C, F>, N>(about, params, std::move(function));
    }

    /// An action as a class. Each start makes a new `T` in the agent, and snapshots hold its bytes.
    ///
    ///     Status resume(C &, Call &, parameters...);
    ///     Status start(C &, Call &, parameters...);  // if the first tick differs
    ///     void halt(C &, Call &, Halt);              // if it holds something
    ///     void reacquire(C &, Call &);               // if a restore must take that again
    ///
    /// `Call &` and `Halt` may be left out. It may also have these as `static constexpr`: `layout`,
    /// a number to raise when its fields change; `entities`, an array of pointers to its `Entity`
    /// fields; and `keeps_memory_when_suspended`.
    template <class T>
    Library &stateful(const About &about) {
        return add_class<T, C, Call, 0>("action", about, nullptr);
    }
    template <class T, std::size_t N>
    Library &stateful(const About &about, Params<N> params) {
        return add_class<T, C, Call, N>("action", about, params);
    }

    /// A class like that of `stateful`, whose methods take a `const C &` and a `Children &`.
    template <class T>
    Library &composite(const About &about) {
        return add_class<T, const C, Children, 0>("composite", about, nullptr);
    }
    template <class T, std::size_t N>
    Library &composite(const About &about, Params<N> params) {
        return add_class<T, const C, Children, N>("composite", about, params);
    }

    /// The same, with one child.
    template <class T>
    Library &decorator(const About &about) {
        return add_class<T, const C, Children, 0>("decorator", about, nullptr);
    }
    template <class T, std::size_t N>
    Library &decorator(const About &about, Params<N> params) {
        return add_class<T, const C, Children, N>("decorator", about, params);
    }

    /// A node that is only known at run time, by its declaration: `"action Dig(site: entity)"`.
    Library &dynamic(const std::string &declaration, std::shared_ptr<const DynamicNode<C>> node) {
        const auto document = Document::parse(runtime(), declaration, "declaration");
        const auto listed = document ? document->describe(Listing::Declarations) : document.error();
        if (!listed) {
            return report(listed.error());
        }
        if (listed->size() != 1 || !node) {
            return report(Error(ErrorCode::Argument, "`dynamic` takes one declaration and a node"));
        }
        auto adapter = std::make_unique<detail::DynamicAdapter<C>>();
        adapter->node = std::move(node);
        adapter->kind = listed->front().kind;
        return add(listed->front().name, declaration, std::move(adapter));
    }

    /// Declares a variable of each agent, for every behavior.
    template <class T>
    Library &var(Var<T> variable, const detail::Given<T> &initial) {
        return add_variable("var ", variable, initial);
    }

    /// Declares a variable that a population shares.
    template <class T>
    Library &shared_var(Var<T> variable, const detail::Given<T> &initial) {
        return add_variable("shared var ", variable, initial);
    }

    /// Declares an event, with the names of its fields.
    Library &event(Event<> declared) { return add_event(declared, nullptr); }
    template <class... Fields, std::size_t N>
    Library &event(Event<Fields...> declared, Params<N> fields) {
        static_assert(N == sizeof...(Fields), "give one name for each field of the event");
        return add_event(declared, fields);
    }

    /// Declares variables, events, enums, slots and constants that are written as .tw text.
    Library &declare(const std::string &text) {
        return report(check(tw_library_declare(raw(), handle(), text.c_str())));
    }

    /// Adds all that another library has.
    Library &include(const Library &other) {
        report(other.mistake_);
        const Result<> same = check_runtime(other.runtime());
        return report(same ? check(tw_library_include(raw(), handle(), other.handle())) : same);
    }

    /// Compiles a document, to run `tree` or else its first.
    Result<Behavior<C>> compile(const Document &document, const std::string &tree = "") const {
        if (const Result<> usable = mistake_ ? check_runtime(document.runtime()) : mistake_;
            !usable) {
            return usable.error();
        }
        return detail::make<Behavior<C>>(runtime(), [&](tw_handle *behavior) {
            const char *entry = tree.empty() ? nullptr : tree.c_str();
            return tw_compile(raw(), handle(), document.handle(), entry, behavior);
        });
    }

    /// Compiles .tw text.
    Result<Behavior<C>> compile(std::string_view text) const {
        const auto document = Document::parse(runtime(), text);
        return document ? compile(document.value()) : document.error();
    }

    /// Compiles a .tw file: from disk, unless there is a reader.
    Result<Behavior<C>> load(const std::string &path, const Reader &reader = nullptr) const {
        const auto document = Document::load(runtime(), path, reader);
        return document ? compile(document.value()) : document.error();
    }

    /// Its declarations as a .tw file, which lets the tools check behaviors without the game.
    Result<std::string> manifest() const { return mistake_ ? to_text() : mistake_.error(); }

    Result<std::vector<Info>> describe(Listing what) const {
        return mistake_ ? list(what) : mistake_.error();
    }

private:
    static tw_handle create(const Runtime &runtime) {
        tw_handle library = 0;
        // If this fails, the first use of the library says why.
        tw_library_new(runtime.get(), &library);
        return library;
    }

    Library &report(const Result<> &result) {
        mistake_ = mistake_ ? result : mistake_;
        return *this;
    }

    /// Takes up the errors and the enums that writing a declaration has met.
    Library &prepare(const detail::Declarations &parts) {
        report(parts.outcome());
        for (const std::string &text : parts.enums()) {
            declare(text);
        }
        return *this;
    }

    template <class T>
    Library &add_variable(const char *keyword, Var<T> variable, const T &initial) {
        detail::Declarations parts(raw());
        const std::string typed = parts.typed<T>(variable.name);
        const std::string text = keyword + typed + " = " + parts.literal(variable.name, initial);
        return prepare(parts).declare(text);
    }

    template <class... Fields>
    Library &add_event(Event<Fields...> declared, const Param *fields) {
        detail::Declarations parts(raw());
        const std::string name = parts.name(declared.name);
        const std::string text = "event " + name + parts.params(detail::Types<Fields...>{}, fields);
        return prepare(parts).declare(text);
    }

    template <class Node, std::size_t N, class F>
    Library &add_function(const About &about, const Param *params, F function) {
        return add_typed<N>(Node::keyword, about, params,
                            std::make_unique<Node>(std::move(function)));
    }

    template <std::size_t N, class F>
    Library &add_query(const About &about, const Param *params, F function) {
        using Node = detail::QueryNode<C, F>;
        detail::Declarations parts(raw());
        const std::string result = ": " + detail::Codec<typename Node::Answer>::type(parts);
        prepare(parts);
        return add_typed<N>(Node::keyword, about, params,
                            std::make_unique<Node>(std::move(function)), result);
    }

    template <class T, class X, class Tool, std::size_t N>
    Library &add_class(const char *keyword, const About &about, const Param *params) {
        return add_typed<N>(keyword, about, params,
                            std::make_unique<detail::ClassNode<T, X, Tool>>());
    }

    template <std::size_t N, class Node>
    Library &add_typed(const char *keyword, const About &about, const Param *params,
                       std::unique_ptr<Node> node, const std::string &result = "") {
        static_assert(N == Node::Params::count, "give one name for each parameter of the node");
        detail::Declarations parts(raw());
        std::string text = keyword + (" " + parts.name(about.name.c_str()));
        text += parts.params(typename Node::Params{}, params) + result;
        return prepare(parts).add(about, text, std::move(node));
    }

    template <class Node>
    Library &add(const About &about, const std::string &declaration, std::unique_ptr<Node> node) {
        node->name = about.name;
        node->runtime = raw();
        auto given = detail::sized<tw_node>();
        given.declaration = declaration.c_str();
        given.doc = about.doc.empty() ? nullptr : about.doc.c_str();
        given.category = about.category.empty() ? nullptr : about.category.c_str();
        given.tick = detail::call_node<Node>;
        given.release = detail::release_node<Node>;
        node->configure(given);
        given.user = node.release();
        const Result<> added = check(tw_library_add(raw(), handle(), &given));
        if (!added) {
            given.release(given.user);
        }
        return report(added);
    }

    Result<> mistake_;
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
