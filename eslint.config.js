import js from '@eslint/js';
import globals from 'globals';

const pages = '**/src/main/resources/**/*.js';

export default [
  { ignores: ['**/target/', '**/build/'] },
  js.configs.recommended,
  { files: [pages], languageOptions: { globals: globals.browser } },
  { ignores: [pages], languageOptions: { globals: globals.node } },
];
