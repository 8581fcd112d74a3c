// The parts of the page that are text and tables.

const optionalDuration = (time) => time === null || time === undefined ? '' : duration(time);

function answerCard({device, verdict}) {
  const winners = table([
    {title: 'Size', cell: (row) => row.size},
    {title: 'Best OpenCL route', cell: routeLabel},
    {title: 'Median', cell: (row) => row.time, number: true},
    {title: `Against ${verdict.baseline}`, cell: (row) => row.baseline, number: true},
    {title: 'Lead', cell: (row) => row.lead},
  ], verdict.rows);
  return card(device,
      device.machine.caveats.map(caveat),
      element('p', {className: 'headline'}, verdict.headline),
      verdict.rows.length > 0 ? winners : null,
      verdict.notes.map((note) => element('p', {}, note)),
      verdict.caution ? caveat(verdict.caution) : null);
}

function figureCard({device, size, latency, fits}) {
  const cases = size.cases.filter(isMeasured);
  if (cases.length === 0) return null;
  const fitted = (text) => (record) => {
    const fit = fits.find(({route}) => route === record.route);
    return fit && text(fit);
  };
  const numbers = [
    ['Median', (record) => duration(record.median)],
    ['p05 – p95', (record) => `${duration(record.p05)} – ${duration(record.p95)}`],
    ['GB/s', (record) => figure(gigabytesPerSecond(size, record.median))],
    ['To best', (record) => `${figure(record.median / cases[0].median)}×`],
    ['Of limit', ({bound, median}) => bound && `${Math.round(100 * bound / median)}%`],
    ['Frames/s', (record) => !latency && figure(1e6 / record.median)],
    ['Rendering', (record) => optionalDuration(record.render)],
    ['Added latency', (record) => optionalDuration(record.added)],
    ['Set-up', (record) => optionalDuration(record.setup)],
    ['Fixed cost', fitted((fit) => duration(fit.fixed))],
    ['µs/MB', fitted((fit) => figure(fit.slope))],
    ['Zero-copy', fitted((fit) => fit.zeroCopy)],
  ];
  return card(device, table([
    {title: 'Route', cell: routeLabel},
    ...numbers.map(([title, cell]) => ({title, cell, number: true})),
    {title: 'Flags', cell: (record) => record.flags.join(', ')},
  ], cases));
}

// `views` are the series of several devices, each with its `size`.
function sideBySideCard(views) {
  const recordOn = ({size}, route) => size.cases.find((record) => record.route === route.route);
  const columns = views.map((view, column) => ({
    title: view.device.name,
    cell(route) {
      const record = recordOn(view, route);
      if (!record?.median) return element('span', {className: 'faint'}, record?.status ?? 'not run');
      const times = views.map((other) => recordOn(other, route)?.median ?? 0);
      const ratio = column > 0 && times[0] ? ` ${figure(record.median / times[0])}×` : '';
      const bar = element('i', {});
      bar.style.width = `${100 * record.median / Math.max(...times)}%`;
      bar.style.background = lookOf(record).colour;
      return element('div', {className: 'meter'},
          duration(record.median), element('span', {className: 'faint'}, ratio), bar);
    },
  }));
  const routes = routesOf(views.flatMap(({size}) => size.cases));
  return element('div', {className: 'card'},
      table([{title: 'Route', cell: routeLabel}, ...columns], routes));
}

// Names the axes on which `some` cases are only a part of `all`.
function partOf(some, all) {
  const parts = [...page.axes.map(({name}) => name), 'size'].map((axis) => {
    const values = (cases) => unique(cases.map((record) => record[axis]));
    return values(some).length < values(all).length ? values(some).join(', ') : '';
  }).filter((part) => part);
  return parts.length > 0 ? ` (${parts.join('; ')})` : '';
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function reasonsOf(cases) {
  const groups = groupBy(cases.filter((record) => !isMeasured(record)),
      (record) => `${record.status} ${record.reason}`);
  const reasons = [...groups.values()].map((group) => {
    const {status, reason, command} = group[0];
    const failed = status !== 'unsupported' && status !== 'interrupted';
    return element('p', {},
        element('span', {className: failed ? 'bad' : 'faint'}, status + partOf(group, cases)),
        reason ? `: ${reason}` : null,
        command ? [element('br', {}), element('code', {}, command)] : null);
  });
  return reasons.length > 0 ? reasons : element('span', {className: 'faint'}, 'ok');
}

function supportCard(device, allSeries) {
  const cases = allSeries.filter((series) => series.device === device).flatMap(
      ({job, sizes}) => sizes.flatMap((size) => size.cases.map(
          (record) => ({...record, ...job, size: size.name}))));
  const byRoute = groupBy(cases, (record) => record.route);
  const rows = routesOf(cases).map(({route}) => byRoute.get(route));
  return card(device, table([
    {title: 'Route', cell: (row) => routeLabel(row[0])},
    {
      title: 'Measured',
      cell: (row) => `${row.filter(isMeasured).length} of ${row.length}`,
      number: true,
    },
    {title: 'Status', cell: reasonsOf},
  ], rows));
}

function limitCard(views) {
  const rows = page.limits.filter(({name}) => views.some(({size}) => size.limits[name]));
  if (rows.length === 0) return null;
  const columns = views.flatMap(({device, size: {limits}}) => [
    {title: device.name, cell: ({name}) => optionalDuration(limits[name]?.time), number: true},
    {title: 'GB/s', cell: ({name}) => limits[name]?.rate && figure(limits[name].rate), number: true},
  ]);
  return element('div', {className: 'card'},
      table([{title: 'Limit', cell: (kind) => `${kind.group}: ${kind.label}`}, ...columns], rows));
}

function machineCard({file, facts, warnings}) {
  const entries = facts.flatMap(([name, text]) => [element('dt', {}, name), element('dd', {}, text)]);
  return element('div', {className: 'card'},
      element('h3', {}, file), element('dl', {}, entries), warnings.map(caveat));
}
