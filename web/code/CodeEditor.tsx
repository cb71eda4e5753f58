import { lazy, type ReactElement } from 'react';
import { AfterPaint } from '../ui/AfterPaint.tsx';
import type { CodeEditorProps } from './MonacoEditor.tsx';
import './code.css';

export type { CodeSize } from './MonacoEditor.tsx';

const load = (): Promise<typeof import('./MonacoEditor.tsx')> => import('./MonacoEditor.tsx');
const MonacoEditor = lazy(load);

/** Long enough for the page to be drawn, and short of the first click on it. */
const PRELOAD_AFTER_MS = 400;

/** Fetches Monaco ahead of the first field. If that fails, so does the field's own try, which is the one reported. */
export function preloadCodeEditor(): void {
  setTimeout(() => void load().catch(() => undefined), PRELOAD_AFTER_MS);
}

/** Monaco is slow to load and to create, so the page is painted first, with an empty box of the same size. */
export function CodeEditor(props: CodeEditorProps): ReactElement {
  const box = <div className="code" data-language={props.language} data-size={props.size ?? 'fill'} />;
  return (
    <AfterPaint placeholder={box}>
      <MonacoEditor {...props} />
    </AfterPaint>
  );
}
