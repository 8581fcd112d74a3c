// Each route's figures against size: lines, or bars where there is only one size.

// Each dotted line is the lowest bound among one kind of route.
const BOUND_LINES = [
  {where: 'without\nOpenCL', holds: (record) => !record.opencl},
  {where: 'on the\ndevice', holds: (record) => record.opencl && !goesThroughHost(record)},
  {where: 'through\nthe host', holds: goesThroughHost},
];

function boundLines(series, quantity) {
  if (series.byCost) return [];  // they would all lie at the render time
  return BOUND_LINES.map(({where, holds}) => ({
    label: `bound ${where.replace('\n', ' ')}`,
    nameRows: `bound\n${where}`.split('\n'),
    isBound: true,
    data: series.sizes.flatMap((size) => {
      const bounds = size.cases.filter((record) => record.bound > 0 && holds(record))
          .map((record) => record.bound);
      if (bounds.length === 0) return [];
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

function lineConfiguration({series, hidden}, quantity) {
  // A case without a time leaves a gap in its line.
  const lines = routesOf(casesOf(series).filter(isMeasured)).map((route) => routeLine(route,
      casesOf(series).filter((record) => record.route === route.route).map((record) => {
        const reading = readingOf(quantity, record);
        return {...reading, x: pixelsOf(record.size), y: reading.value, size: record.size};
      }), hidden));
  const bounds = boundLines(series, quantity);
  const values = lines.flatMap((line) => line.data).filter(({y}) => y !== null)
      .flatMap(({y, from, to}) => [y, from, to]).concat(bounds.map((line) => line.data.at(-1).y));
  return readingChart([...lines, ...bounds], [whiskers, boundNames], {
    scales: {x: sizeAxis(series.sizes), y: valueAxis(quantity, values)},
    layout: {padding: {right: bounds.length > 0 ? 52 : 12}},
  }, quantity, ({size}) => size.name);
}

// Draws each bar's whisker, and after it the figure, or the status of a case that has none.
function barEnds(quantity, readings) {
  return {
    id: 'barEnds',
    afterDatasetsDraw({ctx, scales}) {
      const ink = themeColour('ink');
      drawWith(ctx, {strokeStyle: ink, fillStyle: ink, textBaseline: 'middle'}, () => {
        readings.forEach(({value, from = 0, to = 0, record}, row) => {
          const y = scales.y.getPixelForValue(row);
          const xs = [from, to, value ?? 0, 0].map((one) => scales.x.getPixelForValue(one));
          strokeLine(ctx, xs[0], y, xs[1], y);
          const text = value === null ? `no time: ${record.status}` : quantity.text(value);
          ctx.fillText(text, greatest(xs) + 5, y);
        });
      });
    },
  };
}

function barConfiguration(cases, quantity) {
  const readings = cases.map((record) => readingOf(quantity, record));
  return {
    type: 'bar',
    data: {
      labels: cases.map((record) => record.route),
      datasets: [{
        data: readings.map(({value}) => value),
        backgroundColor: cases.map((record) => lookOf(record).fill),
        borderColor: cases.map((record) => lookOf(record).colour),
        borderWidth: 1,
        borderSkipped: false,
      }],
    },
    plugins: [barEnds(quantity, readings)],
    options: {
      indexAxis: 'y',
      layout: {padding: {right: 60}},
      scales: {
        x: {
          bounds: 'data',
          suggestedMax: greatest(readings.flatMap(({from = 0, to = 0}) => [from, to])),
          ticks: {callback: (value) => quantity.text(value, roundFigure), maxTicksLimit: 6},
        },
        y: {grid: {display: false}, ticks: {autoSkip: false}},
      },
      plugins: {tooltip: {callbacks: {label: ({raw}) => quantity.text(raw)}}},
    },
  };
}

function scalingCard(view) {
  const {series, hidden} = view;
  const cases = casesOf(series);
  if (!cases.some(isMeasured)) return null;
  const timed = series.sizes.filter((size) => size.cases.some(isMeasured));
  const bars = unique(timed.map(pixelsOf)).length === 1;
  const shown = bars ? cases : cases.filter((record) => !hidden.has(record.route));
  const how = (quantity) => [
    quantity === COST && 'A cost is the time of a frame with the route less that of one without.',
    quantity === COST && series.paced && 'A paced frame’s time runs from its tick to its answer.',
    quantity.field === 'median' && 'Times are medians, and whiskers run from p05 to p95.',
    !bars && 'Axes are logarithmic. Dashed routes go through host memory.',
    !bars && !series.byCost && 'A dotted line is a bound: the best that the machine allows.',
  ].filter((sentence) => sentence).join(' ');
  const figures = (size, drawn) => quantitiesOf(series).map((quantity) => chartFigure({
    title: size ? `${quantity.title} at ${size.name}` : quantity.title,
    series,
    height: size ? size.cases.length * ROW_HEIGHT + AXIS_HEIGHT : 440,
    legend: !size,
    about: [how(quantity), missingSentence(drawn), disturbedSentence(drawn)],
    configure: () => size ? barConfiguration(size.cases, quantity) :
                            lineConfiguration(view, quantity),
    numbers: () => drawn.map(caseNumbers),
  }));
  return seriesCard(series,
      note(how(quantitiesOf(series)[0]), !bars && ' Select a route to hide or show it.'),
      !bars && routeLegend(view, cases, 'scaling'),
      element('div', {className: 'columns'},
          bars ? timed.map((size) => figures(size, size.cases)) : figures(null, shown)),
      missingList(cases),
      disturbedSentence(cases) && caveat(disturbedSentence(cases)));
}
