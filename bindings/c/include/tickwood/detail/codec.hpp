// Turns C++ values into those of the C interface, and back.
#pragma once

#include "../result.hpp"
#include "../value.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <iterator>
#include <string_view>
#include <type_traits>

namespace tickwood {
inline namespace TICKWOOD_DETAIL_NAMESPACE {

namespace detail {

/// Keeps an argument out of template deduction, so that it converts.
template <class T>
using Given = typename std::enable_if<true, T>::type;

template <class>
inline constexpr bool never = false;

/// Owns what written values point to, other than the C++ values themselves.
class Scratch {
public:
    template <class T>
    const T &keep(T value) {
        auto kept = std::make_shared<T>(std::move(value));
        kept_.push_back(kept);
        return *kept;
    }

private:
    std::vector<std::shared_ptr<void>> kept_;
};

/// Empty if the C++ value has no counterpart, such as an enum's value that is not listed.
using Written = std::optional<tw_value>;

/// Each has `read`, which is empty if the value does not fit, and `write`. Those with a fixed type
/// have `type`, which gives it as .tw text with the help of a `Declarations`.
template <class T, class = void>
struct Codec {
    static_assert(never<T>, "Tickwood does not know this type: specialize tickwood::Enum or "
                            "tickwood::Convert for it");
};

inline tw_value blank(tw_type type) {
    tw_value value{};
    value.type = type;
    return value;
}

template <class To, class From>
constexpr bool int_fits(From from) {
    const auto to = static_cast<To>(from);
    return static_cast<From>(to) == from && (to > 0) == (from > 0);
}

/// Whole nanoseconds, unless it is not a number or is beyond 292 years.
template <class Rep, class Period>
std::optional<std::int64_t> nanoseconds(std::chrono::duration<Rep, Period> duration) {
    if constexpr (std::is_same_v<decltype(duration), Duration>) {
        return duration.count();
    } else {
        constexpr double most = 9.223372036e18;
        const std::chrono::duration<double, std::nano> rough = duration;
        if (!(std::abs(rough.count()) < most)) {
            return std::nullopt;
        }
        if constexpr (std::is_convertible_v<decltype(duration), Duration>) {
            return Duration(duration).count();
        } else {
            return std::llround(rough.count());
        }
    }
}

template <>
struct Codec<bool> {
    template <class Declarations>
    static std::string type(Declarations &) {
        return "bool";
    }

    static std::optional<bool> read(const tw_value &value) {
        return value.type == TW_TYPE_BOOL ? std::optional(value.as.boolean) : std::nullopt;
    }

    static Written write(bool truth, Scratch &) {
        tw_value value = blank(TW_TYPE_BOOL);
        value.as.boolean = truth;
        return value;
    }
};

template <class T>
struct Codec<T, std::enable_if_t<std::is_integral_v<T> && !std::is_same_v<T, bool>>> {
    template <class Declarations>
    static std::string type(Declarations &) {
        return "int";
    }

    static std::optional<T> read(const tw_value &value) {
        if (value.type != TW_TYPE_INT || !int_fits<T>(value.as.integer)) {
            return std::nullopt;
        }
        return static_cast<T>(value.as.integer);
    }

    static Written write(T number, Scratch &) {
        tw_value value = blank(TW_TYPE_INT);
        value.as.integer = static_cast<std::int64_t>(number);
        return int_fits<std::int64_t>(number) ? Written(value) : std::nullopt;
    }
};

template <class T>
struct Codec<T, std::enable_if_t<std::is_floating_point_v<T>>> {
    template <class Declarations>
    static std::string type(Declarations &) {
        return "float";
    }

    static std::optional<T> read(const tw_value &value) {
        if (value.type != TW_TYPE_FLOAT) {
            return std::nullopt;
        }
        return static_cast<T>(value.as.number);
    }

    static Written write(T number, Scratch &) {
        tw_value value = blank(TW_TYPE_FLOAT);
        value.as.number = static_cast<double>(number);
        return value;
    }
};

template <class Rep, class Period>
struct Codec<std::chrono::duration<Rep, Period>> {
    using T = std::chrono::duration<Rep, Period>;

    template <class Declarations>
    static std::string type(Declarations &) {
        return "duration";
    }

    static std::optional<T> read(const tw_value &value) {
        if (value.type != TW_TYPE_DURATION) {
            return std::nullopt;
        }
        const Duration exact(value.as.duration);
        const T converted = std::chrono::duration_cast<T>(exact);
        // 1.5s as whole seconds does not fit, and is not cut short in silence.
        if (!std::is_floating_point_v<Rep> && nanoseconds(converted) != exact.count()) {
            return std::nullopt;
        }
        return converted;
    }

    static Written write(T duration, Scratch &) {
        const auto count = nanoseconds(duration);
        tw_value value = blank(TW_TYPE_DURATION);
        value.as.duration = count.value_or(0);
        return count ? Written(value) : std::nullopt;
    }
};

template <class T>
struct Codec<
    T, std::enable_if_t<std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>>> {
    template <class Declarations>
    static std::string type(Declarations &) {
        return "text";
    }

    static std::optional<T> read(const tw_value &value) {
        if (value.type != TW_TYPE_TEXT) {
            return std::nullopt;
        }
        return T(value.as.text.data, value.as.text.length);
    }

    static Written write(std::string_view text, Scratch &) {
        tw_value value = blank(TW_TYPE_TEXT);
        value.as.text = {text.empty() ? "" : text.data(), text.size()};
        return value;
    }
};

/// For a literal as a default, or as a query's answer.
template <>
struct Codec<const char *> {
    template <class Declarations>
    static std::string type(Declarations &) {
        return "text";
    }

    static Written write(const char *text, Scratch &scratch) {
        return text != nullptr ? Codec<std::string_view>::write(text, scratch) : std::nullopt;
    }
};

template <>
struct Codec<Vec2> {
    template <class Declarations>
    static std::string type(Declarations &) {
        return "vec2";
    }

    static std::optional<Vec2> read(const tw_value &value) {
        if (value.type != TW_TYPE_VEC2) {
            return std::nullopt;
        }
        return Vec2{value.as.vec[0], value.as.vec[1]};
    }

    static Written write(Vec2 vector, Scratch &) {
        tw_value value = blank(TW_TYPE_VEC2);
        value.as.vec[0] = vector.x;
        value.as.vec[1] = vector.y;
        return value;
    }
};

template <>
struct Codec<Vec3> {
    template <class Declarations>
    static std::string type(Declarations &) {
        return "vec3";
    }

    static std::optional<Vec3> read(const tw_value &value) {
        if (value.type != TW_TYPE_VEC3) {
            return std::nullopt;
        }
        return Vec3{value.as.vec[0], value.as.vec[1], value.as.vec[2]};
    }

    static Written write(Vec3 vector, Scratch &) {
        tw_value value = blank(TW_TYPE_VEC3);
        value.as.vec[0] = vector.x;
        value.as.vec[1] = vector.y;
        value.as.vec[2] = vector.z;
        return value;
    }
};

template <>
struct Codec<Entity> {
    template <class Declarations>
    static std::string type(Declarations &) {
        return "entity";
    }

    static std::optional<Entity> read(const tw_value &value) {
        return value.type == TW_TYPE_ENTITY ? std::optional(Entity{value.as.entity}) : std::nullopt;
    }

    static Written write(Entity entity, Scratch &) {
        tw_value value = blank(TW_TYPE_ENTITY);
        value.as.entity = entity.id;
        return value;
    }
};

inline tw_value member(const char *name, const char *of) {
    tw_value value = blank(TW_TYPE_ENUM);
    value.as.member = {name, of};
    return value;
}

inline bool is_member_of(const tw_value &value, const char *of) {
    return value.type == TW_TYPE_ENUM && std::strcmp(value.as.member.enum_name, of) == 0;
}

template <class T>
struct Codec<T, std::enable_if_t<(std::size(Enum<T>::members) > 0)>> {
    template <class Declarations>
    static std::string type(Declarations &declarations) {
        std::vector<std::string> members;
        for (const auto &[_, name] : Enum<T>::members) {
            members.emplace_back(name);
        }
        return declarations.add_enum(Enum<T>::name, members);
    }

    static std::optional<T> read(const tw_value &value) {
        if (is_member_of(value, Enum<T>::name)) {
            for (const auto &[listed, name] : Enum<T>::members) {
                if (std::strcmp(name, value.as.member.name) == 0) {
                    return listed;
                }
            }
        }
        return std::nullopt;
    }

    static Written write(T given, Scratch &) {
        for (const auto &[listed, name] : Enum<T>::members) {
            if (listed == given) {
                return member(name, Enum<T>::name);
            }
        }
        return std::nullopt;
    }
};

template <class Tag>
struct Codec<Slot<Tag>> {
    template <class Declarations>
    static std::string type(Declarations &declarations) {
        return declarations.name(Tag::name);
    }

    static std::optional<Slot<Tag>> read(const tw_value &value) {
        if (!is_member_of(value, Tag::name)) {
            return std::nullopt;
        }
        return Slot<Tag>{value.as.member.name};
    }

    static Written write(const Slot<Tag> &slot, Scratch &) {
        return member(slot.tree.c_str(), Tag::name);
    }
};

template <>
struct Codec<Member> {
    static std::optional<Member> read(const tw_value &value) {
        if (value.type != TW_TYPE_ENUM) {
            return std::nullopt;
        }
        return Member{value.as.member.name, text_or_empty(value.as.member.enum_name)};
    }

    static Written write(const Member &given, Scratch &) {
        return member(given.name.c_str(),
                      given.enum_name.empty() ? nullptr : given.enum_name.c_str());
    }
};

template <class T>
struct Codec<std::vector<T>> {
    template <class Declarations>
    static std::string type(Declarations &declarations) {
        return "[" + Codec<T>::type(declarations) + "]";
    }

    static std::optional<std::vector<T>> read(const tw_value &value) {
        if (value.type != TW_TYPE_LIST) {
            return std::nullopt;
        }
        std::vector<T> items;
        items.reserve(value.as.list.count);
        for (std::size_t index = 0; index < value.as.list.count; ++index) {
            auto item = Codec<T>::read(value.as.list.items[index]);
            if (!item) {
                return std::nullopt;
            }
            items.push_back(std::move(*item));
        }
        return items;
    }

    static Written write(const std::vector<T> &list, Scratch &scratch) {
        std::vector<tw_value> items;
        items.reserve(list.size());
        for (const auto &item : list) {
            const Written written = Codec<T>::write(item, scratch);
            if (!written) {
                return std::nullopt;
            }
            items.push_back(*written);
        }
        tw_value value = blank(TW_TYPE_LIST);
        value.as.list = {scratch.keep(std::move(items)).data(), list.size()};
        return value;
    }
};

template <class T>
struct Codec<T, std::void_t<decltype(&Convert<T>::to)>> {
    using Known = std::decay_t<decltype(Convert<T>::to(std::declval<const T &>()))>;

    template <class Declarations>
    static std::string type(Declarations &declarations) {
        return Codec<Known>::type(declarations);
    }

    static std::optional<T> read(const tw_value &value) {
        auto known = Codec<Known>::read(value);
        return known ? std::optional<T>(Convert<T>::from(std::move(*known))) : std::nullopt;
    }

    static Written write(const T &given, Scratch &scratch) {
        if constexpr (std::is_trivially_copyable_v<Known>) {
            return Codec<Known>::write(Convert<T>::to(given), scratch);
        } else {
            return Codec<Known>::write(scratch.keep<Known>(Convert<T>::to(given)), scratch);
        }
    }
};

} // namespace detail

} // namespace TICKWOOD_DETAIL_NAMESPACE
} // namespace tickwood
