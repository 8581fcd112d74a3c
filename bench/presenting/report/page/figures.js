// A chart on the page, and saved: as a picture that stands alone, or as its numbers.
//
// A chart is {title, series, size, height, legend, manyRuns, about, configure(), numbers()}.
// `configure` gives Chart.js's configuration, `numbers` the rows of the CSV, and `about` holds more
// lines for the picture.

const ROW_HEIGHT = 28;
const AXIS_HEIGHT = 84;
const PICTURE_WIDTH = 1000;

function configured(chart, plugins) {
  const configuration = chart.configure();
  configuration.options.plugins = {
    title: {display: true, text: chart.title, align: 'start', color: themeColour('ink')},
    legend: {display: false},
    ...configuration.options.plugins,
    ...plugins,
  };
  return configuration;
}

// Chart.js does not wrap a title.
const wrapped = (text) => text.match(/\S.{0,129}(?=\s|$)|\S{1,130}/gu) ?? [];

function captionOf({series, size, about, manyRuns}) {
  const {hardware, driver, run} = series.device;
  const device = manyRuns ? [hardware] :
    [run.label, hardware, driver && `driver ${driver}`, dayOf(run)];
  return [
    device.filter((part) => part).join(' · '),
    [series.title, size?.name, 'measured by glclbench'].filter((part) => part).join(' · '),
    ...about ?? [],
    ...run.caveats,
  ].flatMap(wrapped);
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
  const caption = captionOf(chart);
  const configuration = configured(chart, {
    subtitle: {display: true, text: caption, align: 'start', padding: {bottom: 12}},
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
  options.plugins.title.font = {size: 16};
  Object.assign(options, {responsive: false, devicePixelRatio: 2});
  options.layout = {padding: {left: 16, right: 16, top: 6, bottom: 10, ...options.layout?.padding}};
  configuration.plugins = [paper, ...configuration.plugins ?? []];
  const height = chart.height + 15 * caption.length + (chart.legend ? 110 : 40);
  const drawn = new Chart(element('canvas', {width: PICTURE_WIDTH, height}), configuration);
  const picture = drawn.toBase64Image();
  drawn.destroy();
  document.documentElement.classList.remove('light');
  applyTheme();
  return picture;
}

// As `glclbench csv` writes it: a spreadsheet must not take text for a formula.
function csvCell(value) {
  if (typeof value !== 'string') return value ?? '';
  const text = /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function csvOf(chart) {
  const rows = chart.numbers();
  const columns = unique(rows.flatMap(Object.keys));
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  const text = lines.map((line) => `${line.map(csvCell).join(',')}\r\n`).join('');
  return `data:text/csv;charset=utf-8,${encodeURIComponent(text)}`;
}

// The columns that say which case a row of numbers belongs to.
function caseColumns({series: {device, job}, size, route, status, reason, flags}) {
  return {
    device: device.name,
    driver: device.driver,
    date: device.run.date,
    ...Object.fromEntries(page.axes.map(({name, title}) => [title.toLowerCase(), job[name]])),
    width: size.width,
    height: size.height,
    route,
    status,
    reason,
    flags: flags?.join(' '),
  };
}

function caseNumbers(record) {
  return {
    ...caseColumns(record),
    median_us: record.median,
    p05_us: record.p05,
    p95_us: record.p95,
    cost_us: record.cost,
    gb_per_s: record.median && gigabytesPerSecond(record.size, record.median),
    limit_us: record.bound,
    answer_after_us: record.answer,
    held_us: record.held,
    late_share: record.late,
  };
}

function saveButton(chart, text, extension, contentOf) {
  const name = [chart.title.replace(/ \(.*/, ''), chart.series.device.hardware, chart.size?.name]
      .join(' ').toLowerCase().replace('×', 'x').match(/[a-z0-9]+/g).join('-').slice(0, 100);
  const onclick = () => element('a', {href: contentOf(chart), download: name + extension}).click();
  return element('button', {type: 'button', ariaLabel: `${text}: ${chart.title}`, onclick}, text);
}

// Chart.js sizes a chart by its parent, so charts wait here until their boxes are on the page.
const waitingCharts = [];

function chartFigure(chart) {
  const canvas = element('canvas', {role: 'img', ariaLabel: chart.title});
  waitingCharts.push(() => new Chart(canvas, configured(chart)));
  const box = element('div', {className: 'chart'}, canvas);
  box.style.height = `${chart.height}px`;
  return element('figure', {}, box, element('div', {className: 'save'},
      saveButton(chart, 'Save picture', '.png', pictureOf),
      saveButton(chart, 'Save CSV', '.csv', csvOf)));
}

const drawWaitingCharts = () => waitingCharts.splice(0).forEach((draw) => draw());
const destroyCharts = () => Object.values(Chart.instances).forEach((chart) => chart.destroy());

// Runs a plugin's `draw` with those settings of the canvas, and puts the old ones back.
function drawWith(context, settings, draw) {
  context.save();
  Object.assign(context, {font: `11px ${Chart.defaults.font.family}`}, settings);
  draw();
  context.restore();
}
