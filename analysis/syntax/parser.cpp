#include "analysis/syntax/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/syntax/parsing/flatten.h"
#include "analysis/syntax/parsing/function_reparser.h"
#include "analysis/syntax/parsing/grammar.h"
#include "analysis/syntax/parsing/half_typed.h"
#include "analysis/syntax/parsing/macros.h"
#include "analysis/syntax/parsing/markup.h"
#include "analysis/syntax/parsing/read_declarations.h"
#include "analysis/syntax/parsing/respelling.h"
#include "analysis/syntax/parsing/unify.h"
#include "analysis/syntax/synonyms.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

// What the grammar sees: the same bytes at the same offsets, but for what would derail it.
std::string parseable(const std::string& text, Dialect dialect) {
  if (text.size() > kMaxSourceBytes) {
    throw Error(fmt::format("larger than {} MiB", kMaxSourceBytes >> 20U));
  }
  std::string masked = text;
  for (auto at = masked.find('\r'); at != std::string::npos; at = masked.find('\r', at + 1)) {
    if (masked[at + 1] != '\n') masked[at] = '\n';
  }
  if (dialect.container == Container::Markup) mask_markup(masked);
  const Hooks& hooks = synonyms_for(dialect).hooks;
  if (hooks.preprocessor) mask_preprocessor(masked, hooks.macros);
  return masked;
}

void check_function_nesting(const Tree& tree) {
  // Each function is read again with every one around it, so depth costs its square.
  constexpr std::uint32_t kMaxDepth = 100;
  std::vector<std::uint32_t> depths;
  depths.reserve(tree.functions.size());
  for (const Function& function : tree.functions) {
    depths.push_back(function.parent == kNone ? 1 : depths[function.parent] + 1);
    if (depths.back() > kMaxDepth) {
      throw Error(fmt::format("functions nested more than {} levels deep", kMaxDepth));
    }
  }
}

void add_error(Workbench& bench, Draft& unit, Span span) {
  for (Drafts* siblings = &unit.children;;) {
    const auto next = std::ranges::find_if(
        *siblings, [&](const Draft* each) { return each->span.end > span.begin; });
    if (next == siblings->end() || (*next)->kind != Kind::Class ||
        (*next)->span.begin > span.begin) {
      siblings->insert(next, bench.make(Kind::Error, span));
      return;
    }
    siblings = &(*next)->children;
  }
}

// `unread` is text outside any function that the grammar was not shown.
Tree unified_tree(const TSTree* grammar_tree, std::string text, Dialect dialect,
                  std::optional<Span> unread = {}) {
  Tree tree{.language = dialect.language, .dialect = dialect, .source = Source(std::move(text))};
  const Synonyms& synonyms = synonyms_for(dialect);
  Workbench bench(synonyms, tree.source);
  const Unified unified = unify(grammar_tree, bench);
  if (unread) add_error(bench, *unified.unit, *unread);
  flatten(*unified.unit, synonyms, tree);
  check_function_nesting(tree);
  tree.comments = std::move(bench.comments);
  std::ranges::sort(tree.comments, {}, &Span::begin);
  const bool is_shared = dialect.shared_header || dialect.container == Container::Markup;
  if (is_shared && !unified.beyond_c) tree.language = base_language(dialect.language);
  return tree;
}

bool has_error(const GrammarTree& tree) { return ts_node_has_error(ts_tree_root_node(tree.get())); }

std::string blanked(std::string text, Span line) {
  std::fill(text.begin() + line.begin, text.begin() + line.end, ' ');
  return text;
}

// A text without a line that is still being typed.
struct Blanked {
  Span line;
  std::string masked;
  GrammarTree tree;
};

// Without the line at which the parser fails, or one just above, if that ends all errors.
std::optional<Blanked> without_failing_line(const std::string& masked, Dialect dialect) {
  constexpr int kTries = 3;
  const Source source(masked);
  int tries = 0;
  // The parser stands at the end of the last token that it could take.
  for (auto number = first_error_line(masked, dialect) + 1; number > 0 && tries < kTries;
       --number) {
    const Span line = source.line(number);
    if (trim(source.text(line)).empty()) continue;
    ++tries;
    std::string rest = blanked(masked, line);
    if (GrammarTree tree = run_grammar(rest, dialect); !has_error(tree))
      return Blanked{line, std::move(rest), std::move(tree)};
  }
  return std::nullopt;
}

std::optional<Blanked> without_half_typed_line(const GrammarTree& tree, const std::string& masked,
                                               Dialect dialect) {
  constexpr std::size_t kMostBytesToRetry = 200'000;
  if (!has_error(tree)) return std::nullopt;
  // Macros leave errors in code that is complete, and indentation keeps an error in its block.
  const Traits& traits = traits_of(dialect.language);
  if (!traits.hooks.macros && !traits.indented_blocks && masked.size() < kMostBytesToRetry &&
      has_spreading_error(tree.get())) {
    if (auto found = without_failing_line(masked, dialect)) return found;
  }
  const auto line = half_typed_line(tree.get(), masked);
  if (!line) return std::nullopt;
  std::string rest = blanked(masked, *line);
  GrammarTree rest_tree = rerun_grammar(tree, masked, rest, dialect);
  return Blanked{*line, std::move(rest), std::move(rest_tree)};
}

// A text as one grammar sees it.
struct Reading {
  Dialect dialect;
  std::string masked;
  GrammarTree grammar_tree;
  Tree tree;
};

// The better of two trees: the reading's, and one without a line that is still being typed.
Tree mended(Reading reading) {
  Tree& tree = reading.tree;
  const Dialect dialect = reading.dialect;
  const auto without = without_half_typed_line(reading.grammar_tree, reading.masked, dialect);
  if (!without) return std::move(tree);
  const auto& [line, masked, grammar_tree] = *without;
  Tree repaired = unified_tree(grammar_tree.get(), tree.source.text(), dialect);
  for (Function& function : repaired.functions) {
    const Span span = repaired[function.node].span;
    // In Python the line may be the function's last, and so lie just past it.
    const std::size_t reach = masked.find_first_not_of(
        " \t\r\n", synonyms_for(dialect).indented_blocks ? span.end : span.end - 1);
    if (span.begin < line.end && line.begin < reach) function.has_error = true;
  }
  if (repaired.count_errors() == 0)
    repaired = unified_tree(grammar_tree.get(), tree.source.text(), dialect, line);
  repaired.dialect = tree.dialect;
  if (dialect != tree.dialect) repaired.language = tree.language;
  const auto sound = [](const Tree& each) {
    return std::ranges::count_if(each.functions, [](const Function& function) {
      return !function.has_error && function.parent == kNone;
    });
  };
  return sound(repaired) > sound(tree) ? std::move(repaired) : std::move(tree);
}

// The same file, as the grammar of `dialect` reads the text `shown`.
Reading reread(const Reading& first, const std::string& shown, Dialect dialect) {
  std::string masked = parseable(shown, dialect);
  // What is reused of a tree with errors may be part of the misreading.
  GrammarTree grammar_tree = dialect == first.dialect && !has_error(first.grammar_tree)
                                 ? rerun_grammar(first.grammar_tree, first.masked, masked, dialect)
                                 : run_grammar(masked, dialect);
  Tree tree = unified_tree(grammar_tree.get(), first.tree.source.text(), dialect);
  if (dialect != first.tree.dialect) tree.language = first.tree.language;
  tree.dialect = first.tree.dialect;
  return {dialect, std::move(masked), std::move(grammar_tree), std::move(tree)};
}

// The grammar can lose a function without leaving an error in the unified tree.
bool is_better(const Tree& tree, const Tree& other) {
  const std::size_t errors = tree.count_errors();
  const std::size_t other_errors = other.count_errors();
  return errors != other_errors ? errors < other_errors
                                : tree.functions.size() > other.functions.size();
}

// The dialect to try on a text that has errors in its own.
Dialect second_dialect(const Tree& tree) {
  // A header in C may use the keywords of C++ as names.
  if (tree.dialect.shared_header && tree.language != tree.dialect.language &&
      std::ranges::any_of(tree.functions, &Function::has_error)) {
    return {tree.language};
  }
  const Traits& traits = traits_of(tree.dialect.language);
  const auto typed = language_named(traits.typed_as);
  const bool is_typed =
      typed && typed != tree.dialect.language && contains(tree.source.text(), traits.typed_mark);
  return is_typed ? Dialect{*typed, true} : tree.dialect;
}

// A second parse costs as much as the first, and mends nothing far from what was respelled.
bool differs_near_error(std::string_view respelled, const Source& source, const GrammarTree& tree) {
  constexpr std::uint32_t kNearLines = 20;
  return std::ranges::any_of(errors_in(tree.get()), [&](TSNode error) {
    const std::uint32_t first = source.line_of(ts_node_start_byte(error));
    const Span near{source.line(std::max(first, kNearLines + 1) - kNearLines).begin,
                    source.line(source.line_of(ts_node_end_byte(error)) + kNearLines).end};
    return respelled.substr(near.begin, near.end - near.begin) != source.text(near);
  });
}

// Valid code may be spelled in a way that the grammar does not know, or does not look into.
Tree best_reading(const GrammarTree& grammar_tree, std::string masked, std::string text,
                  Dialect dialect) {
  std::string shown = text;
  Reading best{dialect, std::move(masked), GrammarTree(ts_tree_copy(grammar_tree.get())),
               unified_tree(grammar_tree.get(), std::move(text), dialect)};
  if (has_error(grammar_tree)) {
    const Dialect second = second_dialect(best.tree);
    std::string plain = respelled(shown, second.language);
    if (second != dialect || differs_near_error(plain, best.tree.source, grammar_tree)) {
      if (Reading other = reread(best, plain, second); is_better(other.tree, best.tree)) {
        best = std::move(other);
        shown = std::move(plain);
      }
    }
  }
  if (const std::string revealed = with_hidden_code(shown, best.dialect.language);
      revealed != shown) {
    Reading other = reread(best, revealed, best.dialect);
    if (other.tree.count_errors() <= best.tree.count_errors()) best = std::move(other);
  }
  return mended(std::move(best));
}

std::size_t count_sound(const Declarations& declarations) {
  return std::ranges::count_if(declarations.found, [](const Declaration& each) {
    return !each.has_error && !each.is_local;
  });
}

Declarations mended_declarations(const std::string& masked, const std::string& text,
                                 Dialect dialect) {
  const Synonyms& synonyms = synonyms_for(dialect);
  const GrammarTree tree = run_grammar(masked, dialect);
  Declarations declarations = read_declarations(tree.get(), synonyms, text, masked);
  const auto without = without_half_typed_line(tree, masked, dialect);
  if (!without) return declarations;
  const Span line = without->line;
  Declarations repaired = read_declarations(without->tree.get(), synonyms, text, without->masked);
  for (Declaration& each : repaired.found) {
    each.has_error |= each.span.begin < line.end && line.begin < each.header_end;
  }
  return count_sound(repaired) > count_sound(declarations) ? repaired : declarations;
}

}  // namespace

Tree parse(std::string text, Dialect dialect) {
  const GrammarArena arena;
  std::string masked = parseable(text, dialect);
  const GrammarTree tree = run_grammar(masked, dialect);
  return best_reading(tree, std::move(masked), std::move(text), dialect);
}

bool is_grammatical(const std::string& text, Dialect dialect) {
  const GrammarArena arena;
  return !has_error(run_grammar(parseable(text, dialect), dialect));
}

Declarations declarations_in(const std::string& text, Dialect dialect) {
  const GrammarArena arena;
  Declarations declarations = mended_declarations(parseable(text, dialect), text, dialect);
  // A prototype may be misread without an error.
  if (!traits_of(dialect.language).hooks.headers &&
      std::ranges::none_of(declarations.found, &Declaration::has_error))
    return declarations;
  const std::string plain = respelled(text, dialect.language);
  if (plain == text) return declarations;
  Declarations other = mended_declarations(parseable(plain, dialect), text, dialect);
  return count_sound(other) > count_sound(declarations) ? std::move(other)
                                                        : std::move(declarations);
}

struct IncrementalParser::State {
  Dialect dialect;
  std::string text;
  GrammarTree tree;  // of `text`; null if that has errors
  FunctionReparser functions;
};

IncrementalParser::IncrementalParser(Dialect dialect) : state_(std::make_unique<State>(dialect)) {}
IncrementalParser::IncrementalParser(IncrementalParser&&) noexcept = default;
IncrementalParser& IncrementalParser::operator=(IncrementalParser&&) noexcept = default;
IncrementalParser::~IncrementalParser() = default;

Tree IncrementalParser::parse(std::string text) {
  if (auto spliced = state_->functions.reparse(text)) return std::move(*spliced);
  const Dialect dialect = state_->dialect;
  std::string masked = parseable(text, dialect);
  GrammarTree tree = std::move(state_->tree);
  if (tree) tree = rerun_grammar(tree, state_->text, masked, dialect);
  // Text with errors must read as it would from the disk.
  if (!tree || has_error(tree)) tree = run_grammar(masked, dialect);
  Tree result = best_reading(tree, masked, std::move(text), dialect);
  state_->functions.remember(result);
  state_->text = std::move(masked);
  if (!has_error(tree)) state_->tree = std::move(tree);
  return result;
}

}  // namespace cognate::syntax
