// Reads N numbers, and does a few usual things with them. cases.txt lists edits to it.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Numbers = std::vector<uint32_t>;

template <class Sequence> uint64_t weighted_sum(const Sequence &numbers, uint32_t weight) {
  uint64_t sum = 0;
  for (const uint32_t number : numbers) {
    sum += number ^ weight;
  }
  return sum;
}

uint64_t count_small_windows(const Numbers &numbers) {
  uint64_t count = 0;
  for (uint32_t round = 0; round < 10; round++) {
    for (size_t i = 0; i + 4 <= numbers.size(); i++) {
      const uint32_t *const window = &numbers[i];
      count += (window[0] ^ window[3] ^ round) & 1U;
    }
  }
  return count;
}

uint64_t follow_links(const Numbers &numbers) {
  Numbers next(1U << 21U);
  const uint32_t stride = 1;
  for (uint32_t i = 0; i < next.size(); i++) {
    next[i] = (i * stride + 1) % (1U << 21U);
  }
  uint32_t place = 0;
  uint64_t visits = 0;
  for (size_t step = 0; step < 10 * numbers.size(); step++) {
    place = next[place];
    visits += place < next.size() ? 1 : 0;
  }
  return visits;
}

uint64_t sum_ranks(Numbers numbers) {
  const Numbers queries = numbers;
  std::sort(numbers.begin(), numbers.end());
  uint64_t sum = 0;
  for (size_t i = 0; i < queries.size(); i += 100) {
    const auto place = std::lower_bound(numbers.begin(), numbers.end(), queries[i]);
    sum += static_cast<uint64_t>(place - numbers.begin());
  }
  return sum;
}

} // namespace

int main() {
  std::ios::sync_with_stdio(false);
  size_t length = 0;
  std::cin >> length;
  Numbers numbers(length);
  for (uint32_t &number : numbers) {
    std::cin >> number;
  }
  uint64_t total = count_small_windows(numbers) + follow_links(numbers) + sum_ranks(numbers);
  for (uint32_t weight = 0; weight < 20; weight++) {
    total += weighted_sum(numbers, weight);
  }
  std::cout << total << '\n';
  for (size_t i = 0; i < length; i += 2) {
    std::cout << numbers[i] % 10 << '\n';
  }
}
