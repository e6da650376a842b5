// Twins: functions that are ports of each other. A score is the estimated probability of that,
// from the tree encoder, lexical evidence, names and context. Lists are best first. Everything
// here throws Error when a weights file is missing or damaged.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "analysis/context.h"
#include "analysis/workspace/file.h"

namespace cognate::clones {

struct TwinPair {
  workspace::FunctionRef left;
  workspace::FunctionRef right;
  double score = 0;
};

struct PortComparison {
  std::vector<TwinPair> pairs;
  std::vector<workspace::FunctionRef> only_left;  // in file order
  std::vector<workspace::FunctionRef> only_right;
};

// Pairs the functions of two ports one to one, trivial ones too, whatever their languages.
PortComparison pair_ports(const workspace::Files& left, const workspace::Files& right,
                          const Context& context);

struct Match {
  workspace::FunctionRef function;
  double score = 0;
};

// The functions most like `function`, in any language, without itself.
std::vector<Match> most_similar(const workspace::FunctionRef& function,
                                const workspace::Files& files, std::size_t top,
                                const Context& context);

// The score of two functions on their own, without a workspace around them.
double twin_score(const workspace::FunctionRef& left, const workspace::FunctionRef& right,
                  const Context& context);

// One function with all its ports, in path order.
struct TwinGroup {
  std::vector<workspace::FunctionRef> members;
  double score = 0;
};

struct TwinsOfFunction {
  workspace::FunctionRef function;
  std::vector<Match> twins;
};

class PortMap;

// The cross-language twins of a workspace, without trivial functions such as accessors.
// Immutable, so any thread may query it.
class TwinIndex {
 public:
  // What `previous` worked out about unchanged files and functions is reused.
  TwinIndex(workspace::Files files, const Context& context, const TwinIndex* previous = nullptr);
  TwinIndex(TwinIndex&&) noexcept;
  TwinIndex& operator=(TwinIndex&&) noexcept;
  ~TwinIndex();

  const std::vector<TwinGroup>& groups() const;
  const workspace::Files& files() const;
  // Made on first use.
  const PortMap& ports() const;
  // Builds now what the first changed function would otherwise have to wait for.
  void prepare_for_edits(const Context& context) const;

  // The twins of the functions in `file`, which stands in for the indexed file of the same path,
  // if there is one. Only functions that differ from the indexed ones are matched anew.
  std::vector<TwinsOfFunction> twins_of(const workspace::FilePtr& file,
                                        const Context& context) const;

  // The same for some of the file's functions, by their index, but trivial ones too, and looking
  // again for twins that no group took in, as loosely as `pair_ports` does within ported files. It
  // costs more.
  std::vector<TwinsOfFunction> every_twin_of(const workspace::FilePtr& file,
                                             const std::vector<std::uint32_t>& functions,
                                             const Context& context) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cognate::clones
