#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdint>

#include "folder.hpp"

using namespace io_test;
using Catch::Matchers::ContainsSubstring;
using nd::_, nd::MapMode, std::int16_t;

TEST_CASE_METHOD(Folder, "a created file is the one that NumPy saves, and writes reach it") {
  {
    const auto mapped = nd::open_memmap<int16_t>(old, {.mode = MapMode::create, .shape = {2, 3, 4}});
    CHECK(values(mapped) == std::vector<int16_t>(24));
    mapped.assign(cube);
    nd::flush(nd::flip(mapped));
    CHECK(contents(old) == expected);
  }
  nd::open_memmap<int16_t>(old)(1, 2, 3) = -1;
  CHECK(nd::load<int16_t>(old)(1, 2, 3) == -1);

  nd::open_memmap<int16_t>(old, {.mode = MapMode::create, .shape = {2, 3, 4}, .order = nd::Order::F}).assign(cube);
  CHECK(contents(old) == contents(fixture("fortran.npy")));
  CHECK(values(nd::open_memmap(old).view<int16_t>()) == values(cube));
  CHECK(nd::open_memmap<float>(old, {.mode = MapMode::create, .shape = {0, 3}}).shape() == nd::Shape{0, 3});
  CHECK(entries() == 1);
}

TEST_CASE_METHOD(Folder, "copy on write changes neither the file nor its other views") {
  nd::save(old, cube);
  const auto copy = nd::open_memmap<int16_t>(old, {.mode = MapMode::copy_on_write});
  const auto reader = nd::open_memmap<const int16_t>(old);
  copy.fill(7);
  CHECK(copy(1, 2, 3) == 7);
  CHECK(values(reader) == values(cube));
  CHECK(contents(old) == expected);
}

TEST_CASE_METHOD(Folder, "a file that is mapped twice overlaps itself") {
  nd::save(old, nd::arange(100'000));
  fs::create_hard_link(old, folder / "link");
  const auto reader = nd::open_memmap<const std::int64_t>(old);
  nd::open_memmap<std::int64_t>(folder / "link").assign(nd::flip(reader));
  CHECK(values(reader) == values(nd::arange(99'999, -1, -1)));
}

TEST_CASE_METHOD(Folder, "a mapping outlives its file, and can be saved over it") {
  nd::save(old, cube);
  const auto plane = nd::open_memmap<const int16_t>(old)(1, _);
  nd::save(old, plane(0, _));
  CHECK(values(nd::load<int16_t>(old)) == std::vector<int16_t>{12, 13, 14, 15});
  CHECK(nd::open_memmap<const int16_t>(old).shape() == nd::Shape{4});
  fs::remove(old);
  CHECK(values(plane) == values(cube(1, _)));
}

TEST_CASE_METHOD(Folder, "a sparse file of 64 GiB is read in place") {
  const std::int64_t count = std::int64_t{1} << 35;
  const std::string header =
      with_header("{'descr': '<i2', 'fortran_order': False, 'shape': (" + std::to_string(count) + ",)}" + ' ');
  REQUIRE(header.size() % 2 == 0);
  {
    std::ofstream file(old, std::ios::binary);
    file << header;
    file.seekp(2 * (count - 1), std::ios::cur).write("\1\2", 2);
  }
  const auto mapped = nd::open_memmap<const int16_t>(old);
  CHECK(mapped.size() == count);
  CHECK(mapped(-1) == 0x201);
  CHECK(nd::fromfile<int16_t>(old, {.offset = std::ssize(header) + 2 * (count - 1)}).item() == 0x201);
}

TEST_CASE_METHOD(Folder, "what cannot be mapped is refused, and the file stays") {
  const auto error = [](const std::string& path, const nd::MemmapOptions& options = {}) {
    return file_error([&] { return nd::open_memmap<const int16_t>(path, options); });
  };
  const auto error_in = [&](const std::string& bytes) {
    std::ofstream(folder / "bad", std::ios::binary) << bytes;
    return error(folder / "bad");
  };
  CHECK_THAT(error(fixture("float16.npy")), ContainsSubstring("it holds float16, not int16"));
  CHECK_THAT(error(fixture("str.npy")), ContainsSubstring("it holds strings"));
  CHECK_THAT(error(fixture("cube.npy"), {.shape = {24}}), ContainsSubstring("its shape is (2, 3, 4), not (24,)"));
  CHECK_THAT(error(folder), ContainsSubstring("only a regular file"));
  CHECK_THAT(error_in(expected.substr(0, 175)), ContainsSubstring("needs 48 bytes, but only 47 remain"));
  CHECK_THAT(error_in(with_header("{'descr': '>i2', 'fortran_order': False, 'shape': ()} ", "ab")),
             ContainsSubstring("other byte order"));
  CHECK_THAT(error_in(with_header("{'descr': '<i2', 'fortran_order': False, 'shape': ()}", "ab")),
             ContainsSubstring("misaligned"));
  CHECK_THROWS_AS(error(old, {.mode = MapMode::create}), nd::ValueError);
  CHECK_THAT(error(old, {.mode = MapMode::create, .shape = {std::int64_t{1} << 58}}),
             ContainsSubstring("cannot write: "));
  CHECK(contents(old) == "previous");
  CHECK(entries() == 2);
}
