// A user's function that reaches each part of the library which has cold code. g++ must not take it for cold too.
#include <ndarray/dlpack.hpp>
#include <ndarray/flatarray.hpp>
#include <ndarray/io.hpp>
#include <ndarray/npz.hpp>

#include <iostream>

extern "C" void users_function(const char* path, float* own) {
  const auto x = nd::load<float>(path);
  nd::save(path, nd::load(path));
  nd::tofile(path, nd::fromfile(path));
  nd::flush(nd::open_memmap<float>(path));
  nd::savetxt(path, nd::loadtxt(path));
  nd::savetxt(std::cout, nd::genfromtxt(std::cin));
  nd::savez(path, {{"x", nd::load_npz(path)["x"]}});
  nd::save_flatarray(path, nd::load_flatarray(path));
  std::cout << nd::from_dlpack<float>(nd::to_dlpack(nd::copy(x))) << nd::array2string(x) << nd::release_memory();
  for (int i = 0; i < 1024; ++i) own[i] *= 3;
}
