#include "analysis/comments/reading/help_text.h"

#include <algorithm>

#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::string_view kTransparent =
    "staticmethod classmethod property cached_property setter getter deleter abstractmethod "
    "abstractproperty overload override final no_type_check runtime_checkable cache lru_cache "
    "wraps total_ordering singledispatch singledispatchmethod contextmanager asynccontextmanager "
    "dataclass define frozen unique jit njit no_grad inference_mode";
// These make a command, a task, a web route or a model's tool.
constexpr std::string_view kPublishing =
    "command group callback option argument task session tool resource prompt route api_view get "
    "post put patch delete";
constexpr std::string_view kDescribedClasses =
    "BaseModel BaseSettings RootModel SQLModel ObjectType InputObjectType Mutation Tap";
constexpr std::string_view kDescribedViews =
    "APIView GenericAPIView ViewSet GenericViewSet ModelViewSet ReadOnlyModelViewSet MethodView "
    "Resource";

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

bool is_shown_by_base(const Subject& subject, const SymbolIndex& project) {
  const Introspection& read = project.introspection();
  const auto is_shown = [&](const std::string& base) {
    if (is_one_of(base, kDescribedViews) || read.containers.contains(base)) return true;
    if (subject.is_class) return is_one_of(base, kDescribedClasses) || read.names.contains(base);
    // A shell's commands, and the tests that `unittest -v` lists by their first lines.
    return (base == "Cmd" && subject.name.starts_with("do_")) ||
           (base.ends_with("TestCase") && subject.name.starts_with("test"));
  };
  return std::ranges::any_of(
      project.ancestors_of(subject.is_class ? subject.name : subject.owner, subject), is_shown);
}

}  // namespace

bool is_transparent(std::string_view decorator) {
  return is_one_of(last_part(decorator), kTransparent);
}

HelpText is_help_text(const Subject& subject, const SymbolIndex& project) {
  if (const auto& readers = subject.traits().attributes_reading_comments; !readers.empty()) {
    const auto words =
        split(subject.tree().source.text({subject.span.begin, subject.name_span.begin}),
              " \t\r\n#[](),:");
    const auto reads = [&](std::string_view word) { return readers.contains(word); };
    return std::ranges::any_of(words, reads) ? HelpText::Yes : HelpText::No;
  }
  if (!subject.traits().hooks.introspection) return HelpText::No;
  const Introspection& read = project.introspection();
  const std::filesystem::path& path = subject.file->path;
  const std::string module = (path.stem() == "__init__" ? path.parent_path() : path).stem();
  if (read.names.contains(subject.name) ||
      read.containers.contains(subject.owner.empty() ? module : subject.owner) ||
      is_shown_by_base(subject, project))
    return HelpText::Yes;
  HelpText verdict = HelpText::No;
  const Outline& outline = project.outline(subject.file);
  for (const std::string_view decorator : subject.decorators()) {
    if (is_transparent(decorator)) continue;
    if (is_one_of(last_part(decorator), kPublishing) ||
        read.decorators.contains(last_part(decorator)))
      return HelpText::Yes;
    if (std::ranges::count(outline, decorator, &Subject::name) == 0) verdict = HelpText::Maybe;
  }
  return verdict;
}

}  // namespace cognate::comments
