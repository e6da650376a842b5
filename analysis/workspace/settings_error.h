// A mistake in a settings file, with its place, so that an editor can go there.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>

#include "analysis/workspace/disk.h"
#include "support/error.h"

namespace cognate::workspace {

struct SettingsError : Error {
  SettingsError(const std::filesystem::path& file, std::uint32_t line, std::string_view problem)
      : Error(fmt::format("{}:{}: {}", display_path(file), line, problem)),
        file(normal_path(file)),
        line(line),
        problem(problem) {}

  std::filesystem::path file;
  std::uint32_t line;
  std::string problem;
};

}  // namespace cognate::workspace
