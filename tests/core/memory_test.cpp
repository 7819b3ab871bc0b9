#include "support/expect.hpp"

TEST_CASE("large buffers are recycled, within a bound, and can be released") {
  nd::release_memory();
  const float* first = nd::ones<float>({1'000'000}).data();
  {
    const auto again = nd::zeros<float>({1'000'000});
    CHECK(again.data() == first);
    CHECK(!nd::any(again));
  }
  CHECK(nd::release_memory() >= 4'000'000);
  CHECK(nd::release_memory() == 0);
  for (int megabytes = 20; megabytes < 400; megabytes += megabytes / 3)
    CHECK(nd::empty<char>({megabytes << 20}).ndim() == 1);
  CHECK(nd::release_memory() <= 256 << 20);
}

TEST_CASE("buffers are aligned to a cache line") {
  for (const int size : {1, 100, 100'000, 3'000'000})
    CHECK(reinterpret_cast<std::uintptr_t>(nd::empty<char>({size}).data()) % 64 == 0);
}

#ifdef NDARRAY_ADDRESS_SANITIZER
TEST_CASE("AddressSanitizer sees cached buffers and the slack after elements") {
  const char* data = nullptr;
  {
    const auto array = nd::empty<char>({1'000'000});
    data = array.data();
    CHECK(__asan_address_is_poisoned(data + 999'999) == 0);
    CHECK(__asan_address_is_poisoned(data + 1'000'000) == 1);
  }
  CHECK(__asan_address_is_poisoned(data) == 1);
}
#endif

TEST_CASE("buffers that only expressions held are freed") {
  const auto make = [] {
    const auto local = nd::ones({8});
    return local + local;
  };
  for (int round = 0; round < 1000; ++round) REQUIRE(nd::sum(make()) == 16);
  CHECK(nd::detail::orphans.count() <= 2);
}
