// A console that shows the last lines of a log in a frame, over a status line.
#pragma once

#include "../common/or_throw.hpp"

#include <deque>
#include <string>
#include <vector>

class LogView {
public:
    struct Entry {
        std::string text;
        gc::Colour colour;
    };

    void add(Entry entry) {
        entries_.push_back(std::move(entry));
        if (entries_.size() > kept_entries) entries_.pop_front();
    }
    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }

    /// With as many cells as fit in the box.
    void draw(gc::Cache& cache, gc::Batch& batch, gc::Box box, const gc::Style& style, const std::string& status) {
        const gc::Point cell = or_throw(gc::cell_size_of(cache, gc::ConsoleGrid(style, 1, 1)));
        columns_ = static_cast<std::size_t>(box.width() / cell.x);
        const auto rows = static_cast<std::size_t>(box.height() / cell.y);
        if (columns_ < 12 || rows < 4) return;
        cells_.assign(columns_ * rows, {});

        print_frame(rows - 2);
        const std::size_t shown = std::min(entries_.size(), rows - 3);
        for (std::size_t row = 0; row < shown; ++row) {
            const Entry& entry = entries_[entries_.size() - shown + row];
            print(2, 1 + row, entry.text, entry.colour);
        }
        print(1, rows - 1, status, gc::Colour::rgb(0x181C28));
        for (std::size_t column = 0; column < columns_; ++column) at(column, rows - 1).background(accent).bold();

        const auto grid = gc::ConsoleGrid(style, static_cast<int>(columns_), static_cast<int>(rows)).box_drawing();
        or_throw(gc::draw_console(cache, batch, grid, {box.left, box.top}, cells_));
    }

private:
    static constexpr std::size_t kept_entries = 100;
    static constexpr gc::Colour accent = gc::Colour::rgb(0x61AFEF);

    gc::ConsoleCell& at(std::size_t column, std::size_t row) { return cells_[row * columns_ + column]; }

    void print_frame(std::size_t last_row) {
        for (std::size_t row = 0; row <= last_row; ++row) {
            const char32_t* const parts = row == 0 ? U"╭─╮" : row == last_row ? U"╰─╯" : U"│ │";
            for (std::size_t column = 0; column < columns_; ++column) {
                const char32_t part = parts[column == 0 ? 0 : column + 1 == columns_ ? 2 : 1];
                at(column, row) = gc::ConsoleCell(part).colour(gc::Colour::rgb(0x56617A));
            }
        }
        print(2, 0, " edits ", accent);
    }

    /// It stops before the last column. The cells borrow the text.
    void print(std::size_t column, std::size_t row, gc::TextView text, gc::Colour colour) {
        gc::print_cells({&at(column, row), columns_ - 1 - column}, text, gc::ConsoleCell().colour(colour));
    }

    std::deque<Entry> entries_;
    std::vector<gc::ConsoleCell> cells_;
    std::size_t columns_ = 0;
};
