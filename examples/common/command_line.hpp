// Arguments and paths in UTF-8, which is what the library takes. Windows gives main and fopen an older code page.
#pragma once

#include <cstdio>
#include <string>

#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <shellapi.h>

#include <vector>

/// Replaces main's arguments, and has the console read what is printed as UTF-8.
inline void use_utf8(int& argc, char**& argv) {
    static std::vector<std::string> words;
    static std::vector<char*> pointers;
    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!wide) return;
    words.assign(std::size_t(count), "");
    pointers.assign(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) {
        words[i].resize(3 * std::char_traits<wchar_t>::length(wide[i]) + 1);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i].data(), int(words[i].size()), nullptr, nullptr);
        pointers[i] = words[i].data();
    }
    LocalFree(wide);
    argc = count;
    argv = pointers.data();
    SetConsoleOutputCP(CP_UTF8);
}

inline std::FILE* open_file(const std::string& path, const std::string& mode) {
    std::wstring wide(path.size() + 1, L'\0');
    MultiByteToWideChar(CP_UTF8, 0, path.c_str(), -1, wide.data(), int(wide.size()));
    return _wfopen(wide.c_str(), std::wstring(mode.begin(), mode.end()).c_str());
}

#else

inline void use_utf8(int&, char**&) {}
inline std::FILE* open_file(const std::string& path, const std::string& mode) {
    return std::fopen(path.c_str(), mode.c_str());
}

#endif
