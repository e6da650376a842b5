// A method's stereotype, after Dragan, Collard and Maletic, and the prototype that its methods'
// stereotypes give a class. The rules and thresholds are Cognate's own.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "analysis/comments/reading/facts.h"

namespace cognate::comments {

enum class Stereotype : std::uint8_t {
  Accessor,      // tells of its object's state
  Mutator,       // changes it
  Creational,    // makes or destroys an object
  Collaborator,  // works on its own object together with others
  Controller,    // works on others alone
};

enum class Prototype : std::uint8_t { Entity, Boundary, Controller, LargeClass };

Stereotype stereotype_of(const Subject& function, const Facts& facts);
Prototype prototype_of(std::span<const Stereotype> methods);

std::string_view name_of(Stereotype stereotype);
std::string_view name_of(Prototype prototype);

}  // namespace cognate::comments
