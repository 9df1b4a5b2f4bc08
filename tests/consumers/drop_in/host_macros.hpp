// The macros that engines and window systems define.
#pragma once

#include <X11/Xlib.h>
#include <X11/Xutil.h>

// The standard library cannot stand `min` and `max` itself, so it comes first, as it must in a real program.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>
#include <memory>
#include <new>
#include <string>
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

// As in Qt.
#define slots
#define signals public
#define emit
#define foreach(variable, container) for (variable : container) // NOLINT(bugprone-macro-parentheses)
#define forever for (;;)

// As in Objective-C's runtime and Foundation, and in Apple's AssertMacros.h.
#define nil nullptr
#define Nil nullptr
#define YES true
#define NO false
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#define ABS(a) ((a) < 0 ? -(a) : (a))
#define require(condition, label)                                                                                      \
    if (!(condition)) goto label
