#include "mcp/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/workspace/disk.h"

namespace cognate::mcp {
namespace {

namespace fs = std::filesystem;
using Type = Parameter::Type;

std::string_view name_of(Type type) {
  return std::array{"string", "integer", "boolean"}.at(static_cast<std::size_t>(type));
}

bool fits(const Json& value, Type type) {
  if (type == Type::Text) return value.is_string();
  return type == Type::Count ? value.is_number_unsigned() : value.is_boolean();
}

[[noreturn]] void refuse(const std::string& why) {
  throw ProtocolError(ErrorCode::InvalidParams, why);
}

// The system follows a link before a `..` after it, and Cognate's own paths drop the two together.
bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::ranges::all_of(
      std::array{fs::absolute(path), workspace::normal_path(path)}, [&](const fs::path& form) {
        std::error_code unresolved;
        const fs::path real = workspace::normal_path(fs::weakly_canonical(form, unresolved) / ".");
        return !unresolved && workspace::lies_within(real, fs::canonical(folder));
      });
}

}  // namespace

Json schema_of(const std::vector<Parameter>& parameters) {
  Json schema = {
      {"type", "object"}, {"properties", Json::object()}, {"additionalProperties", false}};
  for (const auto& [name, description, type, is_required] : parameters) {
    schema["properties"][name] = {{"type", name_of(type)}, {"description", description}};
    if (type == Type::Count) schema["properties"][name]["minimum"] = 0;
    if (is_required) schema["required"].push_back(name);
  }
  return schema;
}

Arguments::Arguments(const Json& given, const std::vector<Parameter>& parameters,
                     const engine::Project& project)
    : given_(given), project_(project) {
  if (!given.is_object()) refuse("the arguments must be an object");
  for (const auto& [name, value] : given.items()) {
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    if (parameter == parameters.end()) refuse(fmt::format("unknown argument `{}`", name));
    if (!fits(value, parameter->type))
      refuse(fmt::format("`{}` must be of type {}", name, name_of(parameter->type)));
  }
  for (const Parameter& parameter : parameters) {
    if (parameter.is_required && !given.contains(parameter.name))
      refuse(fmt::format("`{}` is required", parameter.name));
  }
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  if (!given_.contains(name)) return std::nullopt;
  return given_[name].get<std::string>();
}

std::size_t Arguments::count(const std::string& name, std::size_t fallback) const {
  return given_.value(name, fallback);
}

bool Arguments::flag(const std::string& name) const { return given_.value(name, false); }

std::optional<engine::Target> Arguments::target(const std::string& name) const {
  const auto written = text(name);
  if (!written) return std::nullopt;
  const auto require_inside = [&](const fs::path& path) {
    if (path.empty() || path.native().find('\0') != std::string::npos ||
        std::ranges::none_of(project_.folders(),
                             [&](const fs::path& folder) { return lies_in(path, folder); }))
      refuse(fmt::format("`{}` is not in the project or its ports", name));
  };
  // Before it is parsed too, which looks at the disk.
  require_inside(*written);
  engine::Target target = engine::parse_target(*written);
  require_inside(target.path);
  return target;
}

}  // namespace cognate::mcp
