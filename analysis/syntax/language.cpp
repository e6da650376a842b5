#include "analysis/syntax/language.h"

#include <algorithm>
#include <array>
#include <string>

#include "analysis/syntax/characters.h"

namespace cognate::syntax {
namespace {

struct Names {
  std::string_view name;
  std::string_view title;
  std::string_view extensions;
};

// In the order of `Language`.
constexpr std::array<Names, kLanguageCount> kNames{{
    {"c", "C", ".c "},
    {"cpp", "C++", ".cc .cpp .cxx .c++ .h .hh .hpp .hxx .h++ .inl .ipp .tpp .cppm .ixx "},
    {"csharp", "C#", ".cs "},
    {"go", "Go", ".go "},
    {"java", "Java", ".java "},
    {"javascript", "JavaScript", ".js .jsx .mjs .cjs "},
    {"python", "Python", ".py .pyw "},
    {"rust", "Rust", ".rs "},
    {"typescript", "TypeScript", ".ts .tsx .mts .cts "},
}};

const Names& names_of(Language language) { return kNames[static_cast<std::size_t>(language)]; }

template <typename Predicate>
std::optional<Language> find_language(Predicate matches) {
  const auto found = std::ranges::find_if(kNames, matches);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<Language>(found - kNames.begin());
}

Language family_of(Language language) {
  if (language == Language::Cpp) return Language::C;
  return language == Language::TypeScript ? Language::JavaScript : language;
}

}  // namespace

std::string_view language_name(Language language) { return names_of(language).name; }

std::string_view language_title(Language language) { return names_of(language).title; }

std::optional<Language> language_named(std::string_view name) {
  return find_language([&](const Names& names) { return names.name == name; });
}

bool same_family(Language left, Language right) { return family_of(left) == family_of(right); }

std::optional<Dialect> dialect_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  if (extension.empty()) return std::nullopt;
  std::ranges::transform(extension, extension.begin(), to_lower);
  const std::string entry = extension + ' ';
  const auto language = find_language(
      [&](const Names& names) { return names.extensions.find(entry) != std::string_view::npos; });
  if (!language) return std::nullopt;
  return Dialect{*language, extension == ".tsx", extension == ".h"};
}

}  // namespace cognate::syntax
