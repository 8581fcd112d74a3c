// One machine's runs over time.

const HOUR = 3600e3;

// A numbered line at each change; the text by the chart says what the numbers stand for.
function changeMarks(changes) {
  return {
    id: 'changeMarks',
    beforeDatasetsDraw({ctx, scales, chartArea: {top, bottom, right}}) {
      const ink = themeColour('ink');
      drawWith(ctx, {strokeStyle: ink, fillStyle: ink, textBaseline: 'top'}, () => {
        ctx.setLineDash([4, 3]);
        const xs = changes.map(({device}) => scales.x.getPixelForValue(device.run.time));
        xs.forEach((x, i) => {
          strokeLine(ctx, x, top, x, bottom);
          const {mark} = changes[i];
          const room = (xs[i + 1] ?? right + 20) - x - 4;
          const text = [mark && `${i + 1}: ${mark}`, `${i + 1}`]
              .find((one) => one && ctx.measureText(one).width < room);
          if (text) ctx.fillText(text, x + 3, top + 2);
        });
      });
    },
  };
}

function dateAxis(runs, dateOf) {
  const byTime = new Map(runs.map((run) => [run.time, run]));
  const times = [...byTime.keys()];
  const margin = (times.at(-1) - times[0]) / 40;
  return {
    type: 'linear',
    min: times[0] - margin,
    max: times.at(-1) + margin,
    afterBuildTicks: (scale) => spacedTicks(scale, times, (time) => time, 40),
    ticks: {callback: (time) => dateOf(byTime.get(time)), autoSkip: false, minRotation: 45},
  };
}

function routesAndDays(cases, runCount) {
  const byDays = groupBy(groupBy(cases, ({route}) => route).values(), (own) => {
    const days = own.map(({series}) => dayOf(series.device.run));
    if (days.length === runCount) return 'every run';
    return days.length > 3 ? `${days.length} runs from ${days[0]} to ${days.at(-1)}` :
      unique(days).join(', ');
  });
  return [...byDays].map(
      ([days, routes]) => `${routes.map(([{route}]) => route).join(', ')} (${days})`).join('; ');
}

// The run from which changes count: the baseline if it is a sound run of this machine, or else the
// first sound one. A route that has no time there counts from the first run in which it has one.
function zeroOf(sizes, baseline) {
  const sound = sizes.filter(({cases}) => cases.some(isMeasured) && !cases.some(isDisturbed));
  const zero = sound.find(({series}) => series.device === baseline) ?? sound[0];
  const caseFor = (record) => [zero, ...sound].map((size) => caseNamed(size, record.route))
      .find((other) => distance(record, other) !== null);
  return zero && {run: zero.series.device.run, caseFor};
}

// On the axis of all routes' times, a few percent cannot be seen; this chart is for those.
function changePlot(series, zero, dateOf) {
  const text = (value, digits) => changeText(series, value, digits);
  return {
    title: `Change in ${series.byCost ? 'cost' : 'time'} since ${dateOf(zero.run)}`,
    text,
    yOf: (record) => changeOf(record, zero.caseFor(record)),
    axisOf: () => (
      {suggestedMin: -5, suggestedMax: 5, ticks: {callback: (value) => text(value, roundFigure)}}),
    numbers: (record) => ({...caseNumbers(record), ...changeColumns(record, zero.caseFor(record))}),
  };
}

function timePlot(series) {
  const [quantity] = quantitiesOf(series);
  return {
    ...quantity,
    yOf: (record) => readingOf(quantity, record).value,
    axisOf: (values) => valueAxis(quantity, values),
    numbers: caseNumbers,
  };
}

function trendCard(view) {
  const {device, series, size, baseline, hidden} = view;
  const sizes = device.history.flatMap((one) => sizeOn(one, size) ?? []);
  const runs = sizes.map((one) => one.series.device.run);
  const cases = sizes.flatMap((one) => one.cases);
  if (unique(runs.map(({time}) => time)).length < 2 || !cases.some(isMeasured)) return null;
  const dateOf = runs.at(-1).time - runs[0].time < 72 * HOUR ? minuteOf : dayOf;
  const changes = changesOver(sizes, dateOf);
  const sentences = changeSentences(changes, device);
  const where = (some) => routesAndDays(some, runs.length);
  const disturbed = disturbedSentence(cases, where);
  const zero = zeroOf(sizes, baseline);

  const configuration = (plot) => {
    const lines = routesOf(cases.filter(isMeasured)).map((route) => routeLine(route,
        cases.filter((record) => record.route === route.route).map(
            (record) => ({x: record.series.device.run.time, y: plot.yOf(record), record})),
        hidden));
    const titleOf = ({record: {series: {device: {run, driver}}}}) =>
      [`${minuteOf(run)}, ${run.file}`, `driver ${driver}`];
    const scales = {x: dateAxis(runs, dateOf), y: plot.axisOf(shownPoints(lines).map(({y}) => y))};
    return readingChart(lines, [changeMarks(changes)], {scales}, plot, titleOf);
  };
  const figureOf = (plot) => plot && chartFigure({
    title: plot.title,
    series,
    size,
    cases,
    where,
    hidden,
    about: sentences,
    legend: true,
    height: () => 400,
    configure: () => configuration(plot),
    numbers: plot.numbers,
  });
  return card(`${device.hardware}, ${runs.length} runs`, `${series.title} · ${size.name}`,
      routeLegend(view, cases, 'trend'),
      element('div', {className: 'columns'},
          [timePlot(series), zero && changePlot(series, zero, dateOf)].map(figureOf)),
      sentences.map((sentence) => element('p', {}, sentence)),
      missingList(cases, where),
      disturbed && caveat(disturbed));
}
