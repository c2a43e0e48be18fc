// Instruction sets. Vector functions carry a `target` attribute and run only after a check.
#ifndef HEADROOM_CPU_H
#define HEADROOM_CPU_H

typedef enum CpuLevel { CPU_BASELINE, CPU_AVX2, CPU_AVX512 } CpuLevel;

#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define TARGET_AVX512 \
  __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vbmi,avx512vbmi2")))
#define X86_ONLY(function) function
#else
#define X86_ONLY(function) NULL
#endif

// For a function whose constant arguments must shape the code at each call.
#define ALWAYS_INLINE inline __attribute__((always_inline))

// _Alignas, in a form that an export can also use as C99 and as C++.
#define ALIGNED(bytes) __attribute__((aligned(bytes)))

CpuLevel cpu_detect(void);

#endif
