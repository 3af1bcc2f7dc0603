#include <cstdlib>

// LAPACK calls this at a bad argument, and lets a program supply its own. The usual one prints
// through the Fortran runtime, which the command would then have to load at every start.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void xerbla_(const char* /*routine*/, const int* /*argument*/, std::size_t /*length*/) {
  std::abort();
}
