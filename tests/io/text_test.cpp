#include <ndarray/half.hpp>
#include <ndarray/io.hpp>

#include <unistd.h>

#include <complex>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <locale>
#include <sstream>
#include <string>
#include <vector>

#include "io/support.hpp"
#include "support/expect.hpp"

namespace {

using Catch::Matchers::ContainsSubstring;
using Names = std::vector<std::string>;
using namespace std::string_literals;

constexpr double gap = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T = double>
nd::NDArray<T> load(const std::string& text, const nd::LoadtxtOptions& options = {}) {
  std::istringstream stream(text);
  return nd::loadtxt<T>(stream, options);
}

template <class T = double>
nd::NDArray<T> generate(const std::string& text, const nd::GenfromtxtOptions<T>& options = {}) {
  std::istringstream stream(text);
  return nd::genfromtxt<T>(stream, options);
}

template <class T = double>
std::string refusal(const std::string& text, const nd::LoadtxtOptions& options = {}) {
  return io_test::file_error([&] { return load<T>(text, options); });
}

template <class T>
std::string save(const nd::NDArray<T>& x, const nd::SavetxtOptions& options = {}) {
  std::ostringstream stream;
  nd::savetxt(stream, x, options);
  return stream.str();
}

std::string times(int count, const std::string& text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace

TEST_CASE("each dialect gives the same table") {
  for (const char* text : {
           "1.5 2\n-3 4000\n",
           "  1.5 \t 2  \n\n-3\t\t4e3",
           "1.5,2\r\n-3,4000\r\n",
           "1.5,2\r-3,4000\r",
           "\xEF\xBB\xBF+1.5, 2\n-3, +4000\n",
           "1,5;2\n;\n-3;4000\n;\n;;;\n",
           "1,5;2;\n-3;4.000;\n",
           "1,5 2\n-3 4000\n",
           "1,5\t2\n\342\210\2223\t4 000\n",
           "1.5;2\n-3;4'000\n",
           "1.5|2\n-3|4000\n",
           "1.5\t\t2\n-3\t\t4000\n",
           "\"1,5\",\"2\"\n\"-3\",\"4000\"\n",
           "1.5,2\n-3,\"4,000\"\n",
           "sep=;\n1,5;2\n-3;4000\n",
           "# note\n1.5,2 # first, too\n#7,8\n-3,4000#last\n",
           "Sales, by year\n1.5,2\n-3,4000\n",
           "Run 5 of the test\n1.5 2\n-3 4000\n",
       }) {
    INFO(text);
    CHECK(is<double>(load(text), {2, 2}, {1.5, 2, -3, 4000}));
  }
}

TEST_CASE("the names come from the header, whatever is above it") {
  for (const char* text : {"x,y\n1,2", "Report;\n;\nx;y;\n1;2;", "My data\nx y\n1 2", "2024 sales report\nx y\n1 2",
                           "Samples;100\nx;y\n1;2", "# x,y\n1,2", "# x,y\n1 2", "# title here too\n# x y\n1,2",
                           "\"x\",\"y\"\n1,2", "x,y\n[s],[m]\n1,2", ";x;y\n;1;2", "\"A long\ntitle\",\nx,y\n1,2"}) {
    INFO(text);
    Names names;
    CHECK(is<double>(load(text, {.names = &names}), {2}, {1, 2}));
    CHECK(names == Names{"x", "y"});
  }
  Names names{"stale"};
  CHECK(load("1,2", {.names = &names}).size() == 2);
  CHECK(names.empty());
  CHECK(load("id,2020\n1,2", {.names = &names, .header = true}).size() == 2);
  CHECK(names == Names{"id", "2020"});
  CHECK(load("Title\n2020,2021\n1,2", {.skiprows = 1, .names = &names, .header = true}).size() == 2);
  CHECK(names == Names{"2020", "2021"});
  CHECK(load("Speed in m/s\n1\n2", {.names = &names}).size() == 2);
  CHECK(names == Names{"Speed in m/s"});
  CHECK(load("\"5\"\" pipe\",b\n1,2", {.names = &names}).size() == 2);
  CHECK(names == Names{"5\" pipe", "b"});
  CHECK(load("a,b,c\n", {.names = &names}).shape() == nd::Shape{0, 3});
}

TEST_CASE("a file with two readings, or a row that cannot be read, names the place and the option") {
  struct Case {
    const char* text;
    const char* place;
    const char* advice;
  };
  for (const auto& [text, place, advice] : std::vector<Case>{
           {"1,2x\n3,4", "line 1, column 2: '2x' is not a number", "skiprows = 1"},
           {"a,b\nx1,2\n3,4", "line 2, column 1", "usecols"},
           {"1O\n2", "line 1, column 1", "header = true"},
           {"value\nabc\n1", "line 2, column 1", "skiprows = 2"},
           {"a,b\nbad,bad\n1,2", "line 2, column 1", "skiprows = 2"},
           {"NA,NA\n1,2", "line 1, column 1", "genfromtxt"},
           {"1,2\n#N/A,4", "line 2, column 1", "genfromtxt"},
           {"#DIV/0!;4\n1;2", "line 1, column 1", "genfromtxt"},
           {"1;2\n####;4", "line 2, column 1", "not a number"},
           {"1,,3", "line 1, column 2", "blank"},
           {"1\t\t3\n4\t5\t", "line 1, column 2", "blank"},
           {"id,2020,2021\n1,2,3", "line 1, column 1", "header = true"},
           {"1,234", "line 1, column 1", "delimiter = ',' for several, or for one decimal = ',' or thousands = ','"},
           {"1,5\n2,05", "line 2, column 1", "decimal = ','"},
           {"Wert\n1,5\n2,5", "line 2, column 1", "decimal = ','"},
           {"1.234,5", "line 1, column 1", "decimal = ','"},
           {"1,000,000\n2,345,678", "line 1, column 1", "thousands = ','"},
           {"1,234.5", "line 1, column 1", "thousands = ','"},
           {"1 234,5", "line 1, column 1", "delimiter"},
           {"1 234,5\n567,8", "line 1, column 1", "decimal = ','"},
           {"\"1,234\"", "line 1, column 1", "set decimal"},
           {"7;1.234\n8;2.500", "line 1, column 2", "set decimal"},
           {"1.234\t5,678", "line 1, column 2", "set decimal"},
           {"1.5;2,5", "line 1, column 2", "does not fit the decimal point"},
           {"1\n2,5", "line 2, column 2", "decimal"},
           {"1,2\n3", "line 2, column 2: the row has 1 cell", "decimal"},
           {"1 2\n3 4 5", "line 2, column 3: the row has 3 cells", "usecols"},
           {"a,b\n1,5,2,5", "line 1, column 3", "2 names above 4 columns"},
           {"1,2\nTotal,2", "line 2, column 1", "skip_footer"},
           {"1,2\n\"3,4\n5,6", "line 2, column 1", "quotechar"},
           {"hello world", "line 1, column 1", "not a number"},
           {"1 2\n3 \x1B[2J\xFF", "line 2, column 2: '\\x1B[2J\\xFF'", "not a number"},
       }) {
    INFO(text);
    CHECK_THAT(refusal(text), ContainsSubstring(place) && ContainsSubstring(advice));
  }
  CHECK(refusal("1\n" + times(100000, "x")).size() < 300);
  CHECK_THAT(refusal("a,b\n1,2", {.header = false}), ContainsSubstring("line 1, column 1"));
}

TEST_CASE("no row near the header is passed over on a guess") {
  for (const char* text :
       {"Time (s)  Speed (m/s)\n1 2\n3 4", "a,b\n0,1.5,2.5\n1,3.5,4.5", "# t (s) v (m/s)\n1.5 2.5\n3.5 4.5"}) {
    CHECK_THAT(refusal(text, {.header = true}),
               ContainsSubstring("line 2, column 1") && ContainsSubstring("skiprows = 1"));
  }
  for (const char* text : {"rain,snow\nT,M\n0.5,1", "a,b\nNA,pending\n1,2", "a,b\nM,\n1,2", "a b\nM\n1 2"}) {
    CHECK_THAT(refusal(text), ContainsSubstring("line 2, column 1") && ContainsSubstring("skiprows = 2"));
  }
  CHECK(is<double>(load("time,temp\ns,degC\n1,2\n3,4", {.usecols = "temp"}), {2}, {2, 4}));
  CHECK_THAT(io_test::file_error([] { return generate(",0,1\n0,5,6\n"); }), ContainsSubstring("set header"));
}

TEST_CASE("the header has a say in the delimiter") {
  CHECK(is<double>(load("id,tags\n1,2|3\n4,5|6", {.usecols = 0}), {2}, {1, 4}));
  CHECK(is<double>(load("date,v\nJan 1 2024,5.5\nJan 2 2024,6.5", {.usecols = 1}), {2}, {5.5, 6.5}));
  CHECK(is<double>(load("Rain,May\n1,5;2,5\n3,5;4,5"), {2, 2}, {1.5, 2.5, 3.5, 4.5}));
  CHECK_THAT(io_test::file_error([] { return generate("a,b\n- 5,1\n- 6,2"); }), ContainsSubstring("'- 5'"));
  CHECK_THAT(refusal("Amount\n1 000\n2 050"), ContainsSubstring("thousands = ' '"));
  CHECK(is<double>(load("Amount\n1 000\n2 050", {.thousands = ' '}), {2}, {1000, 2050}));
  CHECK(is<double>(load("1 200\n2 300"), {2, 2}, {1, 200, 2, 300}));
}

TEST_CASE("a spreadsheet's hashes are no comments") {
  CHECK_THAT(refusal("x\n1\n#####\n2"), ContainsSubstring("line 3") && ContainsSubstring("comments"));
  CHECK_THAT(refusal("1,#####\n3,#####"), ContainsSubstring("'#####'"));
  CHECK(is<double>(generate("1\n#BUSY!\n#DIV/0!\n2"), {4}, {1, gap, gap, 2}));
  CHECK(is<double>(load("#####\n1\n2"), {2}, {1, 2}));
}

TEST_CASE("options settle the readings, and so does evidence") {
  CHECK(is<double>(load("1,234", {.delimiter = ','}), {2}, {1, 234}));
  CHECK(is<double>(load("1,234", {.decimal = ','}), {}, {1.234}));
  CHECK(is<double>(load("1,234", {.thousands = ","}), {}, {1234}));
  CHECK(is<double>(load("1 234,5", {.decimal = ',', .thousands = ' '}), {}, {1234.5}));
  CHECK(is<double>(load("1.234,5\n7", {.decimal = ','}), {2}, {1234.5, 7}));
  CHECK(is<double>(load("1,2\n3,40"), {2, 2}, {1, 2, 3, 40}));
  CHECK(is<double>(load("a,b\n1,234"), {2}, {1, 234}));
  CHECK(is<double>(load("1,234\n5,-6"), {2, 2}, {1, 234, 5, -6}));
  CHECK(is<double>(load("1.234;2.345"), {2}, {1.234, 2.345}));
  CHECK(is<double>(load("1.234\t7"), {2}, {1.234, 7}));
  CHECK(is<double>(load("1.234;2\n5,6;7"), {2, 2}, {1234, 2, 5.6, 7}));
  CHECK(is<double>(load("1,2\nTotal,2\n\n", {.skip_footer = 1}), {2}, {1, 2}));
  CHECK(is<double>(load("'1' 2 // c", {.comments = "//", .quotechar = '\''}), {2}, {1, 2}));
  CHECK_THROWS_AS(load("1", {.delimiter = "ab"}), nd::ValueError);
  CHECK_THROWS_AS(load("1", {.skiprows = -1}), nd::ValueError);
  CHECK_THROWS_AS(load("1", {.ndmin = 3}), nd::ValueError);
  CHECK_THROWS_AS(load("1", {.decimal = ',', .thousands = ','}), nd::ValueError);
}

TEST_CASE("evidence far down counts, on any number of threads") {
  constexpr int rows = 100000;
  for (const int count : {1, 3}) {
    const Threads threads(count);
    const auto late = load(times(rows, "1.234;7\n") + "5,6;7");
    CHECK((late(0, 0) == 1234 && late(rows - 1, 0) == 1234 && late(rows, 0) == 5.6));
    CHECK(load(times(rows, "1234;7\r\n") + "5,6;7")(rows, 0) == 5.6);
    CHECK_THAT(refusal(times(rows, "1,5\n") + "2,05"), ContainsSubstring("line 100001, column 1: '2,05' is ambiguous"));
    CHECK_THAT(refusal(times(rows, "1.234\t7\n") + "5,678\t7"), ContainsSubstring("line 100001, column 1"));
    CHECK_THAT(refusal(times(rows, "1.5 2\r\n") + times(rows, "1.5 x\r\n")),
               ContainsSubstring("line 100001, column 2"));
    CHECK(load(times(rows, "1.5 2\n") + "x", {.max_rows = rows}).shape() == nd::Shape{rows, 2});
    CHECK(load(times(rows, "1.5 2\n"), {.skip_footer = rows - 2}).shape() == nd::Shape{2, 2});
    const auto quoted = load(times(rows / 4, "\"a\n7;8;9\nb\nc\",2.5\n"), {.usecols = 1});
    CHECK(io_test::values(quoted) == std::vector(rows / 4, 2.5));
    CHECK(generate("1,2\n" + times(2 * rows, ",\n") + "3,4\n,\n").shape() == nd::Shape{2 * rows + 2, 2});
  }
  CHECK(load(times(3 * rows, "1 ")).size() == 3 * rows);
  CHECK(is<double>(load("\"" + times(3 * rows, "a\n") + "\",2\nb,3", {.usecols = 1}), {2}, {2, 3}));
}

TEST_CASE("columns that usecols leaves out do not matter") {
  const std::string table = "Cities\nname,x,y\nNew York,1,2\n\"a, \"\"b\"\"\nc\",3,4\nC#,5,6\n,7,8\n";
  Names names;
  CHECK(is<double>(load(table, {.usecols = {2, 1}}), {4, 2}, {2, 1, 4, 3, 6, 5, 8, 7}));
  CHECK(is<double>(load(table, {.usecols = {"y", "x"}, .unpack = true, .names = &names}), {2, 4},
                   {2, 4, 6, 8, 1, 3, 5, 7}));
  CHECK(names == Names{"y", "x"});
  CHECK(is<double>(load("# a b\n1 2\n3 4", {.usecols = "b"}), {2}, {2, 4}));
  CHECK(is<double>(load("id,2020\n1,2\n3,4", {.usecols = "2020"}), {2}, {2, 4}));
  CHECK(is<double>(load("t,v\ns,m\n1,2\n3,4", {.usecols = "v"}), {2}, {2, 4}));
  CHECK(is<double>(load("New York 2\nParis 4", {.usecols = -1}), {2}, {2, 4}));
  CHECK(is<double>(load("2 some words\n4 more", {.usecols = 0}), {2}, {2, 4}));
  CHECK(is<double>(load("1,5;Bonn;2,5\n3,5;Ulm;4", {.usecols = 0}), {2}, {1.5, 3.5}));
  CHECK(is<double>(load("2020-01-01 12:00,2\n2020-01-02 12:00,4", {.usecols = 1}), {2}, {2, 4}));
  CHECK_THAT(refusal(table, {.usecols = "z"}), ContainsSubstring("no column is named 'z'; there are 'name', 'x', 'y'"));
  CHECK_THAT(refusal(table, {.usecols = 3}), ContainsSubstring("usecols has 3"));
  CHECK_THAT(refusal("name,x\nbob,pending\nann,3", {.usecols = 1}), ContainsSubstring("line 2, column 2"));
  CHECK_THAT(refusal("2020-01-01,oops\n2020-01-02,3", {.usecols = 1}), ContainsSubstring("line 1, column 2"));
  CHECK_THAT(refusal("id,2020\n1,2\n3,4", {.usecols = 1}), ContainsSubstring("set header"));
  CHECK_THAT(refusal("Ulm 1 2\nArea 51 3 4", {.usecols = 1}), ContainsSubstring("line 2, column 4"));
  CHECK_THAT(refusal("red,1\n#ff0000,2", {.usecols = 1}), ContainsSubstring("set comments"));
  CHECK_THAT(refusal("1,a\n2,\"\n3,\"\n", {.usecols = 0}), ContainsSubstring("set quotechar"));
}

TEST_CASE("genfromtxt fills what is missing") {
  CHECK(is<double>(generate("NA,2\n#N/A,\n,\n5,n/a\n,\n"), {4, 2}, {gap, 2, gap, gap, gap, gap, 5, gap}));
  CHECK(is<double>(generate("1\t\t3\n4\t5\t"), {2, 3}, {1, gap, 3, 4, 5, gap}));
  CHECK(is<double>(generate("1,2,\n3,4,"), {2, 2}, {1, 2, 3, 4}));
  CHECK(is<double>(generate("1,2,\n3,4,5"), {2, 3}, {1, 2, gap, 3, 4, 5}));
  CHECK(is<double>(generate("bob,NA\nann,3", {.usecols = 1}), {2}, {gap, 3}));
  CHECK(is<double>(generate("Title,\nname,x\nbob,\nann,3", {.usecols = 1}), {2}, {gap, 3}));
  CHECK_THROWS_WITH(generate("bob,\nann,3", {.usecols = 1}),
                    ContainsSubstring("line 1") && ContainsSubstring("header = false"));
  CHECK(is<double>(generate("a,b\n1,"), {2}, {1, gap}));
  CHECK(is<double>(generate("1,2\n,\n3,4", {.skip_blank_rows = true}), {2, 2}, {1, 2, 3, 4}));
  CHECK(is<double>(generate("1,2\n,", {.skip_blank_rows = false}), {2, 2}, {1, 2, gap, gap}));
  CHECK(is<double>(generate("1 -999 x", {.missing_values = {"-999", "x"}, .filling_values = 0}), {3}, {1, 0, 0}));
  CHECK(is<double>(generate("1\n2\n\n# end\n"), {2}, {1, 2}));
  CHECK(is<double>(generate("1\n\n2", {.skip_blank_rows = false}), {3}, {1, gap, 2}));
  CHECK_THROWS_WITH(generate("1\n\n2"), ContainsSubstring("line 2") && ContainsSubstring("skip_blank_rows"));
  CHECK_THROWS_WITH(generate("1,2\n3,4x"),
                    ContainsSubstring("line 2, column 2") && ContainsSubstring("missing_values"));
  CHECK_THROWS_WITH(generate<int64_t>("1,,3"), ContainsSubstring("filling_values"));
  CHECK(is<int64_t>(generate<int64_t>("1,,3", {.filling_values = 0}), {3}, {1, 0, 3}));
}

TEST_CASE("every type is read, within its range") {
  CHECK(is<bool>(load<bool>("TRUE,false,2,0"), {4}, {true, false, true, false}));
  CHECK(is<std::uint8_t>(load<std::uint8_t>("0 +255 007    \n"), {3}, {0, 255, 7}));
  CHECK_THAT(refusal<std::uint8_t>("1 256        "), ContainsSubstring("column 2: '256' is out of range for uint8"));
  CHECK_THAT(refusal<std::uint8_t>("1 -1        "), ContainsSubstring("out of range"));
  CHECK_THAT(refusal<int64_t>("9223372036854775808"), ContainsSubstring("out of range"));
  CHECK_THAT(refusal<int64_t>("1 2.5"), ContainsSubstring("cannot be read as int64"));
  CHECK(is<int64_t>(load<int64_t>("1.234.567;8"), {2}, {1234567, 8}));
  CHECK(is<double>(load("1e999 -1e999 1e-999 NaN -Infinity 5e-324"), {6},
                   {infinity, -infinity, 0, gap, -infinity, 5e-324}));
  CHECK(std::signbit(load("1 -0 0 0 0 0 0")(1)));
  using Complex = std::complex<double>;
  CHECK(is<Complex>(load<Complex>("(1+2j) 3j -4 1+-2j"), {4}, {{1, 2}, {0, 3}, {-4, 0}, {1, -2}}));
  CHECK(static_cast<float>(load<nd::float16>("0.1 2")(0)) == 0.0999755859375F);
  CHECK(save(load<nd::float16>("0.5 2")) == "0.5\n2.0\n");
}

TEST_CASE("shapes are NumPy's") {
  CHECK(load("").shape() == nd::Shape{0});
  CHECK(load("# only\n", {.ndmin = 2}).shape() == nd::Shape{0, 1});
  CHECK(load("1").shape().size() == 0);
  CHECK(load("1", {.ndmin = 1}).shape() == nd::Shape{1});
  CHECK(load("1 2", {.unpack = true, .ndmin = 2}).shape() == nd::Shape{2, 1});
}

TEST_CASE("a stream can be read a few rows at a time") {
  std::istringstream stream("x y\n1 2\n3 4\n5 6");
  CHECK(is<double>(nd::loadtxt(stream, {.max_rows = 1}), {2}, {1, 2}));
  CHECK(is<double>(nd::loadtxt(stream), {2, 2}, {3, 4, 5, 6}));
  CHECK(!stream.fail());
}

TEST_CASE("files that are not text are named") {
  CHECK_THAT(refusal("\xFF\xFE"
                     "1\0"s),
             ContainsSubstring("UTF-16"));
  CHECK_THAT(refusal("1\0,\0"s), ContainsSubstring("UTF-16"));
  CHECK_THAT(refusal("PK\x03\x04"), ContainsSubstring(".xlsx"));
  CHECK_THAT(refusal("\x1F\x8B"), ContainsSubstring("gzip"));
  CHECK_THAT(refusal(io_test::saved(nd::zeros({2}))), ContainsSubstring("it is a .npy file"));
  CHECK_THROWS_WITH(nd::loadtxt("absent.csv"), ContainsSubstring("loadtxt: 'absent.csv': cannot open"));
}

TEST_CASE("savetxt writes the fewest digits that read back") {
  const nd::NDArray<double> x{{0.1, -0.0, 5e-324}, {gap, -infinity, 1.7976931348623157e308}};
  CHECK(save(x) == "0.1 -0.0 5e-324\nnan -inf 1.7976931348623157e+308\n");
  const nd::NDArray<int64_t> extremes{std::numeric_limits<int64_t>::min(), std::numeric_limits<int64_t>::max()};
  CHECK(save(extremes) == "-9223372036854775808\n9223372036854775807\n");
  CHECK(save(nd::NDArray<std::complex<double>>{std::complex(1.0, -0.0)}) == "(1.0-0.0j)\n");
  CHECK(save(nd::NDArray<int64_t>{1}, {.header = "a\n2\r3\r\n4", .footer = "5"}) == "# a\n# 2\r# 3\r\n# 4\n1\n# 5\n");
}

TEST_CASE("%f rounds the exact value, and a tie to even, as NumPy does") {
  const nd::NDArray<double> x{0.125, 0.375, 2.675, 1.005, 0.999, -1e-5, 4294967295.996, 4294967296.125};
  CHECK(save(x, {.fmt = "%.2f", .newline = " "}) == "0.12 0.38 2.67 1.00 1.00 -0.00 4294967296.00 4294967296.12 ");
}

TEST_CASE("a save that is refused leaves the old file") {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("ndarray-text-" + std::to_string(getpid()));
  nd::savetxt(path, nd::NDArray<double>{1});
  const nd::NDArray<double> x{{1, 2, gap}};
  for (const char* fmt : {"%n", "%", "x", "%*d", "%99999f", "%f %f", "%x", "%d"}) {
    INFO(fmt);
    CHECK_THROWS_AS(nd::savetxt(path, x, {.fmt = fmt}), nd::ValueError);
  }
  CHECK_THROWS_AS(nd::savetxt(path, x, {.delimiter = ""}), nd::ValueError);
  CHECK_THROWS_AS(nd::savetxt(path, nd::zeros({1, 1, 1})), nd::ShapeError);
  CHECK(io_test::contents(path) == "1.0\n");
  std::filesystem::remove(path);
  if (std::filesystem::exists("/dev/full")) CHECK_THROWS_AS(nd::savetxt("/dev/full", x), nd::FileError);
}

TEST_CASE("the locale changes nothing") {
  struct Commas : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] char do_thousands_sep() const override { return '.'; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  const auto x = load("1234.5 2");
  const std::string text = save(x) + save(x, {.fmt = "%.2f"});
  std::locale::global(before);
  CHECK(text == "1234.5\n2.0\n1234.50\n2.00\n");
}
