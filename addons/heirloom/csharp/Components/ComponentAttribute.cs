#nullable enable
namespace Heirloom;

/// <summary>The options of the markers that find nodes.</summary>
public abstract class ComponentAttribute : MarkerAttribute
{
    private protected ComponentAttribute() { }

    /// <summary>
    /// On an array or a list: it is set again when members come, go or move, and the node neither reloads nor waits.
    /// </summary>
    public bool Live { get; set; }
}
