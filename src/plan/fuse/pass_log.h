// Shows what each pass of the planner did, and checks it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "runtime/error.h"

namespace runir::plan {

struct PassObserver {
  // Gets the program after each pass, headed by the pass's remarks. Setting it also turns on the
  // verifiers. It runs while the compiler is locked.
  std::function<void(std::string_view pass, std::string_view text)> on_pass;
  // The line of an offset in the source. If unset, the text names no lines.
  std::function<int64_t(int64_t offset)> line_of;
};

// For one compilation. With no `on_pass` it does nothing.
class PassLog {
 public:
  explicit PassLog(const PassObserver& observer) : observer_(observer) {}

  bool enabled() const { return observer_.on_pass != nullptr; }

  // Such as " (lines 3-5, 9)", or nothing.
  std::string LinesOf(std::span<const Origin> origins) const;

  // Says why the running pass declined something. Call it only if enabled.
  void Remark(std::string_view text) { remarks_ += fmt::format("// {}\n", text); }

  // Ends a pass. If `verify` throws, that becomes an internal error that names the pass.
  void After(std::string_view pass, absl::FunctionRef<std::string()> print,
             absl::FunctionRef<void()> verify);
  // The same for a trace or a graph.
  template <typename Form>
  void After(std::string_view pass, const Form& form) {
    After(pass, [&] { return Print(form, *this); }, [&] { Verify(form); });
  }

 private:
  const PassObserver& observer_;
  std::string remarks_;
};

}  // namespace runir::plan
