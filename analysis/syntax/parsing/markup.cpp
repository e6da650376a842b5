#include "analysis/syntax/parsing/markup.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

constexpr auto kNowhere = std::string_view::npos;

struct Script {
  std::size_t begin;
  std::size_t end;
};

// An attribute's value may hold a `>`, as `generic="T extends List<U>"` does.
std::size_t end_of_tag(std::string_view text, std::size_t at) {
  while ((at = text.find_first_of("\"'>", at)) != kNowhere && text[at] != '>') {
    at = text.find(text[at], at + 1);
    if (at == kNowhere) break;
    ++at;
  }
  return at == kNowhere ? text.size() : at + 1;
}

std::vector<Script> scripts_in(std::string_view text) {
  constexpr std::string_view kFence = "---";
  constexpr std::string_view kOpening = "<script";
  std::vector<Script> scripts;
  std::size_t at = text.find_first_not_of(" \t\r\n");
  if (at != kNowhere && text.substr(at).starts_with(kFence)) {
    scripts.push_back({at + kFence.size(), std::min(text.find("\n---", at + 1), text.size())});
    at = scripts.back().end;
  }
  while ((at = text.find('<', at)) != kNowhere) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("<!--")) {
      at = text.find("-->", at);
    } else if (rest.size() > kOpening.size() && rest.starts_with(kOpening) &&
               (is_space(rest[kOpening.size()]) || rest[kOpening.size()] == '>')) {
      const std::size_t begin = end_of_tag(text, at);
      const std::string_view tag = text.substr(at, begin - at);
      at = tag.ends_with("/>") ? begin : std::min(text.find("</script", begin), text.size());
      if (!contains(tag, "json\"")) scripts.push_back({begin, at});
    } else {
      ++at;
    }
  }
  return scripts;
}

}  // namespace

void mask_markup(std::string& text) {
  std::string code = text;
  std::ranges::replace_if(code, [](char c) { return c != '\n'; }, ' ');
  for (const auto [begin, end] : scripts_in(text))
    code.replace(begin, end - begin, text, begin, end - begin);
  text = std::move(code);
}

std::string markup_of(std::string_view text) {
  std::string markup;
  std::size_t copied = 0;
  for (const auto [begin, end] : scripts_in(text)) {
    markup += text.substr(copied, begin - copied);
    copied = end;
  }
  return markup.append(text.substr(copied));
}

}  // namespace cognate::syntax
