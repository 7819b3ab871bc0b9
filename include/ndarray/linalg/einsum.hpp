// Einstein summation, as a series of products of two terms.
#pragma once

#include <ndarray/core/vector.hpp>
#include <ndarray/linalg/einsum_order.hpp>
#include <ndarray/linalg/products.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace nd {

namespace detail::inline NDARRAY_TARGET {

/// Each axis has a label of its own, and is longer than one.
template <class T>
struct EinsumTerm {
  /// Takes the diagonal along repeated labels.
  static EinsumTerm of(const View<const T>& x, const Shape& given) {
    Layout layout;
    Shape labels;
    for (int axis = 0; axis < x.ndim(); ++axis) {
      if (x.shape()[axis] == 1 || set_of(labels)[static_cast<std::size_t>(given[axis])]) continue;
      std::int64_t stride = 0;
      for (int same = axis; same < x.ndim(); ++same)
        stride += given[same] == given[axis] ? layout_of(x).stride(same) : 0;
      layout.append(x.shape()[axis], stride);
      labels.push_back(given[axis]);
    }
    return {restride(x, std::move(layout)), labels};
  }

  /// The position of a label, or the rank if there is none.
  [[nodiscard]] int axis_of(std::int64_t label) const {
    return static_cast<int>(std::find(labels.begin(), labels.end(), label) - labels.begin());
  }

  [[nodiscard]] Shape axes_of(const Shape& chosen) const {
    Shape axes;
    for (const std::int64_t label : chosen) axes.push_back(axis_of(label));
    return axes;
  }

  /// Those of its labels that are in `set`, in the order of memory: so they can be merged with no copy, if at all.
  [[nodiscard]] Shape among(const Labels& set) const {
    Shape chosen;
    const auto step = [&](std::int64_t label) { return magnitude(layout_of(values).stride(axis_of(label))); };
    for (const std::int64_t label : labels) {
      if (!set[static_cast<std::size_t>(label)]) continue;
      chosen.push_back(label);
      for (int i = chosen.size() - 1; i > 0 && step(chosen[i]) > step(chosen[i - 1]); --i)
        std::swap(chosen[i], chosen[i - 1]);
    }
    return chosen;
  }

  /// With an axis for each of `order`, of length one where the term lacks the label.
  [[nodiscard]] View<const T> arranged(const Shape& order) const {
    Layout layout;
    for (const std::int64_t axis : axes_of(order)) {
      const bool own = axis < labels.size();
      layout.append(own ? values.shape()[axis] : 1, own ? layout_of(values).stride(static_cast<int>(axis)) : 0);
    }
    return restride(values, std::move(layout));
  }

  View<const T> values;
  Shape labels;
};

/// Computes a result of type R.
template <class R>
class Einsum {
 public:
  using T = ProductType<R>;

  Einsum(std::string_view text, const Views<T>& operands) : subscripts_(text, shapes_of(operands)) {
    for (std::size_t i = 0; i < operands.size(); ++i) terms_.push_back(Term::of(operands[i], subscripts_.inputs[i]));
  }

  NDArray<R> run() && {
    const Shape shape = extents_of(subscripts_.output);
    checked_size("einsum", shape, sizeof(T));
    for (const Term& term : terms_) {
      if (term.values.size() == 0) return nd::zeros<R>(shape);
    }
    for (std::size_t i = 0; i < terms_.size(); ++i) sum_alone(terms_[i], needed_without(i, i));
    for (const ContractionOrder order(subscripts_); terms_.size() > 1;) {
      Vector<Labels> sets;
      sets.reserve(terms_.size());
      for (const Term& term : terms_) sets.push_back(set_of(term.labels));
      const auto [i, j] = order.next(sets);
      terms_[i] = multiply(terms_[i], terms_[j], needed_without(i, j));
      std::swap(terms_[j], terms_.back());
      terms_.pop_back();
    }
    const View<const T> result = terms_[0].arranged(subscripts_.output);
    const bool in_place = result.data() == newest_.data() && layout_of(result).contiguous();
    return product_as<R>(in_place ? with_shape(std::move(newest_), shape) : NDArray<T>(result));
  }

 private:
  using Term = EinsumTerm<T>;

  static Vector<Shape> shapes_of(const Views<T>& operands) {
    Vector<Shape> shapes;
    shapes.reserve(operands.size());
    for (const auto& operand : operands) shapes.push_back(operand.shape());
    return shapes;
  }

  [[nodiscard]] Shape extents_of(const Shape& labels) const {
    Shape shape;
    for (const std::int64_t label : labels) shape.push_back(subscripts_.extents[static_cast<std::size_t>(label)]);
    return shape;
  }

  /// The labels of the output and of all terms but two.
  [[nodiscard]] Labels needed_without(std::size_t first, std::size_t second) const {
    Labels needed = set_of(subscripts_.output);
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (i != first && i != second) needed |= set_of(terms_[i].labels);
    }
    return needed;
  }

  /// Those of the output come first, and in its order.
  [[nodiscard]] Shape in_output_order(Labels set) const {
    Shape order;
    const auto take = [&](std::int64_t label) {
      if (set[static_cast<std::size_t>(label)]) order.push_back(label);
      set.reset(static_cast<std::size_t>(label));
    };
    for (const std::int64_t label : subscripts_.output) take(label);
    for (std::int64_t label = 0; set.any(); ++label) take(label);
    return order;
  }

  Term keep(NDArray<T> values, const Shape& labels) {
    // Counts of truths would overflow in the end.
    if constexpr (std::same_as<R, bool>) values.assign(values != 0);
    newest_ = with_shape(std::move(values), extents_of(labels));
    return {newest_, labels};
  }

  /// Sums over the labels that nothing else has.
  void sum_alone(Term& term, const Labels& needed) {
    const Shape summed = term.among(~needed);
    if (summed.empty()) return;
    const Shape kept = in_output_order(set_of(term.labels) & needed);
    const Shape last = other_axes(term.labels.size(), (AxisSet{1} << static_cast<unsigned>(kept.size())) - 1);
    term = keep(Sum::run<T>(term.arranged(followed_by(kept, summed)), ToArray{"einsum", &last, false}), kept);
  }

  Term multiply(const Term& a, const Term& b, const Labels& needed) {
    const Labels in_a = set_of(a.labels);
    const Labels in_b = set_of(b.labels);
    const Shape summed = (a.values.size() < b.values.size() ? b : a).among(~needed);
    const Shape kept = in_output_order((in_a | in_b) & needed);
    if (summed.empty()) return keep(a.arranged(kept) * b.arranged(kept), kept);
    if (in_a == in_b) {
      const Shape all = followed_by(kept, summed);
      const Shape last = other_axes(all.size(), (AxisSet{1} << static_cast<unsigned>(kept.size())) - 1);
      return keep(sum_of_products<T>(a.arranged(all), b.arranged(all), ToArray{"einsum", &last, false}), kept);
    }
    if (in_a[static_cast<std::size_t>(kept[-1])] && !in_b[static_cast<std::size_t>(kept[-1])])
      return multiply(b, a, needed);
    const Shape batch = in_output_order(in_a & in_b & needed);
    const Shape rows = a.among(~in_b);
    const Shape columns = b.among(~in_a);
    return keep(multiply_stacks("einsum", as_matrices(a.values, a.axes_of(batch), a.axes_of(rows), a.axes_of(summed)),
                                as_matrices(b.values, b.axes_of(batch), b.axes_of(summed), b.axes_of(columns))),
                followed_by(followed_by(batch, rows), columns));
  }

  Subscripts subscripts_;
  Vector<Term> terms_;
  NDArray<T> newest_;  // Of the last step. It becomes the result if its axes are in the right order.
};

}  // namespace detail::inline NDARRAY_TARGET

inline namespace NDARRAY_TARGET {

/// Multiplies the operands, and sums over the letters that the output lacks: `einsum("bij,jk->bik", a, m)`.
template <detail::Numeric... X, class T = detail::ProductOf<X...>>
[[nodiscard]] NDArray<T> einsum(std::string_view subscripts, X&&... operands) {
  return detail::Einsum<T>(subscripts,
                           detail::Arrays<detail::ProductType<T>, false>(std::forward<X>(operands)...).items)
      .run();
}

/// For a number of operands that is known only at run time.
template <detail::ArrayRange R, Number T = detail::ElementIn<R>>
[[nodiscard]] NDArray<T> einsum(std::string_view subscripts, R&& operands) {
  return detail::Einsum<T>(subscripts, detail::Arrays<detail::ProductType<T>, false>(operands).items).run();
}

/// With `nd::out` after the operands.
template <class... X>
  requires detail::is_out<std::tuple_element_t<sizeof...(X), std::tuple<void, std::remove_cvref_t<X>...>>>
auto einsum(std::string_view subscripts, X&&... arguments) {
  auto all = std::forward_as_tuple(std::forward<X>(arguments)...);
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return detail::deliver("einsum", nd::einsum(subscripts, std::get<I>(std::move(all))...),
                           std::get<sizeof...(I)>(all));
  }(std::make_index_sequence<sizeof...(X) - 1>());
}

}  // namespace NDARRAY_TARGET
}  // namespace nd
