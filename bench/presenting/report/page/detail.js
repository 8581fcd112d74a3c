// The charts of one size: stages, and the distribution of samples.

const stageTotal = (record) => Object.values(record.stages).reduce((sum, time) => sum + time, 0);
const stagesOf = (cases, holds) => page.stages.filter(
    ({name}) => cases.some(({stages}) => holds(stages[name])));

const inkOn = (colour) => contrastOf(colour, '#111111') > 4.5 ? '#111111' : '#ffffff';

function stageLegend(stages) {
  return element('div', {className: 'legend'}, stages.map((stage) => {
    const swatch = element('i', {});
    swatch.style.backgroundColor = stage.colour;
    return element('span', {className: 'route'}, swatch, stage.label);
  }));
}

// Writes a stage's time on its bar where there is room.
const stageTimes = {
  id: 'stageTimes',
  afterDatasetDraw({ctx, data}, {index, meta}) {
    const {times, backgroundColor} = data.datasets[index];
    const fillStyle = inkOn(backgroundColor);
    drawWith(ctx, {fillStyle, textAlign: 'center', textBaseline: 'middle'}, () => {
      meta.data.forEach((bar, row) => {
        const text = duration(times[row]);
        if (ctx.measureText(text).width + 6 > bar.x - bar.base) return;
        ctx.fillText(text, (bar.x + bar.base) / 2, bar.y);
      });
    });
  },
};

// Shares, because on one scale of time the slowest route would leave no room for the fastest.
function stageConfiguration(cases, stages) {
  const datasets = stages.map((stage) => {
    const times = cases.map((record) => record.stages[stage.name] ?? 0);
    return {
      label: stage.label,
      data: times.map((time, row) => 100 * time / stageTotal(cases[row])),
      times,
      backgroundColor: stage.colour,
      // An outline sets a stage off where its colour is near the ground's.
      borderColor: themeColour('faint'),
      borderWidth: ({raw}) => raw > 0 ? 1 : 0,
      borderSkipped: false,
      pointStyle: 'rect',
      categoryPercentage: 0.86,
    };
  });
  return {
    type: 'bar',
    data: {labels: cases.map((record) => record.route), datasets},
    plugins: [stageTimes],
    options: {
      indexAxis: 'y',
      scales: {
        x: {
          stacked: true,
          max: 100,
          ticks: {...levelTicks((value) => `${value}%`), stepSize: 25},
          title: {display: true, text: 'Share of the stages’ sum'},
        },
        y: {stacked: true, grid: {display: false}, ticks: rowTicks(routeLabels(cases))},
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
  };
}

function notesBelow(about, {cases}) {
  return [...about, ...missingSentences(cases), disturbedSentence(cases)]
      .map((text) => text && note(text));
}

function stageCard({series, size}) {
  const cases = size.cases.filter((record) => isMeasured(record) && stageTotal(record));
  if (cases.length === 0) return null;
  const stages = stagesOf(cases, (time) => time > 0);
  const untimed = stagesOf(cases, (time) => time === null).map(({label}) => label);
  const about = [
    size.gpuSwitch && 'Every OpenCL route switches the GPU to OpenCL and back, which alone takes ' +
        `${duration(size.gpuSwitch)}. It is most of the waiting, and may reach into another stage.`,
    series.paced && 'These stages are one frame’s latency, timed alone and without the rendering.',
    series.throughput && 'These stages are one frame’s latency, timed alone. In throughput mode ' +
        'frames overlap, so the stages can add up to more than the time per frame.',
    untimed.length > 0 && `The driver gave no time for: ${untimed.join(', ')}.`,
  ].filter((text) => text);
  return seriesCard(series, stageLegend(stages), chartFigure({
    title: 'One frame’s latency, by stage',
    series,
    size,
    cases: size.cases,
    about,
    legend: true,
    height: rowsHeight(routeLabels(cases)),
    configure: () => stageConfiguration(cases, stages),
    numbers: (record) => Object.fromEntries(
        stages.map(({name}) => [`stage_${name}_us`, record.stages?.[name]])),
  }), notesBelow(about, size));
}

// Deviations arrive in hundredths of a percent.
const percentOf = (deviation) => deviation / 100;
const timeOf = (record, deviation) => record.median * (1 + deviation / 1e4);

// In percent, to round numbers. One stall must not squeeze all other samples into a line.
function deviationRange(cases) {
  const sorted = cases.flatMap((record) => record.samples).map(percentOf).sort((a, b) => a - b);
  const at = (fraction) => sorted[Math.round(fraction * (sorted.length - 1))];
  const round = (reach) => [2, 5, 10, 20, 30, 50].find((bound) => bound >= reach) ?? 100;
  return {min: -round(-at(0.01)), max: round(at(0.98))};
}

function sampleConfiguration(cases) {
  const {min, max} = deviationRange(cases);
  const goldenRatio = (Math.sqrt(5) - 1) / 2;
  const isBeyond = ({raw}) => raw && raw.x !== raw.percent;
  const datasets = cases.flatMap((record, row) => {
    const pointAt = (deviation, y) => {
      const percent = percentOf(deviation);
      const time = timeOf(record, deviation);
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
  return {
    type: 'scatter',
    data: {datasets},
    options: {
      scales: {
        x: {
          min,
          max,
          ticks: {...levelTicks((value) => signed(value, `${value}%`)), maxTicksLimit: 9},
          title: {display: true, text: 'Time against the median'},
        },
        y: {
          min: -0.5,
          max: cases.length - 0.5,
          reverse: true,
          grid: {display: false},
          afterBuildTicks: (axis) => axis.ticks = cases.map((_, value) => ({value})),
          ticks: rowTicks(routeLabels(cases)),
        },
      },
      plugins: {
        tooltip: {
          callbacks: {label: ({dataset, raw}) => `${dataset.label}: ${duration(raw.time)}`},
        },
      },
    },
  };
}

function sampleCard({series, size}) {
  const cases = size.cases.filter((record) => record.samples?.length);
  if (cases.length === 0) return null;
  const about = ['Dots are single frames and bars are the medians of repetitions, against each ' +
      'route’s median. Arrows stand for frames beyond the axis.'];
  // The page keeps a sample to a hundredth of a percent.
  const rows = (record, kind, deviations) => deviations.map((deviation) => (
    {kind, time_us: Number(timeOf(record, deviation).toPrecision(5))}));
  return seriesCard(series, chartFigure({
    title: 'How much the times vary',
    series,
    size,
    cases: size.cases,
    about,
    height: rowsHeight(routeLabels(cases)),
    configure: () => sampleConfiguration(cases),
    numbers: (record) => cases.includes(record) ? [
      ...rows(record, 'repetition', record.repetitions), ...rows(record, 'frame', record.samples),
    ] : {kind: '', time_us: null},
  }), notesBelow(about, size));
}
