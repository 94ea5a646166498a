// Each of these brings in names that the addon's sources take from elsewhere.
global using Godot.Collections;
global using System.Reflection;
global using System.Runtime.CompilerServices;
global using static System.Math;
