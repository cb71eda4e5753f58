import { Download } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { Scenario } from '../../../engine/documents/model.ts';
import { SCHEMAS } from '../../../engine/documents/schemas.ts';
import { nounOf } from '../../../engine/edit/kinds.ts';
import { writeDocument } from '../../../engine/edit/write-back.ts';
import type { Recording } from '../../../engine/scenario/index.ts';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Field, Input } from '../../ui/Field.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { download } from '../library/files.ts';
import { useEditorStore } from '../use-editor.ts';
import { storeScenario } from './store-scenario.ts';

interface SaveDialogProps {
  recording: Recording;
  onSaved: (name: string) => void;
  onClose: () => void;
}

export function SaveDialog({ recording, onSaved, onClose }: SaveDialogProps): ReactElement {
  const editor = useEditorStore();
  const obstacle = useObstacle('author');
  const { run, busy, error } = useAction();
  const [typed, setTyped] = useState('');
  const [description, setDescription] = useState(recording.stage.setting.description ?? '');
  const [badName, setBadName] = useState(false);
  const [takenVersion, setTakenVersion] = useState<number | null>(null);
  const checking = useRef<AbortController>(null);
  useEffect(() => () => checking.current?.abort(), []);
  const name = typed.trim();

  const take = (): Scenario | null => {
    const recorded = recording.toScenario(name);
    const { description: _earlier, ...spec } = recorded.spec;
    const scenario = { ...recorded, spec: description.trim() ? { description: description.trim(), ...spec } : spec };
    const wrong = SCHEMAS.Scenario.safeParse(scenario).error?.issues.some(({ path }) => path[0] === 'metadata');
    setBadName(wrong === true);
    return wrong ? null : scenario;
  };
  const save = (base: number): void => {
    const scenario = take();
    if (!scenario) return;
    run(async () => {
      checking.current = new AbortController();
      const outcome = await storeScenario(scenario, base, recording.stage, checking.current.signal);
      if (outcome.kind === 'taken') setTakenVersion(outcome.version);
      if (outcome.kind !== 'stored') return;
      const { known, setKnown } = editor.getState();
      setKnown([
        ...known.filter(({ kind, metadata }) => kind !== 'Scenario' || metadata.name !== name),
        outcome.document,
      ]);
      onSaved(name);
      onClose();
    });
  };
  const saveFile = (): void => {
    const scenario = take();
    if (scenario) download(name, writeDocument(scenario));
  };

  return (
    <Dialog
      title="Save as scenario"
      description={`The set-up and the script become a test of this ${nounOf(recording.stage.subject.kind)}, ending on a check of the present state.`}
      onClose={onClose}
    >
      <Form onSubmit={() => save(0)}>
        <Field label="Name" error={badName ? 'Give it a short name of letters, digits, “-”, “_” and “.”.' : null}>
          <Input
            autoComplete="off"
            placeholder="power-cut-while-filling"
            value={typed}
            onChange={(event) => {
              setTyped(event.target.value);
              setBadName(false);
              setTakenVersion(null);
            }}
          />
        </Field>
        <Field label="Description" hint="Optional. What does it show?">
          <Input autoComplete="off" value={description} onChange={(event) => setDescription(event.target.value)} />
        </Field>
        {takenVersion !== null && (
          <Notice
            tone="warning"
            title={`There is already a scenario named ${name}`}
            action={
              <Button size="small" disabled={busy} onClick={() => save(takenVersion)}>
                Replace it
              </Button>
            }
          >
            Choose another name, or store this as its version {takenVersion + 1}.
          </Notice>
        )}
        <ErrorNotice title="It was not saved" error={error} />
        {obstacle && <Notice title="It can only be downloaded">{obstacle}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button icon={Download} onClick={saveFile}>
            Download
          </Button>
          <Button type="submit" variant="primary" disabled={obstacle !== null} aria-disabled={busy}>
            {busy ? 'Checking…' : 'Save'}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
