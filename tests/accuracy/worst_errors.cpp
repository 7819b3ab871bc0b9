// Prints a line for each real function: its name, and its worst error in float and in double.
#include <cstdio>
#include <cstdlib>

#include "support/math_functions.hpp"

int main(int count, char** arguments) {
  using namespace nd::test;
  const int samples = count > 1 ? static_cast<int>(std::strtol(arguments[1], nullptr, 10)) : 50'000;
  const auto singles = functions<float>();
  const auto doubles = functions<double>();
  for (std::size_t i = 0; i < singles.size(); ++i) {
    std::printf("%s %g %g\n", singles[i].name, worst_error(singles[i], samples).ulps,
                worst_error(doubles[i], samples).ulps);
  }
}
