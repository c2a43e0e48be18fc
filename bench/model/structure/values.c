// New numbers for a column, within its range.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "model/structure/transforms.h"

enum { LEAST_MODULUS = 1000, MOST_MODULI = 4, CLUSTER = 100, PRIMES = 64 };

static int64_t within(const EditTarget *target, int64_t value) {
  return LARGER(target->column->low, SMALLER(value, target->column->high));
}

// Where the statement may demand sorted values, new ones are sorted too.
static void finish(const EditTarget *target) {
  FOR_EACH(value, target->values) {
    *value = within(target, *value);
  }
  if (target->column->sorted) {
    sort_numbers(target->values);
  }
}

static void fill_between(const EditTarget *target, int64_t low, int64_t high) {
  FOR_EACH(value, target->values) {
    *value = random_in(target->random, low, high);
  }
  finish(target);
}

static void fill_uniformly(const EditTarget *target) {
  fill_between(target, target->column->low, target->column->high);
}

// The argument is 1 for the top of the range, and 0 for its bottom.
static void fill_cluster(const EditTarget *target) {
  const int64_t start =
      target->argument != 0 ? target->column->high - CLUSTER : target->column->low;
  fill_between(target, within(target, start), within(target, start + CLUSTER));
}

// Buckets and interpolation search expect the values to be spread evenly over their range.
static void fill_with_outlier(const EditTarget *target) {
  const int64_t low = target->column->low;
  fill_between(target, low, within(target, low + 2 * (int64_t)target->values.count));
  target->values.items[target->values.count - 1] = target->column->high;
}

static void fill_middle(const EditTarget *target) {
  const int64_t middle = target->column->low + (target->column->high - target->column->low) / 2;
  fill_between(target, middle, middle);
}

// Small numbers are as likely as large ones.
static int64_t of_random_length(const EditTarget *target) {
  const double digits = log10((double)LARGER(target->column->high, 1) + 1);
  return (int64_t)pow(10, digits * (double)random_in(target->random, 0, 9999) / 10000);
}

static void fill_mixed_lengths(const EditTarget *target) {
  FOR_EACH(value, target->values) {
    *value = of_random_length(target);
  }
  finish(target);
}

static void fill_random_band(const EditTarget *target) {
  const int64_t ends[] = {within(target, of_random_length(target)),
                          within(target, of_random_length(target))};
  fill_between(target, SMALLER(ends[0], ends[1]), LARGER(ends[0], ends[1]));
}

static void fill_from(const EditTarget *target, Numbers choices) {
  FOR_EACH(value, target->values) {
    *value = choices.count > 0
                 ? choices.items[random_in(target->random, 0, (int64_t)choices.count - 1)]
                 : *value;
  }
  finish(target);
}

static void fill_few(const EditTarget *target) {
  const Numbers choices = new_numbers((size_t)sqrt((double)target->values.count) + 1);
  FOR_EACH(choice, choices) {
    *choice = random_in(target->random, target->column->low, target->column->high);
  }
  fill_from(target, choices);
}

// With the argument 1, each is one less, and so has all its bits set.
static void fill_powers_of_two(const EditTarget *target) {
  Numbers powers = {0};
  for (int64_t power = 1; power <= target->column->high; power *= 2) {
    APPEND(powers, power - target->argument);
  }
  fill_from(target, powers);
}

static bool is_probably_prime(int64_t number) {
  enum { LARGEST_DIVISOR = 1000000 };
  for (int64_t divisor = 2; divisor <= LARGEST_DIVISOR && divisor * divisor <= number; divisor++) {
    if (number % divisor == 0) {
      return false;
    }
  }
  return number > 1;
}

static void fill_primes(const EditTarget *target) {
  const Column *const column = target->column;
  const size_t wanted = SMALLER(column->high > INT32_MAX ? 4 : PRIMES, target->values.count);
  Numbers primes = {0};
  for (int64_t number = column->high; number > LARGER(column->low, 1) && primes.count < wanted;
       number--) {
    if (is_probably_prime(number)) {
      APPEND(primes, number);
    }
  }
  fill_from(target, primes);
}

static void fill_many_divisors(const EditTarget *target) {
  static const int64_t factors[] = {2, 3,  2, 5, 2,  3,  7,  2,  11, 13,
                                    3, 17, 5, 2, 19, 23, 29, 31, 7,  37};
  int64_t number = 1;
  for (size_t i = 0; i < COUNT_OF(factors) && number <= target->column->high / factors[i]; i++) {
    number *= factors[i];
  }
  number *= LARGER(target->column->high / number, 1);
  fill_between(target, number, number);
}

enum { FALLS = 1, BY_ONE = 2, SHUFFLED = 4 };

static void fill_progression(const EditTarget *target) {
  const Column *const column = target->column;
  const long double even =
      (long double)(column->high - column->low) / (long double)LARGER(target->values.count - 1, 1);
  const long double step = (target->argument & BY_ONE) != 0 ? fminl(even, 1) : even;
  for (size_t i = 0; i < target->values.count; i++) {
    const int64_t distance = (int64_t)(step * (long double)i);
    target->values.items[i] = within(
        target, (target->argument & FALLS) != 0 ? column->high - distance : column->low + distance);
  }
  if ((target->argument & SHUFFLED) != 0) {
    shuffle_numbers(target->values, target->random);
  }
}

// A table grows once it holds more values than it has slots, so no more than that are used.
static void fill_multiples(const EditTarget *target) {
  const int64_t modulus = target->argument;
  const int64_t multiples = LARGER(SMALLER(target->column->high / modulus, modulus - 1), 1);
  for (size_t i = 0; i < target->values.count; i++) {
    target->values.items[i] = modulus * (1 + (int64_t)i % multiples);
  }
  finish(target);
}

// When the multiples run out, each is followed by the next number. So all values differ, and a
// table with open addressing gets one long run.
static void fill_near_multiples(const EditTarget *target) {
  const int64_t modulus = target->argument;
  const int64_t multiples = LARGER(target->column->high / modulus - 1, 1);
  for (size_t i = 0; i < target->values.count; i++) {
    target->values.items[i] = modulus * (1 + (int64_t)i % multiples) + (int64_t)i / multiples;
  }
  finish(target);
}

Numbers usual_moduli(const Column *column) {
  // The sizes through which libstdc++'s unordered containers grow.
  static const int64_t primes[] = {257,   541,   1109,   2357,   5087,   10273,  20753,
                                   42043, 85229, 172933, 351061, 712697, 1447153};
  const int64_t count = (int64_t)column->values.count;
  Numbers moduli = {0};
  for (size_t i = COUNT_OF(primes) - 1; i > 0 && moduli.count == 0; i--) {
    // Enough multiples must fit to make the table that large, with as many look-ups left after it.
    if (column->high / primes[i] > primes[i - 1] && count > primes[i - 1] * 3 / 2) {
      APPEND(moduli, primes[i]);
    }
  }
  static const uint32_t bits[] = {32, 20, 16, 12, 8};
  for (size_t i = 0; i < COUNT_OF(bits) && moduli.count < 3; i++) {
    if (column->high >> bits[i] >= CLUSTER) {
      APPEND(moduli, INT64_C(1) << bits[i]);
    }
  }
  return moduli;
}

Numbers moduli_in(const char *source) {
  Numbers moduli = {0};
  for (const char *at = source; *at != '\0' && moduli.count < MOST_MODULI; at++) {
    if (isdigit((unsigned char)*at) && (at == source || !isalnum((unsigned char)at[-1]))) {
      char *end;
      int64_t number = strtoll(at, &end, 10);
      const char *const next = end + strspn(end, "uUlL ");
      const int64_t bits = number == 1 && starts_with(next, "<<") ? strtoll(next + 2, NULL, 10) : 0;
      number = bits > 0 && bits < 62 ? INT64_C(1) << bits : number;
      // A round number is the size of an array.
      if (number >= LEAST_MODULUS && number % 5 != 0 && number % 1000 != 1 &&
          !ANY(known, moduli, known == number)) {
        APPEND(moduli, number);
      }
    }
  }
  return moduli;
}

enum { ANY_NUMBER = ON_NUMBERS | ON_SCALAR };

static const Transform transforms[] = {
    {.result = "made multiples of ",
     .apply = fill_multiples,
     .scope = ON_NUMBERS,
     .rank = 1,
     .takes_modulus = true},
    {.result = "made distinct, at or just after multiples of ",
     .apply = fill_near_multiples,
     .scope = ON_NUMBERS,
     .rank = 2,
     .takes_modulus = true},
    {.result = "rising by one",
     .apply = fill_progression,
     .scope = ON_NUMBERS,
     .rank = 2,
     .argument = BY_ONE},
    {.result = "falling by one",
     .apply = fill_progression,
     .scope = ON_NUMBERS,
     .rank = 2,
     .argument = BY_ONE | FALLS},
    {.result = "random over the whole range",
     .apply = fill_uniformly,
     .scope = ANY_NUMBER | ON_LETTERS | ON_KINDS,
     .rank = 2},
    {.result = "in the middle of the range", .apply = fill_middle, .scope = ANY_NUMBER, .rank = 2},
    {.result = "close together, but for one that is far away",
     .apply = fill_with_outlier,
     .scope = ON_NUMBERS,
     .rank = 2},
    {.result = "rising evenly over the whole range",
     .apply = fill_progression,
     .scope = ON_NUMBERS,
     .rank = 3,
     .argument = 0},
    {.result = "falling evenly over the whole range",
     .apply = fill_progression,
     .scope = ON_NUMBERS,
     .rank = 3,
     .argument = FALLS},
    {.result = "consecutive, in random order",
     .apply = fill_progression,
     .scope = ON_NUMBERS,
     .rank = 3,
     .argument = BY_ONE | SHUFFLED},
    {.result = "close to the highest",
     .apply = fill_cluster,
     .scope = ANY_NUMBER,
     .rank = 3,
     .argument = 1},
    {.result = "close to the lowest",
     .apply = fill_cluster,
     .scope = ANY_NUMBER,
     .rank = 3,
     .argument = 0},
    {.result = "among the largest primes", .apply = fill_primes, .scope = ANY_NUMBER, .rank = 3},
    {.result = "drawn from a few values",
     .apply = fill_few,
     .scope = ON_NUMBERS | ON_WORDS,
     .rank = 4},
    {.result = "with any number of digits",
     .apply = fill_mixed_lengths,
     .scope = ANY_NUMBER,
     .rank = 4},
    {.result = "random within a part of the range",
     .apply = fill_random_band,
     .scope = ON_NUMBERS,
     .rank = 4},
    {.result = "among the powers of two",
     .apply = fill_powers_of_two,
     .scope = ANY_NUMBER,
     .rank = 4,
     .argument = 0},
    {.result = "one below powers of two",
     .apply = fill_powers_of_two,
     .scope = ANY_NUMBER,
     .rank = 4,
     .argument = 1},
    {.result = "set to a number with many divisors",
     .apply = fill_many_divisors,
     .scope = ANY_NUMBER,
     .rank = 4},
};

const Transforms value_transforms = {.items = transforms, .count = COUNT_OF(transforms)};
