// The benchmark's loops in C++, in a file of their own so that the compiler knows nothing of their
// callers.
#pragma once

#include <cstdint>

inline constexpr int kImageSide = 64;
inline constexpr int kMatrixSide = 256;

// A 3x3 sum over a flat image, with indices that wrap and the inner loop unrolled, as HEIR has it.
void BoxBlur(const int16_t* image, int16_t* blurred);

// c += a * b
void Matmul(const float* __restrict a, const float* __restrict b, float* __restrict c);
