#pragma once

#include <array>
#include <map>

#include "compiler/origin.hpp"

namespace tsat::compiler {

/// Describes the constraints of a `.tsat` source by running its statements again.
struct TsatOrigins final : Origins {
  TsatOrigins(SourcePtr file, bool one_assumption)
      : source(std::move(file)), is_assumption(one_assumption) {}

  void describe(const OriginQuery& query) const override;
  std::optional<std::uint32_t> end_of_block_at(std::uint32_t line) const override;
  bool has_loops() const override { return contains_loops; }
  const Source* tsat_source() const override { return source.get(); }

  SourcePtr source;
  bool is_assumption;
  bool contains_loops = false;
  std::array<std::map<ConstraintId, std::string>, roles.size()> remarks;  ///< by role
  /// By role. Each is at the start of a top-level statement, or of a pass of one.
  std::array<Checkpoints, roles.size()> checkpoints;
};

}  // namespace tsat::compiler
