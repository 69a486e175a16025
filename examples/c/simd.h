// Vectors of floats, for the processor that the compiler targets.
#if defined(__AVX__)
#include <immintrin.h>
typedef __m256 vector;
#define zeros _mm256_setzero_ps
#define load _mm256_loadu_ps
#define store _mm256_storeu_ps
#define add _mm256_add_ps
#elif defined(__SSE__)
#include <xmmintrin.h>
typedef __m128 vector;
#define zeros _mm_setzero_ps
#define load _mm_loadu_ps
#define store _mm_storeu_ps
#define add _mm_add_ps
#elif defined(__ARM_NEON)
#include <arm_neon.h>
typedef float32x4_t vector;
#define zeros() vdupq_n_f32(0)
#define load vld1q_f32
#define store vst1q_f32
#define add vaddq_f32
#else
#error "this example needs AVX, SSE or NEON"
#endif

enum { LANES = sizeof(vector) / sizeof(float) };

static inline float add_lanes(vector v) {
  float lanes[LANES], total = 0;
  store(lanes, v);
  for (int i = 0; i < LANES; i++) total += lanes[i];
  return total;
}
