// A file's code as one run of numbered lexemes, with the places of each. It needs no parse, so the
// edit network learns from files read exactly as it will read them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/repair/reading/lexemes.h"
#include "analysis/syntax/source.h"

namespace cognate::repair {

class LexedFile {
 public:
  using Id = std::uint32_t;
  static constexpr Id kLineEnd = 0;

  // A line that has code: places [first, last). A long string belongs to the line that opens it.
  struct Row {
    std::uint32_t number;
    std::uint32_t first;
    std::uint32_t last;
    std::uint32_t indentation;
  };

  // The source must outlive it.
  LexedFile(const syntax::Source& source, syntax::Language language);

  // Null if the line has no code.
  const Row* row_at(std::uint32_t number) const;
  Lexemes lexemes_of(const Row& row) const;
  std::span<const Id> ids_of(const Row& row) const {
    return std::span(code).subspan(row.first, row.last - row.first);
  }
  // In order. None for an id that the file does not have.
  std::span<const std::uint32_t> places_of(Id id) const;

  syntax::Language language;
  std::vector<std::string_view> texts{"\n"};  // by id
  std::unordered_map<std::string_view, Id> ids;
  std::vector<Id> code{kLineEnd};        // with a line's end after each row
  std::vector<std::uint32_t> row_of{0};  // by place
  std::vector<Row> rows;

 private:
  void index_places();

  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> place_starts_;
};

// Of a line alone, without its comments.
Lexemes code_in(std::string_view line, syntax::Language language);

}  // namespace cognate::repair
