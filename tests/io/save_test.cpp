#include "folder.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdint>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace io_test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE_METHOD(Folder, "save writes exactly the path it is given") {
  nd::save(folder / "plain", cube);
  CHECK(contents(folder / "plain") == expected);
  CHECK(fs::status(folder / "plain").permissions() == fs::status(old).permissions());
  CHECK(entries() == 2);
  CHECK(nd::load<double>(folder / "plain").shape() == cube.shape());
  CHECK_THAT(file_error([&] { nd::save(old.string() + '\0' + "x", cube); }), ContainsSubstring("null character"));
}

TEST_CASE_METHOD(Folder, "replacing a file keeps its permissions, and its readers keep the old contents") {
  const auto permissions = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(old, permissions);
  std::ifstream reader(old);
  nd::save(old, cube);
  CHECK(contents(old) == expected);
  CHECK(fs::status(old).permissions() == permissions);
  CHECK(reader.get() == 'p');
}

TEST_CASE_METHOD(Folder, "save follows symbolic links") {
  fs::create_symlink("old", folder / "relative");
  fs::create_symlink(folder / "relative", folder / "absolute");
  nd::save(folder / "absolute", cube);
  CHECK(contents(old) == expected);
  CHECK(fs::is_symlink(folder / "absolute"));

  fs::create_symlink("new", folder / "dangling");
  nd::save(folder / "dangling", cube);
  CHECK(contents(folder / "new") == expected);

  fs::create_symlink("loop", folder / "loop");
  CHECK_THAT(file_error([&] { nd::save(folder / "loop", cube); }), ContainsSubstring("symbolic links"));
}

TEST_CASE_METHOD(Folder, "a save that fails leaves the old file and nothing else") {
  // The small array fails only when its buffer is flushed.
  for (const std::int64_t size : {1, 100000}) {
    const auto array = nd::zeros<double>({size});
    const std::string error = file_error([&] {
      const SizeLimit limit;
      nd::save(old, array);
    });
    CHECK(error == "save: '" + old.string() + "': cannot write: File too large");
    CHECK(contents(old) == "previous");
    CHECK(entries() == 1);
  }
}

TEST_CASE_METHOD(Folder, "a save that is killed half way leaves the old file") {
  const pid_t child = fork();
  if (child == 0) {
    const SizeLimit limit;
    std::signal(SIGXFSZ, [](int) { raise(SIGKILL); });
    nd::save(old, cube);
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(WTERMSIG(status) == SIGKILL);
  CHECK(contents(old) == "previous");
}

TEST_CASE_METHOD(Folder, "an array that no disk holds is refused at once") {
  const auto huge = nd::broadcast_to(cube, {std::int64_t{1} << 52, 2, 3, 4});
  const SizeLimit limit;
  CHECK_THAT(file_error([&] { nd::save(old, huge); }), ContainsSubstring("cannot write: "));
  CHECK(contents(old) == "previous");
}

TEST_CASE_METHOD(Folder, "raw elements go to a file in C order, and come back") {
  nd::tofile(old, cube.transpose());
  CHECK(values(nd::fromfile<std::int16_t>(old)) == values(cube.transpose()));
  nd::tofile(old, cube);
  CHECK(contents(old) == expected.substr(128));
  CHECK(values(nd::fromfile<std::int16_t>(fixture("cube.npy"), {.count = 2, .offset = 134})) ==
        std::vector<std::int16_t>{3, 4});
  CHECK(nd::fromfile(old, {.offset = 48}).shape() == nd::Shape{0});
  CHECK_THAT(file_error([&] { return nd::fromfile(old, {.offset = 1}); }),
             ContainsSubstring("47 bytes are not a whole number of float64"));
  CHECK_THAT(file_error([&] { return nd::fromfile(old, {.count = 7}); }),
             ContainsSubstring("needs 56 bytes, but only 48"));
  CHECK_THAT(file_error([&] { return nd::fromfile(old, {.offset = 49}); }),
             ContainsSubstring("needs 49 bytes, but only 48"));
  CHECK_THROWS_AS(nd::fromfile(old, {.offset = -1}), nd::ValueError);

  Unseekable pipe(std::string(5000, 'x') + expected);
  std::stringbuf seekable(pipe.str());
  for (std::streambuf* buffer : std::initializer_list<std::streambuf*>{&pipe, &seekable}) {
    std::istream stream(buffer);
    CHECK(values(nd::fromfile<std::int16_t>(stream, {.offset = 5128})) == values(cube));
  }
}

TEST_CASE_METHOD(Folder, "a full disk is an error on a stream too") {
  std::ofstream stream(old, std::ios::binary);
  const std::string error = file_error([&] {
    const SizeLimit limit;
    nd::save(stream, cube);
  });
  CHECK(error == "save: stream: cannot write");
}

TEST_CASE_METHOD(Folder, "a path that cannot be written gets its cause") {
  CHECK_THAT(file_error([&] { nd::save(folder / "missing" / "a", cube); }), ContainsSubstring("No such file"));
  CHECK_THAT(file_error([&] { nd::save(folder, cube); }), ContainsSubstring("Is a directory"));
  fs::permissions(old, fs::perms::owner_read);
  if (geteuid() != 0) CHECK_THAT(file_error([&] { nd::save(old, cube); }), ContainsSubstring("Permission denied"));
  CHECK(entries() == 1);
}

TEST_CASE_METHOD(Folder, "a pipe is written to, and not replaced") {
  const fs::path pipe = folder / "pipe";
  REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
  // An end that stays open lets one thread write and then read.
  const int keeper = open(pipe.c_str(), O_RDWR);
  REQUIRE(keeper >= 0);
  nd::save(pipe, cube);
  CHECK(saved(nd::load<std::int16_t>(pipe)) == expected);
  CHECK(fs::is_fifo(pipe));
  close(keeper);
}

TEST_CASE_METHOD(Folder, "a file that claims more than it holds is refused") {
  nd::save(old, cube);
  fs::resize_file(old, 130);
  CHECK(file_error([&] { return nd::load<double>(old); }) ==
        "load: '" + old.string() + "': truncated: the data needs 48 bytes, but only 2 remain");
}
