// Several devices: the overview, and each route side by side, against the chosen baseline.

const MAX_DEVICE_COLUMNS = 5;

// How far a case is from another: by their times' ratio, as its logarithm, or by their costs'
// difference, since costs can be zero or less. Null unless both have the figure, by one method and
// under the load that was asked for.
function distance(series, record, other) {
  const [own, theirs] = [record?.ranked, other?.ranked];
  if (own === undefined || theirs === undefined || record.series.method !== other.series.method ||
      [record, other].some(({flags}) => flags.includes('uncalibrated'))) return null;
  return series.byCost ? own - theirs : Math.log(own / theirs);
}

function distanceText(series, far) {
  if (far === null) return '';
  return series.byCost ? signed(far, duration(far)) : `${figure(Math.exp(far))}×`;
}

const standing = (series, record, other) => distanceText(series, distance(series, record, other));

function deviceLink(view, device) {
  const link = element('a', {href: addressFrom(view, {device: device.name})}, device.name);
  link.ariaCurrent = String(device === view.device);
  return [link, device === view.baseline && [' ', faint('(baseline)')]];
}

function meter(text, value, longest, colour) {
  const bar = element('i', {});
  bar.style.width = `${value > 0 ? 100 * value / longest : 0}%`;
  bar.style.backgroundColor = colour;
  return element('div', {className: 'meter'}, text, bar);
}

// A row for each device, the fastest first; for the runs of one machine, the newest first.
function deviceRows({series, size, device, baseline}) {
  const theirs = sameJobOn(baseline, series);
  const rows = page.devices.map((one) => {
    const own = sameJobOn(one, series);
    const here = sizeNamed(own, size.name);
    const distances = (own ? casesOf(own) : []).flatMap((record) => {
      const other = caseNamed(sizeNamed(theirs, record.size.name), record.route);
      return isDisturbed(record) || isDisturbed(other) ? [] : distance(series, record, other) ?? [];
    });
    const best = caseNamed(here, own?.verdict.rows.find((row) => row.size === size.name)?.route);
    return {device: one, own, here, best, distances};
  });
  const rank = (row) => device.history.length === rows.length ? -row.device.run.time :
    row.best?.ranked ?? Number.MAX_VALUE;
  return rows.sort((a, b) => rank(a) - rank(b));
}

function overviewCard(view, rows) {
  const {series, size} = view;
  const slowest = greatest(rows.map(({best}) => best?.ranked ?? 0));
  const time = ({best}) => best &&
      meter(optionalDuration(best.ranked), best.ranked, slowest, lookOf(best).colour);
  const overall = ({distances}) => distances.length > 0 && [distanceText(series, mean(distances)),
    faint(` over ${distances.length} ${distances.length > 1 ? 'cases' : 'case'}`)];
  const winner = ({own, here, best}) => {
    if (best) return [routeLabel(best), ' ', flagList(best)];
    if (here?.cases.some(isDisturbed)) return faint('no winner: disturbed');
    const failed = here?.cases.find(isRoute);
    return failed ? foldedReason(failed) : faint(own ? 'not run' : 'ran other jobs');
  };
  const cautions = groupBy(rows.flatMap(({device}) => device.run.caveats.map(
      (text) => ({text, name: device.name}))), ({text}) => text);
  const named = (some) => some.length > 3 ? `${some.length} of the ${rows.length} devices` :
    some.map(({name}) => name).join('; ');
  const kind = view.device.history.length === rows.length ? 'runs of one machine' : 'devices';
  return card(`${rows.length} ${kind} at ${size.name}`, series.title,
      table([
        {title: 'Device', cell: ({device}) => deviceLink(view, device)},
        {title: 'Best OpenCL route', cell: winner},
        {title: series.byCost ? 'Its cost' : 'Its median', cell: time},
        {title: 'Against the baseline', cell: overall},
        {title: 'Driver', cell: ({device}) => device.driver},
        {title: 'Date', cell: ({device}) => element('time', {}, dayOf(device.run))},
      ], rows),
      note('“Against the baseline” is ', series.byCost ?
        'the mean difference in cost' : 'the geometric mean of the ratios of times',
      ', over all routes and sizes that both measured alike and undisturbed. Higher is slower.'),
      flagNotes(rows.flatMap(({best, here}) => best ?? here?.cases.filter(isDisturbed) ?? [])),
      [...cautions].map(([text, some]) => caveat(`${named(some)}: ${text}`)));
}

function sideBySideCard(view, allRows) {
  const {series, size, baseline} = view;
  const rows = allRows.filter(({here}) => here);
  if (rows.length < 2) return null;
  const theirs = rows.find(({device}) => device === baseline)?.here;
  const routes = routesOf(rows.flatMap(({here}) => here.cases)).map((record) => ({
    record,
    slowest: greatest(rows.map(({here}) => caseNamed(here, record.route)?.ranked ?? 0)),
  }));
  const cell = ({device, here}, {record: {route}, slowest}) => {
    const record = caseNamed(here, route);
    if (!record) return faint('not run');
    if (!isMeasured(record)) return foldedReason(record);
    const ratio = device !== baseline && standing(series, record, caseNamed(theirs, route));
    return [meter([optionalDuration(record.ranked), ratio && [' ', faint(ratio)]],
        record.ranked, slowest, lookOf(record).colour), flagList(record)];
  };
  const name = ({device}) => device.name + (device === baseline ? ' (baseline)' : '');
  const grid = rows.length <= MAX_DEVICE_COLUMNS ?
    table([{title: 'Route', cell: ({record}) => routeLabel(record)},
      ...rows.map((row) => ({title: name(row), cell: (route) => cell(row, route)}))], routes) :
    table([{title: 'Device', cell: ({device}) => deviceLink(view, device)},
      ...routes.map((route) => ({title: route.record.route, cell: (row) => cell(row, route)}))],
    rows);
  return card(`${series.byCost ? 'Cost' : 'Median time'} per frame, against ${baseline.name}`,
      `${series.title} · ${size.name}`, grid, flagNotes(rows.flatMap(({here}) => here.cases)));
}
