// What must not be quoted, because something else used the machine.

function causesText(cases) {
  const causes = unique(cases.flatMap((record) => record.disturbance ?? []));
  return causes.slice(0, 3).join('; ') + (causes.length > 3 ? '; …' : '');
}

// `where` names some of the cases.
function disturbedSentence(cases, where = (some) => routesWithin(some, cases)) {
  const disturbed = cases.filter(isDisturbed);
  if (disturbed.length === 0) return '';
  const which = disturbed.length === cases.filter(isMeasured).length ? 'all' : where(disturbed);
  return `Disturbed, so not to be quoted: ${which}. Why: ${causesText(disturbed)}.`;
}

const disturbedMark = () => element('span', {className: 'bad'}, 'disturbed');

// A run measures the limits of a size once for all its jobs, beside their cases.
const hasDisturbedLimits = ({series: {device}, name}) => device.series.some(
    (series) => sizeNamed(series, name)?.cases.some(isDisturbed));

function ownAlarm(device) {
  const timed = casesOn(device).filter(isMeasured);
  const disturbed = timed.filter(isDisturbed);
  if (disturbed.length === 0) return null;
  const which = disturbed.length === timed.length ? 'All its times' :
    `${disturbed.length} of its ${timed.length} times${partOf(disturbed, timed)}`;
  return element('div', {className: 'alarm', role: 'alert'},
      element('strong', {}, 'Do not quote this run: it was disturbed.'),
      element('p', {}, `${device.name}. Why: ${causesText(disturbed)}. ${which}, and the limits ` +
          'measured beside them, can be many times too high.'),
      element('p', {}, 'Stop the other program, or let the GPU cool, and run again.'));
}

function othersAlarm(shown) {
  const disturbedOn = (device) => casesOn(device).filter(isDisturbed);
  const others = page.devices.filter((other) => other !== shown && disturbedOn(other).length > 0);
  return others.length > 0 && caveat(
      `Do not quote ${quotedNames(others)}: disturbed ` +
      `(${causesText(others.flatMap(disturbedOn))}). Run again when the machine is quiet.`);
}

const alarmsOf = ({device}) => [ownAlarm(device), othersAlarm(device)].filter((alarm) => alarm);
