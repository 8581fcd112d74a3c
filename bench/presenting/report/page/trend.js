// One machine's runs over time, with the changes of its drivers.

const HOUR = 3600e3;

// Each run that had other drivers than the one before.
function driverChanges(history) {
  return history.slice(1).map((device, i) => ({device, before: history[i].driver}))
      .filter(({device, before}) => device.driver !== before);
}

// A numbered line at each change; the text by the chart says what the numbers stand for.
function driverMarks(changes) {
  return {
    id: 'driverMarks',
    beforeDatasetsDraw({ctx, scales, chartArea: {top, bottom, right}}) {
      const ink = themeColour('ink');
      drawWith(ctx, {strokeStyle: ink, fillStyle: ink, textBaseline: 'top'}, () => {
        ctx.setLineDash([4, 3]);
        const xs = changes.map(({device}) => scales.x.getPixelForValue(device.run.time));
        xs.forEach((x, i) => {
          strokeLine(ctx, x, top, x, bottom);
          const long = `${i + 1}: driver ${changes[i].device.driver}`;
          const fits = x + 6 + ctx.measureText(long).width < (xs[i + 1] ?? right);
          ctx.fillText(fits ? long : i + 1, x + 3, top + 2);
        });
      });
    },
  };
}

function dateAxis(history) {
  const runs = new Map(history.map(({run}) => [run.time, run]));
  const times = [...runs.keys()];
  const span = times.at(-1) - times[0];
  const name = span < 72 * HOUR ? minuteOf : dayOf;
  return {
    type: 'linear',
    min: times[0] - span / 40,
    max: times.at(-1) + span / 40,
    afterBuildTicks: (scale) => spacedTicks(scale, times, (time) => time, 40),
    ticks: {callback: (time) => name(runs.get(time)), autoSkip: false, minRotation: 45},
  };
}

// On the axis of all routes' times, a few percent cannot be seen; the second chart is for those.
function changeOf(series) {
  return series.byCost ? {
    title: 'Change in cost since the first run',
    y: (far) => far,
    text: (value, digits) => signed(value, duration(value, digits)),
  } : {
    title: 'Change in time since the first run',
    y: (far) => 100 * Math.expm1(far),
    text: (value, digits = figure) => signed(value, `${digits(value)}%`),
  };
}

function routesAndDays(cases, runCount) {
  const runs = unique(cases.map(({series}) => series.device.run));
  let days = unique(runs.map(dayOf)).join(', ');
  if (runs.length > 3) days = `${runs.length} runs, the last on ${dayOf(runs.at(-1))}`;
  if (runs.length === runCount) days = 'every run';
  return `${unique(cases.map(({route}) => route)).join(', ')} (${days})`;
}

function trendCard(view) {
  const {device: {history}, series, size, hidden} = view;
  const runs = history
      .map((device) => ({device, here: sizeNamed(sameJobOn(device, series), size.name)}))
      .filter(({here}) => here);
  const cases = runs.flatMap(({here}) => here.cases);
  if (unique(runs.map(({device}) => device.run.time)).length < 2 || !cases.some(isMeasured)) {
    return null;
  }
  const [quantity] = quantitiesOf(series);
  const change = changeOf(series);
  const changes = driverChanges(history);
  const sentences = changes.map(({device, before}, i) =>
    `${i + 1}. ${dayOf(device.run)}: the driver changed from ${before} to ${device.driver}.`);
  if (changes.length === 0) sentences.push(`Every run had the same driver: ${history[0].driver}`);
  const where = (some) => routesAndDays(some, runs.length);
  const disturbed = disturbedSentence(cases, where);

  const configuration = (shown, yOf, axisOf) => {
    const lines = routesOf(cases.filter(isMeasured)).map((route) => {
      const own = cases.filter((record) => record.route === route.route);
      const firstLike = (record) => own.find((other) => distance(series, record, other) !== null);
      return routeLine(route, own.map((record) => (
        {x: record.series.device.run.time, y: yOf(record, firstLike(record)), record})), hidden);
    });
    const values = lines.flatMap(({data}) => data.flatMap(({y}) => y ?? []));
    const titleOf = ({record: {series: {device: {run, driver}}}}) =>
      [`${minuteOf(run)}, ${run.file}`, `driver ${driver}`];
    const scales = {x: dateAxis(history), y: axisOf(values)};
    return readingChart(lines, [driverMarks(changes)], {scales}, shown, titleOf);
  };
  const figureOf = (shown, yOf, axisOf) => chartFigure({
    title: shown.title,
    series,
    size,
    height: 420,
    legend: true,
    manyRuns: true,
    about: [...sentences, disturbed],
    configure: () => configuration(shown, yOf, axisOf),
    numbers: () => cases.filter((record) => !hidden.has(record.route)).map(caseNumbers),
  });
  const changeY = (record, first) => {
    const far = distance(series, record, first);
    return far === null ? null : change.y(far);
  };
  return card(`${view.device.hardware}, ${runs.length} runs`, `${series.title} · ${size.name}`,
      routeLegend(view, cases, 'trend'),
      element('div', {className: 'columns'},
          figureOf(quantity, (record) => readingOf(quantity, record).value,
              (values) => valueAxis(quantity, values)),
          figureOf(change, changeY, () => ({
            suggestedMin: -5,
            suggestedMax: 5,
            ticks: {callback: (value) => change.text(value, roundFigure)},
          }))),
      sentences.map((sentence) => element('p', {}, sentence)),
      missingList(cases, where),
      disturbed && caveat(disturbed));
}
