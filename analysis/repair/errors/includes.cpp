// Remedies that include a header: the standard library's, or one of the project.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/repair/errors/site.h"
#include "analysis/repair/reading/lexemes.h"
#include "analysis/workspace/disk.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostProjectHeaders = 3;

// The header with its brackets or quotes, if the line includes one.
std::string_view included_by(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) return {};
  const std::size_t open = line.find_first_of("<\"");
  const std::size_t close =
      open == std::string_view::npos ? open : line.find_first_of(">\"", open + 1);
  return close == std::string_view::npos ? "" : line.substr(open, close - open + 1);
}

// In order among the first run of its kind that no condition governs, or else after all that the
// file starts with.
std::uint32_t line_for(const Site& site, std::string_view header) {
  const syntax::Source& source = site.source();
  const std::uint32_t code = std::min(site.line, source.line_of(site.tokens.span(0).begin));
  std::uint32_t after_start = 0;
  std::uint32_t among_kind = 0;
  int depth = 0;
  for (std::uint32_t number = 1; number < code; ++number) {
    const std::string_view line = trim(source.text(source.line(number)));
    const bool is_guard = after_start == 0 && line.starts_with("#ifndef") &&
                          site.file->path.extension().native().starts_with(".h");
    if (line.starts_with("#if") && !is_guard) ++depth;
    if (line.starts_with("#endif")) --depth;
    const std::string_view other = included_by(line);
    if (depth != 0 || !line.starts_with('#')) continue;
    if (!other.empty() || after_start == 0 || after_start == number) after_start = number + 1;
    if (other.empty() || other[0] != header[0] || (among_kind != 0 && among_kind != number))
      continue;
    if (other > header) return number;
    among_kind = number + 1;
  }
  if (among_kind != 0) return among_kind;
  if (after_start != 0) return after_start;
  // A comment right above the first code belongs to that, unless it opens the file.
  for (std::uint32_t number = code; number > 1; --number) {
    if (trim(source.text(source.line(number - 1))).empty()) return number;
  }
  return 1;
}

void offer_include(Site& site, const std::string& header, double belief) {
  const syntax::Source& source = site.source();
  for (std::uint32_t number = 1; number < site.line; ++number) {
    if (included_by(source.text(source.line(number))) == header) return;
  }
  site.offer(belief, {site.line_before(line_for(site, header), "#include " + header)},
             "Include " + header);
}

// `std::basic_ifstream<char>` is declared where `ifstream` is.
std::string bare_name(std::string_view name) {
  name = name.substr(0, name.find('<'));
  name = name.substr(name.find_last_of(": ") + 1);
  return std::string(name.starts_with("basic_") ? name.substr(std::size("basic")) : name);
}

bool declares(const syntax::Tree& tree, std::string_view name) {
  if (!contains(tree.source.text(), name)) return false;
  if (contains(tree.source.text(), fmt::format("#define {}", name))) return true;
  const Tokens tokens(tree);
  for (std::size_t index = 1; index < tokens.size(); ++index) {
    const bool follows_type = (tokens.is_word(index - 1) && tokens[index - 1] != "return") ||
                              is_one_of(tokens[index - 1], "* & > }");
    const bool is_forward =
        is_one_of(tokens[index - 1], "class struct") && tokens[index + 1] == ";";
    if (tokens[index] == name && follows_type && !is_forward &&
        is_one_of(tokens[index + 1], "( { : ; = [ final"))
      return true;
  }
  return false;
}

std::vector<fs::path> headers_nearby(const Site& site, std::string_view declared) {
  std::vector<fs::path> headers;
  for (const workspace::FilePtr& other : *site.neighbours) {
    if (other->path != site.file->path && other->path.extension().native().starts_with(".h") &&
        (declared.empty() || declares(other->tree, declared)))
      headers.push_back(other->path);
  }
  return headers;
}

// As another file writes it, or else from this file's folder or an `include`.
std::string spelling_of(const Site& site, const fs::path& header) {
  const fs::path folder = site.file->path.parent_path();
  for (const workspace::FilePtr& other : *site.neighbours) {
    if (other->path.parent_path() != folder) continue;
    for (const std::string_view line : split(other->tree.source.text(), "\r\n")) {
      const std::string_view written = included_by(line);
      if (!written.empty() && header.native().ends_with(fmt::format("/{}", trim(written, "<>\""))))
        return std::string(written);
    }
  }
  const std::size_t root = header.native().rfind("/include/");
  const bool is_beside = root == std::string::npos || workspace::lies_within(header, folder);
  return fmt::format("\"{}\"", is_beside ? header.lexically_relative(folder).generic_string()
                                         : header.native().substr(root + std::size("include/")));
}

void offer_header_spellings(Site& site) {
  const std::string_view written = included_by(site.source().text(site.source().line(site.line)));
  if (written.empty()) return;
  const auto begin = static_cast<std::uint32_t>(written.data() - site.source().text().data());
  const syntax::Span span{begin, begin + static_cast<std::uint32_t>(written.size())};
  const fs::path name = trim(written, "<>\"");
  for (const std::string& header : site.compiler->standard_headers()) {
    const std::string_view meant = trim(header, "<>");
    if (written[0] == '<' && (may_be_misspelt(name.native(), meant) || name.stem() == meant ||
                              name == fs::path(meant).stem()))
      site.offer(0.85, {{span, header}});
  }
  for (const fs::path& header : headers_nearby(site, "")) {
    if (header.filename() == name.filename() ||
        may_be_misspelt(name.filename().native(), header.filename().native()))
      // With guessed flags, the name may be right and only its folder unknown.
      site.offer(header.filename() == name.filename() ? 0.4 : 0.7,
                 {{span, spelling_of(site, header)}});
  }
}

}  // namespace

void offer_includes(Site& site) {
  if (site.says("file not found")) return offer_header_spellings(site);
  if (!site.says("undeclared|unknown type|no member named|no template named|no type "
                 "named|incomplete|undefined template|does not name|no matching function|expected "
                 "namespace"))
    return;
  std::set<std::string> names;
  if (site.tokens.is_word(site.token)) names.emplace(site.tokens[site.token]);
  const std::vector<std::string_view> quoted = site.quoted();
  if (!quoted.empty()) names.insert(bare_name(quoted[0]));
  if (site.says("undeclared identifier 'std'")) names.emplace(site.tokens[site.token + 2]);
  // A member is the class's to declare.
  if (is_one_of(site.tokens[site.token - 1], ". ->") && !site.says("incomplete|undefined")) return;
  for (const std::string& name : names) {
    if (name.empty()) continue;
    if (const std::string header = site.compiler->header_of(name); !header.empty()) {
      const bool has_prefix =
          site.tokens[site.token - 1] == "::" || site.tokens[site.token] == "std";
      offer_include(site, header, has_prefix ? 0.97 : 0.93);
    }
    const std::vector<fs::path> headers = headers_nearby(site, name);
    for (const fs::path& header :
         std::span(headers).first(std::min(headers.size(), kMostProjectHeaders)))
      offer_include(site, spelling_of(site, header), 0.94);
  }
}

}  // namespace cognate::repair
