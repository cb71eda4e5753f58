import { OctagonAlert, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'wouter';
import { bundleTexts } from '../../../engine/edit/bundle.ts';
import type { SavedDocuments } from '../../../server/protocol/index.ts';
import { postYaml } from '../../api/client.ts';
import { useIdentity } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Choice } from '../../ui/Field.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { postDraft } from '../drafts/draft-requests.ts';
import type { Arrival } from './arrivals.ts';
import { counted, documentPath, kindOf } from './kinds.ts';

export interface Import {
  arrivals: Arrival[];
  refusals: string[];
  omissions: string[];
}

const MOST_PROBLEMS = 5;

function baseOf({ entry }: Arrival): number {
  return entry?.latest?.version ?? 0;
}

function maySave({ admitted, difference }: Arrival): boolean {
  return admitted && difference !== 'same';
}

interface ArrivalProps {
  arrival: Arrival;
  chosen: boolean;
  savedAs: number | undefined;
  onChoose: (chosen: boolean) => void;
}

function ArrivalItem({ arrival, chosen, savedAs, onChoose }: ArrivalProps): ReactElement {
  const { of, entry, difference, file, text, admitted, problems } = arrival;
  const user = useIdentity()?.user;
  const [kept, setKept] = useState(false);
  const { run, error } = useAction();
  const base = baseOf(arrival);
  const replaces = entry?.drafts.find(({ author }) => author === user)?.revision;
  const keep = (): void =>
    run(async () => {
      await postDraft(of, { text, base, replaces });
      setKept(true);
      onChoose(false);
    });
  const status = { new: 'New', changed: `Changed from version ${base}`, same: `Same as version ${base}` }[difference];
  const { length: notes } = problems.filter(({ code }) => code === 'import-note');
  const stored = kept || savedAs !== undefined;
  return (
    <li className="arrival" aria-label={of.name}>
      <div className="row">
        <Choice
          type="checkbox"
          checked={chosen}
          disabled={!maySave(arrival) || stored}
          onChange={({ target }) => onChoose(target.checked)}
        >
          <strong>{of.name}</strong>
        </Choice>
        <span className="muted small">
          {kindOf(of.kind).one} in {file}
        </span>
        <Badge>{savedAs === undefined ? status : `Saved as version ${savedAs}`}</Badge>
        {!admitted && (
          <Badge tone="danger">{notes > 0 ? `${counted(notes, 'note')} to resolve` : 'Not admitted'}</Badge>
        )}
        <span className="arrival-action small">
          {stored && <Link href={`/edit${documentPath(of)}`}>{kept ? 'Open the draft' : 'Open'}</Link>}
          {!stored && difference !== 'same' && (
            <Button size="small" variant={notes > 0 && !replaces ? 'primary' : 'default'} onClick={keep}>
              {replaces ? 'Replace my draft' : 'Keep as draft'}
            </Button>
          )}
        </span>
      </div>
      {problems.slice(0, MOST_PROBLEMS).map(({ severity, line, column, place, message }) => (
        <p key={`${line}:${column} ${message}`} className="arrival-problem" data-severity={severity}>
          {severity === 'error' ? <OctagonAlert aria-label="Error" /> : <TriangleAlert aria-label="Warning" />}
          <span>
            <span className="muted">{place}:</span> {message}
          </span>
        </p>
      ))}
      {problems.length > MOST_PROBLEMS && (
        <p className="arrival-problem muted">And {problems.length - MOST_PROBLEMS} more, which the editor lists.</p>
      )}
      <ErrorNotice error={error} />
    </li>
  );
}

export function ImportDialog({
  arrivals,
  refusals,
  omissions,
  onClose,
}: Import & { onClose: () => void }): ReactElement {
  const [chosen, setChosen] = useState(() => new Set(arrivals.filter(maySave)));
  const [saved, setSaved] = useState(new Map<string, number>());
  const { run, busy, error } = useAction();
  const choose = (arrival: Arrival, on: boolean): void =>
    setChosen((old) => new Set(arrivals.filter((each) => (each === arrival ? on : old.has(each)))));
  const save = (): void =>
    run(async () => {
      const going = [...chosen];
      const { items } = await postYaml<SavedDocuments>(
        `/documents?base=${going.map(baseOf).join(',')}`,
        bundleTexts(going.map(({ text }) => text)),
      );
      setSaved(new Map([...saved, ...items.map((item) => [documentPath(item), item.version] as const)]));
      setChosen(new Set());
    });
  return (
    <Dialog
      title={arrivals.length === 0 ? 'Nothing to import' : `Import ${counted(arrivals.length, 'document')}`}
      description="Nothing is stored until you say so. A document with errors can be kept as a draft, and mended in the editor."
      onClose={onClose}
    >
      {refusals.map((refusal) => (
        <Notice key={refusal} tone="danger">
          {refusal}
        </Notice>
      ))}
      {arrivals.length > 0 && (
        <ul className="arrivals">
          {arrivals.map((arrival) => (
            <ArrivalItem
              key={documentPath(arrival.of)}
              arrival={arrival}
              chosen={chosen.has(arrival)}
              savedAs={saved.get(documentPath(arrival.of))}
              onChoose={(on) => choose(arrival, on)}
            />
          ))}
        </ul>
      )}
      {omissions.map((omission) => (
        <Notice key={omission}>{omission}</Notice>
      ))}
      <ErrorNotice error={error} />
      <DialogActions>
        <Button onClick={onClose}>Close</Button>
        {chosen.size > 0 && (
          <Button variant="primary" aria-disabled={busy} onClick={save}>
            Save {counted(chosen.size, 'version')}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
