// What fits the screen, and where links lead.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { DESKTOP, PHONE } from './chromium.mjs';
import { boxesOf, openFolds, page } from './pages.mjs';

// The tables of every ratio are slow to lay out, and the small pages have them too.
const FOLDS = 'details:not(.field details)';

export async function noPageIsWiderThanAPhone(tab) {
  for (const name of ['published', 'own', 'explain', 'history', 'compare', 'hunt']) {
    await tab.open(page(name), PHONE);
    await openFolds(tab, name === 'published' ? FOLDS : 'details');
    assert.ok(await tab.ask(() => document.documentElement.scrollWidth) <= PHONE.width, name);
    if (name === 'published') {
      const plain = await tab.ask(() => [...document.querySelectorAll('details')]
        .find((fold) => fold.textContent.startsWith('How large can N be')).innerText);
      assert.match(plain, /^saksije$[^]*^profit$[^]*^tva$/m, 'a table of largest N has lost its problem');
    }
  }
}

export async function theFirstScreenHasTheRatiosAndBothPrograms(tab) {
  await tab.open(page('published'), PHONE);
  for (const screen of [PHONE, DESKTOP]) {
    await tab.resize(screen);
    const seen = (await boxesOf(tab, 'main li')).filter((item) => item.bottom <= screen.height).slice(0, 3);
    assert.equal(seen.length, 3);
    for (const { text } of seen) {
      assert.match(text, /[0-9]× \([0-9.]+ to [0-9.]+\)[^]*Write \S+\+\S+: [^]*(The fastest, \S+\+|None is clearly faster)/);
    }
  }
}

export async function aListingOpensWhereItWasClicked(tab) {
  await tab.open(page('published'), DESKTOP);
  for (const file of ['array.c', 'quadratic.c', 'scanf.c']) {
    const before = await tab.placeOf('.source summary', file);
    await tab.click('.source summary', file);
    const listing = (await boxesOf(tab, '.source[open] pre')).find((each) => each.text.includes(file));
    assert.ok(listing.top > before.y && listing.top < before.y + 60, `${file} opens at ${listing.top}`);
    assert.ok(listing.width > 800);
  }
}

const targetLine = (tab) => tab.ask(() => {
  const line = document.querySelector(':target');
  const boxes = [line, line.querySelector('small')].map((each) => each.getBoundingClientRect());
  return {
    number: getComputedStyle(line, '::before').content,
    text: line.innerText,
    inView: line.checkVisibility() &&
      boxes.every((box) => box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth),
  };
});

// One is in a listed file, one in a file that no lesson lists, and one was edited after the study.
export async function everyHotLineIsALinkToItsNumberedLine(tab) {
  await tab.open(page('lesson'), PHONE);
  await openFolds(tab, 'details:not(.source)');
  const places = (await boxesOf(tab, 'td a')).map((link) => link.text);
  assert.match(places.join(' '), /^segtree\.c:\d+ kernel\.c:\d+ segtree\.c:2$/);
  for (const [index, share] of [50, 30, 20].entries()) {
    const place = places[index];
    await tab.click(`td a:nth-child(${index + 1})`);
    const line = await targetLine(tab);
    assert.equal(line.number, `"${place.split(':')[1]}"`);
    assert.match(line.text, new RegExp(`${share === 20 ? 'edited_since' : 'return'}[^]*${share}% of what segtree loses`));
    assert.ok(line.inView, place);
  }
  await tab.open(page('own'), DESKTOP, { scripts: false });
  await tab.click('td a', 'dp.c:11');
  assert.match((await targetLine(tab)).text, /a\[i\] = i < n;/);
}

export async function explainLeavesAPhoneToTheCode(tab) {
  await tab.open(page('explain'), PHONE);
  const start = await tab.ask(() => {
    const texts = document.createTreeWalker([...document.querySelectorAll('pre')].at(-1), NodeFilter.SHOW_TEXT);
    while (!texts.nextNode().data.includes('#include'));
    const range = new Range();
    range.setStart(texts.currentNode, texts.currentNode.data.indexOf('#include'));
    range.setEnd(texts.currentNode, range.startOffset + 1);
    return range.getBoundingClientRect().left;
  });
  assert.ok(start < PHONE.width / 5, `the code starts at ${start}`);
  for (const link of ['line 5', 'a.c:5']) {
    await tab.click('main a', link);
    const line = await targetLine(tab);
    assert.match(line.text, /static void work[^]*% of the time/);
    assert.ok(line.inView);
  }
}

export async function linksLeadToTheFilesBesideThePage(tab) {
  for (const [name, wanted] of [['hunt', /odd #1-1\.in$/], ['own', /results\.csv$/], ['lesson', /results\.csv$/]]) {
    await tab.open(page(name), DESKTOP);
    const addresses = await tab.ask(() => [...document.querySelectorAll('a:not([href^="#"])')].map((link) => link.href));
    const paths = addresses.map((address) => fileURLToPath(address));
    assert.ok(paths.some((path) => wanted.test(path)), name);
    assert.deepEqual(paths.filter((path) => !existsSync(path)), []);
  }
}
