// What the pages say, and say first.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { DESKTOP } from './chromium.mjs';
import { boxesOf, fileBeside, openFolds, page, rowsUnder } from './pages.mjs';

export async function aStepIsComparedWhereItMatters(tab) {
  await tab.open(page('lesson'), DESKTOP);
  await openFolds(tab);
  const text = await tab.text('main');
  assert.match(text, /at N = 10,000, segtree is 32\.0× as fast as quadratic†; it leads from about N = 1,700\.\n/);
  assert.match(text, /at N = 200,000, fenwick is 2\.00× /);
  assert.match(text, /quadratic and segtree: quadratic leads, then segtree from about N = 1,700/);
  assert.match(text, /quadratic and fenwick: quadratic leads, then fenwick from about/);
  assert.doesNotMatch(fileBeside('lesson', 'plots/tva-causes.svg'), /→ quadratic/);
}

export async function parsingCountsOnBothSides(tab) {
  await tab.open(page('lesson'), DESKTOP);
  const text = await tab.ask(() => document.body.textContent);
  assert.match(text, /62\.0 ms to read and parse the file, against 8\.00 ms/);
  assert.doesNotMatch(text, /0\.298 ms/);
}

export async function theAdviceNamesTheFastestAndAnExportThatWorks(tab) {
  await tab.open(page('lesson'), DESKTOP);
  const command = (await boxesOf(tab, 'code')).find((code) => code.text.startsWith('headroom export')).text;
  assert.match(execSync(command, { encoding: 'utf8', stdio: 'pipe' }), /fenwick[^]*int main/);
  assert.match(await tab.text('main'), /Write fenwick\+buffered: AC, in 12\.0 ms\. None is clearly faster\.[^]*--stdio/);
}

export async function aFailingSolutionIsMarkedAndDoesNotLead(tab) {
  await tab.open(page('own'), DESKTOP);
  const ranking = (await rowsUnder(tab, 'against the first')).map((row) => row.join('|'));
  assert.match(ranking[0], /^good <i>\|/);
  assert.match(ranking[2], /^slow\|.*TLE on another input\|.*\|1\.00 ms/);
  assert.match(fileBeside('own', 'plots/sum-ladder.svg'), /TLE, 1\.00 ms/);
  const large = (await rowsUnder(tab, 'of the limit')).find((row) => row[0] === 'large');
  assert.equal(large[5], '200% of memory');
}

export async function historyLeadsWithFasterOrSlower(tab) {
  await tab.open(page('history'), DESKTOP);
  const finding = /^p\/accepted\/a\.c got faster at \w{7} \(.* time on toll\.in\)/;
  assert.match(await tab.text('main :is(p, li, table)'), finding);
  assert.match(fileBeside('history', 'printed'), finding);
  const steps = await rowsUnder(tab, 'what');
  assert.match(steps.map((row) => row.slice(2, 4).join(' ')).join('\n'), /^time faster, -[^]*^instructions \+/m);
  await tab.hover(await tab.placeOf('[aria-label^="time on toll.in, commit 2"]'));
  assert.match(await tab.text('[role=tooltip]'), /^time on toll\.in commit 2, \w{7}\n0\.\d+× the first/);
  assert.doesNotMatch(await tab.ask(() => document.querySelector('svg').textContent), /On random/);
}

// The kernel takes twice as long on the new machine, and its baseline twenty times.
export async function compareLeadsWithItsResultAndCallsNoSlowerRowFaster(tab) {
  await tab.open(page('compare'), DESKTOP);
  const result = /^Rows that changed .*\(0 lost ground on their baselines, 1 gained\)/;
  assert.match(await tab.text('main p'), result);
  assert.match(fileBeside('compare', 'printed'), result);
  const figure = await tab.ask(() => atob(document.querySelector('img').src.split(',')[1]));
  assert.match(figure, /gained on its[^]*time \+100%/);
  assert.doesNotMatch(figure, /faster/);
}
