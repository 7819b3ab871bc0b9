#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <ndarray/ndarray.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

using Catch::Matchers::ContainsSubstring;
using nd::_, nd::NDArray, nd::slice, nd::Workspace, nd::WorkspaceScope;

namespace {

/// It takes no working memory.
NDArray<double> filled(double value, std::int64_t size = 1000) {
  auto x = nd::empty({size});
  std::fill_n(x.data(), size, value);
  return x;
}

bool holds(const nd::View<const double>& x, double value) {
  for (const double element : x) {
    if (element != value) return false;
  }
  return x.size() > 0;
}

/// Overwrites whatever memory the workspace thinks is free.
void churn(Workspace& workspace) {
  const WorkspaceScope scope(workspace);
  const std::vector<NDArray<double>> arrays(4, filled(-1));
}

}  // namespace

TEST_CASE("a workspace counts what is used, was used, and has escaped") {
  Workspace workspace("step");
  const auto outside = filled(1);
  NDArray<double> escaped;
  std::int64_t one = 0;
  {
    const WorkspaceScope scope(workspace);
    escaped = outside * 2;
    one = workspace.used_bytes();
    CHECK((one >= 8000 && one < 10000));
    CHECK(holds(nd::eval(escaped + 1), 3));
    CHECK(workspace.used_bytes() == one);
    CHECK(workspace.peak_bytes() == 2 * one);
    CHECK(workspace.pinned_bytes() == 0);
    CHECK((nd::is_attached(escaped) && nd::is_in_scope(escaped) && nd::is_attached(escaped(slice(3)))));
    CHECK((!nd::is_attached(outside) && nd::is_in_scope(outside) && !nd::is_attached(NDArray<double>())));
  }
  CHECK((nd::is_attached(escaped) && !nd::is_in_scope(escaped) && !nd::is_attached(filled(0))));
  CHECK(workspace.pinned_bytes() == one);
  CHECK(workspace.release() == one);
  CHECK(workspace.reserved_bytes() == one);
  churn(workspace);
  CHECK(holds(escaped, 2));
  escaped = outside;
  CHECK(workspace.pinned_bytes() == 0);
  CHECK(workspace.used_bytes() == 0);
}

TEST_CASE("a loop that carries an array, or stays in one scope, does not grow") {
  Workspace workspace;
  auto x = filled(0);
  for (int i = 0; i < 100; ++i) {
    const WorkspaceScope scope(workspace);
    for (int j = 0; j < 10; ++j) x = x + 1;
  }
  CHECK(holds(x, 1000));
  CHECK(workspace.reserved_bytes() <= 3 * workspace.used_bytes());
  const WorkspaceScope scope(workspace);
  CHECK(holds(nd::zeros({1000}), 0));
}

TEST_CASE("arrays, views and expressions outlive their workspace") {
  const auto make = [](auto result) {
    Workspace workspace;
    const WorkspaceScope scope(workspace);
    const auto local = filled(3);
    return result(local);
  };
  CHECK(holds(make([](const auto& x) { return x; }), 3));
  CHECK(holds(make([](const auto& x) { return x(slice(5, _)); }), 3));
  CHECK(holds(make([](const auto& x) { return x * x; }), 9));
  CHECK(make([](const auto& x) { return x.reshape({1, 1, 1, 1, 1, 1, 1, -1}); }).shape()[7] == 1000);
  CHECK(make([](const auto&) { return NDArray<std::string>{std::string(99, 'x')}; })(0).size() == 99);
  CHECK(!nd::is_in_scope(make([](const auto& x) { return x; })));
}

TEST_CASE("scopes nest, and arrays move between them") {
  Workspace epoch("epoch");
  Workspace step("step");
  const auto heap = filled(1);
  const WorkspaceScope outer(epoch);
  CHECK(nd::parent_workspace() == nullptr);
  NDArray<double> kept;
  {
    const WorkspaceScope inner(step);
    const NDArray<double> x = heap * 2;
    {
      const WorkspaceScope again(step);
      CHECK((nd::current_workspace() == &step && nd::parent_workspace() == &epoch));
    }
    CHECK(nd::is_in_scope(x));
    CHECK(epoch.used_bytes() == 0);
    kept = nd::attach(x, nd::parent_workspace());
    CHECK(epoch.used_bytes() == step.used_bytes());
    CHECK(holds(nd::attach(x + 1, "epoch"), 3));
    CHECK(step.peak_bytes() == step.used_bytes());
    CHECK((nd::is_attached(nd::attach(heap)) && !nd::is_attached(nd::detach(x)) && holds(nd::detach(x), 2)));
    CHECK(!nd::is_attached(nd::attach(x, nd::find_workspace("absent"))));
    CHECK_THROWS_WITH(nd::attach(x, "absent"), "attach: this thread has no open workspace 'absent'");
    const WorkspaceScope none(nullptr);
    CHECK(!nd::is_attached(filled(0)));
  }
  CHECK((nd::is_in_scope(kept) && step.pinned_bytes() == 0 && nd::current_workspace() == &epoch));
  const double* const address = kept.data();
  const auto moved = nd::attach(std::move(kept));
  CHECK(moved.data() == address);
}

TEST_CASE("scopes may end out of order, and after their workspace") {
  auto first = std::make_unique<Workspace>("first");
  Workspace second("second");
  std::optional<WorkspaceScope> outer(std::in_place, *first);
  std::optional<WorkspaceScope> inner(std::in_place, second);
  outer.reset();
  CHECK((nd::current_workspace() == &second && nd::find_workspace("first") == nullptr));
  outer.emplace(*first);
  first.reset();
  const auto x = filled(4);
  outer.reset();
  inner.reset();
  CHECK((holds(x, 4) && nd::current_workspace() == nullptr && !nd::is_attached(filled(0))));
}

TEST_CASE("a limit throws, and an exception unwinds every scope") {
  Workspace outer;
  Workspace small("small", {.limit = 20'000});
  auto x = filled(1);
  const auto overflow = [&] {
    const WorkspaceScope first(outer);
    const WorkspaceScope second(small);
    const auto fits = filled(2);
    x = filled(3, 2000);
  };
  CHECK_THROWS_AS(overflow(), nd::MemoryError);
  CHECK_THROWS_WITH(overflow(), ContainsSubstring("workspace 'small'") && ContainsSubstring("limit of 20000"));
  CHECK((holds(x, 1) && nd::current_workspace() == nullptr && small.used_bytes() == 0));
  const WorkspaceScope scope(small);
  for (const std::int64_t size : {2000, 500, 1500, 2100}) CHECK(holds(filled(1, size), 1));
  CHECK(small.reserved_bytes() <= 20'000);
  CHECK_THROWS_AS(Workspace("", {.limit = -1}), nd::ValueError);
}

TEST_CASE("a workspace is open on one thread at a time") {
  Workspace workspace("mine");
  const auto elsewhere = [&] {
    std::string outcome;
    std::thread([&] {
      try {
        const WorkspaceScope scope(workspace);
        outcome = nd::is_attached(filled(1)) ? "attached" : "";
      } catch (const nd::ValueError& error) {
        outcome = error.what();
      }
    }).join();
    return outcome;
  };
  CHECK(elsewhere() == "attached");
  const WorkspaceScope scope(workspace);
  CHECK(elsewhere() == "workspace 'mine': another thread has it open; give each thread its own");
}

TEST_CASE("other threads may watch a workspace, and work in their own, without disturbing it") {
  const auto steps = [](Workspace& workspace) {
    auto x = filled(0, 100);
    for (int i = 0; i < 3000; ++i) {
      const WorkspaceScope scope(workspace);
      x = x + 1;
    }
    return x(0);
  };
  Workspace alone;
  steps(alone);
  Workspace tight("tight", {.limit = alone.peak_bytes()});
  std::atomic<bool> within{true};
  const std::jthread other([&](const std::stop_token& stop) {
    Workspace own;
    while (!stop.stop_requested()) {
      for (int i = 0; i < 100; ++i) within = within && tight.used_bytes() <= tight.limit();
      steps(own);
    }
  });
  CHECK(steps(tight) == 3000);
  CHECK(within);
}

TEST_CASE("arrays go to other threads while their workspaces work on, and end") {
  std::atomic<NDArray<double>*> slot{nullptr};
  std::atomic<int> wrong{0};
  const auto trade = [&] {
    for (int life = 0; life < 20; ++life) {
      Workspace workspace;
      for (int i = 0; i < 50; ++i) {
        const WorkspaceScope scope(workspace);
        const std::unique_ptr<NDArray<double>> other(slot.exchange(new NDArray<double>(filled(i, 64))));
        churn(workspace);
        if (other && !(nd::is_attached(*other) && holds(*other, (*other)(0)) && (*other)(0) >= 0)) ++wrong;
        if (i % 16 == 0) std::this_thread::yield();
      }
    }
  };
  {
    const std::jthread first(trade);
    const std::jthread second(trade);
    trade();
  }
  CHECK(wrong == 0);
  CHECK(holds(*std::unique_ptr<NDArray<double>>(slot.load()), 49));
}
