// How the headings of authors' solutions select among the built-in classes.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace cognate::training {

// The classes that a heading names, the most specific first: "Sorting + Min-Heap" is a heap before
// it is a sort. A plain approach, such as brute force, gives kOrdinary, and a vague one nothing.
std::vector<std::size_t> techniques_in_heading(std::string_view heading);

}  // namespace cognate::training
