// A chart's numbers as CSV, and the buttons that save them and its picture.

// As `glclbench csv` writes it: a spreadsheet must not take text for a formula.
function csvCell(value) {
  if (typeof value !== 'string') return value ?? '';
  const text = /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// The columns that say which case a row belongs to.
function caseColumns({series: {device, job}, size, route, status, reason, flags}) {
  return {
    device: device.name,
    driver: device.driver,
    date: device.run.date,
    ...Object.fromEntries(page.axes.map(({name, title}) => [title.toLowerCase(), job[name]])),
    width: size.width,
    height: size.height,
    route,
    status,
    reason,
    flags: flags?.join(' '),
  };
}

// The columns that say where it is from, and how far to trust it.
function sourceColumns({series, route, disturbance}, hidden) {
  return {
    label: series.device.run.label,
    file: series.device.run.file,
    hidden: Boolean(hidden?.has(route)),
    disturbance,
    cautions: cautionsOf(series).join(' '),
  };
}

function caseNumbers(record) {
  return {
    median_us: record.median,
    p05_us: record.p05,
    p95_us: record.p95,
    cost_us: record.cost,
    gb_per_s: record.median && gigabytesPerSecond(record.size, record.median),
    limit_us: record.bound,
    answer_after_us: record.answer,
    held_us: record.held,
    late_share: record.late,
  };
}

function csvOf({cases, hidden, numbers}) {
  const rows = cases.flatMap((record) => [numbers(record)].flat().map(
      (own) => ({...caseColumns(record), ...own, ...sourceColumns(record, hidden)})));
  const columns = unique(rows.flatMap(Object.keys));
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  return lines.map((line) => `${line.map(csvCell).join(',')}\r\n`).join('');
}

// FNV-1a.
function checksumOf(text) {
  let sum = 0x811c9dc5;
  for (const letter of text) sum = Math.imul(sum ^ letter.codePointAt(0), 0x01000193);
  return (sum >>> 0).toString(16).padStart(8, '0');
}

// The words are cut and lose letters, so it is the checksum that keeps two charts' names apart.
function fileStemOf(chart) {
  const devices = devicesOf(chart.cases);
  const words = (text) => text.toLowerCase().replace('×', 'x').match(/[a-z0-9]+/g)?.join('-');
  return [
    chart.title.replace(/ \(.*/, ''),
    devices.length === 1 ? devices[0].name : counted(devices.length, 'run'),
    chart.series.title,
    chart.size?.name ?? '',
    checksumOf(chart.title + csvOf(chart)),
  ].flatMap((part) => words(part)?.slice(0, 48) ?? []).join('_');
}

function saveButtons(chart) {
  const button = (text, extension, addressOfContent) => element('button', {
    type: 'button',
    ariaLabel: `${text}: ${chart.title}`,
    onclick: () => element(
        'a', {href: addressOfContent(), download: fileStemOf(chart) + extension}).click(),
  }, text);
  return element('div', {className: 'save'},
      button('Save picture', '.png', () => pictureOf(chart)),
      button('Save CSV', '.csv',
          () => `data:text/csv;charset=utf-8,${encodeURIComponent(csvOf(chart))}`));
}
