// The single header after windows.h, opening a path that no code page can hold. Needs DejaVu Sans as font.ttf.
#include <windows.h>

#include "../draws_word.hpp"

int main() {
    const wchar_t* wide = L"\u0448\u5B57\U0001F600.ttf";
    const char* utf8 = "\xD1\x88\xE5\xAD\x97\xF0\x9F\x98\x80.ttf";
    return CopyFileW(L"font.ttf", wide, FALSE) && draws_word(utf8) && draws_word(wide) ? 0 : 1;
}
