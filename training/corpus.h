// A corpus is a folder with a manifest, the source files that it selects at their pinned commits,
// and the example files made from them. Every trainer and benchmark reads its code through here.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/context.h"
#include "analysis/workspace/file.h"
#include "models/files/tensor_file.h"
#include "training/manifest.h"

namespace cognate::training {

struct Port {
  std::string name;
  workspace::Files files;

  std::vector<workspace::FunctionRef> functions() const;
};

// Ports of one library or solution. A library without ports is a family of one.
struct Family {
  std::string name;
  std::uint32_t fold = 0;  // what an encoder may be kept from seeing; 0 for none
  std::vector<Port> ports;
};

class Corpus {
 public:
  // Throws Error if `cognate corpus` has not made the folder.
  explicit Corpus(const std::filesystem::path& folder);

  // Takes each repository from `repositories`/OWNER/NAME, cloning it there if it is missing.
  // Tests and examples are left out, and sources that are already in place are kept.
  static Corpus create(const std::filesystem::path& folder, const Manifest& manifest,
                       const std::filesystem::path& repositories, const Context& context);

  std::vector<const Source*> sources(Role role, Use use) const;
  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path folder_of(const Source& source) const;
  std::filesystem::path examples(std::string_view name) const;
  // What weights record of the data that they learned from.
  models::Metadata provenance() const;

  // `use` is Ports, Library or Collection. Generated and vendored files are skipped, as in any
  // workspace.
  std::vector<Family> families(Role role, Use use, const Context& context) const;
  std::vector<Port> ports_of(const Source& source, const Context& context) const;

 private:
  std::filesystem::path folder_;
  Manifest manifest_;
};

}  // namespace cognate::training
