/** Monaco, with the features that the editor uses and no others. */
import { editor, languages } from 'monaco-editor/editor';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/parameterHints/register';
import 'monaco-editor/features/placeholderText/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/rename/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/yaml/register';
import type { Theme } from '../ui/theme.ts';
import { ST_CONFIGURATION, ST_TOKENS } from './st-language.ts';

export {
  editor,
  type IMarkdownString,
  KeyCode,
  languages,
  MarkerSeverity,
  type Position,
  Range,
} from 'monaco-editor/editor';

self.MonacoEnvironment = {
  getWorker: () => new Worker(new URL('./monaco-worker.ts', import.meta.url), { type: 'module' }),
};

languages.register({ id: 'st' });
languages.setLanguageConfiguration('st', ST_CONFIGURATION);
languages.setMonarchTokensProvider('st', ST_TOKENS);

/** Monaco wants six hex digits, and the build shortens those that it can. */
export function token(name: string): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  return value.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
}

/** Reads the design tokens, which the page has already switched to `theme`. */
export function applyTheme(theme: Theme): void {
  editor.defineTheme('phaseline', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: token('--text'), background: token('--surface') },
      { token: 'comment', foreground: token('--text-muted'), fontStyle: 'italic' },
      { token: 'keyword', foreground: token('--code-keyword'), fontStyle: 'bold' },
      { token: 'type', foreground: token('--code-keyword') },
      { token: 'call', foreground: token('--code-call') },
      { token: 'string', foreground: token('--code-string') },
      { token: 'number', foreground: token('--code-number') },
    ],
    colors: {
      'editor.background': token('--surface'),
      'editor.foreground': token('--text'),
      'editor.lineHighlightBackground': token('--surface-sunken'),
      'editor.placeholder.foreground': token('--text-muted'),
      'editorLineNumber.foreground': token('--text-muted'),
      'editorLineNumber.activeForeground': token('--text'),
      'editorError.foreground': token('--danger'),
      'editorWarning.foreground': token('--warning'),
      'editorWidget.background': token('--surface'),
      'editorWidget.border': token('--border-strong'),
      'editorWidget.foreground': token('--text'),
      'editorHoverWidget.statusBarBackground': token('--surface-sunken'),
      'editorMarkerNavigation.background': token('--surface-sunken'),
      'editorSuggestWidget.selectedBackground': token('--accent-soft'),
      'editorSuggestWidget.selectedForeground': token('--text'),
      'editorSuggestWidget.selectedIconForeground': token('--text'),
      'editorSuggestWidget.focusHighlightForeground': token('--accent'),
      'editorActionList.focusBackground': token('--accent-soft'),
      'editorActionList.focusForeground': token('--text'),
      'list.activeSelectionBackground': token('--accent-soft'),
      'list.activeSelectionForeground': token('--text'),
      'list.highlightForeground': token('--accent'),
      'list.hoverBackground': token('--surface-hover'),
      'menu.background': token('--surface'),
      'menu.foreground': token('--text'),
      'input.background': token('--surface'),
      'input.foreground': token('--text'),
      'inputValidation.infoBackground': token('--accent-soft'),
      'inputValidation.infoBorder': token('--accent'),
      'textLink.foreground': token('--accent'),
      descriptionForeground: token('--text-muted'),
      focusBorder: token('--accent'),
      foreground: token('--text'),
    },
  });
  editor.setTheme('phaseline');
}
