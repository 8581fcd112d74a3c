// What is plotted, and the axes that it is plotted on.

// `of` turns a time into the quantity. Only a frame's time has a spread and a bound.
const TIME = {
  title: 'Time per frame (lower is better)',
  field: 'median',
  of: (size, microseconds) => microseconds,
  text: duration,
};
const RATE = {
  title: 'GB/s of frame (higher is better)',
  field: 'median',
  of: gigabytesPerSecond,
  text: (rate, digits = figure) => `${digits(rate)} GB/s`,
};
const COST = {...TIME, title: 'Cost: time added to a frame (lower is better)', field: 'cost'};
const ANSWER = {
  ...TIME, title: 'From a frame’s start to its answer (lower is better)', field: 'answer',
};
const HELD = {...TIME, title: 'Rendering thread held (lower is better)', field: 'held'};

// The first is what the series is ranked by.
function quantitiesOf(series) {
  if (!series.byCost) return [TIME, RATE];
  const given = ({field}) => casesOf(series).some((record) => Number.isFinite(record[field]));
  return [COST, ...(series.paced ? [ANSWER, HELD] : [TIME, ANSWER]).filter(given)];
}

function howToRead(series, quantity) {
  if (quantity.field === 'median') return 'Times are medians, and whiskers run from p05 to p95.';
  if (quantity !== COST) return '';
  return 'A cost is the time of a frame with the route less that of one without.' +
      (series.paced ? ' A paced frame’s time runs from its tick to its answer.' : '');
}

// The quantity's value for a case, with its p05 and p95 where it has them; null without a time.
function readingOf(quantity, record) {
  const time = record?.[quantity.field] ?? null;
  if (time === null) return {value: null, record};
  const times = quantity.field === 'median' ? [time, record.p05, record.p95] : [time, time, time];
  const [value, from, to] = times.map((one) => quantity.of(record.size, one));
  return {value, from, to, record};
}

// A cost can be zero or less, which a log axis cannot show. This one is linear within about
// LINEAR_US of zero and logarithmic beyond, on both sides.
const LINEAR_US = 100;
const squeezed = (value) => Math.asinh(value / LINEAR_US);

class SignedLogScale extends Chart.registry.getScale('linear') {
  static id = 'signedLog';

  getPixelForValue(value) {
    if (value === null) return NaN;
    const [low, high] = [this.min, this.max].map(squeezed);
    return this.getPixelForDecimal((squeezed(value) - low) / (high - low));
  }
}
Chart.register(SignedLogScale);

// Round values from `low` to `high`, as many in each decade as there is room for.
function logTicks(low, high, span = high / low) {
  let steps = span > 20000 ? [1] : [1, 2, 5];
  if (span < 8) steps = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
  const ticks = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; ++power) {
    ticks.push(...steps.map((step) => step * 10 ** power));
  }
  return ticks.filter((value) => value >= low && value <= high);
}

// A logarithmic axis that holds all the values.
function valueAxis(quantity, values) {
  const [low, high] = [least(values), greatest(values)];
  let axis = {type: 'logarithmic', min: low / 1.4, max: high * 1.4};
  let ticks;
  if (low > 0) {
    ticks = logTicks(axis.min, axis.max);
  } else {
    axis = {type: 'signedLog', min: 1.4 * low - 10, max: Math.max(1.4 * high, LINEAR_US)};
    const span = 10 * Math.exp(squeezed(axis.max) - squeezed(axis.min));
    const below = logTicks(LINEAR_US / 2, -axis.min, span).map((value) => -value).reverse();
    ticks = [...below, 0, ...logTicks(LINEAR_US / 2, axis.max, span)];
  }
  return {
    ...axis,
    afterBuildTicks: (scale) => scale.ticks = ticks.map((value) => ({value})),
    ticks: {callback: (value) => quantity.text(value, roundFigure)},
  };
}

// Ticks at some of `values`, which ascend. They lie unevenly, which Chart.js's own thinning of
// labels does not allow for. `place` is where a value lies along the axis, in any unit.
function spacedTicks(scale, values, place, pixelsApart) {
  const closest = (place(scale.max) - place(scale.min)) * pixelsApart /
      Math.max(scale.chart.width - 130, pixelsApart);
  scale.ticks = [];
  for (const value of values) {
    const last = scale.ticks.at(-1);
    if (!last || place(value) - place(last.value) >= closest) scale.ticks.push({value});
  }
}

function sizeAxis(sizes) {
  const names = new Map(sizes.map((size) => [pixelsOf(size), shortSizeName(size)]));
  const pixels = [...names.keys()];
  return {
    type: 'logarithmic',
    min: pixels[0] / 1.3,
    max: pixels.at(-1) * 1.3,
    afterBuildTicks: (scale) => spacedTicks(scale, pixels, Math.log, 20),
    ticks: {callback: (value) => names.get(value), autoSkip: false, minRotation: 45},
    title: {display: true, text: 'Frame size, by pixels'},
  };
}

// A line chart whose points are readings; `titleOf` names a point's place.
function readingChart(datasets, plugins, options, quantity, titleOf) {
  const callbacks = {
    title: ([{raw}]) => titleOf(raw),
    label: ({dataset, raw}) => `${dataset.label}: ${quantity.text(raw.y)}` +
        (raw.record?.flags?.length ? ` (${raw.record.flags.join(', ')})` : ''),
  };
  options.interaction = {mode: 'nearest', intersect: false};
  options.plugins = {tooltip: {callbacks}};
  return {type: 'line', data: {datasets}, plugins, options};
}
