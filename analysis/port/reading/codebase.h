// The files of one port around a function: what they declare, and where they use a name. Nothing is
// indexed; a question reads the files' symbol tables.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::port {

// A node that has a name, in any file.
struct Mention {
  workspace::FilePtr file;
  syntax::NodeId node = 0;

  const syntax::Tree& tree() const { return file->tree; }
  syntax::Kind kind() const { return tree()[node].kind; }
  std::string_view name() const { return tree().value(node); }
  // The innermost named function around it, or else its statement.
  workspace::FunctionRef definition() const;
};

// The mention is a function, a class, or the name of a field, a constant or a member of an enum.
struct Symbol : Mention {
  std::string_view owner;  // its class
  bool is_static = false;  // also if it has no class

  bool is_function() const { return kind() == syntax::Kind::Function; }
  bool is_class() const { return kind() == syntax::Kind::Class; }
  // Whether it is read without brackets.
  bool is_value() const;
  // Its class, or else its file's name.
  std::string home() const;
};

Symbol symbol_of(const workspace::FunctionRef& function);
// From the unit down to the node's parent.
std::vector<syntax::NodeId> ancestors_of(const syntax::Tree& tree, syntax::NodeId node);

// For one thread.
class Codebase {
 public:
  // Those of `files` that are in the language of `home`, and on its side of `other`. For the sake
  // of time, only the nearest files and uses count.
  Codebase(workspace::FilePtr home, const workspace::File& other, const workspace::Files& files);
  // All of them in that language, with every use.
  Codebase(workspace::FilePtr home, const workspace::Files& files);

  const workspace::FilePtr& home() const { return files_.front(); }
  // Nearest first.
  const workspace::Files& files() const { return files_; }
  // Of namesakes, and of names that only add a prefix; nearest first.
  const std::vector<Symbol>& declarations_of(std::string_view name) const;
  const std::vector<Mention>& uses_of(std::string_view name) const;

 private:
  struct Found {
    std::vector<Symbol> declarations;
    std::vector<Mention> uses;
  };

  const Found& find(std::string_view name) const;

  workspace::Files files_;
  std::size_t most_uses_ = SIZE_MAX;
  mutable std::map<std::string, Found> found_;
};

// How many folders the two paths have in common.
std::size_t shared_depth(const workspace::File& one, const workspace::File& other);

}  // namespace cognate::port
