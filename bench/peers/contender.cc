// run-ir's side of the race, through the public API. It takes turns as race.py describes.
//
//   contender_bench PROGRAM THREADS [INPUT.npy...]
#include <fmt/core.h>
#include <runir/runir.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

#include "bench/status.h"

namespace {

using runir::bench::Check;
using runir::bench::Take;
using Clock = std::chrono::steady_clock;

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void Answer(double seconds) {
  fmt::print("{}\n", 1e3 * seconds);
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) Check(absl::InvalidArgumentError("usage: PROGRAM THREADS [INPUT.npy...]"));
  std::vector<runir::Tensor> inputs;
  for (int k = 3; k < argc; ++k) inputs.push_back(Take(runir::ReadNpy(argv[k])).at(0));
  const Clock::time_point start = Clock::now();
  const runir::Function function =
      Take(Take(runir::Program::Load(argv[1], {.threads = std::stoi(argv[2])})).GetFunction());
  std::vector<runir::Tensor> results;
  Check(function.CallInto(inputs, results));
  Answer(SecondsSince(start));

  for (double seconds = 0; std::cin >> seconds;) {
    const Clock::time_point turn = Clock::now();
    std::vector<double> times;
    while (times.size() < 2 || SecondsSince(turn) < seconds) {
      const Clock::time_point call = Clock::now();
      Check(function.CallInto(inputs, results));
      times.push_back(SecondsSince(call));
    }
    std::ranges::sort(times);
    Answer(times[(times.size() - 1) / 2]);
  }
}
