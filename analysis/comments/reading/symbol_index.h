// What the rest of a workspace knows about a subject: where its body is, where else it is
// declared, and which classes it is related to. Things are known by name, so a name that could
// mean two of them gets no answer.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/comments/mending/tag_history.h"
#include "analysis/comments/reading/introspection.h"
#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

struct Base {
  std::string name;  // without type arguments
  bool is_interface = false;
};

struct Relatives {
  std::vector<Base> bases;
  // Each by name; the users that name it most come first.
  std::vector<std::string> subclasses;
  std::vector<std::string> users;
  std::vector<const Subject*> makers;  // functions elsewhere that return or throw a new one
  std::size_t subinterfaces = 0;       // among the subclasses
};

// For a C or C++ file.
bool is_header(const std::filesystem::path& path);

// Any thread may ask.
class SymbolIndex {
 public:
  explicit SymbolIndex(workspace::Files files, History::Opened opened = {});

  const History& history() const { return history_; }

  // Lives as long as the project.
  const Outline& outline(const workspace::FilePtr& file) const;

  // The subject itself if it has a body, else its C or C++ definition, else null.
  const Subject* definition_of(const Subject& function) const;
  // For a C or C++ definition, those in its own file and in the headers that it includes.
  std::vector<const Subject*> declarations_of(const Subject& function) const;
  // Whether a header has a comment on a prototype of that name, be it one that the grammar cannot
  // read, such as `EXPORT(int) parse(void);`.
  bool has_commented_prototype(std::string_view name) const { return prototypes_.contains(name); }
  // Whether a C or C++ function is also declared in a better place for its comment: one that has a
  // comment, a header, or else an earlier one.
  bool is_declared_twice(const Subject& function) const;
  // The documented method that this one overrides, or null.
  const Subject* inherited_comment(const Subject& method) const;

  // The one function that a call in `caller` can mean: in its own file or class, or in the class
  // that the call names. Else null.
  const Subject* callee_of(const Subject& caller, std::string_view receiver, std::string_view name,
                           std::size_t arguments) const;

  bool has_headers() const { return has_headers_; }
  const workspace::Files& files() const { return files_; }
  // By its path below the folder that holds all the files.
  bool is_test_file(const workspace::File& file) const;

  std::vector<const Subject*> methods_of(const Subject& type) const;
  Relatives relatives_of(const Subject& type) const;
  // The bare names of the classes above the one of that name, the nearest first.
  std::vector<std::string> ancestors_of(std::string_view name, const Subject& asker) const;
  const Introspection& introspection() const { return introspection_; }

 private:
  struct ClassNode {
    workspace::FilePtr file;
    syntax::NodeId node;
  };

  struct Contents {
    Outline outline;
    // By a subject's name, then its class's.
    std::multimap<std::pair<std::string_view, std::string_view>, const Subject*> by_name;
  };

  const Contents& contents(const workspace::FilePtr& file) const;
  // Without an owner, those of every class.
  std::vector<const Subject*> subjects_named(std::string_view name,
                                             std::optional<std::string_view> owner,
                                             const workspace::FilePtr& file) const;
  const std::vector<std::string>& included_by(const workspace::FilePtr& file) const;
  std::vector<ClassNode> classes_named(std::string_view name, const Subject& asker) const;
  std::vector<Base> bases_of(std::string_view name, const Subject& asker) const;
  void add_users(const Subject& type, Relatives& relatives) const;

  workspace::Files files_;
  std::filesystem::path root_;
  bool has_headers_ = false;
  History history_;
  Introspection introspection_;
  std::unordered_set<std::string_view> prototypes_;
  std::unordered_multimap<std::string_view, std::size_t> files_by_function_;
  std::unordered_multimap<std::string, std::size_t> files_by_name_;
  std::unordered_multimap<std::string_view, ClassNode> classes_;
  std::unordered_multimap<std::string, ClassNode> subclasses_;
  // What each of a file's subjects would otherwise read the whole file for.
  mutable std::mutex mutex_;
  mutable std::map<workspace::FilePtr, Contents> contents_;
  mutable std::map<workspace::FilePtr, std::vector<std::string>> included_;
};

}  // namespace cognate::comments
