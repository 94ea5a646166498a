using System;
using Godot;
using Heirloom;

namespace Tools;

internal interface IBench { }

internal interface IFirst { }

internal interface ISecond { }

internal sealed class Bench : IBench { }

/// <summary>Uses all of Heirloom that a tool script can. The second build defines SECOND.</summary>
[Tool]
public partial class Workshop : Node, IDependent, IProvider<IBench>
#if SECOND
    , ISecond
#else
    , IFirst
#endif
{
    [Dependency] private IBench Bench => this.DependOn<IBench>();

#if SECOND
    public string Build() => "Second";
#else
    public string Build() => "First";
#endif

    IBench IProvider<IBench>.Get() => new Bench();

    public void Loaded() { }

    public string Work()
    {
        this.Depend(new() { [typeof(IBench)] = () => new Bench() });
        this.Provided();
        this.Provide<IBench>(new Bench());
        this.Give<IBench>(new Bench());
        this.FakeDependency<IBench>(new Bench());
        this.Listen(() => { }, () => { });
        this.Inject(new Bench());
        this.ProvideServices(new System.ComponentModel.Design.ServiceContainer());
        _ = this.UntilLoaded();
        _ = this.LoadedSignal();
        try
        {
            return $"{Bench}";
        }
        catch (InvalidOperationException)
        {
            return this.GetOrAddComponent<Marker2D>().Name;
        }
    }
}
