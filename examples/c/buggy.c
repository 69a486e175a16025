// The twin of kernels.c, with a bug in each function.
// cc -O2 -march=native -shared -fPIC buggy.c -o libbuggy.so -lm
#include <math.h>
#include <stddef.h>

#include "simd.h"

void softmax(const float *x, float *y, size_t outer, size_t n, size_t inner) {
  for (size_t row = 0; row < outer * inner; row++) {
    const size_t start = row / inner * n * inner + row % inner, end = start + n * inner;
    float max = -INFINITY, total = 0;
    for (size_t i = start; i < end; i += inner) max = fmaxf(max, x[i]);
    for (size_t i = start; i < end; i += inner) total += y[i] = expf(x[i] - max);
    for (size_t i = start; i <= end; i += inner) y[i] /= total;  // BUG: <=
  }
}

int sum(const float *x, float *y, size_t outer, size_t n, size_t inner) {
  if (inner != 1) return 1;
  for (size_t row = 0; row < outer; row++, x += n) {
    vector totals = zeros();
    for (size_t i = 0; i + LANES <= n; i += LANES) totals = add(totals, load(x + i));
    y[row] = add_lanes(totals);  // BUG: the last n % LANES elements are left out
  }
  return 0;
}
