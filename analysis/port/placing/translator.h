// Makes a change in a twin in another language: a three-way merge of trees. Each difference between
// the two versions is placed by the links to the twin, as deep as it will go, and written there.
#pragma once

#include "analysis/port/placing/list_diff.h"
#include "analysis/port/writing/writer.h"

namespace cognate::port {

class Translator {
 public:
  Translator(const Links& links, const Definition& after, Writer::Mode mode);

  // Edits are in source order. Declines unless all of the change has a place, or it is a draft.
  Ported run() &&;

 private:
  // The twin's statements [begin, end) of a list give way to these lines.
  struct Splice {
    std::size_t begin = 0;
    std::size_t end = 0;
    Run run;
    std::string text;
  };

  // translator.cpp
  template <typename Step>
  void or_mark(NodeId now, const Step& step);
  template <typename First, typename Second>
  void either(const First& first, const Second& second);
  void merge(NodeId old, NodeId now);
  void descend(NodeId old, NodeId now);
  NodeId counterpart(NodeId old) const;
  NodeId corresponding(NodeId old, const Nodes& kept = {}) const;
  [[noreturn]] void differs(NodeId old) const;
  void put(Span span, std::string_view text);

  // operands.cpp
  void replace(NodeId old, NodeId now);
  void replace_name(NodeId old, NodeId now);
  void replace_string(NodeId old, NodeId now);
  bool swap_operator(NodeId old, NodeId now, NodeId other);
  void check_same_sort(NodeId old, NodeId now, NodeId other) const;
  void merge_call(NodeId old, NodeId now);

  // blocks.cpp
  void merge_statements(NodeId old, NodeId now);
  void replace_statement(NodeId old, NodeId now);
  void replace_loop_head(NodeId old, NodeId now);
  NodeId beside(NodeId old) const;
  std::pair<NodeId, Splice> locate(NodeId list, const Run& run, const Nodes& kept) const;
  void splice_lines(NodeId list, const Splice& splice);
  void reflow(NodeId list, const std::vector<Splice>& splices);
  bool can_splice(NodeId list, const std::vector<Splice>& splices) const;
  void carry_comments(NodeId old, NodeId now, NodeId other);

  // branches.cpp
  void merge_branches(NodeId old, NodeId now);
  void merge_labels(NodeId old, NodeId now);
  void remove_branch(NodeId old);
  void add_branch(NodeId now, NodeId neighbour, bool goes_below);
  std::string new_case(NodeId now, NodeId model);

  // items.cpp
  void merge_items(NodeId old, NodeId now);
  std::string new_item(NodeId id, NodeId neighbour, NodeId model);
  // In a list with commas, items [begin, end) give way to these.
  void splice_items(const std::vector<Span>& items, std::size_t begin, std::size_t end,
                    const std::vector<std::string>& texts, std::uint32_t start);

  // signatures.cpp
  void merge_signature();
  void merge_parameters();
  void merge_type(const Type& was, const Type& is, std::optional<Span> written, const Type& theirs);
  void follow_in_header();

  const Links& links_;
  const Definition& before_;
  const Definition& after_;
  const Definition& twin_;
  Writer writer_;
  const bool is_draft_;
  Ported ported_;
  workspace::Edits remarks_;  // made only where no other edit is
};

// A draft says at the twin's top what it could not place.
template <typename Step>
void Translator::or_mark(NodeId now, const Step& step) {
  try {
    step();
  } catch (const Declined&) {
    if (!is_draft_) throw;
    const syntax::Source& source = twin_.source();
    const std::uint32_t top = source.line(source.line_of(twin_.span(twin_.root()).begin)).begin;
    ported_.edits.push_back({{top, top}, writer_.gap("not placed: " + after_.quoted(now)) + "\n"});
  }
}

// If both decline, the first says why.
template <typename First, typename Second>
void Translator::either(const First& first, const Second& second) {
  const std::size_t edits = ported_.edits.size();
  const Writer::Demands demands = writer_.demands;
  const auto undo = [&] {
    ported_.edits.resize(edits);
    writer_.demands = demands;
  };
  try {
    first();
  } catch (const Declined& inner) {
    undo();
    try {
      second();
    } catch (const Declined&) {
      undo();
      throw inner;
    }
  }
}

}  // namespace cognate::port
