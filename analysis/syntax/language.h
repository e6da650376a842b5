// The languages that Cognate reads, and how a file's name selects one. The build makes this
// registry from synonyms/, so no code can name a language: it asks for a trait (traits.h).
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

struct TSLanguage;

namespace cognate::syntax {

// The `number` in a language's file, from 0 to `kLanguageCount - 1`.
enum class Language : std::uint8_t {};
extern const std::size_t kLanguageCount;

std::vector<Language> all_languages();
// The name in settings, JSON and weights, such as "cpp".
std::string_view language_name(Language language);
// The name for people, such as "C++".
std::string_view language_title(Language language);
std::optional<Language> language_named(std::string_view name);

// The language that its family is named after: C for C++, and for C itself.
Language base_language(Language language);
// Whether code moves between the two unchanged.
inline bool same_family(Language left, Language right) {
  return left == right || base_language(left) == base_language(right);
}

// What holds the code, in a file that is not all code.
enum class Container : std::uint8_t { None, Markup, Notebook };

// A language as one kind of file spells it.
struct Dialect {
  Language language{};
  bool variant = false;        // It has a grammar of its own, as TypeScript with JSX has.
  bool shared_header = false;  // It is in the base language unless it uses more, as a `.h` file is.
  Container container = Container::None;

  bool operator==(const Dialect&) const = default;
};

// By extension, in any letter case.
std::optional<Dialect> dialect_of(const std::filesystem::path& path);
// By a language's name, or what editors and interpreters call it: "ruby", "cuda-cpp", "node".
std::optional<Dialect> dialect_named(std::string_view name);
// By the interpreter in the `#!` line that opens the text.
std::optional<Dialect> dialect_of_script(std::string_view text);
const TSLanguage* grammar_of(Dialect dialect);

}  // namespace cognate::syntax
