// The catalogue's colours, changed as little as it takes to stand out from the theme's ground.

const LEAST_CONTRAST = 3;  // WCAG's, for graphics
const LEAST_DISTANCE = 115;  // of the two nearest among the built-in strategies' colours
const MOST_RIVALS = 32;  // more cannot be told apart anyway

const themeColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

function channelsOf(colour) {
  const {r, g, b} = Chart.helpers.color(colour).rgb;
  return [r, g, b];
}

function luminanceOf(colour) {
  const [r, g, b] = channelsOf(colour).map((channel) => channel / 255)
      .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrastOf(...colours) {
  const [a, b] = colours.map((colour) => luminanceOf(colour) + 0.05);
  return Math.max(a / b, b / a);
}

// The weights are those of the eye, roughly.
function colourDistance(...colours) {
  const [a, b] = colours.map(channelsOf);
  return Math.hypot(...[2, 4, 3].map((weight, i) => Math.sqrt(weight) * (a[i] - b[i])));
}

// Of the same hue, the nearest first.
function shadesOf(colour) {
  const channels = channelsOf(colour);
  const shades = [];
  for (let gain = 0.4; gain <= 2; gain += 0.1) {
    for (let white = 0; white <= 160; white += 20) {
      const [r, g, b] = channels.map((part) => Math.min(Math.round(part * gain + white), 255));
      shades.push(Chart.helpers.color({r, g, b}).hexString());
    }
  }
  return shades.sort((a, b) => colourDistance(a, colour) - colourDistance(b, colour));
}

// A map from each colour to the one that is drawn for it on `ground`.
function paletteOn(ground, colours) {
  const standsOut = (colour) => contrastOf(colour, ground) >= LEAST_CONTRAST;
  const drawn = new Map(colours.filter(standsOut).map((colour) => [colour, colour]));
  for (const colour of colours.filter((one) => !standsOut(one))) {
    const rivals = [...drawn.values()].slice(0, MOST_RIVALS);
    const shades = shadesOf(colour).filter(standsOut);
    const gaps = shades.map((shade) => least(rivals.map((rival) => colourDistance(shade, rival))));
    const enough = Math.min(greatest(gaps), LEAST_DISTANCE);
    drawn.set(colour, shades[gaps.findIndex((gap) => gap >= enough)]);
  }
  return drawn;
}

const palettes = new Map();

function paletteOfTheme() {
  const ground = themeColour('card');
  if (!palettes.has(ground)) {
    palettes.set(ground, paletteOn(ground, page.strategies.map(({colour}) => colour)));
  }
  return palettes.get(ground);
}
