using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Tickwood;

namespace Tests
{
    internal static class ApiTests
    {
        private const BindingFlags All =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        /// <summary>Each line of api.txt is a promise. Add lines to it, and never change one.</summary>
        public static void The_public_API_is_as_listed()
        {
            var types = typeof(Status).Assembly.GetExportedTypes()
                .Concat(typeof(BehaviorAsset).Assembly.GetExportedTypes().Where(type => type.Namespace == "Tickwood"));
            var actual = types.SelectMany(Describe).OrderBy(line => line, StringComparer.Ordinal).ToList();
            var listed = File.ReadAllLines(Path.Combine(AppContext.BaseDirectory, "api.txt"));
            var changes = listed.Except(actual)
                .Select(line => $"\n-{line}")
                .Concat(actual.Except(listed).Select(line => $"\n+{line}"));
            Check.Equal("", string.Concat(changes) + (actual.Count == listed.Length ? "" : "\n"));
        }

        private static IEnumerable<string> Describe(Type type)
        {
            var name = Name(type);
            var marks = Marks(("abstract", type.IsAbstract), ("sealed", type.IsSealed), ("ref", type.IsByRefLike));
            yield return $"{name} : {Name(type.BaseType!)}{marks}{Constraints(type.GetGenericArguments())}";
            foreach (var added in type.GetInterfaces().Except(type.BaseType!.GetInterfaces()))
            {
                yield return $"{name} : {Name(added)}";
            }
            foreach (var field in type.GetFields(All).Where(it => !it.IsSpecialName))
            {
                if (field.IsPublic || field.IsFamily)
                {
                    var rest = field.IsLiteral ? $" = {field.GetRawConstantValue()}" : $": {Name(field.FieldType)}";
                    yield return $"{name}.{field.Name}{rest}";
                }
                else if (field.IsDefined(typeof(UnityEngine.SerializeField)))
                {
                    // Scenes and prefabs hold these by name.
                    yield return $"{name}.{field.Name}: {Name(field.FieldType)} [serialized]";
                }
            }
            foreach (var method in type.GetMembers(All).OfType<MethodBase>().Where(it => it.IsPublic || it.IsFamily))
            {
                yield return $"{name}.{Describe(method)}";
            }
        }

        private static string Describe(MethodBase method)
        {
            var generics = method.IsGenericMethod ? method.GetGenericArguments() : Type.EmptyTypes;
            var brackets = method.IsGenericMethod ? $"<{string.Join(", ", generics.Select(Name))}>" : "";
            var parameters = string.Join(", ", method.GetParameters().Select(Describe));
            var result = method is MethodInfo info ? $": {Name(info.ReturnType)}" : "";
            var marks = Marks(
                ("protected", method.IsFamily),
                ("static", method.IsStatic),
                ("abstract", method.IsAbstract),
                ("virtual", method.IsVirtual && !method.IsFinal && !method.DeclaringType!.IsSealed),
                ("obsolete", method.IsDefined(typeof(ObsoleteAttribute))));
            return $"{method.Name}{brackets}({parameters}){result}{marks}{Constraints(generics)}";
        }

        /// <summary>A default is compiled into its callers, so it is a promise too.</summary>
        private static string Describe(ParameterInfo parameter)
        {
            var way = parameter.IsOut ? "out " : parameter.IsDefined(typeof(ParamArrayAttribute)) ? "params " : "";
            var fallback = parameter.IsOptional ? $" = {parameter.DefaultValue ?? "null"}" : "";
            return $"{way}{Name(parameter.ParameterType)} {parameter.Name}{fallback}";
        }

        private static string Constraints(Type[] generics) =>
            string.Concat(
                from generic in generics
                let isClass = generic.GenericParameterAttributes.HasFlag(GenericParameterAttributes.ReferenceTypeConstraint)
                let types = generic.GetGenericParameterConstraints().Select(Name)
                from constraint in isClass ? types.Append("class") : types
                select $" where {generic.Name} : {constraint}");

        private static string Marks(params (string Word, bool Holds)[] marks) =>
            string.Concat(marks.Where(mark => mark.Holds).Select(mark => $" [{mark.Word}]"));

        private static string Name(Type type) =>
            type.IsGenericType
                ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>"
                : type.Name;
    }
}
