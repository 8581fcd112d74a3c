// How strategies look, from the result files' catalogue, and the page's theme.

// A marker as Chart.js's point style and rotation.
const POINTS = new Map([
  ['circle', ['circle', 0]], ['square', ['rect', 0]], ['diamond', ['rectRot', 0]],
  ['triangle', ['triangle', 0]], ['triangle-down', ['triangle', 180]], ['cross', ['crossRot', 0]],
  ['plus', ['cross', 0]], ['star', ['star', 0]],
]);

const STRATEGIES = new Map(page.strategies.map((entry, order) => [entry.name, {...entry, order}]));

const strategyOf = (record) => STRATEGIES.get(record.strategy);
const goesThroughHost = (record) => strategyOf(record).route === 'host';

let palette;  // of the theme that was last applied

// A split case has its strategy's colour, with a hollow point and a dash of its own.
function lookOf(record) {
  const colour = palette.get(strategyOf(record).colour);
  const [point, rotation] = POINTS.get(strategyOf(record).marker);
  const dash = goesThroughHost(record) ? [6, 3] : [];
  return record.split ? {colour, point, rotation, fill: 'transparent', dash: [9, 3, 2, 3]} :
                        {colour, point, rotation, fill: colour, dash};
}

// A route as a line of Chart.js.
function routeLine(record, data, hidden) {
  const look = lookOf(record);
  return {
    label: record.route,
    data,
    hidden: hidden.has(record.route),
    borderColor: look.colour,
    backgroundColor: look.fill,
    borderDash: look.dash,
    borderWidth: 1.8,
    pointBorderWidth: 1.5,
    pointStyle: look.point,
    pointRotation: look.rotation,
    rotation: look.rotation,
    pointRadius: data.length > 40 ? 2.5 : 4,
    pointHoverRadius: 6,
  };
}

// The points that an axis has to hold: those of the lines that are shown, or of all if none is.
function shownPoints(lines) {
  const pointsOf = (some) => some.flatMap(({data}) => data).filter(({y}) => y !== null);
  const shown = pointsOf(lines.filter(({hidden}) => !hidden));
  return shown.length > 0 ? shown : pointsOf(lines);
}

// One record for each route among the cases: first those that stay on the device, then those
// through the host, then those without OpenCL.
function routesOf(cases) {
  const kind = (record) => record.opencl ? Number(goesThroughHost(record)) : 2;
  return [...new Map(cases.map((record) => [record.route, record])).values()].sort((a, b) =>
    kind(a) - kind(b) || strategyOf(a).order - strategyOf(b).order ||
        a.route.localeCompare(b.route));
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
  return element('span', {className: 'route', title: strategyOf(record).summary},
      canvas, record.route);
}

// Buttons that hide a route from the charts, and show it again.
function routeLegend(view, cases, idPrefix) {
  const byRoute = groupBy(cases, (record) => record.route);
  return element('div', {className: 'legend'}, routesOf(cases).map((record, i) => {
    const hidden = view.hidden.has(record.route);
    const others = [...view.hidden].filter((route) => route !== record.route);
    const timed = byRoute.get(record.route).some(isMeasured);
    return element('button', {
      id: `${idPrefix}-${i}`,
      type: 'button',
      disabled: !timed,
      ariaPressed: String(!hidden),
      onclick: () => changeView(view, {hide: hidden ? others : [...others, record.route]}),
    }, routeLabel(record), !timed && ' (no time)');
  }));
}

function applyTheme() {
  palette = paletteOfTheme();
  Object.assign(Chart.defaults, {
    color: themeColour('faint'),
    borderColor: themeColour('rule'),
    animation: false,
    maintainAspectRatio: false,
  });
  Chart.defaults.scale.grid.color = themeColour('rule');
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
}
