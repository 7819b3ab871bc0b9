// NumPy's answers, from data/answers.txt.
#pragma once

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include "support/expect.hpp"

template <class... T>
struct Types {};

using Complex64 = std::complex<float>;
using Complex128 = std::complex<double>;
using AllTypes = Types<bool, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
                       int64_t, std::uint64_t, float, double, Complex64, Complex128>;

template <class T>
std::string name_of() {
  return nd::detail::dtype_name(nd::detail::dtype_of<T>);
}

struct Answer {
  std::string dtype;
  std::vector<std::string> words;
};

inline const Answer& answer(const std::string& key) {
  static const auto answers = [] {
    std::map<std::string, Answer> table;
    std::ifstream file(NDARRAY_TEST_DATA "/answers.txt");
    for (std::string line, word; std::getline(file, line);) {
      std::istringstream words(line);
      words >> word;
      Answer& entry = table[word];
      for (words >> entry.dtype; words >> word;) entry.words.push_back(word);
    }
    return table;
  }();
  INFO(key);
  REQUIRE(answers.contains(key));
  return answers.at(key);
}

template <class T>
T parse(const std::string& word) {
  if constexpr (std::same_as<T, float>) return std::strtof(word.c_str(), nullptr);
  if constexpr (std::same_as<T, double>) return std::strtod(word.c_str(), nullptr);
  if constexpr (std::integral<T>) return static_cast<T>(std::stoull(word));
}

template <class T>
nd::NDArray<T> numpy_values(const std::string& key) {
  using Real = nd::detail::Real<T>;
  const Answer& found = answer(key);
  REQUIRE(found.dtype == name_of<T>());
  auto values = nd::empty<T>(found.words.size() / (nd::Complex<T> ? 2 : 1));
  auto* next = reinterpret_cast<Real*>(values.data());
  for (const std::string& word : found.words) *next++ = parse<Real>(word);
  return values;
}

enum class Zeros { signed_like_numpy, either_sign };

/// Checks the element type and the values of a C-order array.
template <class T>
void check_answer(const std::string& key, const nd::NDArray<T>& actual, int ulps = 0,
                  Zeros zeros = Zeros::signed_like_numpy) {
  INFO(key);
  const auto expected = numpy_values<T>(key);
  REQUIRE(actual.size() == expected.size());
  for (int64_t i = 0; i < actual.size(); ++i) {
    const T got = actual.data()[i];
    const T wanted = expected.data()[i];
    bool same = agrees(got, wanted, ulps);
    if constexpr (!std::integral<T>) {
      const auto same_zero = [](auto a, auto b) { return a != 0 || b != 0 || std::signbit(a) == std::signbit(b); };
      const bool exact = nd::Floating<T> || ulps == 0;
      if (exact && zeros == Zeros::signed_like_numpy) {
        same = same && same_zero(std::real(got), std::real(wanted)) && same_zero(std::imag(got), std::imag(wanted));
      }
    }
    if (!same) FAIL_CHECK("element " << i << " is " << +got << ", and NumPy's is " << +wanted);
  }
}

template <class Function, class... T>
void check_unary(const std::string& name, const Function& function, Types<T...> /*types*/, int ulps = 0) {
  (check_answer(name + ":" + name_of<T>(), nd::eval(function(numpy_values<T>("input:" + name_of<T>()))), ulps), ...);
}

/// On every pair of special values.
template <class Function, class... T>
void check_binary(const std::string& name, const Function& function, Types<T...> /*types*/, int ulps = 0,
                  Zeros zeros = Zeros::signed_like_numpy) {
  const auto check = [&]<class U>(const nd::NDArray<U>& x) {
    check_answer(name + ":" + name_of<U>(), nd::eval(function(x(_, newaxis), x)), ulps, zeros);
  };
  (check(numpy_values<T>("input:" + name_of<T>())), ...);
}
