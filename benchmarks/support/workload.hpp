// Workloads: plain functions from arrays to a new result, registered by name. The same for every C++ contestant.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

namespace bench {

using Path = std::filesystem::path;

/// Each contestant specialises this for its types, with `static T load(path)` and `static void save(path, value)`.
template <class T>
struct Npy;

/// A workload bound to the inputs of one row.
struct Job {
  std::function<void(benchmark::State&)> time;
  std::function<void(const Path&)> save_result;
  std::function<void(const std::function<void()>&)> while_holding_result;
};

inline auto& workloads() {
  static std::map<std::string, std::function<Job(const Path&)>> by_name;
  return by_name;
}

/// What a contestant must do once, before anything is measured.
inline std::function<void()>& set_up() {
  static std::function<void()> action = [] {};
  return action;
}

/// Loads a row's folder: `<workload>-<size>`, holding 0.npy, 1.npy and so on. Empty if there is no such workload here.
inline std::optional<Job> load_job(const Path& folder) {
  const std::string row = folder.filename().string();
  const auto found = workloads().find(row.substr(0, row.find('-')));
  if (found == workloads().end()) return std::nullopt;
  return found->second(folder);
}

template <auto Function, class Result, class... Inputs>
Job make_job(Result (*)(const Inputs&...), const Path& folder) {
  const auto inputs = [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::make_shared<std::tuple<Inputs...>>(Npy<Inputs>::load(folder / (std::to_string(I) + ".npy"))...);
  }(std::index_sequence_for<Inputs...>());

  const auto call = [inputs] { return std::apply([](const Inputs&... each) { return Function(each...); }, *inputs); };
  return {.time =
              [call](benchmark::State& state) {
                for ([[maybe_unused]] auto iteration : state) {
                  Result result = call();
                  benchmark::DoNotOptimize(&result);
                  benchmark::ClobberMemory();
                }
              },
          .save_result = [call](const Path& path) { Npy<Result>::save(path, call()); },
          .while_holding_result =
              [call](const std::function<void()>& action) {
                Result result = call();
                benchmark::DoNotOptimize(&result);
                action();
              }};
}

template <auto Function>
bool add_workload(const char* name) {
  workloads()[name] = [](const Path& folder) { return make_job<Function>(Function, folder); };
  return true;
}

}  // namespace bench

/// Registers a function under its own name. It takes its inputs by const reference.
#define WORKLOAD(function) [[maybe_unused]] const bool function##_added = bench::add_workload<function>(#function)
