// Linked with two_files.cpp.
#define STB_TRUETYPE_IMPLEMENTATION
#include "host_stb.hpp"
