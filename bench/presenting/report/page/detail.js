// The charts of one size: stages, and the distribution of samples.


const stageTotal = (record) => Object.values(record.stages).reduce((sum, time) => sum + time, 0);
const stagesOf = (cases, holds) => page.stages.filter(
    ({name}) => cases.some(({stages}) => holds(stages[name])));

function inkOn(colour) {
  const {r, g, b} = Chart.helpers.color(colour).rgb;
  return 0.299 * r + 0.587 * g + 0.114 * b > 130 ? '#111111' : '#ffffff';
}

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
  };
}

function stageCard({series, size}) {
  const cases = size.cases.filter((record) => isMeasured(record) && stageTotal(record));
  if (cases.length === 0) return null;
  const stages = stagesOf(cases, (time) => time > 0);
  const untimed = stagesOf(cases, (time) => time === null).map(({label}) => label);
  const about = [
    series.paced && 'These stages are one frame’s latency, timed alone and without the rendering.',
    series.throughput && 'These stages are one frame’s latency, timed alone. In throughput mode ' +
        'frames overlap, so the stages can add up to more than the time per frame.',
    untimed.length > 0 && `The driver gave no time for: ${untimed.join(', ')}.`,
    missingSentence(size.cases),
    disturbedSentence(cases),
  ].filter((text) => text);
  return seriesCard(series, stageLegend(stages), chartFigure({
    title: 'One frame’s latency, by stage',
    series,
    size,
    height: cases.length * ROW_HEIGHT + AXIS_HEIGHT,
    legend: true,
    about,
    configure: () => stageConfiguration(cases, stages),
    numbers: () => cases.map((record) => ({...caseColumns(record), ...Object.fromEntries(
        stages.map(({name}) => [`stage_${name}_us`, record.stages[name]]))})),
  }), about.map((text) => note(text)));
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
          ticks: {callback: (value) => signed(value, `${value}%`), maxTicksLimit: 9},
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
      'route’s median. Arrows stand for frames beyond the axis.',
  missingSentence(size.cases), disturbedSentence(cases)];
  // The page keeps a sample to a hundredth of a percent.
  const rows = (record, kind, deviations) => deviations.map((deviation) => (
    {...caseColumns(record), kind, time_us: Number(timeOf(record, deviation).toPrecision(5))}));
  return seriesCard(series, chartFigure({
    title: 'How much the times vary',
    series,
    size,
    height: cases.length * ROW_HEIGHT + AXIS_HEIGHT,
    about,
    configure: () => sampleConfiguration(cases),
    numbers: () => cases.flatMap((record) => [
      ...rows(record, 'repetition', record.repetitions), ...rows(record, 'frame', record.samples)]),
  }), note(about.join(' ')));
}
