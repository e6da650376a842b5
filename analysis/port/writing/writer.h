// Writes new code of a changed function in its twin's language. It takes, in order: the twin's own
// text for what only moved, an example from the two files, and the language's template. Names are
// never guessed, but for those that the change itself declares. Everything here may decline.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/port/reading/dictionary.h"
#include "analysis/port/writing/meaning.h"
#include "analysis/port/writing/style.h"
#include "analysis/workspace/edit.h"

namespace cognate::port {

// How tightly an expression holds together. Languages rank bit operations and `not` in different
// ways, so those count as weaker than a comparison, and take only tight operands.
enum class Binding : std::uint8_t {
  Any,
  Or,
  And,
  Loose,
  Comparison,
  Sum,
  Product,
  Prefix,
  Primary
};

struct Written {
  std::string text;
  Binding binding = Binding::Primary;
  Operand value;

  std::string within(Binding needed) const { return binding < needed ? "(" + text + ")" : text; }
};

Binding binding_of(const Definition& code, NodeId id);
// What an expression needs, to stand in this one's place.
Binding binding_at(const Definition& code, NodeId id);
bool is_tested(const Definition& code, NodeId id);
// Puts the operands for `$0`, `$1` and so on, in brackets where an operator so tight needs them.
Written filled(std::string_view form, const std::vector<Written>& operands,
               Binding binding = Binding::Primary);

class Writer {
 public:
  // A draft marks what it cannot write, and goes on.
  enum class Mode : std::uint8_t { Exact, Draft };

  // `links` leads from the function as it was to its twin. Both must outlive the writer.
  Writer(const Links& links, const Definition& after, Mode mode);

  // Says which nodes of the earlier version give way to the next code. Their text is reused first.
  // Returns the parts of them that the new nodes have too.
  const Nodes& replacing(Nodes old, const Nodes& now);

  // Nodes are the later version's. Text has plain line ends, and no margin.
  Written expression(NodeId id);
  Written condition(NodeId id);
  // An operand that takes the place of the twin's `model`, in any function of its file.
  Written in_place_of(NodeId id, const Definition& twin, NodeId model);
  std::string statement(NodeId id);
  // Whole lines, with their comments.
  std::string statements(const Nodes& ids);
  // An `if` with its body, and then what follows a body: an `else`, or an `else if` and no more.
  std::string branch(NodeId id, bool follows_else);
  std::string other_branch(NodeId id, bool follows_brace);
  // All the branches that follow one.
  std::string later_branches(NodeId id, bool follows_brace);
  // All of the later version, as a new neighbour of the twin.
  std::string function(std::string_view name);
  std::string case_like(NodeId id, NodeId model);
  std::string comments(const std::vector<Span>& spans) const;
  std::string gap(std::string_view original) const;

  const Style& style() const { return style_; }
  // The imports, constants and helpers that the code so far needs.
  workspace::Edits additions;

 private:
  struct Variable {
    std::string name;
    Type type;
  };
  struct Hole {
    NodeId example;
    NodeId own;
  };

  // expressions.cpp
  Written exact_expression(NodeId id);
  NodeId earlier_copy(NodeId id) const;
  std::optional<Written> reused(NodeId id) const;
  Written operation(NodeId id, std::string_view sign, const std::vector<Written>& operands);
  Written binary(NodeId id);
  Written unary(NodeId id);
  Written conditional(NodeId id);
  void need_words(NodeId id, std::string_view allowed) const;

  // names.cpp
  Written variable(NodeId id) const;
  Written name(NodeId id);
  Written call(NodeId id);
  std::optional<Written> library_call(NodeId id);
  std::optional<Written> namesake_call(NodeId id);
  std::optional<Written> namesake(NodeId id);
  std::optional<Written> new_helper(NodeId id);
  std::optional<Written> new_constant(NodeId id);
  Written constant(std::string_view owner, std::string_view name, Type type) const;
  void need_import(std::string_view key);

  // examples.cpp
  std::optional<Written> by_example(NodeId id);
  Written follow(const Example& example, NodeId id);
  void find_holes(const Definition& code, NodeId example, NodeId id,
                  std::vector<Hole>& holes) const;
  void check_context(const Example& example, const Nodes& holes) const;

  // statements.cpp
  std::string exact_statement(NodeId id);
  std::string block(NodeId id, bool needs_braces);
  std::string loop(NodeId id);
  std::string assertion(NodeId id);
  std::string exit(NodeId id);
  std::string assignment(NodeId id);
  std::string declaration(NodeId id);
  Variable& declare(NodeId name, Type type);
  Type type_for(const Type& original, Type value) const;

  const Links& links_;
  const Definition& before_;
  const Definition& after_;
  const Definition& twin_;
  const Phrasebook& phrases_;  // the twin's
  const Style style_;
  const Mode mode_;
  Dictionary dictionary_;
  Nodes replaced_;
  Nodes kept_;
  bool is_new_function_ = false;                   // then the twin's variables are not its own
  std::map<std::string_view, Variable> declared_;  // by the change
};

}  // namespace cognate::port
