// The requests that the analysis can answer. Each takes the request's parameters.
#pragma once

#include "cli/lsp/workspace.hpp"

namespace tsat::cli::lsp {

/// A name in the text.
struct Mention {
  Document* root;
  const Declaration* declaration;
  const Location* place;
};

std::optional<Mention> mention_at(Workspace& workspace, const json& parameters);

json definition(Workspace& workspace, const json& parameters);
json references(Workspace& workspace, const json& parameters);
json prepare_rename(Workspace& workspace, const json& parameters);
json rename(Workspace& workspace, const json& parameters);
json completion(Workspace& workspace, const json& parameters);
json outline(Workspace& workspace, const json& parameters);
json code_actions(Workspace& workspace, const json& parameters);

}  // namespace tsat::cli::lsp
