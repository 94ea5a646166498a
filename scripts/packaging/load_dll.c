// Loads a DLL as Godot does, which runs its constructors, and finds a symbol in it.
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  HMODULE library = LoadLibraryA(argv[1]);
  if (!library || !GetProcAddress(library, argv[2]) || !FreeLibrary(library)) {
    printf("Windows error %lu\n", GetLastError());
    return 1;
  }
  printf("Found %s\n", argv[2]);
  return 0;
}
