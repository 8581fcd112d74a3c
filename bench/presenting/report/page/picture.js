// A chart as a picture that stands alone: what was measured, where, and how far to trust it.

const PICTURE_WIDTH = 1000;
const PICTURE_MARGIN = 16;
const MOST_SOURCES = 6;

const devicesOf = (cases) => unique(cases.map(({series}) => series.device));
const dotted = (...parts) => parts.filter((part) => part).join(' · ');

// A line for each machine; of many, for each model.
function sourceLines(devices) {
  const few = unique(devices.map(({machine}) => machine)).length <= MOST_SOURCES;
  const sources = groupBy(devices, ({machine, hardware}) => few ? machine : hardware);
  return [...sources.values()].map((own) => {
    const all = (valueOf) => abridged(unique(own.map(valueOf)).filter((value) => value));
    const days = own.map(({run}) => dayOf(run)).sort();
    const drivers = all(({driver}) => driver);
    return dotted(all(({run}) => run.label), own[0].hardware, drivers && `driver ${drivers}`,
        unique([days[0], days.at(-1)]).join(' to '));
  });
}

function captionOf({series, size, cases, hidden, about, where = (s) => routesWithin(s, cases)}) {
  const left = unique(cases.map(({route}) => route)).filter((route) => hidden?.has(route));
  const shown = cases.filter(({route}) => !left.includes(route));
  return [
    disturbedSentence(shown, where),
    ...unique(sourceLines(devicesOf(cases))),
    dotted(series.title, size?.name, 'measured by glclbench'),
    ...about,
    left.length > 0 && `Hidden from this chart: ${left.join(', ')}.`,
    ...missingSentences(shown, where),
    ...flagSentences(shown, where),
    ...cautionSentences(unique(cases.map((record) => record.series))),
  ].filter((text) => text);
}

const paper = {
  id: 'paper',
  beforeDraw({ctx, width, height}) {
    drawWith(ctx, {fillStyle: themeColour('card')}, () => ctx.fillRect(0, 0, width, height));
  },
};

// Of one size and on white, whatever the reader's screen and theme.
function pictureOf(chart) {
  document.documentElement.classList.add('light');
  applyTheme();
  // A chart's own padding, for the text beside it, narrows the headings too.
  const room = PICTURE_WIDTH - 2 * PICTURE_MARGIN - 60;
  const title = wrapped(chart.title, room, 'bold 16px');
  const caption = captionOf(chart).flatMap((text) => wrapped(text, room));
  const heading = {display: true, align: 'start'};
  const configuration = configured(chart, {
    title: {...heading, text: title, color: themeColour('ink'), font: {size: 16}},
    subtitle: {...heading, text: caption, padding: {bottom: 12}},
    legend: {
      display: Boolean(chart.legend),
      position: 'bottom',
      labels: {
        usePointStyle: true,
        boxHeight: 8,
        filter: (item, {datasets}) => !item.hidden && !datasets[item.datasetIndex].isBound,
      },
    },
  });
  const {options} = configuration;
  Object.assign(options, {responsive: false, devicePixelRatio: 2});
  options.layout = {padding: {
    left: PICTURE_MARGIN, right: PICTURE_MARGIN, top: 6, bottom: 10, ...options.layout?.padding,
  }};
  configuration.plugins = [paper, ...configuration.plugins ?? []];
  const height = chart.height(PICTURE_WIDTH) + 20 * title.length + LINE_HEIGHT * caption.length +
      (chart.legend ? 110 : 40);
  const drawn = new Chart(element('canvas', {width: PICTURE_WIDTH, height}), configuration);
  const picture = drawn.toBase64Image();
  drawn.destroy();
  document.documentElement.classList.remove('light');
  applyTheme();
  return picture;
}
