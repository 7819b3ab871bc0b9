// ArrayList: several results of one call.
#pragma once

#include <ndarray/core/error.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace nd {

/// A std::vector whose items leave a temporary by value, so that `for (auto i : nd::nonzero(m)[0])` does not dangle.
template <class Array>
struct ArrayList : std::vector<Array> {
  using std::vector<Array>::vector;

  Array& operator[](std::size_t position) & { return this->data()[checked(position)]; }
  const Array& operator[](std::size_t position) const& { return this->data()[checked(position)]; }
  Array operator[](std::size_t position) && { return std::move((*this)[position]); }

 private:
  [[nodiscard]] std::size_t checked(std::size_t position) const {
    if (position >= this->size())
      detail::fail<IndexError>({"index: ", position, " is out of bounds for a list of ", this->size()});
    return position;
  }
};
}  // namespace nd
