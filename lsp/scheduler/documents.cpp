#include "lsp/scheduler/documents.h"

#include <algorithm>
#include <utility>

#include "lsp/protocol/uri.h"

namespace cognate::lsp {
namespace {

// Long enough to join the edits of one paste or macro, and too short to notice.
constexpr std::chrono::milliseconds kDebounce{10};

}  // namespace

Documents::Documents(Loop& loop, Context context, OnReview on_review, Callback on_drift)
    : loop_(loop),
      context_(std::move(context)),
      on_review_(std::move(on_review)),
      on_drift_(std::move(on_drift)) {}

Documents::Document& Documents::at(const std::string& uri) {
  const auto found = documents_.find(uri);
  if (found == documents_.end())
    throw ProtocolError(ErrorCode::InvalidParams, uri + " is not open");
  return found->second;
}

void Documents::open(OpenParams params) {
  const auto path = real_path_of_uri(params.uri);
  Document& document = documents_[params.uri] = {};
  document.uri = params.uri;
  if (path)
    document.buffer = engine::Buffer::open(*path, params.version, std::move(params.text),
                                           params.language.value_or(""));
  if (document.buffer != nullptr) first_opened_.emplace(*path, document.buffer);
  start(document);
  schedule_dependents(document.buffer);
}

void Documents::change(const ChangeParams& params, Encoding encoding) {
  Document& document = at(params.uri);
  if (document.buffer == nullptr) return;
  const bool in_sync = std::exchange(document.in_sync, false);
  syntax::Source source = document.buffer->source();
  for (const TextChange& change : params.changes)
    source = syntax::Source(with_change(source, change, encoding));
  document.buffer = document.buffer->edited(params.version, std::move(source));
  document.in_sync =
      in_sync || std::ranges::any_of(params.changes, [](const auto& each) { return !each.range; });
  document.impatient.clear();
  document.errands.clear();
  schedule(document);
  schedule_dependents(document.buffer);
}

void Documents::close(const std::string& uri) {
  const engine::BufferPtr buffer = at(uri).buffer;
  documents_.erase(uri);
  if (buffer == nullptr) return;
  if (const auto first = first_opened_.extract(buffer->path())) {
    const std::string& text = first.mapped()->source().text();
    // A buffer of its own lets go of the parser's trees.
    if (text != buffer->source().text())
      first_opened_[first.key()] =
          engine::Buffer::open(first.key(), 0, text, language_name(buffer->dialect().language));
  }
  schedule_dependents(buffer);
  drift_.restart();
}

void Documents::set_index(engine::IndexPtr index) {
  if (std::exchange(index_, std::move(index)) != index_) start_all();
}

void Documents::set_settings(const EditorSettings& settings) {
  if (std::exchange(settings_, settings) != settings) start_all();
}

void Documents::start_all() {
  for (auto& [uri, document] : documents_) start(document);
  drift_.restart();
}

void Documents::announce_drift() {
  for (const auto& [uri, document] : documents_) {
    if (document.fresh) on_review_(uri, drift_.completed(*document.review));
  }
  on_drift_();
}

void Documents::read_now(const std::string& uri, Reader reader) {
  Document& document = at(uri);
  if (document.review != nullptr && document.review->buffer == document.buffer) {
    return reader(drift_.completed(*document.review));
  }
  if (index_ == nullptr || document.buffer == nullptr)
    return reader(engine::Review{document.buffer});
  document.impatient.push_back(std::move(reader));
  if (!document.started) start(document);
}

void Documents::read_when_fresh(const std::string& uri, Reader reader) {
  Document& document = at(uri);
  if (document.buffer == nullptr) return reader(engine::Review{});
  if (document.fresh) return reader(drift_.completed(*document.review));
  document.patient.push_back(std::move(reader));
}

void Documents::after_work(const std::string& uri, Callback work, Callback next) {
  after_work(
      uri, Lane::OpenFiles, [work = std::move(work)](const auto&) { work(); }, std::move(next));
}

void Documents::after_work(const std::string& uri, Lane lane,
                           std::function<void(const std::stop_token&)> work, Callback next) {
  auto& errands = at(uri).errands;
  // `next` holds a reply, so it never goes to the worker.
  const auto errand = errands.emplace(errands.end(), std::move(next), Task());
  errand->second = loop_.work(lane, [&errands, errand, work = std::move(work)](const auto& stop) {
    work(stop);
    return Callback([&errands, errand] {
      errand->first();
      errands.erase(errand);
    });
  });
}

const Documents::Opened* Documents::find(const std::filesystem::path& path) const {
  for (const auto& [uri, document] : documents_) {
    if (document.buffer != nullptr && document.buffer->path() == path) return &document;
  }
  return nullptr;
}

engine::Paths Documents::paths() const {
  engine::Paths paths;
  for (const auto& [uri, document] : documents_) {
    if (document.buffer != nullptr) paths.push_back(document.buffer->path());
  }
  return paths;
}

engine::Snapshot Documents::snapshot() const {
  engine::Snapshot snapshot{index_, {}, first_opened_, settings_};
  for (const auto& [uri, each] : documents_) {
    if (each.buffer != nullptr) snapshot.open.emplace(each.buffer->path(), each.buffer);
  }
  return snapshot;
}

void Documents::schedule(Document& document) {
  document.fresh = document.started = false;
  document.task = loop_.after(kDebounce, [this, &document] { start(document); });
}

void Documents::schedule_dependents(const engine::BufferPtr& edited) {
  if (edited == nullptr) return;
  drift_.note_edit(edited->path());
  for (auto& [uri, document] : documents_) {
    if (document.buffer == nullptr || document.buffer == edited) continue;
    // What a review under way depends on is not known yet.
    if (document.started ||
        (document.fresh && (document.review->depends_on_all ||
                            document.review->depends_on.contains(edited->path())))) {
      schedule(document);
    }
  }
}

void Documents::start(Document& document) {
  document.fresh = document.started = false;
  document.task = {};
  if (index_ == nullptr || document.buffer == nullptr) return;
  engine::Snapshot snapshot = this->snapshot();
  snapshot.previous = document.review;
  document.started = true;
  document.task = loop_.work(
      Lane::OpenFiles, [this, &document, buffer = document.buffer, snapshot = std::move(snapshot),
                        context = context_](const std::stop_token& stop) mutable {
        context.stop = stop;
        return Callback([this, &document, result = review(buffer, snapshot, context)] {
          finish(document, result);
        });
      });
}

void Documents::finish(Document& document, engine::ReviewPtr review) {
  document.review = std::move(review);
  document.started = false;
  drift_.take(*document.review);
  document.fresh = true;
  const engine::Review completed = drift_.completed(*document.review);
  for (auto* waiting : {&document.impatient, &document.patient}) {
    for (const Reader& reader : std::exchange(*waiting, {})) reader(completed);
  }
  on_review_(document.uri, completed);
}

}  // namespace cognate::lsp
