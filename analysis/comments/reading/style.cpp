#include "analysis/comments/reading/style.h"

#include <algorithm>
#include <map>

#include "support/text.h"

namespace cognate::comments {
namespace {

struct Usual {
  Form form;
  std::string_view marks;
};

const Usual& usual_for(syntax::Language language) {
  static const std::map<std::string_view, Usual> usual{
      {"doxygen", {Form::Doxygen, "/** /// /*! //!"}},
      {"javadoc", {Form::Javadoc, "/**"}},
      {"jsdoc", {Form::JsDoc, "/**"}},
      {"tsdoc", {Form::JsDoc, "/**"}},
      {"google", {Form::Google, "\"\"\" '''"}},
      {"godoc", {Form::Godoc, "//"}},
      {"xml", {Form::Xml, "///"}},
      {"rustdoc", {Form::Rustdoc, "///"}},
      {"kdoc", {Form::KDoc, "/**"}},
      {"markup", {Form::Markup, "/// /**"}},
      {"dartdoc", {Form::Dartdoc, "///"}},
      {"yard", {Form::Yard, "#"}},
      {"phpdoc", {Form::PhpDoc, "/**"}}};
  return usual.at(traits_of(language).comment_form);
}

template <typename Value>
class Poll {
 public:
  void vote(Value value) { ++votes_[std::move(value)]; }
  // `usual` wins a tie.
  void decide(Value& usual) {
    for (const auto& [value, count] : std::map(votes_)) {
      if (count > votes_[usual]) usual = value;
    }
  }

 private:
  std::map<Value, int> votes_;
};

}  // namespace

Words marks_of(syntax::Language language) {
  const auto marks = split(usual_for(language).marks, " ");
  return {marks.begin(), marks.end()};
}

Style style_of(std::span<const Subject> subjects, syntax::Language language,
               std::optional<Style> usual) {
  const Words known_marks = marks_of(language);
  const bool in_body = traits_of(language).comments_in_body;
  Poll<Form> forms;
  Poll<std::string> marks, result_tags;
  Poll<Mood> moods;
  Poll<char> signs;
  Poll<bool> briefs, types, dashes, below;
  for (const Subject& subject : subjects) {
    if (subject.comment.end == 0) continue;
    const syntax::Source& source = subject.tree().source;
    const std::string_view text = trim(source.text(subject.comment), " \t\r\nrRuU");
    const auto mark =
        std::ranges::find_if(known_marks, [&](const auto& each) { return text.starts_with(each); });
    if (mark != known_marks.end()) {
      marks.vote(*mark);
      briefs.vote(contains(text, "@brief") || contains(text, "\\brief"));
      below.vote(text.find_first_of("\r\n") == mark->size());
    } else if (text.starts_with("//") && std::ranges::count(known_marks, "///") > 0) {
      marks.vote("///");
    }
    if (contains(text, "\\brief")) signs.vote('\\');
    const Prose prose = subject.prose();
    if (const auto mood = mood_of(prose.opening); mood && !subject.is_class) moods.vote(*mood);
    for (const Tag& tag : prose.tags) {
      if (tag.kind != Tag::Kind::Parameter && tag.kind != Tag::Kind::Result) continue;
      // Epytext is Sphinx's form with another sign.
      if (in_body) forms.vote(tag.form == Form::Doxygen ? Form::Sphinx : tag.form);
      if (tag.form != Form::Doxygen && tag.form != Form::Sphinx) continue;
      const std::string_view written = source.text(tag.span);
      signs.vote(written[0]);
      if (written.substr(1).starts_with("return")) {
        result_tags.vote(written.substr(1).starts_with("returns") ? "returns" : "return");
      } else if (!tag.name.empty()) {
        types.vote(contains(source.text({tag.span.begin, tag.name_span.begin}), "{"));
        dashes.vote(source.text({tag.name_span.end, tag.span.end}).starts_with(" - "));
      }
    }
  }

  Style style{
      .form = usual_for(language).form, .mark = known_marks[0], .sign = in_body ? ':' : '@'};
  if (traits_of(language).imperative_comments) style.mood = Mood::Commands;
  if (style.form == Form::JsDoc) style.result_tag = "returns";
  style.dashes = style.form == Form::JsDoc;
  style.tsdoc = traits_of(language).comment_form == "tsdoc";
  if (usual) style = *usual;
  forms.decide(style.form);
  marks.decide(style.mark);
  // A Go comment goes on from the function's name.
  if (style.form != Form::Godoc) moods.decide(style.mood);
  signs.decide(style.sign);
  result_tags.decide(style.result_tag);
  briefs.decide(style.brief);
  types.decide(style.types);
  dashes.decide(style.dashes);
  below.decide(style.summary_below);
  style.types &= !style.tsdoc;
  return style;
}

Style with_setting(Style style, syntax::Language language, const Words& setting) {
  for (const std::string& word : setting) {
    if (std::ranges::count(marks_of(language), word) > 0) style.mark = word;
    if (!traits_of(language).comments_in_body || !is_one_of(word, "google numpy sphinx")) continue;
    style.form = word == "google" ? Form::Google : word == "numpy" ? Form::NumPy : Form::Sphinx;
    style.sign = ':';
  }
  return style;
}

}  // namespace cognate::comments
