// A tokenizer.json is read or refused, and any bytes survive being encoded. An input is a place in
// a small tokenizer.json (a JSON pointer), the value to put there, then the text to encode.
#include "analysis/repair/model/tokenizer.h"

#include <nlohmann/json.hpp>

#include "tests/fuzz/target.h"

namespace cognate::tests {

void fuzz(std::string_view input) {
  using nlohmann::json;
  using repair::Tokenizer;
  static const std::string sound =
      Tokenizer::describe({"<end>"}, {{"i", "n"}, {"in", "t"}, {" ", " "}}, {" return"});
  static const Tokenizer tokenizer = Tokenizer::parse(sound, "sound");
  std::string decoded;
  for (const repair::Token token : tokenizer.encode(input)) decoded += tokenizer.text_of(token);
  require(decoded == input);

  static const json original = json::parse(sound);
  std::string changed(input);
  try {
    const json::json_pointer place{std::string(take_line(input))};
    json file = original;
    file.at(place) = json::parse(take_line(input));
    changed = file.dump();
  } catch (const json::exception&) {
    input = "The input itself is the file.";
  }
  const Tokenizer other = Tokenizer::parse(changed, "changed");
  for (const repair::Token token : other.encode(input)) other.text_of(token);
}

}  // namespace cognate::tests
