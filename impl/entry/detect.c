#include "cpu.h"
#include "entry/vectors.h"

CpuLevel cpu_detect(void) {
#if VECTOR_BITS >= 512
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
      __builtin_cpu_supports("avx512vbmi2")) {
    return CPU_AVX512;
  }
#endif
#if VECTOR_BITS >= 256
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    return CPU_AVX2;
  }
#endif
  return CPU_BASELINE;
}
