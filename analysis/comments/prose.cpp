#include "analysis/comments/prose.h"

#include <algorithm>
#include <array>

#include "analysis/comments/english.h"
#include "analysis/syntax/characters.h"
#include "analysis/text.h"

namespace cognate::comments {
namespace {

using Kind = Tag::Kind;
using std::string_view;

constexpr auto kNowhere = string_view::npos;
constexpr std::size_t kMaxTextBytes = 2000;

struct Markup {
  string_view open;
  string_view close;
  bool is_code = true;
};

constexpr auto kMarkups = std::to_array<Markup>({
    {"{@code", "}"},
    {"{@literal", "}"},
    {"{@linkplain", "}"},
    {"{@link", "}"},
    {"{@value", "}"},
    {"``", "``"},
    {"[`", "`]"},
    {"`", "`"},
    {"<c>", "</c>"},
    {"<code>", "</code>"},
    {"<tt>", "</tt>"},
    {"<b>", "</b>"},
    {"<see cref=\"", "/>"},
    {"<see langword=\"", "/>"},
    {"<paramref name=\"", "/>"},
    {"L{", "}"},
    {"C{", "}"},
    {"<i>", "</i>", false},
    {"<em>", "</em>", false},
    {"I{", "}", false},
    {"\\a ", " "},
    {"\\p ", " "},
    {"\\c ", " "},
    {"@a ", " "},
    {"@p ", " "},
    {"@c ", " "},
});

std::string without_markup(string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto* markup = std::ranges::find_if(
        kMarkups, [&](const Markup& each) { return text.starts_with(each.open); });
    std::size_t end = markup == kMarkups.end() ? kNowhere : 0;
    if (end == 0 && markup->close == " ") {
      end = std::min(text.find_first_of(" ,.;)", markup->open.size()), text.size());
    } else if (end == 0) {
      end = text.find(markup->close, markup->open.size());
    }
    if (end == kNowhere) {
      plain += text.front();
      text.remove_prefix(1);
      continue;
    }
    // A Sphinx role, as in :class:`Foo`.
    if (markup->open == "`" && plain.size() > 1 && plain.ends_with(':')) {
      plain.erase(plain.find_last_of(" (") + 1);
    }
    const string_view inner =
        trim(text.substr(markup->open.size(), end - markup->open.size()), " #~.\"");
    const std::size_t bracket = inner.find(')');
    const std::size_t label = inner.find(' ', bracket == kNowhere ? 0 : bracket);
    if (markup->open.starts_with("{@link") && label != kNowhere) {
      plain += inner.substr(label + 1);
    } else {
      plain += markup->is_code ? as_code(inner) : std::string(inner);
    }
    text.remove_prefix(end + (markup->close == " " ? 0 : markup->close.size()));
  }
  return plain;
}

// A line without the marks that make it a comment.
string_view unframed(string_view line, bool docstring, bool is_first, bool is_last) {
  line = trim(line);
  if (docstring) {
    const auto unquoted = [](string_view text, std::size_t at) {
      return text.substr(at, 3) == R"(""")" || text.substr(at, 3) == "'''" ? 3U : 1U;
    };
    if (const std::size_t quote = line.find_first_of("\"'"); is_first && quote != kNowhere) {
      line.remove_prefix(quote + unquoted(line, quote));
    }
    if (is_last && !line.empty())
      line.remove_suffix(unquoted(line, std::max(line.size(), 3UL) - 3));
    return trim(line);
  }
  if (line.ends_with("*/")) line = line.substr(0, line.find_last_not_of("*/") + 1);
  const string_view marks = line.starts_with("//") ? "/!<" : line.starts_with("/*") ? "/*!<" : "*";
  std::size_t length = std::min(line.find_first_not_of(marks), line.size());
  // The angle of `///<`, but not that of `///<summary>`.
  if (length > 0 && length < line.size() && line[length - 1] == '<' && line[length] != ' ')
    --length;
  return trim(line.substr(length));
}

bool is_rule(string_view line) { return line.size() > 2 && trim(line, "-=~*#/").empty(); }

// Takes the first word off `text`, where a type in brackets counts as one.
string_view take_word(string_view& text) {
  std::size_t end = 0;
  for (int depth = 0; end < text.size() && (depth > 0 || !syntax::is_space(text[end])); ++end) {
    if (text[end] == '{' || text[end] == '[' || text[end] == '(') ++depth;
    if (text[end] == '}' || text[end] == ']' || text[end] == ')') --depth;
  }
  const string_view word = text.substr(0, end);
  text = trim(text.substr(end));
  return word;
}

Kind kind_named(string_view word) {
  const std::string name = lower_case(word);
  if (is_one_of(name, "param arg argument parameter args arguments parameters params")) {
    return Kind::Parameter;
  }
  if (is_one_of(name, "tparam typeparam template")) return Kind::TypeParameter;
  if (is_one_of(name, "return returns rtype retval result")) return Kind::Result;
  if (is_one_of(name, "throw throws exception raise raises")) return Kind::Thrown;
  return name == "type" ? Kind::TypeOf : Kind::Other;
}

class Reader {
 public:
  Reader(const syntax::Source& source, syntax::Span comment)
      : source_(source), first_(source.line_of(comment.begin)) {
    const std::uint32_t last = source.last_line_of(comment);
    docstring_ = !trim(source.text(comment)).starts_with('/');
    for (std::uint32_t number = first_; number <= last; ++number) {
      const syntax::Span line = source.line(number);
      lines_.push_back(unframed(
          source.text({std::max(line.begin, comment.begin), std::min(line.end, comment.end)}),
          docstring_, number == first_, number == last));
    }
  }

  Prose read(string_view name) && {
    for (at_ = 0; at_ < lines_.size(); ++at_) {
      string_view line = lines_[at_];
      if (line.empty() || is_rule(line)) {
        opening_ended_ |= !prose_.opening.empty();
        after_gap_ = line.empty();
        continue;
      }
      if (!read_title(line) && !read_entry(line) && !read_tag(line) && !read_element(line)) {
        read_text(line, name);
      }
      for (const string_view mark : {"@param", "\\param", "<param ", ":param "}) {
        prose_.irregular |= lines_[at_].find(mark, 1) != kNowhere;
      }
      after_gap_ = false;
    }
    prose_.opening = without_markup(prose_.opening);
    for (Tag& tag : prose_.tags) tag.text = without_markup(tag.text);
    return std::move(prose_);
  }

 private:
  std::uint32_t offset_of(string_view part) const {
    return static_cast<std::uint32_t>(part.data() - source_.text().data());
  }
  std::uint32_t end_of(string_view part) const { return offset_of(part) + part.size(); }
  std::uint32_t column() const { return offset_of(lines_[at_]) - source_.line(number()).begin; }
  std::uint32_t number() const { return first_ + static_cast<std::uint32_t>(at_); }

  void open(Kind kind, Form form, string_view name, string_view text) {
    const std::uint32_t begin = name.empty() ? 0 : offset_of(name);
    prose_.tags.push_back({kind,
                           form,
                           std::string(name),
                           {begin, begin + static_cast<std::uint32_t>(name.size())},
                           std::string(trim(text, " -:")),
                           {offset_of(lines_[at_]), end_of(lines_[at_])}});
    prose_.irregular |= kind == Kind::Parameter && name.find_first_of(", ") != kNowhere;
    opening_ended_ |= !prose_.opening.empty();
    tag_column_ = column();
    in_tag_ = true;
  }

  // `Args:`, `Parameters` over a rule, or `# Arguments`.
  bool read_title(string_view line) {
    const bool underlined = docstring_ && at_ + 1 < lines_.size() && is_rule(lines_[at_ + 1]);
    const bool has_colon = docstring_ && line.ends_with(':') && syntax::is_upper(line[0]) &&
                           split(line, " ").size() < 3 && (!section_ || column() <= title_column_);
    if (!underlined && !has_colon && (docstring_ || !line.starts_with("# "))) return false;
    const Form form = underlined ? Form::NumPy : has_colon ? Form::Google : Form::Rustdoc;
    const string_view title = trim(line, "#: ");
    // "Other Parameters" and "Keyword Args" go on from the first list.
    const Kind kind = kind_named(title);
    prose_.irregular |=
        kind == Kind::Other && kind_named(title.substr(title.rfind(' ') + 1)) == Kind::Parameter;
    open(kind, form, {}, {});
    prose_.tags.back().is_title = true;
    if (underlined) prose_.tags.back().span.end = end_of(lines_[at_ + 1]);
    section_ = {kind, form};
    title_column_ = column();
    entry_column_ = 0;
    return true;
  }

  bool read_entry(string_view line) {
    if (!section_) return false;
    const auto [kind, form] = *section_;
    if (form == Form::Google && column() <= title_column_ && at_ > 0) {
      section_.reset();
      in_tag_ = false;
      return false;
    }
    if (kind != Kind::Parameter && kind != Kind::Thrown) return false;
    if (entry_column_ == 0) entry_column_ = column();
    if (column() > entry_column_) return false;
    if (form == Form::Rustdoc) {
      if (!line.starts_with("* `") && !line.starts_with("- `")) return false;
      const std::size_t end = std::min(line.find('`', 3), line.size());
      open(kind, form, line.substr(3, end - 3), trim(line.substr(end), "`"));
      return true;
    }
    const std::size_t colon = std::min(line.find(':'), line.size());
    const string_view name = trim(line.substr(0, std::min(colon, line.find('('))), " *\\`");
    open(kind, form, name, form == Form::Google ? line.substr(colon) : "");
    return true;
  }

  // `@param[in] name`, `@param {type} [name=1]` or `:param type name:`.
  bool read_tag(string_view line) {
    if (line.size() < 3 || !contains(docstring_ ? "@:" : "@\\", line.substr(0, 1))) return false;
    string_view rest = line.substr(1);
    if (line[0] == ':') {
      const std::size_t end = rest.find(':');
      if (end == kNowhere || rest.substr(end + 1).starts_with('`')) return false;
      const auto words = split(rest.substr(0, end), " ");
      if (words.empty()) return false;
      open(kind_named(words[0]), Form::Sphinx, words.size() > 1 ? trim(words.back(), "*\\") : "",
           rest.substr(end + 1));
      return true;
    }
    string_view word = take_word(rest);
    word = word.substr(0, word.find_first_of("[:"));
    if (word.size() < 2 || word == "ref") return false;  // inline markup
    if (word == "brief" || word == "summary") {
      in_tag_ = false;
      append(prose_.opening, rest);
      return true;
    }
    Kind kind = kind_named(word);
    string_view type;
    if (rest.starts_with('{') && !rest.starts_with("{@")) type = take_word(rest);
    string_view name;
    if (kind != Kind::Result && kind != Kind::Other) {
      if (is_one_of(rest.substr(0, rest.find(']') + 1), "[in] [out] [in,out]")) take_word(rest);
      name = kind == Kind::Thrown && !type.empty() ? type : take_word(rest);
      if (kind == Kind::Parameter && name.starts_with('<')) kind = Kind::TypeParameter;
      name = name == "..." ? name : trim(name.substr(0, name.find('=')), "<>[]{}:*&.");
    }
    open(kind, Form::Doxygen, name, rest);
    return true;
  }

  // `<param name="x">text</param>`
  bool read_element(string_view line) {
    if (line.starts_with("<summary>") || line == "</summary>") {
      in_tag_ = false;
      append(prose_.opening, line.substr(line.find('>') + 1));
      return true;
    }
    if (!line.starts_with('<')) return false;
    const string_view element = line.substr(1, line.find_first_of(" >") - 1);
    const Kind kind = kind_named(element);
    if (kind == Kind::Other && !is_one_of(element, "remarks example value seealso")) return false;
    const std::size_t end = std::min(line.find('>'), line.size());
    const auto quoted = split(line.substr(0, end), "\"");
    open(kind, Form::Xml, quoted.size() > 1 ? quoted[1] : "", {});
    append(prose_.tags.back().text, line.substr(std::min(end + 1, line.size())));
    return true;
  }

  static void append(std::string& text, string_view line) {
    for (const string_view end : {"</summary>", "</param>", "</returns>", "</exception>"}) {
      line = line.substr(0, line.find(end));
    }
    for (const string_view word : split(line, " \t")) {
      if (text.size() < kMaxTextBytes) text.append(text.empty() ? "" : " ").append(word);
    }
  }

  void read_text(string_view line, string_view name) {
    if (in_tag_) {
      Tag& tag = prose_.tags.back();
      in_tag_ = !after_gap_ || column() > tag_column_ || tag.is_title;
      if (in_tag_) {
        append(tag.text, line);
        tag.span.end = end_of(line);
        return;
      }
    }
    if (opening_ended_) return;
    if (prose_.opening.empty() && !docstring_ && !name.empty() && line.starts_with(name)) {
      // "parse() reads", "parse: reads" and "Parse reads", but not "Parse the text".
      const string_view after = line.substr(name.size());
      const string_view rest =
          trim(after.substr(std::min(after.find_first_not_of("():- "), after.size())));
      if (after.empty() || !syntax::is_word_character(after[0])) {
        const bool is_verb_itself = is_verb(lower_case(name)) && after.starts_with(' ');
        if (!is_verb_itself || mood_of(rest) == Mood::Tells) line = rest;
      }
    }
    const std::size_t paragraph = std::min(line.find("<p>"), line.find("<P>"));
    if (paragraph == 0 && prose_.opening.empty()) {
      line.remove_prefix(3);
    } else if (paragraph != kNowhere) {
      line = line.substr(0, paragraph);
      opening_ended_ = true;
    }
    append(prose_.opening, line.substr(0, line.find("</p>")));
  }

  const syntax::Source& source_;
  std::uint32_t first_;
  bool docstring_ = false;
  std::vector<string_view> lines_;
  std::size_t at_ = 0;
  Prose prose_;
  bool opening_ended_ = false;
  bool after_gap_ = false;
  bool in_tag_ = false;
  std::optional<std::pair<Kind, Form>> section_;
  std::uint32_t title_column_ = 0;
  std::uint32_t entry_column_ = 0;
  std::uint32_t tag_column_ = 0;
};

}  // namespace

Prose read_prose(const syntax::Source& source, syntax::Span comment, string_view name) {
  return comment.begin == comment.end ? Prose() : Reader(source, comment).read(name);
}

}  // namespace cognate::comments
