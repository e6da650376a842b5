// What a comment says, in no language's form. Code within the text stands between backticks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cognate::comments {

// Stands where only the author knows what to say.
inline constexpr const char* kPlaceholder = "TODO";

struct Entry {
  std::string name;
  std::string text;  // a phrase, without a capital or a full stop
  std::string type;
  std::string spread;
};

// `Project` is another comment in the same language, and `Writer` the model that the user named.
enum class SummarySource : std::uint8_t { Rule, Model, Twin, Project, Writer, Placeholder };

struct Description {
  std::string stereotype;
  SummarySource source_of_summary = SummarySource::Rule;
  std::string summary;               // one sentence; empty when there is nothing to say
  std::vector<std::string> details;  // more sentences
  std::vector<Entry> type_parameters;
  std::vector<Entry> parameters;
  std::vector<Entry> attributes;
  std::vector<Entry> result;   // one at most
  std::vector<Entry> yielded;  // one at most
  std::vector<Entry> thrown;   // a panic has no name
  std::string errors;          // a sentence on when it returns one
  std::string safety;          // a sentence on what its caller must promise
};

}  // namespace cognate::comments
