// Lets a reader ask a line plot for a point's value, and hide a series. gnuplot drew the points, and
// their values are in the table under the figure, which has a column for each series.
const REACH = 22; // in pixels: about a fingertip

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A series' last group holds a marker for each of its points, in order, and then one for the key.
function seriesOf(figure) {
  const [heading, ...rows] = figure.querySelector('table').rows;
  return [...heading.cells].slice(1).map((nameCell, index) => {
    const name = nameCell.textContent.trim();
    const groups = [...figure.querySelectorAll(`[data-series="${index}"]`)];
    const markers = groups.at(-1).querySelectorAll('use');
    const points = rows
      .map((row) => ({ place: row.cells[0].textContent, value: row.cells[index + 1].textContent.trim() }))
      .filter((point) => point.value !== '')
      .map((point, place) => ({ ...point, name, marker: markers[place] }))
      .filter((point) => point.marker);
    return { name, groups, points, shown: true };
  });
}

function centreOf(point) {
  const box = point.marker.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function nearestPoint(allSeries, event) {
  let nearest = null;
  let least = REACH;
  for (const point of allSeries.filter((series) => series.shown).flatMap((series) => series.points)) {
    const centre = centreOf(point);
    const distance = Math.hypot(centre.x - event.clientX, centre.y - event.clientY);
    if (distance < least) {
      [nearest, least] = [point, distance];
    }
  }
  return nearest;
}

// Gives a function that shows one point's value beside it, or none for null.
function addReadout(figure) {
  const ring = element('span', { className: 'ring', hidden: true });
  const readout = element('div', { className: 'readout', role: 'tooltip', hidden: true });
  figure.append(ring, readout);
  return (point) => {
    ring.hidden = readout.hidden = !point;
    if (!point) {
      return;
    }
    readout.replaceChildren(element('strong', {}, point.name), ` ${point.place}`, element('br'), point.value);
    const frame = figure.getBoundingClientRect();
    const centre = centreOf(point);
    const [x, y] = [centre.x - frame.x, centre.y - frame.y];
    Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
    const left = Math.max(0, Math.min(x - readout.offsetWidth / 2, frame.width - readout.offsetWidth));
    Object.assign(readout.style, { left: `${left}px`, top: `${y - readout.offsetHeight - 14}px` });
  };
}

// Tab stops once in each series, and the arrow keys move along it.
function addKeys(series, show) {
  series.points.forEach((point, place) => {
    const { marker } = point;
    marker.setAttribute('tabindex', place === 0 ? '0' : '-1');
    marker.setAttribute('role', 'img');
    marker.setAttribute('aria-label', `${point.name}, ${point.place}: ${point.value}`);
    marker.addEventListener('focus', () => marker.matches(':focus-visible') && show(point));
    marker.addEventListener('blur', () => show(null));
    marker.addEventListener('keydown', (event) => {
      const goals = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: series.points.length - 1 };
      if (event.key in goals) {
        event.preventDefault();
        series.points[goals[event.key]]?.marker.focus();
      }
    });
  });
}

function switchFor(series, show) {
  const box = element('input', { type: 'checkbox', checked: true, autocomplete: 'off' });
  box.style.accentColor = series.points[0]?.marker.getAttribute('color') ?? '';
  box.addEventListener('change', () => {
    series.shown = box.checked;
    series.groups.forEach((group) => group.classList.toggle('off', !box.checked));
    show(null);
  });
  return element('label', {}, box, series.name);
}

for (const figure of document.querySelectorAll('figure.lines')) {
  const svg = figure.querySelector('svg');
  const allSeries = seriesOf(figure);
  const show = addReadout(figure);
  const showNearest = (event) => show(nearestPoint(allSeries, event));
  svg.addEventListener('pointermove', showNearest);
  svg.addEventListener('pointerdown', showNearest);
  svg.addEventListener('click', showNearest);
  // A finger leaves as soon as it lifts, and the value should stay until the next touch.
  svg.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && show(null));
  document.addEventListener('pointerdown', (event) => svg.contains(event.target) || show(null));
  document.addEventListener('keydown', (event) => event.key === 'Escape' && show(null));
  allSeries.forEach((series) => addKeys(series, show));
  const legend = element('legend', {}, 'For a value, point at a mark, touch it, or use Tab and ← →. Show:');
  svg.after(element('fieldset', {}, legend, ...allSeries.map((series) => switchFor(series, show))));
}
