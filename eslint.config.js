import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', 'data/', 'cluster-data/'] },
  js.configs.recommended,
  {
    rules: {
      curly: 'error',
      eqeqeq: 'error',
      'max-len': ['error', { code: 100 }],
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: 'Text must stay text: use textContent, or build elements.',
        })),
      ],
    },
  },
  { files: ['gateway/web/**', 'cli/**'], languageOptions: { globals: globals.browser } },
  { files: ['bench/**', 'examples/**', '*.js'], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser.
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
