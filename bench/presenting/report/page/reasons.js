// The cases without a time, with their reasons, what flags mean, and what else to know of a run.

function statusWord({status}, more = '') {
  const failed = status !== 'unsupported' && status !== 'interrupted';
  return element('span', {className: failed ? 'bad' : 'faint'}, status + more);
}

function reasonOf(record, more) {
  return [statusWord(record, more), record.reason && `: ${record.reason}`,
    record.command && [element('br', {}), element('code', {}, record.command)]];
}

const untimedGroups = (cases) => [...groupBy(cases.filter((record) => !isMeasured(record)),
    (record) => `${record.status} ${record.reason}`).values()];

// Names the axes on which `some` cases are only a part of `all`.
function partOf(some, all) {
  const axes = [...page.axes.map(({name}) => (record) => record.series.job[name]),
    (record) => record.size.name];
  const parts = axes.map((valueOf) => {
    const values = unique(some.map(valueOf));
    const partial = values.length < unique(all.map(valueOf)).length;
    return partial && values.filter((value) => value).join(', ');
  }).filter((part) => part);
  return parts.length > 0 ? ` (${parts.join('; ')})` : '';
}

// "a, b (8192×8192), c": the routes of `some`, with their sizes where they have others in `all`.
function routesWithin(some, all) {
  const byRoute = groupBy(all, (record) => record.route);
  const named = [...groupBy(some, (record) => record.route)].map(
      ([route, own]) => ({route, part: partOf(own, byRoute.get(route))}));
  return [...groupBy(named, ({part}) => part)].map(
      ([part, routes]) => routes.map(({route}) => route).join(', ') + part).join('; ');
}

// For a picture, which has no room for commands. `where` names some of the cases.
function missingSentences(cases, where = (some) => routesWithin(some, cases)) {
  return untimedGroups(cases).map((group) => {
    const [{status, reason}] = group;
    const why = reason.length > 160 ? `${[...reason].slice(0, 160).join('')}…` : reason;
    return `No time (${status}): ${where(group)}.${why && ` Why: ${why}`}`;
  });
}

// An item for each reason; `where` names the cases that have it.
function missingList(cases, where = (group) => routesWithin(group, cases)) {
  const items = untimedGroups(cases).map(
      (group) => element('li', {}, element('strong', {}, where(group)), ' ', reasonOf(group[0])));
  return items.length > 0 && element('div', {className: 'missing'},
      element('h4', {}, 'Without a time'), element('ul', {}, items));
}

// For a table's cell: the status, which opens to the reason.
function foldedReason(record) {
  return element('details', {}, element('summary', {}, statusWord(record)), record.reason);
}

const meaningOf = (flag) => Object.hasOwn(page.flags, flag) ? page.flags[flag] :
    'a flag that this version does not know';

// Being disturbed has a sentence of its own.
function flagSentences(cases, where) {
  const flags = unique(cases.flatMap((record) => record.flags ?? []));
  return flags.filter((flag) => flag !== 'disturbed').map((flag) => {
    const flagged = cases.filter((record) => record.flags?.includes(flag));
    return `Flagged ${flag} (${meaningOf(flag)}): ${where(flagged)}.`;
  });
}

// More repetitions would not mend a run that was disturbed throughout.
function firstLookOf(series) {
  return casesOf(series).filter(isMeasured).every(isDisturbed) ? '' : series.verdict.caution;
}

const cautionsOf = (series) => [...series.device.run.caveats, firstLookOf(series)]
    .filter((text) => text);

// Each caution of several series once, with the devices that it is about.
function cautionSentences(all) {
  const cautions = all.flatMap((series) => cautionsOf(series).map((text) => ({text, series})));
  return [...groupBy(cautions, ({text}) => text)].map(([text, own]) => {
    const names = quotedNames(own.map(({series}) => series.device));
    return own.length === all.length ? text : `${names}: ${text}`;
  });
}

function flagList(record) {
  return record.flags?.length > 0 && element('span', {className: 'flags'},
      record.flags.map((flag) => [element('abbr', {title: meaningOf(flag)}, flag), ' ']));
}

function flagNotes(cases) {
  return [
    unique(cases.flatMap((record) => record.flags ?? [])).map(
        (flag) => note(element('strong', {}, flag), `: ${meaningOf(flag)}.`)),
    cases.some(isDisturbed) && note(`Disturbed by: ${causesText(cases)}.`),
  ];
}

const exampleCommand = ({example}) => element('code', {}, `glclbench example ${example}`);

function supportCard({device}) {
  const cases = casesOn(device);
  const byRoute = groupBy(cases, (record) => record.route);
  const about = (own) => [
    element('p', {}, strategyOf(own[0]).summary,
        strategyOf(own[0]).example && [' · ', exampleCommand(strategyOf(own[0]))]),
    untimedGroups(own).map((group) => element('p', {}, reasonOf(group[0], partOf(group, own)))),
  ];
  return card(device.name, `every workload, format, mode and size · ${device.pair}`, table([
    {title: 'Route', cell: ([first]) => routeLabel(first)},
    {
      title: 'Measured',
      cell: (own) => `${own.filter(isMeasured).length} of ${own.length}`,
      number: true,
    },
    {title: 'How it works, and what did not run', cell: about},
  ], routesOf(cases).map(({route}) => byRoute.get(route))));
}
