// A line in its file: how each lexeme stands to it, and what the file has in places like its own.
// The line itself never counts as evidence.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "analysis/repair/edits/precedents.h"
#include "analysis/repair/reading/lexed_file.h"
#include "support/multiset.h"

namespace cognate::repair {

// A count, a nearness or a share, on a scale that suits a network. 0 is for none.
using Measure = std::uint8_t;
Measure count_measure(std::size_t count);
Measure nearness(std::size_t distance);
Measure share_measure(double share);

class LineSite {
 public:
  using Id = LexedFile::Id;
  using Ids = std::vector<Id>;

  struct Look {
    std::uint32_t key;    // its text if that is common, else its shape
    std::uint32_t shape;  // a keyword's or a sign's text, or the kind and letter case
    std::uint32_t first_word, last_word, word_sum;
    Multiset words;  // of a name
    bool is_name, ends_value;
  };
  struct Usage {
    Measure count, above, below, in_sight, nearby, in_line, in_header, called, selected, like_line;
    Measure first_use, last_use, shares_words;
  };
  struct Standing {
    Usage usage;
    std::uint32_t neighbours;  // the shapes around its nearest use above
  };
  // How a lexeme follows some others elsewhere in the file, at best.
  struct Following {
    Measure after_one, after_two, run, loose_run, nearness, like_line;
    Measure as_replacement, as_insertion, as_opening;  // where the line's rest follows too
  };
  struct Followers {
    std::unordered_map<Id, Following> by_id;
    Measure after_one = 0, after_two = 0;  // of them all
  };
  struct Likeness {
    Measure words = 0, letters = 0;
    std::uint32_t difference = 0;  // the word that goes and the word that comes
  };
  // What the other calls of the function around a place pass.
  struct Calls {
    Measure fewer = 0, as_many = 0, more = 0;  // arguments
    std::unordered_map<Id, int> passed;
  };

  // The file and the precedents must outlive it.
  LineSite(const LexedFile& file, const LexedFile::Row& row, const Precedents& precedents);

  const LexedFile& file() const { return file_; }
  std::span<const Id> old() const { return file_.ids_of(row_); }
  // The line's end outside it.
  Id old_at(std::size_t at) const { return at < old().size() ? old()[at] : LexedFile::kLineEnd; }
  // Of the line above.
  Id previous_opening() const;
  // Also for a lexeme that the file lacks.
  Id id_of(std::string_view text);
  std::string_view text_of(Id id) const;

  const Look& look_of(Id id);
  const Standing& standing_of(Id id);
  // Where `written` takes the place of the line up to `cursor`.
  Followers followers_of(std::span<const Id> written, std::size_t cursor) const;
  // How often each lexeme comes right before the one at that place of the line.
  const std::unordered_map<Id, int>& leaders_of(std::size_t at);
  Likeness likeness_of(Id old, Id other);
  const Ids& lexemes_like(Id id);
  // The names and literals of the nearest lines, and of those that enclose the line.
  const Ids& nearby();
  // The bracket that is open at that place of the line, as a place.
  std::optional<std::size_t> bracket_at(std::size_t at) const;
  const Calls& calls_around(std::size_t at);
  // 1 for an opening bracket, and -1 for a closing one.
  int nesting_of(Id id) const;

 private:
  enum class Sight : std::uint8_t { Hidden, Visible, Header };

  void compare_rows();
  void find_rows_in_sight();
  // The nearest, which bounds the work in a long file.
  std::span<const std::uint32_t> places_near(Id id) const;
  bool is_own(std::uint32_t place) const { return file_.row_of[place] == index_; }
  // Of the lexemes that agree from there on, where a rare one says more than a bracket.
  int agreement(std::size_t place, std::size_t at) const;
  int weight_of(Id id) const;
  std::size_t count_arguments(std::size_t bracket, Ids& passed) const;

  const LexedFile& file_;
  LexedFile::Row row_;
  std::size_t index_;  // of the row
  const Precedents& precedents_;
  std::deque<std::string> foreign_;  // lexemes that the file lacks, by id after its own
  std::unordered_map<std::string_view, Id> foreign_ids_;
  std::vector<Measure> like_line_;  // by row
  std::vector<Sight> sights_;       // by row, above the line
  std::unordered_map<Id, Look> looks_;
  std::unordered_map<Id, Standing> standings_;
  std::unordered_map<Id, Ids> alike_;
  std::map<std::size_t, std::unordered_map<Id, int>> leaders_;
  std::map<std::optional<std::size_t>, Calls> calls_;
  std::optional<Ids> nearby_;
};

}  // namespace cognate::repair
