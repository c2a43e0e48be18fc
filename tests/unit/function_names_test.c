// What explain calls a function, from what demanglers and compilers call it.
#include "measure/profile/profile.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static void names_lose_only_types_and_arguments(void **state) {
  (void)state;
  static const char *const pairs[][2] = {
      {"main", "main"},
      {"", ""},
      {"solve(int) [clone .isra.0]", "solve"},
      {"(anonymous namespace)::name[abi:cxx11](int)", "name"},
      {"std::pair<int, int> const& best<long long>(long long)", "best"},
      {"unsigned long* Tree<int, ((3)>(2))>::find<char>(char) const &", "Tree::find"},
      {"decltype ({parm#1}<{parm#2}) below<int>(int, int)", "below"},
      {"Grid::constant(int) const", "Grid::constant"},
      {"int my_operator<int>(int)", "my_operator"},
      {"operator_count(int)", "operator_count"},
      {"std::istream& operator>><long long>(std::istream&, std::vector<long long>&)", "operator>>"},
      {"operator>><long long int>", "operator>>"},
      {"std::ostream& operator<< <int>(std::ostream&, Pair<int> const&)", "operator<<"},
      {"bool operator< <long long>(Pair<long long>, Pair<long long>)", "operator<"},
      {"operator<<int>", "operator<"},
      {"bool operator><int>(Pair<int>, Pair<int>)", "operator>"},
      {"Point::operator<(Point const&) const", "Point::operator<"},
      {"Point::operator<=>(Point const&) const", "Point::operator<=>"},
      {"Mod<7>::operator*=(Mod<7>)", "Mod::operator*="},
      {"Mod<7> operator-<7>(Mod<7>)", "operator-"},
      {"Row::operator[](unsigned long)", "Row::operator[]"},
      {"Handle::operator->() const", "Handle::operator->"},
      {"Mod<7>::operator unsigned long() const", "Mod::operator unsigned long"},
      {"operator new[](unsigned long)", "operator new[]"},
      {"operator()", "operator()"},
      {"operator()<main()::<lambda(auto:1, int)> >", "operator()"},
      {"Hash::operator()(long) const", "Hash::operator()"},
      {"void each<&(operator<(A, A))>(A)", "each"},
      {"auto main::{lambda(auto:1, int)#2}::operator()<int>(int, int) const",
       "main::{lambda#2}::operator()"},
      {"Tree::size() const::{lambda(int)#1}::operator()(int) const",
       "Tree::size::{lambda#1}::operator()"},
      {"main::{unnamed type#1}::step()", "main::{unnamed type#1}::step"},
      {"<solution::Mod<T> as core::ops::Mul>::mul", "solution::Mod::mul"},
      {"solution::main::{{closure}}", "solution::main::{{closure}}"},
      {"main.(*Heap).push", "main.(*Heap).push"},
      {"broken<(", "broken"},
  };
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    assert_string_equal(plain_function(pairs[i][0]), pairs[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(names_lose_only_types_and_arguments)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
