#include <ndarray/flatarray.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "folder.hpp"
#include "support/expect.hpp"

using namespace io_test;
using Catch::Matchers::ContainsSubstring;
using nd::DType;
using Record = std::vector<int64_t>;
using Strings = std::vector<std::string>;

namespace {

constexpr int64_t uint8_flags = 32768 + 8388608;
constexpr int64_t utf8_flags = 1048576;

/// What flatc wrote: see make_fixtures.py beside it.
std::string flatc_buffer(const std::string& name) { return contents(fixture("flatarray/" + name + ".bin")); }

template <class T = nd::AnyArray, class Bytes>
auto parsed(const Bytes& bytes) {
  return nd::from_flatarray<T>(bytes.data(), bytes.size());
}

/// A buffer with any fields. Code 11 is uint8.
std::string built(const Record& record, const std::string& data, int code = 11, int byte_order = 0) {
  flatbuffers::FlatBufferBuilder builder;
  const auto shape = builder.CreateVector(record);
  const auto buffer = builder.CreateVector(data.data(), data.size());
  const auto start = builder.StartTable();
  builder.AddOffset(4, shape);
  if (!data.empty()) builder.AddOffset(6, buffer);
  builder.AddElement<std::int8_t>(8, static_cast<std::int8_t>(code), 0);
  builder.AddElement<std::int8_t>(10, static_cast<std::int8_t>(byte_order), 0);
  builder.Finish(flatbuffers::Offset<void>(builder.EndTable(start)));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

std::string refusal(const std::string& bytes) {
  return file_error([&] { return parsed(bytes); });
}

const nd::FlatArray& root(const void* bytes) { return *flatbuffers::GetRoot<nd::FlatArray>(bytes); }
Record record_of(const nd::FlatArray& table) { return {table.shape()->begin(), table.shape()->end()}; }
std::string data_of(const nd::FlatArray& table) { return {table.buffer()->begin(), table.buffer()->end()}; }

std::string offsets(const Record& values, bool big_endian = false) {
  std::string bytes;
  for (const int64_t value : values) {
    for (int i = 0; i < 8; ++i) bytes += static_cast<char>(value >> (8 * (big_endian ? 7 - i : i)));
  }
  return bytes;
}

}  // namespace

TEST_CASE("every type is read from a larger buffer in both orders, and is written as flatc writes it") {
  const std::string bytes = flatc_buffer("types");
  const auto* tables = flatbuffers::GetRoot<flatbuffers::Table>(bytes.data())
                           ->GetPointer<const flatbuffers::Vector<flatbuffers::Offset<nd::FlatArray>>*>(4);
  flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  REQUIRE(verifier.VerifyVectorOfTables(tables));
  const std::vector types{DType::bool_,  DType::float16, DType::float32, DType::float64, DType::int8,
                          DType::int16,  DType::int32,   DType::int64,   DType::uint8,   DType::uint16,
                          DType::uint32, DType::uint64,  DType::bfloat16};
  REQUIRE(tables->size() == 2 * types.size());
  for (flatbuffers::uoffset_t i = 0; i < tables->size(); ++i) {
    CAPTURE(i);
    const nd::AnyArray array = nd::from_flatarray(tables->Get(i));
    CHECK(array.dtype() == types[i / 2]);
    CHECK(array.strides() == (i % 2 == 0 ? nd::Shape{3, 1} : nd::Shape{1, 2}));
    const std::vector<double> expected =
        i < 2 ? std::vector<double>{0, 1, 1, 1, 1, 1} : std::vector<double>{0, 1, 2, 3, 4, 5};
    CHECK(is<double>(nd::from_flatarray<double>(tables->Get(i)), {2, 3}, expected));

    const auto written = nd::to_flatarray(array);
    const nd::FlatArray& little_endian_c = *tables->Get(i - i % 2);
    CHECK(record_of(root(written.data())) == record_of(little_endian_c));
    CHECK(data_of(root(written.data())) == data_of(little_endian_c));
    CHECK(root(written.data()).dtype() == little_endian_c.dtype());
    CHECK(root(written.data()).byte_order() == 0);
  }
}

TEST_CASE("a typed read takes only safe casts") {
  const std::string bytes = flatc_buffer("float32");
  CHECK(is<float>(parsed<float>(bytes), {2, 3}, {0, 1, 2, 3, 4, 5}));
  CHECK_THAT(file_error([&] { return parsed<int>(bytes); }),
             ContainsSubstring("from_flatarray: it holds float32, which does not cast safely to int32"));
  CHECK_THAT(file_error([&] { return parsed<std::string>(bytes); }), ContainsSubstring("not strings"));
  CHECK_THAT(file_error([] { return parsed<float>(flatc_buffer("strings")); }), ContainsSubstring("it holds str"));
  CHECK(is<bool>(parsed<bool>(built({1, 2, 1, 524288, 1, 99}, {'\0', '\7'}, 1)), {2}, {false, true}));
}

TEST_CASE("a buffer may lie at any address") {
  for (std::size_t shift = 0; shift < 8; ++shift) {
    const std::string bytes = std::string(shift, ' ') + flatc_buffer("float32");
    CHECK(is<float>(nd::from_flatarray<float>(bytes.data() + shift, bytes.size() - shift), {2, 3}, {0, 1, 2, 3, 4, 5}));
  }
}

TEST_CASE("scalars and empty arrays") {
  CHECK(record_of(root(nd::to_flatarray(2.5F).data())) == Record{0, 8192, 1, 99});
  CHECK(is<float>(parsed<float>(nd::to_flatarray(2.5F)), {}, {2.5F}));
  CHECK(is<std::uint8_t>(parsed<std::uint8_t>(built({0, 0, 1, uint8_flags, 1, 99}, "a")), {}, {'a'}));

  const auto empty = nd::to_flatarray(nd::zeros<float>({2, 0}));
  CHECK(record_of(root(empty.data())) == Record{2, 2, 0, 0, 0, 8192 + 8, 1, 99});
  CHECK(root(empty.data()).buffer() == nullptr);
  CHECK(is<float>(parsed<float>(empty), {2, 0}, {}));
  CHECK(parsed<std::string>(nd::to_flatarray(nd::NDArray<std::string>())).shape() == nd::Shape{0});

  // An empty int32 of rank 0, which an early ND4J labelled as double.
  const nd::AnyArray shapeless = parsed(built({0, 131080, 1, 99}, "", 6, 1));
  CHECK(shapeless.shape() == nd::Shape{0});
  CHECK(shapeless.dtype() == DType::int32);
}

TEST_CASE("strides place the elements, with the axes in any order") {
  CHECK(is<std::uint8_t>(parsed<std::uint8_t>(built({3, 2, 2, 2, 2, 4, 1, uint8_flags, 0, 97}, "abcdefgh")), {2, 2, 2},
                         {'a', 'b', 'e', 'f', 'c', 'd', 'g', 'h'}));
  CHECK(is<std::uint8_t>(parsed<std::uint8_t>(built({2, 1, 2, INT64_MIN, 1, 0, 1, 99}, "ab")), {1, 2}, {'a', 'b'}));

  const nd::NDArray<int> x = nd::arange<int>(200'000).reshape({100, -1});
  const auto view = x(slice(_, _, -1), slice(1, _, 2));
  CHECK(values(parsed<int>(nd::to_flatarray(view))) == values(view));
}

TEST_CASE("strings") {
  const std::string bytes = flatc_buffer("strings");
  const nd::AnyArray strings = parsed(bytes);
  CHECK(values(strings.view<std::string>()) == Strings{"ab", "", "größe"});
  const auto written = nd::to_flatarray(strings);
  CHECK(record_of(root(written.data())) == record_of(root(bytes.data())));
  CHECK(data_of(root(written.data())) == data_of(root(bytes.data())));

  const auto square =
      parsed<std::string>(built({2, 2, 2, 1, 2, utf8_flags, 1, 102}, offsets({0, 1, 2, 3, 4}) + "abcd", 50));
  CHECK(values(square) == Strings{"a", "c", "b", "d"});
  CHECK(values(parsed<std::string>(nd::to_flatarray(square))) == Strings{"a", "c", "b", "d"});

  const Record two{1, 2, 1, utf8_flags, 1, 99};
  CHECK(values(parsed<std::string>(built(two, offsets({2, 0, 1, 3}, true) + "abc", 50, 1))) == Strings{"a", "bc"});
  CHECK_THAT(refusal(built(two, offsets({0, 1}), 50)), ContainsSubstring("needs 24 bytes, but its buffer has 16"));
  CHECK_THAT(refusal(built(two, offsets({1, 2, 3}) + "abc", 50)), ContainsSubstring("does not start at 0"));
  CHECK_THAT(refusal(built(two, offsets({0, 2, 1}) + "abc", 50)), ContainsSubstring("string 1 ends at 1"));
  CHECK_THAT(refusal(built(two, offsets({0, 2, 4}) + "abc", 50)), ContainsSubstring("string 1 ends at 4"));
  CHECK_THAT(refusal(built(two, offsets({0, 1, 2}) + "abc", 50)), ContainsSubstring("needs 26 bytes"));
}

TEST_CASE("a table that contradicts itself is refused") {
  const auto with = [](const Record& record) { return refusal(built(record, "abcd")); };
  CHECK(with({}) == "from_flatarray: it has no shape record");
  for (const Record& record : {Record{4}, {2, 2}, {-1, 99}, {INT64_MAX, 99}, {1, 4, 1, 0, 1, 0}, {2, 4, 1, 0, 1, 99}}) {
    CHECK_THAT(with(record), ContainsSubstring("is no ND4J shape record"));
  }
  for (const auto& [outer, inner] : {std::pair{4, 1}, {1, 1}, {0, 1}, {-2, 1}, {2, 2}}) {
    CHECK_THAT(with({2, 2, 2, outer, inner, 0, 1, 99}), ContainsSubstring("gaps or overlaps"));
  }
  Record deep(2 * 65 + 4, 1);
  deep.front() = 65;
  deep.back() = 99;
  CHECK_THAT(with(deep), ContainsSubstring("more than 64 axes"));
  CHECK_THAT(with({1, -4, 1, 0, 1, 99}), ContainsSubstring("extent -4"));
  CHECK_THAT(with({2, INT64_MAX, 4, 4, 1, 0, 1, 99}), ContainsSubstring("too large"));
  CHECK_THAT(with({1, int64_t{1} << 40, 1, 0, 1, 99}), ContainsSubstring("but its buffer has 4"));
  CHECK_THAT(with({1, 3, 1, 0, 1, 99}), ContainsSubstring("needs 3 bytes, but its buffer has 4"));
  CHECK_THAT(with({1, 4, 1, 8, 1, 99}), ContainsSubstring("flagged as empty"));
  CHECK_THAT(with({0, 8, 1, 99}), ContainsSubstring("needs 0 bytes"));
  CHECK_THAT(with({1, 4, 1, 8192, 1, 99}), ContainsSubstring("its dtype is uint8, but the flags"));
  CHECK_THAT(refusal(built({1, 4, 1, 0, 1, 99}, "")), ContainsSubstring("but its buffer has 0"));
  CHECK_THAT(refusal(built({1, 4, 1, 0, 1, 99}, "abcd", 11, 2)), ContainsSubstring("byte order is 2"));
}

TEST_CASE("what is not supported is refused by name") {
  CHECK_THAT(refusal(flatc_buffer("chunked")), ContainsSubstring("in chunks, appended or external"));
  for (const auto& [flag, name] : {std::pair{2, "sparse"}, {4, "compressed"}, {512, "complex"}, {1024, "quantised"}}) {
    CHECK_THAT(refusal(built({0, uint8_flags + flag, 1, 99}, "a")), ContainsSubstring(name));
  }
  for (const auto& [code, name] : {std::pair{0, "INHERIT"}, {2, "FLOAT8"}, {15, "QINT8"}, {51, "UTF16"}, {99, "99"}}) {
    CHECK_THAT(refusal(built({0, 0, 1, 99}, "a", code)), ContainsSubstring(std::string("dtype ") + name));
  }
  CHECK_THAT(file_error([] { return nd::to_flatarray(std::complex<float>()); }), ContainsSubstring("no complex64"));
  CHECK_THAT(file_error([] { return nd::from_flatarray(static_cast<const nd::FlatArray*>(nullptr)); }),
             ContainsSubstring("absent"));
}

TEST_CASE("no truncated buffer is read") {
  const auto whole = nd::to_flatarray(nd::arange(5));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    CHECK_THROWS_AS(parsed(std::vector(whole.data(), whole.data() + size)), nd::FileError);
  }
}

TEST_CASE("tables join a caller's builder, which a refusal leaves as it was") {
  flatbuffers::FlatBufferBuilder builder;
  const nd::NDArray<std::uint8_t> x{1, 2, 3};
  const std::vector tables{nd::to_flatarray(builder, x), nd::to_flatarray(builder, x * 0.5)};
  const auto size = builder.GetSize();
  CHECK_THAT(file_error([&] { return nd::to_flatarray(builder, nd::broadcast_to(x, {715'827'883, 3})); }),
             ContainsSubstring("limit of 2 GiB"));
  CHECK_THAT(
      file_error([&] { return nd::to_flatarray(builder, nd::broadcast_to(x(slice(0, 1)), {(1U << 31U) - 2050})); }),
      ContainsSubstring("limit of 2 GiB"));
  CHECK(builder.GetSize() == size);
  CHECK(is<double>(nd::from_flatarray<double>(flatbuffers::GetTemporaryPointer(builder, tables[0])), {3}, {1, 2, 3}));
  CHECK(
      is<double>(nd::from_flatarray<double>(flatbuffers::GetTemporaryPointer(builder, tables[1])), {3}, {0.5, 1, 1.5}));
}

TEST_CASE_METHOD(Folder, "files and streams") {
  CHECK_THAT(file_error([&] {
               const SizeLimit limit;
               nd::save_flatarray(old, cube);
             }),
             ContainsSubstring("cannot write"));
  CHECK(contents(old) == "previous");
  CHECK(file_error([&] { return nd::load_flatarray(old); }) ==
        "load_flatarray: '" + old.string() + "': it is truncated, corrupt or no FlatArray buffer");

  nd::save_flatarray(old, cube);
  CHECK(saved(nd::load_flatarray(old)) == expected);
  std::ostringstream output;
  nd::save_flatarray(output, cube);
  CHECK(output.str() == contents(old));
  Unseekable pipe(output.str());
  std::istream input(&pipe);
  CHECK(saved(nd::load_flatarray<std::int16_t>(input)) == expected);

  fs::resize_file(old, std::uintmax_t{1} << 31U);
  CHECK_THAT(file_error([&] { return nd::load_flatarray(old); }), ContainsSubstring("2 GiB or more"));
}
