// What the checks share.
import { readFileSync } from 'node:fs';

export const page = (name) => `${process.env.PAGES}/${name}/index.html`;
export const fileBeside = (name, file) => readFileSync(`${process.env.PAGES}/${name}/${file}`, 'utf8');

export const openFolds = (tab, selector = 'details') =>
  tab.ask((wanted) => document.querySelectorAll(wanted).forEach((fold) => { fold.open = true; }), selector);

// Where each match is on the screen, with its text.
export const boxesOf = (tab, selector) => tab.ask((wanted) => [...document.querySelectorAll(wanted)]
  .map((each) => ({ ...each.getBoundingClientRect().toJSON(), text: each.textContent })), selector);

// The rows of the table that has this heading, each as its cells' texts.
export const rowsUnder = (tab, heading) => tab.ask((wanted) => {
  const table = [...document.querySelectorAll('th')].find((each) => each.textContent === wanted).closest('table');
  return [...table.tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.textContent));
}, heading);
