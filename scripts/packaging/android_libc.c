// Stands in for Android's C library, so that a Linux Godot can run the code that was built for Android.
// glibc has every other import under the same name.
#include <errno.h>

int *__errno(void) { return &errno; }
