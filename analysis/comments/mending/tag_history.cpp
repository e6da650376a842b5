#include "analysis/comments/mending/tag_history.h"

#include <algorithm>
#include <deque>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/git/git.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::size_t kMaxCommits = 10;

// Without white space, which a checkout or a formatter may change.
std::vector<std::string_view> words_at(const Subject& subject, syntax::Span span) {
  return split(subject.tree().source.text(span), " \t\r\n");
}

bool has_same_signature(const Subject& left, const Subject& right) {
  return left.name == right.name && left.owner == right.owner &&
         words_at(left, {left.name_span.end, left.header_end}) ==
             words_at(right, {right.name_span.end, right.header_end});
}

// The one function in `older` that became `function`, which stands in `newer`; else null.
const Subject* predecessor_of(const Subject& function, const Outline& newer, const Outline& older) {
  const auto is_gone = [&](const Subject& old) {
    return std::ranges::none_of(newer, [&](const Subject& other) {
      return &other != &function &&
             (old.name == function.name ? has_same_signature(old, other)
                                        : old.name == other.name && old.owner == other.owner);
    });
  };
  std::vector<const Subject*> namesakes;
  std::vector<const Subject*> same_comment;
  const auto comment = words_at(function, function.comment);
  for (const Subject& old : older) {
    if (old.is_class || old.owner != function.owner || old.comment.end == 0) continue;
    const bool has_comment = words_at(old, old.comment) == comment;
    if ((old.name != function.name && !has_comment) || !is_gone(old)) continue;
    if (old.name == function.name) namesakes.push_back(&old);
    if (has_comment) same_comment.push_back(&old);
  }
  if (namesakes.size() == 1) return namesakes[0];
  return same_comment.size() == 1 ? same_comment[0] : nullptr;
}

bool has_tag(const Subject& old, const Tag& tag, const Subject& function) {
  return std::ranges::any_of(old.prose().tags, [&](const Tag& other) {
    return other.kind == tag.kind && words_at(old, other.span) == words_at(function, tag.span);
  });
}

}  // namespace

// A file's versions from the present one back, each parsed when it is first needed.
class History::Versions {
 public:
  Versions(workspace::FilePtr file, const Opened& opened) : file_(std::move(file)) {
    texts_.push_back(file_->tree.source.text());
    try {
      if (std::error_code absent; std::filesystem::exists(file_->path, absent))
        add(syntax::decode(workspace::read_bytes(file_->path)));
      if (const auto first = opened.find(file_->path); first != opened.end()) add(first->second);
      add_commits(std::filesystem::weakly_canonical(file_->path));
    } catch (const std::runtime_error&) {
      return;  // less evidence means fewer edits, and what is left is reported
    }
  }

  // Null past the oldest. One that cannot be parsed is empty.
  const Outline* at(std::size_t age) {
    const std::scoped_lock lock(mutex_);
    if (age >= texts_.size()) return nullptr;
    while (outlines_.size() <= age)
      outlines_.push_back(parsed(std::move(texts_[outlines_.size()])));
    return &outlines_[age];
  }

 private:
  void add(std::string text) {
    if (text != texts_.back()) texts_.push_back(std::move(text));
  }

  void add_commits(const std::filesystem::path& path) {
    const auto repository = workspace::Repository::around(path.parent_path());
    if (!repository || !repository->has_commits()) return;
    for (const std::string& commit : repository->commits_of(path, kMaxCommits)) {
      if (auto bytes = repository->read(commit, path)) add(syntax::decode(std::move(*bytes)));
    }
  }

  Outline parsed(std::string text) const try {
    return outline_of(std::make_shared<const workspace::File>(
        file_->path, syntax::parse(std::move(text), file_->tree.dialect)));
  } catch (const Error&) {
    return {};
  }

  workspace::FilePtr file_;
  std::vector<std::string> texts_;
  std::mutex mutex_;
  std::deque<Outline> outlines_;
};

History::History(Opened opened) : opened_(std::move(opened)) {}
History::~History() = default;

Fate History::fate_of(const Tag& tag, const Subject& function) const {
  Versions* versions = nullptr;
  {
    const std::scoped_lock lock(mutex_);
    auto& known = versions_[function.file];
    if (!known) known = std::make_unique<Versions>(function.file, opened_);
    versions = known.get();
  }
  const Outline* newer = versions->at(0);
  const auto present = std::ranges::find(*newer, function.name_span, &Subject::name_span);
  if (present == newer->end()) return {};
  std::vector<const Subject*> lineage{&*present};
  for (std::size_t age = 1; !describes_something(tag, *lineage.back()); ++age) {
    const Outline* older = versions->at(age);
    const Subject* old =
        older == nullptr ? nullptr : predecessor_of(*lineage.back(), *newer, *older);
    if (old != nullptr && old->has_error) continue;  // it was saved half typed
    // An author who has rewritten the tag since may mean something else by it.
    if (old == nullptr || !has_tag(*old, tag, function)) return {};
    lineage.push_back(old);
    newer = older;
  }
  std::ranges::reverse(lineage);
  return fate_along(lineage, tag);
}

}  // namespace cognate::comments
