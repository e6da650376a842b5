#include "analysis/syntax/parsing/function_reparser.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <span>

#include "analysis/syntax/parser.h"
#include "analysis/syntax/parsing/respelling.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

// A smaller file is parsed as quickly whole.
constexpr std::size_t kLeastBytes = 20'000;

std::optional<Span> braces_of(const Tree& tree, const Function& function) {
  const NodeId body = tree.child(function.node, Role::Body);
  if (body == kNone || function.parent != kNone || function.has_error) return std::nullopt;
  const std::string_view text = tree.source.text(tree[body].span);
  if (!text.starts_with('{') || !text.ends_with('}')) return std::nullopt;
  return Span{tree[body].span.begin + 1, tree[body].span.end - 1};
}

// The index of the function between whose braces all differences lie, or kNone.
std::uint32_t edited_function(const Tree& tree, std::string_view after) {
  const std::string_view before = tree.source.text();
  const std::size_t begin = std::ranges::mismatch(before, after).in1 - before.begin();
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    const auto inside = braces_of(tree, tree.functions[index]);
    if (!inside || begin < inside->begin || begin > inside->end) continue;
    const std::string_view rest = before.substr(inside->end);
    return after.size() >= inside->begin + rest.size() && after.ends_with(rest) ? index : kNone;
  }
  return kNone;
}

// A text around one function, without what lies between the other functions' braces.
struct Surroundings {
  std::string above;
  std::string below;

  Surroundings(const Tree& tree, Span own) {
    std::vector<Span> cuts{own};
    for (const Function& function : tree.functions) {
      if (const auto inside = braces_of(tree, function)) cuts.push_back(*inside);
    }
    std::ranges::stable_sort(cuts, {}, &Span::begin);
    std::uint32_t copied = 0;
    for (const Span cut : cuts) {
      if (cut.begin < copied) continue;
      (copied < own.end ? above : below) += tree.source.text({copied, cut.begin});
      copied = cut.end;
    }
    below += tree.source.text().substr(copied);
  }
};

// One function, with those nested in it.
struct Part {
  const Tree& tree;
  std::uint32_t index;

  NodeId node() const { return tree.functions[index].node; }
  Span span() const { return tree[node()].span; }
  std::span<const Node> nodes() const { return {&tree[node()], tree[node()].size}; }
  std::uint32_t end_index() const {
    return std::ranges::lower_bound(tree.functions, tree.end_of(node()), {}, &Function::node) -
           tree.functions.begin();
  }
  bool is_sound() const {
    return !tree.functions[index].has_error &&
           std::ranges::count(nodes(), Kind::Error, &Node::kind) == 0;
  }
};

std::optional<Part> part_at(const Tree& tree, std::size_t begin, std::size_t size) {
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    const Part part{tree, index};
    if (part.span().begin == begin && part.span().end == begin + size &&
        tree.functions[index].parent == kNone && part.is_sound())
      return part;
  }
  return std::nullopt;
}

bool read_alike(const Part& one, const Part& other) {
  const auto reading = [](const Part& part) {
    return [&part, start = part.span().begin](const Node& node) {
      return std::tuple(node.kind, node.role, node.binding, node.size,
                        part.tree.symbols[node.symbol].hash, node.span.begin - start,
                        node.span.end - start);
    };
  };
  return std::ranges::equal(one.nodes(), other.nodes(), {}, reading(one), reading(other));
}

bool have_one_surrounding(const Part& one, const Part& other) {
  const auto rest = [](const Part& part) {
    const Tree& tree = part.tree;
    return std::tuple(tree.language, tree.count_errors(), part.node(),
                      tree.nodes.size() - part.nodes().size(),
                      tree.functions.size() - part.end_index(), part.index);
  };
  return rest(one) == rest(other);
}

// Builds the tree that has `fresh` in the place of `old`. Offsets wrap, so a shift may be negative.
class Splice {
 public:
  Splice(const Part& old, const Part& fresh, std::string text)
      : old_(old),
        fresh_(fresh),
        tree_{.language = old.tree.language,
              .dialect = old.tree.dialect,
              .source = Source(std::move(text))},
        growth_(tree_.source.text().size() - old.tree.source.text().size()) {
    intern(old.tree, 0);
  }

  Tree run() && {
    const std::span<const Node> nodes = old_.tree.nodes;
    const std::uint32_t more_nodes = fresh_.nodes().size() - old_.nodes().size();
    tree_.nodes.reserve(nodes.size() + fresh_.nodes().size());
    for (NodeId id = 0; id < old_.node(); ++id) {
      add(old_.tree, nodes[id]);
      if (old_.tree.end_of(id) > old_.node()) tree_.nodes.back().size += more_nodes;
    }
    for (const Node& node : fresh_.nodes()) add(fresh_.tree, node);
    for (const Node& node : nodes.subspan(old_.tree.end_of(old_.node()))) add(old_.tree, node);

    add_functions(old_.tree, 0, old_.index, 0);
    add_functions(fresh_.tree, fresh_.index, fresh_.end_index(), old_.node() - fresh_.node());
    add_functions(old_.tree, old_.end_index(), old_.tree.functions.size(), more_nodes);
    for (const Part* part : {&old_, &fresh_}) {
      for (const Span comment : part->tree.comments) {
        const bool is_inside =
            part->span().begin <= comment.begin && comment.begin < part->span().end;
        if (is_inside == (part == &fresh_)) tree_.comments.push_back(moved(part->tree, comment));
      }
    }
    std::ranges::sort(tree_.comments, {}, &Span::begin);
    return std::move(tree_);
  }

 private:
  Span moved(const Tree& from, Span span) const {
    const auto move = [&](std::uint32_t offset) {
      if (&from == &fresh_.tree) return offset - fresh_.span().begin + old_.span().begin;
      return offset >= old_.span().end ? offset + growth_ : offset;
    };
    return {move(span.begin), move(span.end)};
  }

  std::uint32_t intern(const Tree& from, std::uint32_t symbol) {
    const std::string_view text = from.text_of_symbol(symbol);
    const auto [entry, is_new] =
        numbers_.try_emplace(from.symbols[symbol].hash, tree_.symbols.size());
    if (is_new) {
      const auto begin = static_cast<std::uint32_t>(tree_.symbol_text.size());
      tree_.symbol_text += text;
      tree_.symbols.push_back(
          {{begin, static_cast<std::uint32_t>(tree_.symbol_text.size())}, entry->first});
    }
    return entry->second;
  }

  void add(const Tree& from, Node node) {
    node.span = moved(from, node.span);
    node.symbol = intern(from, node.symbol);
    tree_.nodes.push_back(node);
  }

  void add_functions(const Tree& from, std::uint32_t first, std::uint32_t end,
                     std::uint32_t node_shift) {
    const std::uint32_t index_shift = tree_.functions.size() - first;
    for (Function function : std::span(from.functions).subspan(first, end - first)) {
      function.node += node_shift;
      function.owner = intern(from, function.owner);
      function.name = moved(from, function.name);
      if (function.parent != kNone) function.parent += index_shift;
      tree_.functions.push_back(function);
    }
  }

  const Part& old_;
  const Part& fresh_;
  Tree tree_;
  std::uint32_t growth_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> numbers_;  // of the symbols, by hash
};

// A directive or a respelling can change how the rest of the file is read.
bool reaches_further(std::string_view before, const std::string& after, Language language) {
  const auto directives = [](std::string_view text) {
    std::vector<std::string_view> lines = split(text, "\r\n");
    std::erase_if(lines, [](std::string_view line) { return !trim(line).starts_with('#'); });
    return lines;
  };
  return directives(before) != directives(after) || with_hidden_code(after, language) != after ||
         respelled(after, language) != after;
}

}  // namespace

std::optional<Tree> FunctionReparser::reparse(const std::string& text) {
  const std::uint32_t index = edited_function(base_, text);
  if (index == kNone || text.size() > kMaxSourceBytes) return std::nullopt;
  const Part old{base_, index};
  const std::string_view old_code = base_.source.text(old.span());
  const std::string code =
      text.substr(old.span().begin, old_code.size() + text.size() - base_.source.text().size());
  if (reaches_further(old_code, code, base_.dialect.language)) return std::nullopt;

  const auto [above, below] = Surroundings(base_, old.span());
  if (std::string before = above + std::string(old_code) + below;
      before != shortened_.source.text())
    shortened_ = parse(std::move(before), base_.dialect);
  const auto as_before = part_at(shortened_, above.size(), old_code.size());
  if (!as_before || !read_alike(old, *as_before)) return std::nullopt;
  Tree after = parse(above + code + below, base_.dialect);
  const auto fresh = part_at(after, above.size(), code.size());
  if (!fresh || !have_one_surrounding(*as_before, *fresh)) return std::nullopt;

  base_ = Splice(old, *fresh, text).run();
  shortened_ = std::move(after);
  return base_;
}

void FunctionReparser::remember(const Tree& tree) {
  // While a function is half typed, the tree in which it was whole serves better.
  const bool is_half_typed = edited_function(base_, tree.source.text()) != kNone &&
                             tree.count_errors() > base_.count_errors();
  if (!is_half_typed) base_ = tree.source.text().size() >= kLeastBytes ? tree : Tree();
}

}  // namespace cognate::syntax
