// Several devices: each route side by side, against the chosen baseline.

const MAX_DEVICE_COLUMNS = 5;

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
    const ratio = device !== baseline && standing(record, caseNamed(theirs, route));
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
