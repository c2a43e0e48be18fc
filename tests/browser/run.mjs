// Runs every check in one browser. A check is an exported function that takes the tab.
import assert from 'node:assert/strict';
import { startBrowser } from './chromium.mjs';
import * as layout from './layout.mjs';
import * as picker from './picker.mjs';
import * as plots from './plots.mjs';
import * as wording from './wording.mjs';

const tab = await startBrowser(process.env.CHROMIUM, `${process.env.PAGES}/profile`);
for (const [name, check] of Object.entries({ ...layout, ...picker, ...plots, ...wording })) {
  try {
    await check(tab);
    assert.deepEqual(tab.troubles.splice(0), []);
    console.log(`ok: ${name}`);
  } catch (error) {
    console.log(`FAIL: ${name}\n${error.stack.slice(0, 3000)}`);
    process.exitCode = 1;
  }
}
await tab.close();
