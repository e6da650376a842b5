// The fields of a class, and what their own comments say of them.
#pragma once

#include "analysis/comments/describing/english.h"
#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

struct Field {
  std::string name;
  std::string meaning;  // a phrase from its comment, such as "the age in days"; may be empty
  bool is_public = false;
};

// Those that its body declares, and those that its constructor sets where none need be declared.
// For an enum, its members.
std::vector<Field> fields_of(const Subject& type);

bool is_enum(const Subject& type);

}  // namespace cognate::comments
