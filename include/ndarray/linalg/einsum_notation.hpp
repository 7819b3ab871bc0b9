// Reads einsum's subscripts, and checks them against the shapes of the operands.
#pragma once

#include <ndarray/core/error.hpp>
#include <ndarray/core/shape.hpp>
#include <ndarray/core/vector.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace nd::detail {

/// A label is a number. The letters come first, in the order of their codes, and then the axes that an ellipsis stands
/// for, from the last. A Shape holds the label of each axis of an operand.
inline constexpr int letter_labels = 52;
inline constexpr int max_labels = letter_labels + max_rank;

/// As in NumPy. Choosing an order takes time in the cube of their number.
inline constexpr std::size_t max_operands = 64;

class Subscripts {
 public:
  NDARRAY_NOINLINE Subscripts(std::string_view text, const Vector<Shape>& shapes) : text_(text) {
    if (shapes.size() > max_operands)
      fail<ValueError>({"einsum: there are ", shapes.size(), " operands, and at most ", max_operands, " are allowed"});
    extents.fill(1);
    const std::size_t arrow = text.find("->");
    std::string_view rest = text.substr(0, arrow);
    if (const auto terms = static_cast<std::size_t>(std::count(rest.begin(), rest.end(), ',')) + 1;
        terms != shapes.size()) {
      refuse<ValueError>({"have ", terms, terms == 1 ? " term" : " terms", " for ", shapes.size(),
                          shapes.size() == 1 ? " operand" : " operands"});
    }
    for (const Shape& shape : shapes) {
      const std::string_view term = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(term.size() + 1, rest.size()));
      add_input(term, shape);
    }
    if (arrow == std::string_view::npos) {
      infer_output();
    } else {
      read_output(text.substr(arrow + 2));
    }
  }

  Vector<Shape> inputs;
  Shape output;
  std::array<std::int64_t, max_labels> extents{};

 private:
  struct Term {
    /// With `spread` axes for the ellipsis.
    [[nodiscard]] Shape labels(int spread) const {
      Shape all;
      for (int i = 0; i <= letters.size(); ++i) {
        for (int axis = i == ellipsis ? spread : 0; axis > 0;) all.push_back(letter_labels + --axis);
        if (i < letters.size()) all.push_back(letters[i]);
      }
      return all;
    }

    Shape letters;
    int ellipsis = -1;  // The number of letters before it.
  };

  template <class E>
  [[noreturn]] void refuse(std::initializer_list<Piece> fault) const {
    fail<E>({"einsum: subscripts '", text_, "' ", join(fault)});
  }

  static std::string name(std::int64_t label) {
    if (label >= letter_labels) return "'...'";
    return {'\'', static_cast<char>(label < 26 ? 'A' + label : 'a' + label - 26), '\''};
  }

  [[nodiscard]] Term read(std::string_view text) const {
    Term term;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char c = text[i];
      if ((c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z')) {
        term.letters.push_back(c <= 'Z' ? c - 'A' : c - 'a' + 26);
      } else if (text.substr(i, 3) == "..." && term.ellipsis < 0) {
        term.ellipsis = term.letters.size();
        i += 2;
      } else if (c != ' ') {
        refuse<ValueError>({"have the term '", text, "', which is not letters with at most one '...'"});
      }
    }
    return term;
  }

  void add_input(std::string_view text, const Shape& shape) {
    const Term term = read(text);
    const int spread = shape.size() - term.letters.size();
    if (spread < 0 || (spread > 0 && term.ellipsis < 0)) {
      refuse<ShapeError>({"have the term '", text, "' for shape ", shape, ", which has ", shape.size(),
                          shape.size() == 1 ? " axis" : " axes"});
    }
    spread_ = std::max(spread_, spread);
    const Shape& labels = inputs.emplace_back(term.labels(spread));
    for (int axis = 0; axis < shape.size(); ++axis) {
      const auto label = static_cast<std::size_t>(labels[axis]);
      // An axis of length one broadcasts between operands, but not along a diagonal.
      const std::int64_t first = shape[std::find(labels.begin(), labels.end(), labels[axis]) - labels.begin()];
      const std::int64_t known = first != shape[axis]                      ? first
                                 : shape[axis] == 1 || extents[label] == 1 ? shape[axis]
                                                                           : extents[label];
      if (known != shape[axis])
        refuse<ShapeError>({"give ", name(labels[axis]), " the lengths ", known, " and ", shape[axis]});
      if (known != 1) extents[label] = known;
      ++uses_[label];
    }
  }

  void infer_output() {
    Term term{{}, 0};
    for (std::size_t label = 0; label < letter_labels; ++label) {
      if (uses_[label] == 1) term.letters.push_back(static_cast<std::int64_t>(label));
    }
    output = term.labels(spread_);
  }

  void read_output(std::string_view text) {
    const Term term = read(text);
    if (term.ellipsis < 0 && spread_ > 0)
      refuse<ValueError>({"need '...' in the output, for the axes that have no letter"});
    for (const std::int64_t label : term.letters) {
      if (uses_[static_cast<std::size_t>(label)] == 0)
        refuse<ValueError>({"have ", name(label), " in the output and in no operand"});
      if (std::count(term.letters.begin(), term.letters.end(), label) > 1)
        refuse<ValueError>({"repeat ", name(label), " in the output"});
    }
    output = term.labels(spread_);
  }

  std::string_view text_;
  std::array<int, max_labels> uses_{};
  int spread_ = 0;
};

}  // namespace nd::detail
