import { useState, type ReactElement } from 'react';
import { useLocation } from 'wouter';
import { isComposite, isTemplate, KINDS_BELOW } from '../../../engine/documents/levels.ts';
import type { Document, DocumentKind } from '../../../engine/documents/model.ts';
import { documentName } from '../../../engine/documents/schemas.ts';
import { blankDocument, duplicateText } from '../../../engine/edit/blank.ts';
import { nounOf } from '../../../engine/edit/kinds.ts';
import { startedWith } from '../../../engine/edit/sequence/index.ts';
import { writeDocument } from '../../../engine/edit/write-back.ts';
import { cleanText } from '../../../engine/documents/load.ts';
import type { DocumentVersion } from '../../../server/protocol/index.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Field, Input, Select } from '../../ui/Field.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { postDraft } from '../drafts/draft-requests.ts';
import { findEntry, type Entry } from './entries.ts';
import { documentPath, kindOf, type DocumentKey } from './kinds.ts';

export interface NewDocument {
  kind: DocumentKind;
  /** What it is a duplicate of. */
  original?: DocumentVersion;
}

function nameFault(wanted: DocumentKey, entries: readonly Entry[]): string | null {
  if (!documentName.safeParse(wanted.name).success) return `It must be ${documentName.description}.`;
  const taken = findEntry(entries, wanted);
  if (!taken) return null;
  const noun = nounOf(wanted.kind);
  const one = `${noun === 'operation' ? 'an' : 'a'} ${noun}`;
  return `There is already ${taken.latest ? one : `a draft of ${one}`} named ${wanted.name}.`;
}

/** What a new document may start from: what a scenario tests, or the template of a first step. */
function subjectKinds(kind: DocumentKind): readonly DocumentKind[] {
  if (kind === 'Scenario') return ['PhaseTemplate', 'Recipe'];
  return kind === 'PhaseTemplate' || kind === 'Unit' ? [] : KINDS_BELOW[kind];
}

function firstDraft({ kind, name }: DocumentKey, subject: Document | undefined): Document {
  const blank = blankDocument(kind, name, subject?.metadata.name);
  if (blank.kind === 'Scenario' && subject?.kind === 'Recipe')
    return { ...blank, spec: { recipe: subject.metadata.name, script: blank.spec.script } };
  if (!isComposite(blank) || !subject || !isTemplate(subject)) return blank;
  return startedWith({ document: blank, known: [subject] }, { kind: subject.kind, name: subject.metadata.name });
}

export function NewDialog({
  kind,
  original,
  entries,
  onClose,
}: NewDocument & { entries: readonly Entry[]; onClose: () => void }): ReactElement {
  const shelves = subjectKinds(kind)
    .map((each) => ({ of: each, listed: entries.filter((entry) => entry.kind === each && entry.latest) }))
    .filter(({ listed }) => listed.length > 0);
  const subjects = shelves.flatMap(({ listed }) => listed);
  const [typed, setTyped] = useState(original ? `${original.name}-copy` : '');
  const [subject, setSubject] = useState(subjects[0]);
  const [tried, setTried] = useState(false);
  const [, navigate] = useLocation();
  const { run, busy, error } = useAction();
  const wanted = { kind, name: typed.trim() };
  const fault = nameFault(wanted, entries);

  const create = (): void => {
    setTried(true);
    if (fault) return;
    run(async () => {
      const text = original
        ? duplicateText(cleanText(original.text), wanted.name)
        : writeDocument(firstDraft(wanted, subject?.latest?.document));
      await postDraft(wanted, { text, base: 0 });
      navigate(`/edit${documentPath(wanted)}`);
    });
  };
  return (
    <Dialog
      title={original ? `Duplicate ${original.name}` : `New ${nounOf(kind)}`}
      description={`It starts as a draft of yours${original ? `, from version ${original.version}` : ''}, and is not used until you save a version.`}
      onClose={onClose}
    >
      <Form onSubmit={create}>
        <Field
          label="Name"
          hint="Letters, digits, hyphens, underscores and dots."
          error={tried || typed ? fault : null}
        >
          <Input
            value={typed}
            autoComplete="off"
            spellCheck={false}
            onChange={({ target }) => setTyped(target.value)}
          />
        </Field>
        {!original && subject && (
          <Field label={kind === 'Scenario' ? 'Phase or recipe to test' : 'First step'}>
            <Select value={documentPath(subject)} onChange={({ target }) => setSubject(subjects[target.selectedIndex])}>
              {shelves.map(({ of, listed }) => (
                <optgroup key={of} label={kindOf(of).many}>
                  {listed.map((entry) => (
                    <option key={entry.name} value={documentPath(entry)}>
                      {entry.name}
                    </option>
                  ))}
                </optgroup>
              ))}
            </Select>
          </Field>
        )}
        <ErrorNotice error={error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" aria-disabled={busy}>
            Create
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
