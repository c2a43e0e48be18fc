# Several small jobs on a list of numbers. cases.txt has edits of it.
import sys
from bisect import bisect_left
from collections import deque


def read_numbers():
    return [int(word) for word in sys.stdin.buffer.read().split()[1:]]


def count_repeats(numbers):
    known = set(numbers[:3000])
    repeats = 0
    for number in numbers[:30000]:
        repeats += number in known
    return repeats


def drain(numbers):
    queue = deque(numbers)
    total = 0
    while queue:
        total += queue.popleft() % 7
    return total


def ranks(numbers):
    ordered = sorted(numbers)
    total = 0
    for number in numbers[:2000]:
        total += bisect_left(ordered, number)
    return total


def main():
    numbers = read_numbers()
    print(count_repeats(numbers), drain(numbers), ranks(numbers))
    digits = [number % 10 for number in numbers]
    print("\n".join(map(str, digits)))


main()
