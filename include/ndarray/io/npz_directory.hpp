// Which arrays an .npz file holds, and in which of its members.
#pragma once

#include <ndarray/io/npy_header.hpp>
#include <ndarray/io/whole_input.hpp>
#include <ndarray/io/zip_member.hpp>
#include <ndarray/io/zip_read.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace nd::detail {

inline constexpr std::string_view npy_suffix = ".npy";

class NpzDirectory {
 public:
  /// Origin is a path or a stream.
  template <class Origin>
  explicit NpzDirectory(Origin& origin) : input_("load_npz", origin, "PK") {
    check_start();
    list_entries();
    name_arrays();
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// By the name of an array, or else of its member. Null if there is none.
  [[nodiscard]] const ZipEntry* find(std::string_view name) const {
    if (const auto found = arrays_.find(name); found != arrays_.end()) return found->second;
    const auto found = arrays_.find(without_suffix(name));
    return found != arrays_.end() && found->second->name == name ? found->second : nullptr;
  }

  [[nodiscard]] NDARRAY_NOINLINE const ZipEntry& at(std::string_view name) const {
    if (const ZipEntry* entry = find(name)) return *entry;
    constexpr std::size_t most_listed = 8;
    std::string list = names_.empty() ? "none" : "";
    for (std::size_t i = 0; i < names_.size() && i < most_listed; ++i)
      list += join({i > 0 ? ", '" : "'", names_[i], "'"});
    if (names_.size() > most_listed) list += join({" and ", names_.size() - most_listed, " more"});
    input_.fail({"it has no array '", std::string(name).c_str(), "'; it has ", list});
  }

  [[nodiscard]] ZipMember open(const ZipEntry& entry) const { return {input_, handles_, entry}; }

 private:
  static std::string_view without_suffix(std::string_view name) {
    return name.substr(0, name.size() - (name.ends_with(npy_suffix) ? npy_suffix.size() : 0));
  }

  NDARRAY_NOINLINE void check_start() const {
    char bytes[npy_magic.size()];
    const std::string_view start(bytes, static_cast<std::size_t>(input_.read_at(0, bytes, sizeof bytes)));
    if (start.empty()) input_.fail({"no data is left to read"});
    if (start == npy_magic) input_.fail({"it is a .npy file, not an .npz archive; use nd::load"});
    if (!start.starts_with("PK")) input_.fail({"it is not an .npz (zip) archive"});
  }

  /// Members that overlap could make a small file take any time to read, so their sizes must fit together.
  NDARRAY_NOINLINE void list_entries() {
    const ZipHandles::Loan handle = handles_.lend();
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(handle->archive(), 0));
    const auto lock = lock_time_zone();
    auto room = static_cast<zip_uint64_t>(input_.size());
    for (zip_uint64_t index = 0; index < count; ++index) {
      zip_stat_t status;
      if (zip_stat_index(handle->archive(), index, 0, &status) != 0) {
        handle->fault().fail(input_, "corrupt: ", zip_get_error(handle->archive()));
      }
      if (status.comp_size > room) input_.fail({"corrupt: its members claim more than its ", input_.size(), " bytes"});
      room -= status.comp_size;
      entries_.push_back({status.name, index, status.size, status.comp_size, status.comp_method,
                          status.encryption_method != ZIP_EM_NONE});
    }
  }

  /// NumPy goes by the contents. A usual name saves reading them, but macOS keeps the metadata of x.npy in ._x.npy.
  [[nodiscard]] bool holds_array(const ZipEntry& entry) const {
    const std::string_view name = entry.name;
    if (name.ends_with(npy_suffix) && !name.substr(name.rfind('/') + 1).starts_with("._")) return true;
    if (!entry.readable() || entry.bytes < npy_magic.size()) return false;
    char start[npy_magic.size()];
    open(entry).read(start, sizeof start, "its start");
    return std::string_view(start, sizeof start) == npy_magic;
  }

  /// Of members with one name the last counts, as in NumPy: appending is how zip tools update one.
  NDARRAY_NOINLINE void name_arrays() {
    std::erase_if(entries_, [&](const ZipEntry& entry) { return !holds_array(entry); });
    std::set<std::string_view> bare;
    for (const ZipEntry& entry : entries_) {
      if (!entry.name.ends_with(npy_suffix)) bare.insert(entry.name);
    }
    for (const ZipEntry& entry : entries_) {
      const std::string_view stem = without_suffix(entry.name);
      const std::string_view name = bare.contains(stem) ? entry.name : stem;
      if (arrays_.insert_or_assign(name, &entry).second) names_.emplace_back(name);
    }
  }

  WholeInput input_;
  ZipHandles handles_{input_};
  std::vector<ZipEntry> entries_;
  std::map<std::string_view, const ZipEntry*> arrays_;
  std::vector<std::string> names_;
};

}  // namespace nd::detail
