#include "analysis/syntax/parsing/grammar.h"

#include <fmt/format.h>
#include <mimalloc.h>
#include <tree_sitter/parser.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "analysis/syntax/synonyms.h"
#include "support/error.h"

namespace cognate::syntax {
namespace {

// A sanitizer follows memory only through its own allocator.
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr bool kUsesMimalloc = false;
#else
constexpr bool kUsesMimalloc = true;
#endif

thread_local mi_heap_t* arena = nullptr;
thread_local mi_theap_t* arena_pages = nullptr;

void* allocate(std::size_t size) {
  return arena_pages != nullptr ? mi_theap_malloc(arena_pages, size) : mi_malloc(size);
}
void* allocate_zeros(std::size_t count, std::size_t size) {
  return arena_pages != nullptr ? mi_theap_calloc(arena_pages, count, size)
                                : mi_calloc(count, size);
}
void* reallocate(void* block, std::size_t size) {
  return arena_pages != nullptr ? mi_theap_realloc(arena_pages, block, size)
                                : mi_realloc(block, size);
}

// tree-sitter allocates every node on its own, and the C library spends a tenth of a parse on that.
[[maybe_unused]] const bool kAllocatorSet =
    kUsesMimalloc && (ts_set_allocator(allocate, allocate_zeros, reallocate, mi_free), true);

// A grammar packs most of its states into lists, which tree-sitter searches at every step.
// This copy has a full row for each state.
class UnpackedGrammar {
 public:
  explicit UnpackedGrammar(const TSLanguage* packed)
      : table_(std::size_t{packed->state_count} * packed->symbol_count) {
    constexpr std::uint32_t kFirstVersionWithName = 15;
    std::memcpy(&grammar_, packed,
                packed->abi_version < kFirstVersionWithName ? offsetof(TSLanguage, name)
                                                            : sizeof(TSLanguage));
    const std::size_t width = packed->symbol_count;
    std::copy_n(packed->parse_table, packed->large_state_count * width, table_.begin());
    for (std::size_t state = packed->large_state_count; state < packed->state_count; ++state) {
      const std::uint16_t* next = packed->small_parse_table +
                                  packed->small_parse_table_map[state - packed->large_state_count];
      for (int groups = *next++; groups > 0; --groups) {
        const std::uint16_t action = *next++;
        for (int symbols = *next++; symbols > 0; --symbols)
          table_[(state * width) + *next++] = action;
      }
    }
    grammar_.parse_table = table_.data();
    grammar_.large_state_count = packed->state_count;
  }

  static const TSLanguage* of(Dialect dialect) {
    static std::mutex mutex;
    // Never destroyed, as a worker may still be parsing at exit.
    static auto& unpacked = *new std::map<const TSLanguage*, UnpackedGrammar>();
    const TSLanguage* packed = synonyms_for(dialect).grammar;
    const std::scoped_lock lock(mutex);
    return &unpacked.try_emplace(packed, packed).first->second.grammar_;
  }

 private:
  std::vector<std::uint16_t> table_;
  TSLanguage grammar_{};
};

const char* read_text(void* text, std::uint32_t offset, TSPoint /*point*/, std::uint32_t* length) {
  const auto& whole = *static_cast<std::string_view*>(text);
  const std::string_view rest = whole.substr(std::min<std::size_t>(offset, whole.size()));
  *length = static_cast<std::uint32_t>(rest.size());
  return rest.data();
}

TSPoint point_at(std::string_view text, std::uint32_t offset) {
  const std::string_view before = text.substr(0, offset);
  return {static_cast<std::uint32_t>(std::ranges::count(before, '\n')),
          static_cast<std::uint32_t>(offset - (before.rfind('\n') + 1))};
}

// The one edit that spans every difference.
TSInputEdit edit_between(std::string_view before, std::string_view after) {
  const auto start =
      static_cast<std::uint32_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  const auto [old_end, new_end] =
      std::mismatch(before.rbegin(), before.rend() - start, after.rbegin(), after.rend() - start);
  const auto old_size = static_cast<std::uint32_t>(before.rend() - old_end);
  const auto new_size = static_cast<std::uint32_t>(after.rend() - new_end);
  return {start,
          old_size,
          new_size,
          point_at(before, start),
          point_at(before, old_size),
          point_at(after, new_size)};
}

using Parser = std::unique_ptr<TSParser, void (*)(TSParser*)>;

Parser parser_for(Dialect dialect) {
  const TSLanguage* grammar = UnpackedGrammar::of(dialect);
  Parser parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), grammar);
  return parser;
}

GrammarTree run(std::string_view text, Dialect dialect, const TSTree* previous) {
  const Parser parser = parser_for(dialect);
  const TSInput input{.payload = &text, .read = read_text, .encoding = TSInputEncodingUTF8};

  // Error recovery can take quadratic time on text that is not code. A budget of steps, unlike
  // one of seconds, gives the same answer on every machine; real code uses a twentieth of it.
  std::size_t checks_left = 2000 + (text.size() / 5);
  const TSParseOptions options{.payload = &checks_left,
                               .progress_callback = [](TSParseState* state) {
                                 return --*static_cast<std::size_t*>(state->payload) == 0;
                               }};
  TSTree* tree = ts_parser_parse_with_options(parser.get(), previous, input, options);
  if (tree == nullptr)
    throw Error(fmt::format("too unlike {} to parse", language_title(dialect.language)));
  return GrammarTree(tree);
}

}  // namespace

void GrammarTreeDeleter::operator()(TSTree* tree) const {
  if (arena == nullptr) ts_tree_delete(tree);
}

GrammarTree run_grammar(std::string_view text, Dialect dialect) {
  return run(text, dialect, nullptr);
}

GrammarTree rerun_grammar(const GrammarTree& tree, std::string_view before, std::string_view after,
                          Dialect dialect) {
  const GrammarTree edited(ts_tree_copy(tree.get()));
  const TSInputEdit edit = edit_between(before, after);
  ts_tree_edit(edited.get(), &edit);
  return run(after, dialect, edited.get());
}

std::uint32_t first_error_line(std::string_view text, Dialect dialect) {
  struct Progress {
    std::uint32_t row = 0;
    bool has_failed = false;
  } progress;
  // Only its log tells that the last of the parser's alternatives has failed.
  const auto follow = [](void* payload, TSLogType type, const char* words) {
    auto& [row, has_failed] = *static_cast<Progress*>(payload);
    const std::string_view message = words;
    if (type != TSLogTypeParse || has_failed) return;
    has_failed = message.starts_with("resume version");
    constexpr std::string_view kRow = "row:";
    if (const auto at = message.find(kRow);
        message.starts_with("process") && at != std::string_view::npos)
      std::from_chars(words + at + kRow.size(), words + message.size(), row);
  };
  const Parser parser = parser_for(dialect);
  ts_parser_set_logger(parser.get(), {&progress, follow});
  const GrammarTree unused(ts_parser_parse_with_options(
      parser.get(), nullptr, {.payload = &text, .read = read_text, .encoding = TSInputEncodingUTF8},
      {&progress,
       [](TSParseState* state) { return static_cast<Progress*>(state->payload)->has_failed; }}));
  return progress.has_failed ? progress.row + 1 : 0;
}

GrammarArena::GrammarArena() {
  if (!kUsesMimalloc) return;
  arena = mi_heap_new();
  arena_pages = mi_heap_theap(arena);
}

GrammarArena::~GrammarArena() {
  arena_pages = nullptr;
  if (kUsesMimalloc) mi_heap_destroy(std::exchange(arena, nullptr));
}

}  // namespace cognate::syntax
