#include "bench/loops/native.h"

#include <cstring>

void BoxBlur(const int16_t* __restrict image, int16_t* __restrict blurred) {
  constexpr uint64_t kPixels = kImageSide * kImageSide;
  std::memcpy(blurred, image, kPixels * sizeof *image);
  for (int64_t row = 0; row < kImageSide; ++row) {
#pragma GCC unroll 64
    for (int64_t column = 0; column < kImageSide; ++column) {
      int16_t sum = 0;
#pragma GCC unroll 3
      for (int64_t across = -1; across <= 1; ++across) {
#pragma GCC unroll 3
        for (int64_t down = -1; down <= 1; ++down) {
          sum += image[((row + down) * kImageSide + column + across) % kPixels];
        }
      }
      blurred[row * kImageSide + column] = sum;
    }
  }
}

void Matmul(const float* __restrict a, const float* __restrict b, float* __restrict c) {
  for (int i = 0; i < kMatrixSide; ++i) {
    for (int j = 0; j < kMatrixSide; ++j) {
      for (int k = 0; k < kMatrixSide; ++k) {
        c[i * kMatrixSide + j] += a[i * kMatrixSide + k] * b[k * kMatrixSide + j];
      }
    }
  }
}
