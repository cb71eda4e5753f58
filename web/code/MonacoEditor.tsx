import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactElement } from 'react';
import { useTheme } from '../ui/theme.ts';
import { assist, type Assistant } from './assistance.ts';
import { letEscapeFreeTab, letTabPass, passOnUndo, type Travel } from './keys.ts';
import { type CodeProblem, markerOf, placeOf } from './markers.ts';
import { applyTheme, editor, token } from './monaco.ts';
import { replaceText } from './replace-text.ts';

/** A `line` and a `block` grow with their text. `fill` takes the room that its parent gives. */
export type CodeSize = 'line' | 'block' | 'fill';

export interface CodeEditorProps {
  /** The accessible name. */
  label: string;
  language: 'st' | 'yaml';
  value: string;
  size?: CodeSize;
  placeholder?: string;
  /** Without it the text is read-only. It is not called for a change of `value`. */
  onChange?: (text: string) => void;
  /** Undo or redo was asked for, and the editor has no typing of its own left to apply it to. */
  onTravel?: (way: Travel) => void;
  /** Completion, help, quick fixes and rename, for `st`. Read once. */
  assistant?: Assistant;
  problems: readonly CodeProblem[];
  /** Each new value takes the focus, and puts the cursor on the problem. */
  jump?: { problem: CodeProblem } | null;
  /** Each new value takes the focus, and puts the cursor at the end. */
  focus?: object | null;
}

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  acceptSuggestionOnCommitCharacter: false,
  acceptSuggestionOnEnter: 'smart',
  autoIndent: 'full',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  folding: false,
  fontSize: 13,
  hideCursorInOverviewRuler: true,
  lightbulb: { enabled: editor.ShowLightbulbIconMode.Off },
  lineDecorationsWidth: 10,
  lineHeight: 20,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 6, bottom: 6 },
  quickSuggestions: { other: 'on', strings: 'on', comments: 'off' },
  renderFinalNewline: 'on',
  renderLineHighlightOnlyWhenFocus: true,
  renderValidationDecorations: 'on',
  scrollbar: { verticalScrollbarSize: 10, useShadows: false, alwaysConsumeMouseWheel: false },
  scrollBeyondLastLine: false,
  suggest: { selectionMode: 'whenTriggerCharacter', insertMode: 'replace', showWords: false },
  suggestLineHeight: 24,
  tabSize: 2,
  wordBasedSuggestions: 'off',
  wordWrap: 'on',
  wrappingIndent: 'indent',
};

/** A field is short enough to be seen whole. */
const FIELD_OPTIONS: editor.IEditorOptions = { renderLineHighlight: 'none', overviewRulerLanes: 0 };

export default function MonacoEditor(props: CodeEditorProps): ReactElement {
  const { label, language, value, size = 'fill', placeholder, onChange, onTravel, problems, jump, focus } = props;
  const host = useRef<HTMLDivElement>(null);
  const code = useRef<editor.IStandaloneCodeEditor>(null);
  const replacing = useRef(false);
  const readOnly = onChange === undefined;
  const ariaLabel = readOnly || language === 'st' ? label : `${label}. To leave, press Escape and then Tab.`;
  const theme = useTheme();
  useLayoutEffect(() => applyTheme(theme), [theme]);

  const changed = useEffectEvent((text: string) => onChange?.(text));
  const travel = useEffectEvent((way: Travel) => onTravel?.(way));
  const create = useEffectEvent((element: HTMLElement) => {
    const fontFamily = token('--font-mono');
    const created = editor.create(element, {
      ...OPTIONS,
      ...(language === 'st' && FIELD_OPTIONS),
      lineNumbers: size === 'line' ? 'off' : 'on',
      value,
      language,
      fontFamily,
      readOnly,
    });
    // Spans count a line end as one character, on any system.
    created.getModel()?.setEOL(editor.EndOfLineSequence.LF);
    if (props.assistant) assist(created, props.assistant);
    if (language === 'st') letTabPass(created);
    else letEscapeFreeTab(created);
    return created;
  });
  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return undefined;
    const created = create(element);
    const reveal = () => created.hasTextFocus() && element.scrollIntoView({ block: 'nearest' });
    const measure = () => {
      element.parentElement?.style.setProperty('--text-height', `${created.getContentHeight()}px`);
      reveal();
    };
    // Not on a click, which shows the field already and must not have it move under the pointer.
    element.addEventListener('keyup', ({ key }) => key === 'Tab' && reveal());
    measure();
    created.onDidContentSizeChange(measure);
    created.onDidChangeModelContent(() => replacing.current || changed(created.getValue()));
    passOnUndo(created, (way) => travel(way));
    code.current = created;
    return () => created.dispose();
  }, []);

  // Before the browser can hand over another key, which a later effect would wipe out.
  useLayoutEffect(() => {
    replacing.current = true;
    if (code.current) replaceText(code.current, value);
    replacing.current = false;
  }, [value]);

  useLayoutEffect(
    () => code.current?.updateOptions({ readOnly, ariaLabel, placeholder }),
    [readOnly, ariaLabel, placeholder],
  );

  useEffect(() => {
    const model = code.current?.getModel();
    if (!model) return;
    const markers = problems.map((problem) => markerOf(model, problem));
    editor.setModelMarkers(model, 'admission', markers);
  }, [problems]);

  useEffect(() => {
    const model = code.current?.getModel();
    if (!model || !(jump ?? focus)) return;
    const position = jump
      ? placeOf(model, jump.problem).getStartPosition()
      : model.getFullModelRange().getEndPosition();
    code.current?.setPosition(position);
    code.current?.revealPositionInCenterIfOutsideViewport(position);
    host.current?.scrollIntoView({ block: 'nearest' });
    code.current?.focus();
  }, [jump, focus]);

  return (
    <div className="code" data-language={language} data-size={size}>
      <div ref={host} />
    </div>
  );
}
