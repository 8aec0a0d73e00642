using System;
using System.Runtime.InteropServices;

namespace Tickwood.Interop
{
    /// <summary>The functions of bindings/c/include/tickwood.h. No argument needs marshaling.</summary>
    internal static unsafe class Native
    {
        public const uint AbiVersion = 1;
        public const ulong All = ulong.MaxValue;
        public const ulong NoAgent = All - 1;
        public const uint TickBatched = 1;
        public const Status Idle = (Status)3;
        public const CallingConvention Cdecl = CallingConvention.Cdecl;

        // Not "tickwood": on Windows, that would be the file name of this assembly.
        private const string Name = "tickwood_native";

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_runtime_new(uint abiVersion, IntPtr* runtime);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_runtime_free(IntPtr runtime);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern NativeError* tw_last_error(IntPtr runtime);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_free(IntPtr runtime, ulong handle);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_clone(IntPtr runtime, ulong handle, ulong* copy);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_to_text(IntPtr runtime, ulong handle, NativeSlice* text);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_describe(IntPtr runtime, ulong handle, ulong id, Listing what, NativeInfo** first);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_quote_name(IntPtr runtime, byte* name, NativeSlice* text);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_quote_value(IntPtr runtime, NativeValue* value, NativeSlice* text);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_library_new(IntPtr runtime, ulong* library);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_library_add(IntPtr runtime, ulong library, NativeNode* node);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_library_declare(IntPtr runtime, ulong library, byte* text);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_document_load(IntPtr runtime, byte* path, IntPtr read, IntPtr user, ulong* document);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_document_parse(
            IntPtr runtime, byte* name, void* text, nuint length, IntPtr read, IntPtr user, ulong* document);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_document_build(IntPtr runtime, NativeStep* steps, nuint count, ulong* document);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_document_add_used(IntPtr runtime, ulong document, ulong other);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_compile(IntPtr runtime, ulong library, ulong document, byte* tree, ulong* behavior);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_agent_new(IntPtr runtime, ulong behavior, ulong seed, ulong* agent);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_agent_restore(
            IntPtr runtime, ulong behavior, byte* data, nuint length, ulong* agent, NativeReport** report);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_agent_tick(IntPtr runtime, ulong agent, IntPtr context, long dt, Status* status);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_new(IntPtr runtime, ulong behavior, ulong* population);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_restore(
            IntPtr runtime, ulong behavior, byte* data, nuint length, ulong* population, NativeReport** report);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_spawn(IntPtr runtime, ulong population, ulong seed, ulong* id);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_spawn_saved(
            IntPtr runtime, ulong population, byte* data, nuint length, ulong* id, NativeReport** report);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_despawn(IntPtr runtime, ulong agents, ulong id, IntPtr context);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_forget(IntPtr runtime, ulong agents, ulong id);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_tick(
            IntPtr runtime, ulong population, IntPtr contexts, nuint stride, nuint count, long dt, uint flags);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_count(
            IntPtr runtime, ulong population, nuint* agents, nuint* slots, nuint* awake);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_id_at(IntPtr runtime, ulong population, nuint index, ulong* id);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_set_think_interval(IntPtr runtime, ulong agents, ulong id, uint ticks);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_allow_sleep(IntPtr runtime, ulong population, byte allowed);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_population_set_batch_size(IntPtr runtime, ulong population, nuint agents);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_get(IntPtr runtime, ulong agents, ulong id, byte* name, NativeValue* value);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_set(IntPtr runtime, ulong agents, ulong id, byte* name, NativeValue* value);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_send(IntPtr runtime, ulong agents, ulong id, byte* name, void* fields, nuint count);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_get_status(IntPtr runtime, ulong agents, ulong id, Status* status);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_in_state(IntPtr runtime, ulong agents, ulong id, byte* state, byte* isIn);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_log_states(IntPtr runtime, ulong agents, byte isOn);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_take_state_changes(IntPtr runtime, ulong agents, NativeStateChange** first);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_take_fault(IntPtr runtime, ulong agents, NativeFault** fault);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_halt(IntPtr runtime, ulong agents, ulong id, IntPtr contexts, nuint stride, nuint count);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_reset(IntPtr runtime, ulong agents, ulong id, IntPtr contexts, nuint stride, nuint count);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_reacquire(IntPtr runtime, ulong agents, ulong id, IntPtr contexts, nuint stride, nuint count);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_reload(
            IntPtr runtime, ulong agents, ulong behavior, IntPtr contexts, nuint stride, nuint count, NativeReport** report);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_save(IntPtr runtime, ulong agents, ulong id, NativeSlice* snapshot);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_state_hash(IntPtr runtime, ulong agents, ulong id, ulong* hash);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_remap_entities(IntPtr runtime, ulong agents, ulong id, IntPtr map, IntPtr user);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_clone_from(IntPtr runtime, ulong to, ulong from);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_copy_shared(IntPtr runtime, ulong to, ulong from);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_get_behavior(IntPtr runtime, ulong agents, ulong* behavior);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_runs_behavior(IntPtr runtime, ulong agents, ulong behavior, byte* runs);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_get(NativeCall* call, byte* name, NativeValue* value);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_set(NativeCall* call, byte* name, NativeValue* value);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_set_out(NativeCall* call, nuint index, NativeValue* value);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_emit(NativeCall* call, byte* name, void* fields, nuint count);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_random(NativeCall* call, double* number);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_note(NativeCall* call, byte* name, NativeValue* value);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_return(NativeCall* call, NativeValue* value);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_tick_child(NativeCall* call, nuint index, Status* status);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_halt_child(NativeCall* call, nuint index, Halt why);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_call_child_last(NativeCall* call, nuint index, Status* status);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_recorder_to_file(IntPtr runtime, byte* path, ulong* recorder);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_recorder_ring(IntPtr runtime, nuint ticks, ulong* recorder);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_recorder_set_tick(IntPtr runtime, ulong recorder, ulong tick);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_recorder_save(IntPtr runtime, ulong recorder, NativeSlice* recording);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_recorder_flush(IntPtr runtime, ulong recorder);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_watch(IntPtr runtime, ulong watcher, ulong agents, ulong id, byte* group);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_unwatch(IntPtr runtime, ulong watcher, ulong agents, ulong id);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_link_listen(IntPtr runtime, NativeLinkOptions* options, ulong* link);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_link_serve(IntPtr runtime, ulong link, NativeGroup* groups, nuint count, byte* mayTick);

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Result tw_link_get_state(IntPtr runtime, ulong link, NativeLinkState** state);
    }
}
