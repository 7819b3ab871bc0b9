#include <ndarray/io/text.hpp>

#include <string>
#include <vector>

#include "oracle/bind.hpp"

ORACLE_TOPIC(text) {
  using Text = const std::string&;
  bind<int16_t, int64_t, float, double, complex128>(
      "loadtxt", []<class T>(Text path, Text /*dtype*/, Text /*delimiter*/) { return nd::loadtxt<T>(path); });
  bind<double>("loadtxt/options", []<class T>(Text path, Text delimiter, int skiprows, const std::vector<int>& usecols,
                                              bool unpack, int ndmin, int max_rows) {
    return nd::loadtxt<T>(path, {.comments = "%",
                                 .delimiter = delimiter,
                                 .skiprows = skiprows,
                                 .usecols = usecols,
                                 .unpack = unpack,
                                 .ndmin = ndmin,
                                 .max_rows = max_rows,
                                 .quotechar = '"'});
  });
  bind<double>("loadtxt/found", []<class T>(Text path, Text /*plain_path*/) { return nd::loadtxt<T>(path); });
  bind<double>("genfromtxt", []<class T>(Text path, Text /*delimiter*/) { return nd::genfromtxt<T>(path); });
  bind<int64_t>("genfromtxt/options", []<class T>(Text path, int skip_header, int skip_footer, T filling, int ndmin) {
    return nd::genfromtxt<T>(path, {.delimiter = ',',
                                    .skip_header = skip_header,
                                    .skip_footer = skip_footer,
                                    .missing_values = "gap",
                                    .filling_values = filling,
                                    .ndmin = ndmin,
                                    .header = false});
  });
  bind<bool, int64_t, uint64_t, float, double, complex128>("savetxt", []<class T>(Text path, In<T> x) {
    nd::savetxt(path, x);
    return path;
  });
  bind<bool, int64_t, float, double, complex128>(
      "savetxt/fmt", []<class T>(Text path, In<T> x, const std::vector<std::string>& fmt, Text delimiter, Text header) {
        nd::savetxt(path, x, {.fmt = fmt, .delimiter = delimiter, .header = header, .footer = header});
        return path;
      });
}
