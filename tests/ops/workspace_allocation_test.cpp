#include <catch2/catch_test_macros.hpp>
#include <ndarray/fft.hpp>
#include <ndarray/linalg.hpp>
#include <ndarray/random.hpp>

#include <complex>
#include <cstdint>

#include "support/allocations.hpp"

using nd::_, nd::NDArray;

namespace {

/// The allocations of three rounds of `body` in a workspace, after as many to warm it.
template <class Body>
std::int64_t warm_allocations(Body body) {
  nd::Workspace workspace;
  const auto rounds = [&] {
    for (int round = 0; round < 3; ++round) {
      const nd::WorkspaceScope scope(workspace);
      const auto result = body();
    }
  };
  rounds();
  return allocations::during(rounds);
}

}  // namespace

#define CHECK_NO_ALLOCATION(...) CHECK(warm_allocations([&] { return __VA_ARGS__; }) == 0)

TEST_CASE("a warm workspace makes no call to the system's allocator") {
  nd::set_num_threads(1);
  nd::random::Generator rng(1);
  for (const std::int64_t n : {4, 200}) {
    const NDArray<double> a = rng.random({n, n});
    CHECK(allocations::during([&] { const NDArray<double> b = a + 1; }) > 0);
    CHECK_NO_ALLOCATION(nd::eval(a * a.transpose() + nd::mean(a, 0)));
    CHECK_NO_ALLOCATION(nd::eval(a.reshape({1, 1, 1, 1, 1, 1, n, n}) + 1));
    CHECK_NO_ALLOCATION(nd::eval(a(a > 0.5)));
    CHECK_NO_ALLOCATION(nd::eval(a(_, nd::argsort(a(0, _)))));
    CHECK_NO_ALLOCATION(nd::concatenate({a, a * 2}));
    CHECK_NO_ALLOCATION(nd::median(a, 1));
    CHECK_NO_ALLOCATION(nd::histogram(a));
    CHECK_NO_ALLOCATION(rng.random({n}));
#ifndef NDARRAY_ENGINE_REFERENCE
    const NDArray<std::complex<double>> z = a;
    CHECK_NO_ALLOCATION(nd::sort(a));
    CHECK_NO_ALLOCATION(nd::sort(z));
    CHECK_NO_ALLOCATION(nd::unique(a, 0));
    CHECK_NO_ALLOCATION(nd::isin(a, a));
    CHECK_NO_ALLOCATION(nd::einsum("ij,jk,k->i", a, a, a(0, _)));
    CHECK_NO_ALLOCATION(nd::matmul(z, z));
    CHECK_NO_ALLOCATION(nd::linalg::solve(a, a));
    CHECK_NO_ALLOCATION(nd::fft::fft(z));
#endif
  }
}

TEST_CASE("threads that help a workspace's thread make none either") {
  // Each helper in turn takes all the tasks that are left, so which of them works does not depend on timing.
  nd::set_num_threads(2);
  nd::set_executor([](int count, void (*task)(void*, int), void* context) {
    while (count > 0) task(context, --count);
  });
  const NDArray<double> a = nd::random::Generator(1).random({600, 600});
  CHECK_NO_ALLOCATION(nd::median(a, 0));
  nd::set_executor(nullptr);

  nd::Workspace workspace;
  const NDArray<double> expected = nd::median(a, 0);
  const nd::WorkspaceScope scope(workspace);
  for (int round = 0; round < 5; ++round) CHECK(nd::array_equal(nd::median(a, 0), expected));
}
