// DLPack, against tensors that are written out field by field. The oracle has NumPy's and PyTorch's.
#include <ndarray/dlpack.hpp>

#include <memory>
#include <string>
#include <vector>

#include "support/expect.hpp"

using Catch::Matchers::ContainsSubstring;

namespace {

/// A tensor of shape (2, 3), which counts the calls of its deleter.
template <class Managed = DLManagedTensorVersioned>
struct Producer {
  Producer() {
    tensor = {values, {kDLCPU, 0}, 2, {kDLInt, 32, 1}, shape, strides, 0};
    managed.manager_ctx = this;
    managed.deleter = [](Managed* self) { ++static_cast<Producer*>(self->manager_ctx)->deleted; };
    if constexpr (requires { managed.version; }) managed.version = {1, 0};
  }

  int values[8]{0, 1, 2, 3, 4, 5, 6, 7};
  int64_t shape[2]{2, 3};
  int64_t strides[2]{3, 1};
  int deleted = 0;
  Managed managed{};  // NOLINT(bugprone-invalid-enum-default-initialization): the constructor sets the device.
  DLTensor& tensor = managed.dl_tensor;
};

template <class Managed>
auto owned(Managed* managed) {
  return std::unique_ptr<Managed, void (*)(Managed*)>(managed, managed->deleter);
}

std::vector<int64_t> strides_of(const DLTensor& tensor) { return {tensor.strides, tensor.strides + tensor.ndim}; }

void check_refused(const char* message, void (*spoil)(Producer<>&)) {
  Producer producer;
  spoil(producer);
  CHECK_THROWS_WITH(nd::from_dlpack<int>(&producer.managed), ContainsSubstring(message));
  CHECK(producer.deleted == 1);
}

}  // namespace

TEST_CASE("from_dlpack calls the deleter when the last user is gone") {
  Producer<DLManagedTensor> producer;
  {
    auto lazy = nd::from_dlpack<int>(&producer.managed)(1, _) * 2;
    CHECK(producer.deleted == 0);
    CHECK(is<int>(nd::lazy(lazy), {3}, {6, 8, 10}));
  }
  CHECK(producer.deleted == 1);
  producer.managed.deleter = nullptr;
  nd::from_dlpack<int> (&producer.managed)(0, 1) = 9;
  CHECK(producer.values[1] == 9);
}

TEST_CASE("from_dlpack reads every field") {
  Producer producer;
  DLTensor& tensor = producer.tensor;
  const auto read = [&] { return nd::from_dlpack<const int>(&producer.managed); };
  producer.managed.version.minor = 99;
  producer.managed.flags = DLPACK_FLAG_BITMASK_READ_ONLY;
  tensor.device.device_type = kDLCUDAHost;
  tensor.byte_offset = 7 * sizeof(int);
  producer.strides[0] = -1;
  producer.strides[1] = -2;
  CHECK(is<int>(read(), {2, 3}, {7, 5, 3, 6, 4, 2}));
  producer.strides[0] = 0;
  CHECK(is<int>(nd::from_dlpack(&producer.managed).view<int>(), {2, 3}, {7, 5, 3, 7, 5, 3}));
  producer.shape[0] = 1;
  producer.strides[0] = std::numeric_limits<int64_t>::min();
  CHECK(is<int>(read(), {1, 3}, {7, 5, 3}));
  producer.shape[0] = 2;
  tensor.strides = nullptr;
  tensor.byte_offset = sizeof(int);
  CHECK(is<int>(read(), {2, 3}, {1, 2, 3, 4, 5, 6}));
  tensor.ndim = 0;
  tensor.shape = nullptr;
  CHECK(is<int>(read(), {}, {1}));
  producer.shape[0] = 0;
  tensor = {nullptr, {kDLCPU, 0}, 2, {kDLInt, 32, 1}, producer.shape, producer.strides, 0};
  CHECK(is<int>(read(), {0, 3}, {}));
  CHECK(producer.deleted == 6);
}

TEST_CASE("from_dlpack deletes a tensor that it refuses") {
  check_refused("DLPack 2.0", [](auto& p) { p.managed.version.major = 2; });
  check_refused("read-only", [](auto& p) { p.managed.flags = DLPACK_FLAG_BITMASK_READ_ONLY; });
  check_refused("device of type 2", [](auto& p) { p.tensor.device.device_type = kDLCUDA; });
  check_refused("holds float32, not int32", [](auto& p) { p.tensor.dtype.code = kDLFloat; });
  check_refused("32 bits and 4 lanes", [](auto& p) { p.tensor.dtype.lanes = 4; });
  check_refused("code 0, 4 bits", [](auto& p) { p.tensor.dtype.bits = 4; });
  check_refused("-1 axes", [](auto& p) { p.tensor.ndim = -1; });
  check_refused("65 axes", [](auto& p) { p.tensor.ndim = 65; });
  check_refused("shape is null", [](auto& p) { p.tensor.shape = nullptr; });
  check_refused("pointer is null", [](auto& p) { p.tensor.data = nullptr; });
  check_refused("negative extent", [](auto& p) { p.shape[0] = -2; });
  check_refused("too large", [](auto& p) { p.shape[0] = int64_t{1} << 62; });
  check_refused("too large", [](auto& p) { p.strides[0] = std::numeric_limits<int64_t>::min(); });
  check_refused("too large", [](auto& p) { p.tensor.byte_offset = ~std::uint64_t{3}; });
  check_refused("not aligned to 4 bytes", [](auto& p) { p.tensor.byte_offset = 2; });
  check_refused("an element twice", [](auto& p) { p.strides[0] = 0; });
  check_refused("an element twice", [](auto& p) { p.strides[0] = 2; });
  CHECK_THROWS_AS(nd::from_dlpack(static_cast<DLManagedTensor*>(nullptr)), nd::ValueError);
}

TEST_CASE("to_dlpack fills every field, and keeps the elements alive") {
  Producer source;
  auto managed = owned(nd::to_dlpack(nd::from_dlpack<int>(&source.managed)(_, slice(1, _)).T()));
  const DLTensor& tensor = managed->dl_tensor;
  CHECK(managed->version.major == 1);
  CHECK(managed->flags == 0);
  CHECK(tensor.data == source.values + 1);
  CHECK(tensor.byte_offset == 0);
  CHECK(tensor.device.device_type == kDLCPU);
  CHECK((tensor.dtype.code == kDLInt && tensor.dtype.bits == 32 && tensor.dtype.lanes == 1));
  CHECK((tensor.shape[0] == 2 && tensor.shape[1] == 2));
  CHECK(strides_of(tensor) == std::vector<int64_t>{1, 3});
  CHECK(source.deleted == 0);
  managed.reset();
  CHECK(source.deleted == 1);
  CHECK(owned(nd::to_dlpack(nd::zeros<int>({0, 3})))->dl_tensor.data == nullptr);
  CHECK(nd::from_dlpack<int>(nd::to_dlpack(nd::zeros<int>(std::vector(64, 1)))).ndim() == 64);
}

TEST_CASE("to_dlpack marks read-only elements and copies") {
  const nd::NDArray<int> a{{1, 2}, {3, 4}};
  const nd::AnyArray any = a.T();
  CHECK(owned(nd::to_dlpack(a))->flags == DLPACK_FLAG_BITMASK_READ_ONLY);
  CHECK(owned(nd::to_dlpack(any))->flags == DLPACK_FLAG_BITMASK_READ_ONLY);
  CHECK(owned(nd::to_dlpack(a + 1))->flags == DLPACK_FLAG_BITMASK_IS_COPIED);
  CHECK(owned(nd::to_dlpack(a, {.copy = true}))->dl_tensor.data != a.data());
  CHECK_THROWS_WITH(nd::to_dlpack<DLManagedTensor>(a), ContainsSubstring("read-only"));
  CHECK(is<int>(nd::from_dlpack<int>(nd::to_dlpack<DLManagedTensor>(any, {.copy = true})), {2, 2}, {1, 3, 2, 4}));
  CHECK_THROWS_WITH(nd::to_dlpack(nd::AnyArray(nd::NDArray<std::string>{"a"})), ContainsSubstring("only numbers"));
}

TEST_CASE("to_dlpack hands out negative strides only when told to") {
  nd::NDArray<int> a{{1, 2}, {3, 4}};
  CHECK_THROWS_WITH(nd::to_dlpack(nd::flip(a)), ContainsSubstring("strides (-2, -1) are negative"));
  CHECK(strides_of(owned(nd::to_dlpack(nd::flip(a), {.negative_strides = true}))->dl_tensor) ==
        std::vector<int64_t>{-2, -1});
  CHECK(is<int>(nd::from_dlpack<int>(nd::to_dlpack(nd::flip(a), {.copy = true})), {2, 2}, {4, 3, 2, 1}));
  CHECK(strides_of(owned(nd::to_dlpack(nd::flip(a(_, slice(1)), 1)))->dl_tensor) == std::vector<int64_t>{2, 1});
}

TEST_CASE("a view that came back through DLPack is seen to overlap") {
  nd::NDArray a = nd::astype<int>(nd::arange(100 * 100)).reshape({100, 100});
  const auto expected = nd::to_vector(a.T());
  a.assign(nd::from_dlpack<int>(nd::to_dlpack(a)).T());
  CHECK(nd::to_vector(a) == expected);
}
