#include "mcp/results.h"

#include <algorithm>
#include <functional>
#include <set>
#include <vector>

#include "analysis/workspace/loader.h"

namespace cognate::mcp {
namespace {

constexpr std::uint32_t kMostBodyLines = 120;

// In order, with the key that each lies under.
void for_each_place(Json& result, const std::function<void(Json&, std::string_view)>& visit) {
  std::vector<std::pair<Json*, std::string>> pending{{&result, ""}};
  while (!pending.empty()) {
    const auto [value, key] = std::move(pending.back());
    pending.pop_back();
    if (value->is_object() && value->contains("signature")) {
      visit(*value, key);
    } else if (value->is_structured()) {
      const auto waiting = std::ssize(pending);
      for (const auto& item : value->items())
        pending.emplace_back(&item.value(), value->is_array() ? key : item.key());
      std::reverse(pending.begin() + waiting, pending.end());
    }
  }
}

}  // namespace

void keep_page(Json& result, std::size_t offset, std::size_t limit) {
  Json totals = Json::object();
  std::size_t longest = 0;
  for (const auto& item : result.items()) {
    Json& list = item.value();
    if (!list.is_array()) continue;
    totals[item.key()] = list.size();
    longest = std::max(longest, list.size());
    const std::size_t first = std::min(offset, list.size());
    const std::size_t end = first + std::min(limit, list.size() - first);
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(end), list.end());
    list.erase(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(first));
  }
  if (offset > 0 || longest > limit) result["totals"] = std::move(totals);
  if (offset < longest && longest - offset > limit) result["next_offset"] = offset + limit;
}

void add_bodies(Json& result, std::string_view key, const Context& context) {
  // A twin is listed under every port that has the change, and an agent pays for each line.
  std::set<Json> shown;
  for_each_place(result, [&](Json& place, std::string_view under) {
    if (under != key ||
        !shown.insert(Json::array({place["path"], place["start_line"], place["end_line"]})).second)
      return;
    const workspace::FilePtr file = workspace::load_file(place["path"].get<std::string>(), context);
    const syntax::Source& source = file->tree.source;
    const std::uint32_t first = place["start_line"];
    const std::uint32_t end = place["end_line"];
    const std::uint32_t last = std::min(end, first + kMostBodyLines - 1);
    place["body"] = source.text({source.line(first).begin, source.line(last).end});
    if (last != end) place["body_end_line"] = last;
  });
}

void compact_places(Json& result) {
  for_each_place(result, [](Json& place, std::string_view) {
    for (const char* member : {"name", "class", "signature"}) {
      if (place[member].get_ref<const std::string&>().empty()) place.erase(member);
    }
  });
}

}  // namespace cognate::mcp
