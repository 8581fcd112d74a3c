// Figures and names in words, and lists.

const unique = (values) => [...new Set(values)];

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const greatest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);

const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function listed(names) {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join();
}

function abridged(names, most = 3) {
  if (names.length <= most + 1) return listed(names);
  return listed([...names.slice(0, most), `${names.length - most} more`]);
}

// Three significant digits or a whole number, as in the terminal.
function figure(value) {
  const size = Math.abs(value);
  if (size > 0 && size < 0.0995) return value.toPrecision(2);
  if (size < 9.995) return value.toFixed(2);
  return size < 99.95 ? value.toFixed(1) : Math.round(value).toLocaleString('en-US');
}

const roundFigure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US', {
  maximumFractionDigits: 9,
});

function duration(microseconds, digits = figure) {
  const size = Math.abs(microseconds);
  if (size < 999.5) return `${digits(microseconds)} µs`;
  return size < 999500 ? `${digits(microseconds / 1e3)} ms` : `${digits(microseconds / 1e6)} s`;
}

const optionalDuration = (time) => time === null || time === undefined ? '' : duration(time);
const signed = (value, text) => `${value > 0 ? '+' : ''}${text}`;

const SIZE_NAMES = new Map([
  ['1280×720', '720p'], ['1920×1080', '1080p'], ['2560×1440', '1440p'], ['3840×2160', '4K'],
  ['7680×4320', '8K'],
]);

function shortSizeName(size) {
  return size.width === size.height ? `${size.width}²` : SIZE_NAMES.get(size.name) ?? size.name;
}

// As the measuring machine's clock had it, whatever the reader's time zone.
const dayOf = (run) => run.date.slice(0, 10);
const minuteOf = (run) => run.date.slice(0, 16).replace('T', ' ');
