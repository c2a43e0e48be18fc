// Asking a line plot for its values, and hiding a series.
import assert from 'node:assert/strict';
import { DESKTOP, PHONE } from './chromium.mjs';
import { boxesOf, openFolds, page } from './pages.mjs';

const LONE_POINT = '[aria-label^="quadratic, N = 10,000"]';
const readout = (tab) => tab.text('[role=tooltip]');

export async function aPointGivesItsValueOnHoverAndFocus(tab) {
  await tab.open(page('lesson'), DESKTOP);
  await tab.click('summary', 'tva in detail');
  const place = await tab.placeOf(LONE_POINT);
  const markers = await boxesOf(tab, '.lines use[tabindex]');
  assert.equal(markers.length, 11);
  assert.ok(Math.min(...markers.map((marker) => marker.bottom)) > place.y, 'the costliest is not the highest');
  await tab.hover(place);
  assert.equal(await readout(tab), 'quadratic N = 10,000\n16,000 ns† a value; 160 ms in all');
  await tab.hover({ x: 1, y: 1 });
  assert.equal(await readout(tab), null);

  for (let tabs = 0; tabs < 20 && await readout(tab) === null; tabs++) {
    await tab.press('Tab');
  }
  assert.match(await readout(tab), /^quadratic N = 100\n200 ns \(196 to 204\)/);
  await tab.press('ArrowRight');
  assert.match(await readout(tab), /^quadratic N = 1,000\n/);
  await tab.press('Tab');
  assert.match(await readout(tab), /^segtree N = 100\n/);
  await tab.press('Escape');
  assert.equal(await readout(tab), null);
}

export async function aTouchGivesAValueUnlessItsSeriesIsHidden(tab) {
  await tab.open(page('lesson'), PHONE);
  await openFolds(tab);
  await tab.placeOf('.lines svg');
  const [point] = await boxesOf(tab, LONE_POINT);
  const touchNearIt = async () => {
    await tab.placeOf('.lines svg');
    await tab.touch({ x: point.right + 6, y: point.y });
  };
  await touchNearIt();
  assert.match(await readout(tab), /^quadratic N = 10,000/);
  const [box] = await boxesOf(tab, '[role=tooltip]');
  assert.ok(box.left >= 0 && box.right <= PHONE.width);

  // Each series has a colour of its own.
  const colours = () => tab.ask(() => new Set([...document.querySelectorAll('.lines :is(path, use)')]
    .filter((each) => each.closest('[data-series]') && each.getBoundingClientRect().width > 0)
    .map((each) => each.getAttribute('color') ?? each.getAttribute('stroke'))
    .filter((colour) => colour?.startsWith('rgb'))).size);
  assert.equal(await colours(), 4); // with that of the ring around the lone point
  await tab.click('.lines label', 'quadratic');
  assert.equal(await colours(), 2);
  await touchNearIt();
  assert.equal(await readout(tab), null);
  await tab.click('.lines label', 'quadratic');
  assert.equal(await colours(), 4);
}
