// Builds small fonts with PostScript outlines (Adobe Technical Notes 5176 and 5177).
#pragma once

#include "font_builder.hpp"

#include <sstream>

namespace test {

/// Assembles words such as "10 20.5 rmoveto". A word such as "#128" is one raw byte, for a hint mask.
inline Data charstring(const std::string& words) {
    static const std::map<std::string, int> operators = {
        {"hstem", 1},      {"vstem", 3},          {"vmoveto", 4},   {"rlineto", 5},    {"hlineto", 6},
        {"vlineto", 7},    {"rrcurveto", 8},      {"callsubr", 10}, {"return", 11},    {"endchar", 14},
        {"hstemhm", 18},   {"hintmask", 19},      {"cntrmask", 20}, {"rmoveto", 21},   {"hmoveto", 22},
        {"callgsubr", 29}, {"dotsection", 0xC00}, {"and", 0xC03},   {"or", 0xC04},     {"not", 0xC05},
        {"abs", 0xC09},    {"add", 0xC0A},        {"sub", 0xC0B},   {"div", 0xC0C},    {"neg", 0xC0E},
        {"eq", 0xC0F},     {"drop", 0xC12},       {"put", 0xC14},   {"get", 0xC15},    {"ifelse", 0xC16},
        {"mul", 0xC18},    {"sqrt", 0xC1A},       {"dup", 0xC1B},   {"exch", 0xC1C},   {"index", 0xC1D},
        {"roll", 0xC1E},   {"hflex", 0xC22},      {"flex", 0xC23},  {"hflex1", 0xC24}, {"flex1", 0xC25}};
    Data code;
    std::istringstream stream(words);
    for (std::string word; stream >> word;) {
        if (const auto known = operators.find(word); known != operators.end()) {
            if (known->second > 0xFF) code.u8({12});
            code.u8({known->second});
        } else if (word[0] == '#') {
            code.u8({std::stoi(word.substr(1))});
        } else if (word.find('.') != std::string::npos) {
            code.u8({255}).u32({static_cast<long long>(std::stod(word) * 65536)});
        } else if (const int value = std::stoi(word); std::abs(value) <= 107) {
            code.u8({value + 139});
        } else {
            code.u8({28}).u16({value});
        }
    }
    return code;
}

struct CffFont {
    /// They follow an empty glyph 0, and are mapped from 'A' on.
    std::vector<std::string> glyphs;
    std::vector<std::string> local_subroutines = {}; ///< the first is number -107
    std::vector<std::string> global_subroutines = {};
    Data charset = {};                          ///< by default, glyph n has the standard string n
    std::string matrix = {};                    ///< six decimals
    std::vector<std::string> cid_matrices = {}; ///< makes it a CID font, in which glyph n uses subfont n % size()

    [[nodiscard]] Tables tables() const {
        FontBuilder builder;
        for (char32_t i = 0; i < glyphs.size(); ++i) builder.add(U'A' + i, {});
        Tables tables = builder.tables();
        tables.erase("glyf");
        tables.erase("loca");
        tables["maxp"] = Data().u32({0x5000}).u16({count_of(glyphs) + 1});
        // Every offset is written in five bytes, so a first pass tells where the part after the header begins.
        tables["CFF "] = write(write(0).first).second;
        return tables;
    }

private:
    static Data index(const std::vector<Data>& items) {
        Data out;
        Data body;
        out.u16({count_of(items)});
        if (items.empty()) return out;
        out.u8({4}).u32({1});
        for (const Data& item : items) out.u32({body.add(item).length() + 1});
        return out.add(body);
    }

    static Data assemble(const std::vector<std::string>& programs, std::vector<Data> items = {}) {
        for (const std::string& program : programs) items.push_back(charstring(program));
        return index(items);
    }

    static Data matrix_entry(const std::string& decimals) {
        Data entry;
        std::istringstream stream(decimals);
        for (std::string word; stream >> word;) {
            word += word.size() % 2 == 0 ? "$$" : "$";
            const auto nibble = [&](std::size_t at) {
                return static_cast<long long>(std::string("0123456789.Ee?-$").find(word[at]));
            };
            entry.u8({30});
            for (std::size_t at = 0; at < word.size(); at += 2) entry.u8({nibble(at) << 4 | nibble(at + 1)});
        }
        return entry.empty() ? entry : entry.u8({12, 7});
    }

    /// The size of the header, and the table.
    [[nodiscard]] std::pair<long long, Data> write(long long header_bytes) const {
        Data body;
        const auto place = [&](const Data& part) {
            Data offset = Data().u8({29}).u32({header_bytes + body.length()});
            body.add(part);
            return offset;
        };
        const Data private_part = Data().u8({139 + 2, 19}).add(assemble(local_subroutines));
        const Data private_entry = Data().u8({139 + 2}).add(place(private_part)).u8({18});
        Data top;
        if (cid_matrices.empty()) {
            top.add(private_entry);
        } else {
            std::vector<Data> dicts;
            Data choices = Data().u8({0});
            for (const std::string& own : cid_matrices) dicts.push_back(matrix_entry(own).add(private_entry));
            for (long long glyph = 0; glyph <= count_of(glyphs); ++glyph) choices.u8({glyph % count_of(dicts)});
            top.u8({139, 139, 139, 12, 30}).add(place(index(dicts))).u8({12, 36}).add(place(choices)).u8({12, 37});
        }
        if (!charset.empty()) top.add(place(charset)).u8({15});
        top.add(matrix_entry(matrix)).add(place(assemble(glyphs, {charstring("endchar")}))).u8({17});
        Data header = Data().u8({1, 0, 4, 4}).add(index({Data().text("Built")})).add(index({top})).add(index({}));
        const long long size = header.add(assemble(global_subroutines)).length();
        return {size, header.add(body)};
    }
};

} // namespace test
