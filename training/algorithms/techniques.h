// The built-in classes, and how authors' headings and names select among them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cognate::training {

inline constexpr std::size_t kOrdinary = 0;

// By class. The first is empty, for ordinary code.
std::vector<std::string> technique_names();

// The classes that a heading names, the most specific first: "Sorting + Min-Heap" is a heap before
// it is a sort. A plain approach, such as brute force, gives kOrdinary, and a vague one nothing.
std::vector<std::size_t> techniques_in_heading(std::string_view heading);

// The class that a function's name or its class's name gives away, else kOrdinary.
std::size_t technique_named(std::string_view name);

}  // namespace cognate::training
