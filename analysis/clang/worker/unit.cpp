#include "analysis/clang/worker/unit.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/Stack.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/PrecompiledPreamble.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <tuple>

#include "analysis/clang/worker/compile_command.h"
#include "analysis/clang/worker/completion_scope.h"
#include "support/error.h"

namespace cognate::compiler {
namespace {

using clang::dyn_cast;

// Garbage can give an error for each token.
constexpr std::size_t kMaxProblems = 1000;
constexpr std::size_t kMaxNotes = 40;

struct Findings {
  std::vector<Problem> problems;
  std::vector<Diagnosis> diagnoses;  // one for each of them
  std::string missing_header;
  bool in_template = false;  // whether an error came from instantiating one
};

class Listener : public clang::DiagnosticConsumer {
 public:
  explicit Listener(Findings& findings) : findings_(findings) {}

  void BeginSourceFile(const clang::LangOptions& language,
                       const clang::Preprocessor* /*unused*/) override {
    language_ = &language;
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (findings_.problems.size() >= kMaxProblems) return;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    const bool has_place = diagnostic.hasSourceManager() && diagnostic.getLocation().isValid();
    const auto offset = has_place
                            ? main_offset(diagnostic.getSourceManager(), diagnostic.getLocation())
                            : std::nullopt;
    if (level >= clang::DiagnosticsEngine::Error) {
      findings_.problems.push_back(
          {.offset = has_place ? offset.value_or(inclusion_of(diagnostic)) : 0,
           .message = std::string(message)});
      findings_.diagnoses.push_back({.offset = findings_.problems.back().offset,
                                     .message = std::string(message),
                                     .fix_it = fix_it_of(diagnostic)});
      is_in_header_ = !offset;
      if (diagnostic.getID() == clang::diag::err_pp_file_not_found &&
          findings_.missing_header.empty()) {
        findings_.missing_header = message.str();
      }
      return;
    }
    if (level != clang::DiagnosticsEngine::Note || findings_.problems.empty()) return;
    Diagnosis& diagnosis = findings_.diagnoses.back();
    if (message.starts_with("in instantiation")) {
      findings_.in_template = true;
      if (offset && std::exchange(is_in_header_, false))
        findings_.problems.back().offset = diagnosis.offset = *offset;
    }
    if (diagnosis.notes.size() == kMaxNotes) return;
    diagnosis.notes.push_back({offset.value_or(Note::kElsewhere), std::string(message)});
    if (auto fix_it = fix_it_of(diagnostic); !fix_it.empty())
      diagnosis.suggestions.push_back(std::move(fix_it));
  }

 private:
  // None unless all of it lies in the main file.
  std::vector<Replacement> fix_it_of(const clang::Diagnostic& diagnostic) const {
    std::vector<Replacement> replacements;
    if (language_ == nullptr || !diagnostic.hasSourceManager()) return {};
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    const auto in_file = [&](clang::CharSourceRange range) {
      return clang::Lexer::makeFileCharRange(range, sources, *language_);
    };
    for (const clang::FixItHint& hint : diagnostic.getFixItHints()) {
      const auto begin = main_offset(sources, in_file(hint.RemoveRange).getBegin());
      const auto end = main_offset(sources, in_file(hint.RemoveRange).getEnd());
      if (!begin || !end) return {};
      replacements.push_back({*begin, *end, hint.CodeToInsert});
      if (hint.InsertFromRange.isValid())
        replacements.back().text =
            clang::Lexer::getSourceText(in_file(hint.InsertFromRange), sources, *language_);
    }
    return replacements;
  }

  // The main file's `#include` that leads to the diagnostic.
  static std::uint32_t inclusion_of(const clang::Diagnostic& diagnostic) {
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    for (auto place = sources.getFileLoc(diagnostic.getLocation()); place.isValid();
         place = sources.getIncludeLoc(sources.getFileID(sources.getFileLoc(place)))) {
      if (const auto offset = main_offset(sources, place)) return *offset;
    }
    return 0;
  }

  Findings& findings_;
  const clang::LangOptions* language_ = nullptr;
  bool is_in_header_ = false;
};

// The body of a function that is not inside another, by offsets.
struct Body {
  std::uint32_t name = 0;
  std::uint32_t open = 0;
  std::uint32_t close = 0;
  bool affects_callers = false;
};

struct Survey {
  std::vector<Body> bodies;
  std::vector<Reference> references;
  std::set<std::string> instantiations;  // of the functions that the file itself uses
};

class Surveyor : public clang::DynamicRecursiveASTVisitor {
 public:
  Surveyor(const clang::SourceManager& sources, Survey& survey)
      : sources_(sources), survey_(survey) {}

  bool VisitValueDecl(clang::ValueDecl* decl) override { return refer(decl->getLocation(), decl); }
  bool VisitDeclRefExpr(clang::DeclRefExpr* use) override {
    return refer(use->getLocation(), use->getDecl());
  }
  bool VisitMemberExpr(clang::MemberExpr* use) override {
    return refer(use->getMemberLoc(), use->getMemberDecl());
  }

  bool VisitFunctionDecl(clang::FunctionDecl* function) override {
    if (!function->doesThisDeclarationHaveABody() || function->getParentFunctionOrMethod()) {
      return true;
    }
    const auto* body = clang::dyn_cast_or_null<clang::CompoundStmt>(function->getBody());
    if (!body || body->getLBracLoc().isMacroID() || body->getRBracLoc().isMacroID()) return true;
    const auto name = main_offset(sources_, function->getLocation());
    const auto open = main_offset(sources_, body->getLBracLoc());
    const auto close = main_offset(sources_, body->getRBracLoc());
    const bool affects_callers = function->isTemplated() || function->isConstexpr() ||
                                 function->getDeclaredReturnType()->getContainedDeducedType();
    if (name && open && close) survey_.bodies.push_back({*name, *open, *close, affects_callers});
    return true;
  }

 private:
  bool refer(clang::SourceLocation place, const clang::ValueDecl* decl) {
    // A name in a macro's own text is not written where the macro is used.
    const bool is_written = place.isFileID() || sources_.isMacroArgExpansion(place);
    const auto offset = main_offset(sources_, place);
    if (!offset || !is_written || decl->getIdentifier() == nullptr) return true;
    Reference reference{.offset = *offset};
    if (const auto* function = dyn_cast<clang::FunctionDecl>(decl)) {
      if (const auto* pattern = function->getTemplateInstantiationPattern()) function = pattern;
      decl = function;
      if (const clang::FunctionDecl* definition = function->getDefinition()) {
        reference.definition =
            main_offset(sources_, definition->getLocation()).value_or(Reference::kElsewhere);
      }
    }
    reference.entity =
        entities_.try_emplace(decl->getCanonicalDecl(), entities_.size()).first->second;
    survey_.references.push_back(reference);
    return true;
  }

  const clang::SourceManager& sources_;
  Survey& survey_;
  std::map<const clang::Decl*, std::uint32_t> entities_;
};

// What one run of Clang is for, beside finding errors.
struct Task {
  std::set<std::uint32_t> skipped;  // functions whose bodies are not compiled, by their names
  const std::set<std::string>* sound = nullptr;  // instantiations that need not be done again
  Survey* survey = nullptr;
  Scope* scope = nullptr;
  Cursor cursor;  // with `scope`
  bool checks_spelling = false;
};

// Empty if the same name could mean another function in another version of the text.
std::string instantiation_name(const clang::ValueDecl& decl) {
  std::string name = decl.getType().getAsString();
  llvm::raw_string_ostream stream(name);
  decl.getNameForDiagnostic(stream, decl.getASTContext().getPrintingPolicy(), /*Qualified=*/true);
  const llvm::StringRef text = name;
  return text.contains("(lambda") || text.contains("(unnamed") ? "" : name;
}

class Reader : public clang::SemaConsumer {
 public:
  Reader(const clang::SourceManager& sources, const Task& task) : sources_(sources), task_(task) {}

  void InitializeSema(clang::Sema& sema) override { sema_ = &sema; }

  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    has_local_type_ |= tag->getIdentifier() != nullptr && tag->getParentFunctionOrMethod() &&
                       main_offset(sources_, tag->getLocation());
  }

  bool shouldSkipFunctionBody(clang::Decl* decl) override {
    // Clang itself keeps the body that holds a completion point.
    if (task_.scope != nullptr) return true;
    const auto name = main_offset(sources_, decl->getLocation());
    return name && task_.skipped.contains(*name);
  }

  // Walking the whole unit instead would load every declaration of the preamble.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* decl : group) {
      const auto* function = dyn_cast<clang::FunctionDecl>(decl);
      if (function != nullptr && function->isTemplateInstantiation()) continue;
      if (!main_offset(sources_, decl->getLocation())) continue;
      written_.push_back(decl);
      if (!sema_->inTemplateInstantiation()) sift_instantiations();
    }
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext& /*unused*/) override {
    if (task_.survey == nullptr) return;
    Surveyor surveyor(sources_, *task_.survey);
    for (clang::Decl* decl : written_) surveyor.TraverseDecl(decl);
  }

 private:
  // Instantiating the library's templates is most of the work of checking a function.
  void sift_instantiations() {
    if (task_.survey == nullptr && (task_.sound == nullptr || has_local_type_)) return;
    std::erase_if(sema_->PendingInstantiations, [&](const auto& pending) {
      if (!sifted_.insert(pending.first).second) return false;
      const std::string name = instantiation_name(*pending.first);
      if (task_.survey == nullptr) return task_.sound->contains(name);
      if (!name.empty() && !has_local_type_) task_.survey->instantiations.insert(name);
      return false;
    });
  }

  const clang::SourceManager& sources_;
  const Task& task_;
  clang::Sema* sema_ = nullptr;
  bool has_local_type_ = false;  // whose name would not tell an edit of it
  std::set<const clang::Decl*> sifted_;
  std::vector<clang::Decl*> written_;
};

class ReadAction : public clang::ASTFrontendAction {
 public:
  explicit ReadAction(const Task& task) : task_(task) {}

  bool hasCodeCompletionSupport() const override { return true; }
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& clang,
                                                        llvm::StringRef /*unused*/) override {
    return std::make_unique<Reader>(clang.getSourceManager(), task_);
  }

 private:
  const Task& task_;
};

// A header's template can still fail with new arguments; its other functions cannot.
struct KeepTemplates : clang::PreambleCallbacks {
  bool shouldSkipFunctionBody(clang::Decl* decl) override { return !decl->isTemplated(); }
};

auto diagnostics_for(clang::DiagnosticOptions& options, Listener& listener) {
  auto engine = clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), options,
                                                           &listener, /*ShouldOwnClient=*/false);
  // Otherwise a missing header would silence every later error.
  engine->setFatalsAsError(true);
  return engine;
}

std::unique_ptr<clang::CompilerInvocation> invocation_for(const Command& command) {
  std::vector<const char*> arguments;
  arguments.reserve(command.arguments.size());
  for (const std::string& argument : command.arguments) arguments.push_back(argument.c_str());
  Findings findings;
  Listener listener(findings);
  clang::DiagnosticOptions options;
  auto invocation = clang::createInvocation(
      arguments, {.Diags = diagnostics_for(options, listener), .RecoverOnError = true});
  if (!invocation || invocation->getFrontendOpts().Inputs.size() != 1) {
    throw Error("Clang cannot use the command for " + command.arguments.back() +
                (findings.problems.empty() ? "" : ": " + findings.problems.front().message));
  }
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getFrontendOpts().SkipFunctionBodies = true;  // those that a consumer agrees to
  invocation->getDiagnosticOpts().ShowCarets = false;
  invocation->getLangOpts().PCHInstantiateTemplates = true;
  invocation->getPreprocessorOpts().RetainRemappedFileBuffers = true;
  invocation->getPreprocessorOpts().AllowPCHWithCompilerErrors = true;
  return invocation;
}

template <typename T, typename Key>
void sort_distinct(std::vector<T>& items, Key key) {
  std::ranges::stable_sort(items, {}, key);
  items.erase(std::ranges::unique(items, {}, key).begin(), items.end());
}

std::vector<Problem> in_order(std::vector<Problem> problems) {
  sort_distinct(problems, [](const Problem& one) { return std::tie(one.offset, one.message); });
  return problems;
}

}  // namespace

struct Unit::State {
  clang::PreambleBounds bounds_of(const llvm::MemoryBuffer& text) const {
    return clang::ComputePreambleBounds(invocation->getLangOpts(), text, 0);
  }

  void renew_preamble() {
    const auto text = llvm::MemoryBuffer::getMemBuffer(opening.text, opening.path);
    const auto disk = llvm::vfs::getRealFileSystem();
    if (preamble && preamble->CanReuse(*invocation, *text, bounds_of(*text), *disk)) return;
    preamble.reset();
    preamble_findings = {};
    Listener listener(preamble_findings);
    KeepTemplates callbacks;
    auto built = clang::PrecompiledPreamble::Build(
        *invocation, text.get(), bounds_of(*text),
        diagnostics_for(invocation->getDiagnosticOpts(), listener), disk,
        std::make_shared<clang::PCHContainerOperations>(), /*StoreInMemory=*/true, "", callbacks);
    if (built) preamble = std::move(*built);
  }

  Findings compile(const std::string& source, const Task& task) const {
    const auto text = llvm::MemoryBuffer::getMemBuffer(source, opening.path);
    auto options = std::make_shared<clang::CompilerInvocation>(*invocation);
    auto files = llvm::vfs::getRealFileSystem();
    Findings findings;
    if (preamble && bounds_of(*text).Size == preamble->getBounds().Size &&
        llvm::StringRef(source).starts_with(preamble->getContents())) {
      preamble->AddImplicitPreamble(*options, files, text.get());
      findings = preamble_findings;
    } else {
      options->getPreprocessorOpts().addRemappedFile(opening.path, text.get());
    }

    options->getLangOpts().SpellChecking = task.checks_spelling;
    Listener listener(findings);
    clang::CompilerInstance clang(options);
    clang.setVirtualFileSystem(files);
    clang.setDiagnostics(diagnostics_for(options->getDiagnosticOpts(), listener));
    if (task.scope != nullptr) {
      options->getFrontendOpts().CodeCompletionAt = {opening.path, task.cursor.line,
                                                     task.cursor.column};
      collect_scope(clang, *task.scope);
    }
    ReadAction action(task);
    clang.ExecuteAction(action);
    return findings;
  }

  // The body that holds every difference from the open text, if no other code depends on it.
  const Body* edited_body(std::string_view text) const {
    const std::string_view old = opening.text;
    if (findings.in_template) return nullptr;
    const std::size_t same_start = std::ranges::mismatch(old, text).in1 - old.begin();
    const std::size_t same_end =
        std::mismatch(old.rbegin(), old.rend(), text.rbegin(), text.rend()).first - old.rbegin();
    const auto body = std::ranges::find_if(survey.bodies, [&](const Body& one) {
      return text.size() > one.open + (old.size() - one.close) && one.open < same_start &&
             old.size() - one.close <= same_end;
    });
    if (body == survey.bodies.end() || body->affects_callers) return nullptr;
    // A directive reaches past the body.
    const auto directives = [&](std::string_view version) {
      std::string lines;
      const auto inside = version.substr(0, version.size() - (old.size() - body->close));
      for (auto at = inside.find('#', body->open); at != inside.npos;
           at = inside.find('#', at + 1)) {
        lines += inside.substr(at, inside.find('\n', at) - at);
      }
      return lines;
    };
    return directives(old) == directives(text) ? &*body : nullptr;
  }

  Opening opening;
  Command command;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> buffers;
  std::unique_ptr<clang::CompilerInvocation> invocation;
  std::optional<clang::PrecompiledPreamble> preamble;
  Findings preamble_findings;
  Findings findings;  // of the open text
  Survey survey;
};

Unit::Unit() : state_(std::make_unique<State>()) { clang::noteBottomOfStack(); }
Unit::~Unit() = default;

Opened Unit::open(Opening opening) {
  State& state = *state_;
  Command command = command_for(opening.path, opening.is_cpp);
  if (command != state.command) state.preamble.reset();
  std::error_code absent;
  std::filesystem::current_path(command.directory, absent);
  state.invocation = invocation_for(command);
  state.command = std::move(command);
  state.opening = std::move(opening);
  state.buffers.clear();
  for (const auto& [path, text] : state.opening.others) {
    state.buffers.push_back(llvm::MemoryBuffer::getMemBuffer(text, path));
    state.invocation->getPreprocessorOpts().addRemappedFile(path, state.buffers.back().get());
  }
  state.renew_preamble();
  state.survey = {};
  state.findings = state.compile(state.opening.text, {.survey = &state.survey});
  sort_distinct(state.survey.references, &Reference::offset);

  std::string warning = state.command.warning;
  if (const std::string& missing = state.findings.missing_header; !missing.empty()) {
    warning += (warning.empty() ? state.opening.path + ": " : "; ") + missing;
  }
  return {std::move(warning), in_order(state.findings.problems)};
}

std::vector<Problem> Unit::errors(const std::string& text) const {
  const Body* edited = state_->edited_body(text);
  if (edited == nullptr) return in_order(state_->compile(text, {}).problems);

  const auto moved = [&](std::uint32_t offset) -> std::uint32_t {
    return offset <= edited->open ? offset : offset + text.size() - state_->opening.text.size();
  };
  Task task{.sound = &state_->survey.instantiations};
  std::vector<Problem> problems;
  for (const Body& body : state_->survey.bodies) {
    if (body.name == edited->name || body.affects_callers) continue;
    task.skipped.insert(moved(body.name));
    for (const Problem& known : state_->findings.problems) {
      if (body.name < known.offset && known.offset <= body.close) {
        problems.push_back({.offset = moved(known.offset), .message = known.message});
      }
    }
  }
  std::ranges::move(state_->compile(text, task).problems, std::back_inserter(problems));
  problems = in_order(std::move(problems));
  // C declares a function at its first call, which may be in a body that was skipped.
  std::set<std::string> undeclared;
  std::erase_if(problems, [&](const Problem& problem) {
    return problem.message.starts_with("call to undeclared") &&
           !undeclared.insert(problem.message).second;
  });
  return problems;
}

std::vector<Diagnosis> Unit::diagnose(const std::string& text) const {
  return state_->compile(text, {.checks_spelling = true}).diagnoses;
}

bool Unit::is_cpp() const { return state_->invocation->getLangOpts().CPlusPlus; }

Scope Unit::names_at(Cursor cursor) const {
  Scope scope;
  state_->compile(state_->opening.text, {.scope = &scope, .cursor = cursor});
  return scope;
}

const std::vector<Reference>& Unit::references() const { return state_->survey.references; }

}  // namespace cognate::compiler
