import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import type { Problem, Span } from '../../engine/documents/problem.ts';
import { useTheme } from '../ui/theme.ts';
import { applyTheme, editor, KeyCode, MarkerSeverity, Range, token } from './monaco.ts';
import './code.css';

interface CodeEditorProps {
  /** The accessible name. */
  label: string;
  /** In `st` a problem is placed by its span, and in `yaml`, which is a whole document, by its line and column. */
  language: 'st' | 'yaml';
  /** Read once. Give the editor a new `key` for another text. */
  initialText: string;
  placeholder?: string;
  /** Without it the text is read-only. */
  onChange?: (text: string) => void;
  problems: readonly Problem[];
  /** Each new value takes the focus, and puts the cursor on the problem. */
  jump?: { problem: Problem } | null;
}

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  folding: false,
  fontSize: 13,
  hideCursorInOverviewRuler: true,
  lineDecorationsWidth: 12,
  lineHeight: 20,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 8, bottom: 8 },
  renderFinalNewline: 'on',
  renderLineHighlightOnlyWhenFocus: true,
  renderValidationDecorations: 'on',
  scrollbar: { verticalScrollbarSize: 10, useShadows: false },
  scrollBeyondLastLine: false,
  tabSize: 2,
  wordWrap: 'on',
  wrappingIndent: 'indent',
};

function rangeOf(model: editor.ITextModel, problem: Problem): Range {
  const { span, line, column, endLine, endColumn } = problem;
  if (model.getLanguageId() === 'yaml') return new Range(line, column, endLine, endColumn);
  const { start, end }: Span = span ?? { start: 0, end: model.getValueLength() };
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

function markerOf(model: editor.ITextModel, problem: Problem): editor.IMarkerData {
  const { startLineNumber, startColumn, endLineNumber, endColumn } = rangeOf(model, problem);
  const { severity, code, message, hint } = problem;
  return {
    severity: severity === 'error' ? MarkerSeverity.Error : MarkerSeverity.Warning,
    code,
    message: hint ? `${message}\n${hint}` : message,
    startLineNumber,
    startColumn,
    endLineNumber,
    endColumn,
  };
}

/** Tab indents, so Escape frees it to move the focus, until the next key that is typed. */
function letEscapeFreeTab(code: editor.IStandaloneCodeEditor): void {
  const trap = () => code.updateOptions({ tabFocusMode: code.getOption(editor.EditorOption.readOnly) });
  trap();
  code.onKeyDown(({ keyCode }) => keyCode === KeyCode.Escape && code.updateOptions({ tabFocusMode: true }));
  code.onDidChangeModelContent(trap);
  code.onDidBlurEditorText(trap);
}

export function CodeEditor(props: CodeEditorProps): ReactElement {
  const { label, language, initialText, placeholder, onChange, problems, jump } = props;
  const host = useRef<HTMLDivElement>(null);
  const code = useRef<editor.IStandaloneCodeEditor>(null);
  const readOnly = onChange === undefined;
  const theme = useTheme();
  useEffect(() => applyTheme(theme), [theme]);

  const changed = useEffectEvent((text: string) => onChange?.(text));
  const create = useEffectEvent((element: HTMLElement) => {
    const fontFamily = token('--font-mono');
    const ariaLabel = readOnly ? label : `${label}. To leave, press Escape and then Tab.`;
    return editor.create(element, {
      ...OPTIONS,
      value: initialText,
      language,
      ariaLabel,
      placeholder,
      fontFamily,
      readOnly,
    });
  });
  useEffect(() => {
    if (!host.current) return undefined;
    const created = create(host.current);
    // Spans count a line end as one character, on any system.
    created.getModel()?.setEOL(editor.EndOfLineSequence.LF);
    created.onDidChangeModelContent(() => changed(created.getValue()));
    letEscapeFreeTab(created);
    code.current = created;
    return () => created.dispose();
  }, []);

  useEffect(() => code.current?.updateOptions({ readOnly }), [readOnly]);

  useEffect(() => {
    const model = code.current?.getModel();
    if (model)
      editor.setModelMarkers(
        model,
        'admission',
        problems.map((problem) => markerOf(model, problem)),
      );
  }, [problems]);

  useEffect(() => {
    const model = code.current?.getModel();
    if (!jump || !model) return;
    const position = rangeOf(model, jump.problem).getStartPosition();
    code.current?.setPosition(position);
    code.current?.revealPositionInCenterIfOutsideViewport(position);
    code.current?.focus();
  }, [jump]);

  return (
    <div className="code">
      <div ref={host} />
    </div>
  );
}
