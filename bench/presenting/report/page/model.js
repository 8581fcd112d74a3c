// The page's data (see page_data.cpp), joined up. A device is one GL and CL pair of one run, and a
// series is one job on one device, at every size.

const page = JSON.parse(byId('data').textContent);

const isMeasured = (record) => record.median !== undefined;
const isDisturbed = (record) => record?.disturbance !== undefined;
const isRoute = (record) => record.opencl && !record.split;
const pixelsOf = (size) => size.width * size.height;
const casesOf = (series) => series.sizes.flatMap((size) => size.cases);
const casesOn = (device) => device.series.flatMap(casesOf);
const timedSizes = (series) => series.sizes.filter((size) => size.cases.some(isMeasured));
const quotedNames = (devices) => abridged(devices.map(({name}) => `“${name}”`));
const gigabytesPerSecond = (size, microseconds) => size.bytes / microseconds / 1e3;
const sizeNamed = (series, name) => series?.sizes.find((size) => size.name === name);
const caseNamed = (size, route) => size?.cases.find((record) => record.route === route);

// The series of another device that did the same job, if it has one.
const sameJobOn = (device, series) => device.series.find(
    (other) => page.axes.every(({name}) => other.job[name] === series.job[name]));
const peersOf = (series) => page.devices.filter((device) => sameJobOn(device, series));

// The same job at the same size on another device.
const sizeOn = (device, size) => sizeNamed(sameJobOn(device, size.series), size.name);

// Gives each device a name that no other has, adding only what it takes to tell them apart.
function nameDevices(devices) {
  for (const device of devices) {
    const {run: {label}, hardware} = device;
    device.name = hardware.includes(label) ? hardware : `${label}: ${hardware}`;
    device.name ||= device.pair;
  }
  const additions = [
    (device) => device.run.file,
    (device) => device.pair,
    (device) => minuteOf(device.run),
    (device) => `no. ${devices.indexOf(device) + 1}`,
  ];
  for (const addition of additions) {
    for (const namesakes of groupBy(devices, (device) => device.name).values()) {
      if (unique(namesakes.map(addition)).length === 1) continue;
      for (const device of namesakes) device.name += `, ${addition(device)}`;
    }
  }
}

function joinSeries(series, device) {
  series.device = device;
  for (const {name, usual} of page.axes) series.job[name] ??= usual;
  for (const size of series.sizes) {
    size.series = series;
    size.best = caseNamed(size, series.verdict.rows.find((row) => row.size === size.name)?.route);
    for (const record of size.cases) Object.assign(record, {size, series});
  }
}

function joinData() {
  for (const run of page.runs) run.time = Date.parse(run.date);
  page.devices.forEach((device, index) => {
    Object.assign(device, {index, run: page.runs[device.run], history: []});
    for (const series of device.series) joinSeries(series, device);
  });
  page.series = page.devices.flatMap(({series}) => series);
  nameDevices(page.devices);
  // A device's history is every run on its machine, oldest first, if that makes a trend.
  const dated = page.devices.filter(({run}) => !Number.isNaN(run.time));
  for (const runs of groupBy(dated, ({machine}) => machine).values()) {
    if (unique(runs.map(({run}) => run.time)).length < 3) continue;
    runs.sort((a, b) => a.run.time - b.run.time);
    for (const device of runs) device.history = runs;
  }
}
