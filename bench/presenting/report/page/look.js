// One colour, point and dash for each strategy, and what all charts share.

// A marker as Chart.js's point style and rotation.
const POINTS = new Map([
  ['circle', ['circle', 0]], ['square', ['rect', 0]], ['diamond', ['rectRot', 0]],
  ['triangle', ['triangle', 0]], ['triangle-down', ['triangle', 180]], ['cross', ['crossRot', 0]],
  ['plus', ['cross', 0]], ['star', ['star', 0]],
]);
const STRATEGIES = new Map(page.strategies.map((entry, order) => [entry.name, {...entry, order}]));

const strategyOf = (record) => STRATEGIES.get(record.strategy ?? record.route);
const goesThroughHost = (record) => strategyOf(record)?.route === 'host';
const themeColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

// A split case has its strategy's colour, with a hollow point and a dash of its own.
function lookOf(record) {
  const {colour, marker} = strategyOf(record);
  const [point, rotation] = POINTS.get(marker);
  const dash = goesThroughHost(record) ? [6, 3] : [];
  return record.split ? {colour, point, rotation, fill: 'transparent', dash: [9, 3, 2, 3]} :
                        {colour, point, rotation, fill: colour, dash};
}

// One record for each route among the cases, in the catalogue's order.
function routesOf(cases) {
  return [...new Map(cases.map((record) => [record.route, record])).values()]
      .sort((a, b) => strategyOf(a).order - strategyOf(b).order || a.route.localeCompare(b.route));
}

function strokeLine(context, x0, y0, x1, y1) {
  context.beginPath();
  context.moveTo(x0, y0);
  context.lineTo(x1, y1);
  context.stroke();
}

// The route's name after a piece of its line.
function routeLabel(record) {
  const look = lookOf(record);
  const canvas = element('canvas', {width: 60, height: 28});
  const context = canvas.getContext('2d');
  context.scale(2, 2);
  Object.assign(context, {strokeStyle: look.colour, fillStyle: look.fill, lineWidth: 1.6});
  context.setLineDash(look.dash);
  strokeLine(context, 0, 7, 30, 7);
  context.setLineDash([]);
  const point = {pointStyle: look.point, rotation: look.rotation, radius: 4.5, borderWidth: 1};
  Chart.helpers.drawPoint(context, point, 15, 7);
  return element('span', {className: 'route'}, canvas, record.route);
}

function applyTheme() {
  Object.assign(Chart.defaults, {
    color: themeColour('faint'),
    borderColor: themeColour('rule'),
    animation: false,
    maintainAspectRatio: false,
  });
  Chart.defaults.scale.grid.color = themeColour('rule');
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.plugins.legend.display = false;
}

// Chart.js sizes a chart by its parent, so charts wait here until their boxes are on the page.
const waitingCharts = [];

function chartBox(description, height, configuration) {
  const canvas = element('canvas', {role: 'img', ariaLabel: description});
  waitingCharts.push(() => new Chart(canvas, configuration));
  const box = element('div', {className: 'chart'}, canvas);
  box.style.height = `${height}px`;
  return box;
}

const drawWaitingCharts = () => waitingCharts.splice(0).forEach((draw) => draw());
const destroyCharts = () => Object.values(Chart.instances).forEach((chart) => chart.destroy());
