#include "cpu.h"
#include "entry/vectors.h"

#if VECTOR_BITS >= 256
CpuLevel cpu_detect(void) {
#if VECTOR_BITS >= 512
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
      __builtin_cpu_supports("avx512vbmi2")) {
    return CPU_AVX512;
  }
#endif
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? CPU_AVX2 : CPU_BASELINE;
}
#endif
