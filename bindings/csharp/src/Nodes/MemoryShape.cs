using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Tickwood.Interop;

namespace Tickwood.Nodes
{
    /// <summary>Where the fields of a node's memory lie in its bytes.</summary>
    internal sealed unsafe class MemoryShape
    {
        private readonly List<int> entities = new();
        private readonly List<int> padding;

        private MemoryShape(Type type, int size)
        {
            Type = type;
            Size = size;
            padding = Enumerable.Range(0, size).ToList();
        }

        public Type Type { get; }

        public int Size { get; }

        public ulong Layout { get; private set; }

        public bool IsKeptWhenSuspended { get; set; }

        /// <summary>The struct's bytes, and any mark after them.</summary>
        public int NativeSize => HasMark ? Size + 1 : Size;

        /// <summary>Whether a byte tells a start with kept entities from a fresh one, whose entities are zeros.</summary>
        private bool HasMark => IsKeptWhenSuspended && entities.Count > 0;

        public static MemoryShape Of(Type type)
        {
            // This refuses a type that is not `unmanaged`, which reflection does not check.
            _ = Probes(type, "").Count();
            var typed = typeof(MemoryShape).GetMethod(nameof(Of), new[] { typeof(ulong?) })!;
            return (MemoryShape)Reflect.Invoke(typed.MakeGenericMethod(type), null, new object?[1])!;
        }

        /// <summary>
        /// No API tells a field's offset on every runtime. So each field in turn is filled with ones,
        /// to see which bytes change.
        /// </summary>
        [Preserve]
        public static MemoryShape Of<T>(ulong? layout)
            where T : unmanaged
        {
            var shape = new MemoryShape(typeof(T), sizeof(T));
            var description = "";
            foreach (var probe in Probes(typeof(T), ""))
            {
                var value = (T)probe.Value;
                var bytes = new ReadOnlySpan<byte>(&value, sizeof(T)).ToArray();
                var offset = Array.FindIndex(bytes, it => it != 0);
                shape.padding.RemoveAll(index => bytes[index] != 0);
                if (probe.Type == typeof(Entity))
                {
                    shape.entities.Add(offset);
                }
                description += FormattableString.Invariant($"{probe.Path}:{probe.Type.Name}@{offset};");
            }
            shape.Layout = layout ?? Hash(description);
            return shape;
        }

        /// <summary>FNV-1a. Snapshots hold the result, so it never changes.</summary>
        public static ulong Hash(string text) =>
            text.Aggregate(0xcbf29ce484222325, (hash, letter) => (hash ^ letter) * 0x100000001b3);

        public void Describe(ref NativeNode node)
        {
            node.MemorySize = NativeSize;
            node.Flags |= IsKeptWhenSuspended ? NativeNode.KeepsMemoryWhenSuspended : 0;
            node.MemoryLayout = Layout;
            node.EntityOffsets = Scratch.Allocate<ushort>(entities.Count);
            foreach (var offset in entities)
            {
                node.EntityOffsets[node.EntityCount++] = (ushort)offset;
            }
        }

        /// <summary>At a fresh start the bytes are zero, which is the struct's default as it is.</summary>
        public void Open(NativeCall* call)
        {
            if (call->Operation != Operation.Start || (HasMark && call->Memory[Size] != 0))
            {
                InvertEntities(call->Memory);
            }
        }

        /// <summary>Clears the padding, which may hold anything and would change the state's hash.</summary>
        public void Close(NativeCall* call)
        {
            InvertEntities(call->Memory);
            foreach (var offset in padding)
            {
                call->Memory[offset] = 0;
            }
            if (HasMark)
            {
                call->Memory[Size] = 1;
            }
        }

        /// <summary>A value of the type for each of its innermost fields, with only that one filled.</summary>
        private static IEnumerable<Probe> Probes(Type type, string path)
        {
            if (Ones(type) is { } ones)
            {
                yield return new Probe(path, type, ones);
                yield break;
            }
            var isInline = type.IsDefined(typeof(UnsafeValueTypeAttribute))
                || type.CustomAttributes.Any(it => it.AttributeType.Name == "InlineArrayAttribute");
            if (!type.IsValueType || type.IsPrimitive || type.Is(typeof(Nullable<>)) || isInline)
            {
                throw new ArgumentException(
                    $"Memory{path} cannot be a {type}. It holds numbers of a fixed width, bools, enums, entities and structs of these.");
            }
            foreach (var field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic))
            {
                foreach (var inner in Probes(field.FieldType, $"{path}.{field.Name}"))
                {
                    var outer = Activator.CreateInstance(type)!;
                    field.SetValue(outer, inner.Value);
                    yield return new Probe(inner.Path, inner.Type, outer);
                }
            }
        }

        private static object? Ones(Type type) =>
            type.IsEnum ? Enum.ToObject(type, Ones(Enum.GetUnderlyingType(type))!)
            : type == typeof(Entity) ? new Entity(0)
            : type == typeof(TimeSpan) ? new TimeSpan(-1)
            : Type.GetTypeCode(type) switch
            {
                TypeCode.Boolean => true,
                TypeCode.Char => char.MaxValue,
                TypeCode.Byte => byte.MaxValue,
                TypeCode.UInt16 => ushort.MaxValue,
                TypeCode.UInt32 => uint.MaxValue,
                TypeCode.UInt64 => ulong.MaxValue,
                TypeCode.SByte => (sbyte)-1,
                TypeCode.Int16 => (short)-1,
                TypeCode.Int32 => -1,
                TypeCode.Int64 => -1L,
                TypeCode.Single => BitConverter.Int32BitsToSingle(-1),
                TypeCode.Double => BitConverter.Int64BitsToDouble(-1),
                _ => (object?)null,
            };

        /// <summary>An <see cref="Entity"/> holds its id inverted, and the engine holds it plain.</summary>
        private void InvertEntities(byte* memory)
        {
            foreach (var offset in entities)
            {
                for (var index = offset; index < offset + sizeof(ulong); index++)
                {
                    memory[index] ^= byte.MaxValue;
                }
            }
        }

        private readonly struct Probe
        {
            public Probe(string path, Type type, object value)
            {
                Path = path;
                Type = type;
                Value = value;
            }

            public string Path { get; }

            public Type Type { get; }

            public object Value { get; }
        }
    }
}
