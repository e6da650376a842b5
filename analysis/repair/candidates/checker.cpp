#include "analysis/repair/candidates/checker.h"

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

// With more, as when its main header is missing, Clang cannot judge a file, and lists only some.
constexpr std::size_t kMostErrors = 300;

// Of the outermost function around a line.
NameSet names_around(const syntax::Tree& tree, std::uint32_t line, syntax::Kind kind) {
  NameSet names;
  const std::uint32_t function = tree.outermost_function_at_line(line);
  if (function == syntax::kNone) return names;
  const syntax::NodeId root = tree.functions[function].node;
  for (syntax::NodeId id = root; id < tree.end_of(root); ++id) {
    if (tree[id].kind == kind && tree.source.text(tree[id].span) == tree.value(id))
      names.emplace(tree.value(id));
  }
  return names;
}

// Whether a variable is now used where nothing declares it.
bool strands_a_variable(const syntax::Tree& before, const syntax::Tree& after, std::uint32_t line) {
  const NameSet locals = names_around(before, line, syntax::Kind::Local);
  const NameSet free = names_around(before, line, syntax::Kind::Name);
  return std::ranges::any_of(
      names_around(after, line, syntax::Kind::Name),
      [&](const std::string& name) { return locals.contains(name) && !free.contains(name); });
}

// A notebook's code holds placeholders for its magics.
bool fits_its_file(const Patch& patch, const workspace::File& file) try {
  if (file.tree.dialect.container == syntax::Container::Notebook)
    workspace::edited_bytes(file, {patch.edit_in(file.tree.source)});
  return true;
} catch (const Error&) {
  return false;
}

// Each once: where a header is missing, every use of its names is an error, in right code too.
std::set<std::string> messages_of(const std::vector<compiler::Problem>& problems) {
  std::set<std::string> messages;
  for (const compiler::Problem& problem : problems) messages.insert(problem.message);
  return messages;
}

}  // namespace

Checker::Checker(const workspace::File& file, compiler::Compiler* compiler)
    : file_(&file), tree_(&file.tree), compiler_(compiler), parser_(file.tree.dialect) {
  if (compiler != nullptr) {
    compiler_errors_ = messages_of(compiler->errors());
    is_understood_ = compiler->errors().size() <= kMostErrors;
    return;
  }
  for (const syntax::Node& node : tree_->nodes) {
    if (node.kind == syntax::Kind::Error)
      error_lines_.push_back(tree_->source.line_of(node.span.begin));
  }
}

// Clang finds no error in a branch that the preprocessor skips, not even a stray `@`.
bool Checker::is_compiled(const Patch& patch, std::string patched) {
  const std::uint32_t begin = patch.edit_in(tree_->source).span.begin;
  const std::size_t directive = std::string_view(patched).substr(0, begin).rfind('#');
  if (directive == std::string_view::npos) return true;
  const auto [known, is_new] = compiled_after_.try_emplace(directive);
  if (is_new) known->second = !compiler_->errors(patched.insert(begin, "@\n")).empty();
  return known->second;
}

// The tree has no errors in the imports and directives that it leaves out, and Clang only warns of
// words after an `#include`.
bool Checker::breaks_top_level(const Patch& patch, const std::string& patched) {
  if (tree_->function_at_line(patch.start_line) != syntax::kNone ||
      tree_->function_at_line(patch.end_line) != syntax::kNone)
    return false;
  const std::string_view first = trim(patch.replacement);
  const std::string_view old = trim(tree_->source.text(patch.edit_in(tree_->source).span));
  const auto jumps = [](std::string_view line) {
    return is_one_of(line.substr(0, line.find_first_of(" ;(")), "return break continue yield");
  };
  if (jumps(first) && !jumps(old)) return true;
  if (!was_grammatical_)
    was_grammatical_ = syntax::is_grammatical(tree_->source.text(), tree_->dialect);
  return *was_grammatical_ && !syntax::is_grammatical(patched, tree_->dialect);
}

std::optional<Patch> Checker::check(Patch patch) {
  std::string text = patch.applied_to(tree_->source);
  if (breaks_top_level(patch, text)) return std::nullopt;
  if (is_understood_) {
    const std::set<std::string> errors = messages_of(compiler_->errors(text));
    if (!std::ranges::includes(compiler_errors_, errors)) return std::nullopt;
    // With errors left, Clang may not have looked at the line at all.
    if (errors.empty() && is_compiled(patch, text)) {
      patch.checked = Checked::Compiled;
      return patch;
    }
  }
  const syntax::Tree patched = parser_.parse(std::move(text));
  if (!workspace::parses_as_well(patched, *tree_) || !fits_its_file(patch, *file_))
    return std::nullopt;
  const std::uint32_t kept_line = patch.replacement.empty() || patch.end_line < patch.start_line
                                      ? patch.start_line - 1
                                      : patch.start_line;
  if (strands_a_variable(*tree_, patched, kept_line)) return std::nullopt;
  // A line that is still broken may only be recovered from with fewer errors.
  const std::uint32_t function = patched.function_at_line(kept_line);
  patch.removes_error |= patched.count_errors() < tree_->count_errors() &&
                         function != syntax::kNone && !patched.functions[function].has_error;
  return patch;
}

}  // namespace cognate::repair
