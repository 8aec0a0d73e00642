using System;
using System.Collections.Generic;
using System.Linq;
using Tickwood.Interop;
using Tickwood.Nodes;
using Tickwood.Values;

namespace Tickwood
{
    /// <summary>
    /// The game's nodes, variables and events. Each method adds to it and returns it. An option, such
    /// as <see cref="OnHalt(System.Action{TContext})"/>, is for the node added last.
    /// </summary>
    /// <typeparam name="TContext">The game's data for one agent, which every node is passed.</typeparam>
    public sealed partial class Library<TContext>
        where TContext : class
    {
        private readonly List<Node> nodes = new();
        private readonly HashSet<string> names = new();
        private readonly List<string> declarations = new();

        // What behaviors hold of the nodes. They share it until a node is added or changed.
        private Node[]? table;

        /// <summary>
        /// Adds each method that has <see cref="ConditionAttribute"/>, <see cref="ActionAttribute"/>
        /// or <see cref="QueryAttribute"/>. A static one takes the context first.
        /// </summary>
        /// <param name="type">Where to look, base classes included. The default is <typeparamref name="TContext"/>.</param>
        public Library<TContext> AddMethods(Type? type = null)
        {
            MethodScanner<TContext>.Scan(type ?? typeof(TContext)).ForEach(node => Register(node.Name, node));
            return this;
        }

        /// <summary>Adds a node whose parameters are only known at run time, as a script's are. Its calls make garbage.</summary>
        /// <param name="declaration">One of a document's <see cref="Document.Declarations"/>.</param>
        /// <param name="function">
        /// Gets the arguments boxed, with an <c>Out&lt;object&gt;</c> for an <c>out</c> parameter, and last any
        /// <see cref="Children"/>. It returns a condition's <c>bool</c>, a query's value, or else a <see cref="Status"/>.
        /// </param>
        public Library<TContext> Dynamic(Declaration declaration, Func<TContext, object?[], Call, object?> function)
        {
            Require.NotNull(function, nameof(function));
            if (Require.NotNull(declaration, nameof(declaration)).Kind > DeclarationKind.Composite)
            {
                throw new ArgumentException($"{declaration.Name} is no node.", nameof(declaration));
            }
            return Register(
                declaration.Name,
                new DynamicNode(declaration, (context, arguments, call) => function((TContext)context, arguments, call)));
        }

        /// <summary>
        /// Calls <paramref name="hook"/> when the node is stopped while it runs. Release there what its start took.
        /// </summary>
        public Library<TContext> OnHalt(Action<TContext> hook)
        {
            Require.NotNull(hook, nameof(hook));
            ChangeLast().RequireTime().OnHalt = (context, _) => hook(Cast.To<TContext>(context));
            return this;
        }

        /// <inheritdoc cref="OnHalt(System.Action{TContext})"/>
        public Library<TContext> OnHalt(Action<TContext, Call> hook)
        {
            Require.NotNull(hook, nameof(hook));
            ChangeLast().RequireTime().OnHalt = (context, call) => hook(Cast.To<TContext>(context), call);
            return this;
        }

        /// <summary>
        /// Calls <paramref name="hook"/> from <see cref="AgentSet.Reacquire"/> if the node runs, to take again what
        /// a save does not hold.
        /// </summary>
        public Library<TContext> OnReacquire(Action<TContext, Call> hook)
        {
            Require.NotNull(hook, nameof(hook));
            ChangeLast().RequireTime().OnReacquire = (context, call) => hook(Cast.To<TContext>(context), call);
            return this;
        }

        /// <summary>
        /// Gives each run of the node a <see cref="Call.Memory"/>, which is <c>default</c> at its start and is
        /// saved.
        /// </summary>
        /// <typeparam name="TMemory">
        /// A number, <c>bool</c>, enum, <see cref="TimeSpan"/> or <see cref="Entity"/>, or a struct of these.
        /// </typeparam>
        /// <param name="layout">
        /// A save's memory is read back only if this is the same. The default comes from the fields'
        /// names, types and places. Give one to share saves with another language.
        /// </param>
        /// <param name="keepsMemoryWhenSuspended">Whether the start after a suspension gets the memory as the halt left it.</param>
        public Library<TContext> Memory<TMemory>(ulong? layout = null, bool keepsMemoryWhenSuspended = false)
            where TMemory : unmanaged
        {
            var shape = MemoryShape.Of<TMemory>(layout);
            shape.IsKeptWhenSuspended = keepsMemoryWhenSuspended;
            ChangeLast().RequireTime().Memory = shape;
            return this;
        }

        /// <summary>
        /// Gives a leaf without parameters, hooks or memory a second form, which
        /// <see cref="Population{TContext}.TickBatched(double)"/> may call in place of the first.
        /// </summary>
        /// <remarks>
        /// If it throws, a condition is asked again for each agent, in its first form. An action may have been
        /// done in part, so it is not: the agents of that batch that have no answer yet fail.
        /// </remarks>
        public Library<TContext> Batched(BatchLeaf<TContext> leaf)
        {
            var node = ChangeLast() as PlainNode<TContext>
                ?? throw new ArgumentException($"{nodes[^1].Name} is no leaf that takes only its context.");
            node.Batched = Require.NotNull(leaf, nameof(leaf));
            return this;
        }

        /// <summary>Gives one of the node's parameters a default, which a lambda of C# 9 cannot.</summary>
        public Library<TContext> Default<T>(string parameter, T value)
        {
            var argument = ChangeLast().Parameters.Declared.FirstOrDefault(it => it.Name == parameter)
                ?? throw new ArgumentException($"{nodes[^1].Name} has no parameter `{parameter}`.", nameof(parameter));
            var given = Converter<T>.Instance;
            var wanted = argument.Converter!.DeclaredType;
            if (given.TypeName != wanted && (given.TypeName, wanted) != ("int", "float"))
            {
                throw new ArgumentException(
                    $"`{parameter}` has the type {wanted}, so its default cannot be a {typeof(T)}.", nameof(value));
            }
            argument.Default = Quote.Value(given, value);
            return this;
        }

        /// <summary>Says what the node does, and names its group in the editor's palette.</summary>
        public Library<TContext> Doc(string doc, string? category = null)
        {
            var node = ChangeLast();
            node.Doc = doc;
            node.Category = category;
            return this;
        }

        /// <summary>Gives every behavior this variable, with its starting value.</summary>
        public Library<TContext> Var<T>(Var<T> variable, T initial)
        {
            var type = Converter<T>.Instance;
            DeclareTypes(new[] { type });
            return Declare($"var {Quote.Name(variable.Name)}: {type.DeclaredType} = {Quote.Value(type, initial)}");
        }

        /// <summary>Gives every behavior this event.</summary>
        public Library<TContext> Event(string name) => Declare($"event {Quote.Name(name)}");

        /// <summary>Gives every behavior this event, with a name for each of its fields.</summary>
        public Library<TContext> Event<TFields>(Event<TFields> name, params string[] fields)
        {
            var types = Fields<TFields>.Instance.Types;
            if (Require.NotNull(fields, nameof(fields)).Length != types.Length)
            {
                throw new ArgumentException(
                    $"`{name.Name}` has {types.Length} fields, and {fields.Length} names were given.", nameof(fields));
            }
            var declared = fields.Zip(types, (field, type) => $"{Quote.Name(field)}: {type.DeclaredType}");
            DeclareTypes(types);
            return Declare($"event {Quote.Name(name.Name)}({string.Join(", ", declared)})");
        }

        /// <summary>Gives every behavior the variables, events, enums, slots and constants in this <c>.tw</c> text.</summary>
        public Library<TContext> Declare(string text)
        {
            if (!declarations.Contains(Require.NotNull(text, nameof(text))))
            {
                declarations.Add(text);
            }
            return this;
        }

        /// <summary>Adds all that another library has now.</summary>
        /// <exception cref="ArgumentException">Both have a node of one name. Nothing is added then.</exception>
        public Library<TContext> Include(Library<TContext> other)
        {
            if (Require.NotNull(other, nameof(other)).nodes.Find(node => Has(node.Name)) is { } twice)
            {
                throw new ArgumentException($"There is already a node named `{twice.Name}`.", nameof(other));
            }
            other.declarations.ForEach(text => Declare(text));
            other.nodes.ForEach(node => Register(node.Name, node.Copy()));
            return this;
        }

        /// <summary>Checks a document against this library, and links the game's nodes into it.</summary>
        /// <param name="document">What the author wrote.</param>
        /// <param name="tree">The tree to run. The default is the document's first.</param>
        /// <exception cref="LoadException">The document has mistakes.</exception>
        public unsafe Behavior<TContext> Compile(Document document, string? tree = null)
        {
            using var scratch = Scratch.Open(Require.NotNull(document, nameof(document)));
            var linked = table ??= nodes.Select(node => node.Copy()).ToArray();
            using var library = ToNative(linked);
            ulong behavior;
            Runtime.Check(
                Native.tw_compile(Runtime.Pointer, library.Value, document.Handle.Value, Scratch.OptionalCString(tree), &behavior));
            return new Behavior<TContext>(behavior, linked);
        }

        /// <summary>
        /// The text of a file that declares all of this. Save it beside your behaviors and <c>use</c>
        /// it, and the studio and the <c>tickwood</c> command know your nodes without the game.
        /// </summary>
        public string Manifest()
        {
            using var library = ToNative(nodes.ToArray());
            return library.ToText();
        }

        internal bool Has(string name) => names.Contains(name);

        internal Library<TContext> Copy()
        {
            var copy = new Library<TContext>();
            copy.nodes.AddRange(nodes);
            copy.names.UnionWith(names);
            copy.declarations.AddRange(declarations);
            return copy;
        }

        internal Library<TContext> Register(string name, Node node)
        {
            node.Name = Require.NotNull(name, nameof(name));
            // A type that no file can name is refused here, where the stack shows the node.
            node.Declare();
            if (!names.Add(name))
            {
                throw new ArgumentException($"There is already a node named `{name}`.", nameof(name));
            }
            DeclareTypes(node.Types);
            nodes.Add(node);
            table = null;
            return this;
        }

        private Node ChangeLast()
        {
            table = null;
            return nodes.LastOrDefault() ?? throw new InvalidOperationException("An option comes after the node that it is for.");
        }

        private void DeclareTypes(IEnumerable<Converter> types)
        {
            foreach (var prelude in types.Select(type => type.Prelude).OfType<string>())
            {
                Declare(prelude);
            }
        }

        /// <summary>A callback finds its node by its place in <paramref name="linked"/>.</summary>
        private unsafe Handle ToNative(Node[] linked)
        {
            using var scratch = Scratch.Open();
            ulong created;
            Runtime.Check(Native.tw_library_new(Runtime.Pointer, &created));
            var library = new Handle(created, "Library");
            foreach (var text in declarations)
            {
                Runtime.Check(Native.tw_library_declare(Runtime.Pointer, library.Value, Scratch.CString(text)));
            }
            for (var index = 0; index < linked.Length; index++)
            {
                var node = linked[index].ToNative();
                node.User = index;
                Runtime.Check(Native.tw_library_add(Runtime.Pointer, library.Value, &node));
            }
            return library;
        }
    }
}
