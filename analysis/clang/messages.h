// What the program and its Clang worker say to each other. Each message is MessagePack, which
// unlike JSON carries any bytes, after its length.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <tuple>

#include "analysis/clang/compiler.h"
#include "analysis/clang/opening.h"

namespace cognate::compiler {

// A request is [Question, argument], and a reply is [failure or "", answer].
enum class Question : std::uint8_t { Open, Errors, Names, References, Diagnose, Header, Headers };

using MessageSize = std::uint32_t;

// A scope has thousands of names, and a row is several times quicker than an object.
inline void to_json(nlohmann::json& row, const Name& name) {
  row = std::tie(name.name, name.type, name.kind, name.declared_in, name.members);
}
inline void from_json(const nlohmann::json& row, Name& name) {
  name = {row.at(0), row.at(1), row.at(2), row.at(3), row.at(4)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, offset, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Replacement, begin, end, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Note, offset, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnosis, offset, message, notes, fix_it, suggestions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scope, names, member_lists)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reference, offset, entity, definition)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Opening, path, text, others, is_cpp)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Opened, warning, errors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cursor, line, column)

inline std::string framed(const nlohmann::json& message) {
  std::string body;
  nlohmann::json::to_msgpack(message, body);
  const auto size = static_cast<MessageSize>(body.size());
  return std::string(reinterpret_cast<const char*>(&size), sizeof(size)) + body;
}

// `read(count)` returns exactly that many bytes.
template <typename Read>
nlohmann::json read_message(Read read) {
  MessageSize size = 0;
  read(sizeof(size)).copy(reinterpret_cast<char*>(&size), sizeof(size));
  return nlohmann::json::from_msgpack(read(size));
}

}  // namespace cognate::compiler
