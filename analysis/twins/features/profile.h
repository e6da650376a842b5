// What the matcher knows of one function before it meets any other: its terms, by channel, and a
// few counts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::clones {

// Each channel is compared on its own.
enum class Channel : std::uint8_t {
  Words,     // parts of every name and string in the body
  Symbols,   // whole names of what it calls and uses
  Locals,    // whole names of its variables
  Literals,  //
  Shape,     // kinds and operators, with those of their parents
  Sequence,  // names and literals that follow each other
  Comments,  // words in and above it
  Name,      // parts of its own name
  Owner,     // of its class's
  Stem,      // of its file's
};
inline constexpr std::size_t kChannelCount = static_cast<std::size_t>(Channel::Stem) + 1;

// A hash with its channel in the top bits, so that sorted terms are grouped by channel.
using Term = std::uint32_t;
inline constexpr unsigned kTermBits = 28;
constexpr std::size_t channel_index(Term term) { return term >> kTermBits; }

// What a function is called. Training and evaluation disguise it.
struct Identity {
  std::string name;
  std::string owner;
  std::string stem;
  bool constructor = false;
  bool with_comments = true;

  static Identity of(const workspace::FunctionRef& function);
};

struct Profile {
  workspace::FunctionRef function;
  std::vector<Term> terms;             // sorted
  std::vector<std::uint8_t> counts;    // of each term, in halves
  std::vector<std::uint32_t> callees;  // their name keys, sorted
  std::uint64_t content_key = 0;       // equal for functions with the same encoder input
  std::uint32_t name_key = 0;          // equal for names that differ only in style
  std::uint32_t owner_key = 0;         // 0 without an owner
  std::uint32_t size = 0;              // essential nodes
  std::uint16_t parameters = 0;
  std::uint16_t branches = 0;
  std::uint16_t loops = 0;
  bool constructor = false;
};

using Profiles = std::vector<const Profile*>;

inline Profiles addresses_of(const std::vector<Profile>& profiles) {
  Profiles addresses;
  addresses.reserve(profiles.size());
  for (const Profile& profile : profiles) addresses.push_back(&profile);
  return addresses;
}

Profile profile_of(const workspace::FunctionRef& function, const Identity& identity);
// The terms of any subtree, such as a whole program.
Profile profile_of(const syntax::Tree& tree, syntax::NodeId root);

// Accessors, plain constructors, one-line delegations and the like, whose twins are not news.
bool is_trivial(const workspace::FunctionRef& function);

}  // namespace cognate::clones
