// Draws the page for the view that its address gives.

function fillSection(id, ...cards) {
  const shown = cards.filter((item) => item);
  byId(id).querySelector('.body').replaceChildren(...shown);
  byId(id).hidden = shown.length === 0;
}

function sectionLinks() {
  return [...document.querySelectorAll('section:not([hidden])')].map(({id, dataset}) => element(
      'a', {href: addressWith({section: id}), onclick: () => scrollToSection(id)}, dataset.link));
}

// A notice stays in sight.
function scrollToSection(id) {
  const section = [...document.querySelectorAll('section:not([hidden])')].find((s) => s.id === id);
  if (!section) {
    byId('unmet').append(caveat(`This link asks for the section “${id}”, which this view lacks.`));
  }
  const nav = document.querySelector('nav');
  const sticky = getComputedStyle(nav).position === 'sticky';
  if (!section || (!sticky && byId('unmet').hasChildNodes())) return;
  scrollBy(0, section.getBoundingClientRect().top - (sticky ? nav.offsetHeight : 0) - 10);
}

function draw() {
  const view = currentView();
  const rows = page.devices.length > 1 && deviceRows(view);
  const focused = document.activeElement.id;
  const scrolled = [scrollX, scrollY];
  const overviewScrolled = document.querySelector('#overview .scroll')?.scrollTop;
  destroyCharts();
  overflowWatcher.disconnect();
  applyTheme();

  byId('alarms').replaceChildren(...alarmsOf(view));
  byId('unmet').replaceChildren(...view.unmet.map(caveat));
  byId('filters').replaceChildren(...filtersOf(view).map(filterControl));
  for (const span of document.querySelectorAll('h2 .size')) span.textContent = view.size.name;
  fillSection('overview', rows && overviewCard(view, rows), rows && bestRouteCard(view, rows));
  fillSection('trend', trendCard(view));
  fillSection('answer', answerCard(view));
  fillSection('scaling', scalingCard(view));
  fillSection('figures', figureCard(view));
  fillSection('side-by-side', rows && sideBySideCard(view, rows));
  fillSection('stages', stageCard(view));
  fillSection('samples', sampleCard(view));
  fillSection('support', supportCard(view));
  fillSection('limits', limitCard(view));
  // A run without cases has no device to be chosen by.
  const caseless = page.runs.filter((run) => !page.devices.some((device) => device.run === run));
  fillSection('machines', ...[view.device.run, ...caseless].map(machineCard));
  byId('links').replaceChildren(...sectionLinks());
  drawWaitingCharts();

  document.querySelector('#overview .scroll')?.scrollTo(0, overviewScrolled);
  if (focused) byId(focused)?.focus({preventScroll: true});
  scrollTo(...scrolled);
}

function start() {
  joinData();
  if (page.series.length === 0) {
    for (const {id} of document.querySelectorAll('section')) fillSection(id);
    fillSection('machines', ...page.runs.map(machineCard));
    byId('empty').hidden = false;
    return;
  }
  let drawn;
  onhashchange = () => {
    const address = addressWith({section: []});
    if (address !== drawn) draw();
    // On the way back, the browser itself returns to where the reader was.
    const arrived = drawn === undefined || !history.state?.visited;
    if (arrived && choices().has('section')) scrollToSection(choices().get('section'));
    history.replaceState({visited: true}, '');
    drawn = address;
  };
  matchMedia('(prefers-color-scheme: dark)').onchange = draw;
  onhashchange();
}

start();
