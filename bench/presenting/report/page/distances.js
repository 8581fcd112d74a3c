// How far one case is from another.

const isJudged = ({flags}) => !flags.includes('disturbed') && !flags.includes('uncalibrated');

// Their times' ratio, as its logarithm, or their costs' difference, since costs can be zero or
// less. Null unless both have the figure, by one method, undisturbed and under the load asked for.
function distance(record, other) {
  const [own, theirs] = [record?.ranked, other?.ranked];
  if (own === undefined || theirs === undefined || record.series.method !== other.series.method ||
      ![record, other].every(isJudged)) return null;
  return record.series.byCost ? own - theirs : Math.log(own / theirs);
}

function standing(record, other) {
  const far = distance(record, other);
  if (far === null) return '';
  return record.series.byCost ? signed(far, duration(far)) : `${figure(Math.exp(far))}×`;
}

// In µs for costs, and in percent for times.
function changeOf(record, other) {
  const far = distance(record, other);
  return far === null || record.series.byCost ? far : 100 * Math.expm1(far);
}

function changeText(series, change, digits = figure) {
  return signed(change, series.byCost ? duration(change, digits) : `${digits(change)}%`);
}

// What `compare` would say of the size's best route against the baseline's.
const verdictOf = (size, baseline) => page.verdicts[size.verdicts[baseline.index]] ?? 'not judged';

// For a CSV.
function changeColumns(record, other) {
  return {
    [record.series.byCost ? 'change_us' : 'change_percent']: changeOf(record, other),
    baseline: other?.series.device.name,
    baseline_date: other?.series.device.run.date,
  };
}
