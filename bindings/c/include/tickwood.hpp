// Tickwood for C++17: behavior trees and state machines for game AI. The manual is docs/cpp.md.
//
// Include this header alone. Names in `tickwood::detail` may change. Later releases may add to
// the end of an enum or a struct, so only `Restored` is meant for structured bindings.
#pragma once

// Unreal and Qt have macros with these names.
#pragma push_macro("check")
#pragma push_macro("emit")
#pragma push_macro("ensure")
#pragma push_macro("slots")
#undef check
#undef emit
#undef ensure
#undef slots

#include "tickwood/agent.hpp"
#include "tickwood/behavior.hpp"
#include "tickwood/builder.hpp"
#include "tickwood/call.hpp"
#include "tickwood/contexts.hpp"
#include "tickwood/document.hpp"
#include "tickwood/dynamic.hpp"
#include "tickwood/library.hpp"
#include "tickwood/link.hpp"
#include "tickwood/population.hpp"
#include "tickwood/recorder.hpp"
#include "tickwood/result.hpp"
#include "tickwood/runtime.hpp"
#include "tickwood/value.hpp"

#pragma pop_macro("check")
#pragma pop_macro("emit")
#pragma pop_macro("ensure")
#pragma pop_macro("slots")
