// The files and places that the HTML page refers to by number, and their code. Each line of source
// is in the page once, however many places hold it.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "analysis/clones/group.h"
#include "report/json.h"

namespace cognate::report {

class PagePlaces {
 public:
  explicit PagePlaces(const workspace::Files& files);

  std::size_t file_number(const std::filesystem::path& path) const { return numbers_.at(path); }
  std::size_t add(const workspace::FunctionRef& definition) {
    return add(definition.file, definition.place());
  }
  std::size_t add(const clones::Fragment& fragment) { return add(fragment.file, fragment.place()); }
  // Its lines count as copied, whichever member of its group came first.
  void mark_copied(const clones::Fragment& fragment);

  // A list of {"path", "language", "lines", "copied", "code": [[first line, text]]}.
  Json files_json() const;
  // A list of [file, first line, last line, name, class].
  const Json& places_json() const { return places_; }

 private:
  struct Lines {
    workspace::FilePtr file;
    std::vector<bool> shown;
    std::vector<bool> copied;
  };

  std::size_t add(const workspace::FilePtr& file);
  std::size_t add(const workspace::FilePtr& file, const workspace::Place& place);

  std::vector<Lines> files_;
  std::map<std::filesystem::path, std::size_t> numbers_;
  std::map<std::tuple<std::size_t, std::uint32_t, std::uint32_t, std::string>, std::size_t> known_;
  Json places_ = Json::array();
};

}  // namespace cognate::report
