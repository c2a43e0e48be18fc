// Compares any two programs. It works nothing out: all that it shows is in the tables that
// bench/report/picker.c wrote, which are also what a reader without scripts gets.
const picker = document.getElementById('picker');
const form = picker.querySelector('form');
const answer = picker.querySelector('.answer');
const fields = [...picker.querySelectorAll('.field')];
const menus = form.elements;

const chosenField = () => fields[menus.field.selectedIndex];
const inputsOf = (field) => [...field.querySelectorAll('details')];

function fillMenu(menu, texts, chosen) {
  menu.replaceChildren(...texts.map((text) => new Option(text)));
  menu.selectedIndex = chosen;
}

function openField() {
  const field = chosenField();
  for (const side of ['first', 'second']) {
    menus[side].replaceChildren(field.querySelector('template').content.cloneNode(true));
    menus[side].selectedIndex = Number(field.dataset[side]);
  }
  const inputs = inputsOf(field);
  fillMenu(menus.input, inputs.map((input) => input.querySelector('summary').textContent),
    inputs.findIndex((input) => input.classList.contains('opening')));
}

function programIn(table, menu) {
  const row = table.querySelector(`tr[data-n="${menu.selectedIndex}"]`);
  return {
    row,
    name: row.cells[0].textContent,
    time: row.cells[1].textContent.trim(),
    word: menu.selectedOptions[0].dataset.word,
  };
}

// What the study says of the two, and why a race is needed if it is.
function outcomeOf(first, second) {
  if (first.row === second.row) {
    return { text: 'That is the same program twice, so there is no difference.' };
  }
  // A row has its name, its time, and then a ratio for each row above it.
  const [upper, lower] = first.row.rowIndex < second.row.rowIndex ? [first, second] : [second, first];
  const cell = lower.row.cells[upper.row.rowIndex + 1];
  if (!cell) {
    return { text: 'The study has no ratio for these two on this input.', race: 'To measure them side by side:' };
  }
  const claim = `${upper.name} is ${cell.textContent.trim()} as fast as ${lower.name}`;
  switch (cell.className) {
    case 'slower':
      return { text: `${claim}.` };
    case 'faster':
      return { text: `${lower.name} is the faster, round by round: ${claim}.` };
    case 'level':
      return { text: `These runs cannot tell them apart: ${claim}.`, race: 'More runs may settle it:' };
    default:
      return { text: `Too few runs to be sure: it seems that ${claim}.`, race: 'To settle it:' };
  }
}

function showAnswer() {
  const field = chosenField();
  const table = inputsOf(field)[menus.input.selectedIndex].querySelector('table');
  const programs = [programIn(table, menus.first), programIn(table, menus.second)];
  const outcome = outcomeOf(...programs);
  answer.querySelector('.outcome').textContent = outcome.text;
  programs.forEach((program, side) => {
    answer.querySelectorAll('dt')[side].textContent = program.name;
    answer.querySelectorAll('dd')[side].textContent = program.time;
  });

  const race = answer.querySelector('.race');
  const words = [table.dataset.before, ...programs.map((program) => program.word), table.dataset.after];
  race.hidden = !outcome.race || programs.some((program) => program.row.classList.contains('out'));
  race.querySelector('p').textContent = outcome.race ?? '';
  race.querySelector('code').textContent = race.hidden ? '' : words.join(' ').trim();
  race.querySelector('.where').textContent = field.dataset.where;
}

fillMenu(menus.field, fields.map((field) => field.querySelector('h3').textContent), 0);
menus.field.closest('label').hidden = fields.length === 1;
form.addEventListener('change', (event) => {
  if (event.target === menus.field) {
    openField();
  }
  showAnswer();
});
openField();
showAnswer();
form.hidden = answer.hidden = false;
