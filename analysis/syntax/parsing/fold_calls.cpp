#include "analysis/syntax/parsing/folds.h"

namespace cognate::syntax {
namespace {

Draft* make_range(Workbench& bench, std::string_view test, Draft* start, Draft* limit) {
  if (start == nullptr)
    start = bench.make(Kind::Number, {limit->span.begin, limit->span.begin}, "0");
  return bench.make(Kind::Range, {start->span.begin, limit->span.end}, test,
                    {start->as(Role::None), limit->as(Role::None)});
}

// What `xs.each`, `n.times` or `a.upto(b)` walks. Null if it has other operands than these.
Draft* walked_by(Workbench& bench, const Draft& call, std::string_view how) {
  const Drafts& parts = call.children;
  if (how == "each") return parts.size() == 2 ? parts[0] : nullptr;
  if (how == "times")
    return parts.size() == 2 ? make_range(bench, "<", nullptr, parts[0]) : nullptr;
  return parts.size() == 3 ? make_range(bench, how, parts[0], parts[1]) : nullptr;
}

Draft* as_loop(Workbench& bench, Draft& call, std::string_view how) {
  Draft* lambda = call.children.back();
  Draft* values = lambda->kind == Kind::Lambda ? walked_by(bench, call, how) : nullptr;
  if (values == nullptr) return nullptr;
  Draft* body = lambda->take(Role::Body);
  discard_last_expression(*body);
  fold_statements(bench, *body);
  const Span start{lambda->span.begin, lambda->span.begin};
  Draft* variable = bench.make(Kind::List, start);
  while (const Draft* parameter = lambda->take(Kind::Parameter)) {
    variable->children.push_back(parameter->children.front()->as(Role::None));
    variable->span.end = parameter->span.end;
  }
  if (variable->children.empty()) variable = bench.make(Kind::Name, start, "_");
  if (variable->children.size() == 1) variable = variable->children[0];
  return bench.make(Kind::ForEach, call.span, {},
                    {variable->as(Role::Declared), values->as(Role::Value), body});
}

Draft* as_range(Workbench& bench, const Draft& call, std::string_view how) {
  const Drafts& parts = call.children;
  if (how == "indices" && parts.size() == 1) {
    return make_range(bench, "<", nullptr,
                      bench.make(Kind::Call, call.span, "length", {parts[0]->as(Role::Receiver)}));
  }
  if (how == "indices" || parts.size() != 2) return nullptr;
  if (how != "step") return make_range(bench, how, parts[0], parts[1]);
  if (parts[0]->kind != Kind::Range) return nullptr;
  add_step(*parts[0], parts[0]->value.starts_with('>') ? negated(bench, parts[1]) : parts[1]);
  return parts[0];
}

Draft* as_operation(Workbench& bench, Draft& call, std::string_view kind, std::string_view sign) {
  if (call.children.size() != (kind == "binary" ? 2 : 1)) return nullptr;
  if (kind == "null")
    call.children.push_back(bench.make(Kind::Null, {call.span.end, call.span.end}));
  call.kind = kind == "unary" ? Kind::Unary : Kind::Binary;
  call.value = sign;
  call.clear_roles();
  return &call;
}

}  // namespace

Draft* fold_call_as_syntax(Workbench& bench, Draft& call) {
  const std::size_t colon = call.value.find(':');
  const std::string_view written = bench.source.text(call.name);
  if (colon == std::string_view::npos || call.value == written) return &call;
  const std::string_view kind = call.value.substr(0, colon);
  const std::string_view how = call.value.substr(colon + 1);
  if (kind != "loop" && kind != "range" && kind != "binary" && kind != "unary" && kind != "null")
    return &call;
  Draft* folded = call.children.empty() ? nullptr
                  : kind == "loop"      ? as_loop(bench, call, how)
                  : kind == "range"     ? as_range(bench, call, how)
                                        : as_operation(bench, call, kind, how);
  if (folded == nullptr) {
    call.value = written;
    return &call;
  }
  folded->span = call.span;
  return folded->as(Role::None);
}

}  // namespace cognate::syntax
