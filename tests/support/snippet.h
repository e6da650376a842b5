// Parses code that a test holds as a string.
#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/file.h"

namespace cognate::tests {

inline syntax::Language language(std::string_view name) {
  return syntax::language_named(name).value();
}

// The name's extension selects the language. Nothing is written to disk.
inline workspace::FilePtr parse_snippet(std::string_view name, std::string text) {
  const auto path = std::filesystem::path("/snippets") / name;
  return std::make_shared<const workspace::File>(
      path, syntax::parse(std::move(text), syntax::dialect_of(path).value()));
}

inline workspace::FunctionRef function_named(const workspace::FilePtr& file,
                                             std::string_view name) {
  for (std::uint32_t index = 0; index < file->tree.functions.size(); ++index) {
    if (workspace::FunctionRef function{file, index}; function.name() == name) return function;
  }
  throw std::invalid_argument("no function named " + std::string(name));
}

}  // namespace cognate::tests
