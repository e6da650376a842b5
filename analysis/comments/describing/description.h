// What a comment says, in no language's form. Code within the text stands between backticks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cognate::comments {

struct Entry {
  std::string name;
  std::string text;  // a phrase, without a capital or a full stop
  std::string type;
  std::string spread;
};

enum class SummarySource : std::uint8_t { Rule, Model, Twin };

struct Description {
  std::string stereotype;
  SummarySource source_of_summary = SummarySource::Rule;  // of the summary
  std::string summary;               // one sentence; empty when there is nothing sound to say
  std::vector<std::string> details;  // more sentences
  std::vector<Entry> type_parameters;
  std::vector<Entry> parameters;
  std::vector<Entry> result;  // one at most
  std::vector<Entry> thrown;  // a panic has no name
};

}  // namespace cognate::comments
