#include "src/prim/backend.h"

namespace runir::prim {

Values Backend::If(const Scalar& condition, Values carried, Branch then, Branch otherwise) {
  const bool holds = (condition.known() ? condition : Read(condition)).bits() != 0;
  return (holds ? then : otherwise)(std::move(carried));
}

Values Backend::For(const Scalar& trip_count, Values carried, LoopBody body) {
  const int64_t trips = (trip_count.known() ? trip_count : Read(trip_count)).AsInt();
  for (int64_t counter = 0; counter < trips; ++counter) {
    environment().Poll();
    carried = body(Scalar::Index(counter), std::move(carried));
  }
  return carried;
}

Values Backend::While(Values carried, LoopTest test, Branch body) {
  while (true) {
    environment().Poll();
    auto [go_on, passed] = test(std::move(carried));
    if ((go_on.known() ? go_on : Read(go_on)).bits() == 0) return std::move(passed);
    carried = body(std::move(passed));
  }
}

}  // namespace runir::prim
