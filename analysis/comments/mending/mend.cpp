#include "analysis/comments/mending/mend.h"

#include <algorithm>
#include <map>

#include "analysis/comments/mending/comment_revision.h"
#include "analysis/comments/mending/mismatches.h"
#include "analysis/comments/reading/help_text.h"
#include "analysis/comments/reading/names_and_marks.h"
#include "analysis/comments/writing/render.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using Kind = Tag::Kind;

// The order in which tags stand.
Kind rank_of(Kind kind) {
  return kind == Kind::TypeParameter || kind == Kind::TypeOf ? Kind::Parameter : kind;
}

bool is_signature(const Tag& tag) {
  return tag.kind == Kind::Parameter || tag.kind == Kind::Result;
}

class Mender {
 public:
  Mender(const Function& function, const Prose& prose, const Description& tags)
      : tags_(tags),
        function_(function),
        subject_(function.subject),
        source_(subject_.tree().source),
        prose_(prose),
        layout_(layout_for(subject_, style_of({&subject_, 1}, subject_.language()))),
        revision_(subject_, prose) {}

  Mending run(const SymbolIndex& project) && {
    const std::vector<const Tag*> stale = stale_tags(subject_, prose_);
    for (const Tag* tag : stale) {
      if (tag->name == root_name(*tag) && !is_settled(*tag))
        follow(*tag, project.history().fate_of(*tag, subject_));
    }
    if (std::ranges::all_of(stale, [&](const Tag* tag) { return is_settled(*tag); }) && is_whole())
      add_missing();
    remove_bare_titles();
    Mending mending{revision_.is_empty() ? "" : revision_.text(), revision_.only_adds(),
                    other_complaints(function_, prose_, project), lacking_, prose_.irregular};
    const auto complain = [&](std::string complaint) {
      if (std::ranges::count(mending.left, complaint) == 0)
        mending.left.push_back(std::move(complaint));
    };
    for (const Tag* tag : stale) {
      if ((mending.text.empty() || !is_settled(*tag)) && !may_be_right(*tag, subject_, prose_))
        complain(complaint_about(*tag));
    }
    for (const syntax::Span span : prose_.references) {
      const Tag reference{.kind = Kind::Parameter, .name = std::string(source_.text(span))};
      if (!describes_something(reference, subject_) &&
          (mending.text.empty() || !is_renamed(reference)))
        complain(complaint_about(reference));
    }
    return mending;
  }

 private:
  bool is_renamed(const Tag& tag) const { return renamed_.contains({tag.kind, root_name(tag)}); }
  bool is_settled(const Tag& tag) const { return revision_.is_removed(tag) || is_renamed(tag); }

  // With its Sphinx `:type:`, and the tags of its parts.
  std::vector<const Tag*> tags_about(Kind kind, std::string_view name) const {
    std::vector<const Tag*> found;
    for (const Tag& tag : prose_.tags) {
      const bool is_kin = tag.kind == kind || (tag.kind == Kind::TypeOf && kind == Kind::Parameter);
      if (is_kin && root_name(tag) == name) found.push_back(&tag);
    }
    return found;
  }

  // Whether it is certain where the tag's text ends.
  bool is_delimited(const Tag& tag) const {
    const bool runs_on = layout_.style.form == Form::Javadoc || layout_.style.form == Form::JsDoc;
    return revision_.has_own_lines(tag) && !(runs_on && tag.precedes_prose);
  }

  // Whether a line is about that name, in whatever form: `x -- text`, `- **x**`, `:keyword x:`.
  bool is_described(std::string_view name) const {
    for (std::uint32_t line = source_.line_of(subject_.comment.begin) + 1;
         line <= source_.last_line_of(subject_.comment); ++line) {
      const std::string_view text = trim(source_.text(source_.line(line)), " \t*/!#-+`");
      Tokens tokens = tokens_of(text);
      const bool is_tag = text.find_first_of("@\\:") == 0 && tokens.size() > 1;
      if (is_tag && is_one_of(tokens[1], "param brief return returns throws raises see note"))
        continue;
      tokens.resize(std::min<std::size_t>(tokens.size(), is_tag ? 4 : 1));
      if (std::ranges::count(tokens, name) > 0) return true;
    }
    return false;
  }

  void follow(const Tag& tag, const Fate& fate) {
    const std::vector<const Tag*> tags = tags_about(tag.kind, tag.name);
    if (fate.kind == Fate::Kind::Renamed) {
      if (!tags_about(tag.kind, fate.name).empty() || (prose_.irregular && is_described(fate.name)))
        return;
      renamed_[{tag.kind, tag.name}] = fate.name;
      for (const Tag* each : tags) {
        const std::uint32_t begin = each->name_span.begin;
        revision_.rename({begin, begin + static_cast<std::uint32_t>(tag.name.size())}, fate.name);
      }
      for (const syntax::Span span : prose_.references) {
        if (tag.kind == Kind::Parameter && source_.text(span) == tag.name)
          revision_.rename(span, fate.name);
      }
    }
    const auto can_go = [&](const Tag* each) {
      return is_delimited(*each) && !each->is_open_ended;
    };
    if (fate.kind == Fate::Kind::Removed && !may_be_right(tag, subject_, prose_) &&
        std::ranges::all_of(tags, can_go)) {
      for (const Tag* each : tags) revision_.remove(*each);
    }
  }

  // Whether every tag was understood, and is in the form that a new one would take.
  bool is_whole() const {
    const Form form = layout_.style.form;
    // Kotlin's convention is to list only the parameters that need it.
    if (form == Form::KDoc) return false;
    const auto is_plain = [&](const Tag& tag) {
      if (tag.kind == Kind::Other) return true;
      const bool has_sign = form == Form::Javadoc || form == Form::JsDoc || form == Form::Sphinx ||
                            form == Form::Yard || form == Form::PhpDoc;
      const bool is_named =
          tag.kind != Kind::Parameter ||
          (tag.is_title
               ? &tag != &prose_.tags.back() && (&tag + 1)->kind == tag.kind
               : tag.name == "..." || (is_identifier(root_name(tag)) &&
                                       lower_case(tag.name) != "none" && tag.name != "void"));
      return (tag.form == form || (has_sign && tag.form == Form::Doxygen)) && is_named &&
             is_delimited(tag);
    };
    return !prose_.irregular && std::ranges::any_of(prose_.tags, is_signature) &&
           std::ranges::all_of(prose_.tags, is_plain) &&
           std::ranges::all_of(subject_.decorators(), is_transparent);
  }

  void add_missing() {
    Description wanted = tags_;
    if (std::ranges::count(prose_.tags, Kind::TypeParameter, &Tag::kind) > 0)
      add_names(Kind::TypeParameter, wanted.type_parameters);
    add_names(Kind::Parameter, wanted.parameters);
    const std::string comment = lower_case(source_.text(subject_.comment));
    // Where no type is written, nothing else shows that the signature has changed.
    if ((!subject_.result.empty() || !revision_.is_empty()) && !contains(comment, "return") &&
        !contains(comment, "yield") && layout_.style.form != Form::Rustdoc &&
        layout_.style.form != Form::PhpDoc &&
        std::ranges::count(prose_.tags, Kind::Result, &Tag::kind) == 0 && !wanted.result.empty()) {
      if (!wanted.result[0].text.empty()) add_section(Kind::Result, wanted.result);
    }
    std::erase_if(wanted.thrown, [&](const Entry& entry) {
      return entry.text.empty() ||
             contains(comment, lower_case(entry.name.substr(entry.name.rfind('.') + 1)));
    });
    if (!revision_.is_empty()) add_section(Kind::Thrown, wanted.thrown);
  }

  void add_names(Kind kind, const std::vector<Entry>& wanted) {
    const auto first = std::ranges::find_if(
        prose_.tags, [&](const Tag& tag) { return tag.kind == kind && !tag.is_title; });
    std::vector<Entry> section;
    const Tag* previous = nullptr;
    for (const Entry& entry : wanted) {
      std::string_view name = trim(entry.name, "@");
      for (const auto& [old, fresh] : renamed_) {
        if (old.first == kind && fresh == trim(entry.name, "@")) name = old.second;
      }
      if (const auto own = tags_about(kind, name); !own.empty()) {
        previous = own.back();
      } else if (entry.spread.starts_with('*') || name.starts_with('_') ||
                 is_one_of(name, "self cls this") || is_described(name) ||
                 !mentions(subject_.header(), name)) {
        continue;
      } else if (entry.text.empty()) {
        // A comment that lists none describes them in its prose.
        if (first != prose_.tags.end()) lacking_.push_back("does not document " + as_code(name));
      } else if (first == prose_.tags.end()) {
        section.push_back(entry);
      } else {
        Words lines = entry_lines(kind, entry, layout_);
        // Such as TSDoc's `@typeParam`, among which `@template` would be a stranger.
        if (first->form == Form::Doxygen &&
            tokens_of(lines[0])[1] != tokens_of(source_.text(first->span))[1])
          return;
        // Another bullet would begin another list.
        if (first->form == Form::Rustdoc) lines[0][0] = source_.text(first->span)[0];
        previous == nullptr ? revision_.insert_before(*first, lines)
                            : revision_.insert_after(*previous, lines, *previous);
        has_new_entries_ = true;
      }
    }
    add_section(kind, section);
  }

  // After the last tag that may go before it, or else before the first that should follow it.
  void add_section(Kind kind, std::span<const Entry> entries) {
    Words lines = section_lines(kind, entries, layout_);
    if (lines.empty()) return;
    const Tag* last = nullptr;
    const Tag* outer = nullptr;
    for (const Tag& tag : prose_.tags) {
      if (tag.kind == Kind::Other) continue;
      if (rank_of(tag.kind) > rank_of(kind)) {
        if (last != nullptr) break;
        if (tag.is_title) lines.emplace_back();
        return revision_.insert_before(tag, lines);
      }
      last = &tag;
      if (outer == nullptr || tag.is_title || !outer->is_title) outer = &tag;
    }
    if (outer == nullptr) return;
    if (outer->is_title) lines.insert(lines.begin(), "");
    revision_.insert_after(*last, lines, *outer);
  }

  void remove_bare_titles() {
    for (auto title = prose_.tags.begin(); title != prose_.tags.end(); ++title) {
      const auto end = std::find_if(title + 1, prose_.tags.end(), std::mem_fn(&Tag::is_title));
      if (title->is_title && title->kind == Kind::Parameter && title + 1 != end &&
          !has_new_entries_ && !prose_.irregular && revision_.has_own_lines(*title) &&
          std::all_of(title + 1, end, [&](const Tag& tag) { return revision_.is_removed(tag); })) {
        revision_.remove({.span = {title->span.begin, (end - 1)->span.end}});
      }
    }
  }

  const Description& tags_;
  Words lacking_;
  const Function& function_;
  const Subject& subject_;
  const syntax::Source& source_;
  const Prose& prose_;
  Layout layout_;
  Revision revision_;
  std::map<std::pair<Kind, std::string_view>, std::string> renamed_;
  bool has_new_entries_ = false;
};

}  // namespace

Mending mend(const Function& function, const SymbolIndex& project, const Description& tags) {
  const Subject& subject = function.subject;
  const Prose prose = subject.prose();
  if (prose.indirect) return {};
  // The preprocessor may give it other parameters than the grammar sees.
  const bool is_conditional = contains(subject.header(), "#if");
  if (subject.has_error || is_conditional)
    return {.is_unread = std::ranges::any_of(prose.tags, is_signature)};
  return Mender(function, prose, tags).run(project);
}

}  // namespace cognate::comments
