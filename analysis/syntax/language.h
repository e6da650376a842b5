// The languages that Cognate reads, and how a file's name selects one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace cognate::syntax {

enum class Language : std::uint8_t {
  C,
  Cpp,
  CSharp,
  Go,
  Java,
  JavaScript,
  Python,
  Rust,
  TypeScript
};
inline constexpr std::size_t kLanguageCount = 9;

// The name in settings and JSON, such as "cpp".
std::string_view language_name(Language language);
// The name for people, such as "C++".
std::string_view language_title(Language language);
std::optional<Language> language_named(std::string_view name);

// Whether code moves between the two unchanged: C and C++, or JavaScript and TypeScript.
bool same_family(Language left, Language right);

// A language as one kind of file spells it.
struct Dialect {
  Language language = Language::C;
  bool jsx = false;            // TypeScript with JSX has a grammar of its own.
  bool shared_header = false;  // A `.h` file is C unless it uses C++.

  bool operator==(const Dialect&) const = default;
};

// By extension, in any letter case.
std::optional<Dialect> dialect_of(const std::filesystem::path& path);

}  // namespace cognate::syntax
