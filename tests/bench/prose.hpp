// English and Russian that never repeats, made from a few paragraphs.
#pragma once

#include "corpus.hpp"

#include <iterator>

namespace bench {

inline constexpr const char* english = R"(
The ferry to Varrow leaves at 6:45, and nobody on the quay could remember a morning when it had waited. Tova arrived
with two minutes to spare, a borrowed coat, and a wooden box that she refused to put down. "You'll want to sit aft,"
the mate told her. "We take a lot of water over the bow after Yarrow Point." She thanked him, and went forward anyway.
Her grandfather had kept the light there for 31 years. When the Authority replaced him with a solar panel in 1987, he
wrote them a polite letter (eleven pages, with diagrams) explaining why it would fail by February. It didn't, and he
never quite forgave it. Afterwards he took up clocks, then bees, and finally the study of every wreck between the
Two Sisters and the river mouth. Was any of it true? The village thought not, but enjoyed the evenings.
Inside the box were his notebooks: tide tables, weather, the price of lamp oil, a recipe for pickled walnuts, and
seventy-four sketches of the same half-sunken wall. Along the top of each ran a row of figures which matched no survey
that Tova had been able to find. A professor in Aberdeen suggested they were bearings; his assistant, who had actually
read them, thought they were dates. Both agreed that somebody ought to go and look, provided it was somebody else.
By noon the fog had lifted. Gulls followed the boat in a ragged, hopeful line, and a farmer was trying to sell the
purser a quantity of turnips. Far away to the west, exactly where the chart showed 120 feet of open water, waves were
breaking white over something long and perfectly straight. Tova opened the first notebook, found a pencil, and began
to count. "Well," she said at last, to nobody in particular, "you might have mentioned the size of it."
)";

inline constexpr const char* russian = R"(
Поезд пришёл в Усть-Галич в 5:20 утра, когда на станции горел только один фонарь. Татьяна Аркадьевна вынесла на
платформу чемодан, клетку с дроздом и связку книг, которую всю дорогу держала на коленях. Встречать её никто не
приехал. «Автобус будет после обеда, — сказал дежурный, — если, конечно, починят мост». Где находится этот мост и кто
его чинит, он объяснить не смог, зато угостил чаем с сушёной малиной.
Дом стоял на самом краю города, между старой голубятней и оврагом. Прежний хозяин, учитель географии, прожил в нём
сорок три года и оставил после себя 218 тетрадей с наблюдениями за погодой. Каждый вечер он записывал, откуда дул
ветер, какого цвета был закат и громко ли кричали грачи. Соседи считали его чудаком, однако перед сенокосом
обязательно заходили посоветоваться. Говорят, ошибся он лишь однажды, в июле 1974 года, и долго потом извинялся.
Разбирать бумаги пришлось до глубокой осени. Утром она топила печь, днём ходила на почту, а вечером садилась у окна
и читала, пока хватало света. Почерк был мелкий, но удивительно ровный; на полях попадались рисунки облаков, расчёты
и короткие замечания о людях. Разве можно было отдать всё это в архив? Когда выпал первый снег, Татьяна купила
толстую тетрадь в клетку, заточила карандаш и аккуратно вывела: «Ветер северный, слабый. Тихо. Грачи улетели».
)";

/// Follows its source for a few words, and then jumps. So the words, and most pairs of them, are as in real prose,
/// but there is no sequence for the branch predictor to learn.
class Writer {
public:
    explicit Writer(const char* source) {
        std::istringstream stream(source);
        words_.assign(std::istream_iterator<std::string>(stream), {});
    }

    const std::string& word() {
        at_ = random_() % 3 == 0 ? random_() % words_.size() : (at_ + 1) % words_.size();
        return words_[at_];
    }

    /// Whole words, of at least so many characters in all. A line ends after `columns`, or never if that is 0.
    std::string text(std::size_t characters, std::size_t columns = 0) {
        std::string text;
        for (std::size_t count = 0, line_start = 0; count < characters;) {
            const bool ends_line = columns != 0 && count - line_start > columns;
            if (ends_line) line_start = count;
            if (count != 0) text += ends_line ? '\n' : ' ';
            const std::string& next = word();
            text += next;
            count += utf32(next).size() + 1;
        }
        return text;
    }

    Frames frames(std::size_t count, std::size_t texts, std::size_t characters, std::size_t columns = 0) {
        Frames all(count, std::vector<std::string>(texts));
        for (auto& frame : all) {
            for (std::string& one : frame) one = text(characters, columns);
        }
        return all;
    }

    Frames labels() { return frames(48, 100, 14); }
    Frames pages() { return frames(32, 1, 3000, 80); }
    Frames paragraphs() { return frames(32, 8, 380); }

private:
    std::vector<std::string> words_;
    std::size_t at_ = 0;
    std::mt19937 random_{8};
};

/// Replaces `from` with one of `to`, in one of every `one_in` places.
inline Frames replaced(Frames frames, char from, const std::vector<std::string>& to, unsigned one_in = 1) {
    std::mt19937 random(9);
    for (auto& frame : frames) {
        for (std::string& text : frame) {
            std::string changed;
            for (const char byte : text)
                changed += byte == from && random() % one_in == 0 ? to[random() % to.size()] : std::string(1, byte);
            text = changed;
        }
    }
    return frames;
}

} // namespace bench
