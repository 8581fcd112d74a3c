// A chart on the page. It is an object with:
//   title, series, size   what it shows; `size` is left out if it shows several
//   cases                 all that it is about, with those that are hidden or have no time
//   where(some)           optional: names some of those cases
//   hidden                optional: the routes that the reader has hidden
//   about                 more lines for its picture
//   legend                whether its picture needs one
//   height(width), configure()   its height, and Chart.js's configuration
//   numbers(record)       the rows of its CSV for one case

function configured(chart, plugins) {
  const configuration = chart.configure();
  configuration.options.plugins = {
    legend: {display: false},
    ...configuration.options.plugins,
    ...plugins,
  };
  return configuration;
}

// Chart.js sizes a chart by its parent, so charts wait here until their boxes are on the page.
const waitingCharts = [];

function chartFigure(chart) {
  const canvas = element('canvas', {role: 'img', ariaLabel: chart.title});
  const box = element('div', {className: 'chart'}, canvas);
  const fitHeight = () => box.style.height = `${Math.ceil(chart.height(box.clientWidth))}px`;
  waitingCharts.push(() => {
    fitHeight();
    const configuration = configured(chart);
    configuration.options.onResize = fitHeight;
    new Chart(canvas, configuration);
  });
  return element('figure', {}, element('figcaption', {}, chart.title), box, saveButtons(chart));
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

const ruler = element('canvas', {}).getContext('2d');

// Chart.js wraps no text. A word that is too long for a line is broken too.
function wrapped(text, width, font = '12px') {
  ruler.font = `${font} ${Chart.defaults.font.family}`;
  const fits = (line) => ruler.measureText(line.trimEnd()).width <= width;
  const lines = [];
  for (const piece of text.split(/(?<= )/).flatMap((word) => fits(word) ? word : [...word])) {
    if (lines.length > 0 && fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}
