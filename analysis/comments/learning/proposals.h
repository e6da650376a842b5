// What could be said of one definition, each with the evidence that the judge weighs: the comments
// of its overloads, siblings, copies and callees, its field's, a rule's and the network's.
#pragma once

#include <optional>
#include "analysis/comments/describing/summarizer.h"
#include "analysis/comments/learning/adaptation.h"
#include "analysis/comments/learning/judge.h"
#include "analysis/comments/learning/precedents.h"
#include "analysis/comments/reading/facts.h"

namespace cognate::comments {

// For one thread. All that it is given must outlive it.
class Proposer {
 public:
  Proposer(const Function& function, const SymbolIndex& project, const Precedents& precedents,
           Mood mood);

  const CodeWords& words() const { return words_; }
  const std::vector<Neighbour>& neighbours() const { return neighbours_; }
  // The nearest comment's first sentence, retold, as the network reads it.
  Hint hint();

  // First sentences.
  std::vector<Proposal> summaries();
  std::optional<Proposal> by_network(const Summarizer& summarizer);
  // For a sentence of unknown origin.
  Proposal of_stranger(std::string_view text);

  // Phrases for a tag: for the parameter or exception of that name, or for the result.
  std::vector<Proposal> tags(Tag::Kind kind, const std::string& name);

 private:
  const Adapter& adapter_for(const Precedent& precedent);
  void add_retold(const Neighbour& neighbour, std::string_view text, Evidence evidence,
                  std::vector<Proposal>& proposals);
  void add_field(Tag::Kind kind, std::vector<Proposal>& proposals) const;
  void add_callees(const std::string& parameter, std::vector<Proposal>& proposals);
  const std::vector<Proposal>& retold_summaries();
  Proposal made(Clue origin, SummarySource source, std::string_view text);
  void examine(Proposal& proposal, std::span<const Proposal> others) const;

  const Function& function_;
  const SymbolIndex& project_;
  Mood mood_;
  CodeWords words_;
  std::vector<Neighbour> neighbours_;
  const Subject* overridden_;
  bool has_variant_;
  std::map<const Precedent*, Adapter> adapters_;
  std::optional<std::vector<Proposal>> retold_;
};

// Whether the text can stand in a comment of any form: it ends none, and has no other's markup.
bool is_fit_to_write(std::string_view text);

}  // namespace cognate::comments
