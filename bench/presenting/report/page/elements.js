// Cards and tables. Text from a result file only ever becomes a text node.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

const faint = (...content) => element('span', {className: 'faint'}, content);
const note = (...content) => element('p', {className: 'faint'}, content);
const caveat = (text) => element('p', {className: 'caveat'}, text);

function card(title, subtitle, ...children) {
  return element('div', {className: 'card'},
      element('h3', {}, title, ' ', element('small', {}, subtitle)), children);
}

function seriesCard(series, ...children) {
  const mark = casesOf(series).some(isDisturbed) && [' · ', disturbedMark()];
  return card(series.device.name, [`${series.title} · ${series.device.pair}`, mark], children);
}

function definitions(entries) {
  return element('dl', {},
      entries.map(([term, text]) => [element('dt', {}, term), element('dd', {}, text)]));
}

// Says in which directions a table goes on beyond its box.
function showOverflow(scroller) {
  const {classList} = scroller.parentNode;
  classList.toggle('wide', scroller.scrollWidth > scroller.clientWidth + 1);
  classList.toggle('more', scroller.scrollWidth - scroller.scrollLeft > scroller.clientWidth + 1);
  classList.toggle('long', scroller.scrollHeight > scroller.clientHeight + 1);
}

const overflowWatcher = new ResizeObserver(
    (entries) => entries.forEach(({target}) => showOverflow(target)));

// `columns` are {title, cell(row), number}; the first names the row. A column with nothing in any
// row is left out. Where `rest(row)` gives something, that stands in for the row's other cells.
function table(columns, rows, rest = () => null) {
  const rests = rows.map(rest);
  const filled = columns.map((column, at) => (
    {...column, cells: rows.map((row, i) => at > 0 && rests[i] ? null : column.cell(row))}))
      .filter((column) => column.cells.some((cell) => cell));
  const cellOf = (tag, column, content) => {
    const cell = element(tag, {className: column.number ? 'number' : ''}, content);
    cell.dataset.title = column.title;  // for narrow screens, which hide the heads
    return cell;
  };
  const rowOf = (_, i) => element('tr', {}, rests[i] ?
    [cellOf('td', filled[0], filled[0].cells[i]),
      element('td', {className: 'rest', colSpan: filled.length - 1 || 1}, rests[i])] :
    filled.map((column) => cellOf('td', column, column.cells[i])));
  const scroller = element('div', {className: 'scroll', onscroll: () => showOverflow(scroller)},
      element('table', {},
          element('thead', {},
              element('tr', {}, filled.map((column) => cellOf('th', column, column.title)))),
          element('tbody', {}, rows.map(rowOf))));
  overflowWatcher.observe(scroller);
  return element('div', {className: 'table'},
      element('p', {className: 'hint sideways'}, 'Scroll sideways for more columns →'), scroller,
      element('p', {className: 'hint down'}, `Scroll the table for all ${rows.length} rows ↓`));
}
