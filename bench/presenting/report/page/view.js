// What the reader has chosen. The choices live in the address, and nowhere else, so that Back, a
// reload and a link all give the view that the filters show.

const choices = () => new URLSearchParams(location.hash.slice(1));

function addressWith(changes) {
  const chosen = choices();
  chosen.delete('section');
  for (const [name, values] of Object.entries(changes)) {
    chosen.delete(name);
    for (const value of [values].flat()) chosen.append(name, value);
  }
  return `#${chosen}`;
}

const hasTime = (series) => casesOf(series).some(isMeasured);

// Each filter offers what exists under those before it. A choice that does not exist there stays
// in the address, and holds again as soon as it does.
function currentView() {
  const chosen = choices();
  const filters = [];
  const choose = (name, title, values, fallback, always = false) => {
    const value = values.includes(chosen.get(name)) ? chosen.get(name) : fallback;
    filters.push({name, title, values, value, shown: always || values.length > 1});
    return value;
  };
  const chooseDevice = (name, title, devices, fallback, always) => {
    const value = choose(name, title, devices.map((one) => one.name), fallback.name, always);
    return devices.find((one) => one.name === value);
  };

  const first = (page.series.find(hasTime) ?? page.series[0]).device;
  const latest = first.history.findLast((device) => device.series.some(hasTime)) ?? first;
  const device = chooseDevice('device', 'Device', page.devices, latest, true);
  let left = device.series;
  for (const {name, title} of page.axes) {
    const values = unique(left.map(({job}) => job[name]));
    const varies = page.series.some(({job}) => job[name] !== values[0]);
    const value = choose(name, title, values, (left.find(hasTime) ?? left[0]).job[name],
        varies && values[0] !== '');
    left = left.filter(({job}) => job[name] === value);
  }
  const [series] = left;
  const timed = series.sizes.filter((size) => size.cases.some(isMeasured));
  const usual = timed.find(({name}) => name === '1920×1080') ?? timed.at(-1) ?? series.sizes[0];
  const size = sizeNamed(series,
      choose('size', 'Size in detail', series.sizes.map(({name}) => name), usual.name, true));
  const peers = page.devices.filter((other) => sameJobOn(other, series));
  const baseline = chooseDevice('baseline', 'Baseline', peers,
      peers.find((other) => hasTime(sameJobOn(other, series))) ?? device);
  return {filters, device, series, size, baseline, hidden: new Set(chosen.getAll('hide'))};
}

// What is on screen counts as chosen too, so that changing one filter leaves the others alone.
function addressFrom(view, changes) {
  const chosen = choices();
  const unspoken = view.filters.filter(({name, shown}) => shown && !chosen.has(name));
  return addressWith(
      {...Object.fromEntries(unspoken.map(({name, value}) => [name, value])), ...changes});
}

function changeView(view, changes) {
  history.replaceState(null, '', addressFrom(view, changes));
  dispatchEvent(new HashChangeEvent('hashchange'));
}

function filterControls(view) {
  return view.filters.filter(({shown}) => shown).map(({name, title, values, value}) => (
    element('label', {}, title, element('select', {
      id: `filter-${name}`,
      name,
      autocomplete: 'off',  // or the browser puts back choices of its own
      disabled: values.length < 2,
      onchange: ({target}) => changeView(view, {[name]: target.value}),
    }, values.map(
        (one) => element('option', {value: one, selected: one === value}, one || 'none'))))));
}
