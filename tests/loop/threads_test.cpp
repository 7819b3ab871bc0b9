#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <cstdlib>
#include <thread>

#include "support/expect.hpp"

namespace {

/// Large enough for threads, in a map and in a reduction.
bool computes_correctly(const nd::NDArray<int64_t>& ramp) {
  const nd::NDArray twice = ramp + ramp(slice(_, _, -1));
  return nd::sum(twice) == ramp.size() * (ramp.size() - 1);
}

const nd::NDArray<int64_t>& shared_ramp() {
  static const nd::NDArray ramp = nd::arange(300'000);
  return ramp;
}

/// Runs `body` in a child process, which is killed if it hangs.
template <class Body>
bool passes_after_fork(const Body& body) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    _exit(body() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

}  // namespace

TEST_CASE("workers round as the calling thread does") {
  const Threads threads(4);
  const auto ones = nd::ones({2'000'000});
  const nd::NDArray nearest = ones / 3;
  std::fesetround(FE_UPWARD);
  const nd::NDArray above = ones / 3;
  std::fesetround(FE_TONEAREST);
  CHECK(nd::all(above > nearest));
  CHECK(nd::all(ones / 3 == nearest));
}

TEST_CASE("parallel_for covers its range once, on several threads") {
  for (const int64_t count : {2, 7, 1000}) {
    std::vector<int> visits(static_cast<std::size_t>(count));
    nd::detail::parallel_for(count, 3, [&](int64_t begin, int64_t end) {
      for (; begin < end; ++begin) ++visits[static_cast<std::size_t>(begin)];
    });
    CHECK(std::ranges::count(visits, 1) == count);
  }
  // Neither task ends until both have begun.
  std::atomic<int> begun = 0;
  nd::detail::parallel_for(2, 2, [&](int64_t, int64_t) {
    for (++begun; begun < 2;) std::this_thread::yield();
  });
  CHECK(begun == 2);
}

TEST_CASE("users' threads share an array and the pool") {
  const Threads threads(3);
  std::atomic<int> correct = 0;
  const nd::NDArray small = nd::arange(10);
  {
    std::vector<std::jthread> users;
    users.reserve(4);
    for (int user = 0; user < 4; ++user) {
      users.emplace_back([&] {
        for (int round = 0; round < 5; ++round)
          correct += computes_correctly(shared_ramp()) && computes_correctly(small) ? 1 : 0;
      });
    }
    CHECK(computes_correctly(small));
  }
  CHECK(correct == 20);
}

TEST_CASE("a call from inside a parallel region completes") {
  const Threads threads(3);
  const auto nested =
      nd::vectorize([](int64_t i) { return i % 20'000 != 0 || computes_correctly(shared_ramp()); }, {.parallel = true});
  CHECK(nd::all(nested(nd::arange(100'000))));
}

TEST_CASE("a forked child computes, even if the pool was busy") {
  const Threads threads(3);
  CHECK(computes_correctly(shared_ramp()));
  CHECK(passes_after_fork([] { return computes_correctly(shared_ramp()); }));
  std::atomic<bool> inside = false;
  std::atomic<bool> done = false;
  const std::jthread busy([&] {
    nd::detail::parallel_for(2, 2, [&](int64_t, int64_t) {
      for (inside = true; !done;) std::this_thread::yield();
    });
  });
  while (!inside) std::this_thread::yield();
  CHECK(passes_after_fork([] { return computes_correctly(shared_ramp()); }));
  done = true;
}

TEST_CASE("a host's executor takes the place of the pool") {
  static int tasks = 0;
  nd::set_executor([](int count, void (*task)(void*, int), void* context) {
    for (; count > 0; ++tasks) task(context, --count);
  });
  int64_t covered = 0;
  nd::detail::parallel_for(100, 3, [&](int64_t begin, int64_t end) { covered += end - begin; });
  nd::set_executor(nullptr);
  CHECK((tasks == 3 && covered == 100));
}

TEST_CASE("the thread count") {
  CHECK_THROWS_AS(nd::set_num_threads(0), nd::ValueError);
  CHECK_THROWS_AS(nd::set_num_threads(257), nd::ValueError);
  const auto default_with = [](const char* text) {
    setenv("NDARRAY_NUM_THREADS", text, 1);
    nd::detail::thread_count = 0;
    return nd::get_num_threads();
  };
  CHECK(default_with("7") == 7);
  CHECK_THROWS_WITH(default_with("many"), "NDARRAY_NUM_THREADS: 'many' is not a whole number from 1 to 256");
  CHECK(default_with("") >= 1);
#ifdef __linux__
  CHECK(passes_after_fork([&] {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
    return sched_setaffinity(0, sizeof one, &one) == 0 && default_with("") == 1;
  }));
#endif
}
