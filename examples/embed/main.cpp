// Loads a model, solves it under an assumption, and reads the conflict as data.

#include <iostream>
#include <tsat/tsat.hpp>

int main() {
  try {
    tsat::Builder builder;
    builder.add_text("release.tsat", R"(
      var fips, kiosk, legacy_tls
      "The government build is certified": fips
      "Certified builds drop old TLS": fips -> !legacy_tls
      "Kiosks cannot be upgraded": kiosk -> legacy_tls
    )");
    tsat::Model model = builder.build();
    const tsat::Literal kiosk = model.literal("kiosk");

    std::cout << "kiosk is " << (model.solve().value(kiosk) ? "on" : "off") << '\n';

    if (const auto conflict = model.solve({.assumptions = {kiosk}}).conflict()) {
      std::cout << "It cannot be on:\n";
      for (const tsat::Constraint& constraint : conflict->constraints) {
        std::cout << "  " << constraint.label.value_or(constraint.text) << '\n';
      }
    }
  } catch (const tsat::Error& error) {
    std::cerr << error.what();
    return 2;
  }
}
