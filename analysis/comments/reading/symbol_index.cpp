#include "analysis/comments/reading/symbol_index.h"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/comments/describing/english.h"
#include "analysis/syntax/characters.h"
#include "analysis/workspace/visibility.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Tree;

constexpr std::size_t kMaxHeaderBytes = 400;
constexpr std::size_t kMaxAncestors = 16;
constexpr std::size_t kMaxNamesakes = 200;

// Python's bases are one node, as in `(Base, Generic[K, V], metaclass=Meta)`.
std::vector<std::string_view> types_in(std::string_view list) {
  if (!list.starts_with('(')) return {list};
  std::vector<std::string_view> types;
  int depth = 0;
  for (std::size_t at = 0, begin = 1; at < list.size(); ++at) {
    if (list[at] == '(' || list[at] == '[') ++depth;
    if (list[at] == ')' || list[at] == ']') --depth;
    if (at >= begin && (depth == 0 || (depth == 1 && list[at] == ','))) {
      types.push_back(list.substr(begin, at - begin));
      begin = at + 1;
    }
  }
  return types;
}

std::string_view last_part(std::string_view name) {
  return name.substr(name.find_last_of(".:\\") + 1);
}

// Rust's `impl` is a Class too, but it defines no type.
bool is_extension(const Tree& tree, NodeId node) {
  const std::string_view text = tree.source.text(tree[node].span);
  return traits_of(tree.language).hooks.impl_blocks &&
         (text.starts_with("impl") || text.starts_with("unsafe impl"));
}

std::vector<Base> written_bases(const Tree& tree, NodeId node) {
  std::vector<Base> bases;
  const bool extends = is_extension(tree, node);
  const syntax::Traits& traits = traits_of(tree.language);
  if (traits.detached_methods && !extends) return bases;
  for (const NodeId child : tree.children(node)) {
    const std::uint32_t begin = tree[node].span.begin;
    if (tree[child].kind != Kind::Type || tree[child].span.begin < begin) continue;
    const std::string_view header = tree.source.text({begin, tree[child].span.begin});
    if (header.size() > kMaxHeaderBytes || header.ends_with('!') || contains(header, "permits") ||
        contains(header, "friend ") || contains(header, " where ")) {
      break;
    }
    for (const std::string_view type : types_in(tree.source.text(tree[child].span))) {
      const std::string_view name = trim(type.substr(0, type.find_first_of("<[(")));
      if (name.empty() || name.find_first_of(" =,`*#") != std::string_view::npos ||
          is_one_of(last_part(name), "object Generic")) {
        continue;
      }
      // C# writes both after one colon, and names its interfaces `IFoo`.
      const std::size_t at = traits.interface_prefix.size();
      const bool by_name = at > 0 && name.size() > at + 1 &&
                           name.starts_with(traits.interface_prefix) &&
                           syntax::is_upper(name[at]) && syntax::is_lower(name[at + 1]);
      bases.push_back({std::string(name), extends || by_name || contains(header, "implements")});
    }
  }
  return bases;
}

std::string bare_type(std::string_view type) {
  const std::size_t arguments = type.find('<');
  return std::string(last_part(trim(type.substr(0, arguments), " *&")));
}

// Whether two C or C++ subjects are one function.
bool is_same_function(const Subject& left, const Subject& right) {
  const auto is_const = [](const Subject& subject) {
    return contains(subject.header().substr(subject.header().rfind(')') + 1), "const");
  };
  const auto type = [](const syntax::Parameter& parameter) { return bare_type(parameter.type); };
  return !left.is_class && !right.is_class && left.name == right.name &&
         (left.owner == right.owner ||
          // A namespace before a definition's name looks like a class.
          (left.owner.empty() && right.parent == syntax::kNone && right.has_body)) &&
         (left.traits().procedural || right.traits().procedural ||
          (std::ranges::equal(left.parameters, right.parameters, {}, type, type) &&
           (left.owner.empty() || is_const(left) == is_const(right))));
}

std::vector<std::string> included_names(const syntax::Source& source) {
  std::vector<std::string> names;
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    const std::string_view line = trim(source.text(source.line(number)));
    if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) continue;
    const auto parts = split(line, "\"<>");
    if (parts.size() > 1) names.emplace_back(parts[1].substr(parts[1].rfind('/') + 1));
  }
  return names;
}

// The names before a bracket in each unindented declaration that follows a comment.
void add_commented_prototypes(const Tree& tree, std::unordered_set<std::string_view>& names) {
  const std::string_view text = tree.source.text();
  for (const syntax::Span comment : tree.comments) {
    std::string_view code = text.substr(comment.end, kMaxHeaderBytes);
    const std::size_t begin = code.find_first_not_of("\r\n");
    const bool has_own_line =
        comment.begin == 0 || contains("\r\n", text.substr(comment.begin - 1, 1));
    if (!has_own_line || begin == std::string_view::npos || !syntax::is_word_character(code[begin]))
      continue;
    code = code.substr(0, code.find_first_of(";{#/"));
    for (std::size_t at = 0; (at = code.find('(', at + 1)) != std::string_view::npos;) {
      const auto words = split(code.substr(0, at), " \t\r\n*&()");
      if (!words.empty()) names.insert(words.back());
    }
  }
}

}  // namespace

bool is_header(const std::filesystem::path& path) {
  return contains(lower_case(path.extension().string()), "h");
}

SymbolIndex::SymbolIndex(workspace::Files files, History::Opened opened)
    : files_(std::move(files)), history_(std::move(opened)) {
  for (std::size_t index = 0; index < files_.size(); ++index) {
    const Tree& tree = files_[index]->tree;
    if (index == 0) root_ = files_[index]->path.parent_path();
    while (root_.has_relative_path() &&
           !files_[index]->path.native().starts_with(root_.native() + "/"))
      root_ = root_.parent_path();
    for (NodeId node = 0; node < tree.nodes.size(); ++node) {
      if (tree[node].kind != Kind::Class || tree.value(node).empty()) continue;
      classes_.emplace(tree.value(node), ClassNode{files_[index], node});
      for (const Base& base : written_bases(tree, node)) {
        subclasses_.emplace(last_part(base.name), ClassNode{files_[index], node});
      }
    }
    introspection_.add(tree);
    if (!traits_of(tree.language).hooks.headers) continue;
    has_headers_ |= is_header(files_[index]->path);
    if (is_header(files_[index]->path)) add_commented_prototypes(tree, prototypes_);
    files_by_name_.emplace(files_[index]->path.filename(), index);
    std::set<std::string_view> names;
    for (const syntax::Function& function : tree.functions) names.insert(tree.value(function.node));
    for (const std::string_view name : names) files_by_function_.emplace(name, index);
  }
}

const SymbolIndex::Contents& SymbolIndex::contents(const workspace::FilePtr& file) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = contents_.find(file); known != contents_.end()) return known->second;
  }
  Contents found{outline_of(file)};
  for (const Subject& subject : found.outline)
    found.by_name.insert({{subject.name, subject.owner}, &subject});
  const std::scoped_lock lock(mutex_);
  return contents_.try_emplace(file, std::move(found)).first->second;
}

const Outline& SymbolIndex::outline(const workspace::FilePtr& file) const {
  return contents(file).outline;
}

std::vector<const Subject*> SymbolIndex::subjects_named(std::string_view name,
                                                        std::optional<std::string_view> owner,
                                                        const workspace::FilePtr& file) const {
  std::vector<const Subject*> subjects;
  const auto& by_name = contents(file).by_name;
  for (auto entry = by_name.lower_bound({name, owner.value_or("")}); entry != by_name.end();
       ++entry) {
    if (entry->first.first != name || (owner && entry->first.second != *owner)) break;
    subjects.push_back(entry->second);
  }
  return subjects;
}

const std::vector<std::string>& SymbolIndex::included_by(const workspace::FilePtr& file) const {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = included_.try_emplace(file);
  if (is_new) known->second = included_names(file->tree.source);
  return known->second;
}

const Subject* SymbolIndex::definition_of(const Subject& function) const {
  if (function.has_body) return &function;
  if (!function.traits().hooks.headers) return nullptr;
  std::string name = function.name;
  std::erase(name, ' ');
  std::optional<std::string_view> owner;
  if (!function.owner.empty()) owner = function.owner;
  const Subject* found = nullptr;
  const auto [first, last] = files_by_function_.equal_range(name);
  for (auto entry = first; entry != last; ++entry) {
    const workspace::FilePtr& file = files_[entry->second];
    if (file != function.file && !contains(file->tree.symbol_text, function.owner)) continue;
    for (const Subject* other : subjects_named(function.name, owner, file)) {
      if (!other->has_body || !is_same_function(function, *other)) continue;
      if (file != function.file && other->is_marked("static")) continue;
      if (std::exchange(found, other) != nullptr) return nullptr;
    }
  }
  return found;
}

std::vector<const Subject*> SymbolIndex::declarations_of(const Subject& function) const {
  std::vector<const Subject*> found;
  if (!function.has_body || function.parent != syntax::kNone || !function.traits().hooks.headers) {
    return found;
  }
  std::set<std::size_t> headers;
  std::vector<std::string> names = included_by(function.file);
  for (const char* extension : {".h", ".hpp", ".hh", ".hxx"}) {
    names.push_back(function.file->path.stem().string() + extension);
  }
  // What those include in turn counts too, but no further.
  const std::size_t direct = function.is_marked("static") ? 0 : names.size();
  for (std::size_t next = 0; next < names.size(); ++next) {
    const auto [first, last] = files_by_name_.equal_range(names[next]);
    for (auto entry = first; entry != last; ++entry) {
      if (!headers.insert(entry->second).second || next >= direct) continue;
      std::ranges::copy(included_by(files_[entry->second]), std::back_inserter(names));
    }
  }
  workspace::Files files{function.file};
  for (const std::size_t index : headers) {
    const std::string& text = files_[index]->tree.source.text();
    if (files_[index] != function.file && !function.is_marked("static") &&
        contains(text, function.name) && contains(text, function.owner)) {
      files.push_back(files_[index]);
    }
  }
  for (const workspace::FilePtr& file : files) {
    for (const std::string_view owner : std::set<std::string_view>{"", function.owner}) {
      for (const Subject* other : subjects_named(function.name, owner, file)) {
        if (!other->has_body && is_same_function(*other, function)) found.push_back(other);
      }
    }
  }
  return found;
}

bool SymbolIndex::is_declared_twice(const Subject& function) const {
  if (!has_headers_ || (function.is_marked("static") && !is_header(function.file->path)))
    return false;
  for (const workspace::FilePtr& file : files_) {
    if (!traits_of(file->tree.language).hooks.headers ||
        !contains(file->tree.source.text(), function.name))
      continue;
    for (const Subject* other : subjects_named(function.name, "", file)) {
      if (other == &function || !is_same_function(function, *other) ||
          (other->is_marked("static") && !is_header(file->path)))
        continue;
      const auto rank = [](const Subject& each) {
        return std::tuple(!each.documented, !is_header(each.file->path),
                          std::string_view(each.file->path.native()), each.span.begin);
      };
      if (rank(*other) < rank(function)) return true;
    }
  }
  return false;
}

// The one class of that name, or that in the asker's own file, with Rust's extensions of it.
std::vector<SymbolIndex::ClassNode> SymbolIndex::classes_named(std::string_view name,
                                                               const Subject& asker) const {
  std::vector<ClassNode> found;
  const auto [first, last] = classes_.equal_range(name);
  for (auto entry = first; entry != last && found.size() < kMaxNamesakes; ++entry) {
    if (same_family(entry->second.file->tree.language, asker.language()))
      found.push_back(entry->second);
  }
  const auto is_ambiguous = [&] {
    return std::ranges::count_if(found, [](const ClassNode& each) {
             return !is_extension(each.file->tree, each.node);
           }) > 1;
  };
  if (is_ambiguous())
    std::erase_if(found, [&](const auto& each) { return each.file != asker.file; });
  if (is_ambiguous()) found.clear();
  std::ranges::sort(found, {},
                    [](const ClassNode& each) { return std::tie(each.file->path, each.node); });
  return found;
}

std::vector<Base> SymbolIndex::bases_of(std::string_view name, const Subject& asker) const {
  std::vector<Base> bases;
  for (const auto& [file, node] : classes_named(name, asker)) {
    for (Base& base : written_bases(file->tree, node)) {
      if (std::ranges::count(bases, base.name, &Base::name) == 0) bases.push_back(std::move(base));
    }
  }
  return bases;
}

std::vector<std::string> SymbolIndex::ancestors_of(std::string_view name,
                                                   const Subject& asker) const {
  std::vector<std::string> names{std::string(name)};
  for (std::size_t next = 0; next < std::min(names.size(), kMaxAncestors); ++next) {
    for (const Base& base : bases_of(names[next], asker)) names.emplace_back(last_part(base.name));
  }
  names.erase(names.begin());
  return names;
}

const Subject* SymbolIndex::inherited_comment(const Subject& method) const {
  if (method.is_class || method.is_constructor || method.owner.empty() ||
      method.is_marked("static")) {
    return nullptr;
  }
  for (const std::string& name : ancestors_of(method.owner, method)) {
    for (const auto& [file, node] : classes_named(name, method)) {
      if (name == method.owner ||
          (file != method.file && !contains(file->tree.source.text(), method.name)))
        continue;
      for (const Subject* other : subjects_named(method.name, name, file)) {
        if (other->documented && !other->is_class &&
            other->parameters.size() == method.parameters.size())
          return other;
      }
    }
  }
  return nullptr;
}

const Subject* SymbolIndex::callee_of(const Subject& caller, std::string_view receiver,
                                      std::string_view name, std::size_t arguments) const {
  std::vector<const Subject*> found;
  if (receiver.empty()) {
    // `this(...)` is another constructor.
    found = subjects_named(name == "this" ? caller.name : name, caller.owner, caller.file);
    if (found.empty()) found = subjects_named(name, "", caller.file);
  } else {
    for (const ClassNode& type : classes_named(receiver, caller))
      std::ranges::copy(subjects_named(name, receiver, type.file), std::back_inserter(found));
  }
  std::erase_if(found, [&](const Subject* other) {
    return other->is_class || other->is_local || !other->has_body ||
           other->parameters.size() != arguments ||
           (other->file == caller.file && other->span == caller.span);
  });
  return found.size() == 1 ? found[0] : nullptr;
}

bool SymbolIndex::is_test_file(const workspace::File& file) const {
  return workspace::is_test_or_example(
      file.path.native().substr(std::min(root_.native().size(), file.path.native().size())));
}

std::vector<const Subject*> SymbolIndex::methods_of(const Subject& type) const {
  std::vector<const Subject*> methods;
  const bool lie_outside = type.traits().detached_methods;
  const Outline& own = outline(type.file);
  workspace::Files files{type.file};
  for (const workspace::FilePtr& file : files_) {
    const Tree& tree = file->tree;
    if (type.traits().folder_is_package && tree.language == type.language() && file != type.file &&
        contains(tree.symbol_text, type.name) &&
        file->path.parent_path() == type.file->path.parent_path()) {
      files.push_back(file);
    }
  }
  for (const workspace::FilePtr& file : files) {
    for (const Subject& other : outline(file)) {
      const bool is_member = other.parent == syntax::kNone
                                 ? lie_outside && other.owner == type.name
                                 : file == type.file && &own[other.parent] == &type;
      if (is_member && !other.is_class) methods.push_back(&other);
    }
  }
  return methods;
}

void SymbolIndex::add_users(const Subject& type, Relatives& relatives) const {
  std::map<std::string, std::size_t> mentions;
  for (const workspace::FilePtr& file : files_) {
    const Tree& tree = file->tree;
    if (!same_family(tree.language, type.language()) || !contains(tree.symbol_text, type.name))
      continue;
    // A nested class goes by its bare name only near its home.
    if (file != type.file && (!type.owner.empty() || is_test_file(*file))) continue;
    for (const syntax::Function& function : tree.functions) {
      const auto index = static_cast<std::uint32_t>(&function - tree.functions.data());
      if (function.parent != syntax::kNone ||
          workspace::FunctionRef{file, index}.kind() == workspace::DefinitionKind::Test)
        continue;
      const std::string_view user =
          function.owner == 0 ? tree.value(function.node) : tree.text_of_symbol(function.owner);
      for (NodeId at = function.node + 1; at < tree.end_of(function.node) && user != type.name;
           ++at) {
        const Kind kind = tree[at].kind;
        const bool names_type = kind == Kind::New || kind == Kind::Type ||
                                (kind == Kind::Name && tree[at].role == syntax::Role::Receiver);
        if (!names_type || trim(tree.value(at), "*&[]") != type.name) continue;
        ++mentions[std::string(user)];
        if (kind != Kind::New ||
            (tree[at - 1].kind != Kind::Return && tree[at - 1].kind != Kind::Throw))
          continue;
        const auto maker = std::ranges::find(outline(file), index, &Subject::function);
        if (maker != outline(file).end() && std::ranges::count(relatives.makers, &*maker) == 0)
          relatives.makers.push_back(&*maker);
      }
    }
  }
  for (const auto& [user, count] : mentions) relatives.users.push_back(user);
  std::ranges::stable_sort(relatives.users, std::greater(),
                           [&](const auto& user) { return mentions[user]; });
}

Relatives SymbolIndex::relatives_of(const Subject& type) const {
  Relatives relatives;
  if (type.traits().hooks.impl_blocks) {
    relatives.bases = bases_of(type.name, type);
  } else if (type.node != syntax::kNone) {
    relatives.bases = written_bases(type.tree(), type.node);
  }
  const auto [own, own_end] = classes_.equal_range(type.name);
  const auto namesakes = std::count_if(own, own_end, [&](const auto& entry) {
    const auto& [file, node] = entry.second;
    return same_family(file->tree.language, type.language()) && !is_extension(file->tree, node) &&
           (file != type.file || node != type.node);
  });
  // A class that extends its namesake from a library is as ambiguous.
  if (namesakes > 0 || std::ranges::count(relatives.bases, type.name, [](const Base& base) {
                         return last_part(base.name);
                       }) > 0) {
    return relatives;
  }
  std::set<std::string> subclasses;
  const auto [first, last] = subclasses_.equal_range(type.name);
  for (auto entry = first; entry != last; ++entry) {
    const auto& [file, node] = entry->second;
    // `threading.Timer` is not this project's `Timer`.
    const auto is_foreign = [&](const Base& base) {
      const auto parts = split(base.name, ".:");
      return parts.size() > 1 && parts.back() == type.name && parts.end()[-2] != type.owner &&
             !contains(type.file->path.native(), parts.end()[-2]);
    };
    if (std::ranges::any_of(written_bases(file->tree, node), is_foreign)) continue;
    // A nested class is out of reach of a file that never names the one around it.
    if (!type.owner.empty() && !contains(file->tree.source.text(), type.owner)) continue;
    if (same_family(file->tree.language, type.language()) &&
        (file == type.file || !is_test_file(*file)) &&
        !file->tree.value(node).starts_with("Test")) {
      subclasses.emplace(file->tree.value(node));
      relatives.subinterfaces += std::ranges::count_if(outline(file), [&](const Subject& each) {
        return each.node == node && each.is_interface();
      });
    }
  }
  relatives.subclasses.assign(subclasses.begin(), subclasses.end());
  add_users(type, relatives);
  std::erase_if(relatives.users,
                [&](const std::string& user) { return subclasses.contains(user); });
  return relatives;
}

}  // namespace cognate::comments
