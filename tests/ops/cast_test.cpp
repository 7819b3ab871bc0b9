// Promotion and conversion between every pair of element types, against NumPy.
#include "support/answers.hpp"

namespace {

template <class A, class B>
void check_pair() {
  const std::string key = name_of<A>() + ":" + name_of<B>();
  INFO(key);
  CHECK(name_of<typename nd::detail::Common<nd::NDArray<A>, nd::View<B>>::type>() == answer("promote:" + key).dtype);
  // Long enough for the vectorised loop as well as its tail.
  const auto values = numpy_values<A>("cast_input:" + key);
  const nd::NDArray<A> repeated = nd::broadcast_to(values, {41, values.size()});
  const nd::NDArray<B> cast = nd::astype<B>(repeated);
  for (const int row : {0, 40}) check_answer<B>("cast:" + key, cast(row, _));
}

template <class A, class... B>
void check_type(Types<B...> /*types*/) {
  (check_pair<A, B>(), ...);
  const auto weak = []<class S>(const std::string& scalar, S /*value*/) {
    CHECK(name_of<typename nd::detail::Common<nd::NDArray<A>, S>::type>() ==
          answer("weak:" + name_of<A>() + ":" + scalar).dtype);
  };
  weak("bool", true);
  weak("int", 1);
  weak("int", std::uint64_t{1});
  weak("float", 1.0);
  weak("float", 1.0F);
  weak("complex", Complex128());
}

}  // namespace

TEST_CASE("every pair of element types") {
  []<class... T>(Types<T...> all) { (check_type<T>(all), ...); }(AllTypes());
}

TEST_CASE("floats out of an integer's range convert as NumPy's do on x86-64") {
  const nd::NDArray<double> x{nd::nan, 1e30, -1.5, 300.7, 1.5e19};
  constexpr int lowest = nd::iinfo<int>().min;
  CHECK(is<int>(x.astype<int>(), {5}, {lowest, lowest, -1, 300, lowest}));
  CHECK(is<std::uint8_t>(x.astype<std::uint8_t>(), {5}, {0, 0, 255, 44, 0}));
  CHECK(is<std::uint64_t>(x(slice(2, _)).astype<std::uint64_t>(), {3},
                          {18446744073709551615U, 300, 15000000000000000000U}));
}

TEST_CASE("same_kind conversions are implicit") {
  const nd::NDArray<float> narrowed = nd::NDArray<double>{0.5, 2};
  CHECK(is<float>(narrowed, {2}, {0.5, 2}));
  STATIC_CHECK(std::convertible_to<nd::NDArray<std::uint8_t>, nd::NDArray<std::int8_t>>);
  STATIC_CHECK(!std::convertible_to<nd::NDArray<std::int8_t>, nd::NDArray<std::uint64_t>>);
  STATIC_CHECK(!std::convertible_to<nd::NDArray<float>, nd::NDArray<int>>);
  STATIC_CHECK(!std::convertible_to<nd::NDArray<Complex64>, nd::NDArray<double>>);
  STATIC_CHECK(
      std::same_as<nd::ElementOf<decltype(nd::hypot(nd::NDArray<std::int16_t>(), nd::NDArray<std::uint16_t>()))>,
                   float>);
}

TEST_CASE("copies and their order") {
  const nd::NDArray<int> m{{1, 2, 3}, {4, 5, 6}};
  nd::NDArray fortran = nd::asfortranarray(m);
  CHECK(fortran.strides() == nd::Shape{1, 2});
  CHECK(is<int>(fortran, {2, 3}, {1, 2, 3, 4, 5, 6}));
  CHECK(nd::NDArray(fortran).strides() == nd::Shape{1, 2});
  CHECK(fortran.copy().strides() == nd::Shape{3, 1});
  CHECK(nd::eval(nd::asfortranarray(m)).strides() == nd::Shape{3, 1});
  CHECK(nd::ascontiguousarray(m).data() != m.data());
  CHECK(is<int>(nd::ascontiguousarray(nd::array(7)), {1}, {7}));
  const int* data = fortran.data();
  const nd::NDArray moved = nd::asfortranarray(std::move(fortran));
  CHECK(moved.data() == data);
}
