// Remedies for a sign that is missing, or stands for another.
#include <algorithm>

#include "analysis/repair/errors/site.h"
#include "analysis/repair/reading/lexemes.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

std::string_view indentation_at(const Site& site, std::size_t token) {
  const syntax::Source& source = site.source();
  const std::string_view line =
      source.text(source.line(source.line_of(site.tokens.span(token).begin)));
  return line.substr(0, line.find_first_not_of(" \t"));
}

// Clang notices an unpaired brace late. The indentation tells where it first goes wrong.
void offer_brace(Site& site) {
  const Tokens& tokens = site.tokens;
  const auto line_of = [&](std::size_t token) {
    return site.source().line_of(tokens.span(token).begin);
  };
  std::vector<std::string_view> open;  // the indentation of each block's statement
  std::size_t statement = 0;
  std::size_t last_header = tokens.size();  // ends a line that a deeper one follows, with no brace
  for (std::size_t at = 0; at <= tokens.size(); ++at) {
    const bool starts_line = at == 0 || at == tokens.size() || line_of(at) != line_of(at - 1);
    const std::string_view indentation = at < tokens.size() ? indentation_at(site, at) : "";
    if (starts_line && at > 0 && is_one_of(tokens[at - 1], ") else") && tokens[at] != "{" &&
        indentation.size() > indentation_at(site, statement).size())
      last_header = at - 1;
    if (starts_line && (at == 0 || is_one_of(tokens[at - 1], "; { } :"))) statement = at;
    const bool closes = tokens[at] == "}";
    if (starts_line && !open.empty() &&
        !is_one_of(tokens[at], "public private protected case default") && tokens[at + 1] != ":" &&
        indentation.size() + (closes ? 1 : 0) <= open.back().size() &&
        (open.back() != "-" || at == tokens.size()))
      return site.offer(
          0.92,
          {site.line_before(line_of(at - 1) + 1,
                            std::string(open.back() == "-" ? "" : open.back()) + "}")},
          "Close the block");
    if (closes && (open.empty() || (starts_line && open.back() != "-" &&
                                    indentation.size() > open.back().size()))) {
      if (last_header < at && indentation_at(site, last_header) == indentation)
        site.offer(0.93, {site.after(last_header, " {")});
      if (starts_line && line_of(at + 1) != line_of(at))
        site.offer(0.8,
                   {workspace::edit_of_lines(site.source(), line_of(at), line_of(at) + 1, "")});
      return;
    }
    // What a namespace holds need not be indented.
    if (tokens[at] == "{")
      open.push_back(
          is_one_of(tokens[statement], "namespace extern") ? "-" : indentation_at(site, statement));
    if (closes) open.pop_back();
  }
}

// The error is at a later label, so the case that declares the variable is the one before it.
void offer_case_block(Site& site) {
  const Tokens& tokens = site.tokens;
  std::size_t label = site.token - 1;
  while (label < tokens.size() && !is_one_of(tokens[label], "case default {"))
    label = (tokens[label] == "}" ? tokens.partner(label) : label) - 1;
  if (!is_one_of(tokens[label], "case default")) return;
  std::size_t colon = label;
  while (colon < site.token && tokens[colon] != ":") ++colon;
  const workspace::Edit closing =
      site.token == site.first_on_line()
          ? site.line_before(site.line, std::string(indentation_at(site, label)) + "}")
          : site.before(site.token, "} ");
  // A case that falls through may need the variable to live on, as a lock does.
  const bool jumps =
      is_one_of(tokens[tokens.clause_start(site.token - 1)], "break return continue throw goto");
  site.offer(jumps ? 0.9 : 0.45, {site.after(colon, " {"), closing}, "Give the case a block");
}

}  // namespace

void offer_punctuation(Site& site) {
  const Tokens& tokens = site.tokens;
  std::ptrdiff_t braces = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at)
    braces += static_cast<int>(tokens[at] == "{") - static_cast<int>(tokens[at] == "}");
  if (braces != 0) offer_brace(site);
  if (site.says("cannot jump from switch")) offer_case_block(site);
  if (site.says("called object type") && tokens[site.token] == "(" && tokens[site.token + 1] == ")")
    site.offer(0.9, {site.without(site.token, site.token + 2)});
  if (site.says("must be called")) {
    std::size_t last = site.token;
    while (is_one_of(tokens[last + 1], ". ->")) last += 2;
    site.offer(0.88, {site.after(last, "()")});
  }
  const bool is_syntax = site.says("expected|extraneous");
  for (std::size_t at = site.first_on_line(); at < site.end_of_line(); ++at) {
    const auto swap = [&](std::string_view written, const char* meant, double belief) {
      if (tokens[at] == written) site.offer(belief, {site.instead_of(at, meant)});
    };
    if (site.says("expression is not assignable") && tokens[tokens.clause_start(at) - 1] == "(")
      swap("=", "==", 0.85);
    if (site.says("invalid operands") && site.says("stream")) {
      swap("<<", ">>", 0.8);
      swap(">>", "<<", 0.8);
    }
    if (site.says("does not refer to a value|use dot operator|not a class, namespace")) {
      swap(".", "::", 0.8);
      swap("::", ".", 0.8);
    }
    if (site.says("redefinition") && tokens[site.first_on_line()] == "for") swap(",", ";", 0.9);
    if (!is_syntax) continue;
    swap(",", ";", site.says("';'") ? 0.91 : 0.5);
    swap(":", "::", 0.6);
    swap(":", ";", 0.6);
    if (tokens[at] == "=" && is_one_of(tokens[at + 1], "< >") &&
        tokens.span(at).end == tokens.span(at + 1).begin)
      site.offer(0.85, {{{tokens.span(at).begin, tokens.span(at + 1).end},
                         std::string(tokens[at + 1]) + "="}});
  }
  if (!is_syntax) return;
  const std::size_t previous = site.token - 1;
  if (tokens[site.token] == "," || tokens[previous] == ",") {
    const std::size_t comma = tokens[previous] == "," ? previous : site.token;
    if (is_one_of(tokens[comma + 1], ") ,")) site.offer(0.7, {site.instead_of(comma, "")});
  }
  for (const std::string_view sign : site.quoted()) {
    if (sign.size() == 1 && kind_of(sign) == LexemeKind::Symbol && site.says("expected") &&
        !is_one_of(sign, "{ }"))
      site.offer(0.8, {site.after(previous, std::string(sign))});
  }
  if (site.says("expected ')'|expected '}'") && !is_one_of(tokens[site.token], "; { }"))
    site.offer(0.7, {site.after(previous, ",")});
  if (site.says("expected '(' after")) {
    const std::size_t end = site.end_of_line() - 1;
    if (tokens[end] == "{")
      site.offer(0.9, {site.before(site.token, "("), site.after(end - 1, ")")});
  }
}

}  // namespace cognate::repair
