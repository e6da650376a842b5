#include "training/twins/solutions.h"

#include <algorithm>
#include <map>

#include "analysis/parallel.h"
#include "analysis/syntax/parser.h"
#include "analysis/syntax/words.h"
#include "analysis/workspace/disk.h"
#include "support/hash.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;

struct Texts {
  std::string heading;
  std::map<std::string, std::string> by_extension;
};
using Approaches = std::map<std::string, Texts>;

void read_article(const fs::path& path, Approaches& approaches) {
  static const std::map<std::string_view, std::string> extensions{
      {"python", ".py"}, {"java", ".java"},  {"cpp", ".cpp"}, {"javascript", ".js"},
      {"csharp", ".cs"}, {"go", ".go"},      {"rust", ".rs"}, {"typescript", ".ts"},
      {"kotlin", ".kt"}, {"swift", ".swift"}};
  const syntax::Source text(workspace::read_bytes(path));
  std::string approach;
  std::string* code = nullptr;
  for (std::uint32_t number = 1; number <= text.line_count(); ++number) {
    const std::string_view line = text.text(text.line(number));
    if (line.starts_with("```")) {
      const auto extension = extensions.find(line.substr(3));
      code = nullptr;
      if (extension != extensions.end() &&
          !approaches[approach].by_extension.contains(extension->second)) {
        code = &approaches[approach].by_extension[extension->second];
      }
    } else if (code != nullptr) {
      code->append(line).append("\n");
    } else if (line.starts_with("## ")) {
      approach = path.string() + "/" + std::to_string(number);
      approaches[approach].heading = line.substr(3);
    }
  }
}

Family parse_approach(const Approaches::value_type& approach) {
  Family family;
  for (const auto& [extension, text] : approach.second.by_extension) {
    const fs::path path = approach.first + extension;
    auto file = std::make_shared<const workspace::File>(
        path, syntax::parse(text, *syntax::dialect_of(path)));
    // Python lists its entry function first; in other languages helpers may come before it.
    const auto& functions = file->tree.functions;
    const auto entry = std::ranges::find(functions, false, &syntax::Function::constructor);
    if (entry != functions.end() && (extension == ".py" || family.name.empty())) {
      family.name = syntax::plain_name(file->tree.value(entry->node));
    }
    family.ports.push_back({extension.substr(1), {std::move(file)}});
  }
  const std::uint64_t tenth = hash_text(family.name) % 10;
  family.fold = tenth <= 2 ? tenth : 0;
  return family;
}

}  // namespace

std::vector<Approach> load_approaches(const Corpus& corpus, const Context& context) {
  Approaches approaches;
  for (const Use use : {Use::Articles, Use::SolutionFolders, Use::SolutionFiles}) {
    for (const Source* source : corpus.sources(Role::Train, use)) {
      const fs::path root = corpus.folder_of(*source);
      for (const fs::path& path : fs::recursive_directory_iterator(root)) {
        if (use == Use::Articles && path.extension() == ".md") {
          read_article(path, approaches);
        } else if (syntax::dialect_of(path) && fs::is_regular_file(path)) {
          const fs::path approach =
              (use == Use::SolutionFolders ? path.parent_path() : root) / path.stem();
          approaches[approach].by_extension[path.extension()] = workspace::read_bytes(path);
        }
      }
    }
  }
  std::erase_if(approaches,
                [](const auto& approach) { return approach.second.by_extension.size() < 2; });

  std::vector<const Approaches::value_type*> listed;
  for (const auto& approach : approaches) listed.push_back(&approach);
  std::vector<Approach> parsed(listed.size());
  for_each_index(listed.size(), "parsing solutions", context, [&](std::size_t index) {
    parsed[index] = {listed[index]->second.heading, parse_approach(*listed[index])};
  });
  return parsed;
}

std::vector<Family> load_solutions(const Corpus& corpus, const Context& context) {
  std::vector<Family> families;
  for (Approach& approach : load_approaches(corpus, context))
    families.push_back(std::move(approach.family));
  return families;
}

}  // namespace cognate::training
