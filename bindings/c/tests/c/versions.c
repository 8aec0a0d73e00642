// What programs that were built with version 1 of the header rely on. These numbers never change.
#include "support.h"

#if UINTPTR_MAX == UINT64_MAX
_Static_assert(sizeof(tw_value) == 32 && offsetof(tw_value, as) == 8, "tw_value");
_Static_assert(sizeof(tw_text) == 16 && sizeof(tw_bytes) == 16, "tw_text and tw_bytes");
_Static_assert(sizeof(tw_step) == 40 && offsetof(tw_step, value) == 32, "tw_step");
_Static_assert(offsetof(tw_group, id) == 48, "tw_group");
_Static_assert(offsetof(tw_node, user) == 64 && offsetof(tw_node, flags) == 108, "tw_node");
_Static_assert(offsetof(tw_call, dt) == 48 && offsetof(tw_call, child_count) == 72, "tw_call");
_Static_assert(offsetof(tw_batch, statuses) == 40 && offsetof(tw_batch, dt) == 72, "tw_batch");
_Static_assert(offsetof(tw_info, value) == 56 && offsetof(tw_info, parent) == 100, "tw_info");
_Static_assert(offsetof(tw_trace, kind) == 56 && offsetof(tw_trace, why) == 76, "tw_trace");
_Static_assert(offsetof(tw_error, diagnostics) == 24, "tw_error");
_Static_assert(offsetof(tw_diagnostic, column) == 52, "tw_diagnostic");
_Static_assert(offsetof(tw_fault, node) == 36, "tw_fault");
_Static_assert(offsetof(tw_report, is_complete) == 24, "tw_report");
_Static_assert(offsetof(tw_state_change, is_entered) == 32, "tw_state_change");
_Static_assert(offsetof(tw_link_options, flags) == 52, "tw_link_options");
_Static_assert(offsetof(tw_link_state, is_paused) == 20, "tw_link_state");
#endif

TEST(a_newer_program_is_refused_only_if_it_needs_more) {
    tw_runtime *other = rt;
    CHECK(tw_abi_version() == TW_ABI_VERSION);
    CHECK(tw_runtime_new(TW_ABI_VERSION + 1, &other) == TW_ERROR_VERSION && !other);

    struct {
        tw_node node;
        uint64_t later;
    } newer = {{.size = sizeof newer, .declaration = "action A", .tick = succeed}, 0};
    OK(tw_library_add(rt, library, &newer.node));
    newer.later = 1;
    FAILS(TW_ERROR_VERSION, "lacks", tw_library_add(rt, library, &newer.node));
    newer.node.size = 0;
    FAILS(TW_ERROR_ARGUMENT, "`node->size` is 0", tw_library_add(rt, library, &newer.node));
}
