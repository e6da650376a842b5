// Writes new code of a changed function in its twin's language. It takes, in order: the twin's own
// text for what only moved, an example from the two ports, what the twin's port declares, and the
// language's template. Names are never guessed, but for those that the change itself declares.
// Everything here may decline.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/port/declined.h"
#include "analysis/port/porting.h"
#include "analysis/port/reading/calls.h"
#include "analysis/port/reading/dictionary.h"
#include "analysis/port/writing/style.h"
#include "analysis/port/writing/written.h"

namespace cognate::port {

class Writer {
 public:
  // A draft marks what it cannot write, and goes on.
  enum class Mode : std::uint8_t { Exact, Draft };

  // What the code so far asks of the rest of the twin's port.
  struct Demands {
    workspace::Edits additions;  // imports, constants, fields and helpers, in the twin's file
    std::vector<Need> needs;
  };

  // `links` leads from the function as it was to its twin. Both must outlive the writer.
  Writer(const Links& links, const Definition& after, Mode mode);

  // Says where in the twin the next code goes, and which nodes of the earlier version give way to
  // it. Their text is reused first. Returns the parts of them that the new nodes have too.
  const Nodes& replacing(Nodes old, const Nodes& now, NodeId place);

  // Nodes are the later version's. Text has plain line ends, and no margin.
  Written expression(NodeId id);
  Written condition(NodeId id);
  Written negation(NodeId id);
  // A value for something of this type in the twin.
  Written fitted(NodeId id, const Type& wanted);
  // An operand that takes the place of the twin's `model`, in any function of its port.
  Written in_place_of(NodeId id, const Definition& twin, NodeId model);
  // The twin's new name for its reference `other`, if the name is all that must change.
  std::string renamed(NodeId old, NodeId now, NodeId other);
  // One more argument for the twin's call `other`, at that place among its arguments.
  std::string new_argument(NodeId call, const Argument& argument, NodeId other, std::size_t place);
  // Declines unless the twin's port has a callee for this many arguments, or will have.
  void check_arity(NodeId call, NodeId other, std::string_view name, std::size_t count);

  std::string statement(NodeId id);
  // Whole lines, with their comments.
  std::string statements(const Nodes& ids);
  // A block's statements, with what opens and closes it; but no `end`, as branches share one.
  std::string block(const Nodes& ids, bool needs_braces);
  // An `if` or an `else if` with its body, or else an `else`.
  std::string branch(const Written* test, const Nodes& body, bool follows_else);
  std::string loop_head(NodeId id);
  // What stands between two branches.
  std::string_view between_branches(bool follows_brace) const;

  // Gives the twin a variable for one that the change declares, and returns its name.
  std::string declare(NodeId name, Type type);
  std::string parameter(NodeId id, bool with_default);
  // The twin's spelling of one of the original's types, if it has one.
  Type type_for(const Type& original, Type value = {});
  // All of the later version, as a new neighbour of the twin.
  std::string function(std::string_view name);
  std::string comments(const std::vector<Span>& spans) const;
  std::string gap(std::string_view original) const;

  // Declines if the code so far needs a declaration that no statement has brought.
  void check_finished() const;

  const Style& style() const { return style_; }

  Demands demands;
  // If the change gives the function another.
  std::optional<Type> result;

 private:
  struct Variable {
    std::string name;
    Type type;
  };
  struct Hole {
    NodeId example;
    NodeId own;
  };

  // Runs a step, and takes back what it demanded if it declines.
  template <typename Step>
  auto attempt(const Step& step) -> std::optional<decltype(step())>;

  // expressions.cpp
  Written exact_expression(NodeId id);
  NodeId earlier_copy(NodeId id) const;
  std::optional<Written> reused(NodeId id) const;
  Written as_type(Written value, NodeId id, const Type& wanted) const;
  Written typed(NodeId id, const Type& wanted);
  Written variable(NodeId id) const;
  Written text(NodeId id);
  Written cast(NodeId id);
  Written list(NodeId id);
  Written lambda(NodeId id);
  void need_words(NodeId id, std::string_view allowed) const;

  // operators.cpp
  Written operation(NodeId id, std::string_view sign, std::vector<Written> operands,
                    const Nodes& parts);
  Written logical(std::string_view sign, const Written& left, const Written& right) const;
  Written inverse(const Written& test) const;
  std::optional<Written> emptiness(NodeId id);
  Written binary(NodeId id);
  Written membership(NodeId item, NodeId collection);
  Written unary(NodeId id);
  Written conditional(NodeId id, const Type& wanted);

  // references.cpp
  Written reference(NodeId id);
  Written by_declaration(NodeId id, const Symbol& own, const std::vector<Symbol>& theirs);
  std::optional<Written> by_use(NodeId id);
  Written construction(NodeId id);
  Written selected(NodeId receiver, std::string_view name);
  std::string qualified(const Symbol& symbol, std::string_view name);
  std::string arguments(NodeId call, const Symbol& own, const std::vector<Symbol>& theirs);
  std::string labelled(std::string_view label, const std::string& value) const;
  // The twin's function that this one of the original was, before the change gave it a new name.
  std::optional<std::pair<Symbol, std::string>> renamed_function(const Symbol& own) const;

  // library.cpp
  std::optional<Written> library_call(NodeId id);
  std::optional<Written> maths(NodeId id, const std::string& name);
  std::optional<Written> library_constant(NodeId id);
  Written from_template(const std::string& key, const std::vector<Written>& operands, Type result);

  // additions.cpp
  Written new_helper(NodeId id, const Symbol& own);
  Written new_member(NodeId id, const Symbol& own);
  void add_import(const std::string& line);
  // Makes a name mean in the twin's file what it means in that one.
  void import_like(std::string_view word, const workspace::File& file);
  bool is_visible(std::string_view word, const workspace::File& file) const;

  // examples.cpp
  std::optional<Written> by_example(NodeId id);
  Written follow(const Example& example, NodeId id);
  Written with_holes_filled(const Example& example, NodeId whole,
                            std::vector<std::pair<NodeId, std::string>> holes);
  void find_holes(const Definition& code, NodeId example, NodeId id,
                  std::vector<Hole>& holes) const;
  void check_context(const Example& example, const Nodes& holes);

  // failures.cpp
  std::string failure(NodeId id);
  std::optional<std::string> guard_by_example(NodeId id, const Guard& guard);
  std::string assertion(const Guard& guard);

  // statements.cpp
  std::string exact_statement(NodeId id);
  std::string branches(NodeId id);
  std::string counting_head(NodeId id);
  std::string exit(NodeId id);
  Type result_at(NodeId place) const;
  std::string assignment(NodeId id);
  void make_variable(std::string_view name);

  // declarations.cpp
  std::string declaration(NodeId id);
  std::vector<std::string> declaration_forms(bool is_constant) const;
  std::optional<Type> learned_type(const Type& original) const;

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
  NodeId place_;
  bool is_new_function_ = false;                   // then the twin's variables are not its own
  std::map<std::string_view, Variable> declared_;  // by the change
  // Variables that must be declared above the statement that gives them a value.
  struct Hoisted {
    NodeId list;
    std::string name;
    std::string text;
  };
  std::vector<Hoisted> hoisted_;
};

template <typename Step>
auto Writer::attempt(const Step& step) -> std::optional<decltype(step())> {
  const Demands earlier = demands;
  try {
    return step();
  } catch (const Declined&) {
    demands = earlier;
    return std::nullopt;
  }
}

}  // namespace cognate::port
