// A tool's arguments, checked against its parameters and kept within the project.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/target.h"
#include "mcp/protocol_error.h"

namespace cognate::mcp {

struct Parameter {
  enum class Type : std::uint8_t { Text, Count, Flag };

  std::string name;
  std::string description;
  Type type = Type::Text;
  bool is_required = false;
};

// As JSON Schema.
Json schema_of(const std::vector<Parameter>& parameters);

// Everything here throws ProtocolError for what an agent must not ask.
class Arguments {
 public:
  Arguments(const Json& given, const std::vector<Parameter>& parameters,
            const engine::Project& project);

  std::optional<std::string> text(const std::string& name) const;
  std::size_t count(const std::string& name, std::size_t fallback) const;
  bool flag(const std::string& name) const;
  // A `PATH[:LINE]` in the project or one of its ports, wherever its links lead.
  std::optional<engine::Target> target(const std::string& name) const;

 private:
  const Json& given_;
  const engine::Project& project_;
};

}  // namespace cognate::mcp
