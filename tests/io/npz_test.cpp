#include <ndarray/npz.hpp>

#include <atomic>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <sys/wait.h>
#include <unistd.h>

#include "folder.hpp"
#include "support/expect.hpp"

using namespace io_test;
using Catch::Matchers::ContainsSubstring;
using Arrays = std::vector<nd::NamedArray>;
using Names = std::vector<std::string>;

namespace {

std::string zipped(const Arrays& arrays, bool compress = false) {
  std::ostringstream stream;
  compress ? nd::savez_compressed(stream, arrays) : nd::savez(stream, arrays);
  return stream.str();
}

nd::NpzFile opened(const std::string& bytes, const nd::NpzOptions& options = {}) {
  Unseekable pipe(bytes);
  std::istream stream(&pipe);
  return nd::load_npz(stream, options);
}

std::string refusal(const std::string& bytes, const nd::NpzOptions& options = {}) {
  return file_error([&] { return opened(bytes, options)["x"]; });
}

/// Where the zip format has the fields of a directory entry.
enum Field : std::uint8_t { flags = 8, packed_size = 20, size = 24, name = 46 };

std::string with_field(std::string bytes, Field field, std::uint32_t value, std::size_t width = 4) {
  const std::size_t start = bytes.find("PK\1\2") + field;
  for (std::size_t i = 0; i < width; ++i) bytes[start + i] = static_cast<char>(value >> (8 * i));
  return bytes;
}

}  // namespace

TEST_CASE_METHOD(Folder, "an archive from NumPy") {
  const nd::NpzFile archive = nd::load_npz(fixture("archive.npz"));
  CHECK(archive.files() == Names{"cube"});
  CHECK(archive.contains("cube"));
  CHECK(archive.contains("cube.npy"));
  CHECK_FALSE(archive.contains("cub"));
  CHECK_FALSE(archive.contains(std::string("cube\0", 5)));
  CHECK(saved(archive["cube"]) == expected);
  CHECK(archive.load<double>("cube")(1, 2, 3) == 23);
  const std::string prefix = "load_npz: '" + fixture("archive.npz") + "': ";
  CHECK(file_error([&] { return archive["ball"]; }) == prefix + "it has no array 'ball'; it has 'cube'");
  CHECK_THAT(file_error([&] { return archive.load<std::int8_t>("cube"); }),
             ContainsSubstring(prefix + "member 'cube.npy': it holds int16, which does not cast safely to int8"));
}

TEST_CASE_METHOD(Folder, "the ways to list arrays") {
  const nd::NDArray<int> x{1, 2};
  nd::savez(old, {{"x", x}, x * 2, {"step", 7.5}, cube.transpose()});
  const nd::NpzFile archive = nd::load_npz(old);
  CHECK(archive.files() == Names{"x", "arr_0", "step", "arr_1"});
  CHECK(is<int>(archive.load<int>("arr_0"), {2}, {2, 4}));
  CHECK(is<double>(archive.load<double>("step"), {}, {7.5}));
  CHECK(saved(archive["arr_1"]) == saved(cube.transpose()));

  CHECK(opened(zipped({{"x", x}})).files() == Names{"x"});
  CHECK(opened(zipped({x, x})).files() == Names{"arr_0", "arr_1"});
  CHECK(opened(zipped({archive["x"]})).files() == Names{"arr_0"});
  const std::map<std::string, nd::NDArray<int>> map{{"a", x}, {"b", x}};
  CHECK(opened(zipped({map.begin(), map.end()})).files() == Names{"a", "b"});

  nd::savez(old, {});
  CHECK(nd::load_npz(old).files().empty());
  CHECK(is<int>(archive.load<int>("x"), {2}, {1, 2}));
}

TEST_CASE_METHOD(Folder, "names come back as they were, or nothing is written") {
  const Names names{"a", "a.npy", "", "../up", "/root", "folder/", "größe", std::string(65531, 'n')};
  Arrays arrays;
  for (const std::string& key : names) arrays.emplace_back(key, std::ssize(arrays));
  const nd::NpzFile archive = opened(zipped(arrays));
  REQUIRE(archive.files() == names);
  for (int64_t i = 0; const std::string& key : names) CHECK(archive.load<int64_t>(key).item() == i++);

  CHECK_THROWS_WITH(nd::savez(old, {cube, {"arr_0", cube}}), "savez: the name of array 1, 'arr_0', is repeated");
  CHECK_THROWS_WITH(nd::savez(old, {{std::string("a\0b", 3), cube}}), ContainsSubstring("null character"));
  CHECK_THROWS_WITH(nd::savez(old, {{"\xFF", cube}}), ContainsSubstring("not UTF-8"));
  CHECK_THROWS_WITH(nd::savez(old, {{std::string(65532, 'n'), cube}}), ContainsSubstring("the limit is 65531"));
  std::ostringstream stream;
  CHECK_THROWS_WITH(nd::savez(stream, {nd::zeros({100'000}), nd::NDArray<std::string>{"\xFF"}}),
                    ContainsSubstring("member 'arr_1.npy': string 0 is not UTF-8"));
  CHECK(stream.str().empty());
  CHECK(contents(old) == "previous");
}

TEST_CASE("a null in a member's name is harmless") {
  const nd::NpzFile archive = opened(with_field(zipped({{"xyz", 1.5}}), name, 'x', 2));
  REQUIRE(archive.files().size() == 1);
  CHECK(archive.load<double>(archive.files()[0]).item() == 1.5);
}

TEST_CASE_METHOD(Folder, "files and streams get the same bytes, wherever a header falls among the blocks") {
  const nd::NDArray<int> large = nd::arange<int>(200'000);
  for (const bool compress : {false, true}) {
    for (const int64_t first : {65'480, 65'490, 65'495, 65'500}) {
      const Arrays arrays{large(slice(0, first)), cube, large(slice(_, _, -2)), cube};
      compress ? nd::savez_compressed(old, arrays) : nd::savez(old, arrays);
      CHECK((contents(old) == zipped(arrays, compress)));
      const nd::NpzFile archive = nd::load_npz(old);
      for (std::size_t i = 0; i < 4; ++i) CHECK((saved(archive[archive.files()[i]]) == saved(arrays[i].array)));
    }
  }
  std::ofstream(old) << "start";
  std::ofstream appending(old, std::ios::binary | std::ios::app);
  nd::savez(appending, {large, large});
  std::ifstream input(old, std::ios::binary);
  input.ignore(5);
  CHECK((values(nd::load_npz(input).load<int>("arr_1")) == values(large)));
}

TEST_CASE_METHOD(Folder, "a save that fails or is killed leaves the old file") {
  for (const int64_t count : {1, 100'000}) {
    const nd::NDArray x = nd::sqrt(nd::arange(count));
    const SizeLimit limit;
    const std::string stored = file_error([&] { nd::savez(old, {x}); });
    const std::string deflated = file_error([&] { nd::savez_compressed(old, {x}); });
    setrlimit(RLIMIT_FSIZE, &limit.before);
    CHECK(stored == "savez: '" + old.string() + "': cannot write: File too large");
    CHECK_THAT(deflated, ContainsSubstring("File too large"));
  }
  CHECK(entries() == 1);

  const pid_t child = fork();
  if (child == 0) {
    const SizeLimit limit;
    std::signal(SIGXFSZ, [](int) { raise(SIGKILL); });
    nd::savez(old, {cube});
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(WTERMSIG(status) == SIGKILL);
  CHECK(contents(old) == "previous");
}

TEST_CASE("what a stream throws from inside libzip reaches the caller") {
  struct Throwing : std::streambuf {
    std::streamsize xsputn(const char* /*data*/, std::streamsize /*count*/) override { throw std::domain_error("own"); }
  } buffer;
  std::ostream stream(&buffer);
  stream.exceptions(std::ios::badbit);
  CHECK_THROWS_AS(nd::savez(stream, {nd::zeros({100'000}), nd::zeros({3})}), std::domain_error);
}

TEST_CASE_METHOD(Folder, "no truncation or changed byte gives wrong values") {
  for (const bool compress : {false, true}) {
    const std::string bytes = zipped({{"x", cube}}, compress);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      CAPTURE(compress, i);
      CHECK_THROWS_AS(opened(bytes.substr(0, i))["x"], nd::FileError);
      std::string changed = bytes;
      changed[i] ^= 4;
      std::string result = expected;
      file_error([&] { result = saved(opened(changed)["x"]); });
      CHECK(result == expected);
    }
  }
}

TEST_CASE("the CRC is compared, even when bytes follow the array") {
  std::string bytes = zipped({{"x", nd::zeros({9})}, {"y", 1.5}});
  bytes[bytes.find("(9,)") + 1] = '1';
  const nd::NpzFile archive = opened(bytes);
  CHECK(file_error([&] { return archive["x"]; }) == "load_npz: stream: member 'x.npy': corrupt: CRC error");
  CHECK(archive.load<double>("y").item() == 1.5);
}

TEST_CASE_METHOD(Folder, "false claims and other files get their cause") {
  const std::string stored = zipped({{"x", cube}});
  const std::string deflated = zipped({{"x", cube}}, true);
  CHECK_THAT(refusal(with_field(stored, packed_size, 4'000'000'000)), ContainsSubstring("members claim more than"));
  CHECK_THAT(refusal(with_field(stored, size, 177)), ContainsSubstring("claims 177 bytes, which its 176 cannot hold"));
  CHECK_THAT(refusal(with_field(deflated, size, 4'000'000'000)), ContainsSubstring("claims 4000000000 bytes"));
  CHECK_THAT(refusal(with_field(deflated, size, 177)), ContainsSubstring("corrupt"));
  CHECK_THAT(refusal(with_field(deflated, size, 175)), ContainsSubstring("needs 48 bytes, but only 47"));
  CHECK_THAT(refusal(with_field(stored, flags, 1, 2)), ContainsSubstring("member 'x.npy': it is encrypted"));
  std::string huge = stored;
  CHECK_THAT(refusal(huge.replace(huge.find("(2, 3, 4), }"), 18, "(9000000000000,),}")),
             ContainsSubstring("needs 18000000000000 bytes, but only 48"));

  CHECK(refusal("") == "load_npz: stream: no data is left to read");
  CHECK_THAT(refusal(expected), ContainsSubstring("a .npy file, not an .npz archive"));
  CHECK_THAT(refusal("1,2,3\n"), ContainsSubstring("not an .npz (zip) archive"));
  CHECK_THAT(refusal(stored.substr(0, 200)), ContainsSubstring("truncated or corrupt"));
  CHECK_THAT(file_error([&] { return nd::load_npz(folder / "missing"); }), ContainsSubstring("No such file"));
  CHECK_THAT(file_error([&] { return nd::load_npz(folder); }), ContainsSubstring("Is a directory"));

  nd::savez(old, {{"x", nd::zeros({10'000})}});
  const nd::NpzFile archive = nd::load_npz(old);
  fs::resize_file(old, 5000);
  CHECK_THAT(file_error([&] { return archive["x"]; }), ContainsSubstring("truncated since it was opened"));
}

TEST_CASE("the limit on decompressed size") {
  const Arrays zeros{{"x", nd::zeros({1000})}};
  CHECK(opened(zipped(zeros, true), {.max_decompressed_bytes = 8128})["x"].size() == 1000);
  CHECK_THAT(refusal(zipped(zeros, true), {.max_decompressed_bytes = 8127}),
             ContainsSubstring("decompresses to 8128 bytes; the limit is 8127"));
  CHECK(opened(zipped(zeros), {.max_decompressed_bytes = 0})["x"].size() == 1000);
  CHECK_THROWS_AS(opened(zipped(zeros), {.max_decompressed_bytes = -1}), nd::ValueError);

  const nd::NDArray<std::string> letter{"a"};
  CHECK_THAT(refusal(zipped({{"x", nd::broadcast_to(letter, {1000})}}, true), {.max_decompressed_bytes = 8128}),
             ContainsSubstring("the limit is 8128"));
}

TEST_CASE_METHOD(Folder, "more members than 16 bits count") {
  nd::savez(old, Arrays(65'540, nd::NamedArray(cube)));
  const nd::NpzFile archive = nd::load_npz(old);
  CHECK(archive.files().size() == 65'540);
  CHECK(saved(archive["arr_65539"]) == expected);
  CHECK_THAT(file_error([&] { return archive["x"]; }), ContainsSubstring("'arr_7' and 65532 more"));
}

TEST_CASE_METHOD(Folder, "threads load from one archive at once") {
  Arrays arrays;
  for (int i = 0; i < 8; ++i) arrays.emplace_back(nd::arange<int>(i, i + 20'000));
  nd::savez_compressed(old, arrays);
  const nd::NpzFile archive = nd::load_npz(old);
  std::atomic<int> right = 0;
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (int i = 0; const std::string& key : archive.files()) right += archive.load<int>(key)(-1) == 19'999 + i++;
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(right == 32);
}
