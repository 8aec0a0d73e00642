using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Tickwood;

namespace Tests
{
    internal static class AssemblyTests
    {
        private const BindingFlags All =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        private static readonly Assembly Binding = typeof(Status).Assembly;

        public static void Callbacks_obey_the_rules_of_IL2CPP()
        {
            var delegates = Binding.GetTypes().Where(type => type.IsDefined(typeof(UnmanagedFunctionPointerAttribute))).ToList();
            var fields = Binding.GetTypes()
                .SelectMany(type => type.GetFields(All))
                .Where(field => delegates.Contains(field.FieldType))
                .ToList();
            Check.Equal(delegates.Count, fields.Select(field => field.FieldType).Distinct().Count());
            foreach (var field in fields)
            {
                var method = ((Delegate)field.GetValue(null)!).Method;
                var attribute = method.CustomAttributes.Single(it => it.AttributeType.Name == "MonoPInvokeCallbackAttribute");
                Check.That(method.IsStatic && field.FieldType.Equals(attribute.ConstructorArguments[0].Value), method.Name);
            }
            var assembly = System.Text.Encoding.ASCII.GetString(File.ReadAllBytes(Binding.Location));
            Check.That(!assembly.Contains("System.Reflection.Emit", StringComparison.Ordinal), "no code is generated");
            Check.That(!assembly.Contains("System.Linq.Expressions", StringComparison.Ordinal), "no expression is compiled");
        }

        public static void The_native_library_has_every_imported_function() =>
            Marshal.PrelinkAll(Binding.GetType("Tickwood.Interop.Native", throwOnError: true)!);
    }
}
