import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Imports run one way: playground, element, three, flock. Only web/three may import three.js. */
const mayNotImport = (folder, ...patterns) => ({
  files: [`web/${folder}/**`],
  rules: { 'no-restricted-imports': ['error', { patterns: patterns.map((regex) => ({ regex })) }] },
});
const THREE_JS = '^three(/|$)';

export default defineConfig(
  { ignores: ['build', 'dist', 'web/flock/generated'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['web/examples/*.js', 'web/playground/public/*.js'],
    languageOptions: { globals: globals.browser },
  },
  {
    // Parts of these run in a page, where untilReady() leaves `element` and `flock`.
    files: ['tests/**/*.js'],
    languageOptions: { globals: { ...globals.browser, element: 'readonly', flock: 'readonly' } },
  },
  {
    files: ['web/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  mayNotImport('flock', THREE_JS, '\\./(three|element|playground)/'),
  mayNotImport('gpu', THREE_JS, '\\./(three|element|playground)/'),
  mayNotImport('three', '\\./(element|playground)/'),
  mayNotImport('element', THREE_JS, '\\./playground/'),
  // The playground drives the element and the flock as any user's editor would.
  mayNotImport(
    'playground',
    THREE_JS,
    '/(connection|worker-flock|create-flock|mount|attribute-flock|viewer|panel|stage|picking|flock-mesh)\\.js$',
  ),
);
