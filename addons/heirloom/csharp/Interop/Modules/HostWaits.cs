#nullable enable
namespace Heirloom.Interop;

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Godot;

/// <summary>The tasks of <c>StartAsync</c> and <c>StopAsync</c>, so that a host can tell when its own module awaits one.</summary>
internal static class HostWaits
{
    private const BindingFlags Private = BindingFlags.Instance | BindingFlags.NonPublic;

    private static readonly ConditionalWeakTable<Task, object> _emitters = new();

    // A module may make the call and not await it, or leave that to a task of its own. Only these two fields of .NET's
    // tell the difference. Where they are missing, nothing is found, and the host's timeout ends the wait.
    private static readonly FieldInfo? _continuation = typeof(Task).GetField("m_continuationObject", Private);
    private static readonly FieldInfo? _action =
        Type.GetType("System.Threading.Tasks.AwaitTaskContinuation")?.GetField("m_action", Private);

    public static Task<bool> Await(Variant result)
    {
        Task<bool> task = Native.Await(result, out long emitter);
        if (!task.IsCompleted)
        {
            _emitters.Add(task, emitter);
        }
        return task;
    }

    /// <summary>The ids of the emitters whose waits the task awaits, itself or through the methods that it awaits.</summary>
    public static long[] AwaitedBy(Task task) =>
        _emitters.Where(wait => Resumes(wait.Key, task)).Select(wait => (long)wait.Value).ToArray();

    private static bool Resumes(Task awaited, Task wanted)
    {
        var (seen, due) = (new HashSet<Task>(), new Stack<Task>([awaited]));
        while (due.TryPop(out Task? next))
        {
            foreach (Task awaiter in AwaitersOf(next).Where(seen.Add))
            {
                due.Push(awaiter);
            }
        }
        return seen.Contains(wanted);
    }

    /// <summary>An async method's task is the target of the delegate that resumes it on the main thread.</summary>
    private static IEnumerable<Task> AwaitersOf(Task task)
    {
        object? found = _continuation?.GetValue(task);
        object?[] all = [found];
        if (found is List<object?> list)
        {
            // .NET takes this lock to add to the list.
            lock (list)
            {
                all = list.ToArray();
            }
        }
        return all
            .Where(it => _action?.DeclaringType!.IsInstanceOfType(it) == true)
            .Select(it => (_action!.GetValue(it) as Action)?.Target)
            .OfType<Task>();
    }
}
