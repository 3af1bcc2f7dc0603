#pragma once

#include "tests/support/brute_force.hpp"

namespace tsat::test {

struct RandomProgram {
  std::string text;
  Truth truth;  ///< by a naive evaluation, made alongside the text
};

/// With `binary`, it uses only the forms that the language promises to keep binary.
RandomProgram random_program(Random& random, bool binary);

}  // namespace tsat::test
