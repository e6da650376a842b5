#include "training/algorithms/samples.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/algorithms/classifier.h"
#include "analysis/algorithms/techniques.h"
#include "analysis/syntax/words.h"
#include "support/hash.h"
#include "support/text.h"
#include "training/algorithms/headings.h"
#include "training/algorithms/named_functions.h"
#include "training/algorithms/rewrites.h"
#include "training/algorithms/textbook.h"
#include "training/twins/solutions.h"

namespace cognate::training {
namespace {

using algorithms::GraphBuilder;
using algorithms::kOrdinary;
using algorithms::techniques;
using syntax::kNone;
using syntax::Tree;

// A library of graph algorithms is no example of ordinary code.
constexpr std::string_view kAlgorithmLibrary = "networkx";
constexpr double kTextbookEmphasis = 3;
constexpr int kVariants = 3;  // of each file of a collection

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
  return techniques()[by_class].is_structure ? by_class
                                             : technique_named(tree.value(function.node));
}

// Whether it leaves the technique to a library.
bool delegates(const Tree& tree, const algorithms::ProgramGraph& program, std::size_t technique) {
  const auto is_own = [&](syntax::NodeId call) {
    return std::ranges::any_of(tree.functions, [&](const syntax::Function& function) {
      return tree[function.node].symbol == tree[call].symbol;
    });
  };
  return std::ranges::any_of(program.tree_nodes, [&](syntax::NodeId id) {
    return tree[id].kind == syntax::Kind::Call &&
           std::ranges::any_of(techniques()[technique].calls,
                               [&](std::string_view call) {
                                 return syntax::name_hash(call) ==
                                        syntax::name_hash(tree.value(id));
                               }) &&
           !is_own(id);
  });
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
  std::size_t problem = kOrdinary;  // the technique that it is named after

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
    std::erase_if(sample.labels,
                  [&](std::size_t label) { return delegates(tree, sample.program, label); });
    if (sample.labels.empty()) sample.labels = {kOrdinary};
    // A heading gives the kind, and the problem may be a class of its own.
    if (std::ranges::count(techniques()[problem].resembles, sample.labels.front()) > 0)
      sample.labels.insert(sample.labels.begin(), problem);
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

void read_library_file(const workspace::FilePtr& file, Split split, bool has_ordinary,
                       LibrarySamples& library) {
  const Tree& tree = file->tree;
  const GraphBuilder builder(tree);
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    const std::string_view name = tree.value(tree.functions[index].node);
    const std::size_t label = split == Split::Train ? technique_named(name) : kOrdinary;
    const bool hints = !algorithms::mentions_in(name).empty() ||
                       technique_of(tree, tree.functions[index]) != kOrdinary;
    if (label == kOrdinary && (!has_ordinary || (split != Split::Test && hints))) continue;
    ++library.functions;
    if (split == Split::Tune) ++library.tune_functions;
    algorithms::ProgramGraph program = builder.build(index);
    const bool is_taught_as_ordinary = split == Split::Train && label == kOrdinary;
    if (!algorithms::may_be_algorithm(program) ||
        (label != kOrdinary && delegates(tree, program, label)))
      continue;
    algorithms::Clues clues = algorithms::clues_for(tree, program, file->path);
    // Its comment, its file or a helper's name may tell of an algorithm that its own name does not.
    if (is_taught_as_ordinary && clues.tell_of_any()) continue;
    library.samples.push_back({std::move(program), {label}, split, 1, std::move(clues)});
    library.places.push_back(workspace::FunctionRef{file, index}.place());
  }
}

class CollectionReader {
 public:
  std::vector<Sample> samples;

  void read(const workspace::File& file, const std::filesystem::path& relative, Split split) {
    const GraphBuilder builder(file.tree);
    const std::map<std::uint32_t, std::size_t> labels = label_collected(builder, relative);
    const bool is_plain =
        std::ranges::all_of(labels, [](const auto& each) { return each.second == kOrdinary; });
    add(builder, labels, relative, split);
    if (is_plain || split != Split::Train) return;
    for (int count = 0; count < kVariants; ++count) {
      if (const auto variant = rewritten(file.tree, random_))
        add(GraphBuilder(*variant), labels, relative, split);
    }
  }

 private:
  void add(const GraphBuilder& builder, const std::map<std::uint32_t, std::size_t>& labels,
           const std::filesystem::path& relative, Split split) {
    const Tree& tree = builder.tree();
    for (const auto& [index, label] : labels) {
      algorithms::ProgramGraph program = builder.build(index);
      if (!algorithms::may_be_algorithm(program) || delegates(tree, program, label) ||
          !seen_.insert(tree.fingerprint(tree.functions[index].node)).second)
        continue;
      algorithms::Clues clues = algorithms::clues_for(tree, program, relative);
      samples.push_back({std::move(program), {label}, split, 1, std::move(clues)});
    }
  }

  std::mt19937_64 random_{1};
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

std::vector<Sample> solution_samples(const Corpus& corpus, const Context& context) {
  SolutionReader reader;
  std::mt19937_64 random(1);
  for (const Tree& tree : textbook_files()) reader.read(tree, "", Split::Train);
  for (Sample& sample : reader.samples) sample.emphasis = kTextbookEmphasis;
  for (const auto& [heading, family] : load_approaches(corpus, context)) {
    const Split split = split_of(family);
    reader.problem = technique_named(family.name);
    for (const Port& port : family.ports) {
      const Tree& tree = port.files.front()->tree;
      reader.read(tree, heading, split);
      if (split != Split::Train || random() % 2 == 0) continue;
      if (const auto variant = rewritten(tree, random)) reader.read(*variant, heading, split);
    }
  }
  return std::move(reader.samples);
}

std::vector<Sample> collection_samples(const Corpus& corpus, const Context& context) {
  CollectionReader reader;
  for (const Source* source : corpus.sources(Role::Train, Use::Collection)) {
    for (const Port& port : corpus.ports_of(*source, context)) {
      for (const workspace::FilePtr& file : port.files)
        reader.read(*file, file->path.lexically_relative(corpus.folder_of(*source)),
                    source->fold == 0 ? Split::Train : Split::Tune);
    }
  }
  return std::move(reader.samples);
}

LibrarySamples library_samples(const Corpus& corpus, Role role, const Context& context) {
  LibrarySamples library;
  std::size_t count = 0;
  const auto read = [&](const std::vector<Port>& ports, Split split, bool has_ordinary) {
    for (const Port& port : ports) {
      for (const workspace::FilePtr& file : port.files)
        read_library_file(file, split, has_ordinary, library);
    }
  };
  for (const Use use : {Use::Library, Use::Ports}) {
    for (const Family& family : corpus.families(role, use, context)) {
      const bool has_ordinary = !contains(family.name, kAlgorithmLibrary);
      const Split kept = has_ordinary && count++ % 4 == 2 ? Split::Tune : Split::Train;
      read(family.ports, role == Role::Train ? kept : Split::Test, has_ordinary);
    }
  }
  // A benchmark that is documented code is listed as a library too.
  if (role != Role::Train) return library;
  for (const Source* source : corpus.sources(role, Use::Documented))
    read(corpus.ports_of(*source, context), source->fold == 0 ? Split::Train : Split::Tune, true);
  return library;
}

}  // namespace cognate::training
