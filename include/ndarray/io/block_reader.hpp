// Reading any number of bytes from something that gives whole blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace nd::detail {

/// Blocks is such as ElementBlocks.
template <class Blocks>
class BlockReader : public Blocks {
 public:
  using Blocks::Blocks;

  /// Reads `bytes`, or fewer at the end. Returns how many.
  std::int64_t read(char* target, std::int64_t bytes) {
    const auto wanted = static_cast<std::size_t>(bytes);
    std::size_t done = 0;
    while (done < wanted) {
      if (rest_.empty()) rest_ = this->next();
      if (rest_.empty()) break;
      const std::size_t count = rest_.copy(target + done, wanted - done);
      rest_.remove_prefix(count);
      done += count;
    }
    return static_cast<std::int64_t>(done);
  }

 private:
  std::string_view rest_;
};

}  // namespace nd::detail
