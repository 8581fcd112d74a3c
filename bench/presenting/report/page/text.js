// Elements and figures. Text from a result file only ever becomes a text node.

const byId = (id) => document.getElementById(id);
const page = JSON.parse(byId('data').textContent);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child !== null));
  return node;
}

const unique = (values) => [...new Set(values)];
const isMeasured = (record) => record.status === 'ok';

// Three significant digits or a whole number, as in the terminal.
function figure(value) {
  const size = Math.abs(value);
  if (size > 0 && size < 0.0995) return value.toPrecision(2);
  if (size < 9.995) return value.toFixed(2);
  return size < 99.95 ? value.toFixed(1) : Math.round(value).toLocaleString('en-US');
}

function duration(microseconds, digits = figure) {
  if (microseconds < 999.5) return `${digits(microseconds)} µs`;
  return microseconds < 999500 ? `${digits(microseconds / 1e3)} ms` :
                                 `${digits(microseconds / 1e6)} s`;
}

const roundFigure = (value) => Number(value.toPrecision(2)).toLocaleString('en-US', {
  maximumFractionDigits: 9,
});

const gigabytesPerSecond = (size, microseconds) => size.bytes / microseconds / 1e3;

const SIZE_NAMES = new Map([
  ['1280×720', '720p'], ['1920×1080', '1080p'], ['3840×2160', '4K'], ['7680×4320', '8K'],
]);

function shortSizeName(size) {
  return size.width === size.height ? `${size.width}²` : SIZE_NAMES.get(size.name) ?? size.name;
}

// `columns` are {title, cell(row), number}. A column with nothing in any row is left out.
function table(columns, rows) {
  const filled = columns.map((column) => ({...column, cells: rows.map(column.cell)}))
      .filter((column) => column.cells.some((cell) => cell));
  const line = (tag, content) => element('tr', {}, filled.map((column) => {
    const cell = element(tag, {className: column.number ? 'number' : ''}, content(column) || '');
    cell.dataset.title = column.title;  // for narrow screens, which hide the heads
    return cell;
  }));
  return element('div', {className: 'scroll'}, element('table', {},
      element('thead', {}, line('th', (column) => column.title)),
      element('tbody', {}, rows.map((_, i) => line('td', (column) => column.cells[i])))));
}

function card(device, ...children) {
  const title = element('h3', {}, device.name, ' ', element('small', {}, device.pair));
  return element('div', {className: 'card'}, title, ...children);
}

const caveat = (text) => element('p', {className: 'caveat'}, text);
