#include "report/json.h"

#include <cmath>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/origin.h"
#include "report/skipped.h"

namespace cognate::report {

Json place_json(const workspace::Place& place) {
  Json json{{"path", workspace::display_path(place.path)},
            {"language", syntax::language_name(place.language)},
            {"name", place.name},
            {"start_line", place.start_line},
            {"end_line", place.end_line},
            {"class", place.owner},
            {"signature", place.signature},
            {"kind", kind_name(place.kind)}};
  if (const auto origin = workspace::origin_of(place.path))
    json.update(
        {{"path", origin->path}, {"repository", origin->repository}, {"commit", origin->commit}});
  return json;
}

Json places_json(const std::vector<workspace::FunctionRef>& functions) {
  Json places = Json::array();
  for (const auto& function : functions) places.push_back(place_json(function.place()));
  return places;
}

Json skipped_json(const std::vector<workspace::Skipped>& skipped) {
  Json list = Json::array();
  for (const auto& [path, reason, cause] : skipped) {
    list.push_back({{"path", workspace::display_path(path)}, {"reason", reason}});
  }
  return list;
}

Json unchecked_json(const std::vector<workspace::Skipped>& left_out) {
  return skipped_json(unchecked_among(left_out));
}

Json score_json(double score) { return std::round(score * 1000) / 1000; }

std::string json_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace cognate::report
