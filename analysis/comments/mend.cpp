#include "analysis/comments/mend.h"

#include <algorithm>

#include "analysis/comments/render.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "analysis/text.h"

namespace cognate::comments {
namespace {

using Kind = Tag::Kind;
using syntax::Language;
using syntax::Span;

constexpr std::string_view kNoParameters = "self cls this void None none";

class Mender {
 public:
  Mender(const Function& function, Prose prose)
      : function_(function),
        subject_(function.subject),
        source_(subject_.tree().source),
        prose_(std::move(prose)),
        layout_(layout_for(subject_, style_of({&subject_, 1}, subject_.language()))) {
    wanted_.summary = std::string(first_sentence(prose_.opening));
    if (!is_harmless(wanted_.summary) || contains(wanted_.summary, "`")) wanted_.summary.clear();
    add_tags(function, wanted_);
  }

  std::optional<Mending> run() && {
    if (!tags(Kind::TypeParameter).empty())
      mend_names(Kind::TypeParameter, wanted_.type_parameters);
    mend_names(Kind::Parameter, wanted_.parameters);
    mend_result();
    if (edits_.empty()) return std::nullopt;
    mend_throws();
    // Of what goes into one place, that which came first stays first.
    std::ranges::stable_sort(
        edits_, {}, [](const Edit& edit) { return std::pair(edit.span.begin, edit.span.end); });
    std::uint32_t copied = subject_.comment.begin;
    for (const auto& [span, text] : edits_) {
      mending_.text.append(source_.text({copied, std::max(copied, span.begin)})).append(text);
      copied = std::max(copied, span.end);
    }
    mending_.text += source_.text({copied, subject_.comment.end});
    return std::move(mending_);
  }

 private:
  struct Edit {
    Span span;
    std::string text;
  };

  // Without titles, and without what names no parameter, such as `options.size` or `...`.
  std::vector<const Tag*> tags(Kind kind) const {
    std::vector<const Tag*> found;
    for (const Tag& tag : prose_.tags) {
      const bool is_name = !tag.name.empty() && tag.name.find_first_of(".[") == std::string::npos &&
                           !is_one_of(tag.name, kNoParameters);
      if (tag.kind == kind &&
          (kind == Kind::Result || (!tag.is_title && (is_name || kind == Kind::Thrown)))) {
        found.push_back(&tag);
      }
    }
    return found;
  }

  std::uint32_t line_of(const Tag& tag) const { return source_.line_of(tag.span.begin); }

  // What stands between two lines that are aligned with this tag.
  std::string separator(const Tag& tag, bool blank = false) const {
    const std::string_view lead = source_.text({source_.line(line_of(tag)).begin, tag.span.begin});
    return std::string(line_end_at(source_, line_of(tag) + 1))
        .append(blank ? lead.substr(0, lead.find_last_not_of(" \t") + 1) : lead);
  }

  void insert(const Words& lines, const Tag& model, std::uint32_t at, bool after) {
    std::string text;
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (after) text += separator(model, lines[index].empty());
      text += lines[index];
      if (!after) text += separator(model, index + 1 < lines.size() && lines[index + 1].empty());
    }
    edits_.push_back({{at, at}, std::move(text)});
  }

  void remove(const Tag& tag) {
    std::uint32_t above = line_of(tag) - 1;
    if (tag.is_title && trim(source_.text(source_.line(above)), " \t/").empty()) --above;
    edits_.push_back(
        {{std::max(source_.line(above).end, subject_.comment.begin), tag.span.end}, ""});
    mending_.only_adds = false;
  }

  // Before the first tag that should follow it, or else after the last one that may go before it.
  void add_section(Kind kind, std::span<const Entry> entries) {
    const auto rank = [](Kind of) {
      return of == Kind::TypeParameter || of == Kind::TypeOf ? Kind::Parameter : of;
    };
    const bool has_titles = prose_.tags.front().is_title;
    Words lines = section_lines(kind, entries, layout_);
    const Tag* last = nullptr;
    const Tag* outer = nullptr;
    for (const Tag& tag : prose_.tags) {
      if (tag.kind == Kind::Other) continue;
      if (rank(tag.kind) > rank(kind) && last == nullptr) {
        if (has_titles) lines.emplace_back();
        return insert(lines, tag, tag.span.begin, false);
      }
      if (rank(tag.kind) > rank(kind)) break;
      last = &tag;
      if (tag.is_title || !has_titles) outer = &tag;
    }
    if (outer == nullptr) return;
    if (has_titles) lines.insert(lines.begin(), "");
    insert(lines, *outer, last->span.end, true);
  }

  // For each wanted entry, its tag or null: by name, then by spelling, then by place.
  std::vector<const Tag*> pair_up(std::vector<const Tag*>& stale,
                                  const std::vector<Entry>& wanted) const {
    const std::vector<const Tag*> all = stale;
    std::vector<const Tag*> paired(wanted.size());
    const auto pair_by = [&](auto matches) {
      for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (paired[index] != nullptr) continue;
        const auto found =
            std::ranges::find_if(stale, [&](const Tag* tag) { return matches(*tag, index); });
        if (found == stale.end()) continue;
        paired[index] = *found;
        std::erase_if(stale, [&](const Tag* tag) { return tag->name == paired[index]->name; });
      }
    };
    pair_by([&](const Tag& tag, std::size_t index) {
      return tag.name == trim(wanted[index].name, "@");
    });
    pair_by([&](const Tag& tag, std::size_t index) {
      return syntax::plain_name(tag.name) == syntax::plain_name(wanted[index].name);
    });
    // A tag may also stand for an argument that the function takes without naming it.
    const bool takes_any =
        std::ranges::any_of(wanted,
                            [](const Entry& entry) { return entry.spread.starts_with('*'); }) ||
        (same_family(subject_.language(), Language::JavaScript) &&
         (contains(source_.text(subject_.span), "arguments") ||
          contains(subject_.header(), "...")));
    if (takes_any) stale.clear();
    pair_by([&](const Tag& tag, std::size_t index) {
      const auto place = static_cast<std::size_t>(std::ranges::find(all, &tag) - all.begin());
      return index == 0 ? place == 0 : place > 0 && all[place - 1] == paired[index - 1];
    });
    return paired;
  }

  void rename(const Tag& tag, const std::string& name) {
    for (const Tag& each : prose_.tags) {
      if ((each.kind == tag.kind || each.kind == Kind::TypeOf) && each.name == tag.name) {
        edits_.push_back({each.name_span, name});
      }
    }
    mending_.only_adds = false;
  }

  // A Sphinx parameter's `:type:` belongs with it.
  std::uint32_t end_of(const Tag& tag) const {
    const Tag* next = &tag + 1;
    const bool has_type =
        &tag != &prose_.tags.back() && next->kind == Kind::TypeOf && next->name == tag.name;
    return (has_type ? *next : tag).span.end;
  }

  void mend_names(Kind kind, const std::vector<Entry>& wanted) {
    const std::vector<const Tag*> all = tags(kind);
    std::vector<const Tag*> stale = all;
    const std::vector<const Tag*> paired = pair_up(stale, wanted);
    std::vector<Entry> first_ones;
    const Tag* previous = nullptr;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      const Entry& entry = wanted[index];
      if (paired[index] != nullptr) {
        previous = paired[index];
        if (previous->name != trim(entry.name, "@")) rename(*previous, entry.name);
      } else if (entry.spread.starts_with('*') || entry.name.starts_with('_') ||
                 is_one_of(entry.name, kNoParameters)) {
        continue;
      } else if (previous != nullptr) {
        insert(entry_lines(kind, entry, layout_), *previous, end_of(*previous), true);
      } else {
        first_ones.push_back(entry);
      }
    }
    for (const Entry& entry : all.empty() ? std::vector<Entry>() : first_ones) {
      insert(entry_lines(kind, entry, layout_), *all[0], source_.line(line_of(*all[0]) - 1).end,
             true);
    }
    if (all.empty() && !first_ones.empty()) add_section(kind, first_ones);
    for (const Tag& tag : prose_.tags) {
      const bool is_stale = std::ranges::count(stale, tag.name, &Tag::name) > 0;
      const bool is_bare_title = tag.is_title && !stale.empty() && wanted.empty();
      if ((tag.kind == kind && (is_stale || is_bare_title)) ||
          (tag.kind == Kind::TypeOf && is_stale))
        remove(tag);
    }
  }

  void mend_result() {
    const std::vector<const Tag*> all = tags(Kind::Result);
    const std::string whole = lower_case(source_.text(subject_.comment));
    // Where no type is written, nothing else shows that the signature has changed.
    const bool may_be_new = !subject_.result.empty() || !edits_.empty();
    if (all.empty() && may_be_new && function_.facts.has_result && !contains(whole, "return") &&
        !contains(whole, "yield") && layout_.style.form != Form::Rustdoc) {
      add_section(Kind::Result, wanted_.result);
    }
    // Where no type is written, a result may come from a subclass or a decorator.
    if (subject_.result != "void" && subject_.result != "None") return;
    for (const Tag* tag : all) {
      const Words words = plain_words(source_.text(tag->span));
      const auto says_so = [](const std::string& word) {
        return is_one_of(word, "void none nothing undefined");
      };
      if (std::ranges::none_of(words, says_so)) remove(*tag);
    }
  }

  void mend_throws() {
    std::vector<Entry> missing;
    std::ranges::copy_if(wanted_.thrown, std::back_inserter(missing), [&](const Entry& entry) {
      return std::ranges::count(subject_.throws, entry.name) > 0 &&
             !contains(source_.text(subject_.comment),
                       entry.name.substr(entry.name.rfind('.') + 1));
    });
    if (!missing.empty()) add_section(Kind::Thrown, missing);
  }

  const Function& function_;
  const Subject& subject_;
  const syntax::Source& source_;
  Prose prose_;
  Layout layout_;
  Description wanted_;
  std::vector<Edit> edits_;
  Mending mending_;
};

}  // namespace

std::optional<Mending> mend(const Function& function) {
  const Subject& subject = function.subject;
  const syntax::Source& source = subject.tree().source;
  Prose prose = subject.prose();
  const auto is_signature = [](const Tag& tag) {
    return tag.kind == Kind::Parameter || tag.kind == Kind::Result;
  };
  const auto is_unsafe = [&](const Tag& tag) {
    const bool opens_comment =
        source.line_of(tag.span.begin) == source.line_of(subject.comment.begin);
    const bool is_odd = tag.kind == Kind::Parameter && !tag.is_title && tag.name != "..." &&
                        !std::ranges::all_of(tag.name, [](char c) {
                          return syntax::is_word_character(c) || contains("$.[]", {&c, 1});
                        });
    return (opens_comment && tag.kind != Kind::Other) || is_odd;
  };
  // These take their tags from elsewhere.
  const std::string text = lower_case(source.text(subject.comment));
  const bool refers =
      contains(text, "inheritdoc") || contains(text, "copydoc") || contains(text, "overload");
  if (subject.has_error || prose.irregular || refers ||
      std::ranges::none_of(prose.tags, is_signature) ||
      std::ranges::any_of(prose.tags, is_unsafe) ||
      std::ranges::count(subject.parameters, "", &syntax::Parameter::name) > 0) {
    return std::nullopt;
  }
  return Mender(function, std::move(prose)).run();
}

}  // namespace cognate::comments
