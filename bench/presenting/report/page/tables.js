// One device's answer, figures, limits and machine.

const MOST_EXAMPLES = 3;

function examplesToCopy({winners}) {
  return unique(winners.flat()).map((route) => STRATEGIES.get(route))
      .filter((strategy) => strategy?.example).slice(0, MOST_EXAMPLES)
      .map((strategy) => element('p', {}, 'A program to copy from: ', exampleCommand(strategy)));
}

function answerCard({series}) {
  const {verdict} = series;
  const rows = series.sizes.map(
      (size) => ({size, found: verdict.rows.find((row) => row.size === size.name)}));
  const winner = ({size: {best}, found}) => (
    best ? [routeLabel(best), ' ', flagList(best)] : found.route);
  const whyNone = ({cases}) => {
    if (cases.some(isDisturbed)) return faint('no winner: the run was disturbed');
    const groups = untimedGroups(cases);
    return groups.length > 0 && groups.map((group) => element('p', {},
        `${group.map((record) => record.route).join(', ')} `, reasonOf(group[0])));
  };
  const winners = table([
    {title: 'Size', cell: ({size}) => size.name},
    {title: 'Best OpenCL route', cell: winner},
    {title: series.byCost ? 'Cost' : 'Median', cell: ({found}) => found.time, number: true},
    {title: 'Answer after', cell: ({found}) => found.answer, number: true},
    {title: 'Thread held', cell: ({found}) => found.held, number: true},
    {title: `Against ${verdict.baseline_name}`, cell: ({found}) => found.baseline, number: true},
    {title: 'Lead', cell: ({found}) => found.lead},
  ], rows, ({size, found}) => found ? null : whyNone(size) || faint('no route to rank'));
  return seriesCard(series,
      series.device.run.caveats.map(caveat),
      verdict.question && note(verdict.question),
      element('p', {className: 'headline'}, verdict.headline),
      verdict.rows.length > 0 ? winners : missingList(casesOf(series)),
      verdict.notes.map((text) => element('p', {}, text)),
      examplesToCopy(series),
      flagNotes(series.sizes.flatMap(({best, cases}) => best ?? cases.filter(isDisturbed))),
      firstLookOf(series) && caveat(firstLookOf(series)));
}

function figureCard({series, size}) {
  const fitted = (text) => (record) => {
    const fit = series.fits.find(({route}) => route === record.route);
    return fit && text(fit);
  };
  const cost = ['Cost', (record) => optionalDuration(record.cost)];
  const median = ['Median', (record) => duration(record.median)];
  const numbers = [
    ...series.paced ? [cost] : series.byCost ? [cost, median] : [median, cost],
    ['Answer after', (record) => optionalDuration(record.answer)],
    ['Thread held', (record) => optionalDuration(record.held)],
    ['Late', (record) => Number.isFinite(record.late) && `${roundFigure(100 * record.late)}%`],
    ['Worst', (record) => optionalDuration(record.worst)],
    ['To best route', (record) => standing(record, size.best)],
    ['p05 – p95', (record) => `${duration(record.p05)} – ${duration(record.p95)}`],
    ['GB/s', (record) => figure(gigabytesPerSecond(size, record.median))],
    ['Of bound', (record) => record.bound && !hasDisturbedLimits(size) &&
        `${Math.round(100 * record.bound / record.median)}%`],
    ['Frames/s', (record) => series.throughput && figure(1e6 / record.median)],
    ['Rendering', (record) => optionalDuration(record.render)],
    ['Set-up', (record) => optionalDuration(record.setup)],
    ['Fixed cost', fitted((fit) => duration(fit.fixed))],
    ['µs/MB', fitted((fit) => figure(fit.slope))],
    ['Zero-copy', fitted((fit) => fit.zeroCopy)],
  ];
  return seriesCard(series, table([
    {title: 'Route', cell: routeLabel},
    ...numbers.map(([title, cell]) => ({title, cell, number: true})),
    {title: 'Flags', cell: flagList},
  ], size.cases, (record) => isMeasured(record) ? null : element('p', {}, reasonOf(record))),
  flagNotes(size.cases),
  size.cases.map(({route, detour}) => detour && note(`${route} needed a further step: ${detour}`)));
}

function limitCard({series, size, baseline}) {
  const other = baseline !== series.device && sizeOn(baseline, size);
  const rows = page.limits.filter(({name}) => size.limits[name] || other?.limits?.[name]);
  const columns = (title, own) => {
    const mark = () => hasDisturbedLimits(own) && [' ', disturbedMark()];
    return [
      {title, cell: ({name}) => own.limits[name] && [duration(own.limits[name].time), mark()]},
      {title: 'GB/s', cell: ({name}) => own.limits[name]?.rate && figure(own.limits[name].rate)},
    ].map((column) => ({...column, number: true}));
  };
  return rows.length > 0 && seriesCard(series,
      [size, other].some((one) => one && hasDisturbedLimits(one)) && caveat('Do not quote the ' +
          'limits that are marked as disturbed: they can be many times too high.'),
      table([
        {title: 'Limit', cell: ({group, label}) => `${group}: ${label}`},
        ...columns('Time', size),
        ...other ? columns(`Baseline: ${baseline.name}`, other) : [],
      ], rows));
}

function machineCard({file, facts, warnings}) {
  return card(file, '', definitions(facts), warnings.map(caveat));
}
