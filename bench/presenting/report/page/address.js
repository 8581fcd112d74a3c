// The reader's choices live in the address, and nowhere else, so that Back, a reload and a link all
// give the view that the filters show.

const choices = () => new URLSearchParams(location.hash.slice(1));

function addressWith(changes, chosen = choices()) {
  for (const [name, values] of Object.entries(changes)) {
    chosen.delete(name);
    for (const value of [values].flat()) chosen.append(name, value);
  }
  return `#${chosen}`;
}

// The page's name for a size that is written as `--size` takes it.
function sizeMeant(text) {
  const named = [...SIZE_NAMES].find(([, short]) => short.toLowerCase() === text.toLowerCase());
  const sides = /^(\d+)(?:[x×](\d+))?$/i.exec(text);
  return named?.[0] ?? (sides ? `${sides[1]}×${sides[2] ?? sides[1]}` : text);
}

// Says all that it takes to show that series. What else the reader chose stays where it can.
function addressOf(view, series) {
  const chosen = choices();
  const baseline = chosen.get('baseline') === view.baseline.name &&
      sameJobOn(view.baseline, series);
  return addressWith({
    device: series.device.name,
    ...Object.fromEntries(jobFilters(series).map(({name, value}) => [name, value])),
    size: (sizeNamed(series, view.size.name) ?? usualSize(series)).name.replace('×', 'x'),
    baseline: baseline ? view.baseline.name : [],
    hide: [...view.hidden],
    section: chosen.getAll('section'),
  }, new URLSearchParams());
}

// A step that Back undoes, and that leaves the page scrolled as it is.
function goTo(address) {
  history.pushState({visited: true}, '', address);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

function changeView(view, changes) {
  goTo(addressWith(changes, new URLSearchParams(addressOf(view, view.series).slice(1))));
}
