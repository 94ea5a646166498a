namespace Mine;

using System;
using System.Threading;
using System.Threading.Tasks;
using Heirloom;

public interface IMarket
{
    int Price { get; }
}

internal sealed record Market(int Price) : IMarket;

internal readonly record struct Capacity(int Tons);

internal sealed class Cart(IMarket market, Capacity capacity) : IAsyncDisposable
{
    public int Worth => market.Price * capacity.Tons;

    public bool IsParked { get; private set; }

    public async ValueTask DisposeAsync()
    {
        Godot.GD.Print("Parking the cart.");
        await Task.Yield();
        IsParked = true;
    }
}

internal sealed partial class QuarryModule : HeirloomModule
{
    public static void Declare(ModuleBuilder module) =>
        module.ProvideFrom<Capacity>(Measure).Provide<Cart>().ExportToTree<Cart>();

    protected override Task EnableAsync(CancellationToken cancellationToken) => Task.Delay(1, cancellationToken);

    private static async ValueTask<Capacity> Measure(Depth depth, CancellationToken cancellationToken)
    {
        await Task.Delay(1, cancellationToken).ConfigureAwait(true);
        return new(depth.Metres / 10);
    }
}
