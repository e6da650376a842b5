#include <tbb/global_control.h>

#include "analysis/repair/candidates/line_format.h"
#include "analysis/repair/model/checkpoint.h"
#include "analysis/repair/model/writer.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

constexpr std::size_t kContextLexemes = 300;

// Tokenizers join the last blank of an indentation to the word after it.
std::string_view all_but_last(std::string_view indentation) {
  return indentation.substr(0, indentation.empty() ? 0 : indentation.size() - 1);
}

class TextWriter : public Writer {
 public:
  TextWriter(const Checkpoint& model, const Gap& gap, Tokens prompt, std::string indentation)
      : tokenizer_(model.tokenizer),
        gap_(gap),
        indentation_(std::move(indentation)),
        cue_{{prompt.back()}, {static_cast<std::int32_t>(prompt.size() - 1)}} {
    models::Passage passage;
    passage.append(std::span(prompt).first(prompt.size() - 1), 0);
    reading_ = model.network->read(passage);
  }

  std::unique_ptr<models::Decoder> decoder() const override { return reading_->decoder(cue_); }
  std::string_view text_of(Token token) const override { return tokenizer_.text_of(token); }

  Tokens tokens_of(const Line& line) const override {
    if (line.lexemes.empty()) return {};
    const Listing& listing = *gap_.listing;
    // A line feed may share its token with the next line's indentation.
    const std::size_t next = std::min(gap_.taken.last, listing.lines.size() - 1);
    Tokens tokens = tokenizer_.encode(indentation_.substr(all_but_last(indentation_).size()) +
                                      spell(gap_, line.lexemes) + "\n" +
                                      std::string(indentation_of(listing, next)) + "x");
    const auto end =
        std::ranges::find_if(tokens, [&](Token token) { return contains(text_of(token), "\n"); });
    if (end != tokens.end()) tokens.erase(end + 1, tokens.end());
    return tokens;
  }

 private:
  Tokenizer tokenizer_;
  Gap gap_;
  std::string indentation_;
  models::Passage cue_;
  std::unique_ptr<models::Reading> reading_;
};

class HubModel : public RepairModel {
 public:
  HubModel(const std::filesystem::path& folder, models::Device device)
      : RepairModel(folder),
        model_(folder, {device, static_cast<int>(tbb::global_control::active_value(
                                    tbb::global_control::max_allowed_parallelism))}) {}

  Writers open(const Gap& gap) const override {
    const Listing& listing = *gap.listing;
    std::string before;
    std::string after;
    for (const std::size_t index : listing.context_of(gap.anchor, kContextLexemes)) {
      const syntax::Source& source = listing.tree->source;
      const std::string line =
          std::string(
              source.text(source.line(listing.lines[index].number)).substr(0, kMaxLineBytes)) +
          "\n";
      if (index < gap.taken.first) before += line;
      if (index >= gap.taken.last) after += line;
    }
    const std::string indentation = indentation_for(gap, natural_depth(gap));
    const std::string code = spell(gap, gap.line().lexemes);
    const std::string comment = std::string(listing.traits().line_comment) + " ";

    Tokens prompt;
    const auto add = [&](const char* special, const std::string& text) {
      if (const auto token = model_.tokenizer.special(special)) prompt.push_back(*token);
      const Tokens tokens = model_.tokenizer.encode(valid_utf8(text));
      prompt.insert(prompt.end(), tokens.begin(), tokens.end());
    };
    const std::string lead(all_but_last(indentation));
    if (model_.tokenizer.special("<|fim_middle|>")) {
      add("<|fim_prefix|>",
          before + (gap.inserts() ? "" : indentation + comment + "Buggy: " + code + "\n"));
      add("<|fim_suffix|>", after);
      add("<|fim_middle|>", lead);
    } else {
      // A model that cannot fill in the middle reads the code whole, then writes it again.
      const std::string marked =
          indentation + (gap.inserts() ? comment + "A line is missing here."
                                       : code + "  " + comment + "This line is wrong.");
      add("<|begin_of_text|>", comment + "Buggy code:\n" + before + marked + "\n" + after + "\n" +
                                   comment + "Fixed code:\n" + before + lead);
    }
    Writers writers;
    (gap.inserts() ? writers.filling : writers.mending) =
        std::make_unique<TextWriter>(model_, gap, std::move(prompt), indentation);
    return writers;
  }

  bool is_small() const override { return false; }

 private:
  Checkpoint model_;
};

}  // namespace

std::unique_ptr<RepairModel> load_hub_model(const std::filesystem::path& folder,
                                            models::Device device) {
  return std::make_unique<HubModel>(folder, device);
}

}  // namespace cognate::repair
