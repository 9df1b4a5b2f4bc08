// The core's containers, text decoding and errors.
#include "support/scene.hpp"

#include <glyphcache/core/memo.hpp>
#include <glyphcache/core/sort.hpp>

#include <random>
#include <set>

namespace {

using namespace test;

std::u32string decoded(gc::TextView text) {
    std::u32string out;
    for (std::size_t at = 0; at < text.size();) out += text.next(at);
    return out;
}

TEST_CASE("an owner can be given what its own object owns") {
    struct Link {
        gc::Owned<Link> next;
    };
    CountingHeap heap;
    gc::Owned<Link> list = gc::make_owned<Link>(heap.allocator());
    list->next = gc::make_owned<Link>(heap.allocator());
    list = std::move(list->next);
    CHECK(heap.bytes == sizeof(Link));
}

TEST_CASE("every codepoint survives encoding as UTF-8 and decoding") {
    std::size_t wrong = 0;
    for (char32_t codepoint = 0; codepoint <= 0x10FFFF; ++codepoint) {
        if (codepoint >= 0xD800 && codepoint <= 0xDFFF) continue;
        char bytes[4];
        const gc::TextView text(bytes, gc::detail::encode_utf8(codepoint, bytes));
        std::size_t at = 0;
        wrong += text.next(at) != codepoint || at != text.size();
    }
    CHECK(wrong == 0);
    CHECK(decoded("\x24\xC2\xA3\xE2\x82\xAC\xF0\x90\x8D\x88") == U"\u0024\u00A3\u20AC\U00010348");
}

TEST_CASE("each maximal ill-formed piece of UTF-8 is one replacement character") {
    // Unicode 3.9, tables 3-8 to 3-11.
    const auto bad = [](std::size_t count) { return std::u32string(count, 0xFFFD); };
    CHECK(decoded("\xC0\xAF\xE0\x80\xBF\xF0\x81\x82\x41") == bad(8) + U"A");
    CHECK(decoded("\xED\xA0\x80\xED\xBF\xBF\xED\xAF\x41") == bad(8) + U"A");
    CHECK(decoded("\xF4\x91\x92\x93\xFF\x41\x80\xBF\x42") == bad(5) + U"A" + bad(2) + U"B");
    CHECK(decoded("\xE1\x80\xE2\xF0\x91\x92\xF1\xBF\x41") == bad(4) + U"A");
    CHECK(decoded(gc::TextView("\xE2\x82\xAC", 2)) == bad(1));
}

TEST_CASE("the type of a text gives its encoding, and lone surrogates are replaced") {
    CHECK(decoded(u"a\U0001F600") == U"a\U0001F600");
    CHECK(decoded(L"a\U0001F600") == U"a\U0001F600");
    CHECK(decoded(u8"a\U0001F600") == U"a\U0001F600");
    CHECK(decoded(std::u16string{0xD83D, u'a', 0xDE00, 0xD83D}) == U"\uFFFDa\uFFFD\uFFFD");
    CHECK(decoded(std::u32string{0xD800, 0x110000, U'a'}) == U"\uFFFD\uFFFDa");
    CHECK(gc::TextView(static_cast<const char*>(nullptr)).empty());
}

TEST_CASE("multiplying bytes rounds to the nearest") {
    std::size_t wrong = 0;
    for (unsigned a = 0; a < 256; ++a) {
        for (unsigned b = 0; b < 256; ++b) wrong += gc::detail::multiply_bytes(a, b) != (2 * a * b + 255) / 510;
    }
    CHECK(wrong == 0);
}

TEST_CASE("the radix sort agrees with a stable sort") {
    std::mt19937 random(1);
    for (const std::uint32_t bits : {0U, 0x3U, 0xFF00U, 0xFFFFFFFFU}) {
        gc::detail::Vector<gc::detail::Ranked> items;
        gc::detail::Vector<gc::detail::Ranked> spare;
        std::multimap<std::uint32_t, std::uint32_t> expected;
        for (std::uint32_t index = 0; index < 1000; ++index)
            expected.emplace(items.push_back({static_cast<std::uint32_t>(random()) & bits, index}).rank, index);
        sort_by_rank(items, spare);
        CHECK(std::equal(items.begin(), items.end(), expected.begin(),
                         [](auto item, auto pair) { return item.index == pair.second; }));
    }
}

TEST_CASE("a memo never gives a wrong answer, and stops growing at its cap") {
    CountingHeap heap;
    gc::detail::Memo<std::uint64_t> memo(heap.allocator(), 100);
    std::size_t wrong = 0;
    for (std::uint64_t key = 0; key < 10000; ++key) {
        wrong += memo.find(key << 20) != nullptr;
        memo.insert(key << 20, key);
        const std::uint64_t* oldest = memo.find(key / 100 * 100 << 20);
        wrong += !oldest || *oldest != key / 100 * 100;
    }
    CHECK(wrong == 0);
    CHECK(heap.bytes <= 256 * 16);
}

TEST_CASE("every error has a name of its own, and a long message is cut") {
    std::set<std::string> names;
    for (int code = 1; code <= static_cast<int>(gc::Errc::backend_failed); ++code)
        names.insert(gc::name_of(static_cast<gc::Errc>(code)));
    CHECK(names.size() == static_cast<std::size_t>(gc::Errc::backend_failed));
    CHECK(names.count("unknown") == 0);
    CHECK(std::string(gc::name_of(gc::Errc::atlas_full)) == "atlas_full");
    CHECK(std::string(gc::name_of(gc::Errc::backend_failed)) == "backend_failed");
    CHECK(std::string(gc::Error(gc::Errc::no_page, "%s", std::string(1000, 'x').c_str()).message()) ==
          std::string(318, 'x'));
}

TEST_CASE("a result owns its value through copies, moves and assignment") {
    const std::string long_text(100, 'a');
    gc::Result<std::string> result = long_text;
    const gc::Result<std::string> copy = result;
    result = gc::Error(gc::Errc::no_page, "why");
    CHECK(*copy == long_text);
    CHECK(std::string(result.error().message()) == "why");
    result = copy;
    CHECK(*result == long_text);
}

TEST_CASE("a picture past the limits is refused before it is allocated") {
    CountingHeap heap;
    gc::Image image(heap.allocator());
    CHECK(outcome(image.reset({-1, 4}, gc::PixelFormat::a8)) == "invalid_value");
    CHECK(outcome(image.reset({16385, 1}, gc::PixelFormat::a8)) == "limit_exceeded");
    CHECK(outcome(image.reset({16384, 16384}, gc::PixelFormat::a8)) == "limit_exceeded");
    CHECK(outcome(image.assign({nullptr, 2, 2, 8})) == "invalid_value");
    CHECK(heap.allocations == 0);
}

} // namespace
