// Mapped files. A file has one address however often it is opened, so that the checks for overlap see its aliases.
#pragma once

#include <ndarray/array/borrow.hpp>
#include <ndarray/array/concepts.hpp>
#include <ndarray/core/buffer.hpp>
#include <ndarray/io/source.hpp>
#include <ndarray/io/system_map.hpp>

#include <cstdint>
#include <utility>

#include <cerrno>
#include <memory>
#include <mutex>

namespace nd::detail {

struct Mapping {
  system::FileIdentity file;
  system::Sharing sharing;
  char* address = nullptr;
  std::int64_t users = 0;
  Mapping* next = nullptr;
};

class Mappings {
 public:
  /// The caller must `release` the result.
  NDARRAY_NOINLINE Mapping* acquire(const FileSource& source, system::Sharing sharing) {
    using enum system::Sharing;
    auto fresh = std::make_unique<Mapping>(Mapping{system::identity(source.handle()), sharing});
    const std::scoped_lock lock(mutex_);
    Mapping* mapping = sharing == copy ? nullptr : bucket(*fresh);
    while (mapping != nullptr && (mapping->file != fresh->file || mapping->sharing == copy)) mapping = mapping->next;
    if (mapping == nullptr) {
      fresh->address = mapped(source, *fresh, nullptr);
      fresh->next = bucket(*fresh);
      mapping = fresh.release();
      bucket(*mapping) = mapping;
    } else if (sharing == write && mapping->sharing == read) {
      mapped(source, *fresh, mapping->address);
      mapping->sharing = write;
    }
    ++mapping->users;
    return mapping;
  }

  NDARRAY_NOINLINE void release(Mapping* mapping) noexcept {
    const std::scoped_lock lock(mutex_);
    if (--mapping->users > 0) return;
    Mapping** link = &bucket(*mapping);
    while (*link != mapping) link = &(*link)->next;
    *link = mapping->next;
    system::unmap(mapping->address, mapping->file.size);
    delete mapping;
  }

 private:
  static constexpr std::uint64_t bucket_count = 509;

  Mapping*& bucket(const Mapping& mapping) { return buckets_[mapping.file.number % bucket_count]; }

  static char* mapped(const FileSource& source, const Mapping& wanted, char* replaced) {
    char* address = system::map(source.handle(), wanted.file.size, wanted.sharing, replaced);
    if (address == nullptr) source.fail_with_errno("map", errno);
    return address;
  }

  std::mutex mutex_;
  Mapping* buckets_[bucket_count]{};
};

NDARRAY_GLOBAL Mappings mappings;

/// The rest of a file as elements of that layout, which keep it mapped.
NDARRAY_NOINLINE inline Window map_rest(const FileSource& source, system::Sharing sharing, Layout layout) {
  Mapping* mapping = mappings.acquire(source, sharing);
  const Hold owner = new_owner_or_release([mapping] { mappings.release(mapping); });
  return {owner, mapping->address + source.position(), std::move(layout)};
}

}  // namespace nd::detail
