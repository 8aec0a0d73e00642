using System;

namespace Tickwood
{
    /// <summary>Makes a method a node, for <see cref="Library{TContext}.AddMethods"/>.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public abstract class NodeAttribute : Attribute
    {
        private protected NodeAttribute()
        {
        }

        /// <summary>Its name in a file, if that is not the method's.</summary>
        public string? Name { get; set; }

        /// <summary>What the editor says of it.</summary>
        public string? Doc { get; set; }

        /// <summary>Its group in the editor's palette.</summary>
        public string? Category { get; set; }
    }

    /// <summary>Makes a method that returns <c>bool</c> a condition.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class ConditionAttribute : NodeAttribute
    {
    }

    /// <summary>Makes a method that returns a value a query.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class QueryAttribute : NodeAttribute
    {
    }

    /// <summary>Makes a method an action. It returns nothing or a <see cref="Status"/>, or is a coroutine or async.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class ActionAttribute : NodeAttribute
    {
        /// <summary>The name of a method beside it to call when it is halted. That may take a <see cref="Call"/>.</summary>
        public string? OnHalt { get; set; }

        /// <summary>The same for <see cref="AgentSet.Reacquire"/>.</summary>
        public string? OnReacquire { get; set; }

        /// <summary>The struct that it keeps while it runs, as with <see cref="Library{TContext}.Memory"/>.</summary>
        public Type? Memory { get; set; }

        /// <summary>Whether the start after a suspension gets that memory as the halt left it.</summary>
        public bool KeepsMemoryWhenSuspended { get; set; }
    }
}
