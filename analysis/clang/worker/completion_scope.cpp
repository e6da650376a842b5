#include "analysis/clang/worker/completion_scope.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/CodeCompleteConsumer.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace cognate::compiler {
namespace {

using clang::dyn_cast;
using clang::isa;

// `a.b.c` is known; each further step would instantiate ever more templates.
constexpr int kMemberDepth = 2;
// How many of `operator->` and `operator[]` in a row are seen through.
constexpr int kMaxIndirections = 3;

std::optional<NameKind> kind_of(const clang::NamedDecl* decl) {
  if (const auto* variable = dyn_cast<clang::VarDecl>(decl)) {
    if (variable->isLocalVarDeclOrParm()) return NameKind::Local;
    return variable->isStaticDataMember() ? NameKind::Field : NameKind::Global;
  }
  if (isa<clang::BindingDecl, clang::NonTypeTemplateParmDecl>(decl)) return NameKind::Local;
  if (isa<clang::FieldDecl, clang::IndirectFieldDecl>(decl)) return NameKind::Field;
  if (isa<clang::EnumConstantDecl>(decl)) return NameKind::Constant;
  if (isa<clang::FunctionDecl>(decl)) return NameKind::Function;
  if (isa<clang::TypeDecl>(decl)) return NameKind::Type;
  if (isa<clang::NamespaceDecl>(decl)) return NameKind::Namespace;
  return std::nullopt;
}

// What a using-declaration, an alias of a namespace or a template stands for.
const clang::NamedDecl* plain(const clang::NamedDecl* decl) {
  decl = decl->getUnderlyingDecl();
  const auto* pattern = dyn_cast<clang::TemplateDecl>(decl);
  return pattern != nullptr && pattern->getTemplatedDecl() != nullptr ? pattern->getTemplatedDecl()
                                                                      : decl;
}

bool is_reserved(const Name& name) {
  return name.declared_in == DeclaredIn::System && name.name.starts_with('_');
}

// Clang lists names in the order of its hash tables.
void sort_names(std::vector<Name>& names) {
  const auto key = [](const Name& name) { return std::tie(name.name, name.kind, name.type); };
  std::ranges::sort(names, {}, key);
  names.erase(std::ranges::unique(names, {}, key).begin(), names.end());
}

struct VisibleDecls : clang::VisibleDeclConsumer {
  void FoundDecl(clang::NamedDecl* decl, clang::NamedDecl* hiding, clang::DeclContext* /*unused*/,
                 bool /*unused*/) override {
    if (hiding == nullptr) found.push_back(decl);
  }

  std::vector<clang::NamedDecl*> found;
};

class Lister {
 public:
  Lister(clang::Sema& sema, Scope& scope) : sema_(sema), scope_(scope) {}

  void list(llvm::ArrayRef<clang::CodeCompletionResult> results, bool is_member) {
    std::vector<Name> names;
    for (const clang::CodeCompletionResult& result : results) {
      if (result.Kind == clang::CodeCompletionResult::RK_Macro && result.MacroDefInfo != nullptr) {
        names.push_back({.name = result.Macro->getName().str(),
                         .kind = NameKind::Macro,
                         .declared_in = where_declared(result.MacroDefInfo->getDefinitionLoc())});
      } else if (result.Kind == clang::CodeCompletionResult::RK_Declaration && !result.Hidden &&
                 result.Availability != CXAvailability_NotAccessible) {
        add(result.Declaration, is_member ? 1 : 0, names);
      }
    }
    if (const clang::QualType self = sema_.getCurrentThisType(); !is_member && !self.isNull()) {
      names.push_back({.name = "this", .type = spelled(self), .members = list_for(self, 0)});
    }
    std::erase_if(names, is_reserved);
    sort_names(names);
    scope_.names = std::move(names);
  }

 private:
  DeclaredIn where_declared(clang::SourceLocation place) const {
    const clang::SourceManager& sources = sema_.getSourceManager();
    if (main_offset(sources, place)) return DeclaredIn::File;
    return place.isInvalid() || sources.isInSystemHeader(place) ? DeclaredIn::System
                                                                : DeclaredIn::Project;
  }

  std::string spelled(clang::QualType type) const {
    return type.getAsString(sema_.getASTContext().getPrintingPolicy());
  }

  void add(const clang::NamedDecl* found, int depth, std::vector<Name>& names) {
    const clang::NamedDecl* decl = plain(found);
    const auto kind = kind_of(decl);
    if (!kind || found->getIdentifier() == nullptr) return;
    Name name{.name = found->getName().str(),
              .kind = *kind,
              .declared_in = where_declared(decl->getLocation())};
    if (is_reserved(name)) return;
    // A field such as a pair's `second` may lead back to the project's own types.
    const bool opens =
        depth < kMemberDepth && (name.declared_in != DeclaredIn::System || depth > 0);
    if (const auto* value = dyn_cast<clang::ValueDecl>(decl); value && !value->getType().isNull()) {
      name.type = spelled(value->getType());
      const clang::FunctionDecl* function = decl->getAsFunction();
      if (opens) {
        name.members = list_for(function ? function->getReturnType() : value->getType(), depth);
      }
    } else if (opens && name.declared_in != DeclaredIn::System) {
      if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(decl)) {
        name.type = spelled(alias->getUnderlyingType());
        name.members = list_in(alias->getUnderlyingType()->getAsTagDecl(), depth);
      } else {
        name.members = list_in(dyn_cast<clang::DeclContext>(decl), depth);
      }
    }
    names.push_back(std::move(name));
  }

  // The class that `.` or `->` reaches from a value of this type, or null.
  clang::RecordDecl* record_of(clang::QualType type) const {
    type = type.getNonReferenceType();
    while (type->isPointerType() || type->isArrayType()) {
      type = clang::QualType(type->getPointeeOrArrayElementType(), 0);
    }
    if (type->isDependentType()) {
      const auto* use = type->getAs<clang::TemplateSpecializationType>();
      const clang::TemplateDecl* pattern =
          use ? use->getTemplateName().getAsTemplateDecl() : nullptr;
      if (const auto* generic = clang::dyn_cast_or_null<clang::ClassTemplateDecl>(pattern)) {
        return generic->getTemplatedDecl()->getDefinition();
      }
    } else if (!sema_.isCompleteType(sema_.getPreprocessor().getCodeCompletionLoc(), type)) {
      return nullptr;
    }
    const clang::RecordDecl* record = type->getAsRecordDecl();
    return record != nullptr ? record->getDefinition() : nullptr;
  }

  std::uint32_t list_for(clang::QualType type, int depth) {
    return list_in(record_of(type), depth);
  }

  std::uint32_t list_in(const clang::DeclContext* holder, int depth) {
    if (holder == nullptr) return 0;
    const auto* tag = dyn_cast<clang::TagDecl>(holder);
    if (tag != nullptr && tag->getDefinition() == nullptr) return 0;
    auto* context = const_cast<clang::DeclContext*>(holder->getPrimaryContext());
    if (const auto known = lists_.find({context, depth}); known != lists_.end()) {
      return known->second;
    }
    std::vector<Name> names;
    for (int step = 0; context != nullptr && step <= kMaxIndirections; ++step) {
      context = add_members(context, depth + 1, names);
    }
    sort_names(names);
    scope_.member_lists.push_back(std::move(names));
    return lists_[{holder->getPrimaryContext(), depth}] = scope_.member_lists.size() - 1;
  }

  // Returns the class that its `operator->` or `operator[]` leads to, or null.
  clang::RecordDecl* add_members(clang::DeclContext* context, int depth, std::vector<Name>& names) {
    VisibleDecls visible;
    sema_.LookupVisibleDecls(
        context, context->isRecord() ? clang::Sema::LookupMemberName : clang::Sema::LookupAnyName,
        visible, /*IncludeGlobalScope=*/false, /*IncludeDependentBases=*/true);
    auto* owner = dyn_cast<clang::CXXRecordDecl>(context);
    clang::RecordDecl* next = nullptr;
    for (clang::NamedDecl* member : visible.found) {
      if (member->isImplicit() && isa<clang::TypeDecl>(member)) continue;
      if (owner != nullptr && !sema_.IsSimplyAccessible(member, owner, {})) continue;
      add(member, depth, names);
      const clang::FunctionDecl* function = plain(member)->getAsFunction();
      if (function == nullptr || next != nullptr) continue;
      const auto symbol = function->getOverloadedOperator();
      if (symbol == clang::OO_Arrow || symbol == clang::OO_Subscript) {
        next = record_of(function->getReturnType());
      }
    }
    return next;
  }

  clang::Sema& sema_;
  Scope& scope_;
  std::map<std::pair<const clang::DeclContext*, int>, std::uint32_t> lists_;
};

class Completions : public clang::CodeCompleteConsumer {
 public:
  Completions(const clang::CodeCompleteOptions& options, Scope& scope)
      : CodeCompleteConsumer(options), scope_(scope) {}

  void ProcessCodeCompleteResults(clang::Sema& sema, clang::CodeCompletionContext context,
                                  clang::CodeCompletionResult* results, unsigned count) override {
    const bool is_member = !context.getBaseType().isNull() || context.getCXXScopeSpecifier();
    // Clang's recovery from the cut-off statement may ask again, with less to offer.
    if (scope_.names.empty()) Lister(sema, scope_).list({results, count}, is_member);
  }
  clang::CodeCompletionAllocator& getAllocator() override { return info_.getAllocator(); }
  clang::CodeCompletionTUInfo& getCodeCompletionTUInfo() override { return info_; }

 private:
  Scope& scope_;
  clang::CodeCompletionTUInfo info_{std::make_shared<clang::GlobalCodeCompletionAllocator>()};
};

}  // namespace

void collect_scope(clang::CompilerInstance& clang, Scope& scope) {
  clang::CodeCompleteOptions& options = clang.getFrontendOpts().CodeCompleteOpts;
  options.IncludeMacros = true;
  clang.setCodeCompletionConsumer(new Completions(options, scope));
}

std::optional<std::uint32_t> main_offset(const clang::SourceManager& sources,
                                         clang::SourceLocation place) {
  if (place.isInvalid()) return std::nullopt;
  const auto [file, offset] = sources.getDecomposedLoc(sources.getFileLoc(place));
  if (file != sources.getMainFileID() && file != sources.getPreambleFileID()) return std::nullopt;
  return offset;
}

}  // namespace cognate::compiler
