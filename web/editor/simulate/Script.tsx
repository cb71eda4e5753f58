import { ListChecks, Save } from 'lucide-react';
import { memo, useEffect, useRef, useState, type ReactElement } from 'react';
import type { ScriptVerb } from '../../../engine/documents/model.ts';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { SaveDialog } from './SaveDialog.tsx';
import type { Live } from './session-store.ts';
import { useSession } from './use-simulator.ts';
import { Verb } from './Verb.tsx';

const Line = memo(function Line({ verb }: { verb: ScriptVerb }): ReactElement {
  return (
    <li data-check={'expect' in verb}>
      <Verb verb={verb} />
    </li>
  );
});

export function Script({ live: { recording } }: { live: Live }): ReactElement {
  const { act, replay, setPlaying, busy, replaced, bringBack } = useSession((state) => state);
  const [saving, setSaving] = useState(false);
  const [savedAs, setSavedAs] = useState<{ name: string; script: typeof recording.script }>();
  const { script, stage } = recording;
  const empty = script.length === 0;

  const lines = useRef<HTMLElement>(null);
  useEffect(() => {
    lines.current?.scrollTo({ top: lines.current.scrollHeight });
  }, [script.length]);

  const save = (): void => {
    busy?.stop();
    setPlaying(false);
    setSaving(true);
  };
  return (
    <div className="simulate-script">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it */}
      <section aria-label="Recorded script" tabIndex={0} ref={lines}>
        {empty && (
          <EmptyState title="Nothing done yet">
            Press Start. Whatever you do is written down here, and can be saved as a test.
          </EmptyState>
        )}
        <ol>
          {script.map((verb, index) => (
            <Line key={index} verb={verb} />
          ))}
        </ol>
      </section>
      <div className="simulate-script-actions">
        <Button size="small" icon={ListChecks} onClick={() => act((current) => current.addCheck())}>
          Add a check
        </Button>
        <Button size="small" aria-disabled={empty} onClick={() => empty || replay(stage, script.slice(0, -1))}>
          Take back
        </Button>
        <Button
          size="small"
          icon={Save}
          variant={empty ? 'default' : 'primary'}
          aria-disabled={empty}
          onClick={() => empty || save()}
        >
          Save as scenario
        </Button>
        <Button size="small" aria-disabled={empty} onClick={() => empty || replay(stage, [])}>
          Start over
        </Button>
        {replaced && (
          <Button size="small" variant="quiet" onClick={bringBack}>
            Bring back the run before
          </Button>
        )}
        <output className="muted small">{savedAs?.script === script && `Saved as ${savedAs.name}.`}</output>
      </div>
      {saving && (
        <SaveDialog
          recording={recording}
          onSaved={(name) => setSavedAs({ name, script })}
          onClose={() => setSaving(false)}
        />
      )}
    </div>
  );
}
