// Comparing any two programs.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { DESKTOP, PHONE } from './chromium.mjs';
import { page } from './pages.mjs';

// With the keyboard, in the menu that has this label.
async function choose(tab, label, start) {
  const steps = await tab.ask((name, wanted) => {
    const menu = [...document.querySelectorAll('label')].find((each) => each.textContent.startsWith(name)).control;
    menu.focus();
    return [...menu.options].findIndex((option) => option.text.startsWith(wanted)) - menu.selectedIndex;
  }, label, start);
  for (let step = 0; step < Math.abs(steps); step++) {
    await tab.press(steps > 0 ? 'ArrowDown' : 'ArrowUp');
  }
}

async function compare(tab, first, second, input) {
  await choose(tab, 'First program', first);
  await choose(tab, 'Second program', second);
  await choose(tab, 'Input', input);
  return tab.text('.answer');
}

export async function anyTwoOfTheStudyCanBeCompared(tab) {
  await tab.open(page('lesson'), DESKTOP);
  const settled = /fenwick\+buffered is 2\.00× \(2\.00 to 2\.00\) as fast as segtree\+buffered\./;
  assert.match(await tab.text('.answer'), settled);
  const swapped = await compare(tab, 'fenwick+buffered', 'segtree+buffered', 'random');
  assert.match(swapped, settled);
  assert.match(swapped, /12\.0 ms \(11\.8 ms to 12\.2 ms\)[^]*24\.0 ms \(/);
  assert.doesNotMatch(swapped, /headroom race/);
  assert.match(await compare(tab, 'fenwick+scanf', 'fenwick+buffered', 'random'),
    /Too few runs[^]*2\.50×†[^]*30\.0 ms†[^]*headroom race tva fenwick\+scanf fenwick\+buffered --shape random$/);
  await choose(tab, 'Problem', 'tva: algorithms alone');
  assert.match(await compare(tab, 'quadratic', 'segtree', 'random, N = 1,000'), /quadratic is 3\.00× /);
  assert.match(await compare(tab, 'quadratic', 'segtree', 'random, N = 10,000'),
    /segtree is 32\.0×†[^]*headroom race tva quadratic segtree --shape random --n 10000 --kernel$/);
}

export async function whatFailedOrTiesGetsNoWinner(tab) {
  await tab.open(page('own'), PHONE);
  assert.match(await compare(tab, 'twin', 'twin', 'big'), /^[^×]*no difference[^×]*$/);
  assert.match(await compare(tab, 'good', 'twin', 'big'), /cannot tell them apart[^]*headroom race sum 'good <i>' twin --shape big/);
  assert.match(await compare(tab, 'good', 'slow', 'big'), /slow \(TLE\) is 10\.0×/);
  assert.match(await compare(tab, 'good', 'slow', '</script>'), /^[^×]*stopped: more than 250 ms[^×]*$/);
  const wrong = await compare(tab, 'good', 'wrong', '</script><b>"é" \'2\'');
  assert.match(wrong, /wrong \(WA\)\s+wrong answer$/);
  assert.doesNotMatch(wrong, /×/);
  assert.match(await compare(tab, 'good', 'twin', 'light'), /^[^×]*3\.00 ms†, beside other runs[^×]*--shape light/);
  assert.equal(await tab.ask(() => document.querySelectorAll('b, i').length), 0);
}

export async function theRaceCommandRunsAsPrinted(tab) {
  await tab.open(page('measured'), DESKTOP);
  const command = await tab.text('.answer code');
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { encoding: 'utf8' });
  assert.ok(status === 0 || status === 3, `${command}\n${stderr}`); // 3 is too close to call
  assert.ok(stdout.includes('-first one') && stdout.includes('second $HOME'), stdout);
}

export async function withoutScriptsTheSameValuesAreInTables(tab) {
  await tab.open(page('lesson'), PHONE, { scripts: false });
  assert.equal(await tab.text('select'), null);
  await tab.click('summary', 'Every time and ratio');
  await tab.click('.field summary', 'random, N = 200,000');
  assert.match(await tab.text('.field table'), /÷ fenwick\+buffered[^]*segtree\+buffered\s+24\.0 ms \(.*\)\s+2\.00× \(2\.00 to 2\.00\)/);
  await tab.click('summary', 'tva in detail');
  await tab.click('summary', 'Its values');
  assert.match(await tab.text('.lines table'), /N = 10,000\s+16,000 ns† a value; 160 ms in all\s+500 ns \(490 to 510\)/);
}
