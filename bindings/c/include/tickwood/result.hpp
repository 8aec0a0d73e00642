// Errors, and results that hold a value or an error.
#pragma once

#include "detail/config.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

/// The kind of an error. Later releases may add more.
enum class ErrorCode : std::int32_t {
    Argument = TW_ERROR_ARGUMENT,
    /// An object that was moved from or is of another runtime, or an agent that is gone.
    Handle = TW_ERROR_HANDLE,
    Utf8 = TW_ERROR_UTF8,
    /// The agent or population is in another call, such as the tick that called this leaf.
    Busy = TW_ERROR_BUSY,
    Load = TW_ERROR_LOAD,
    Name = TW_ERROR_NAME,
    Type = TW_ERROR_TYPE,
    /// 256 events already wait.
    Full = TW_ERROR_FULL,
    Snapshot = TW_ERROR_SNAPSHOT,
    Io = TW_ERROR_IO,
    /// A node gave an answer that it may not.
    Callback = TW_ERROR_CALLBACK,
    Version = TW_ERROR_VERSION,
    Internal = TW_ERROR_INTERNAL,
};

/// One mistake, with its place. What is not known is empty or 0.
struct Diagnostic {
    std::string code;
    std::string message;
    std::string help;
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

/// Why a call failed.
class Error : public std::exception {
public:
    Error(ErrorCode code, std::string message, std::vector<Diagnostic> diagnostics = {})
        : data_(std::make_shared<Data>(Data{code, std::move(message), std::move(diagnostics)})) {}

    // Declaring these leaves it without a move, and so without an empty state.
    Error(const Error &) = default;
    Error &operator=(const Error &) = default;

    ErrorCode code() const noexcept { return data_->code; }

    /// The whole message, with its places.
    const char *what() const noexcept override { return data_->message.c_str(); }

    /// Each mistake of a load.
    const std::vector<Diagnostic> &diagnostics() const noexcept { return data_->diagnostics; }

private:
    struct Data {
        ErrorCode code;
        std::string message;
        std::vector<Diagnostic> diagnostics;
    };

    std::shared_ptr<const Data> data_;
};

namespace detail {

[[noreturn]] inline void raise(const Error &error) {
#if TICKWOOD_DETAIL_EXCEPTIONS
    throw error;
#else
    static_cast<void>(std::fprintf(stderr, "tickwood: %s\n", error.what()));
    std::abort();
#endif
}

[[noreturn]] inline void raise_no_error() {
    raise(Error(ErrorCode::Argument, "`error()` was called on a result that has none"));
}

inline std::string text_or_empty(const char *text) {
    return text != nullptr ? text : "";
}

inline Diagnostic read_diagnostic(const tw_diagnostic &diagnostic) {
    return {text_or_empty(diagnostic.code),
            text_or_empty(diagnostic.message),
            text_or_empty(diagnostic.help),
            text_or_empty(diagnostic.file),
            diagnostic.line,
            diagnostic.column};
}

/// This thread's last failure. A runtime is null only if the library refused the header's version.
inline Error last_error(tw_runtime *runtime) {
    if (runtime == nullptr) {
        return {ErrorCode::Version, "the Tickwood library has ABI version " +
                                        std::to_string(tw_abi_version()) +
                                        ", and the header needs " + std::to_string(TW_ABI_VERSION)};
    }
    const tw_error &error = *tw_last_error(runtime);
    std::vector<Diagnostic> diagnostics;
    for (const tw_diagnostic *it = error.diagnostics; it != nullptr; it = it->next) {
        diagnostics.push_back(read_diagnostic(*it));
    }
    return {static_cast<ErrorCode>(error.code), error.message, std::move(diagnostics)};
}

} // namespace detail

/// A value, or the error that took its place.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(const Error &error) : state_(std::in_place_index<1>, error) {}

    /// Whether the call succeeded.
    bool has_value() const noexcept { return state_.index() == 0; }

    /// The same. A `Result<bool>` refuses this, which would be taken for its answer.
    explicit operator bool() const noexcept {
        static_assert(!std::is_same_v<T, bool>,
                      "ask a Result<bool> for its value(), or whether it has_value()");
        return has_value();
    }

    /// The value. Without one it throws the error, or with exceptions off prints it and aborts.
    T &value() & {
        require_value();
        return *std::get_if<0>(&state_);
    }
    const T &value() const & {
        require_value();
        return *std::get_if<0>(&state_);
    }
    T value() && { return std::move(value()); }

    T *operator->() { return &value(); }
    const T *operator->() const { return &value(); }

    /// The error of a call that failed.
    const Error &error() const {
        const Error *error = std::get_if<1>(&state_);
        if (error == nullptr) {
            detail::raise_no_error();
        }
        return *error;
    }

private:
    void require_value() const {
        if (!has_value()) {
            detail::raise(error());
        }
    }

    std::variant<T, Error> state_;
};

/// The result of a call that gives no value.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(const Error &error) : error_(error) {}

    bool has_value() const noexcept { return !error_; }
    explicit operator bool() const noexcept { return has_value(); }

    /// Throws the error if there is one, or with exceptions off prints it and aborts.
    void value() const {
        if (error_) {
            detail::raise(*error_);
        }
    }

    const Error &error() const {
        if (!error_) {
            detail::raise_no_error();
        }
        return *error_;
    }

private:
    std::optional<Error> error_;
};

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
