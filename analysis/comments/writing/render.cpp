#include "analysis/comments/writing/render.h"

#include <algorithm>

#include "support/text.h"

namespace cognate::comments {
namespace {

using Kind = Tag::Kind;

constexpr std::size_t kColumns = 79;
constexpr std::size_t kLeastWidth = 50;
constexpr std::size_t kMarkColumns = 4;
constexpr std::size_t kTabColumns = 4;
constexpr char kGlue = '\x01';  // a space at which no line may break
const std::string kHanging(4, ' ');

std::string sentence(const std::string& phrase) {
  return phrase == kPlaceholder ? phrase : capitalised(phrase) + ".";
}

void append(Words& lines, const Words& more, bool after_gap = false) {
  if (after_gap && !lines.empty() && !more.empty()) lines.emplace_back();
  lines.insert(lines.end(), more.begin(), more.end());
}

std::string_view code_mark(Form form, bool opening) {
  if (form == Form::Javadoc) return opening ? "{@code\x01" : "}";
  if (form == Form::Xml) return opening ? "<c>" : "</c>";
  if (form == Form::Godoc) return "";
  return form == Form::NumPy || form == Form::Sphinx ? "``" : "`";
}

std::string marked_up(std::string_view text, const Style& style) {
  const Form form = style.form;
  std::string marked;
  bool in_code = false;
  for (const char c : text) {
    const bool escapes = form == Form::Xml || (form == Form::Javadoc && !in_code);
    if (c == '`') {
      marked += code_mark(form, in_code = !in_code);
    } else if (escapes && (c == '<' || c == '>' || c == '&')) {
      marked += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
    } else if (style.tsdoc && !in_code && (c == '<' || c == '>')) {
      marked += {'\\', c};
    } else {
      marked += in_code && c == ' ' ? kGlue : c;
    }
  }
  return marked;
}

// `lead` and `tail` are markup; `text` is not.
Words wrapped(const Layout& layout, const std::string& lead, std::string_view text,
              const std::string& hanging = "", const std::string& tail = "") {
  const std::size_t width =
      std::max(kLeastWidth + layout.margin + kMarkColumns, kColumns) - layout.margin - kMarkColumns;
  std::string marked = marked_up(text, layout.style);
  if (layout.fields) marked = kFieldBegin + marked + kFieldEnd;
  marked += tail;
  Words lines{lead};
  bool is_first = true;
  for (const std::string_view word : split(marked, " ")) {
    // A field that stays on one line can be typed over without losing the comment's marks.
    if (!is_first && !layout.fields && lines.back().size() + word.size() >= width) {
      lines.push_back(hanging);
    } else if (!is_first) {
      lines.back() += ' ';
    }
    is_first = false;
    std::ranges::replace_copy(word, std::back_inserter(lines.back()), kGlue, ' ');
  }
  return lines;
}

// `@param name text`
Words tag_lines(Kind kind, const Entry& entry, const Layout& layout) {
  const Style& style = layout.style;
  const bool js = style.form == Form::JsDoc;
  // A type checker takes `{*}` in place of the type that it infers, so it is only a placeholder.
  const std::string any =
      style.types && layout.fields ? (entry.spread.empty() ? "{*} " : "{...*} ") : "";
  const std::string named = entry.name + (style.dashes || style.tsdoc ? " - " : " ");
  std::string lead;
  if (kind == Kind::Parameter) lead = "param " + any + named;
  if (kind == Kind::Result) lead = style.result_tag + " " + any;
  if (style.form == Form::PhpDoc) {
    // The type is not optional.
    const std::string type = (entry.type.empty() ? "mixed" : entry.type) + " ";
    lead = kind == Kind::Result ? "return " + type : "param " + type + entry.spread + named;
  }
  if (kind == Kind::Thrown)
    lead = js ? (style.tsdoc ? "throws {@link " : "throws {") + entry.name + "} "
              : "throws " + entry.name + " ";
  if (kind == Kind::Thrown && style.form == Form::Yard) lead = "raise [" + entry.name + "] ";
  if (kind == Kind::TypeParameter) {
    lead = style.form == Form::Javadoc ? "param <" + entry.name + "> "
           : style.form == Form::KDoc  ? "param " + named
           : style.tsdoc               ? "typeParam " + named
                                       : (js ? "template " : "tparam ") + named;
  }
  return wrapped(layout, style.sign + lead, entry.text, kHanging);
}

Words element_lines(Kind kind, const Entry& entry, const Layout& layout) {
  const std::string element = kind == Kind::Parameter       ? "param"
                              : kind == Kind::TypeParameter ? "typeparam"
                              : kind == Kind::Result        ? "returns"
                                                            : "exception";
  const std::string attribute = kind == Kind::Result
                                    ? ""
                                    : (kind == Kind::Thrown ? " cref=\"" : " name=\"") +
                                          std::string(trim(entry.name, "@")) + "\"";
  return wrapped(layout, "<" + element + attribute + ">", sentence(entry.text), "",
                 "</" + element + ">");
}

std::string title_of(Kind kind, Form form) {
  if (kind == Kind::Result) return "Returns";
  if (kind == Kind::Thrown) return form == Form::Rustdoc ? "Panics" : "Raises";
  return form == Form::Google ? "Args" : form == Form::NumPy ? "Parameters" : "Arguments";
}

bool has_sections(Form form) {
  return form == Form::Google || form == Form::NumPy || form == Form::Rustdoc;
}

Words framed(Words lines, const Style& style) {
  const std::string& mark = style.mark;
  if (is_quote(mark)) {
    if (style.summary_below) lines.insert(lines.begin(), "");
    lines.front().insert(0, mark);
    if (lines.size() > 1 || lines.back().ends_with(mark[0])) lines.emplace_back();
    lines.back() += mark;
    return lines;
  }
  const bool is_block = mark.starts_with("/*");
  if (is_block && lines.size() == 1 && !style.summary_below) return {mark + " " + lines[0] + " */"};
  const std::string lead = is_block ? " *" : mark;
  for (std::string& line : lines) line.insert(0, line.empty() ? lead : lead + " ");
  if (is_block) {
    lines.insert(lines.begin(), mark);
    lines.emplace_back(" */");
  }
  return lines;
}

// One paragraph, which opens with the name.
Words godoc_lines(const Description& description, const Subject& subject, const Layout& layout) {
  std::string text = uncapitalised(description.summary);
  if (description.summary == kPlaceholder) text = kPlaceholder;
  if (!mood_of(text) && text != kPlaceholder && !text.starts_with("panics")) text.insert(0, "is ");
  for (const std::string& detail : description.details) {
    text += mood_of(detail) ? " It " + uncapitalised(detail) : " " + detail;
  }
  if (!description.errors.empty()) text += " It " + uncapitalised(description.errors);
  for (const Entry& panic : description.thrown) text += " It panics " + panic.text + ".";
  return wrapped(layout, subject.name + " ", text);
}

}  // namespace

Layout layout_for(const Subject& subject, Style style) {
  return {std::move(style),
          subject.indent.size() + ((kTabColumns - 1) * std::ranges::count(subject.indent, '\t'))};
}

Words entry_lines(Kind kind, const Entry& entry, const Layout& layout) {
  const Style& style = layout.style;
  const std::string text = sentence(entry.text);
  const std::string name = entry.spread + entry.name;
  switch (style.form) {
    case Form::Xml:
      return element_lines(kind, entry, layout);
    case Form::Google: {
      Layout indented = layout;
      indented.margin += kHanging.size();
      return name.empty() ? wrapped(indented, "", text)
                          : wrapped(indented, name + ": ", text, kHanging);
    }
    case Form::NumPy: {
      const std::string type = is_harmless(entry.type) ? entry.type : "";
      Words lines{name.empty() ? (type.empty() ? "object" : type)
                               : name + (type.empty() ? "" : " : " + type)};
      append(lines, wrapped(layout, kHanging, text, kHanging));
      return lines;
    }
    case Form::Sphinx: {
      const std::string field = kind == Kind::Result
                                    ? style.result_tag
                                    : (kind == Kind::Thrown ? "raises " : "param ") + entry.name;
      return wrapped(layout, style.sign + field + ": ", text, kHanging);
    }
    case Form::Rustdoc:
      return name.empty() ? wrapped(layout, "", text)
                          : wrapped(layout, "* " + as_code(name) + " - ", text, "  ");
    case Form::Markup:
      if (kind == Kind::Thrown)
        return wrapped(layout, "- Throws: ", sentence(as_code(name) + " " + entry.text), "  ");
      return wrapped(layout, kind == Kind::Result ? "- Returns: " : "- Parameter " + name + ": ",
                     text, "  ");
    // It has no tags: what the signature does not say is said in prose.
    case Form::Dartdoc:
      return kind == Kind::Thrown ? wrapped(layout, "Throws [" + name + "] ", entry.text + ".")
                                  : Words();
    default:
      return tag_lines(kind, entry, layout);
  }
}

Words section_lines(Kind kind, std::span<const Entry> entries, const Layout& layout,
                    std::string title) {
  const Form form = layout.style.form;
  Words lines;
  if (entries.empty() || (kind == Kind::TypeParameter &&
                          (has_sections(form) || form == Form::Sphinx || form == Form::Markup)))
    return lines;
  if (title.empty()) title = title_of(kind, form);
  if (form == Form::Google) lines = {title + ":"};
  if (form == Form::NumPy) lines = {title, std::string(title.size(), '-')};
  if (form == Form::Rustdoc) lines = {"# " + title, ""};
  for (const Entry& entry : entries) {
    // Sphinx has a field for each attribute, where the others have a title.
    const bool is_variable = form == Form::Sphinx && title == "Attributes";
    for (const std::string& line :
         is_variable ? wrapped(layout, layout.style.sign + ("ivar " + entry.name) + ": ",
                               sentence(entry.text), kHanging)
                     : entry_lines(kind, entry, layout)) {
      lines.push_back(form == Form::Google ? kHanging + line : line);
    }
  }
  return lines;
}

Words comment_lines(const Description& description, const Subject& subject, const Layout& layout) {
  const Style& style = layout.style;
  if (style.form == Form::Godoc) return framed(godoc_lines(description, subject, layout), style);
  Words sentences = description.details;
  const bool has_yields = style.form == Form::Google || style.form == Form::NumPy;
  if (!description.yielded.empty() && !has_yields)
    sentences.push_back("Yields " + description.yielded[0].text + ".");
  const std::string details = joined(sentences);
  Words lines;
  if (style.form == Form::Xml) {
    lines = {"<summary>"};
    append(lines, wrapped(layout, "", trim(description.summary + " " + details)));
    lines.emplace_back("</summary>");
  } else {
    lines =
        wrapped(layout, style.brief ? style.sign + std::string("brief ") : "", description.summary);
    if (!details.empty())
      append(lines, wrapped(layout, style.form == Form::Javadoc ? "<p>" : "", details), true);
  }
  Words tags;
  const auto add = [&](Kind kind, std::span<const Entry> entries, const std::string& title = "") {
    // Rust's custom is to describe in prose, so it gets no list of things that are not known.
    const auto is_open = [](const Entry& entry) { return entry.text == kPlaceholder; };
    if (style.form == Form::Rustdoc && title.empty() &&
        (std::ranges::all_of(entries, is_open) ||
         (kind == Kind::Result && contains(description.summary, entries[0].text))))
      return;
    append(tags, section_lines(kind, entries, layout, title), has_sections(style.form));
  };
  const auto add_prose = [&](const std::string& title, std::string_view text) {
    if (!text.empty())
      add(Kind::Result, std::array{Entry{"", std::string(trim(text, "."))}}, title);
  };
  add(Kind::TypeParameter, description.type_parameters);
  add(Kind::Parameter, description.parameters);
  add(Kind::Parameter, description.attributes, "Attributes");
  add(Kind::Result, description.result);
  if (has_yields) add(Kind::Result, description.yielded, "Yields");
  add_prose("Errors", description.errors);
  add(Kind::Thrown, description.thrown);
  add_prose("Safety", description.safety);
  append(lines, tags, style.form != Form::Xml);
  return framed(std::move(lines), style);
}

std::string_view line_end_at(const syntax::Source& source, std::uint32_t line) {
  const std::uint32_t above = std::max(line, 2U) - 1;
  const std::string_view end = source.text({source.line(above).end, source.line(above + 1).begin});
  return end.empty() ? "\n" : end;
}

}  // namespace cognate::comments
