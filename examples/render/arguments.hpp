// The command line, as the strings that were typed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

/// What followed a flag. Each conversion takes all of the text, or throws with the flag's name.
struct Value {
    std::string flag;
    std::string text;

    [[noreturn]] void refuse(const std::string& wanted) const;

    [[nodiscard]] float number(float low, float high) const;
    [[nodiscard]] int whole_number(int low, int high) const;
    /// Which of the names it is.
    [[nodiscard]] std::size_t one_of(const std::vector<std::string>& names) const;
    /// What stands before and after the first separator. `form` shows the user how to write it.
    [[nodiscard]] std::pair<Value, Value> split(char separator, const std::string& form) const;
};

class Arguments {
public:
    /// Throws at an unknown flag, a stray argument, or a flag without another that it needs.
    Arguments(int count, const char* const* words);

    [[nodiscard]] bool has(const std::string& flag) const { return values_.count(flag) != 0; }
    /// Of a flag that is repeated, the last counts.
    [[nodiscard]] std::optional<Value> last(const std::string& flag) const;
    [[nodiscard]] std::vector<Value> all(const std::string& flag) const;
    /// The first of these flags that was given, or null.
    [[nodiscard]] const char* any_of(std::initializer_list<const char*> flags) const;

    static std::string help();

private:
    std::map<std::string, std::vector<Value>> values_;
};
