#include "analysis/comments/reading/prose.h"

#include <algorithm>
#include <array>

#include "analysis/comments/describing/english.h"
#include "analysis/comments/reading/verbatim_blocks.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using Kind = Tag::Kind;
using std::string_view;

constexpr auto kNowhere = string_view::npos;
constexpr std::size_t kMaxTextBytes = 2000;
// Doxygen's commands that do not end the paragraph of the tag above them.
constexpr string_view kWithinTags = "arg parblock code verbatim snippet include image dot if ifnot";
// Tags that make a comment, or the rest of it, one about something other than the code below.
constexpr string_view kOtherSubjects =
    "callback typedef overload def fn var name function func method event property prop satisfies "
    "defgroup addtogroup file";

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

enum class Frame : std::uint8_t { Slashes, Hashes, Quotes };

// A line without the marks that make it a comment.
string_view unframed(string_view line, Frame frame, bool is_first, bool is_last) {
  line = trim(line);
  if (frame == Frame::Quotes) {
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
  const string_view marks = frame == Frame::Hashes   ? "#"
                            : line.starts_with("//") ? "/!<"
                            : line.starts_with("/*") ? "/*!<"
                                                     : "*";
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

// `[in]`, `[inout]` or `[out, in]`, but not JSDoc's optional `[name]`.
bool is_direction(string_view word) {
  const auto parts = split(word, "[], /|");
  return word.starts_with('[') && std::ranges::all_of(parts, [](string_view part) {
           return is_one_of(lower_case(part), "in out inout");
         });
}

// From `$name` on, where a type stands before it as in `@param array<int, T> $name`.
string_view from_variable(string_view text) {
  const std::size_t sign = text.find('$');
  if (sign == 0 || sign == kNowhere || !contains(" &.", text.substr(sign - 1, 1))) return text;
  const string_view type = trim(text.substr(0, sign), " &.");
  const bool is_type = !contains(type, " ") || type.find_first_of("<({|") < type.find(' ') + 2;
  return is_type ? text.substr(sign) : text;
}

bool is_heading(string_view word) {
  return word.size() > 2 && syntax::is_upper(word[0]) &&
         is_one_of(lower_case(word),
                   "note notes warning warnings caution attention important danger tip hint todo "
                   "fixme example examples default defaults deprecated see returns raises yields");
}

// Whether `line` goes on with a sentence that `text` leaves open.
bool continues(string_view text, string_view line) {
  return syntax::is_lower(line[0]) && !text.ends_with('.');
}

class Reader {
 public:
  Reader(const syntax::Source& source, syntax::Span comment)
      : source_(source), first_(source.line_of(comment.begin)) {
    const std::uint32_t last = source.last_line_of(comment);
    const string_view text = trim(source.text(comment));
    frame_ = text.starts_with('/')   ? Frame::Slashes
             : text.starts_with('#') ? Frame::Hashes
                                     : Frame::Quotes;
    docstring_ = frame_ == Frame::Quotes;
    for (std::uint32_t number = first_; number <= last; ++number) {
      const syntax::Span line = source.line(number);
      lines_.push_back(unframed(
          source.text({std::max(line.begin, comment.begin), std::min(line.end, comment.end)}),
          frame_, number == first_, number == last));
      if (number > first_ && !lines_.back().empty())
        margin_ = std::min(margin_, offset_of(lines_.back()) - line.begin);
    }
  }

  Prose read(string_view name) && {
    Examples examples(docstring_);
    for (at_ = 0; at_ < lines_.size(); ++at_) {
      const string_view line = lines_[at_];
      const bool is_example = examples.hold(line, at_ == 0 ? margin_ : column());
      if (line.empty() || is_rule(line)) {
        opening_ended_ |= !prose_.opening.empty();
        after_gap_ = line.empty();
        continue;
      }
      if (!closer_.empty()) {
        read_content(line);
      } else if (is_example || !(read_title(line) || read_entry(line) || read_tag(line) ||
                                 read_callout(line) || read_element(line))) {
        read_text(line, name);
      }
      if (!is_example) read_inline(line);
      after_gap_ = false;
    }
    if (!closer_.empty()) prose_.tags.back().is_open_ended = true;
    prose_.irregular |= !closer_.empty() || examples.is_unclosed();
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
    const std::size_t colon = std::min(line.find(':'), line.size());
    string_view name = trim(line.substr(0, std::min(colon, line.find('('))), " *\\`");
    string_view text = form == Form::Google ? line.substr(colon) : "";
    bool is_entry = form != Form::Google || text == ":" || text.starts_with(": ");
    if (form == Form::Rustdoc) {
      if (!line.starts_with("* `") && !line.starts_with("- `")) return false;
      const std::size_t end = std::min(line.find('`', 3), line.size());
      name = line.substr(3, end - 3);
      text = trim(line.substr(end), "` ");
      is_entry = !text.starts_with(',') && !text.starts_with("and ");
    }
    // "Warning:", the rest of a sentence, or several names at once.
    if (kind == Kind::Parameter && (!is_entry || !is_identifier(name) || is_heading(name))) {
      prose_.irregular = true;
      if (in_tag_ && !after_gap_) prose_.tags.back().is_open_ended |= !is_heading(name);
      open(Kind::Other, form, {}, line);
    } else {
      open(kind, form, name, text);
    }
    return true;
  }

  // `@param[in] name`, `@param {type} [name=1]` or `:param type name:`.
  bool read_tag(string_view line) {
    if (line.size() < 3 || !contains(docstring_ ? "@:" : "@\\", line.substr(0, 1))) return false;
    string_view rest = line.substr(1);
    if (line[0] == ':') return read_field(rest);
    const string_view word = rest.substr(0, rest.find_first_of(" \t[{:"));
    rest.remove_prefix(word.size());
    if (word.size() < 2 || is_one_of(word, "ref link em li")) return false;  // inline markup
    if (word == "brief" || word == "summary") {
      in_tag_ = false;
      append(prose_.opening, rest);
      return true;
    }
    Kind kind = kind_named(word);
    // The kernel's `@args: text` names a parameter, and Doxygen's `@arg` is an item of a list.
    const bool is_ambiguous = !is_one_of(lower_case(word), "param return returns") && !docstring_ &&
                              !trim(rest).starts_with('{') &&
                              (rest.starts_with(':') || kind == Kind::Parameter);
    prose_.irregular |= is_ambiguous;
    if (is_ambiguous) kind = Kind::Other;
    // It may be a part of the tag above.
    if (kind == Kind::Other && in_tag_ && !after_gap_ &&
        (column() > tag_column_ || is_one_of(word, kWithinTags)))
      prose_.irregular = prose_.tags.back().is_open_ended = true;
    prose_.indirect |= !docstring_ && (kind == Kind::TypeOf || is_one_of(word, kOtherSubjects));
    rest = trim(rest.starts_with(':') ? rest.substr(1) : rest);
    if (string_view after = rest; is_direction(take_word(after))) rest = after;
    string_view type;
    if (rest.starts_with('{') && !rest.starts_with("{@")) type = take_word(rest);
    if (frame_ == Frame::Hashes && rest.starts_with('[')) type = take_word(rest);
    if (kind == Kind::Parameter) rest = from_variable(rest);
    string_view name;
    if (kind != Kind::Result && kind != Kind::Other) {
      name = kind == Kind::Thrown && !type.empty() ? type : take_word(rest);
      if (kind == Kind::Parameter && name.starts_with('<')) kind = Kind::TypeParameter;
      name = name == "..." ? name : trim(name.substr(0, name.find('=')), "<>[]{}:*&.`");
      // The name is on the next line, or is the first of several.
      prose_.irregular |=
          kind != Kind::Thrown && (name.empty() || contains(name, ",") || rest.starts_with(','));
    }
    if (frame_ == Frame::Hashes && rest.starts_with('[')) take_word(rest);
    open(kind, Form::Doxygen, name, rest);
    return true;
  }

  // `- Parameter name: text`, `- Returns: text`, or an item of the list under `- Parameters:`.
  bool read_callout(string_view line) {
    const std::size_t colon = line.find(':');
    if (frame_ != Frame::Slashes || !line.starts_with("- ") || colon == kNowhere) return false;
    const auto words = split(line.substr(2, colon - 2), " ");
    const string_view text = line.substr(colon + 1);
    if (words.size() == 1 && callout_list_ && column() > *callout_list_) {
      open(Kind::Parameter, Form::Rustdoc, words[0], text);
      return true;
    }
    const std::string word = words.empty() ? "" : lower_case(words[0]);
    if (!is_one_of(word, "parameter parameters returns throws") ||
        words.size() != (word == "parameter" ? 2 : 1)) {
      return false;
    }
    open(kind_named(word), Form::Markup, words.size() == 2 ? words[1] : "", text);
    prose_.tags.back().is_title = word == "parameters";
    callout_list_ = word == "parameters" ? std::optional(column()) : std::nullopt;
    return true;
  }

  // After the colon that opens it.
  bool read_field(string_view rest) {
    const std::size_t end = rest.find(':');
    if (end == kNowhere || rest.substr(end + 1).starts_with('`')) return false;
    const auto words = split(rest.substr(0, end), " ");
    if (words.empty()) return false;
    const Kind kind = kind_named(words[0]);
    // One that is indented belongs to what stands above it.
    prose_.irregular |=
        (at_ > 0 && column() > margin_) ||
        (kind == Kind::Parameter && words.size() > 2 && words.end()[-2].ends_with(','));
    open(kind, Form::Sphinx, words.size() > 1 ? trim(words.back(), "*\\") : "",
         rest.substr(end + 1));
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
    const string_view element = line.substr(1, line.find_first_of(" />") - 1);
    if (!is_one_of(element, "param typeparam returns exception remarks example value seealso"))
      return false;
    const std::size_t end = std::min(line.find('>'), line.size() - 1);
    const auto quoted = split(line.substr(0, end), "\"'");
    open(kind_named(element), Form::Xml, quoted.size() > 1 ? trim(quoted[1], "@") : "", {});
    in_tag_ = false;
    const bool is_empty = line.substr(0, end).ends_with('/');
    closer_ = is_empty ? "/>" : "</" + std::string(element) + ">";
    read_content(line.substr(is_empty ? end - 1 : end + 1));
    return true;
  }

  // Of the element that is open.
  void read_content(string_view text) {
    Tag& tag = prose_.tags.back();
    const std::size_t end = text.find(closer_);
    append(tag.text, text.substr(0, end));
    tag.span.end = end_of(text);
    if (end == kNowhere) return;
    tag.is_open_ended = end + closer_.size() < text.size();
    prose_.irregular |= tag.is_open_ended;
    closer_.clear();
  }

  // What counts anywhere in a line.
  void read_inline(string_view line) {
    const bool opens_tag = !prose_.tags.empty() && prose_.tags.back().span.begin == offset_of(line);
    for (const string_view mark :
         {"@param", "\\param", "<param ", ":param ", "@return", "\\return", "@throws"}) {
      if (line.find(mark, opens_tag ? 1 : 0) == kNowhere) continue;
      prose_.irregular = true;
      if (opens_tag || in_tag_) prose_.tags.back().is_open_ended = true;
    }
    const std::string lower = lower_case(line);
    for (const string_view mark : {"inheritdoc", "copydoc", "copydetails", "<include "})
      prose_.indirect |= contains(lower, mark);
    constexpr string_view kReference = "<paramref name=";
    for (std::size_t at = 0; (at = line.find(kReference, at)) != kNowhere;) {
      const auto quoted = split(line.substr(at += kReference.size()), "\"'@");
      if (!quoted.empty()) prose_.references.push_back({offset_of(quoted[0]), end_of(quoted[0])});
    }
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
      const bool is_indented = column() > tag_column_;
      in_tag_ = !after_gap_ || is_indented || tag.is_title;
      tag.precedes_prose = !in_tag_;
      if (in_tag_) {
        const string_view word = line.substr(0, line.find(':'));
        tag.is_open_ended |= (!is_indented && !continues(tag.text, line)) ||
                             (is_heading(word) && !word.starts_with("Default"));
        prose_.irregular |= tag.kind == Kind::Parameter &&
                            (tag.is_title || (!is_indented && (docstring_ || section_)));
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
  Frame frame_;
  bool docstring_ = false;
  std::vector<string_view> lines_;
  std::uint32_t margin_ = UINT32_MAX;  // the least indentation below the first line
  std::size_t at_ = 0;
  std::string closer_;  // of the XML element that is open
  Prose prose_;
  bool opening_ended_ = false;
  bool after_gap_ = false;
  bool in_tag_ = false;
  std::optional<std::pair<Kind, Form>> section_;
  std::optional<std::uint32_t> callout_list_;  // its column
  std::uint32_t title_column_ = 0;
  std::uint32_t entry_column_ = 0;
  std::uint32_t tag_column_ = 0;
};

}  // namespace

bool is_identifier(string_view text) {
  return !text.empty() && !syntax::is_digit(text[0]) &&
         std::ranges::all_of(text, [](char c) { return syntax::is_word_character(c) || c == '$'; });
}

Prose read_prose(const syntax::Source& source, syntax::Span comment, string_view name) {
  return comment.begin == comment.end ? Prose() : Reader(source, comment).read(name);
}

}  // namespace cognate::comments
