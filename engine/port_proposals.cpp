#include "engine/port_proposals.h"

#include <fmt/format.h>

namespace cognate::engine {
namespace {

constexpr std::size_t kMostBytes = 6000;

std::string_view text_of(const workspace::FunctionRef& code) {
  return code.tree().source.text(code.node().span);
}

generation::Prompt prompt_for(const Port& port) {
  const std::string_view from = language_title(port.change.after.tree().language);
  const std::string_view to = language_title(port.target.tree().language);
  return {.instruction =
              fmt::format("Some {} code has changed. Make the same change in its {} twin, and "
                          "nothing else. Answer with all of the twin's new code alone.",
                          from, to),
          .question =
              fmt::format("Before:\n{}\n\nAfter:\n{}\n\nThe twin:\n{}", text_of(port.change.before),
                          text_of(port.change.after), text_of(port.target)),
          .max_tokens = (text_of(port.target).size() + text_of(port.change.after).size()) / 2};
}

}  // namespace

void add_proposals(PortPlan& plan, const generation::TextModel& model, bool will_be_tested,
                   const Context& context) {
  for (Port& each : plan.ports) {
    const generation::Prompt prompt = prompt_for(each);
    if (each || prompt.question.size() > kMostBytes) continue;
    context.advance("asking the model", &each - plan.ports.data(), plan.ports.size());
    const std::string answer = model.answer(prompt, context).value_or("");
    port::Ported proposal =
        port::port_as_proposed(each.change, each.target, generation::code_in(answer));
    if (!proposal) continue;
    const syntax::Source& source = proposal.result->tree().source;
    const syntax::Span span = proposal.result->node().span;
    each.draft = source.text({source.line(source.line_of(span.begin)).begin,
                              source.line(source.last_line_of(span) + 1).begin});
    if (will_be_tested)
      static_cast<port::Ported&>(each) = std::move(proposal);
    else
      each.reason += "; the draft is the model's, which only --test can vouch for";
  }
}

}  // namespace cognate::engine
