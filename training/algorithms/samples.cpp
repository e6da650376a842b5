#include "training/algorithms/samples.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/algorithms/classifier.h"
#include "analysis/syntax/words.h"
#include "support/hash.h"
#include "support/text.h"
#include "training/algorithms/techniques.h"
#include "training/algorithms/textbook.h"
#include "training/twins/solutions.h"

namespace cognate::training {
namespace {

using algorithms::GraphBuilder;
using syntax::kNone;
using syntax::Tree;

// A library of graph algorithms is no example of ordinary code.
constexpr std::string_view kAlgorithmLibrary = "networkx";
constexpr double kTextbookEmphasis = 10;

// Every collection gives a problem's method the same name.
Split split_of(const Family& family) {
  std::string problem = family.name;
  for (const Port& port : family.ports) {
    if (port.name != "py") continue;
    const auto functions = port.functions();
    const auto entry = std::ranges::find_if(functions, [](const workspace::FunctionRef& function) {
      return function.owner() == "Solution" && !function.function().constructor;
    });
    if (entry != functions.end()) problem = syntax::plain_name(entry->name());
  }
  return split_by_name(problem);
}

std::size_t technique_of(const Tree& tree, const syntax::Function& function) {
  const std::size_t by_class = technique_named(tree.text_of_symbol(function.owner));
  return by_class != kOrdinary ? by_class : technique_named(tree.value(function.node));
}

// The comment on the line above a class, where one collection names the approach.
std::string_view comment_above(const Tree& tree, syntax::NodeId id) {
  const std::uint32_t line = tree.source.line_of(tree[id].span.begin);
  const std::string_view text = line > 1 ? tree.source.text(tree.source.line(line - 1)) : "";
  return text.starts_with("// ") || text.starts_with("# ") ? text : "";
}

class SolutionReader {
 public:
  std::vector<Sample> samples;

  void read(const Tree& tree, std::string_view heading, Split split) {
    const GraphBuilder builder(tree);
    if (!heading.empty()) {
      add_entry(builder, 0, heading, split);
    } else {
      for (const syntax::NodeId id : tree.children(0)) {
        if (tree[id].kind == syntax::Kind::Class && tree.value(id).starts_with("Solution")) {
          add_entry(builder, id, comment_above(tree, id), split);
        }
      }
    }
    for (std::uint32_t index = 0; split == Split::Train && index < tree.functions.size(); ++index) {
      const std::size_t technique = technique_of(tree, tree.functions[index]);
      if (technique != kOrdinary && !tree.functions[index].constructor) {
        add(tree, {builder.build(index), {technique}});
      }
    }
  }

 private:
  // The entry is the function that reaches the most code.
  void add_entry(const GraphBuilder& builder, syntax::NodeId scope, std::string_view heading,
                 Split split) {
    const Tree& tree = builder.tree();
    Sample sample{.labels = techniques_in_heading(heading), .split = split};
    if (sample.labels.empty()) return;
    for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
      const syntax::Function& function = tree.functions[index];
      if (function.parent != kNone || function.node < scope || function.node >= tree.end_of(scope))
        continue;
      algorithms::ProgramGraph program = builder.build(index);
      if (program.tree_nodes.size() > sample.program.tree_nodes.size())
        sample.program = std::move(program);
    }
    add(tree, std::move(sample));
  }

  void add(const Tree& tree, Sample sample) {
    if (sample.program.tree_nodes.empty()) return;
    if (seen_.insert(tree.fingerprint(sample.program.tree_nodes.front())).second) {
      samples.push_back(std::move(sample));
    }
  }

  std::unordered_set<std::uint64_t> seen_;
};

void read_library_file(const workspace::FilePtr& file, Split split, LibrarySamples& library) {
  const Tree& tree = file->tree;
  const GraphBuilder builder(tree);
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    if (split != Split::Test && technique_of(tree, tree.functions[index]) != kOrdinary) continue;
    ++library.functions;
    if (split == Split::Tune) ++library.tune_functions;
    algorithms::ProgramGraph program = builder.build(index);
    if (!algorithms::may_be_algorithm(program)) continue;
    library.samples.push_back({std::move(program), {kOrdinary}, split});
    library.places.push_back(workspace::FunctionRef{file, index}.place());
  }
}

}  // namespace

std::vector<Sample> solution_samples(const Corpus& corpus, const Context& context) {
  SolutionReader reader;
  for (const Tree& tree : textbook_files()) reader.read(tree, "", Split::Train);
  for (Sample& sample : reader.samples) sample.emphasis = kTextbookEmphasis;
  for (const auto& [heading, family] : load_approaches(corpus, context)) {
    const Split split = split_of(family);
    for (const Port& port : family.ports) reader.read(port.files.front()->tree, heading, split);
  }
  return std::move(reader.samples);
}

LibrarySamples library_samples(const Corpus& corpus, Role role, const Context& context) {
  LibrarySamples library;
  std::size_t count = 0;
  for (const Use use : {Use::Library, Use::Ports}) {
    for (const Family& family : corpus.families(role, use, context)) {
      if (contains(family.name, kAlgorithmLibrary)) continue;
      const Split kept = count++ % 4 == 2 ? Split::Tune : Split::Train;
      for (const Port& port : family.ports) {
        for (const workspace::FilePtr& file : port.files) {
          read_library_file(file, role == Role::Train ? kept : Split::Test, library);
        }
      }
    }
  }
  return library;
}

}  // namespace cognate::training
