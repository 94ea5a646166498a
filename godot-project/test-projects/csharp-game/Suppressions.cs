[assembly: System.Diagnostics.CodeAnalysis.SuppressMessage(
    "Performance", "CA1812", Scope = "namespaceanddescendants", Target = "~N:Mine", Justification = "Godot and Heirloom create them.")]
