// The charts of one size: stages, and the distribution of samples.

const ROW_HEIGHT = 30;
const AXIS_HEIGHT = 56;

const stageTotal = (record) => Object.values(record.stages).reduce((sum, time) => sum + time, 0);
const stagedCases = (size) => size.cases.filter((record) => isMeasured(record) && stageTotal(record));
const sampledCases = (size) => size.cases.filter((record) => record.samples?.length);
const stagesOf = (cases) => page.stages.filter(({name}) => cases.some(({stages}) => stages[name]));

function inkOn(colour) {
  const {r, g, b} = Chart.helpers.color(colour).rgb;
  return 0.299 * r + 0.587 * g + 0.114 * b > 130 ? '#111111' : '#ffffff';
}

function stageLegend(sizes) {
  return stagesOf(sizes.flatMap(stagedCases)).map((stage) => {
    const swatch = element('i', {});
    swatch.style.background = stage.colour;
    return element('span', {className: 'route'}, swatch, stage.label);
  });
}

// Writes a stage's time on its bar where there is room.
const stageTimes = {
  id: 'stageTimes',
  afterDatasetDraw({ctx, data}, {index, meta}) {
    const {times, ink} = data.datasets[index];
    ctx.save();
    Object.assign(ctx, {
      font: `11px ${Chart.defaults.font.family}`,
      fillStyle: ink,
      textAlign: 'center',
      textBaseline: 'middle',
    });
    meta.data.forEach((bar, row) => {
      const text = duration(times[row]);
      if (ctx.measureText(text).width + 6 > bar.x - bar.base) return;
      ctx.fillText(text, (bar.x + bar.base) / 2, bar.y);
    });
    ctx.restore();
  },
};

// Shares, because on one scale of time the slowest route would leave no room for the fastest.
function stageChart(cases) {
  const datasets = stagesOf(cases).map((stage) => {
    const times = cases.map((record) => record.stages[stage.name] ?? 0);
    return {
      label: stage.label,
      data: times.map((time, row) => 100 * time / stageTotal(cases[row])),
      times,
      ink: inkOn(stage.colour),
      backgroundColor: stage.colour,
      categoryPercentage: 0.86,
    };
  });
  return chartBox('Stages of a frame', cases.length * ROW_HEIGHT + AXIS_HEIGHT, {
    type: 'bar',
    data: {labels: cases.map((record) => record.route), datasets},
    plugins: [stageTimes],
    options: {
      indexAxis: 'y',
      scales: {
        x: {
          stacked: true,
          max: 100,
          ticks: {stepSize: 25, callback: (value) => `${value}%`},
          title: {display: true, text: 'Share of the stages’ sum'},
        },
        y: {stacked: true, grid: {display: false}, ticks: {autoSkip: false}},
      },
      plugins: {
        tooltip: {
          callbacks: {
            label: ({dataset, dataIndex, raw}) =>
              `${dataset.label}: ${duration(dataset.times[dataIndex])} (${Math.round(raw)}%)`,
          },
        },
      },
    },
  });
}

function stageCard({device, size}) {
  const cases = stagedCases(size);
  if (cases.length === 0) return null;
  const unknown = page.stages.filter(({name}) => cases.some(({stages}) => stages[name] === null));
  const note = `The driver gave no time for: ${unknown.map((stage) => stage.label).join(', ')}.`;
  return card(device, stageChart(cases),
      unknown.length > 0 ? element('p', {className: 'faint'}, note) : null);
}

// Deviations arrive in hundredths of a percent.
const percentOf = (deviation) => deviation / 100;

// In percent, to round numbers. One stall must not squeeze all other samples into a line.
function deviationRange(cases) {
  const sorted = cases.flatMap((record) => record.samples).map(percentOf).sort((a, b) => a - b);
  const at = (fraction) => sorted[Math.round(fraction * (sorted.length - 1))];
  const round = (reach) => [2, 5, 10, 20, 30, 50].find((bound) => bound >= reach) ?? 100;
  return {min: -round(-at(0.01)), max: round(at(0.98))};
}

function sampleChart(cases) {
  const {min, max} = deviationRange(cases);
  const goldenRatio = (Math.sqrt(5) - 1) / 2;
  const isBeyond = ({raw}) => raw && raw.x !== raw.percent;
  const datasets = cases.flatMap((record, row) => {
    const pointAt = (deviation, y) => {
      const percent = percentOf(deviation);
      const time = record.median * (1 + percent / 100);
      return {x: Math.min(Math.max(percent, min), max), y, percent, time};
    };
    return [{
      label: `${record.route}, a repetition`,
      data: record.repetitions.map((deviation) => pointAt(deviation, row)),
      borderColor: themeColour('ink'),
      borderWidth: 1.3,
      pointStyle: 'line',
      pointRotation: 90,
      pointRadius: 8,
    }, {
      label: `${record.route}, a frame`,
      // Multiples of the golden ratio spread the dots evenly over the row, the same way every time.
      data: record.samples.map(
          (deviation, i) => pointAt(deviation, row + 0.6 * (i * goldenRatio % 1 - 0.5))),
      backgroundColor: `${lookOf(record).colour}b0`,
      borderWidth: 0,
      clip: false,
      pointStyle: (point) => isBeyond(point) ? 'triangle' : 'circle',
      pointRotation: ({raw}) => raw?.x > 0 ? 90 : -90,
      pointRadius: (point) => isBeyond(point) ? 4 : 2.2,
    }];
  });
  return chartBox('Distribution of samples', cases.length * ROW_HEIGHT + AXIS_HEIGHT, {
    type: 'scatter',
    data: {datasets},
    options: {
      scales: {
        x: {
          min,
          max,
          ticks: {callback: (value) => `${value > 0 ? '+' : ''}${value}%`, maxTicksLimit: 9},
          title: {display: true, text: 'Time against the median'},
        },
        y: {
          min: -0.5,
          max: cases.length - 0.5,
          reverse: true,
          grid: {display: false},
          afterBuildTicks: (axis) => axis.ticks = cases.map((_, value) => ({value})),
          ticks: {autoSkip: false, callback: (row) => cases[row].route},
        },
      },
      plugins: {
        tooltip: {callbacks: {label: ({dataset, raw}) => `${dataset.label}: ${duration(raw.time)}`}},
      },
    },
  });
}

function sampleCard({device, size}) {
  const cases = sampledCases(size);
  return cases.length > 0 ? card(device, sampleChart(cases)) : null;
}
