#include <ndarray/npz.hpp>

#include <fstream>
#include <string>
#include <vector>

#include "oracle/bind.hpp"

namespace {

void save(const std::string& path, const std::vector<nd::NamedArray>& arrays, bool compress) {
  compress ? nd::savez_compressed(path, arrays) : nd::savez(path, arrays);
}

}  // namespace

// Each case is given the paths of files. One that writes leaves its file for test_npz.py to check.
ORACLE_TOPIC(npz) {
  bind<float, double>("load", []<class T>(const std::string& path, const std::string& name) {
    return nd::load_npz(path).load<T>(name);
  });
  bind<double>("load/all", []<class T>(const std::string& path) {
    const nd::NpzFile archive = nd::load_npz(path);
    std::vector<nd::NDArray<T>> arrays;
    for (const std::string& name : archive.files()) arrays.push_back(archive.load<T>(name));
    return arrays;
  });
  bind<uint8_t, double, complex128>("savez", []<class T>(const std::string& path, In<T> a, int copies, bool compress) {
    save(path, std::vector<nd::NamedArray>(static_cast<std::size_t>(copies), a), compress);
  });
  bind<double>("savez/copy", []<class T>(const std::string& from, const std::string& to, bool compress, bool streams) {
    std::ifstream input(from, std::ios::binary);
    const nd::NpzFile archive = streams ? nd::load_npz(input) : nd::load_npz(from);
    std::vector<nd::NamedArray> arrays;
    for (const std::string& name : archive.files()) arrays.emplace_back(name, archive[name]);
    if (!streams) return save(to, arrays, compress);
    std::ofstream output(to, std::ios::binary);
    compress ? nd::savez_compressed(output, arrays) : nd::savez(output, arrays);
  });
}
