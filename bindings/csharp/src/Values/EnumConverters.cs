using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text;
using Tickwood.Interop;

namespace Tickwood.Values
{
    /// <summary>A C# enum is the enum of the same name, and members match by their names.</summary>
    internal sealed unsafe class EnumConverter<T> : Converter<T>
        where T : notnull
    {
        private readonly FieldInfo[] members = typeof(T).GetFields(BindingFlags.Public | BindingFlags.Static);
        private readonly Dictionary<T, string> names = new();
        private readonly byte[][] encodedNames;
        private readonly T[] values;

        [Preserve]
        public EnumConverter()
        {
            encodedNames = members.Select(member => Encoding.UTF8.GetBytes(member.Name)).ToArray();
            values = members.Select(member => (T)member.GetValue(null)!).ToArray();
            for (var index = 0; index < members.Length; index++)
            {
                names.TryAdd(values[index], members[index].Name);
            }
        }

        public override string TypeName => Quote.Name(typeof(T).Name);

        public override string Prelude =>
            $"enum {TypeName} {{ {string.Join(", ", members.Select(member => Quote.Name(member.Name)))} }}";

        public override T Read(in NativeValue value)
        {
            Expect(value, ValueKind.Enum);
            var name = Utf8.Bytes(value.Member.Name);
            for (var index = 0; index < values.Length; index++)
            {
                if (name.SequenceEqual(encodedNames[index]))
                {
                    return values[index];
                }
            }
            throw new InvalidCastException($"{typeof(T)} has no member {Utf8.Read(value.Member.Name)}.");
        }

        public override NativeValue Write(T value)
        {
            var name = names.GetValueOrDefault(value) ?? throw new ArgumentException($"{value} is not one member of {typeof(T)}.");
            var member = new NativeMember { Name = Scratch.CString(name), EnumName = Scratch.CString(NameOf<T>.Value) };
            return new NativeValue { Kind = ValueKind.Enum, Member = member };
        }
    }

    internal sealed unsafe class SlotConverter<TName> : Converter<Slot<TName>>
    {
        private const string None = "none";

        [Preserve]
        public SlotConverter()
        {
        }

        public override string TypeName => Quote.Name(typeof(TName).Name);

        public override Slot<TName> Read(in NativeValue value)
        {
            Expect(value, ValueKind.Enum);
            var tree = Utf8.Read(value.Member.Name);
            return new Slot<TName>(tree == None ? null : tree);
        }

        public override NativeValue Write(Slot<TName> value)
        {
            var name = Scratch.CString(value.Tree ?? None);
            var member = new NativeMember { Name = name, EnumName = Scratch.CString(NameOf<TName>.Value) };
            return new NativeValue { Kind = ValueKind.Enum, Member = member };
        }
    }

    /// <summary>Mono makes a new string each time a type is asked for its name.</summary>
    internal static class NameOf<T>
    {
        public static readonly string Value = typeof(T).Name;
    }
}
