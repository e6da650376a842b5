#include "training/repair/tasks.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis/syntax/source.h"
#include "analysis/workspace/disk.h"
#include "models/files/whole_number.h"
#include "support/error.h"

namespace cognate::training {

std::vector<RepairTask> read_tasks(const std::filesystem::path& list) {
  const syntax::Source text(workspace::read_utf8(list));
  std::vector<RepairTask> tasks;
  for (std::uint32_t number = 1; number <= text.line_count(); ++number) {
    const std::string_view line = text.text(text.line(number));
    if (line.empty()) continue;
    try {
      const auto entry = nlohmann::json::parse(line);
      tasks.push_back(
          {workspace::normal_path(list.parent_path() / entry.at("folder").get<std::string>()),
           entry.at("file").get<std::string>(),
           static_cast<std::uint32_t>(whole_number(entry.at("line"))),
           entry.at("fixed").get<std::string>(), entry.value("test", "")});
    } catch (const nlohmann::json::exception&) {
      throw Error(fmt::format("{}:{}: a task is a JSON object with folder, file, line and fixed",
                              list.string(), number));
    }
  }
  return tasks;
}

void write_tasks(const std::filesystem::path& list, const std::vector<RepairTask>& tasks) {
  std::string text;
  for (const RepairTask& task : tasks) {
    text += nlohmann::json{{"folder", task.folder.lexically_relative(list.parent_path()).string()},
                           {"file", task.file.string()},
                           {"line", task.line},
                           {"fixed", task.fixed.string()}}
                .dump() +
            "\n";
  }
  workspace::write_atomically(list, text);
}

}  // namespace cognate::training
