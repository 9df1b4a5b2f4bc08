// Ends a run that cannot go on, in builds without exceptions too.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace test {

[[noreturn]] inline void give_up(const std::string& why) {
    std::fprintf(stderr, "%s\n", why.c_str());
    std::abort();
}

} // namespace test
