// Writes made-up results files, whose figures are round so that a test can name them.
import { readFileSync, writeFileSync } from 'node:fs';

const spread = [0.98, 0.99, 1, 1, 1.01, 1.02];
const timed = (ms) => ({ status: 'ok', ms: spread.map((part) => part * ms), round: [0, 1, 2, 3, 4, 5], peak_kib: [900] });
const once = (ms) => ({ status: 'ok', ms: [ms], round: [0], peak_kib: [900] });
const named = (...names) => names.map((name) => ({ name, summary: 'made up' }));

function write(path, cpu, contents) {
  const frame = { format: 1, date: '2030-01-01T00:00:00Z', limits: { cpu_ms: 50, memory_kib: 8192 }, machine: { cpu } };
  writeFileSync(path, JSON.stringify({ ...frame, ...contents }));
}

// The first line of that file that holds the text.
function hotLine(file, part, share) {
  const lines = readFileSync(`${process.env.ROOT}/${file}`, 'utf8').split('\n');
  const index = lines.findIndex((line) => line.includes(part));
  return { file, line: index + 1, function: 'f', text: lines[index].trim(), share };
}

// The loop wins where both have many runs, and loses by far where it has one. `pace` scales the
// times of the reference, and those of the rest.
function lesson(pace) {
  const key = (kind, impl, reader, n = 200000) => ({ kind, problem: 'tva', impl, reader, shape: 'random', n });
  const curve = (impl, records) => Object.entries(records).map(([n, record]) => ({ ...key('kernel', impl, undefined, +n), ...record }));
  return {
    readers: named('scanf', 'buffered'),
    default_reader: 'buffered',
    problems: [{ name: 'tva', summary: 'made up', n: 200000, timing_shape: 'random', reference: 'segtree',
      default_impl: 'segtree', impls: named('quadratic', 'segtree', 'fenwick'), shapes: named('random'),
      comparisons: [{ headline: 'trees', baseline: { impl: 'segtree' }, challenger: { impl: 'fenwick' }, target: 0 }] }],
    rows: [
      ...curve('quadratic', { 100: timed(0.02), 1000: timed(1), 10000: once(160) }),
      ...curve('segtree', { 100: timed(1), 1000: timed(3), 10000: timed(5), 200000: timed(20 * pace.reference) }),
      ...curve('fenwick', { 100: timed(0.5), 1000: timed(2), 10000: timed(4), 200000: timed(10 * pace.rest) }),
      { ...key('program', 'quadratic', 'buffered'), status: 'stopped' },
      { ...key('program', 'segtree', 'buffered'), ...timed(24) },
      { ...key('program', 'fenwick', 'buffered'), ...timed(12) },
      { ...key('program', 'fenwick', 'scanf'), ...once(30) },
      { ...key('reader', undefined, 'scanf'), ...timed(62) },
      { ...key('reader', undefined, 'buffered'), ...timed(8) },
    ],
    reasons: [
      { slower: key('kernel', 'segtree', undefined, 1000), faster: key('kernel', 'quadratic', undefined, 1000),
        cause: 'page_faults', shares: { page_faults: 1 }, evidence: 'it faults', hot: [] },
      { slower: key('kernel', 'segtree'), faster: key('kernel', 'fenwick'), cause: 'work', shares: { work: 1 },
        evidence: 'it does more work',
        hot: [hotLine('impl/tva/segtree.c', 'return', 0.5), hotLine('impl/kernel.c', 'return', 0.3),
          { file: 'impl/tva/segtree.c', line: 2, function: 'f', text: 'edited_since();', share: 0.2 }] },
      { slower: key('reader', undefined, 'scanf'), faster: key('reader', undefined, 'buffered'), cause: 'reading',
        shares: { reading: 1 }, evidence: 'it spends 61.6 ms reading its input, against 0.298 ms', hot: [] },
    ],
  };
}

// A user's problem. On its timed test, the fastest solution is one that is too slow on another.
function own() {
  const tests = ['big', '</script><b>"é" \'2\''];
  const records = {
    'good <i>': [timed(10), timed(10)],
    twin: [timed(10), once(12)],
    slow: [timed(1), { status: 'stopped' }],
    large: [{ ...timed(20), peak_kib: [16384] }, once(2)],
    wrong: [timed(30), { status: 'wrong', detail: 'on it' }],
  };
  const names = Object.keys(records);
  const key = (impl, shape) => ({ kind: 'program', problem: 'sum', impl, shape });
  const screened = { verdict: 'AC', cpu_ms: 3 };
  return {
    readers: [],
    problems: [{ name: 'sum', summary: 'made up', timing_shape: 'big', reference: names[0], default_impl: names[0],
      impls: named(...names), shapes: named(...tests).map((test) => ({ ...test, test: true })), comparisons: [],
      safe_limits: null,
      table: { tests: ['light'], solutions: names.map((name) => ({ name, results: [screened] })) } }],
    rows: names.flatMap((name) => tests.map((test, place) => ({ ...key(name, test), ...records[name][place] }))),
    reasons: [{ slower: key('large', 'big'), faster: key('twin', 'big'), cause: 'work', shares: { work: 1 },
      evidence: 'it does more work', hot: [{ file: 'dp.c', line: 11, function: 'f', text: 'a[i] = i < n;', share: 1 }] }],
  };
}

write('lesson.json', 'one CPU', lesson({ reference: 1, rest: 1 }));
write('elsewhere.json', 'another CPU', lesson({ reference: 20, rest: 2 }));
write('own.json', 'one CPU', own());
