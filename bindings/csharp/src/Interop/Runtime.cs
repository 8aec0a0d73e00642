using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Tickwood.Interop
{
    /// <summary>
    /// The native runtime of this domain. Each <see cref="Handle"/> holds a reference to it, so it
    /// is freed after them when Unity unloads the domain.
    /// </summary>
    internal sealed unsafe class Runtime : SafeHandle
    {
        private static readonly Lazy<Runtime> Shared = new(() => new Runtime());

        public Runtime()
            : base(IntPtr.Zero, ownsHandle: true)
        {
            IntPtr runtime;
            if (Native.tw_runtime_new(Native.AbiVersion, &runtime) != Result.Ok)
            {
                throw new InvalidOperationException("The library tickwood_native is from an older release than Tickwood.dll.");
            }
            SetHandle(runtime);
        }

        public static Runtime Instance => Shared.Value;

        public static IntPtr Pointer => Instance.IsClosed ? throw new ObjectDisposedException("Tickwood") : Instance.handle;

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Throws for the call that this thread has just made, if it failed.</summary>
        public static void Check(Result result, Exception? cause = null)
        {
            if (result != Result.Ok)
            {
                throw LastError(result, cause);
            }
        }

        protected override bool ReleaseHandle() => Native.tw_runtime_free(handle) == Result.Ok;

        private static Exception LastError(Result result, Exception? cause)
        {
            var error = Native.tw_last_error(Pointer);
            var message = Utf8.Read(error->Message);
            return result switch
            {
                Result.Argument or Result.Utf8 or Result.Name or Result.Type => new ArgumentException(message),
                Result.Handle => new ObjectDisposedException(null, message),
                Result.Load => new LoadException(message, Diagnostic.ReadAll(error->Diagnostics), cause),
                Result.Snapshot => new InvalidDataException(message),
                Result.IO => new IOException(message),
                _ => new InvalidOperationException(message),
            };
        }
    }
}
