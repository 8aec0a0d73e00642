// What depends on how the game is compiled.
#pragma once

#include "../../tickwood.h"

// Each setting and each release has its own inline namespace, so that a linker never mixes two.
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define TICKWOOD_DETAIL_EXCEPTIONS 1
#define TICKWOOD_DETAIL_NAMESPACE v1_with_exceptions
#else
#define TICKWOOD_DETAIL_EXCEPTIONS 0
#define TICKWOOD_DETAIL_NAMESPACE v1_without_exceptions
#endif
