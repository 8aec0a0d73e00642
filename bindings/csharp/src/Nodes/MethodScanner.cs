using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Tickwood.Interop;

namespace Tickwood.Nodes
{
    /// <summary>Finds the methods that have a <see cref="NodeAttribute"/>.</summary>
    internal static class MethodScanner<TContext>
        where TContext : class
    {
        private const BindingFlags Own =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static List<Node> Scan(Type type)
        {
            var nodes = new List<Node>();
            var seen = new HashSet<RuntimeMethodHandle>();
            foreach (var method in Methods(type))
            {
                // An override is called through the method that it overrides.
                if (method.GetCustomAttribute<NodeAttribute>() is { } attribute && seen.Add(method.GetBaseDefinition().MethodHandle))
                {
                    try
                    {
                        nodes.Add(ToNode(method, attribute, type));
                    }
                    catch (ArgumentException error)
                    {
                        throw new ArgumentException($"{type.Name}.{method.Name} cannot be a node. {error.Message}", error);
                    }
                }
            }
            return nodes.Count > 0
                ? nodes
                : throw new ArgumentException($"No method of {type} has [Condition], [Action] or [Query].");
        }

        /// <summary>A base class's private methods are only found in that class.</summary>
        private static IEnumerable<MethodInfo> Methods(Type? type) =>
            type is null ? Array.Empty<MethodInfo>() : type.GetMethods(Own).Concat(Methods(type.BaseType));

        private static Node ToNode(MethodInfo method, NodeAttribute attribute, Type type)
        {
            var node = NodeFactory<TContext>.Method(method, attribute);
            node.Name = attribute.Name ?? method.Name;
            node.Doc = attribute.Doc;
            node.Category = attribute.Category;
            if (attribute is ActionAttribute action && (action.OnHalt ?? action.OnReacquire ?? (object?)action.Memory) is not null)
            {
                node.RequireTime();
                node.OnHalt = action.OnHalt is null ? null : FindHook(type, action.OnHalt);
                node.OnReacquire = action.OnReacquire is null ? null : FindHook(type, action.OnReacquire);
                node.Memory = action.Memory is null ? null : MemoryShape.Of(action.Memory);
            }
            if (attribute is ActionAttribute { KeepsMemoryWhenSuspended: true })
            {
                (node.Memory ?? throw new ArgumentException("It has no Memory to keep.")).IsKeptWhenSuspended = true;
            }
            return node;
        }

        private static Hook FindHook(Type type, string name)
        {
            foreach (var method in Methods(type).Where(method => method.Name == name))
            {
                if (Delegate.CreateDelegate(typeof(Action<TContext, Call>), method, false) is Action<TContext, Call> withCall)
                {
                    return (context, call) => withCall(Cast.To<TContext>(context), call);
                }
                if (Delegate.CreateDelegate(typeof(Action<TContext>), method, false) is Action<TContext> plain)
                {
                    return (context, _) => plain(Cast.To<TContext>(context));
                }
            }
            throw new ArgumentException(
                $"There is no method {name} that returns nothing, and takes a Call or nothing besides the context.");
        }
    }
}
