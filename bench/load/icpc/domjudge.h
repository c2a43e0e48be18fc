// What DOMjudge adds to an ICPC package.
#ifndef HEADROOM_DOMJUDGE_H
#define HEADROOM_DOMJUDGE_H

#include "load/package/contents.h"

// From .timelimit and domjudge-problem.ini, which must agree with each other and with the limit of
// problem.yaml. Any of them may be absent, which is 0.
double domjudge_time_limit(const Contents *contents, double stated_ms);

// Refuses a problem that needs a script which only its judge has. The checker must be set.
void check_domjudge_scripts(const Contents *contents);

// For a result such as WRONG-ANSWER or compiler_error; 0 for any other word.
uint32_t domjudge_verdicts(const char *result);

// What follows a tag such as @EXPECTED_RESULTS@ in a submission's sources; or NULL.
const char *domjudge_tag(const Contents *contents, Origin origin, const char *tag);

#endif
