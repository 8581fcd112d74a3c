// Each route's figures against size: lines, or bars where there are too few sizes for a line.

const MOST_SIZES_AS_BARS = 2;

// Each dotted line is the lowest bound among one kind of route.
const BOUND_LINES = [
  {where: 'without\nOpenCL', holds: (record) => !record.opencl},
  {where: 'on the\ndevice', holds: (record) => record.opencl && !goesThroughHost(record)},
  {where: 'through\nthe host', holds: goesThroughHost},
];

function boundLines({series, hidden}, quantity) {
  if (series.byCost) return [];  // they would all lie at the render time
  return BOUND_LINES.map(({where, holds}) => ({
    label: `bound ${where.replace('\n', ' ')}`,
    nameRows: `bound\n${where}`.split('\n'),
    isBound: true,
    data: series.sizes.flatMap((size) => {
      const bounds = size.cases.filter((record) => holds(record) && !hidden.has(record.route))
          .map((record) => record.bound).filter((bound) => bound > 0);
      if (bounds.length === 0 || hasDisturbedLimits(size)) return [];
      return {x: pixelsOf(size), y: quantity.of(size, least(bounds)), size};
    }),
    borderColor: themeColour('faint'),
    borderDash: [1.5, 3],
    borderWidth: 1.3,
    pointRadius: 0,
    pointHitRadius: 5,
    order: 1,
  })).filter((line) => line.data.length > 0);
}

const whiskers = {
  id: 'whiskers',
  beforeDatasetDraw({ctx, data, scales}, {index}) {
    const line = data.datasets[index];
    if (line.isBound) return;
    drawWith(ctx, {strokeStyle: line.borderColor, lineWidth: 1}, () => {
      for (const point of line.data.filter(({y}) => y !== null)) {
        const x = scales.x.getPixelForValue(point.x);
        const ends = [point.from, point.to].map((value) => scales.y.getPixelForValue(value));
        strokeLine(ctx, x, ends[0], x, ends[1]);
        if (Math.abs(ends[0] - ends[1]) < 8) continue;
        for (const y of ends) strokeLine(ctx, x - 3, y, x + 3, y);
      }
    });
  },
};

// Names each bound after its line's last point, moving a name down where two would meet.
const boundNames = {
  id: 'boundNames',
  afterDatasetsDraw({ctx, data, scales}) {
    const lineHeight = 11;
    const names = data.datasets.filter((line) => line.isBound).map(({nameRows, data: points}) => ({
      rows: nameRows,
      x: scales.x.getPixelForValue(points.at(-1).x),
      y: scales.y.getPixelForValue(points.at(-1).y),
    })).sort((a, b) => a.y - b.y);
    const font = `italic 10px ${Chart.defaults.font.family}`;
    drawWith(ctx, {font, fillStyle: themeColour('faint'), textBaseline: 'top'}, () => {
      let free = 0;
      for (const {rows, x, y} of names) {
        const top = Math.max(y - rows.length * lineHeight / 2, free);
        rows.forEach((row, i) => ctx.fillText(row, x + 12, top + i * lineHeight));
        free = top + rows.length * lineHeight + 4;
      }
    });
  },
};

function lineConfiguration(view, quantity) {
  const {series, hidden} = view;
  // A case without a time leaves a gap in its line.
  const lines = routesOf(casesOf(series).filter(isMeasured)).map((route) => routeLine(route,
      casesOf(series).filter((record) => record.route === route.route).map((record) => {
        const reading = readingOf(quantity, record);
        return {...reading, x: pixelsOf(record.size), y: reading.value, size: record.size};
      }), hidden));
  const bounds = boundLines(view, quantity);
  const values = shownPoints(lines).flatMap(({y, from, to}) => [y, from, to])
      .concat(bounds.map((line) => line.data.at(-1).y));
  return readingChart([...lines, ...bounds], [whiskers, boundNames], {
    scales: {x: sizeAxis(series.sizes), y: valueAxis(quantity, values)},
    layout: {padding: {right: bounds.length > 0 ? 52 : 12}},
  }, quantity, ({size}) => size.name);
}

function lineChart(view, quantity) {
  return {
    title: quantity.title,
    cases: casesOf(view.series),
    legend: true,
    height: () => 420,
    configure: () => lineConfiguration(view, quantity),
  };
}

function barChart({hidden}, quantity, size) {
  return {
    title: `${quantity.title} at ${size.name}`,
    size,
    cases: size.cases,
    ...sortedBars(quantity, size.cases.filter(({route}) => !hidden.has(route)).map(
        (record) => ({label: [record.route], record, whyNone: `no time: ${record.status}`}))),
  };
}

function scalingCard(view) {
  const {series, hidden} = view;
  const cases = casesOf(series);
  const timed = timedSizes(series);
  if (timed.length === 0) return null;
  const bars = unique(timed.map(pixelsOf)).length <= MOST_SIZES_AS_BARS;
  const how = (quantity) => [
    howToRead(series, quantity),
    !bars && 'Axes are logarithmic. Dashed routes go through host memory.',
    !bars && !series.byCost && 'A dotted line is a bound: the best that the machine allows.',
  ].filter((sentence) => sentence).join(' ');
  const figures = quantitiesOf(series).map((quantity) => (
    bars ? timed.map((size) => barChart(view, quantity, size)) : [lineChart(view, quantity)]
  ).map((chart) => chartFigure(
      {...chart, series, hidden, about: [how(quantity)], numbers: caseNumbers})));
  return seriesCard(series,
      note(how(quantitiesOf(series)[0]), ' Select a route to hide or show it.'),
      routeLegend(view, cases, 'scaling'),
      element('div', {className: 'columns'}, figures),
      missingList(cases),
      disturbedSentence(cases) && caveat(disturbedSentence(cases)));
}
