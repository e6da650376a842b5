// Source text to unified tree. Code with syntax errors still gives the functions that parse.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "analysis/syntax/language.h"
#include "analysis/syntax/tree.h"

namespace cognate::syntax {

// Text past either limit is refused with an Error that names the limit.
inline constexpr std::size_t kMaxSourceBytes = std::size_t{8} << 20U;
inline constexpr std::size_t kMaxNesting = 10000;

// `text` is already decoded. Safe to call from many threads.
Tree parse(std::string text, Dialect dialect);

// Whether the grammar accepts all of it, also what a tree leaves out, such as imports.
bool is_grammatical(const std::string& text, Dialect dialect);

// Parses successive versions of one document, reusing what the edits left alone. Each result
// equals that of `parse`. One thread at a time.
class IncrementalParser {
 public:
  explicit IncrementalParser(Dialect dialect);
  IncrementalParser(IncrementalParser&&) noexcept;
  IncrementalParser& operator=(IncrementalParser&&) noexcept;
  ~IncrementalParser();

  Tree parse(std::string text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cognate::syntax
