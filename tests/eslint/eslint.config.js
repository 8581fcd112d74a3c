// Run from the root of the checkout; `scripts/test lint` does.
const fs = require('node:fs');
const js = require('@eslint/js');
const globals = require('globals');

const folder = 'bench/presenting/report/page';
const scripts = fs.readdirSync(folder).filter((name) => name.endsWith('.js'))
    .map((name) => ({name, text: fs.readFileSync(`${folder}/${name}`, 'utf8')}));

// The page joins its scripts into one, so what each declares at its top level the others may use.
const declaredIn = ({text}) => [...text.matchAll(/^(?:const|function|class) (\w+)/gm)]
    .map(([, name]) => name);

function pageScript(script) {
  const others = scripts.filter((other) => other !== script);
  const shared = declaredIn(script).filter(
      (name) => others.some(({text}) => new RegExp(`\\b${name}\\b`).test(text)));
  return {
    files: [`${folder}/${script.name}`],
    languageOptions: {
      sourceType: 'script',
      globals: {
        ...globals.browser,
        ...Object.fromEntries(others.flatMap(declaredIn).map((name) => [name, 'readonly'])),
        Chart: 'readonly',
      },
    },
    rules: {'no-unused-vars': ['error', {varsIgnorePattern: `^(${shared.join('|')})$`}]},
  };
}

module.exports = [
  {ignores: ['build*/']},
  js.configs.recommended,
  {
    languageOptions: {ecmaVersion: 2023},
    rules: {
      'eqeqeq': 'error',
      'max-len': ['error', 100],
      'no-eval': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'semi': 'error',
      // Text from a result file must stay text.
      'no-restricted-properties': ['error', {property: 'innerHTML'}, {property: 'outerHTML'},
        {property: 'insertAdjacentHTML'}],
    },
  },
  {files: ['tests/**/*.js'], languageOptions: {sourceType: 'commonjs', globals: globals.node}},
  ...scripts.map(pageScript),
];
