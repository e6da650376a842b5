// Changes that a team will port later, in the `later` section of the baseline file. A debt passes
// the gate, and is listed until its twin has changed and come closer. Errors name the file.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "analysis/drift/drift.h"

namespace cognate::drift {

class Debts {
 public:
  struct Side {
    std::filesystem::path path;
    std::string owner;
    std::string name;
    std::string fingerprint;
  };
  struct Debt {
    Side changed;
    Side stale;
    std::size_t distance = 0;
    std::size_t paid_below = 0;
    std::string reason;
  };

  Debts() = default;
  // Empty if there is no such file.
  explicit Debts(const std::filesystem::path& baseline);

  bool empty() const { return debts_.empty(); }
  // Those that the code of this file has to pay.
  Debts owed_by(const std::filesystem::path& path) const;
  // Whether this very change is owed to that twin, or is the twin's paying a debt.
  bool covers(const Drift& drift, const Stale& stale) const;
  // A note for each that is unpaid. A definition is sought in its own file, and then in the others.
  std::vector<Note> unpaid(const workspace::Files& files) const;

  // Adds each stale place, and drops the debts that `files` show to be paid.
  static void record(const std::filesystem::path& baseline, const std::vector<Drift>& found,
                     const std::string& reason, const workspace::Files& files);

 private:
  std::vector<Debt> debts_;
};

}  // namespace cognate::drift
