// JSON to and from the structs of types.h. Bad input throws a ProtocolError that names the field.
#pragma once

#include <concepts>
#include <limits>
#include <nlohmann/json.hpp>
#include <string_view>
#include <variant>

#include "lsp/protocol/types.h"

namespace cognate::lsp {

using Json = nlohmann::json;

// Text that an editor holds but JSON forbids, such as half an emoji, becomes `?` of the same
// width, so that the two sides keep agreeing on positions.
Json parse_json(std::string text);

namespace codec {

template <typename Value, template <typename...> class Template>
inline constexpr bool kIs = false;
template <template <typename...> class Template, typename... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

// Null if any step of the path is missing.
const Json& find(const Json& object, std::string_view path);
Json& make(Json& object, std::string_view path);
void expect(bool holds, std::string_view name, std::string_view what);

template <typename Value>
void read(const Json& json, Value& value, std::string_view name);
template <typename Value>
Json write(Value& value);

struct FieldReader {
  const Json& object;

  FieldReader& operator()(std::string_view path, auto& member) {
    read(find(object, path), member, path);
    return *this;
  }
  FieldReader& maybe(std::string_view path, auto& member) {
    return find(object, path).is_null() ? *this : (*this)(path, member);
  }
  // A bad value is noted, and leaves the member as it is.
  FieldReader& lenient(std::string_view path, auto& member, std::vector<std::string>& problems) {
    try {
      maybe(path, member);
    } catch (const ProtocolError& error) {
      problems.emplace_back(error.what());
    }
    return *this;
  }
  FieldReader& constant(std::string_view /*path*/, const Json& /*value*/) { return *this; }
};

struct FieldWriter {
  Json object;

  FieldWriter& operator()(std::string_view path, auto& member) {
    if (Json value = write(member); !value.is_null()) make(object, path) = std::move(value);
    return *this;
  }
  FieldWriter& maybe(std::string_view path, auto& member) { return (*this)(path, member); }
  FieldWriter& constant(std::string_view path, Json value) {
    make(object, path) = std::move(value);
    return *this;
  }
};

template <typename Value>
void read(const Json& json, Value& value, std::string_view name) {
  if constexpr (kIs<Value, std::optional>) {
    if (!json.is_null()) read(json, value.emplace(), name);
  } else if constexpr (kIs<Value, std::vector>) {
    expect(json.is_array(), name, "an array");
    for (const Json& element : json) read(element, value.emplace_back(), name);
  } else if constexpr (kIs<Value, std::map>) {
    expect(json.is_object(), name, "an object");
    for (const auto& [key, element] : json.items()) read(element, value[key], name);
  } else if constexpr (std::same_as<Value, std::string>) {
    expect(json.is_string(), name, "a string");
    json.get_to(value);
  } else if constexpr (std::same_as<Value, bool>) {
    expect(json.is_boolean(), name, "true or false");
    json.get_to(value);
  } else if constexpr (std::integral<Value>) {
    expect(json.is_number_integer() && json.get<double>() >= std::numeric_limits<Value>::min() &&
               json.get<double>() <= std::numeric_limits<Value>::max(),
           name, std::signed_integral<Value> ? "an integer" : "an integer from 0");
    json.get_to(value);
  } else if constexpr (!std::same_as<Value, Nothing>) {
    // Lua cannot tell an empty object from an empty array.
    expect(json.is_object() || (json.is_array() && json.empty()), name, "an object");
    FieldReader reader{json};
    value.fields(reader);
  }
}

template <typename Value>
Json write(Value& value) {
  if constexpr (kIs<Value, std::optional>) {
    return value ? write(*value) : Json();
  } else if constexpr (kIs<Value, std::variant>) {
    return std::visit([](auto& held) { return write(held); }, value);
  } else if constexpr (kIs<Value, std::vector>) {
    Json array = Json::array();
    for (auto& element : value) array.push_back(write(element));
    return array;
  } else if constexpr (kIs<Value, std::map>) {
    Json object = Json::object();
    for (auto& [key, element] : value) object[key] = write(element);
    return object;
  } else if constexpr (std::is_arithmetic_v<Value> || std::same_as<Value, std::string>) {
    return value;
  } else {
    FieldWriter writer;
    value.fields(writer);
    return std::move(writer.object);
  }
}

}  // namespace codec

template <typename Value>
Value decode(const Json& json) {
  Value value;
  codec::read(json, value, "params");
  return value;
}

template <typename Value>
Json encode(Value value) {
  return codec::write(value);
}

}  // namespace cognate::lsp
