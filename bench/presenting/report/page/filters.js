// The filters. Each offers all that the page has, and a choice moves to a device that has it.

const jobWishes = (series, axes) => axes.map(({name}) => withValue(name, series.job[name]));

// An axis has no filter where it does not apply, as a frame rate does not to latency.
function jobFilters(series) {
  let alike = page.series;
  return page.axes.flatMap(({name, title}) => {
    const near = unique(alike.map(({job}) => job[name]));
    const values = unique(page.series.map(({job}) => job[name]))
        .filter((value) => value !== '' || near.includes(''));
    alike = alike.filter(withValue(name, series.job[name]));
    const applies = near.some((value) => value !== '');
    return applies && values.length > 1 ? {name, title, values, value: series.job[name]} : [];
  });
}

// The filters before the changed one count for more than the device, and those after it for less,
// so that going through them in order reaches every job.
function seriesAfter({series, size, device}, axis, value) {
  const at = page.axes.findIndex(({name}) => name === axis);
  return nearestSeries([
    withValue(axis, value),
    ...jobWishes(series, page.axes.slice(0, at)),
    onDevice(device.name),
    ...jobWishes(series, page.axes.slice(at + 1)),
    (other) => other.device.machine === device.machine,
    withSize(size.name),
  ]);
}

function addressOfDevice(view, name) {
  return addressOf(view, nearestSeries(
      [onDevice(name), ...jobWishes(view.series, page.axes), withSize(view.size.name)]));
}

function sizeFilter(view) {
  const {series, size, device} = view;
  const sizes = peersOf(series).flatMap((peer) => sameJobOn(peer, series).sizes)
      .sort((a, b) => pixelsOf(a) - pixelsOf(b));
  const seriesAt = (name) => nearestSeries([...jobWishes(series, page.axes), withSize(name),
    onDevice(device.name), (other) => other.device.machine === device.machine]);
  return {
    name: 'size',
    title: 'Size in detail',
    values: unique(sizes.map(({name}) => name)),
    value: size.name,
    moves: (name) => !sizeNamed(series, name),
    choose: (name) => goTo(addressOf({...view, size: {name}}, seriesAt(name))),
  };
}

function filtersOf(view) {
  const {series, device, baseline} = view;
  const peers = peersOf(series);
  return [
    {
      name: 'device',
      title: 'Device',
      values: page.devices.map(({name}) => name),
      value: device.name,
      choose: (name) => goTo(addressOfDevice(view, name)),
    },
    ...jobFilters(series).map((filter) => ({
      ...filter,
      moves: (value) => seriesAfter(view, filter.name, value).device !== device,
      choose: (value) => goTo(addressOf(view, seriesAfter(view, filter.name, value))),
    })),
    sizeFilter(view),
    peers.length > 1 && {
      name: 'baseline',
      title: 'Baseline',
      values: peers.map(({name}) => name),
      value: baseline.name,
      choose: (name) => changeView(view, {baseline: name}),
    },
  ].filter((filter) => filter);
}

function filterControl({name, title, values, value, moves = () => false, choose}) {
  const option = (one) => element('option', {value: one, selected: one === value}, one || 'none');
  const elsewhere = values.filter(moves);
  const options = [
    values.filter((one) => !elsewhere.includes(one)).map(option),
    elsewhere.length > 0 &&
        element('optgroup', {label: 'On another device'}, elsewhere.map(option)),
  ];
  return element('label', {}, title, element('select', {
    id: `filter-${name}`,
    name,
    autocomplete: 'off',  // or the browser puts back choices of its own
    disabled: values.length < 2,
    onchange: ({target}) => choose(target.value),
  }, options));
}
