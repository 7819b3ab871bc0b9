// Files built with different flags link, keep their own kernels, and exchange arrays and exceptions.
#include <catch2/catch_test_macros.hpp>

#include "part.hpp"

TEST_CASE("differently built files exchange arrays and exceptions") {
  const auto ones = nd::ones<float>({100});
  const auto result = baseline().twice_plus(native().twice_plus(ones, ones), ones);
  CHECK(baseline().total(result) == 700);
  CHECK(native().total(result) == 700);
  CHECK_THROWS_AS(native().twice_plus(ones, nd::ones<float>({3})), nd::ShapeError);
  CHECK_THROWS_AS(baseline().twice_plus(ones, nd::ones<float>({3})), nd::ShapeError);
}

TEST_CASE("a member that reaches a kernel has a symbol for each build") {
  CHECK(baseline().engine() == "reference");
  if (native().engine() == "cpu") CHECK(baseline().assign_address() != native().assign_address());
}
