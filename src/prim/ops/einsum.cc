#include "src/prim/ops/einsum.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace runir::prim {
namespace {

// The labels of an einsum term. A letter is its code. The dims under an ellipsis count up to -1,
// so that they align at the right.
Dims ParseLabels(std::string_view term, int ellipsis_rank) {
  Dims labels;
  for (size_t i = 0; i < term.size(); ++i) {
    if (std::isalpha(static_cast<unsigned char>(term[i])) != 0) {
      labels.push_back(term[i]);
    } else if (term.substr(i, 3) == "..." && term.find('.') == i) {
      labels = Join(labels, AxisRange(-ellipsis_rank, 0));
      i += 2;
    } else {
      FailInvalid("'equation' has the malformed term \"{}\"", term);
    }
  }
  return labels;
}

}  // namespace

Equation ParseEquation(std::string_view written, const Views& operands) {
  std::string text(written);
  std::erase(text, ' ');
  const size_t arrow = text.find("->");
  std::string_view rest = std::string_view(text).substr(0, arrow);
  if (std::ranges::count(rest, ',') + 1 != std::ssize(operands)) {
    FailInvalid("'equation' must have a term for each of the {} tensors", operands.size());
  }
  Equation equation;
  Dims all;
  int widest = 0;
  for (const View& operand : operands) {
    const std::string_view term = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(term.size() + 1, rest.size()));
    const int hidden = operand.rank() - static_cast<int>(ParseLabels(term, 0).size());
    equation.inputs.push_back(ParseLabels(term, hidden));
    if (equation.inputs.back().size() != operand.rank()) {
      FailInvalid("'equation' has the term \"{}\" for a tensor of rank {}", term, operand.rank());
    }
    widest = std::max(widest, hidden);
    all = Join(all, equation.inputs.back());
  }
  if (arrow != std::string::npos) {
    equation.output = ParseLabels(std::string_view(text).substr(arrow + 2), widest);
  } else {
    equation.output = AxisRange(-widest, 0);
    for (int64_t letter = 'A'; letter <= 'z'; ++letter) {
      if (std::ranges::count(all, letter) == 1) equation.output.push_back(letter);
    }
  }
  for (int64_t label : equation.output) {
    if (std::ranges::count(equation.output, label) > 1 || std::ranges::count(all, label) == 0) {
      FailInvalid("'equation' has a result label that repeats, or that no operand has");
    }
  }
  return equation;
}

}  // namespace runir::prim
