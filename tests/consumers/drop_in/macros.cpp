// glyphcache compiles after the macros that engines and window systems define.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

// The standard library cannot stand `min` and `max` itself, so it comes first, as it must in a real program.
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>
#include <string_view>
#include <utility>
#include <vector>

// As in windows.h.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define pascal
#define small char
#define hyper long long
#define interface struct
#define IN
#define OUT
#define ERROR 0
#define OPAQUE 2
#define TRANSPARENT 1
#define DrawText DrawTextW
#define LoadImage LoadImageW

// As in raylib.
#define PI 3.14159265358979323846F
#define RED 1
#define WHITE 2
#define BLACK 3
#define BLANK 4

// As in Unreal.
#define TEXT(literal) u##literal
#define check(condition)                                                                                               \
    { (void)(condition); }
#define verify(condition)                                                                                              \
    { (void)(condition); }
#define ensure(condition) (!!(condition))

#include "../draws_word.hpp"

#include <glyphcache/backends/software.hpp>

int main(int argc, char** argv) { return argc == 2 && draws_word(argv[1]) ? 0 : 1; }
