#include "lsp/requests.h"

#include "engine/steering.h"
#include "lsp/answer_after.h"
#include "lsp/features/actions.h"
#include "lsp/features/findings_list.h"
#include "lsp/features/hover.h"
#include "lsp/features/lenses.h"
#include "lsp/protocol/rpc.h"

namespace cognate::lsp {
namespace {

// A step that runs after its handler has returned, and whose failure is still the request's.
template <typename Result, typename Step>
auto or_fail(const Reply<Result>& reply, const Step& step) {
  return [=](const auto&... arguments) {
    try {
      step(arguments...);
    } catch (const std::exception& error) {
      reply.fail(error);
    }
  };
}

// For a request about a whole document, which its review answers.
template <typename Answer>
void bind_report(Rpc& rpc, const std::string& method, Documents& documents, const Answer& answer) {
  using Result = std::invoke_result_t<Answer, std::string, engine::Review>;
  rpc.on_request<DocumentParams, Result>(
      method, [&documents, answer](const auto& params, const auto& reply) {
        documents.read_when_fresh(params.uri, or_fail(reply, [=](const engine::Review& review) {
                                    reply.succeed(answer(params.uri, review));
                                  }));
      });
}

// Goes on once the edits that these findings offer are known.
void with_edits(const Services& services, const std::string& uri,
                const std::vector<engine::Finding>& findings, const Callback& next) {
  if (std::ranges::none_of(findings,
                           [](const engine::Finding& each) { return each.drift != nullptr; })) {
    return next();
  }
  const auto port = [findings] {
    for (const engine::Finding& finding : findings) {
      if (finding.drift != nullptr) finding.drift->ported();
    }
  };
  services.documents.after_work(uri, port, next);
}

void list_actions(const Services& services, const ActionParams& params,
                  const Reply<std::vector<std::variant<CodeAction, Command>>>& outer) {
  const Reply<std::vector<CodeAction>> reply{
      [=](const std::vector<CodeAction>& actions) {
        outer.succeed(as_the_editor_takes(actions, services.editor));
      },
      outer.fail};
  const auto read = [=](const engine::Review& review) {
    const std::vector<engine::Finding> findings = findings_at(review, params, services.editor);
    if (review.buffer == nullptr) return reply.succeed({});
    const auto answer = [=, version = review.buffer->version()] {
      const auto add_fixes = [=](const std::vector<CodeAction>& actions) {
        services.fixes.list_actions(params, actions, reply);
      };
      services.comments.list_actions(params, code_actions(findings, version, services.editor),
                                     {add_fixes, reply.fail});
    };
    with_edits(services, params.uri, findings, or_fail(reply, answer));
  };
  services.documents.read_now(params.uri, or_fail(reply, read));
}

void resolve_action(const Services& services, const CodeAction& action,
                    const Reply<CodeAction>& reply) {
  if (!action.data) return reply.succeed(action);
  const auto with = [=](WorkspaceEdit edit) {
    CodeAction resolved = action;
    resolved.edit = std::move(edit);
    reply.succeed(resolved);
  };
  if (action.data->replacement) return with(services.fixes.resolve(*action.data));
  if (action.data->comment) return services.comments.make_edit(*action.data, {with, reply.fail});
  const std::string& uri = action.data->location.uri;
  const auto read = [=](const engine::Review& review) {
    const engine::Finding drift = drift_at(review, *action.data, services.editor);
    const auto answer = [=] { with(edit_for(drift, *action.data, services.editor)); };
    with_edits(services, uri, {drift}, or_fail(reply, answer));
  };
  services.documents.read_when_fresh(uri, or_fail(reply, read));
}

void report_coverage(const Services& services, const DocumentParams& params,
                     const Reply<std::vector<ListedCoverage>>& reply) {
  Documents& documents = services.documents;
  const auto read = [=, &documents](const engine::Review& review) {
    if (review.buffer == nullptr) return reply.succeed({});
    answer_after(
        documents, params.uri, reply,
        [buffer = review.buffer, snapshot = documents.snapshot(), context = documents.context()] {
          return engine::coverage_of(*buffer, snapshot, context);
        },
        [=](const auto& ports) { return list_coverage(ports, services.editor); });
  };
  documents.read_when_fresh(params.uri, or_fail(reply, read));
}

void execute(const Services& services, const Command& command, const Reply<Nothing>& reply) {
  if (std::ranges::count(command_names(), command.command) == 0) {
    throw ProtocolError(ErrorCode::InvalidParams, "unknown command " + command.command);
  }
  if (command.command == kStopTests) {
    services.fixes.stop_tests();
    return reply.succeed({});
  }
  if (command.arguments.size() != 1) {
    throw ProtocolError(ErrorCode::InvalidParams, command.command + " takes one argument");
  }
  const Argument& argument = command.arguments.front();
  if (command.command == kGoTo) {
    services.client.go_to(argument.location);
    return reply.succeed({});
  }
  if (command.command == kSuggestFix || command.command == kTestFixes) {
    services.fixes.suggest(argument, command.command == kTestFixes);
    return reply.succeed({});
  }
  if (command.command == kComment || command.command == kApply) {
    const auto apply = [=](const CodeAction& action) {
      services.client.apply(argument.comment ? "Write comments" : "Apply a change",
                            action.edit.value());
      reply.succeed({});
    };
    return resolve_action(services, {.data = argument}, {apply, reply.fail});
  }
  const auto read = [=](const engine::Review& review) {
    if (command.command == kPreviewPort) {
      const engine::Finding drift = drift_at(review, argument, services.editor);
      const auto show = [=] {
        services.client.go_to(preview_of(drift, services.editor));
        reply.succeed({});
      };
      return with_edits(services, argument.location.uri, {drift}, or_fail(reply, show));
    }
    const std::vector<drift::Drift> found{*drift_at(review, argument, services.editor).drift};
    if (command.command == kPortLater) {
      drift::Debts::record(review.baseline, found, "", {});
    } else {
      engine::accept(found, review.baseline);
    }
    services.on_files_written();
    reply.succeed({});
  };
  services.documents.read_when_fresh(argument.location.uri, or_fail(reply, read));
}

}  // namespace

std::vector<std::string> command_names() {
  return {kGoTo,       kMarkIntended, kPreviewPort, kPortLater, kComment,
          kSuggestFix, kTestFixes,    kStopTests,   kApply};
}

void bind_features(Rpc& rpc, const Services& services) {
  Documents& documents = services.documents;
  bind_report(rpc, "textDocument/diagnostic", documents,
              [=](const std::string& uri, const engine::Review& review) {
                return services.client.answer_pull(uri, review);
              });
  bind_report(rpc, "textDocument/codeLens", documents,
              [=](const auto&, const engine::Review& review) {
                return code_lenses(review, services.editor);
              });
  bind_report(rpc, "cognate/findings", documents, [=](const auto&, const engine::Review& review) {
    return list_findings(review, services.editor);
  });
  rpc.on_request<PositionParams, std::optional<Hover>>(
      "textDocument/hover", [=](const auto& params, const auto& reply) {
        services.documents.read_now(params.uri, or_fail(reply, [=](const engine::Review& review) {
                                      const auto found = hover(review, params, services.editor);
                                      found ? reply.succeed(found)
                                            : services.comments.hover(params, reply);
                                    }));
      });
  rpc.on_request<DocumentParams, std::vector<ListedCoverage>>(
      "cognate/coverage", std::bind_front(report_coverage, services));
  rpc.on_notification<ProgressParams>("window/workDoneProgress/cancel", [=](const auto& params) {
    if (params.token.starts_with(kTestsToken)) services.fixes.stop_tests();
  });
  rpc.on_request<ActionParams, std::vector<std::variant<CodeAction, Command>>>(
      "textDocument/codeAction", std::bind_front(list_actions, services));
  rpc.on_request<PositionParams, std::vector<CompletionItem>>(
      "textDocument/completion", std::bind_front(&CommentRequests::complete, &services.comments));
  rpc.on_request<CodeAction, CodeAction>("codeAction/resolve",
                                         std::bind_front(resolve_action, services));
  rpc.on_request<Command, Nothing>("workspace/executeCommand", std::bind_front(execute, services));
}

}  // namespace cognate::lsp
