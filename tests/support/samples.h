// Python code for the tests of copies to repeat and edit.
#pragma once

#include <string>
#include <string_view>

namespace cognate::tests {

inline const std::string kSettle = R"(def settle(orders, limit):
    total = 0
    rejected = []
    for order in orders:
        amount = order.price * order.count - order.discount
        if amount > limit or order.blocked:
            rejected.append(order.id)
            continue
        total += amount + tax(amount, order.region)
    notify(rejected, len(orders) - len(rejected))
    return round(total / 100, 2)
)";

inline const std::string kParse = R"(def parse(text, separator):
    fields = {}
    position = 0
    while position < len(text):
        end = text.find(separator, position)
        if end == -1:
            end = len(text)
        key, value = text[position:end].split("=", 1)
        fields[key.strip().lower()] = decode(value)
        position = end + 1
    return fields
)";

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// The statements of one of the functions above.
inline std::string body_of(const std::string& function) {
  const std::size_t begin = function.find('\n') + 1;
  return function.substr(begin, function.rfind("    return") - begin);
}

}  // namespace cognate::tests
