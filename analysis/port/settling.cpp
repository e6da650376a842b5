#include "analysis/port/settling.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/port/reading/calls.h"
#include "analysis/port/reading/types.h"
#include "analysis/port/writing/style.h"
#include "analysis/workspace/disk.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using workspace::FunctionRef;
using All = std::span<Ported* const>;

// In any version of its file.
bool is_same(const FunctionRef& one, const FunctionRef& other) {
  return one.file->path == other.file->path && one.name() == other.name() &&
         one.owner() == other.owner() && one.place().signature == other.place().signature;
}

bool is_in_port_of(const FunctionRef& one, const Ported& other) {
  return syntax::same_family(one.tree().language, other.target.tree().language) &&
         (!syntax::same_family(one.tree().language, other.change.after.tree().language) ||
          shared_depth(*one.file, *other.target.file) >=
              shared_depth(*one.file, *other.change.after.file));
}

std::string_view called_name(const FunctionRef& function) {
  return function.function().constructor ? function.owner() : function.name();
}

std::vector<Parameter> parameters_in(const FunctionRef& function) {
  return parameters_of(function.tree(), function.node_id());
}

std::string unmet_need(const Ported& own, All all) {
  for (const Need& need : own.needs) {
    const bool is_met = std::ranges::any_of(all, [&](const Ported* other) {
      if (!*other || !is_in_port_of(other->target, own)) return false;
      if (need.is_field)
        return std::ranges::any_of(other->result->nodes(), [&](const syntax::Node& node) {
          return node.role == Role::Target &&
                 other->result->tree().text_of_symbol(node.symbol) == need.name;
        });
      return called_name(*other->result) == need.name &&
             (!need.arguments || accepts(parameters_in(*other->result), *need.arguments));
    });
    if (!is_met && need.is_field)
      return fmt::format("it reads `{}`, which the twin's port does not set yet", need.name);
    if (!is_met)
      return fmt::format("it calls `{}` in a new way, which the twin's port does not take yet",
                         need.name);
  }
  return {};
}

std::string where(const Mention& mention) {
  return fmt::format("{}:{}", workspace::display_path(mention.file->path),
                     mention.tree().source.line_of(mention.tree()[mention.node].span.begin));
}

// Whether the code still calls the function as it was.
bool has_stale_call(const FunctionRef& code, const Ported& callee) {
  const Definition caller(code);
  const std::string_view name = called_name(callee.target);
  for (NodeId id = caller.root(); id < caller.end(); ++id) {
    if (!is_reference(caller.kind(id)) || caller.value(id) != name || caller.is_qualifier(id))
      continue;
    if (name != called_name(*callee.result) ||
        !accepts(parameters_in(*callee.result), arguments_of(caller, id).size()))
      return true;
  }
  return false;
}

std::string broken_caller(const Ported& own, All all, const workspace::Files& files) {
  const std::size_t count = parameters_in(own.target).size();
  if (!own.target.is_named() || (!own.breaks_callers && count == parameters_in(*own.result).size()))
    return {};
  const std::string_view name = called_name(own.target);
  const auto ported = [&](const FunctionRef& function) -> const Ported* {
    const auto found = std::ranges::find_if(
        all, [&](const Ported* each) { return *each && is_same(each->target, function); });
    return found == all.end() ? nullptr : *found;
  };
  // Its tests may be in a folder beside its port's.
  const Codebase codebase(own.target.file, files);
  std::vector<Symbol> rivals;
  for (const Symbol& each :
       own.target.function().constructor ? std::vector<Symbol>() : codebase.declarations_of(name)) {
    if (each.name() != name || !each.is_function() || is_same(each.definition(), own.target))
      continue;
    if (each.owner == own.target.owner() && each.file->path != own.target.file->path)
      rivals.push_back(each);
    const bool may_override = !each.is_static && each.owner != own.target.owner() &&
                              parameters_of(each.tree(), each.node).size() == count &&
                              (has_word(each.tree().source.text(), own.target.owner()) ||
                               has_word(own.target.tree().source.text(), each.owner));
    if (may_override && ported(each.definition()) == nullptr)
      return fmt::format("the signature changes, and {} may override it or be overridden",
                         where({each.file, each.node}));
  }
  const syntax::Tree& tree = own.target.tree();
  const std::uint32_t start = own.target.function().name.begin;
  if (has_word(lower_case(tree.source.text({top_of(tree, start), start})), "override"))
    return "the signature changes, and the twin overrides another function";
  for (const Mention& use : own.breaks_callers ? codebase.uses_of(name) : std::vector<Mention>()) {
    const bool is_anothers = std::ranges::any_of(rivals, [&](const Symbol& rival) {
      return shared_depth(*use.file, *rival.file) > shared_depth(*use.file, *own.target.file) ||
             use.file == rival.file;
    });
    if (use.name() != name || use.kind() == Kind::Type || is_anothers) continue;
    const FunctionRef user = use.definition();
    const Definition code(user, {&codebase});
    const bool is_call = use.kind() == Kind::Call || use.kind() == Kind::New;
    if (code.is_qualifier(use.node) ||
        (is_call && !accepts(parameters_in(own.target), arguments_of(code, use.node).size())))
      continue;
    const std::vector<Symbol> callees =
        use.kind() == Kind::New ? std::vector<Symbol>() : symbols_for(code, use.node);
    if (!callees.empty() && std::ranges::none_of(callees, [&](const Symbol& each) {
          return each.owner == own.target.owner();
        }))
      continue;
    const Ported* caller = ported(user);
    if (caller == nullptr || has_stale_call(*caller->result, own))
      return fmt::format("the signature changes, and the call at {} would not follow", where(use));
  }
  return {};
}

// A constant that changed together with a function that uses it would break the old function.
std::string left_user(const Ported& own, All all) {
  for (const Ported* other : own.target.is_named() ? All() : all) {
    const FunctionRef& user = other->change.after;
    if (!*other && user.is_named() && is_in_port_of(other->target, own) &&
        user.tree().language == own.change.after.tree().language &&
        has_word(user.tree().source.text(user.node().span), own.change.after.name()))
      return fmt::format("it changed together with `{}`, which is left to you", user.name());
  }
  return {};
}

}  // namespace

void settle(All all, const workspace::Files& files) {
  for (bool is_settled = false; !is_settled;) {
    is_settled = true;
    for (Ported* each : all) {
      if (!*each) continue;
      std::string reason = unmet_need(*each, all);
      if (reason.empty()) reason = broken_caller(*each, all, files);
      if (reason.empty()) reason = left_user(*each, all);
      if (reason.empty()) continue;
      each->leave(std::move(reason));
      is_settled = false;
    }
  }
}

}  // namespace cognate::port
