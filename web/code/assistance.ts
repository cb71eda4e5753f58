/** Monaco's providers serve a language, not an editor, so each text is lent the service of its own field. */
import type { Edit } from '../../engine/edit/edit.ts';
import type { DocumentFix } from '../../engine/edit/language/fixes.ts';
import type { FieldService } from '../../engine/edit/language/field-service.ts';
import type { Help } from '../../engine/st/service/glossary.ts';
import type { Offer } from '../../engine/st/service/offers.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { editor, type IMarkdownString, KeyCode, languages, type Position, Range } from './monaco.ts';
import { rangeOf, spanOf } from './spans.ts';

export interface Assistant {
  /** For the text as it is at this moment. */
  service: () => FieldService;
  /** Takes an edit that reaches beyond the text. */
  apply: (edit: Edit) => void;
}

interface MessageController extends editor.IEditorContribution {
  showMessage(message: string, position: Position): void;
}

const assisted = new WeakMap<editor.ITextModel, Assistant & { code: editor.ICodeEditor }>();

export function assist(code: editor.ICodeEditor, assistant: Assistant): void {
  const model = code.getModel();
  if (model) assisted.set(model, { ...assistant, code });
  // A hover that has had the focus gives it to the text as it goes, which would close the fixes that it has just opened.
  code.getDomNode()?.addEventListener(
    'mousedown',
    (event) => {
      if (event.target instanceof Element && event.target.closest('.monaco-hover .status-bar')) event.preventDefault();
    },
    { capture: true },
  );
}

function serviceOf(model: editor.ITextModel): FieldService | undefined {
  return assisted.get(model)?.service();
}

/** Monaco on its own would only log a refusal. */
function carryOut(model: editor.ITextModel, verdict: Verdict<Edit> | undefined): void {
  const { code, apply } = assisted.get(model) ?? {};
  const position = code?.getPosition();
  if (verdict?.ok) apply?.(verdict.value);
  else if (verdict && position)
    code
      ?.getContribution<MessageController>('editor.contrib.messageController')
      ?.showMessage(verdict.message, position);
}

/** Descriptions are the authors' text, and must not be read as Markdown. */
function plain(paragraphs: readonly string[]): string {
  return paragraphs.map((text) => text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/\s+/g, ' ')).join('\n\n');
}

function markdown({ heading, paragraphs }: Help): IMarkdownString {
  return { value: `\`\`\`st\n${heading.replace(/\s+/g, ' ').replaceAll('`', "'")}\n\`\`\`\n${plain(paragraphs)}` };
}

const { CompletionItemKind: Kind } = languages;
const KINDS: Record<Offer['kind'], languages.CompletionItemKind> = {
  variable: Kind.Variable,
  function: Kind.Function,
  step: Kind.Unit,
  role: Kind.Module,
  tag: Kind.Field,
  value: Kind.EnumMember,
  field: Kind.Property,
  type: Kind.Struct,
  keyword: Kind.Keyword,
  block: Kind.Snippet,
};
const NEXT = { completion: 'editor.action.triggerSuggest', signature: 'editor.action.triggerParameterHints' };

languages.registerCompletionItemProvider('st', {
  triggerCharacters: ['.', "'", '"', '#'],
  provideCompletionItems(model, position) {
    const completion = serviceOf(model)?.complete(model.getOffsetAt(position));
    if (!completion) return undefined;
    const replace = rangeOf(model, completion.span);
    const range = { replace, insert: Range.fromPositions(replace.getStartPosition(), position) };
    const suggestions = completion.offers.map(({ label, kind, detail, help, snippet, next }, rank) => ({
      // Without the space, the two would be read out as one word.
      label: { label, description: detail && ` ${detail}` },
      kind: KINDS[kind],
      documentation: help && markdown(help),
      insertText: snippet ?? label,
      insertTextRules: snippet === undefined ? undefined : languages.CompletionItemInsertTextRule.InsertAsSnippet,
      sortText: String(rank).padStart(6, '0'),
      command: next && { id: NEXT[next], title: '' },
      range,
    }));
    return { suggestions };
  },
});

// Nothing is selected in a list that came up unasked, so that Enter stays a new line. Tab takes its first offer.
editor.addKeybindingRule({
  keybinding: KeyCode.Tab,
  command: 'focusAndAcceptSuggestion',
  when: 'suggestWidgetVisible && textInputFocus && !suggestWidgetHasFocusedSuggestion',
});

languages.registerSignatureHelpProvider('st', {
  signatureHelpTriggerCharacters: ['(', ','],
  provideSignatureHelp(model, position) {
    const help = serviceOf(model)?.signature(model.getOffsetAt(position));
    if (!help) return undefined;
    const signature: languages.SignatureInformation = {
      label: help.heading,
      documentation: help.paragraphs.join(' '),
      parameters: help.parameters.map(({ start, end }) => ({ label: [start, end] })),
    };
    return { value: { signatures: [signature], activeSignature: 0, activeParameter: help.active }, dispose() {} };
  },
});

languages.registerHoverProvider('st', {
  provideHover(model, position) {
    const help = serviceOf(model)?.hover(model.getOffsetAt(position));
    return help && { range: rangeOf(model, help.span), contents: [markdown(help)] };
  },
});

const FIX_DOCUMENT = 'phaseline.fixDocument';
editor.registerCommand(FIX_DOCUMENT, (_, model: editor.ITextModel, fix: DocumentFix) => carryOut(model, fix.edit()));

languages.registerCodeActionProvider('st', {
  provideCodeActions(model, range) {
    const actions = (serviceOf(model)?.fixes(spanOf(model, range)) ?? []).map((fix): languages.CodeAction => {
      const { title } = fix;
      if ('edit' in fix)
        return { title, kind: 'quickfix', command: { id: FIX_DOCUMENT, title, arguments: [model, fix] } };
      const textEdit = { range: rangeOf(model, fix.span), text: fix.text };
      const edits = [{ resource: model.uri, versionId: model.getVersionId(), textEdit }];
      return { title, kind: 'quickfix', isPreferred: true, edit: { edits } };
    });
    return { actions, dispose() {} };
  },
});

languages.registerRenameProvider('st', {
  resolveRenameLocation(model, position) {
    const verdict = serviceOf(model)?.renaming(model.getOffsetAt(position));
    if (!verdict?.ok)
      return verdict && { range: Range.fromPositions(position), text: '', rejectReason: verdict.message };
    const range = rangeOf(model, verdict.value);
    return { range, text: model.getValueInRange(range) };
  },
  // The whole rename is one edit of the document, and this text comes back changed with all the others.
  provideRenameEdits(model, position, name) {
    const verdict = serviceOf(model)?.rename(model.getOffsetAt(position), name);
    // After Monaco has put the cursor back, which would close a message.
    setTimeout(() => carryOut(model, verdict));
    return { edits: [] };
  },
});
