// What code may ask about a language. Each member is read from the key of the same name in the
// language's file, and synonyms/README.md says what it means.
#pragma once

#include <string_view>
#include <unordered_set>

#include "analysis/syntax/language.h"

namespace cognate::syntax {

// Code that serves one language or family, and runs only where the file switches it on.
struct Hooks {
  bool preprocessor, macros, unicode_escapes, clang, headers, impl_blocks, suppress_warnings;
  bool introspection, comments_below, aligned_rows;
};

struct Traits {
  using Set = std::unordered_set<std::string_view>;

  // For the lexer and the unified tree.
  Set signs, receiver_first, namespaces, inferred_types, self_names, null_names, constructors;
  std::string_view line_comment, constructor_prefix;
  bool alike_quotes, assignment_declares, capitalised_calls_construct, docstrings;
  bool hoisted_variables, implicit_return, indented_blocks, lifetimes, lone_loop_variable_is_key;
  std::string_view field_prefix, implicit_parameter, interpolation_mark, typed_as, typed_mark;
  bool bare_calls, branches_are_values, condition_lists, empty_bodies, index_tuples;

  // What its code means.
  Set neutral_modifiers, checked_exceptions;
  std::string_view export_word;
  bool break_passes_cases, capitals_export, cases_fall_through;
  std::string_view arguments_name, interface_prefix;
  bool arrow_members, capitalised_properties, decorators, detached_methods, dynamic_types;
  bool explicit_receiver, folder_is_package, optional_semicolons, optional_types, panics;
  bool procedural, references, throws_calls, unsigned_sizes, unused_variables_fail, value_types;

  // For comments.
  Set attributes_reading_comments, secondary_marks;
  std::string_view comment_form, null_literal;
  bool comments_in_body, comments_open_with_name, imperative_comments, plain_comments;
  bool untyped_stubs;

  // For patches and models.
  std::string_view conversions, math_prefix, resembles, resembling_words, block_end, variable_sigil;
  bool duck_typing, math_methods, qualified_globals, slices;

  Hooks hooks;
};

// Loaded on first use, from any thread.
const Traits& traits_of(Language language);

}  // namespace cognate::syntax
