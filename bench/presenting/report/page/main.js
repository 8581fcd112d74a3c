// The filters, and drawing the page for what they select.

const hiddenRoutes = new Set();
const ALL_DEVICES = 'all';

// Gives each device a name that no other has, adding only what it takes to tell them apart.
function nameDevices(devices) {
  for (const device of devices) {
    const {label, hardware} = device;
    device.name = label && !hardware.includes(label) ? `${label}: ${hardware}` : hardware;
  }
  const additions = [
    (device) => device.machine.file,
    (device) => device.pair,
    (device) => `no. ${devices.indexOf(device) + 1}`,
  ];
  for (const addition of additions) {
    for (const namesakes of groupBy(devices, (device) => device.name).values()) {
      if (unique(namesakes.map(addition)).length === 1) continue;
      for (const device of namesakes) device.name += `, ${addition(device)}`;
    }
  }
}

function fillFilter(id, values, chosen, textOf = (value) => value) {
  byId(id).replaceChildren(...values.map(
      (value) => element('option', {value, selected: value === chosen}, textOf(value))));
  byId(id).disabled = values.length < 2;
}

// Keeps the chosen size while it exists; otherwise takes 1080p, or the largest that was measured.
function fillSizeFilter(allSeries) {
  const sizes = allSeries.flatMap((series) => series.sizes)
      .filter((size) => size.cases.some(isMeasured))
      .sort((a, b) => pixelsOf(a) - pixelsOf(b));
  const names = unique(sizes.map((size) => size.name));
  const chosen = [byId('size').value, '1920×1080'].find((name) => names.includes(name));
  fillFilter('size', names, chosen ?? names.at(-1));
  for (const span of document.querySelectorAll('h2 .size')) span.textContent = byId('size').value;
}

function fillSection(id, cards) {
  const shown = cards.filter((item) => item !== null);
  byId(id).querySelector('.body').replaceChildren(...shown);
  byId(id).hidden = shown.length === 0;
}

function draw() {
  destroyCharts();
  applyTheme();
  const everyDevice = byId('device').value === ALL_DEVICES;
  const devices = everyDevice ? page.devices : [page.devices[byId('device').value]];
  const selected = page.series.filter((series) => devices.includes(series.device) &&
      page.axes.every(({name}) => series.job[name] === byId(`axis-${name}`).value));
  const measured = selected.filter((series) => measuredCases(series).length > 0);
  fillSizeFilter(measured);
  const views = selected.map(
      (series) => ({...series, size: series.sizes.find(({name}) => name === byId('size').value)}))
      .filter((view) => view.size);

  byId('empty').hidden = selected.length > 0;
  byId('routes').replaceChildren(...routeLegend(measured, hiddenRoutes));
  byId('stage-names').replaceChildren(...stageLegend(views.map((view) => view.size)));
  fillSection('answer', selected.map(answerCard));
  fillSection('scaling', scalingCards(measured, hiddenRoutes));
  fillSection('side-by-side', views.length > 1 ? [sideBySideCard(views)] : []);
  fillSection('figures', views.map(figureCard));
  fillSection('stages', views.map(stageCard));
  fillSection('samples', views.map(sampleCard));
  fillSection('support', devices.map((device) => supportCard(device, page.series)));
  fillSection('limits', [limitCard(views)]);
  fillSection('machines', (everyDevice ? page.machines : [devices[0].machine]).map(machineCard));
  drawWaitingCharts();
}

function start() {
  for (const device of page.devices) device.machine = page.machines[device.machine];
  for (const series of page.series) series.device = page.devices[series.device];
  nameDevices(page.devices);

  const choices = page.devices.length === 1 ? [0] : [ALL_DEVICES, ...page.devices.keys()];
  fillFilter('device', choices, choices[0], (value) => page.devices[value]?.name ?? 'All devices');
  const first = page.series.find((series) => measuredCases(series).length > 0) ?? page.series[0];
  for (const {name, title} of page.axes) {
    const values = unique(page.series.map((series) => series.job[name]));
    byId('size').parentNode.before(element('label', {hidden: values.length < 2}, title,
        element('select', {id: `axis-${name}`})));
    fillFilter(`axis-${name}`, values, first?.job[name]);
  }
  document.querySelector('nav').onchange = draw;
  matchMedia('(prefers-color-scheme: dark)').onchange = draw;
  draw();
}

start();
