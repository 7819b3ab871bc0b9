// Every expected text is the output of NumPy 2.5 for the same values.
#include <ndarray/ndarray.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <complex>
#include <cstdint>
#include <iomanip>
#include <limits>
#include <locale>
#include <numeric>
#include <sstream>
#include <string>
#include <thread>
#include <utility>

namespace {

using nd::_, nd::NDArray, nd::slice;

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class X>
std::string printed(X&& x) {
  std::ostringstream stream;
  stream << std::forward<X>(x);
  return stream.str();
}

template <class T>
NDArray<T> scalar(const T& value) {
  auto array = nd::empty<T>(nd::Shape());
  *array.data() = value;
  return array;
}

NDArray<int> counting(const nd::Shape& shape) {
  auto array = nd::empty<int>(shape);
  std::iota(array.data(), array.data() + array.size(), 0);
  return array;
}

struct Label {
  const char* text = "";
  friend std::ostream& operator<<(std::ostream& stream, const Label& label) { return stream << label.text; }
};

struct DecimalComma : std::numpunct<char> {
  [[nodiscard]] char do_decimal_point() const override { return ','; }
};

struct RestoresOptions {
  ~RestoresOptions() { nd::set_printoptions(before); }
  nd::PrintOptions before = nd::get_printoptions();
};

}  // namespace

TEST_CASE("integers and bools are aligned") {
  CHECK(printed(NDArray<int>{{1, -20}, {300, 4}}) ==
        "[[  1 -20]\n"
        " [300   4]]");
  CHECK(printed(NDArray<std::int8_t>{-128, 65}) == "[-128   65]");
  CHECK(printed(NDArray<std::uint64_t>{0U, 18446744073709551615U}) == "[                   0 18446744073709551615]");
  CHECK(printed(NDArray<bool>{true, false}) == "[ True False]");
  CHECK(printed(counting({2, 1, 2})) ==
        "[[[0 1]]\n"
        "\n"
        " [[2 3]]]");
}

TEST_CASE("reals take the fewest digits, up to the precision") {
  CHECK(printed(NDArray<double>{1.0, 2.5, -30.125}) == "[  1.      2.5   -30.125]");
  CHECK(printed(NDArray<double>{0.1 + 0.2, 2.0 / 3}) == "[0.3        0.66666667]");
  CHECK(printed(NDArray<double>{0.0, -0.0}) == "[ 0. -0.]");
  CHECK(printed(NDArray<double>{0.999999999, 99999999.0 / 1e6}) == "[ 1.       99.999999]");
  CHECK(printed(NDArray<float>{0.1F, 16.3F}) == "[ 0.1 16.3]");
  CHECK(printed(NDArray<double>{1.5, not_a_number, -inf}) == "[ 1.5  nan -inf]");
  CHECK(printed(NDArray<double>{-not_a_number, inf}) == "[nan inf]");
}

TEST_CASE("large values, small ones and wide ranges are scientific") {
  CHECK(printed(NDArray<double>{1.0, 1000.0}) == "[   1. 1000.]");
  CHECK(printed(NDArray<double>{1.0, 1001.0}) == "[1.000e+00 1.001e+03]");
  CHECK(printed(NDArray<double>{99999999.0}) == "[99999999.]");
  CHECK(printed(NDArray<double>{1e8}) == "[1.e+08]");
  CHECK(printed(NDArray<double>{1e-4}) == "[0.0001]");
  CHECK(printed(NDArray<double>{9e-5, 0.0}) == "[9.e-05 0.e+00]");
  CHECK(printed(NDArray<double>{-1.5e-300, 2.0, inf}) == "[-1.5e-300  2.0e+000       inf]");
  CHECK(printed(NDArray<float>{999999.0F}) == "[999999.]");
  CHECK(printed(NDArray<float>{1e6F}) == "[1.e+06]");
  CHECK(printed(NDArray<float>{1e-5F, 1.2345678F}) == "[9.9999997e-06 1.2345678e+00]");
}

TEST_CASE("complex parts are aligned separately") {
  CHECK(printed(NDArray<std::complex<double>>{std::complex<double>(1, 2.5), std::complex<double>(-10.25, -3)}) ==
        "[  1.  +2.5j -10.25-3.j ]");
  CHECK(printed(NDArray<std::complex<double>>{std::complex<double>(inf, 1e-9),
                                              std::complex<double>(1, not_a_number)}) == "[inf+1.e-09j  1.   +nanj]");
}

TEST_CASE("strings are quoted, and other types print themselves") {
  CHECK(printed(NDArray<std::string>{"it's", "a\"b'", "\t\\", "é", ""}) == "[\"it's\" 'a\"b\\'' '\\t\\\\' 'é' '']");
  CHECK(nd::array2string(NDArray<std::string>{"éé", "éé", "éé"}, {.max_line_width = 11}) ==
        "['éé' 'éé'\n"
        " 'éé']");
  CHECK(printed(NDArray<Label>{Label{"a"}, Label{"bbb\nc"}, Label{"d"}}) ==
        "[a bbb\n"
        "   c   d]");
}

TEST_CASE("0-d arrays print as scalars, and empty ones as brackets") {
  CHECK(printed(scalar<double>(3.0)) == "3.0");
  CHECK(printed(scalar<double>(1.0 / 3)) == "0.3333333333333333");
  CHECK(printed(scalar<double>(1e16)) == "1e+16");
  CHECK(printed(scalar<float>(1e6F)) == "1e+06");
  CHECK(printed(scalar<int>(-7)) == "-7");
  CHECK(printed(scalar<bool>(true)) == "True");
  CHECK(printed(scalar<std::complex<double>>({1, -2})) == "(1-2j)");
  CHECK(printed(scalar<std::complex<double>>({0, 2})) == "2j");
  CHECK(printed(scalar<std::string>("a")) == "a");
  CHECK(nd::array2string(scalar(3.0)) == "3.");
  CHECK(nd::array2string(scalar(true)) == "True");
  CHECK(printed(counting({2, 0})) == "[]");
}

TEST_CASE("long rows wrap, and large arrays are summarised") {
  CHECK(printed(counting({30})) ==
        "[ 0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20 21 22 23\n"
        " 24 25 26 27 28 29]");
  CHECK(printed(counting({1001})) == "[   0    1    2 ...  998  999 1000]");
  CHECK(printed(counting({7, 200})) ==
        "[[   0    1    2 ...  197  198  199]\n"
        " [ 200  201  202 ...  397  398  399]\n"
        " [ 400  401  402 ...  597  598  599]\n"
        " ...\n"
        " [ 800  801  802 ...  997  998  999]\n"
        " [1000 1001 1002 ... 1197 1198 1199]\n"
        " [1200 1201 1202 ... 1397 1398 1399]]");
  CHECK(nd::array2string(counting({3, 1, 3}), {.threshold = 0, .edgeitems = 1}) ==
        "[[[0 ... 2]]\n"
        "\n"
        " ...\n"
        "\n"
        " [[6 ... 8]]]");
  CHECK(nd::array2string(counting({12}), {.threshold = 0, .edgeitems = 0}) == "[... 11]");
  CHECK(nd::array2string(NDArray<double>{1.0, 1e30, 2.0}, {.threshold = 2, .edgeitems = 1}) == "[1. ... 2.]");
  CHECK(printed(nd::broadcast_to(scalar(1.5), {std::int64_t{1} << 50})) == "[1.5 1.5 1.5 ... 1.5 1.5 1.5]");
}

TEST_CASE("views and expressions print") {
  CHECK(printed(counting({2, 3}).transpose()) ==
        "[[0 3]\n"
        " [1 4]\n"
        " [2 5]]");
  CHECK(printed(counting({5})(slice(_, _, -2))) == "[4 2 0]");
  CHECK(printed(counting({3}) / 2) == "[0.  0.5 1. ]");
}

TEST_CASE("array2string takes keywords") {
  CHECK(nd::array2string(NDArray<double>{0.125, 2.0 / 3}, {.precision = 2}) == "[0.12 0.67]");
  CHECK(nd::array2string(NDArray<double>{1e-10, 1.5}, {.suppress_small = true}) == "[0.  1.5]");
  CHECK(nd::array2string(counting({2, 4}), {.max_line_width = 12, .separator = ", "}) ==
        "[[0, 1, 2,\n"
        "  3],\n"
        " [4, 5, 6,\n"
        "  7]]");
  CHECK_THROWS_AS(nd::array2string(counting({1}), {.max_line_width = 0}), nd::ValueError);
}

TEST_CASE("the stream's state is neither used nor changed") {
  std::ostringstream stream;
  stream.imbue(std::locale(stream.getloc(), new DecimalComma));
  stream << std::hex << std::showpos << std::fixed << std::setprecision(1) << std::setfill('*') << std::setw(40);
  const auto flags = stream.flags();
  stream << NDArray<double>{1.25} << NDArray<int>{255};
  CHECK(stream.str() == "[1.25][255]");
  CHECK(stream.flags() == flags);
  CHECK(stream.precision() == 1);
  CHECK(stream.width() == 40);
}

TEST_CASE_METHOD(RestoresOptions, "set_printoptions changes only what it is given, for every thread") {
  const NDArray<double> x{1234.5, 2.0 / 3};
  std::thread other([] { nd::set_printoptions({.suppress = true}); });
  nd::set_printoptions({.precision = 2});
  other.join();
  CHECK(printed(x) == "[1234.5     0.67]");
  CHECK(nd::array2string(x, {.precision = 3}) == "[1234.5      0.667]");
  CHECK_THROWS_WITH(nd::set_printoptions({.precision = 5, .edgeitems = -1}),
                    "set_printoptions: edgeitems is -1 but must be at least 0");
  CHECK(nd::get_printoptions().precision == 2);
  CHECK(nd::get_printoptions().linewidth == 75);
}

TEST_CASE("floatmode fixes the digits, or shows them all") {
  const auto text = [](const auto& x, int precision, nd::FloatMode mode) {
    return nd::array2string(x, {.precision = precision, .floatmode = mode});
  };
  using enum nd::FloatMode;
  using Reals = nd::NDArray<double>;
  CHECK(text(Reals{1, 2.5, -2. / 3, nd::nan}, 3, fixed) == "[ 1.000  2.500 -0.667    nan]");
  CHECK(text(Reals{1e-9, 2.5}, 2, fixed) == "[1.00e-09 2.50e+00]");
  CHECK(text(Reals{1.5, 2.5}, 0, fixed) == "[2. 2.]");
  CHECK(text(Reals{1. / 3, 0.5}, 2, unique) == "[0.3333333333333333 0.5               ]");
  CHECK(text(Reals{1e-9 / 3, 0.5}, 2, unique) == "[3.3333333333333337e-10 5.0000000000000000e-01]");
  CHECK(text(nd::array({std::complex(1., 2.5)}), 2, fixed) == "[1.00+2.50j]");
  CHECK_THROWS_AS(text(Reals{1}, 301, fixed), nd::ValueError);
}
