// The structs and constants of bindings/c/include/tickwood.h, which explains their fields.
using System;
using System.Runtime.InteropServices;

#pragma warning disable CS0649 // The native library fills them.

namespace Tickwood.Interop
{
    internal enum Result
    {
        Ok = 0,
        Argument = -1,
        Handle = -2,
        Utf8 = -3,
        Busy = -4,
        Load = -5,
        Name = -6,
        Type = -7,
        Snapshot = -9,
        IO = -10,
    }

    internal enum ValueKind
    {
        None,
        Bool,
        Int,
        Float,
        Duration,
        Text,
        Vec2,
        Vec3,
        Entity,
        Enum,
        List,
    }

    internal enum Operation
    {
        Start = 1,
        Resume = 2,
        Halt = 3,
        Reacquire = 4,
    }

    internal enum Listing
    {
        Declarations = 1,
        Files = 2,
        Variables = 3,
        Events = 4,
        Enums = 5,
        Running = 8,
    }

    internal enum StepKind
    {
        Node = 1,
        Begin,
        End,
        Argument,
        Label,
        State,
        Enter,
        Exit,
        To,
        On,
        After,
        When,
        Force,
        Declare = 15,
    }

    /// <summary>A text, bytes or a list.</summary>
    internal unsafe struct NativeSlice
    {
        public void* Data;
        public nuint Length;
    }

    internal unsafe struct NativeMember
    {
        public byte* Name;
        public byte* EnumName;
    }

    [StructLayout(LayoutKind.Explicit, Size = 32)]
    internal struct NativeValue
    {
        [FieldOffset(0)] public ValueKind Kind;
        [FieldOffset(8)] public byte Bool;
        [FieldOffset(8)] public long Integer;
        [FieldOffset(8)] public double X;
        [FieldOffset(16)] public double Y;
        [FieldOffset(24)] public double Z;
        [FieldOffset(8)] public NativeSlice Slice;
        [FieldOffset(8)] public NativeMember Member;
    }

    internal unsafe struct NativeDiagnostic
    {
        public nuint Size;
        public NativeDiagnostic* Next;
        public byte* Code;
        public byte* Message;
        public byte* Help;
        public byte* File;
        public int Line;
        public int Column;
    }

    internal unsafe struct NativeError
    {
        public nuint Size;
        public Result Code;
        public byte* Message;
        public NativeDiagnostic* Diagnostics;
    }

    internal unsafe struct NativeFault
    {
        public nuint Size;
        public byte* Message;
        public NativeDiagnostic* Diagnostic;
        public long Count;
        public int Index;
    }

    internal unsafe struct NativeStateChange
    {
        public nuint Size;
        public NativeStateChange* Next;
        public byte* State;
        public int Index;
        public int Node;
        public byte IsEntered;
    }

    internal unsafe struct NativeReport
    {
        public nuint Size;
        public byte* Text;
        public byte* Json;
        public byte IsComplete;
    }

    internal unsafe struct NativeCall
    {
        public nuint Size;
        public IntPtr Runtime;
        public nint User;
        public NativeValue* Arguments;
        public nuint ArgumentCount;
        public byte* Memory;
        public long DeltaTime;
        public int Index;
        public Operation Operation;
        public Halt Why;
        public int Node;
        public int ChildCount;
    }

    internal unsafe struct NativeBatch
    {
        public nuint Size;
        public nint User;
        public IntPtr Contexts;
        public nuint Stride;
        public int* Indices;
        public byte* Statuses;
        public nuint Count;
        public NativeValue* Arguments;
        public nuint ArgumentCount;
        public long DeltaTime;
    }

    internal unsafe struct NativeNode
    {
        public const uint Stateful = 1;
        public const uint KeepsMemoryWhenSuspended = 2;

        public nuint Size;
        public byte* Declaration;
        public byte* Doc;
        public byte* Category;
        public IntPtr Tick;
        public IntPtr Halt;
        public IntPtr Reacquire;
        public IntPtr TickBatched;
        public nint User;
        public IntPtr Release;
        public ulong MemoryLayout;
        public ushort* EntityOffsets;
        public nuint EntityCount;
        public int MemorySize;
        public uint Flags;
    }

    internal unsafe struct NativeStep
    {
        public StepKind Kind;
        public int Line;
        public byte* File;
        public byte* Name;
        public byte* Text;
        public NativeValue* Value;
    }

    internal unsafe struct NativeInfo
    {
        public const uint Local = 2;
        public const uint Out = 4;

        public nuint Size;
        public NativeInfo* Next;
        public NativeInfo* Children;
        public byte* Name;
        public byte* Type;
        public byte* Text;
        public byte* Doc;
        public NativeValue Value;
        public int Kind;
        public uint Flags;
    }

    internal unsafe struct NativeLinkOptions
    {
        public const uint StartPaused = 1;

        public nuint Size;
        public byte* Address;
        public byte* Token;
        public byte** Origins;
        public nuint OriginCount;
        public long Timeout;
        public uint MaxClients;
        public uint Flags;
    }

    internal unsafe struct NativeGroup
    {
        public nuint Size;
        public byte* Name;
        public IntPtr Contexts;
        public nuint Stride;
        public nuint Count;
        public ulong Agents;
        public ulong Id;
    }

    internal unsafe struct NativeLinkState
    {
        public nuint Size;
        public byte* Address;
        public int Clients;
    }
}
