// Verdict: AC
// Prints a 32-bit answer, as the statement promises that it may, and a trailing blank.
#include <algorithm>
#include <cstdint>
#include <fstream>
#include <queue>
#include <vector>

static int64_t rising_cost(const std::vector<int32_t> &heights) {
  std::priority_queue<int32_t> bends;
  int64_t cost = 0;
  for (const int32_t height : heights) {
    bends.push(height);
    bends.push(height);
    cost += bends.top() - height;
    bends.pop();
  }
  return cost;
}

int main() {
  std::ifstream input("profit.in");
  size_t count = 0;
  input >> count;
  std::vector<int32_t> heights(count);
  for (int32_t &height : heights) {
    input >> height;
  }
  const int64_t rising = rising_cost(heights);
  std::reverse(heights.begin(), heights.end());
  std::ofstream("profit.out") << static_cast<int32_t>(std::min(rising, rising_cost(heights)))
                              << " \n\n";
}
