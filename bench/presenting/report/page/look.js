// One colour, point and dash for each strategy, and what all charts share.

// Okabe and Ito's colours, with three more. Points and dashes tell apart what colour alone cannot.
const STRATEGY_LOOKS = new Map([
  ['external-memory', {colour: '#D55E00', point: 'rectRot'}],
  ['shared-image', {colour: '#0072B2', point: 'circle'}],
  ['shared-copy', {colour: '#56B4E9', point: 'rect'}],
  ['shared-buffer', {colour: '#009E73', point: 'triangle'}],
  ['striped', {colour: '#785EF0', point: 'crossRot', host: true}],
  ['mapped-pbo', {colour: '#E69F00', point: 'circle', host: true}],
  ['pbo-write', {colour: '#AA4499', point: 'rect', host: true}],
  ['mapped-host', {colour: '#999933', point: 'triangle', rotation: 180, host: true}],
  ['readback', {colour: '#CC79A7', point: 'cross', host: true}],
  ['gl-compute', {colour: '#808080', point: 'star'}],
]);
const OTHER_LOOK = {colour: '#A6761D', point: 'rectRounded'};

const themeColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

// A split case has its strategy's colour, with a hollow point and a dash of its own.
function lookOf(record) {
  const look = STRATEGY_LOOKS.get(record.strategy ?? record.route) ?? OTHER_LOOK;
  if (record.split) return {...look, fill: 'transparent', dash: [9, 3, 2, 3]};
  return {...look, fill: look.colour, dash: look.host ? [6, 3] : []};
}

// One record for each route among the cases, in the order of the list above.
function routesOf(cases) {
  const order = [...STRATEGY_LOOKS.keys()];
  const rank = (record) => order.includes(record.strategy) ? order.indexOf(record.strategy) :
                                                             order.length;
  return [...new Map(cases.map((record) => [record.route, record])).values()]
      .sort((a, b) => rank(a) - rank(b) || a.route.localeCompare(b.route));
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
