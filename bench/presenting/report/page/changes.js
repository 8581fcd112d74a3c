// What changed from one of a machine's runs to the next, in words.

// "GL driver and CL driver from 1.0 to 2.0", for each fact that differs.
function factChanges(before, device) {
  const changed = device.facts.map(([name, value], i) => ({name, value, old: before.facts[i][1]}))
      .filter(({value, old}) => value !== old);
  const spans = groupBy(changed,
      ({old, value}) => `from ${old || 'unknown'} to ${value || 'unknown'}`);
  return [...spans].map(([span, facts]) => `${listed(facts.map(({name}) => name))} ${span}`);
}

function routeChanges(before, size) {
  const pairs = size.cases.map((record) => ({record, old: caseNamed(before, record.route)}))
      .filter(({old}) => old);
  const by = ({record, old}) => changeText(size.series, changeOf(record, old));
  const kinds = [
    ['Slower', ({record}) => record.sincePrevious === 'slower', by],
    ['Faster', ({record}) => record.sincePrevious === 'faster', by],
    ['Lost its time', ({record, old}) => isMeasured(old) && !isMeasured(record),
      ({record}) => record.status],
    ['Has a time again', ({record, old}) => !isMeasured(old) && isMeasured(record),
      ({old}) => `was ${old.status}`],
  ];
  return kinds.flatMap(([kind, holds, detail]) => {
    const routes = pairs.filter(holds).map((pair) => `${pair.record.route} (${detail(pair)})`);
    return routes.length > 0 ? `${kind}: ${routes.join(', ')}.` : [];
  });
}

// `sizes` are one size of one job in each run, oldest first. A run is held against the last sound
// one before it, so a change on a disturbed night is told again with what it did to the routes.
function changesOver(sizes, dateOf) {
  return sizes.flatMap((size, i) => {
    const {device} = size.series;
    const before = sizes.find(({series}) => series.device.index === size.previous) ?? sizes[i - 1];
    if (!before) return [];
    const routes = routeChanges(before, size);
    const facts = factChanges(before.series.device, device);
    if (routes.length + facts.length === 0) return [];
    const judged = size.cases.some((record) => record.sincePrevious);
    return {
      device,
      mark: device.driver === before.series.device.driver ? '' : `driver ${device.driver}`,
      text: [
        `${dateOf(device.run)}, against ${dateOf(before.series.device.run)}.`,
        routes.join(' ') || (judged ? 'No route clearly changed.' : 'Its times are not judged.'),
        facts.length > 0 ? `What differs: ${facts.join('; ')}.` : 'The files record no difference.',
      ].join(' '),
    };
  });
}

function changeSentences(changes, {driver}) {
  if (changes.length > 0) return changes.map(({text}, i) => `${i + 1}. ${text}`);
  return ['No route clearly changed from one run to the next. Devices, drivers' +
      `${driver && ` (${driver})`}, machine, build and settings did not differ.`];
}
