// The only edits that an author's comment can get: new lines, a new name in place of an old one,
// and the removal of a tag's own lines. The result is read again, and is given out only if every
// other tag and the first paragraph read as they did.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "analysis/comments/describing/english.h"
#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

class Revision {
 public:
  // `prose` is the subject's, and both outlive this.
  Revision(const Subject& subject, const Prose& prose);

  // Whether nothing but the comment's margin shares the tag's lines.
  bool has_own_lines(const Tag& tag) const;
  bool is_removed(const Tag& tag) const { return removed_.contains(line_of(tag.span.begin)); }
  bool is_empty() const { return inserted_.empty() && only_adds(); }
  bool only_adds() const { return removed_.empty() && renamed_.empty(); }

  // These take tags with lines of their own. New lines are aligned with `model`.
  void insert_before(const Tag& tag, const Words& lines);
  void insert_after(const Tag& tag, const Words& lines, const Tag& model);
  void remove(const Tag& tag);
  void rename(syntax::Span span, const std::string& name) {
    renamed_[span.begin] = {span.end, name};
  }

  // Whole lines in place of the comment's, or nothing if they would not read as intended.
  std::string text() const;

 private:
  std::uint32_t line_of(std::uint32_t offset) const { return source_.line_of(offset); }
  std::string_view margin_of(const Tag& tag) const;
  void insert(std::uint32_t before, const Words& lines, const Tag& model);
  std::string renamed_text(syntax::Span span) const;
  bool is_idle_gap(std::uint32_t line) const;
  bool reads_as_intended(const std::string& text) const;

  const Subject& subject_;
  const Prose& prose_;
  const syntax::Source& source_;
  std::uint32_t first_;
  std::uint32_t last_;
  std::map<std::uint32_t, std::string> inserted_;  // by the line that they go before
  std::set<std::uint32_t> removed_;
  std::map<std::uint32_t, std::pair<std::uint32_t, std::string>>
      renamed_;  // by offset, with the end
};

}  // namespace cognate::comments
