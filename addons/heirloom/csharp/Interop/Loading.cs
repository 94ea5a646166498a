#nullable enable
namespace Heirloom.Interop;

using System.Threading;

/// <summary>One call of a node's <c>Loaded()</c>, which goes on in whatever that call awaits or starts.</summary>
/// <param name="node">The node's id.</param>
internal sealed class Loading(long node)
{
    private static readonly AsyncLocal<Loading?> _current = new();

    /// <summary>The call that the running code comes from, if any.</summary>
    public static Loading? Current => _current.Value;

    public long Node => node;

    /// <summary>An async call returns at its first pause.</summary>
    public bool HasReturned { get; private set; }

    public void Run(Callback loaded, Wiring wiring)
    {
        Loading? outer = _current.Value;
        _current.Value = this;
        loaded.Call(wiring);
        _current.Value = outer;
        HasReturned = true;
    }
}
