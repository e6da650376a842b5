#include "analysis/repair/locating/blame.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "analysis/syntax/words.h"
#include "analysis/workspace/visibility.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using workspace::File;

// Log-odds.
constexpr double kMarkedLine = 1.5;
constexpr double kNamedLikeTest = 1.5;
constexpr double kFiledLikeTest = 1.2;
// A function's reach from the failing tests runs from 0 to 1, and its odds start at this.
constexpr double kUnreached = 0.01;
constexpr double kReachOfRest = 0.5;  // of a call beside the marked line
constexpr double kReachOfCallee = 0.55;
constexpr double kLeastReach = 0.01;
// Coverage knows what ran, and leaves less for the calls' names to tell.
constexpr double kWithCoverage = 0.45;
constexpr double kLeastBlameToUndo = -7;
constexpr std::size_t kMostUndos = 24;
constexpr std::size_t kMostUndoneLines = 6;

using FunctionId = std::pair<const File*, std::uint32_t>;

std::set<std::uint64_t> telling_words(std::string_view name) {
  std::set<std::uint64_t> words;
  for (const std::string_view word : syntax::words_in(name)) {
    if (!is_one_of(lower_case(word), "test tests spec get set is to init"))
      words.insert(syntax::word_hash(word));
  }
  return words;
}

// Follows calls by name alone, which needs no types and no run.
class Reach {
 public:
  Reach(const ProjectFiles& project, std::string_view output) {
    for (const workspace::FilePtr& file : project.all()) index(*file);
    for (const Mark& mark : project.marks_in(output)) {
      marked_.emplace(mark.file.get(), mark.line);
      start_at(*mark.file, mark.line);
    }
    for (const std::string_view line : split(output, "\r\n")) {
      const std::string lower = lower_case(line);
      if (!contains(lower, "fail") && !contains(lower, "error") && !contains(lower, "not ok"))
        continue;
      for (const std::string_view word : split(line, " \t.:/()[],'\"")) start_at_test(word);
    }
    while (!waiting_.empty()) {
      const auto [reach, id] = waiting_.extract(std::prev(waiting_.end())).value();
      if (reach_.try_emplace(id, reach).second)
        follow(*id.first, id.first->tree.functions[id.second].node, reach * kReachOfCallee, 0);
    }
  }

  bool is_marked(const File& file, std::uint32_t line) const {
    return marked_.contains({&file, line});
  }

  double blame(const File& file, std::uint32_t function) const {
    const auto known = reach_.find({&file, function});
    const auto is_among = [](std::string_view name,
                             const std::set<std::set<std::uint64_t>>& tests) {
      const std::set<std::uint64_t> own = telling_words(name);
      return !own.empty() && std::ranges::any_of(tests, [&](const auto& test) {
        return std::ranges::includes(test, own);
      });
    };
    return std::log(kUnreached + (known == reach_.end() ? 0 : known->second)) +
           (is_among(file.tree.source.text(file.tree.functions[function].name), test_names_)
                ? kNamedLikeTest
                : 0) +
           (is_among(file.path.stem().native(), test_files_) ? kFiledLikeTest : 0);
  }

 private:
  void index(const File& file) {
    const syntax::Tree& tree = file.tree;
    for (std::uint32_t at = 0; at < tree.functions.size(); ++at) {
      const syntax::Function& function = tree.functions[at];
      by_name_[syntax::name_hash(tree.value(function.node))].emplace_back(&file, at);
      // Operators and the like are called by no name but their class's.
      const std::string_view name = tree.source.text(function.name);
      if (function.constructor || name.starts_with("__") || name.starts_with("operator"))
        by_name_[syntax::name_hash(tree.text_of_symbol(function.owner))].emplace_back(&file, at);
    }
  }

  void follow(const File& file, NodeId root, double reach, std::uint32_t marked_line) {
    const syntax::Tree& tree = file.tree;
    for (NodeId id = root + 1; id < tree.end_of(root); ++id) {
      const Kind kind = tree[id].kind;
      if (kind != Kind::Call && kind != Kind::New && kind != Kind::Member && kind != Kind::Name)
        continue;
      const auto callees = by_name_.find(syntax::name_hash(tree.value(id)));
      if (tree[id].symbol == 0 || callees == by_name_.end()) continue;
      const bool is_beside =
          marked_line != 0 && tree.source.line_of(tree[id].span.begin) != marked_line;
      const double share = reach * (is_beside ? kReachOfRest : 1);
      for (const FunctionId& callee : callees->second) {
        const double own =
            callee.first == &file ? share : share / std::sqrt(callees->second.size());
        if (own >= kLeastReach && !reach_.contains(callee)) waiting_.emplace(own, callee);
      }
    }
  }

  void start_at(const File& file, std::uint32_t line) {
    const syntax::Tree& tree = file.tree;
    // A test is often a callback without a name, or a script's own statements.
    NodeId around = 0;
    for (NodeId id = 1; id < tree.nodes.size(); ++id) {
      if (syntax::is_callable(tree[id].kind) && tree.source.line_of(tree[id].span.begin) < line &&
          tree.source.last_line_of(tree[id].span) >= line)
        around = id;
    }
    follow(file, around, 1, line);
    test_files_.insert(telling_words(file.path.stem().native()));
    if (const std::uint32_t function = tree.function_at_line(line); function != kNone) {
      waiting_.emplace(1, FunctionId{&file, function});
      test_names_.insert(telling_words(tree.source.text(tree.functions[function].name)));
    }
  }

  void start_at_test(std::string_view name) {
    constexpr std::size_t kShortestName = 5;
    const auto named = by_name_.find(syntax::name_hash(name));
    if (name.size() < kShortestName || named == by_name_.end()) return;
    for (const auto& [file, function] : named->second) {
      if (file->tree.source.text(file->tree.functions[function].name) != name) continue;
      waiting_.emplace(1 / std::sqrt(named->second.size()), FunctionId{file, function});
      test_names_.insert(telling_words(name));
      if (named->second.size() == 1) test_files_.insert(telling_words(file->path.stem().native()));
    }
  }

  std::unordered_map<std::uint64_t, std::vector<FunctionId>> by_name_;
  std::set<std::pair<const File*, std::uint32_t>> marked_;
  std::set<std::set<std::uint64_t>> test_names_;
  std::set<std::set<std::uint64_t>> test_files_;
  std::set<std::pair<double, FunctionId>> waiting_;
  std::map<FunctionId, double> reach_;
};

// By line, the innermost function that is no test.
std::vector<std::uint32_t> functions_by_line(const workspace::FilePtr& file, bool with_tests) {
  const syntax::Tree& tree = file->tree;
  std::vector<std::uint32_t> owners(tree.source.line_count() + 2, kNone);
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    const syntax::Span span = tree[tree.functions[index].node].span;
    const bool is_test = !with_tests && workspace::FunctionRef{file, index}.kind() ==
                                            workspace::DefinitionKind::Test;
    std::fill(&owners[tree.source.line_of(span.begin)], &owners[tree.source.last_line_of(span) + 1],
              is_test ? kNone : index);
  }
  return owners;
}

}  // namespace

workspace::Files code_under_test(const ProjectFiles& project, std::string_view command) {
  workspace::Files files = project.all();
  std::erase_if(files, [&](const workspace::FilePtr& file) {
    return workspace::is_test_or_example(file->path.lexically_relative(project.root())) ||
           file->path.stem() == "conftest";
  });
  // A script that the command runs is the test, but a file that it compiles may be the code.
  workspace::Files unnamed = files;
  for (const std::string_view word : split(command, " \t\n'\";&|()=")) {
    for (const workspace::FilePtr& file : project.named(word)) {
      if (traits_of(file->tree.language).dynamic_types) std::erase(unnamed, file);
    }
  }
  return unnamed.empty() ? files : unnamed;
}

Blame blame_lines(const ProjectFiles& project, const workspace::Files& mendable,
                  std::string_view output, const Spectrum& spectrum,
                  std::vector<RecentChange> changes) {
  const Reach reach(project, output);
  std::map<std::pair<const File*, std::uint32_t>, double> by_change;
  for (const auto& [undo, blame] : changes) {
    for (std::uint32_t line = std::min(undo.start_line, undo.end_line);
         line <= std::max(undo.start_line, undo.end_line); ++line)
      by_change.try_emplace({undo.file.get(), line}, blame);
  }
  Blame found;
  std::map<std::pair<const File*, std::uint32_t>, double> of_changed;
  for (const workspace::FilePtr& file : mendable) {
    const std::vector<std::uint32_t> owners = functions_by_line(file, mendable.size() == 1);
    std::map<std::uint32_t, double> by_function;
    for (std::uint32_t line = 1; line < owners.size(); ++line) {
      if (owners[line] == kNone) continue;
      const auto [own, is_new] = by_function.try_emplace(owners[line]);
      if (is_new) own->second = reach.blame(*file, owners[line]);
      const std::optional<double> covered = spectrum.blame(*file, line);
      const auto changed = by_change.find({file.get(), line});
      const double blame = (covered ? *covered + (kWithCoverage * own->second) : own->second) +
                           (reach.is_marked(*file, line) ? kMarkedLine : 0) +
                           (changed == by_change.end() ? 0 : changed->second);
      found.lines.push_back({file, line, blame});
      if (changed != by_change.end()) of_changed[changed->first] = blame;
    }
  }
  std::ranges::stable_sort(found.lines, std::greater(), &BlamedLine::blame);
  const double most = found.lines.empty() ? 0 : found.lines.front().blame;
  for (BlamedLine& line : found.lines) line.blame -= most;

  // A constant is in no function, and in no test's coverage.
  for (auto& [undo, blame] : changes) {
    const auto known = of_changed.find({undo.file.get(), std::min(undo.start_line, undo.end_line)});
    blame = (known == of_changed.end() ? blame + std::log(kUnreached) : known->second) - most;
  }
  std::ranges::stable_sort(changes, std::greater(), &RecentChange::blame);
  for (auto& [undo, blame] : changes) {
    const std::size_t size = std::max<std::size_t>(undo.end_line + 1 - undo.start_line,
                                                   std::ranges::count(undo.replacement, '\n'));
    if (blame >= kLeastBlameToUndo && size <= kMostUndoneLines && found.undos.size() < kMostUndos)
      found.undos.push_back(std::move(undo));
  }
  return found;
}

}  // namespace cognate::repair
