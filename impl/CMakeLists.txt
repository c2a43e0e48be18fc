include(${PROJECT_SOURCE_DIR}/cmake/problem.cmake)

add_compile_options(${HEADROOM_LINE_OPTIONS})

add_library(headroom_impl STATIC cpu.c cpu_cap.c kernel.c problem.c solve.c)
target_include_directories(headroom_impl PUBLIC .)
headroom_folder_sources(headroom_impl read
  input text careful reading readers
  scanf getchar buffered mmap swar avx2 sieve avx512 avx512_short)

add_library(headroom_program STATIC program/answer.c program/arguments.c)
target_link_libraries(headroom_program PUBLIC headroom_impl)

# One row a problem: its folder, then the files there beside table.c.
headroom_problem(saksije array stream simd_avx2 fused_avx2 simd_avx512)
headroom_problem(profit dp_table dp heap pava radix)
headroom_problem(tva quadratic segtree_recursive segtree fenwick staircase wide wide_avx2 wide_avx512
  batch_avx2 batch_small onepass_avx2 onepass_tree onepass_large)
