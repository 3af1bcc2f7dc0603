#pragma once

namespace tsat::test {

/// More solutions than can be listed.
constexpr const char* endless = "var x[1..60]\n";
/// Unsatisfiable, and far too hard to show so. `z` hides the shortage from the linear engine.
constexpr const char* pigeons =
    "var at[1..14, 1..13], z\nfor p in 1..14 { any(at[p]) }\n"
    "for h in 1..13, p in 1..14, q in 1..p - 1, v in [z, !z] { !at[p, h] | !at[q, h] | v }\n";
/// Unsatisfiable, and easy, but it takes CaDiCaL.
constexpr const char* few_pigeons =
    "var at[1..5, 1..4]\nfor p in 1..5 { any(at[p]) }\nfor h in 1..4, p in 1..5, q in 1..p - 1 "
    "{ !at[p, h] | !at[q, h] }\n";

}  // namespace tsat::test
