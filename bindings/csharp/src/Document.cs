using System;
using System.Collections.Generic;
using Tickwood.Interop;

namespace Tickwood
{
    /// <summary>A <c>.tw</c> file with the files that it uses, parsed but not yet checked. It never changes.</summary>
    public sealed unsafe class Document
    {
        internal Document(ulong handle)
            : this(new Handle(handle, nameof(Document)))
        {
        }

        private Document(Handle handle) => Handle = handle;

        /// <summary>The paths of its files, the main one first.</summary>
        public IReadOnlyList<string> Files =>
            Declaration.ReadAll(Handle.Describe(Listing.Files), DeclarationKind.Part).ConvertAll(file => file.Name);

        /// <summary>The game's nodes that its files declare.</summary>
        public IReadOnlyList<Declaration> Declarations => Declaration.ReadAll(Handle.Describe(Listing.Declarations), null);

        internal Handle Handle { get; }

        /// <summary>Reads a file, and those that it uses.</summary>
        /// <param name="path">The main file.</param>
        /// <param name="read">Gives a file's text by its path, or null if there is none. The default reads from disk.</param>
        /// <exception cref="LoadException">A file cannot be read or parsed.</exception>
        public static Document Load(string path, Func<string, string?>? read = null)
        {
            using var scratch = Scratch.Open();
            using var reader = new FileReader(read);
            var nativePath = Scratch.CString(Require.NotNull(path, nameof(path)));
            ulong document;
            var result = Native.tw_document_load(Runtime.Pointer, nativePath, reader.Function, reader.User, &document);
            Runtime.Check(result, reader.Failure);
            return new Document(document);
        }

        /// <summary>Parses text, and reads the files that it uses.</summary>
        /// <param name="text">The main file's text.</param>
        /// <param name="path">What messages call it, and where its <c>use</c> lines start from.</param>
        /// <param name="read">Gives a file's text by its path, or null if there is none. The default reads from disk.</param>
        /// <exception cref="LoadException">A file cannot be read or parsed.</exception>
        public static Document Parse(string text, string? path = null, Func<string, string?>? read = null)
        {
            using var scratch = Scratch.Open();
            using var reader = new FileReader(read);
            var bytes = Scratch.Text(Require.NotNull(text, nameof(text)));
            var nativePath = Scratch.OptionalCString(path);
            ulong document;
            var result = Native.tw_document_parse(
                Runtime.Pointer, nativePath, bytes.Data, bytes.Length, reader.Function, reader.User, &document);
            Runtime.Check(result, reader.Failure);
            return new Document(document);
        }

        /// <summary>
        /// A document that also has the items of <paramref name="other"/>, such as a mod's trees, as by a
        /// <c>use</c> line. A file whose path it has already is not added again.
        /// </summary>
        public Document WithUsed(Document other)
        {
            using var scratch = Scratch.Open(Require.NotNull(other, nameof(other)));
            var both = new Document(Handle.Clone());
            Runtime.Check(Native.tw_document_add_used(Runtime.Pointer, both.Handle.Value, other.Handle.Value));
            return both;
        }

        /// <summary>The main file, as formatted <c>.tw</c> text.</summary>
        public override string ToString() => Handle.ToText();
    }
}
