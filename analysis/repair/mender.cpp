#include "analysis/repair/mender.h"

#include <algorithm>

#include "analysis/repair/candidates/advice.h"
#include "analysis/repair/candidates/line_format.h"
#include "analysis/repair/reading/neighbours.h"
#include "analysis/repair/reading/surroundings.h"

namespace cognate::repair {
namespace {

using syntax::kNone;

// A line of a long string, or one that opens one, cannot be rebuilt from its lexemes.
bool is_cut_by_string(const syntax::Tree& tree, std::uint32_t number) {
  const syntax::Span line = tree.source.line(number);
  return std::ranges::any_of(tree.nodes, [&](const syntax::Node& node) {
    return node.kind == syntax::Kind::String && node.span.begin < line.end &&
           node.span.end > line.end;
  });
}

// The statement, field or table outside every function that holds the line, or kNone.
syntax::NodeId statement_at(const syntax::Tree& tree, std::uint32_t line) {
  for (syntax::NodeId id = 1; id < tree.nodes.size();) {
    const syntax::Span span = tree[id].span;
    if (tree.source.line_of(span.begin) > line || tree.source.last_line_of(span) < line) {
      id = tree.end_of(id);
      continue;
    }
    const auto next = std::ranges::lower_bound(tree.functions, id, {}, &syntax::Function::node);
    const bool holds_function = next != tree.functions.end() && next->node < tree.end_of(id);
    if (!holds_function && tree[id].kind != syntax::Kind::Class) return id;
    ++id;
  }
  return kNone;
}

// For a line that the tree leaves out, such as an import or a directive, or a class's header.
syntax::NodeId add_node_for(syntax::Tree& tree, std::uint32_t line) {
  const syntax::Span span = tree.source.line(line);
  syntax::NodeId id = 1;
  while (id < tree.nodes.size() && tree[id].span.begin < span.begin) ++id;
  for (syntax::NodeId above = 0; above < id; ++above) {
    if (above == 0 || tree.end_of(above) > id) ++tree.nodes[above].size;
  }
  tree.nodes.insert(tree.nodes.begin() + id, {.span = span});
  for (syntax::Function& function : tree.functions) function.node += function.node >= id ? 1 : 0;
  return id;
}

// All of the search reads functions, so a constant, a table or an import is listed as one.
workspace::FilePtr read_for(const workspace::FilePtr& file, std::optional<std::uint32_t> line) {
  if (!line || file->tree.function_at_line(*line) != kNone) return file;
  const auto copy = std::make_shared<workspace::File>(*file);
  syntax::NodeId statement = statement_at(file->tree, *line);
  if (statement == kNone) statement = add_node_for(copy->tree, *line);
  std::vector<syntax::Function>& functions = copy->tree.functions;
  const auto next = std::ranges::lower_bound(functions, statement, {}, &syntax::Function::node);
  const auto index = static_cast<std::uint32_t>(next - functions.begin());
  for (syntax::Function& function : functions) {
    if (function.parent != kNone && function.parent >= index) ++function.parent;
  }
  functions.insert(next, {.node = statement});
  return copy;
}

}  // namespace

Mender::Mender(const Request& request, workspace::FilePtr file, Context context)
    : request_(request),
      file_(std::move(file)),
      context_(std::move(context)),
      reading_(read_for(file_, request.line)),
      listing_(reading_->tree) {}

void Mender::open_compiler() {
  if (compiler() == nullptr && !checker_)
    own_compiler_.emplace(file_->path, file_->tree.source.text(), compiler::Buffers(),
                          compiler::Limits{.stop = context_.stop});
}

compiler::Compiler* Mender::compiler() {
  if (own_compiler_) return &*own_compiler_;
  return file_ == request_.file ? request_.compiler : nullptr;
}

Checker& Mender::checker() { return checker_ ? *checker_ : checker_.emplace(*file_, compiler()); }

bool Mender::may_replace(std::size_t index) const {
  const ListedLine& line = listing_.lines[index];
  return !line.is_too_long() && !is_cut_by_string(*listing_.tree, line.number);
}

std::vector<Gap> Mender::gaps_at(std::size_t index, bool on_the_line) const {
  std::vector<Gap> gaps;
  const ListedLine& line = listing_.lines[index];
  if (on_the_line && may_replace(index)) gaps.push_back({&listing_, index, {index, index + 1}});
  for (const std::size_t before : {index, index + 1}) {
    const Gap gap{&listing_, index, {before, before}};
    if ((before > index || on_the_line) && reading_ == file_ && takes_a_statement(gap) &&
        !is_cut_by_string(*listing_.tree, before > index ? line.number : line.number - 1))
      gaps.push_back(gap);
  }
  return gaps;
}

void Mender::prepare_for(std::size_t index) {
  if (!members_) {
    neighbours_ = neighbours_among(request_.workspace, file_->path, &workspace::File::path);
    neighbours_.push_back(file_);
    members_ = members_in(neighbours_, listing_.language());
    habits_.emplace(file_->tree.source, listing_.language());
  }
  const std::uint32_t function = file_->tree.function_at_line(listing_.lines[index].number);
  const auto [twins, is_new] = twins_.try_emplace(function);
  if (is_new && request_.twins_of && function != kNone)
    twins->second = request_.twins_of({file_, function}, neighbours_);
}

Surroundings Mender::plain_surroundings_of(std::size_t index) const {
  Surroundings found{Scope(listing_, index)};
  found.vocabulary = vocabulary_at(listing_, index, found.scope, *members_);
  found.twins = twins_.at(file_->tree.function_at_line(listing_.lines[index].number));
  found.habits = &*habits_;
  return found;
}

const Surroundings& Mender::surroundings_of(std::size_t index, bool asks_adviser) {
  if (const auto known = surroundings_.find(index); known != surroundings_.end())
    return known->second;
  prepare_for(index);
  const ListedLine& line = listing_.lines[index];
  Surroundings found = plain_surroundings_of(index);
  // Each such answer takes as long as a run of the tests.
  if (compiler() != nullptr && !own_compiler_)
    add_compilers_names(compiler()->names_at(line.spans[0].begin), found.scope, found.vocabulary);
  if (request_.adviser != nullptr && asks_adviser && !line.is_too_long())
    found.advised =
        advised_lines(listing_, index, request_.test_output, *request_.adviser, context_);
  return surroundings_.emplace(index, std::move(found)).first->second;
}

}  // namespace cognate::repair
