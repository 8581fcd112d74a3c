// Time and bandwidth against size.

const QUANTITIES = [
  {
    title: 'Time per frame (lower is better)',
    value: (size, microseconds) => microseconds,
    tick: (value) => duration(value, roundFigure),
  },
  {
    title: 'GB/s of frame (higher is better)',
    value: gigabytesPerSecond,
    tick: roundFigure,
  },
];

// Each dotted line is the lowest bound among one kind of route.
const BOUND_LINES = [
  {label: 'bound\nwithout\nOpenCL', holds: (record) => !record.opencl},
  {label: 'bound\non the\ndevice', holds: (record) => record.opencl && !goesThroughHost(record)},
  {label: 'bound\nthrough\nthe host', holds: goesThroughHost},
];

const pixelsOf = (size) => size.width * size.height;
const measuredCases = (series) => series.sizes.flatMap((size) => size.cases.filter(isMeasured));

function pointOf(quantity, size, median, fast = median, slow = median) {
  const [y, from, to] = [median, fast, slow].map((time) => quantity.value(size, time));
  return {x: pixelsOf(size), y, from, to, size, median};
}

function routeLines(series, quantity) {
  return routesOf(measuredCases(series)).map((route) => {
    const look = lookOf(route);
    return {
      label: route.route,
      data: series.sizes.flatMap((size) => size.cases
          .filter((record) => record.route === route.route && isMeasured(record))
          .map((record) => pointOf(quantity, size, record.median, record.p05, record.p95))),
      borderColor: look.colour,
      backgroundColor: look.fill,
      borderDash: look.dash,
      borderWidth: 1.8,
      pointStyle: look.point,
      pointRotation: look.rotation ?? 0,
      pointRadius: 4,
      pointHoverRadius: 6,
    };
  });
}

function limitLines(series, quantity) {
  return BOUND_LINES.map(({label, holds}) => {
    const bounded = (size) => size.cases.filter((record) => record.bound > 0 && holds(record));
    const timeAt = (size) => Math.min(...bounded(size).map((record) => record.bound));
    const sizes = series.sizes.filter((size) => bounded(size).length > 0);
    return {
      label,
      isLimit: true,
      data: sizes.map((size) => pointOf(quantity, size, timeAt(size))),
      borderColor: themeColour('faint'),
      borderDash: [1.5, 3],
      borderWidth: 1.3,
      pointStyle: 'line',
      pointRadius: sizes.length === 1 ? 14 : 0,
      pointHitRadius: 5,
      order: 1,
    };
  }).filter((line) => line.data.length > 0);
}

const whiskers = {
  id: 'whiskers',
  beforeDatasetDraw({ctx, data, scales, chartArea}, {index}) {
    const line = data.datasets[index];
    if (line.isLimit) return;
    ctx.save();
    Chart.helpers.clipArea(ctx, chartArea);
    Object.assign(ctx, {strokeStyle: line.borderColor, lineWidth: 1});
    for (const point of line.data) {
      const x = scales.x.getPixelForValue(point.x);
      const ends = [point.from, point.to].map((value) => scales.y.getPixelForValue(value));
      strokeLine(ctx, x, ends[0], x, ends[1]);
      if (Math.abs(ends[0] - ends[1]) < 8) continue;
      for (const y of ends) strokeLine(ctx, x - 3, y, x + 3, y);
    }
    Chart.helpers.unclipArea(ctx);
    ctx.restore();
  },
};

// Names each limit after its line's last point, moving a name down where two would meet.
const limitNames = {
  id: 'limitNames',
  afterDatasetsDraw({ctx, data, scales}) {
    const lineHeight = 11;
    const names = data.datasets.filter((line) => line.isLimit).map((line) => {
      const last = line.data.at(-1);
      const [x, y] = [scales.x.getPixelForValue(last.x), scales.y.getPixelForValue(last.y)];
      return {rows: line.label.split('\n'), x, y};
    }).sort((a, b) => a.y - b.y);
    ctx.save();
    Object.assign(ctx, {
      font: `italic 10px ${Chart.defaults.font.family}`,
      fillStyle: themeColour('faint'),
      textAlign: 'left',
      textBaseline: 'top',
    });
    let free = 0;
    for (const {rows, x, y} of names) {
      const top = Math.max(y - rows.length * lineHeight / 2, free);
      rows.forEach((row, i) => ctx.fillText(row, x + 16, top + i * lineHeight));
      free = top + rows.length * lineHeight + 4;
    }
    ctx.restore();
  },
};

// Round values from `low` to `high`: 1, 2 and 5 in each decade, or only 1 where those would crowd.
function logTicks(low, high) {
  const steps = high / low > 20000 ? [1] : [1, 2, 5];
  const ticks = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; ++power) {
    ticks.push(...steps.map((step) => ({value: step * 10 ** power})));
  }
  return ticks.filter(({value}) => value >= low && value <= high);
}

// Sizes lie unevenly along the axis, which Chart.js's own thinning of labels does not allow for.
function sizeTicks(sizes) {
  const closest = (sizes.at(-1) / sizes[0]) ** 0.1;
  const ticks = [];
  for (const value of sizes) {
    if (ticks.length === 0 || value / ticks.at(-1).value >= closest) ticks.push({value});
  }
  return ticks;
}

// The same axes for every device, so that their charts can be read against each other.
function scalingAxes(allSeries, quantity) {
  const points = allSeries.flatMap((series) => routeLines(series, quantity))
      .flatMap((line) => line.data);
  const limits = allSeries.flatMap((series) => limitLines(series, quantity))
      .map((line) => line.data.at(-1).y);
  const values = points.flatMap((point) => [point.y, point.from, point.to]).concat(limits)
      .filter((value) => value > 0);
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 1) / 1.8;
  const high = values.reduce((a, b) => Math.max(a, b), values[0] ?? 1) * 1.8;
  const names = new Map(points.map((point) => [point.x, shortSizeName(point.size)]));
  const sizes = [...names.keys()].sort((a, b) => a - b);
  return {
    x: {
      type: 'logarithmic',
      min: sizes[0] / 1.3,
      max: sizes.at(-1) * 1.3,
      afterBuildTicks: (axis) => axis.ticks = sizeTicks(sizes),
      ticks: {
        callback: (value) => names.get(value),
        autoSkip: false,
        minRotation: innerWidth < 1200 ? 50 : 0,
      },
      title: {display: true, text: 'Frame size, by pixels'},
    },
    y: {
      type: 'logarithmic',
      min: low,
      max: high,
      afterBuildTicks: (axis) => axis.ticks = logTicks(low, high),
      ticks: {callback: quantity.tick},
    },
  };
}

function scalingChart(series, quantity, axes, hiddenRoutes) {
  const lines = routeLines(series, quantity)
      .map((line) => ({...line, hidden: hiddenRoutes.has(line.label)}));
  return chartBox(quantity.title, 440, {
    type: 'line',
    data: {datasets: [...lines, ...limitLines(series, quantity)]},
    plugins: [whiskers, limitNames],
    options: {
      scales: axes,
      layout: {padding: {right: 64}},
      interaction: {mode: 'nearest', intersect: false},
      plugins: {
        title: {display: true, text: quantity.title, align: 'start', color: themeColour('ink')},
        tooltip: {
          callbacks: {
            title: ([item]) => item.raw.size.name,
            label: ({dataset, raw}) => `${dataset.label.replaceAll('\n', ' ')}: ${duration(raw.median)}, ` +
                `${figure(gigabytesPerSecond(raw.size, raw.median))} GB/s`,
          },
        },
      },
    },
  });
}

function scalingCards(allSeries, hiddenRoutes) {
  const axes = QUANTITIES.map((quantity) => scalingAxes(allSeries, quantity));
  return allSeries.map((series) => card(series.device, element('div', {className: 'columns'},
      QUANTITIES.map((quantity, i) => scalingChart(series, quantity, axes[i], hiddenRoutes)))));
}

// Buttons that add routes to `hiddenRoutes` and take them out again.
function routeLegend(allSeries, hiddenRoutes) {
  return routesOf(allSeries.flatMap(measuredCases)).map((record) => {
    const button = element('button', {type: 'button'}, routeLabel(record));
    button.setAttribute('aria-pressed', !hiddenRoutes.has(record.route));
    button.onclick = () => {
      const shown = hiddenRoutes.delete(record.route);
      if (!shown) hiddenRoutes.add(record.route);
      button.setAttribute('aria-pressed', shown);
      for (const canvas of document.querySelectorAll('#scaling .chart canvas')) {
        const chart = Chart.getChart(canvas);
        for (const line of chart.data.datasets) line.hidden = hiddenRoutes.has(line.label);
        chart.update();
      }
    };
    return button;
  });
}
