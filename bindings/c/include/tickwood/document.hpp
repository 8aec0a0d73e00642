// Behaviors as their author wrote them, before they are compiled.
#pragma once

#include "contexts.hpp"

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

/// Gives the bytes of the file at a path, or why it cannot. For games that have their own assets.
using Reader = std::function<Result<std::string>(const std::string &path)>;

namespace detail {

/// One load, through a reader or from disk.
class Reading : public Catcher {
public:
    explicit Reading(const Reader &reader) : reader_(reader) {}

    tw_read_fn callback() const { return reader_ ? &read : nullptr; }

private:
    static bool read(void *user, const char *path, tw_bytes *file) noexcept {
        auto &self = *static_cast<Reading *>(user);
        *file = {};
        return self.run(false, [&] {
            auto result = self.reader_(path);
            self.bytes_ = result ? std::move(result.value()) : result.error().what();
            *file = {reinterpret_cast<const std::uint8_t *>(self.bytes_.data()),
                     self.bytes_.size()};
            return static_cast<bool>(result);
        });
    }

    const Reader &reader_;
    std::string bytes_;
};

} // namespace detail

/// A .tw file, with those that it uses.
class Document final : public detail::Object {
public:
    using Object::Object;

    /// Reads a file and those that it uses: from disk, unless there is a reader.
    static Result<Document> load(const Runtime &runtime, const std::string &path,
                                 const Reader &reader = nullptr) {
        detail::Reading reading(reader);
        auto document = detail::make<Document>(runtime, [&](tw_handle *handle) {
            return tw_document_load(runtime.get(), path.c_str(), reading.callback(), &reading,
                                    handle);
        });
        reading.rethrow();
        return document;
    }

    /// Reads text. `name`, if there is one, is the path that messages show, and that `use` lines
    /// start from.
    static Result<Document> parse(const Runtime &runtime, std::string_view text,
                                  const std::string &name = "", const Reader &reader = nullptr) {
        detail::Reading reading(reader);
        const char *path = name.empty() ? nullptr : name.c_str();
        auto document = detail::make<Document>(runtime, [&](tw_handle *handle) {
            return tw_document_parse(runtime.get(), path, text.empty() ? "" : text.data(),
                                     text.size(), reading.callback(), &reading, handle);
        });
        reading.rethrow();
        return document;
    }

    /// Adds another's items as a `use` line would, such as those of a mod. A file whose name
    /// it has already is not added again.
    Result<> add_used(const Document &other) {
        const Result<> same = check_runtime(other.runtime());
        return same ? check(tw_document_add_used(raw(), handle(), other.handle())) : same;
    }

    Result<Document> clone() const { return detail::clone(*this); }

    /// Its main file, formatted.
    Result<std::string> text() const { return to_text(); }

    Result<std::vector<Info>> describe(Listing what) const { return list(what); }
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
