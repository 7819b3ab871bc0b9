// The first two bytes choose the options, and the rest is a file. What is read must survive savetxt, be read alike by
// the kernel and the general path, and be the same with another kind of line end.
#include <ndarray/io/text.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace {

template <class T>
using Table = std::optional<nd::NDArray<T>>;

template <class T>
bool same(const Table<T>& a, const Table<T>& b) {
  if (!a || !b) return !a && !b;
  if (a->shape() != b->shape()) return false;
  for (std::int64_t i = 0; i < a->size(); ++i) {
    const auto x = static_cast<double>(a->data()[i]);
    const auto y = static_cast<double>(b->data()[i]);
    if (std::isnan(x) ? !std::isnan(y) : a->data()[i] != b->data()[i] || std::signbit(x) != std::signbit(y))
      return false;
  }
  return true;
}

template <class Read>
auto attempt(const std::string& text, Read read) -> std::optional<decltype(read(std::declval<std::istream&>()))> {
  std::istringstream stream(text);
  try {
    return read(stream);
  } catch (const nd::Error& error) {
    const std::string message = error.what();
    if (message.size() > 2500 || message.find_first_of("\n\r\x1B") != std::string::npos) std::abort();
    return std::nullopt;
  }
}

template <class T>
void check(const std::string& text, unsigned bits) {
  const auto pick = [&](unsigned count) {
    const unsigned choice = bits % count;
    bits /= count;
    return choice;
  };
  std::vector<std::string> names;
  nd::LoadtxtOptions options{.ndmin = 2, .names = &names};
  const nd::detail::Columns columns[] = {{}, 0, {1, -1}, "b"};
  options.usecols = columns[pick(4)];
  if (const unsigned choice = pick(4)) options.delimiter = " ,;\t"[choice];
  if (const unsigned choice = pick(4); choice > 1) options.header = choice == 2;
  if (pick(4) == 1) options.decimal = ',';
  if (pick(4) == 1) options.skip_footer = 1;
  if (pick(4) == 1) options.max_rows = 2;

  const auto load = [&](std::istream& stream) { return nd::loadtxt<T>(stream, options); };
  const Table<T> table = attempt(text, load);
  if (table && !names.empty() && std::ssize(names) != table->shape()[1]) std::abort();
  if (text.find_first_of("\r\"") == std::string::npos && text.size() < 4096) {
    std::string other;
    for (const char c : text) other += c == '\n' ? "\r\n" : std::string(1, c);
    if (!same(table, attempt(other, load))) std::abort();
  }
  if (table && table->size() > 0) {
    std::ostringstream saved;
    nd::savetxt(saved, *table, {.header = text});
    const auto again = attempt(saved.str(), [](std::istream& stream) { return nd::loadtxt<T>(stream, {.ndmin = 2}); });
    if (text.find('\0') == std::string::npos && !same(table, again)) std::abort();
  }

  nd::GenfromtxtOptions<T> gaps{
      .delimiter = options.delimiter, .filling_values = 7, .usecols = options.usecols, .decimal = options.decimal};
  const auto generate = [&](std::istream& stream) { return nd::genfromtxt<T>(stream, gaps); };
  const Table<T> fast = attempt(text, generate);
  gaps.missing_values = "-987654321987";  // A marker that is a number turns the kernel off.
  if (text.find("-987654321987") == std::string::npos && !same(fast, attempt(text, generate))) std::abort();

  try {
    std::ostringstream formatted;
    nd::savetxt(formatted, nd::full<T>({1, 2}, -125), {.fmt = text.substr(0, 24)});
  } catch (const nd::ValueError&) {  // NOLINT(bugprone-empty-catch): most text is no format.
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const std::string text(data + 2, data + size);
  const unsigned bits = data[0] + 256U * data[1];
  bits >= 0x8000 ? check<std::int16_t>(text, bits) : check<double>(text, bits);
  return 0;
}
