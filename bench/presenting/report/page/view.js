// The view that an address asks for, or the nearest one that the page has.

const hasTime = (series) => casesOf(series).some(isMeasured);

// A wish is a test of a series.
const onDevice = (name) => (series) => series.device.name === name;
const withSize = (name) => (series) => sizeNamed(series, name);
const withValue = (axis, value) => (series) => series.job[axis] === value;

// Grants each wish that the ones before it allow. Of one machine's runs, it takes the latest.
function nearestSeries(wishes) {
  const left = [...wishes, hasTime].reduce(
      (some, wish) => some.some(wish) ? some.filter(wish) : some, page.series);
  const [first] = left;
  return first.device.history.map((device) => sameJobOn(device, first))
      .findLast((series) => left.includes(series)) ?? first;
}

function usualSize(series) {
  const timed = timedSizes(series);
  return timed.find(({name}) => name === '1920×1080') ?? timed.at(-1) ?? series.sizes[0];
}

// The first run that has a winner; of one machine's runs, the earliest.
function usualBaseline(series, size) {
  const isSound = (device) => sizeOn(device, size)?.best;
  const first = page.devices.find(isSound);
  return first?.history.find(isSound) ?? first ?? series.device;
}

// A sentence for each of the address's choices that the view does not meet.
function unmetChoices(chosen, {series, size, baseline}) {
  const shown = new Map([
    ['device', ['device', series.device.name]],
    ...page.axes.map(({name, title}) => [name, [title.toLowerCase(), series.job[name]]]),
    ['size', ['size', size.name]],
    ['baseline', ['baseline', baseline.name]],
  ]);
  return [...chosen].filter(([name]) => name !== 'hide' && name !== 'section')
      .flatMap(([name, asked]) => {
        if (!shown.has(name)) return `This link names “${name}”, which is no filter of this page.`;
        const [title, value] = shown.get(name);
        if (value === (name === 'size' ? sizeMeant(asked) : asked)) return [];
        return `This link asks for the ${title} “${asked || 'none'}”, which the page lacks with ` +
            `the link’s other choices. It shows “${value || 'none'}”.`;
      });
}

function currentView() {
  const chosen = choices();
  const sizeName = sizeMeant(chosen.get('size') ?? '');
  const series = nearestSeries([
    ...page.axes.map(({name}) => withValue(name, chosen.get(name))),
    withSize(sizeName),
    onDevice(chosen.get('device')),
  ]);
  const size = sizeNamed(series, sizeName) ?? usualSize(series);
  const baseline = peersOf(series).find(({name}) => name === chosen.get('baseline')) ??
      usualBaseline(series, size);
  const hidden = new Set(chosen.getAll('hide'));
  const view = {device: series.device, series, size, baseline, hidden};
  return {...view, unmet: unmetChoices(chosen, view)};
}
