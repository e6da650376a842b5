// A function's description: its contracts, and the best of what is proposed for its first sentence
// and its tags.
#pragma once

#include "analysis/comments/learning/proposals.h"
#include "analysis/generation/text_model.h"

namespace cognate::comments {

// A draft is for an author who asked for it and will read it: it has every tag, with a placeholder
// where nothing is known. Otherwise only what passes the judge and adds something is said.
enum class Manner : std::uint8_t { Selective, Draft };

// What descriptions draw on. Without a summarizer or a judge, the built-in one is loaded when
// needed.
struct Sources {
  const SymbolIndex& project;
  const Precedents& precedents;
  const Context& context;
  const generation::TextModel* writer = nullptr;
  const Summarizer* summarizer = nullptr;
  const Judge* judge = nullptr;

  void weigh(std::vector<Proposal>& proposals) const {
    (judge != nullptr ? *judge : Judge::built_in()).weigh(proposals);
  }
};

// `twins` are its documented ones in other languages, the best first. The summary is empty if
// nothing is worth saying.
Description describe_function(const Function& function, std::span<const Subject* const> twins,
                              Mood mood, Manner manner, const Sources& sources);

// Only the tags. In the selective manner, those that nothing is known of have no text.
Description describe_tags(const Function& function, Manner manner, const Sources& sources);

// The tags that a signature calls for, each with `text`.
Description tags_of(const Function& function, const std::string& text);

// The first of the weighed proposals that passes and has that many words which the signature lacks.
const Proposal* first_with_news(const std::vector<Proposal>& proposals, const CodeWords& words,
                                std::size_t least);

}  // namespace cognate::comments
