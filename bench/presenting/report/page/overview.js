// Several devices: each one's best route at the chosen size, against the baseline's best.

function deviceLink(view, device) {
  const href = addressOfDevice(view, device.name);
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(href);
  };
  const link = element('a', {href, onclick}, device.name);
  link.setAttribute('aria-current', device === view.device);
  return [link, device === view.baseline && [' ', faint('(baseline)')]];
}

function meter(text, value, longest, colour) {
  const bar = element('i', {});
  bar.style.width = `${value > 0 ? 100 * value / longest : 0}%`;
  bar.style.backgroundColor = colour;
  return element('div', {className: 'meter'}, text, bar);
}

// A row for each device, the fastest first; for the runs of one machine, the newest first.
function deviceRows({size, device: {history}}) {
  const rows = page.devices.map((device) => {
    const here = sizeOn(device, size);
    return {device, here, best: here?.best};
  });
  const rank = ({device, best}) => history.length === rows.length ? -device.run.time :
    best?.ranked ?? Number.MAX_VALUE;
  return rows.sort((a, b) => !a.here - !b.here || rank(a) - rank(b));
}

function sizesText({sizes}) {
  const names = sizes.map(({name}) => name);
  return names.length > 2 ? `${names.length} sizes` : listed(names);
}

// For a row that has this job at this size.
function ranHere({device, here}) {
  const more = device.series.length - 1;
  return `${counted(here.cases.filter(isRoute).length, 'route')} at ${sizesText(here.series)}` +
      (more > 0 ? `, and ${counted(more, 'other job')}` : '');
}

// For one that has not.
function ranInstead({series}, device) {
  const own = sameJobOn(device, series);
  if (own) return `ran this job only at ${abridged(own.sizes.map(({name}) => name))}`;
  const jobs = device.series.map((other) => `“${other.title}” at ${sizesText(other)}`);
  return `did not run this job, but ${abridged(jobs, 2)}`;
}

function overviewTitle({size}) {
  const [runs, machines] = [page.devices.length, unique(page.devices.map((d) => d.machine)).length];
  if (machines === runs) return `${runs} devices at ${size.name}`;
  const owners = machines === 1 ? 'one machine' : `${machines} devices`;
  return `${runs} runs of ${owners} at ${size.name}`;
}

function overviewCard(view, rows) {
  const {series, size, baseline} = view;
  const theirs = sizeOn(baseline, size)?.best;
  const slowest = greatest(rows.map(({best}) => best?.ranked ?? 0));
  const time = ({best}) => best &&
      meter(optionalDuration(best.ranked), best.ranked, slowest, lookOf(best).colour);
  const against = ({device, here, best}) => best && theirs && device !== baseline &&
      [standing(best, theirs), ' ', faint(verdictOf(here, baseline))];
  const winner = ({here, best}) => {
    if (best) return [routeLabel(best), ' ', flagList(best)];
    if (here.cases.some(isDisturbed)) return ['no winner: ', disturbedMark()];
    const failed = here.cases.find(isRoute);
    return failed ? foldedReason(failed) : faint('no OpenCL route');
  };
  const present = rows.filter(({here}) => here);
  return card(overviewTitle(view), series.title,
      table([
        {title: 'Device', cell: ({device}) => deviceLink(view, device)},
        {title: 'Best OpenCL route', cell: winner},
        {title: series.byCost ? 'Its cost' : 'Its median', cell: time},
        {title: 'Against the baseline', cell: against},
        {title: 'What it ran', cell: ranHere},
        {title: 'Driver', cell: ({device}) => device.driver},
        {title: 'Date', cell: ({device}) => element('time', {}, dayOf(device.run))},
      ], rows, ({device, here}) => !here && note(ranInstead(view, device))),
      theirs ? note(`“Against the baseline” holds best against best at ${size.name}, by the `,
          series.byCost ? 'difference of their costs' : 'ratio of their times',
          '. The word after it is the verdict of ', element('code', {}, 'glclbench compare'),
          ': only “faster” and “slower” are more than noise.') :
        caveat(`The baseline has no winner at ${size.name}, so nothing is held against it.`),
      flagNotes(present.flatMap(({best, here}) => best ?? here.cases.filter(isDisturbed))),
      cautionSentences(present.map(({here}) => here.series)).map(caveat));
}

// A machine with a history is drawn once: by the chosen run, or else by its latest with a winner.
function oneRowEach(view, rows) {
  const present = rows.filter(({here}) => here);
  return [...groupBy(present, ({device}) => device.history[0] ?? device).values()].map((own) => {
    const sound = own.filter(({best}) => best)
        .sort((a, b) => a.device.run.time - b.device.run.time);
    return sound.find(({device}) => device === view.device) ?? sound.at(-1) ?? own[0];
  });
}

function bestRouteCard(view, allRows) {
  const {series, size, baseline} = view;
  const rows = oneRowEach(view, allRows);
  if (rows.length < 2 || !rows.some(({best}) => best)) return null;
  const [quantity] = quantitiesOf(series);
  const theirs = sizeOn(baseline, size)?.best;
  const absent = page.devices.filter(
      ({machine}) => !rows.some(({device}) => device.machine === machine));
  const about = [
    howToRead(series, quantity),
    rows.length < allRows.filter(({here}) => here).length &&
        'A machine with many runs has one bar: the chosen run’s, or its latest sound one’s.',
    absent.length > 0 && `Not run on: ${quotedNames(absent)}.`,
  ].filter((text) => text);
  return element('div', {className: 'card'}, chartFigure({
    title: `Each device’s best OpenCL route at ${size.name}. ${quantity.title}`,
    series,
    size,
    cases: rows.flatMap(({best, here}) => best ?? here.cases),
    where: (some) => quotedNames(devicesOf(some)),
    about,
    ...sortedBars(quantity, rows.map(({device, here, best}) => ({
      label: best ? [device.name, best.route] : [device.name],
      record: best,
      whyNone: here.cases.some(isDisturbed) ? 'disturbed' : 'no route has a time',
    }))),
    numbers: (record) => ({
      ...caseNumbers(record),
      best: record === record.size.best,
      ...changeColumns(record, theirs),
      verdict: record.series.device === baseline ? '' : verdictOf(record.size, baseline),
    }),
  }), note(about.join(' ')));
}
