// Charts with a row for each case. A row's label is a list of texts, each of which starts a line.

const LINE_HEIGHT = 14.4;
const AXIS_HEIGHT = 56;

// Chart.js cuts off a label that takes more than about half the width.
const labelLines = (label, width) => label.flatMap((text) => wrapped(text, 0.36 * width));

const rowsHeight = (labels) => (width) => AXIS_HEIGHT + labels.length *
    (13 + LINE_HEIGHT * greatest([1, ...labels.map((label) => labelLines(label, width).length)]));

function rowTicks(labels) {
  return {
    autoSkip: false,
    callback(row) {
      return labelLines(labels[row], this.chart.width);
    },
  };
}

// Where there is no room for all, some are left out, and none is turned.
const levelTicks = (callback) => ({callback, maxRotation: 0, autoSkipPadding: 12});

const routeLabels = (cases) => cases.map(({route}) => [route]);

// Draws each bar's whisker, and after it the figure, or why there is none.
function barEnds(quantity, bars) {
  return {
    id: 'barEnds',
    afterDatasetsDraw({ctx, scales}) {
      const ink = themeColour('ink');
      drawWith(ctx, {strokeStyle: ink, fillStyle: ink, textBaseline: 'middle'}, () => {
        bars.forEach(({value, from = 0, to = 0, whyNone}, row) => {
          const y = scales.y.getPixelForValue(row);
          const xs = [from, to, value ?? 0, 0].map((one) => scales.x.getPixelForValue(one));
          strokeLine(ctx, xs[0], y, xs[1], y);
          ctx.fillText(value === null ? whyNone : quantity.text(value), greatest(xs) + 5, y);
        });
      });
    },
  };
}

function barConfiguration(quantity, bars) {
  const looks = bars.map(({record}) => record ? lookOf(record) : {});
  return {
    type: 'bar',
    data: {
      labels: bars.map(({label}) => label.join(': ')),
      datasets: [{
        data: bars.map(({value}) => value),
        backgroundColor: looks.map(({fill}) => fill),
        borderColor: looks.map(({colour}) => colour),
        borderWidth: 1,
        borderSkipped: false,
        maxBarThickness: 26,
      }],
    },
    plugins: [barEnds(quantity, bars)],
    options: {
      indexAxis: 'y',
      layout: {padding: {right: 66}},
      scales: {
        x: {
          suggestedMax: greatest(bars.flatMap(({from = 0, to = 0}) => [from, to])),
          ticks: {
            ...levelTicks((value) => value === 0 ? '0' : quantity.text(value, roundFigure)),
            maxTicksLimit: 7,
          },
        },
        y: {grid: {display: false}, ticks: rowTicks(bars.map(({label}) => label))},
      },
      plugins: {tooltip: {callbacks: {label: ({raw}) => quantity.text(raw)}}},
    },
  };
}

// The height and configuration of a chart with a bar for each {label, record, whyNone}, the best
// first.
function sortedBars(quantity, rows) {
  const rank = ({record}) => record?.[quantity.field] ?? Number.MAX_VALUE;
  const bars = rows.map((row) => ({...row, ...readingOf(quantity, row.record)}))
      .sort((a, b) => rank(a) - rank(b));
  return {
    height: rowsHeight(bars.map(({label}) => label)),
    configure: () => barConfiguration(quantity, bars),
  };
}
